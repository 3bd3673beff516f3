//! Worker tasks that treat a figure as an image: report previews, images for models, and classification.

use base64::Engine;
use image::{ImageFormat, RgbImage};
use kurbo::Rect;
use serde::{Deserialize, Serialize};

use super::{Answer, portrait};
use crate::model::{Location, Origin, Region};
use crate::read::{Content, ReadError, raster};
use crate::report::Preview;
use crate::scene::hull;

/// The longer side of a picture for a model, in pixels. Tick labels are legible at this size, and hosted models
/// shrink or charge for a picture that is much larger.
#[cfg(any(feature = "deplot", feature = "mllm"))]
pub const PICTURE_SIDE: f64 = 1280.0;

/// A request for one figure's preview in the HTML report.
#[derive(Serialize, Deserialize)]
pub struct PreviewRequest {
    /// The figure's location, or `None` for the file's first figure.
    pub place: Option<Location>,
    /// The bounding boxes of the charts to show. A page that also has body text is cropped to them.
    pub charts: Vec<Rect>,
    /// The longer side, in pixels.
    pub side: f64,
}

/// A figure as a PNG file in Base64.
#[derive(Serialize, Deserialize)]
pub struct EncodedPicture {
    pub place: Location,
    pub base64: String,
}

/// A task on a file's figures as images.
#[derive(Serialize, Deserialize)]
pub enum ImageTask {
    /// Draw these figures for the HTML report.
    Preview(Vec<PreviewRequest>),
    /// Draw these figures, or all, as PNG for a model to read.
    #[cfg(any(feature = "deplot", feature = "mllm"))]
    Portrait(Option<Vec<Location>>),
    /// Run the misleader classifier on each figure, with these panels' axes as extra input or on the image alone.
    #[cfg(feature = "eval")]
    Classify(Option<Vec<crate::model::Panel>>),
}

impl ImageTask {
    /// Runs the task on one figure, and adds the result to `answer`.
    pub(super) fn run(&self, content: &Content, origin: &Origin, answer: &mut Answer) -> Result<(), ReadError> {
        let place = &origin.location;
        match self {
            Self::Preview(all) => {
                let is_meant = |it: &&PreviewRequest| {
                    it.place.as_ref().map_or(answer.previews.is_empty(), |it| it.figure() == place.figure())
                };
                answer.previews.extend(all.iter().find(is_meant).and_then(|it| preview(content, place.clone(), it)));
            }
            #[cfg(any(feature = "deplot", feature = "mllm"))]
            Self::Portrait(places) if places.iter().all(|it| it.contains(place)) => {
                let side = own_side(content).min(PICTURE_SIDE);
                let drawn = match content {
                    Content::Drawing(page) if place.page.is_some() => portrait::of_page(
                        *page,
                        &crate::pipeline::chart_of(content, origin, crate::pipeline::Purpose::Findings, |_| {})?,
                        side,
                    ),
                    _ => picture(content, side),
                };
                answer.pictures.extend(drawn.and_then(|it| EncodedPicture::new(&it.0, place.clone())));
            }
            #[cfg(any(feature = "deplot", feature = "mllm"))]
            Self::Portrait(_) => {}
            #[cfg(feature = "eval")]
            Self::Classify(axes) => answer.misleaders.extend(classify(content, axes.as_deref())?),
        }
        Ok(())
    }
}

fn preview(content: &Content, place: Location, wanted: &PreviewRequest) -> Option<Preview> {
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
#[cfg(feature = "eval")]
fn classify(content: &Content, axes: Option<&[crate::model::Panel]>) -> Result<Option<Vec<String>>, ReadError> {
    let named = |image: &RgbImage| Ok(crate::classifier::detect(image, axes)?.into_iter().map(String::from).collect());
    match content {
        Content::Pixels(image) => named(image).map(Some),
        _ => picture(content, PICTURE_SIDE).as_ref().map(|drawn| named(&drawn.0)).transpose(),
    }
}

/// The longer side at native resolution, in pixels. Infinite for anything but a raster image.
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

impl EncodedPicture {
    /// The bytes of the PNG file.
    pub fn png(&self) -> Vec<u8> {
        base64::engine::general_purpose::STANDARD.decode(&self.base64).expect("a worker encoded it")
    }

    pub(super) fn new(image: &RgbImage, place: Location) -> Option<Self> {
        Some(Self { place, base64: encoded(image, ImageFormat::Png)? })
    }
}
