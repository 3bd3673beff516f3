//! OpenDocument: the frames of a spreadsheet, a presentation or a text, and the charts and pictures in them.

mod chart;
mod local_table;
mod styles;

use std::collections::HashSet;
use std::io::{BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use super::archive::Archive;
use super::{EMBEDDED_OBJECT, Figures};
use crate::model::{Chart, Location};
use crate::read::ReadError;

/// What a frame shows.
enum Shown {
    /// `draw:object`: the archive folder of a chart, a formula or another document.
    Object(String),
    /// `draw:object-ole`: an OLE object of another program.
    Foreign,
    /// `draw:image`: the members that hold one picture in alternative formats, the preferred one first.
    Picture(Vec<String>),
}

struct Frame {
    place: Location,
    name: String,
    shown: Option<Shown>,
}

fn attribute(element: &BytesStart, name: &str) -> String {
    let found = element.attributes().flatten().find(|it| it.key.local_name().as_ref() == name);
    found.and_then(|it| Some(it.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()?.into())).unwrap_or_default()
}

/// The `draw:frame` elements of `content.xml`. In a spreadsheet, parsing stops at the first cell after all `awaited`
/// members have been seen, since the cells can be very many.
fn frames(content: &mut dyn Read, mut awaited: Option<HashSet<String>>) -> Result<Vec<Frame>, ReadError> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    let (mut frames, mut place) = (Vec::<Frame>::new(), Location::default());
    loop {
        buffer.clear();
        let element = match reader
            .read_event_into(&mut buffer)
            .map_err(|it| ReadError::damaged("XML", format!("content.xml: {it}")))?
        {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(frames),
            _ => continue,
        };
        match (element.local_name().as_ref(), frames.last_mut()) {
            ("table-cell", _) if awaited.as_ref().is_some_and(HashSet::is_empty) => return Ok(frames),
            ("table", _) if awaited.is_some() => place.sheet = Some(attribute(&element, "name")),
            ("page", _) => place.slide = Some(place.slide.unwrap_or(0) + 1),
            ("frame", _) => frames.push(Frame { place: place.clone(), name: attribute(&element, "name"), shown: None }),
            // The image that follows a slide's table in its frame is only a preview. An empty list marks it as skipped.
            ("table", Some(frame)) if place.slide.is_some() => {
                _ = frame.shown.get_or_insert(Shown::Picture(Vec::new()))
            }
            (kind @ ("object" | "object-ole" | "image"), Some(frame)) => {
                let member = attribute(&element, "href").trim_start_matches("./").trim_end_matches('/').to_owned();
                awaited.iter_mut().for_each(|awaited| _ = awaited.remove(&member));
                match (kind, &mut frame.shown) {
                    ("object", None) => frame.shown = Some(Shown::Object(member)),
                    ("object-ole", None) => frame.shown = Some(Shown::Foreign),
                    ("image", None) => frame.shown = Some(Shown::Picture(vec![member])),
                    ("image", Some(Shown::Picture(forms))) if !forms.is_empty() => forms.push(member),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

pub fn walk(archive: &Archive, figures: &mut Figures) -> Result<(), ReadError> {
    if archive.text("META-INF/manifest.xml").is_ok_and(|manifest| manifest.contains(":encryption-data")) {
        return Err(ReadError::Encrypted("file"));
    }
    let is_spreadsheet = archive.text("mimetype").is_ok_and(|it| it.contains("spreadsheet"));
    let framed = |member: String| match member.split_once('/') {
        Some((object, "content.xml")) => Some(object.to_owned()),
        Some(("Pictures" | "media", name)) if !name.is_empty() => Some(member),
        None if member.starts_with("Object") => Some(member),
        _ => None,
    };
    let awaited = is_spreadsheet.then(|| archive.members().filter_map(framed).collect());
    for Frame { place, name, shown } in archive.stream("content.xml", |content, _| frames(content, awaited))? {
        match shown {
            Some(Shown::Object(folder)) => {
                let chart = chart::read(archive, &format!("{folder}/content.xml")).transpose();
                chart.map_or(Ok(()), |it| figures.chart(&place, if name.is_empty() { &folder } else { &name }, it))?;
            }
            Some(Shown::Foreign) => figures.chart(&place, &name, Ok(Chart::unread(EMBEDDED_OBJECT)))?,
            Some(Shown::Picture(forms)) if !forms.is_empty() => {
                let members: Vec<&str> = forms.iter().map(String::as_str).filter(|it| archive.has(it)).collect();
                if members.is_empty() {
                    figures.linked_picture(&place)?;
                } else {
                    figures.picture(archive, &place, &members, [0.0; 4])?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
