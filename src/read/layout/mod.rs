//! Finds the plots of a picture and the roles of its text. `training/layout.py` defines the network.

mod input;
#[cfg(test)]
mod tests;
mod votes;

use image::RgbImage;
use kurbo::TranslateScale;

pub(super) use input::scale;

use super::ReadError;
use super::raster::runtime::{Network, Planes};
use crate::scene::{Layout, Mask, Role, Side, Text};

thread_local! {
    static NETWORK: Network = const { Network::new(include_bytes!("../../../models/layout.onnx")) };
}

/// Input pixels per cell of the fine output, which predicts text roles and bars.
const FINE_STRIDE: f64 = 4.0;
/// The role of each plane of the fine output. The bar mask is the plane after these.
const ROLES: [Role; 10] = [
    Role::Other,
    Role::Title,
    Role::AxisTitle,
    Role::Tick(Some(Side::Bottom)),
    Role::Tick(Some(Side::Left)),
    Role::Tick(Some(Side::Right)),
    Role::Tick(Some(Side::Top)),
    Role::Legend,
    Role::ColourBar,
    Role::Value,
];
/// A line's role logits are averaged over this many points along it.
const PLACES: u32 = 5;

fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The layout network's output for one picture.
pub struct Prediction {
    /// In the picture's pixels.
    pub layout: Layout,
    fine: Planes,
}

impl Prediction {
    /// Runs the network on a picture whose text has been located.
    pub fn at(image: &RgbImage, texts: &[Text]) -> Result<Self, ReadError> {
        let (planes, to_planes) = input::planes(image, input::content(image), texts);
        let [coarse, fine, _] = NETWORK.with(|network| network.run(planes))?;
        let cells = fine.plane(ROLES.len()).iter().copied().map(probability).collect();
        let bars = Mask { columns: fine.columns, cells, to_scene: TranslateScale::scale(FINE_STRIDE) };
        let mut layout = Layout { plots: votes::plots(&coarse), bars };
        layout.transform(to_planes.inverse());
        Ok(Self { layout, fine })
    }

    /// The likeliest role of a line in the picture.
    pub fn role_of(&self, text: &Text) -> Role {
        let ([start, end], Planes { rows, columns, .. }) = (text.ends(), &self.fine);
        let cells: Vec<usize> = (0..PLACES)
            .map(|at| self.layout.bars.to_scene.inverse() * start.lerp(end, (f64::from(at) + 0.5) / f64::from(PLACES)))
            .map(|place| (place.y as usize).min(rows - 1) * columns + (place.x as usize).min(columns - 1))
            .collect();
        let logit = |role: &usize| cells.iter().map(|cell| self.fine.plane(*role)[*cell]).sum::<f32>();
        ROLES[(0..ROLES.len()).max_by(|a, b| logit(a).total_cmp(&logit(b))).expect("not empty")]
    }
}

/// The encoder's last features, averaged over a whole picture, for the classifiers.
#[cfg(feature = "eval")]
pub fn features(image: &RgbImage) -> Result<Vec<f32>, ReadError> {
    let (planes, _) = input::planes(image, input::content(image), &[]);
    let [_, _, features] = NETWORK.with(|network| network.run(planes))?;
    Ok(features.values)
}
