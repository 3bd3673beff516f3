//! Turns an `AxisCandidate` into an `Axis`: its ticks in the axis table's units, its title, and any axis breaks.

use kurbo::Rect;

use super::candidate::{AxisCandidate, PLACEMENT_SLACK, places, unevenness};
use super::frame::Direction;
use super::free_text::FreeText;
use super::proofread::proofread;
use crate::model::{Axis, AxisName, Label, Placement, Tick, rounded};
use crate::scene::{Form, Scene, Text, hull};
use crate::stats::median;

/// The position of each label's tick, and the tolerance on those positions.
fn tick_places(candidate: &AxisCandidate) -> (Vec<f64>, f64) {
    let slack = PLACEMENT_SLACK * candidate.height;
    if !candidate.is_ticked() {
        // Without tick marks, the end labels of a row may be shifted inward by up to half their length.
        let longest = candidate.labels.iter().map(|label| label.bounds.width()).fold(0.0, f64::max);
        let pulled =
            if candidate.direction == Direction::Horizontal { (0.4 * longest).min(0.2 * candidate.gap) } else { 0.0 };
        return (places(&candidate.labels), slack.max(pulled));
    }
    let shift = median(candidate.labels.iter().filter_map(|label| Some(label.tick?.center().x - label.place)));

    let snapped = candidate.labels.iter().map(|label| {
        let expected = label.place + shift;
        let believable = |place: &f64| (place - expected).abs() < 0.6 * slack;
        label.tick.map(|tick| tick.center().x).filter(believable).unwrap_or(expected)
    });
    let snapped: Vec<f64> = snapped.collect();
    // In a noisy picture, false gridlines may be less accurate than the labels' own positions.
    let own: Vec<f64> = candidate.labels.iter().map(|label| label.place + shift).collect();
    let distinct = snapped.windows(2).all(|pair| pair[1] - pair[0] > 0.2 * candidate.height);
    (
        if distinct && !(candidate.is_even() && unevenness(&snapped) > unevenness(&own) + 0.005) {
            snapped
        } else {
            own
        },
        slack,
    )
}

/// The positions of axis-break symbols: slashes and zigzags on the axis line.
fn breaks(scene: &Scene, candidate: &AxisCandidate) -> Vec<f64> {
    let strokes = scene.shapes.iter().filter(|shape| matches!(shape.form, Form::Line | Form::Dot));
    let slashes = scene.texts.iter().filter(|text| ["//", "≈", "~", "/"].contains(&text.string.as_str()));
    let on_the_line = |mark: &Rect| {
        let straddles = (mark.center().y - candidate.boundary()).abs()
            < 0.4 * candidate.height + if candidate.spine.is_some() { 0.0 } else { candidate.height };
        let sized = (0.3..4.0).contains(&(mark.width() / candidate.height))
            && (0.5..4.0).contains(&(mark.height() / candidate.height));
        straddles && sized && candidate.labelled().distance(mark.center().x) == 0.0
    };
    let marks =
        strokes.map(|shape| shape.bounds).chain(slashes.map(Text::bounds)).map(|it| candidate.direction.rect(it));
    marks.filter(on_the_line).map(|mark| mark.center().x).take(8).collect()
}

pub fn of(scene: &Scene, name: AxisName, candidate: &AxisCandidate, area: Rect, free_text: &mut FreeText) -> Axis {
    let (places, slack) = tick_places(candidate);
    let (origin, unit) = (rounded(places[0]), rounded(places[1] - places[0]));
    let position = |place: f64| rounded((place - origin) / unit);
    let labels = free_text.lines_of(candidate);
    let tick = |(lines, place): (&Vec<&Text>, &f64)| {
        let text = lines.iter().map(|line| line.string.as_str()).collect::<Vec<_>>().join(" ");
        let (confidence, bounds) =
            (lines.iter().map(|it| it.confidence).product(), hull(lines.iter().map(|it| it.bounds())));
        Tick { label: Label::drawn(text, confidence, bounds, lines[0].height), position: position(*place) }
    };
    let mut ticks: Vec<Tick> = labels.iter().zip(&places).map(tick).collect();
    let runners_up: Vec<&[String]> =
        labels.iter().map(|lines| if let [line] = lines[..] { &line.runners_up[..] } else { &[] }).collect();
    let slack = rounded(slack / unit);
    proofread(&mut ticks, &runners_up, slack);
    let region = hull(labels.iter().flatten().map(|line| line.bounds()));
    let breaks = breaks(scene, candidate).into_iter().map(position).collect();
    let offset = free_text.offset(candidate, area);
    let title = free_text.axis_title(candidate, area);
    Axis {
        name,
        ticks,
        title,
        offset,
        declared: None,
        placement: Some(Placement { region, origin, unit, slack, ruled: candidate.is_ruled(), breaks }),
    }
}
