//! Workbooks, decks and documents: their native charts, and the pictures that are pasted into them.
//!
//! `package` walks Office Open XML and `opendocument` walks OpenDocument. Both describe a native chart as a
//! [`chart::NativeChart`], which becomes panels by the rules that Excel and LibreOffice share.

mod archive;
mod automatic;
mod cells;
mod chart;
mod drawingml;
mod opendocument;
mod package;
mod xml;

use std::collections::{HashMap, HashSet};

use super::{Content, ReadError, Visitor, embedded};
use crate::model::{Chart, Location, Origin, Tool};
use archive::Archive;

/// The first bytes of a ZIP archive.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

const EMBEDDED_OBJECT: &str = "an embedded object may hold a chart, and is not read: paste it as a chart or a picture";

/// The shares of a picture that are cropped at its left, top, right and bottom, from 0 to 1.
type CropMargins = [f64; 4];

/// Hands the figures of one file to a visitor, each with a unique `Location`.
struct Figures<'a, 'v> {
    visit: &'a mut Visitor<'v>,
    tool: Tool,
    /// How many figures each location has had so far, for numbering them.
    counts: HashMap<Location, u32>,
    /// The pictures already read, by member names and crop, so that a logo on every slide is read once.
    pictures: HashSet<(String, [u64; 4])>,
}

impl Figures<'_, '_> {
    fn count(&mut self, place: &Location) -> u32 {
        *self.counts.entry(place.clone()).and_modify(|count| *count += 1).or_insert(1)
    }

    /// A damaged chart is reported as unread without failing the file. Charts that share a name are numbered.
    fn chart(&mut self, place: &Location, name: &str, chart: Result<Chart, ReadError>) -> Result<(), ReadError> {
        let named = |name: String| Location { chart: Some(name), ..place.clone() };
        let name = if name.trim().is_empty() { "Chart" } else { name.trim() };
        let count = self.count(&named(name.into()));
        let location = named(if count > 1 { format!("{name} ({count})") } else { name.into() });
        let content = match chart {
            Ok(chart) => Content::Tables(chart),
            Err(cause @ ReadError::Damaged { .. }) => Content::unread(&cause.to_string()),
            Err(cause) => return Err(ReadError::Within { place: location.into(), cause: cause.into() }),
        };
        (self.visit)(Origin { location, tool: Some(self.tool), ..Origin::default() }, content)
    }

    fn next_picture(&mut self, place: &Location) -> Location {
        Location { picture: Some(self.count(place)), ..place.clone() }
    }

    fn linked_picture(&mut self, place: &Location) -> Result<(), ReadError> {
        let origin = Origin { location: self.next_picture(place), ..Origin::default() };
        (self.visit)(origin, Content::unread("it links to a picture, which is never opened: embed the picture"))
    }

    /// Visits a picture, from the first undamaged one of `members`, which hold it in alternative formats.
    fn picture(
        &mut self,
        archive: &Archive,
        place: &Location,
        members: &[&str],
        crop: CropMargins,
    ) -> Result<(), ReadError> {
        let place = self.next_picture(place);
        if !self.pictures.insert((members.concat(), crop.map(f64::to_bits))) {
            return Ok(());
        }
        let forms = members.iter().map(|member| archive.bytes(member));
        embedded::picture(forms, place, &mut |origin, content| match content {
            Content::Pixels(image) if crop != CropMargins::default() => {
                let size = [image.width(), image.height()].map(f64::from);
                let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| crop[side].clamp(0.0, 1.0) * size[side % 2]);
                let [width, height] = [size[0] - left - right, size[1] - top - bottom].map(|it| it as u32);
                let shown = image::imageops::crop_imm(image, left as u32, top as u32, width, height).to_image();
                if shown.is_empty() { Ok(()) } else { (self.visit)(origin, Content::Pixels(&shown)) }
            }
            content => (self.visit)(origin, content),
        })
    }
}

/// Visits every chart and picture of an Office or OpenDocument file.
pub fn figures(bytes: &[u8], visit: &mut Visitor) -> Result<(), ReadError> {
    let archive = Archive::open(bytes)?;
    let mut figures = Figures { visit, tool: Tool::Office, counts: HashMap::new(), pictures: HashSet::new() };
    if archive.has("_rels/.rels") {
        package::walk(&archive, &mut figures)
    } else if archive.has("content.xml") {
        figures.tool = Tool::Libreoffice;
        opendocument::walk(&archive, &mut figures)
    } else {
        Err(ReadError::UnknownFormat)
    }
}
