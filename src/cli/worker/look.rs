//! What is done with a figure as a picture, without reading its charts.

use base64::Engine;
use image::{ImageFormat, RgbImage};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use super::{Answer, portrait};
use crate::mllm::PICTURE_SIDE;
use crate::model::Location;
use crate::model::Panel;
use crate::read::{Content, ReadError, raster};
use crate::report::Preview;

const PREVIEW_SIDE: f64 = 720.0;

/// A way to look at a file's figures.
#[derive(Serialize, Deserialize)]
pub enum Look {
    /// Draw these figures small, as JPEG.
    Preview(Vec<Location>),
    /// Draw these figures, or all, as PNG for a model to read.
    Portrait(Option<Vec<Location>>),
    /// Have the classifier name each figure's misleaders, with the facts of these axes or from the picture alone.
    Classify(Option<Vec<Panel>>),
}

impl Look {
    /// Adds what it makes of one figure to the answer.
    pub(super) fn at(&self, content: &Content, place: Location, answer: &mut Answer) -> Result<(), ReadError> {
        let (wanted, side, format) = match self {
            Self::Preview(places) => {
                (places.iter().any(|it| it.figure() == place.figure()), PREVIEW_SIDE, ImageFormat::Jpeg)
            }
            Self::Portrait(places) => {
                (places.iter().all(|it| it.contains(&place)), own_side(content).min(PICTURE_SIDE), ImageFormat::Png)
            }
            Self::Classify(axes) => {
                answer.misleaders.extend(classify(content, axes.as_deref())?);
                return Ok(());
            }
        };
        let drawn = match (self, content) {
            _ if !wanted => None,
            (Self::Preview(_), Content::Tables(_)) => {
                answer.pictures.push(Preview { place, width: 0.0, height: 0.0, base64: String::new(), redrawn: None });
                return Ok(());
            }
            (Self::Portrait(_), Content::Drawing(page)) if place.page.is_some() => {
                portrait::of_page(*page, &crate::chart_of(content, |_| {})?, side)
            }
            _ => picture(content, side),
        };
        answer.pictures.extend(drawn.and_then(|(image, bounds)| encoded(&image, format, bounds, place)));
        Ok(())
    }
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

pub(super) fn encoded(image: &RgbImage, format: ImageFormat, bounds: Rect, place: Location) -> Option<Preview> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, format).ok()?;
    let base64 = base64::engine::general_purpose::STANDARD.encode(file.into_inner());
    Some(Preview { place, width: bounds.width(), height: bounds.height(), base64, redrawn: None })
}
