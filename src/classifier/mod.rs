//! The detection paper's classifiers: small heads on the layout network's frozen encoder, with or without axis facts.
//!
//! `training/classifier.py` defines the heads.

mod axis_vector;

use image::RgbImage;

pub use axis_vector::axis_vector;

use crate::model::Panel;
use crate::read::raster::runtime::{Network, Planes};
use crate::read::{ReadError, layout};

thread_local! {
    static IMAGE_HEAD: Network = const { Network::new(include_bytes!("../../models/classifier-image.onnx")) };
    static AXES_HEAD: Network = const { Network::new(include_bytes!("../../models/classifier-axes.onnx")) };
}
/// One line for each output of a head: its rule id, then its label in Misviz.
const OUTPUTS: &str = include_str!("../../models/classifier-outputs.txt");

/// The ids of the rules that the classifier predicts a chart breaks. If `axes` is given, even empty, the head that also
/// takes axis facts is used.
pub fn detect(image: &RgbImage, axes: Option<&[Panel]>) -> Result<Vec<&'static str>, ReadError> {
    let mut values = layout::features(image)?;
    values.extend(axes.into_iter().flat_map(axis_vector));
    let head = if axes.is_some() { &AXES_HEAD } else { &IMAGE_HEAD };
    let [logits] = head.with(|head| head.run(Planes { rows: 1, columns: values.len(), values }))?;
    let rules = OUTPUTS.lines().filter_map(|line| line.split(' ').next());
    Ok(rules.zip(logits.values).filter(|(_, logit)| *logit > 0.0).map(|(rule, _)| rule).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fixture(name: &str) -> (RgbImage, Vec<Panel>) {
        let bytes = std::fs::read(format!("{}/fixtures/charts/{name}.png", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let panels = crate::figures(&bytes).unwrap().remove(0).chart.panels;
        (crate::read::raster::flatten(image::load_from_memory(&bytes).unwrap()), panels)
    }

    #[test]
    fn the_axis_facts_give_away_the_axis_misleaders() {
        for name in ["truncated-axis.bars", "inverted-axis.line", "item-order.months", "dual-axis.lines", "clean.line"]
        {
            let (image, panels) = fixture(name);
            let wanted: Vec<&str> = name.split('.').take(1).filter(|rule| *rule != "clean").collect();
            assert_eq!(detect(&image, Some(&panels)).unwrap(), wanted, "{name}");
        }
    }

    #[test]
    fn each_head_sees_depth_without_any_axis() {
        let (image, _) = fixture("3d.bars");
        for axes in [None, Some(&[][..])] {
            assert_eq!(detect(&image, axes).unwrap(), ["3d"]);
        }
    }
}
