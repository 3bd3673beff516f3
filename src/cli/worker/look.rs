//! What is done with a figure as a picture, without reading its charts.

use base64::Engine;
use image::{ImageFormat, RgbImage};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use super::{Answer, portrait};
use crate::Purpose;
use crate::mllm::PICTURE_SIDE;
use crate::model::{Location, Panel, Region};
use crate::read::{Content, Origin, ReadError, raster};
use crate::report::Preview;
use crate::scene::hull;

/// A figure of which a preview is wanted.
#[derive(Serialize, Deserialize)]
pub struct Wanted {
    /// Which one, or else the first.
    pub place: Option<Location>,
    /// The boxes of the charts that it is to show. A page of prose is cropped to them.
    pub charts: Vec<Rect>,
    /// The longer side, in pixels.
    pub side: f64,
}

/// A figure as a PNG file in Base64.
#[derive(Serialize, Deserialize)]
pub struct Picture {
    pub place: Location,
    pub base64: String,
}

/// A way to look at a file's figures.
#[derive(Serialize, Deserialize)]
pub enum Look {
    /// Draw these figures for the HTML report.
    Preview(Vec<Wanted>),
    /// Draw these figures, or all, as PNG for a model to read.
    Portrait(Option<Vec<Location>>),
    /// Have the classifier name each figure's misleaders, with the facts of these axes or from the picture alone.
    Classify(Option<Vec<Panel>>),
}

impl Look {
    /// Adds what it makes of one figure to the answer.
    pub(super) fn at(&self, content: &Content, origin: &Origin, answer: &mut Answer) -> Result<(), ReadError> {
        let place = &origin.location;
        match self {
            Self::Preview(all) => {
                let is_meant = |it: &&Wanted| {
                    it.place.as_ref().map_or(answer.previews.is_empty(), |it| it.figure() == place.figure())
                };
                answer.previews.extend(all.iter().find(is_meant).and_then(|it| preview(content, place.clone(), it)));
            }
            Self::Portrait(places) if places.iter().all(|it| it.contains(place)) => {
                let side = own_side(content).min(PICTURE_SIDE);
                let drawn = match content {
                    Content::Drawing(page) if place.page.is_some() => {
                        portrait::of_page(*page, &crate::chart_of(content, origin, Purpose::Findings, |_| {})?, side)
                    }
                    _ => picture(content, side),
                };
                answer.pictures.extend(drawn.and_then(|it| Picture::new(&it.0, place.clone())));
            }
            Self::Portrait(_) => {}
            Self::Classify(axes) => answer.misleaders.extend(classify(content, axes.as_deref())?),
        }
        Ok(())
    }
}

fn preview(content: &Content, place: Location, wanted: &Wanted) -> Option<Preview> {
    let shown = |bounds: Rect| Preview { place, view: Region::from(bounds).0, ..Preview::default() };
    let (image, bounds) = match content {
        Content::Drawing(drawing) if let Some(svg) = drawing.for_browser() => {
            return Some(Preview { svg: Some(svg.into()), ..shown(drawing.bounds()) });
        }
        Content::Drawing(page) if !wanted.charts.is_empty() => {
            let bounds = hull(portrait::figures(*page, &wanted.charts).into_iter());
            (raster::flatten(page.render(bounds, wanted.side / bounds.size().max_side()).into()), bounds)
        }
        _ => picture(content, own_side(content).min(wanted.side))?,
    };
    Some(Preview { jpeg: encoded(&image, ImageFormat::Jpeg), ..shown(bounds) })
}

/// `None` for an axis table, which has no picture.
fn classify(content: &Content, axes: Option<&[Panel]>) -> Result<Option<Vec<String>>, ReadError> {
    let named = |image: &RgbImage| Ok(crate::classifier::detect(image, axes)?.into_iter().map(String::from).collect());
    match content {
        Content::Pixels(image) => named(image).map(Some),
        _ => picture(content, PICTURE_SIDE).as_ref().map(|drawn| named(&drawn.0)).transpose(),
    }
}

/// The longer side past which a picture gains no detail.
fn own_side(content: &Content) -> f64 {
    if let Content::Pixels(image) = content { image.width().max(image.height()).into() } else { f64::INFINITY }
}

/// The figure with its longer side at `side` pixels, and its box in the file's units.
pub(super) fn picture(content: &Content, side: f64) -> Option<(RgbImage, Rect)> {
    match content {
        Content::Pixels(image) => {
            let bounds = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
            Some((raster::resized(image, side / bounds.size().max_side()), bounds))
        }
        Content::Drawing(drawing) => {
            let bounds = drawing.bounds();
            Some((raster::flatten(drawing.render(bounds, side / bounds.size().max_side()).into()), bounds))
        }
        Content::Tables(_) => None,
    }
}

fn encoded(image: &RgbImage, format: ImageFormat) -> Option<String> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, format).ok()?;
    Some(base64::engine::general_purpose::STANDARD.encode(file.into_inner()))
}

impl Picture {
    pub(super) fn new(image: &RgbImage, place: Location) -> Option<Self> {
        Some(Self { place, base64: encoded(image, ImageFormat::Png)? })
    }
}
