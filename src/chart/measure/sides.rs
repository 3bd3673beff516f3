//! Which of two value axes each series is measured against.

use kurbo::Rect;

use crate::model::{AxisName, Panel, Series};
use crate::scene::{Colour, Scene};

const SIDES: [AxisName; 2] = [AxisName::Y1, AxisName::Y2];

/// The axis that a series' name states ("left", "rhs"), or whose title best matches the name.
fn by_name(series: &Series, titles: &[String; 2]) -> Option<AxisName> {
    let name = series.name.to_lowercase();
    let says = |words: [&str; 2]| name.split(|it: char| !it.is_alphabetic()).any(|word| words.contains(&word));
    let likeness = titles.each_ref().map(|title| match title.is_empty() || name.is_empty() {
        true => 0.0,
        false if title.contains(&name) || name.contains(title) => {
            0.9 + 0.1 * strsim::normalized_levenshtein(title, &name)
        }
        false => strsim::normalized_levenshtein(title, &name),
    });
    let hints = [says(["left", "lhs"]), says(["right", "rhs"])];
    (0..2)
        .find(|&side| hints[side] || !hints[1 - side] && likeness[side] > 0.6_f64.max(likeness[1 - side]))
        .map(|side| SIDES[side])
}

/// Assigns each series to a y axis by its name, or else by the colour of the axis's text.
pub fn assign(scene: &Scene, panel: &mut Panel) {
    let Some((first, second)) = panel.axis(AxisName::Y1).zip(panel.axis(AxisName::Y2)) else { return };
    let titles = [first, second].map(|axis| axis.title.to_lowercase());
    let inks = [first, second].map(|axis| {
        let (labels, plot) = (axis.placement.as_ref()?.region, panel.region?);
        let title = if axis.title.is_empty() { 0.0 } else { 0.06 * plot.width() };
        let region = if labels.center().x < plot.center().x {
            Rect { x0: labels.x0 - title, ..labels }
        } else {
            Rect { x1: labels.x1 + title, ..labels }
        };
        scene.probe.ink(region).map(|colour| scene.true_colour(colour))
    });
    let by_colour = |colour: Colour| {
        let [left, right] = inks.map(|ink| ink.map_or(u8::MAX, |ink| ink.distance(colour)));
        (left.min(right) < 60 && left.abs_diff(right) > 30).then_some(SIDES[usize::from(right < left)])
    };
    for series in &mut panel.series {
        series.axis = by_name(series, &titles).or_else(|| by_colour(series.colour));
    }
    // Each axis has at least one series, so the only one that could be on it is.
    for (side, other) in [(AxisName::Y1, AxisName::Y2), (AxisName::Y2, AxisName::Y1)] {
        let unplaced = panel.series.iter().filter(|it| it.axis != Some(other)).count();
        if let (1, Some(last)) = (unplaced, panel.series.iter_mut().find(|it| it.axis.is_none())) {
            last.axis = Some(side);
        }
    }
    for series in panel.series.iter_mut().filter(|it| it.name.is_empty()) {
        let title = panel.axes.iter().find(|axis| Some(axis.name) == series.axis).map(|axis| axis.title.clone());
        series.name = title.unwrap_or_default();
    }
}
