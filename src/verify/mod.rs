//! Verifies a panel's marks against its pixels, for the commands that output its data.
//!
//! Marks are first found from shapes, which labels and crossings break up. Once the axes and colours are known, each
//! series can be located directly in the pixels, and one that does not match them is marked as failed.

mod bars;
mod extras;
mod ink;
mod lines;
mod stacks;

use kurbo::Point;

use crate::model::{AxisName, Mark, Panel, Provenance, Series};
use crate::read::UprightFigure;
use crate::scene::{Scene, Text, UNREAD_WORD};
use ink::InkMap;

/// OCR text with less confidence is reported as unsure.
const SURE: f64 = 0.85;
/// The share of a traced line, or of an area's edge, that must be visible in the pixels.
const SHOWN: f64 = 0.6;

/// Measures a panel's marks again where pixels allow that, and fills in its verification.
pub fn panel(scene: &Scene, figure: &UprightFigure, panel: &mut Panel) {
    panel.verification.unsure = unsure(scene, panel).collect();
    let Some(plot) = panel.region.filter(|_| panel.chart_type.is_none_or(|it| it.has_axes())) else { return };
    if panel.provenance == Provenance::Ocr && !panel.is_coloured_by_value() {
        let ink = InkMap::new(scene, figure, plot, panel.text_height(scene));
        bars::join_broken_labels(panel);
        bars::add_stray_labels(scene, panel);
        let printed = scene.texts.iter().map(Text::as_value).filter(|it| it.stated().is_some());
        stacks::remeasure(&Vec::from_iter(printed), &ink, panel);
        lines::remeasure(scene, &ink, panel);
        let failed = panel.series.iter().enumerate().filter_map(|(index, series)| {
            let is_traced = series.is_curve() && !panel.verification.sampled.contains(&index);
            let reason = match series.mark {
                Mark::Bar => bars::fault(&ink, panel, series),
                _ if is_traced && shown_share(&ink, panel, series) < SHOWN => {
                    Some("its course does not follow the picture")
                }
                _ => None,
            };
            Some((index, reason?.to_owned()))
        });
        let failed: Vec<(usize, String)> = failed.collect();
        panel.verification.failed.extend(failed);
    }
    extras::find(scene, panel);
}

/// Measures a panel's stacks of bars again in its pixels, if it has any, and keeps their labels.
pub fn stacks(scene: &Scene, figure: &UprightFigure, panel: &mut Panel) {
    if let Some(plot) = panel.region.filter(|_| panel.has_bars() && panel.legend.len() > 1) {
        let printed = Vec::from_iter(panel.series.iter().flat_map(|it| &it.points).filter_map(|it| it.label.clone()));
        stacks::remeasure(&printed, &InkMap::new(scene, figure, plot, panel.text_height(scene)), panel);
    }
}

/// The share of points along a curve that lie near an edge in the picture, or under text.
fn shown_share(ink: &InkMap, panel: &Panel, series: &Series) -> f64 {
    const SAMPLES: u32 = 200;
    let (first, last) = (series.points[0].at, series.points[series.points.len() - 1].at);
    let places =
        (0..SAMPLES).filter_map(|at| series.data_point_at(first + (last - first) * f64::from(at) / f64::from(SAMPLES)));
    let points: Vec<Point> = places.map(|it| ink.pixel_of(panel.place_of(it.at, it.to))).collect();
    points.iter().filter(|it| ink.is_lettered(**it) || ink.has_edge_near(**it)).count() as f64
        / points.len().max(1) as f64
}

/// The titles, series names and category labels that OCR may have misread.
fn unsure(scene: &Scene, panel: &Panel) -> impl Iterator<Item = String> {
    let is_unsure = |it: &&Text| it.confidence < SURE && it.string.chars().count() > 1;
    let lines: Vec<&str> = scene.texts.iter().filter(is_unsure).map(|it| it.string.as_str()).collect();
    let titles = panel.axes.iter().map(|axis| &axis.title).chain(panel.series.iter().map(|it| &it.name));
    let titles = titles
        .chain([&panel.title])
        .filter(move |it| it.contains(UNREAD_WORD) || lines.iter().any(|line| it.contains(line)));
    // OCR reads a title of vertically stacked letters as single characters.
    let scraps = panel
        .axes
        .iter()
        .map(|axis| &axis.title)
        .filter(|it| panel.provenance == Provenance::Ocr && it.split(' ').all(|it| it.len() == 1 && it != "%"));
    // Labels that fit a scale are confirmed by it, so only those of an axis without one are listed.
    let names = panel.axes.iter().filter(|axis| axis.name != AxisName::Y2 && axis.name == panel.category_axis());
    let names =
        names.filter(|axis| crate::facts::CalibratedAxis::new(axis).scale().is_none()).flat_map(|axis| &axis.ticks);
    let names = names.map(|tick| &tick.label).filter(|it| it.confidence < SURE || it.text.contains(UNREAD_WORD));
    titles.chain(scraps).chain(names.map(|it| &it.text)).filter(|it| !it.is_empty()).cloned()
}
