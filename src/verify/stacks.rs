//! Measures stacked bars by scanning along each stack for the legend's colours.
//!
//! A value label as wide as its bar cuts the fill into pieces that shape detection misses, but the colour still shows.

use super::ink::{InkMap, NOISE};
use crate::facts::CalibratedAxis;
use crate::model::{DataPoint, Entry, Label, Mark, Panel, Series};
use crate::scene::Colour;
use crate::stats::{median, usual_gap};

/// The widest stack, as a share of the gap between category ticks.
const WIDEST: f64 = 0.96;
/// The shares of a stack's width that a colour must cover for a cross-section to be solid in it, and to have any of it.
const SOLID: (f64, f64) = (0.55, 0.06);
/// The largest gap between adjacent segments, in pixels: the width of an outline.
const JOINT: usize = 4;

/// `[step][colour]`: for each one-pixel step along a stack, how many pixels across it have each colour.
fn slices(ink: &InkMap, panel: &Panel, span: [f64; 2], values: &[f64], colours: &[Colour]) -> Vec<Vec<usize>> {
    let slice = |value: &f64| {
        let [from, to] = span.map(|at| ink.pixel_of(panel.place_of(at, *value)));
        let (mut counts, steps) = (vec![0; colours.len()], from.distance(to) as usize);
        for pixel in (0..steps).map(|step| ink.at(from.lerp(to, (step as f64 + 0.5) / steps as f64))) {
            let nearest = (0..colours.len()).min_by_key(|&at| colours[at].distance(pixel));
            nearest.filter(|&at| colours[at].distance(pixel) <= NOISE / 2).into_iter().for_each(|at| counts[at] += 1);
        }
        counts
    };
    values.iter().map(slice).collect()
}

/// A stack's segments as (colour, start step, end step), if they adjoin and the first starts within `lettering` steps
/// of the baseline.
fn parts(slices: &[Vec<usize>], width: usize, lettering: usize) -> Option<Vec<(usize, usize, usize)>> {
    let has = |step: usize, colour: usize, share: f64| slices[step][colour] as f64 > (share * width as f64).max(1.0);
    let extent = |colour: usize| {
        // Require two steps in a row: a single one is a gridline, or anti-aliasing between two other colours.
        let is_solid = |step: &usize| has(*step, colour, SOLID.0) && has(step + 1, colour, 3.0 * SOLID.1);
        let (first, last) = ((0..slices.len() - 1).find(is_solid)?, (0..slices.len() - 1).rfind(is_solid)? + 2);
        Some((colour, first, last))
    };
    let mut parts: Vec<(usize, usize, usize)> = (0..slices[0].len()).filter_map(extent).collect();
    parts.sort_by_key(|part| part.1);
    // Extend each segment under its label, where its colour shows only at the sides.
    for at in 0..parts.len() {
        let (colour, first, last) = parts[at];
        let (floor, ceiling) =
            (at.checked_sub(1).map_or(0, |it| parts[it].2), parts.get(at + 1).map_or(slices.len(), |it| it.1));
        let is_own =
            |step: &usize| has(*step, colour, SOLID.1) && slices[*step].iter().all(|it| *it <= slices[*step][colour]);
        parts[at].1 = (floor..first).rev().take_while(is_own).last().unwrap_or(first);
        parts[at].2 = (last..ceiling).take_while(is_own).last().map_or(last, |it| it + 1);
    }
    let meet = parts.windows(2).all(|pair| pair[0].2 <= pair[1].1 + 1 && pair[1].1 <= pair[0].2 + JOINT);
    let joints: Vec<usize> = parts.windows(2).map(|pair| pair[0].2.midpoint(pair[1].1)).collect();
    let joined = |(at, part): (usize, &(usize, usize, usize))| {
        (part.0, at.checked_sub(1).map_or(0, |it| joints[it]), joints.get(at).copied().unwrap_or(part.2))
    };
    (meet && parts.first()?.1 <= lettering).then(|| parts.iter().enumerate().map(joined).collect())
}

/// The value label printed inside a segment, if there is exactly one.
fn label_in(values: &[Label], panel: &Panel, part: &DataPoint) -> Option<Label> {
    let bounds = panel.box_of(part)?;
    let mut inside = values.iter().filter(|it| it.drawn.is_some_and(|it| bounds.contains(it.0.center())));
    inside.next().filter(|_| inside.next().is_none()).cloned()
}

