//! A plot and the text around it to a panel, measured in the axis table's units.

use kurbo::Rect;

use super::captions::Captions;
use super::frame::{Direction, Span};
use super::layout::Plot;
use super::model::{Axis, AxisName, Bar, Panel, Placement, Tick};
use super::proofread::proofread;
use super::run::{PLACEMENT_SLACK, Run, places, unevenness};
use crate::scale::median;
use crate::scene::{Form, Scene, Text};

/// To the precision that is printed, so that a printed table gives the same findings as its picture.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

/// The place of each label's tick, and how far off it may be.
fn tick_places(run: &Run) -> (Vec<f64>, f64) {
    let slack = PLACEMENT_SLACK * run.height;
    if run.ticked() < 0.7 {
        // Unmarked labels at the ends of a row may be pulled in by half their length.
        let longest = run.labels.iter().map(|label| label.bounds.width()).fold(0.0, f64::max);
        let pulled = if run.direction == Direction::Horizontal { (0.4 * longest).min(0.2 * run.gap) } else { 0.0 };
        return (places(&run.labels), slack.max(pulled));
    }
    let shift = median(run.labels.iter().filter_map(|label| Some(label.tick?.center().x - label.place)));

    let snapped = run.labels.iter().map(|label| {
        let expected = label.place + shift;
        let believable = |place: &f64| (place - expected).abs() < 0.6 * slack;
        label.tick.map(|tick| tick.center().x).filter(believable).unwrap_or(expected)
    });
    let snapped: Vec<f64> = snapped.collect();
    // In a noisy picture, what passes for gridlines may be further off than the labels are.
    let own: Vec<f64> = run.labels.iter().map(|label| label.place + shift).collect();
    let distinct = snapped.windows(2).all(|pair| pair[1] - pair[0] > 0.2 * run.height);
    (if distinct && !(run.is_even() && unevenness(&snapped) > unevenness(&own) + 0.005) { snapped } else { own }, slack)
}

/// The places of slashes and zigzags on the axis line.
fn breaks(scene: &Scene, run: &Run) -> Vec<f64> {
    let strokes = scene.shapes.iter().filter(|shape| matches!(shape.form, Form::Line | Form::Dot));
    let slashes = scene.texts.iter().filter(|text| ["//", "≈", "~", "/"].contains(&text.string.as_str()));
    let on_the_line = |mark: &Rect| {
        let straddles = (mark.center().y - run.boundary()).abs()
            < 0.4 * run.height + if run.spine.is_some() { 0.0 } else { run.height };
        let sized =
            (0.3..4.0).contains(&(mark.width() / run.height)) && (0.5..4.0).contains(&(mark.height() / run.height));
        straddles && sized && run.labelled().distance(mark.center().x) == 0.0
    };
    let marks = strokes.map(|shape| shape.bounds).chain(slashes.map(Text::bounds)).map(|it| run.direction.rect(it));
    marks.filter(on_the_line).map(|mark| mark.center().x).take(8).collect()
}

fn axis(scene: &Scene, name: AxisName, run: &Run, area: Rect, captions: &mut Captions) -> Axis {
    let (places, slack) = tick_places(run);
    let (origin, unit) = (rounded(places[0]), rounded(places[1] - places[0]));
    let position = |place: f64| rounded((place - origin) / unit);
    let labels = captions.lines_of(run);
    let tick = |(lines, place): (&Vec<&Text>, &f64)| Tick {
        label: lines.iter().map(|line| line.string.as_str()).collect::<Vec<_>>().join(" "),
        position: position(*place),
        confidence: (lines.iter().map(|line| line.confidence).product::<f64>() * 1e3).floor() / 1e3,
    };
    let mut ticks: Vec<Tick> = labels.iter().zip(&places).map(tick).collect();
    let runners_up: Vec<&[String]> =
        labels.iter().map(|lines| if let [line] = lines[..] { &line.runners_up[..] } else { &[] }).collect();
    let slack = rounded(slack / unit);
    proofread(&mut ticks, &runners_up, slack);
    let region = labels.iter().flatten().map(|line| line.bounds()).reduce(|a, b| a.union(b)).unwrap_or_default();
    let breaks = breaks(scene, run).into_iter().map(position).collect();
    let offset = captions.offset(run, area);
    let title = captions.axis_title(run, area);
    Axis {
        name,
        ticks,
        title,
        offset,
        placement: Some(Placement { region, origin, unit, slack, ruled: run.is_ruled(), breaks }),
    }
}

pub fn panel(scene: &Scene, plot: &Plot, all: &[Plot]) -> Panel {
    let mut captions = Captions::new(&scene.texts, all.iter().flat_map(Plot::runs).flat_map(Run::texts));
    let runs = [(AxisName::X, plot.x), (AxisName::Y1, plot.y), (AxisName::Y2, plot.y2)];
    let axes =
        runs.into_iter().filter_map(|(name, run)| Some(axis(scene, name, run?, plot.area, &mut captions))).collect();
    let mut panel = Panel { chart_type: plot.marks.chart_type, axes, region: Some(plot.area), ..Panel::default() };

    let [value, category] = [panel.value_axis(), panel.category_axis()].map(|name| {
        let (origin, unit) =
            panel.axis(name).and_then(|axis| axis.placement.as_ref()).map_or((0.0, 1.0), |it| (it.origin, it.unit));
        move |place: f64| rounded((place - origin) / unit)
    });
    panel.baseline = plot.marks.baseline.map(value);
    if let Some(bars) = &plot.marks.bars {
        let sign = bars.direction.usual_inward();
        let bar = |&stack: &Rect| {
            let Span { start, end } = Span::along(stack);
            let label =
                captions.value_label(bars, stack).filter(|text| text.confidence > 0.8).map(|text| text.string.clone());
            Bar {
                span: [start, end].map(category),
                length: rounded(value(bars.end(stack) * sign) - value(bars.baseline * sign)),
                label,
            }
        };
        panel.bars = bars.stacks.iter().map(bar).collect();
    }
    panel.title = captions.title(plot.area, plot.height);
    panel
}
