//! A plot and the text around it to a panel, measured in the axis table's units.

use kurbo::Rect;

use super::captions::Captions;
use super::frame::Direction;
use super::layout::Plot;
use super::legend::Legend;
use super::model::{Axis, AxisName, ChartType, Mark, Panel, Placement, Tick};
use super::proofread::proofread;
use super::run::{PLACEMENT_SLACK, Run, places, unevenness};
use super::units::{Units, rounded};
use super::{areas, curves, sides, stacks, whole};
use crate::scale::median;
use crate::scene::{Form, Scene, Text};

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

/// Whether cells in a few classes of colour cover the plot. Neighbours of one class then run together like bars.
fn is_classed_grid(scene: &Scene, plot: &Plot, legend: &Legend) -> bool {
    let cells =
        scene.shapes.iter().filter(|it| legend.keys.iter().any(|key| key.shape.colour.distance(it.colour) < 16));
    let painted = || cells.filter(|it| plot.area.contains(it.bounds.center())).map(|it| it.area()).sum::<f64>();
    let has_zero = plot.runs().flat_map(|run| &run.labels).any(|label| label.value == Some(0.0));
    legend.has_ranges() && !has_zero && plot.runs().count() > 1 && painted() > 0.6 * plot.area.area()
}

/// Measures the marks, and lets them correct the kind that their outlines suggested.
fn add_marks(scene: &Scene, plot: &Plot, legend: &Legend, captions: &Captions, panel: &mut Panel) {
    let units = Units::of(panel);
    panel.baseline = plot.marks.baseline.map(|place| units.value(place));
    match (&plot.marks.bars, plot.marks.baseline, panel.chart_type) {
        (Some(bars), ..) => {
            (panel.bars, panel.series) = stacks::measure(scene, plot, bars, legend, captions, &units);
            let has_line = plot.y2.is_some() || legend.keys.iter().any(|key| key.shape.form == Form::Line);
            if has_line && bars.direction == Direction::Horizontal {
                let known = panel.series.iter().map(|series| scene.true_colour(series.colour)).collect();
                panel.series.extend(curves::measure(scene, plot, known, legend, captions, &units));
            }
        }
        (None, Some(foot), _) => panel.series = areas::measure(scene, plot, -foot, legend, &units),
        (None, None, None | Some(ChartType::Line | ChartType::Scatter)) => {
            panel.series = curves::measure(scene, plot, Vec::new(), legend, captions, &units);
            let has = |mark: Mark| panel.series.iter().any(|series| series.mark == mark);
            if has(Mark::Line) && !has(Mark::Point) {
                panel.chart_type = Some(ChartType::Line);
            }
        }
        _ => {}
    }
}

pub fn panel(scene: &Scene, plot: &Plot, legend: &Legend, mut captions: Captions) -> Panel {
    let runs = [(AxisName::X, plot.x), (AxisName::Y1, plot.y), (AxisName::Y2, plot.y2)];
    let axes =
        runs.into_iter().filter_map(|(name, run)| Some(axis(scene, name, run?, plot.area, &mut captions))).collect();
    let mut panel = Panel { chart_type: plot.marks.chart_type, axes, region: Some(plot.area), ..Panel::default() };
    if is_classed_grid(scene, plot, legend) {
        panel.chart_type = Some(ChartType::Heatmap);
    } else {
        add_marks(scene, plot, legend, &captions, &mut panel);
    }
    sides::assign(scene, &mut panel);
    if plot.y.is_none() {
        panel.side_titles = captions.side_titles(plot.area, plot.height);
    }
    panel.legend = whole::entries(scene, legend);
    panel.title = captions.title(plot.area, plot.height);
    panel
}