/// Replaces the bars of a panel that has one stack per category with segments measured in the legend's colours. Each
/// segment gets the `printed` value that lies inside it.
pub fn remeasure(printed: &[Label], ink: &InkMap, panel: &mut Panel) {
    let Some((keys, values)) = panel.axis(panel.category_axis()).zip(panel.axis(panel.value_axis())) else { return };
    let (bars, scale) = (panel.bars(), CalibratedAxis::new(values).scale());
    let is_plain = panel.has_bars() && panel.depth == 0.0 && bars.iter().all(|bar| bar.length > 0.0);
    let (Some(scale), true) = (scale, is_plain && panel.legend.len() > 1 && bars.len() <= keys.ticks.len()) else {
        return;
    };
    let gap = usual_gap(keys.ticks.iter().map(|tick| tick.position));
    let offset = |at: f64| keys.ticks.iter().map(|tick| at - tick.position).min_by(|a, b| a.abs().total_cmp(&b.abs()));
    let shift = median(bars.iter().filter_map(|bar| offset(bar.span[0].midpoint(bar.span[1]))));
    let baseline = panel.baseline.unwrap_or_else(|| scale.place(0.0));
    let pixel = |value: f64| ink.pixel_of(panel.place_of(keys.ticks[0].position, value));
    let step = 1.0 / pixel(0.0).distance(pixel(1.0));
    let steps =
        (0..).map(|at| baseline + (f64::from(at) + 0.5) * step).take_while(|it| ink.bounds().contains(pixel(*it)));
    let (steps, colours): (Vec<f64>, Vec<Colour>) =
        (steps.collect(), panel.legend.iter().map(|it| it.colour).collect());
    if steps.len() < 2 || colours.iter().any(|it| it.is_pale()) {
        return;
    }

    let window = |at: f64| [-WIDEST, WIDEST].map(|side| at + side * gap / 2.0);
    let places: Vec<f64> = keys.ticks.iter().map(|tick| tick.position + shift).collect();
    let all: Vec<_> = places.iter().map(|at| slices(ink, panel, window(*at), &steps, &colours)).collect();
    let width = median(all.iter().map(|it| it.iter().flatten().copied().max().unwrap_or(0) as f64));
    let stacks: Vec<_> = all.iter().map(|it| parts(it, width as usize, JOINT + ink.height as usize)).collect();
    let count = |least: usize| stacks.iter().flatten().filter(|it| it.len() >= least).count();
    if 2 * count(2) < stacks.len() || 4 * count(1) < 3 * bars.len() {
        return;
    }
    let [from, to] = [0.0, gap].map(|at| ink.pixel_of(panel.place_of(at, 0.0)));
    let half = gap * width / from.distance(to) / 2.0;
    let blank = |it: &Entry| Series::new(Mark::Bar, it.label.text.clone(), it.colour, Vec::new());
    let mut series: Vec<Series> = panel.legend.iter().map(blank).collect();
    for (at, (colour, from, to)) in
        places.iter().zip(&stacks).flat_map(|(at, it)| it.iter().flatten().map(move |part| (at, *part)))
    {
        let [from, to] = [from, to].map(|it| baseline + it as f64 * step);
        let part = DataPoint { span: Some([at - half, at + half]), ..DataPoint::new(*at, from, to) };
        series[colour].points.push(DataPoint { label: label_in(printed, panel, &part), ..part });
    }
    // Keep the original bars of any stack that the scan could not resolve.
    let is_open =
        |it: &&DataPoint| places.iter().zip(&stacks).any(|(at, stack)| stack.is_none() && (at - it.at).abs() < half);
    for found in panel.series.iter().filter(|it| it.mark == Mark::Bar) {
        if let Some(own) = series.iter_mut().find(|it| it.name == found.name) {
            own.points.extend(found.points.iter().filter(is_open).cloned());
            own.points.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
    }
    series.retain(|it| !it.points.is_empty());
    series.sort_by(|a, b| {
        median(a.points.iter().map(|it| it.from)).total_cmp(&median(b.points.iter().map(|it| it.from)))
    });
    series.extend(panel.series.drain(..).filter(|it| it.mark != Mark::Bar));
    (panel.series, panel.baseline) = (series, Some(baseline));
}
