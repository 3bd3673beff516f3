//! The kind model, which judges depth and stepped colours. `training/kind.py` defines it.
//!
//! All of its encoder is tuned, so it tells these better than the layout network, whose early stages are frozen.

use image::RgbImage;
use kurbo::Rect;

use super::input;
use crate::read::ReadError;
use crate::read::raster::runtime::Network;

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../models/kind.onnx")) };
}

/// It sees about this many pixels. With fewer, the slight depth of thin bars is lost.
const PIXELS: f64 = 90_000.0;

/// What it makes of a picture.
pub struct Looks {
    /// The probability that the marks are solid.
    pub depth: f64,
    /// That the colours go in a few steps.
    pub stepped: f64,
    /// The encoder's last features, averaged over the picture.
    pub features: Vec<f32>,
}

impl Looks {
    /// Those of a part of a picture.
    pub fn of(image: &RgbImage, part: Rect) -> Result<Self, ReadError> {
        let (planes, _) = input::colours(image, part, (PIXELS / part.area()).sqrt(), 3);
        let [output] = NETWORK.with(|network| network.run(planes))?;
        let (&[depth, _, _, stepped, _, _, _, _], features) =
            output.values.split_first_chunk().ok_or_else(|| ReadError::Inference("too few outputs".to_owned()))?;
        Ok(Self { depth: depth.into(), stepped: stepped.into(), features: features.to_vec() })
    }
}
