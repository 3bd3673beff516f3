//! Finds the part of a picture that a fact refers to, so that a finding can highlight it.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{CalibratedAxis, PrintedValues, colours, series};
use crate::model::{AxisName, Entry, FlawedLabel, Mark, Panel};
use crate::scene::hull;

/// What a finding's boxes are drawn around.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Focus {
    /// The labels of both vertical axes.
    ValueAxes,
    /// The whole legend.
    Legend,
    /// The colour bar, or else the legend.
    ColourScale,
    /// The data labels: the values printed on the marks.
    PrintedValues,
    /// The mark that `misdrawn_label` is on.
    MisdrawnMark,
    /// The bars that `clipped_bars` counts.
    ClippedBars,
    /// The entries that `same_keys` names.
    SameKeys,
    /// The entries that `confusable_keys` names.
    ConfusableKeys,
    /// The `cut_off_labels`.
    CutOffLabels,
    /// The `overlapping_labels`.
    OverlappingLabels,
    /// The `smallest_text`.
    SmallestText,
}

fn of_entry(entry: &Entry) -> Option<Rect> {
    entry.label.drawn.map(|it| it.0).into_iter().chain(entry.key).reduce(|a, b| a.union(b))
}

/// For each axis, the bounding box of its flawed labels.
fn by_axis(labels: &[FlawedLabel]) -> Vec<Rect> {
    labels.chunk_by(|a, b| a.axis == b.axis).map(|own| hull(own.iter().filter_map(|it| it.region))).collect()
}

impl Focus {
    /// The boxes to highlight, in upright coordinates. Empty unless the panel comes from a picture.
    pub fn boxes(self, panel: &Panel) -> Vec<Rect> {
        let points = || panel.series.iter().flat_map(|it| it.points.iter().map(|point| (it.mark, point)));
        let legend = || panel.legend.iter().filter_map(of_entry).reduce(|a, b| a.union(b));
        let looks = &panel.appearance;
        let boxes: Vec<Rect> = match self {
            Self::ValueAxes => {
                let vertical = panel.axes.iter().filter(|axis| axis.name != AxisName::X);
                vertical.filter_map(|axis| Some(axis.placement.as_ref()?.region)).collect()
            }
            Self::Legend => Vec::from_iter(legend()),
            Self::ColourScale => Vec::from_iter(looks.colour_scale.as_ref().and_then(|it| it.region).or_else(legend)),
            Self::PrintedValues => points().filter_map(|it| Some(it.1.label.as_ref()?.drawn?.0)).collect(),
            Self::MisdrawnMark => {
                let axis = panel.axis(panel.value_axis()).map(CalibratedAxis::new);
                let printed = PrintedValues::new(panel, axis.as_ref());
                let worst = super::misdrawn::worst(&printed, &super::misdrawn::wrong(&printed)).map(|it| it.label);
                let is_worst = |label: &&crate::model::Label| worst.is_some_and(|it| std::ptr::eq(it, &*label.text));
                let own = |(mark, point): (Mark, &crate::model::DataPoint)| {
                    let label = point.label.as_ref().filter(is_worst)?.drawn?.0;
                    Some(panel.box_of(point).filter(|_| mark == Mark::Bar).map_or(label, |bar| bar.union(label)))
                };
                points().filter_map(own).collect()
            }
            Self::ClippedBars => series::clipped_bars(panel).filter_map(|point| panel.box_of(point)).collect(),
            Self::SameKeys => colours::same_keys(panel).take(1).flatten().filter_map(of_entry).collect(),
            Self::ConfusableKeys => {
                colours::confusable_keys(panel).into_iter().flat_map(|it| it.0).filter_map(of_entry).collect()
            }
            Self::CutOffLabels => by_axis(&looks.cut_off),
            Self::OverlappingLabels => by_axis(&looks.overlapping),
            Self::SmallestText => Vec::from_iter(looks.smallest_text.as_ref().and_then(|it| it.region)),
        };
        boxes.into_iter().filter(|it| it.area() > 0.0 && panel.is_drawn()).collect()
    }
}
