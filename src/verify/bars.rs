//! Checks measured bars against the pixels, and repairs the category labels of horizontal bars.

use super::ink::{InkMap, NOISE};
use crate::model::{AxisName, ChartType, DataPoint, Label, Panel, Series, Tick};
use crate::scene::{Colour, Scene};

/// How far inside and outside a bar's end the colour is sampled, in text heights.
const STEP: f64 = 0.5;
/// The sample positions, as shares of a bar's width. They avoid the middle, which may have an error bar or a label.
const ACROSS: [f64; 6] = [0.12, 0.2, 0.3, 0.7, 0.8, 0.88];

/// Whether a bar's colour continues past its measured end. `None` if that cannot be checked.
fn goes_on(ink: &InkMap, panel: &Panel, bar: &DataPoint) -> Option<bool> {
    let [start, end] = bar.span.filter(|_| bar.clipping.is_none())?;
    let at = |across: f64, value: f64| ink.pixel_of(panel.place_of(start + across * (end - start), value));
    let (length, step) = (at(0.5, bar.to).distance(at(0.5, bar.from)), STEP * ink.height);
    let colour = |beyond: f64| {
        let value = bar.to + (bar.to - bar.from) * beyond / length;
        let pixels = ACROSS.map(|across| at(across, value)).into_iter().filter(|it| !ink.is_lettered(*it));
        Some(Vec::from_iter(pixels.map(|it| ink.at(it))))
            .filter(|it| it.len() > 2)
            .map(|mut it| Colour::middle(&mut it))
    };
    let inside = colour(-step).filter(|_| length > 2.0 * step)?;
    // Sample the end itself too: only an outline marks the end of a hollow or hatched bar.
    let is_alike = |beyond: f64| colour(beyond).map(|it| it.distance(inside) <= NOISE / 2);
    Some(is_alike(step)? && is_alike(2.0 * step)? && [-1.0, 0.0, 1.0].iter().all(|it| is_alike(*it) == Some(true)))
}

/// Why a series of bars fails verification, if it does. Bars with printed values are not checked.
pub fn fault(ink: &InkMap, panel: &Panel, series: &Series) -> Option<&'static str> {
    let measured = || series.points.iter().filter(|bar| bar.label.is_none());
    if (panel.depth > 0.0 || panel.tilted) && measured().next().is_some() {
        return Some("bars with depth cannot be measured, and not all have their values printed");
    }
    measured()
        .any(|bar| goes_on(ink, panel, bar) == Some(true))
        .then_some("a bar does not end where it was measured to")
}

/// Merges the tick labels beside one horizontal bar, which are the lines of a wrapped label.
pub fn join_broken_labels(panel: &mut Panel) {
    let spans: Vec<[f64; 2]> = panel.bars().iter().map(|bar| bar.span).collect();
    let is_listed = panel.chart_type == Some(ChartType::HorizontalBar);
    for axis in panel.axes.iter_mut().filter(|axis| is_listed && axis.name == AxisName::Y1) {
        axis.ticks.dedup_by(|upper, lower| {
            let is_one = spans.iter().any(|[start, end]| *start < lower.position && upper.position < *end);
            if is_one {
                lower.label.text = format!("{} {}", upper.label.text, lower.label.text);
                lower.label.confidence *= upper.label.confidence;
                lower.position = lower.position.midpoint(upper.position);
            }
            is_one
        });
    }
}

/// Labels each horizontal bar that has no tick, such as a total set apart, with the text beside it in the label column.
pub fn add_stray_labels(scene: &Scene, panel: &mut Panel) {
    let is_listed = panel.chart_type == Some(ChartType::HorizontalBar);
    let Some(axis) = panel.axis(AxisName::Y1).filter(|_| is_listed) else { return };
    let Some(column) = axis.placement.as_ref().map(|it| it.region) else { return };
    let stray = |[start, end]: [f64; 2]| {
        let rows = panel.place_of(end, 0.0).y..panel.place_of(start, 0.0).y;
        let mut beside = scene
            .texts
            .iter()
            .filter(|it| rows.contains(&it.centre.y) && (column.x0..column.x1).contains(&it.centre.x));
        let is_named = axis.ticks.iter().any(|tick| {
            (start..end).contains(&tick.position) || tick.label.drawn.is_some_and(|it| rows.contains(&it.0.center().y))
        });
        let text = (!is_named).then(|| beside.next()).flatten().filter(|_| beside.next().is_none())?;
        Some(Tick {
            label: Label::drawn(text.string.clone(), text.confidence, text.bounds(), text.height),
            position: start.midpoint(end),
        })
    };
    let strays: Vec<Tick> = panel.bars().iter().filter_map(|bar| stray(bar.span)).collect();
    for axis in panel.axes.iter_mut().filter(|axis| axis.name == AxisName::Y1) {
        axis.ticks.extend(strays.iter().cloned());
        axis.ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
        axis.ticks.dedup_by(|next, kept| next.position == kept.position);
    }
}
