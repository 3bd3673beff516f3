//! Splits and joins touching plots by their tick labels: each panel has one scale, and a new scale is a new panel.

use std::rc::Rc;

use kurbo::Rect;

use super::{Plot, area};
use crate::chart::candidate::{AxisCandidate, FEWEST_IN_STEP, PLACEMENT_SLACK, TickLabel, in_proportion, places};
use crate::chart::frame::{Direction, Span};
use crate::chart::strokes::Strokes;
use crate::scale::Explanation;
use crate::scene::Text;
use crate::stats::{range, usual_gap};

/// The border between two panels spans more than this fraction of the plot.
const ACROSS: f64 = 0.9;

/// Splits the labels greedily into the longest sequences that each fit a linear or log scale.
fn scales(candidate: &AxisCandidate) -> Vec<&[TickLabel]> {
    let (mut scales, mut rest) = (Vec::new(), &candidate.labels[..]);
    while !rest.is_empty() {
        let fits_first = |pair: &&[TickLabel]| in_proportion(&[&rest[..1], pair].concat(), candidate.height);
        let further = rest[1..].windows(2).take_while(fits_first).count();
        let scale;
        (scale, rest) = rest.split_at((further + FEWEST_IN_STEP - 1).min(rest.len()));
        scales.push(scale);
    }
    scales
}

/// Whether the labels make sense as one axis: evenly spaced like categories, or fitting a rarer scale such as symlog.
fn is_one_axis(candidate: &AxisCandidate, texts: &[Text]) -> bool {
    let (places, slack) = (places(&candidate.labels), PLACEMENT_SLACK * candidate.height);
    let (narrowest, widest) = range(places.windows(2).map(|pair| pair[1] - pair[0]));
    let labels: Vec<&str> = candidate.labels.iter().map(|label| texts[label.lines[0]].string.as_str()).collect();
    widest - narrowest < slack || Explanation::find(&labels, &places, slack, 0).is_some_and(|it| it.scale.is_some())
}

/// The position of a line across the whole plot between two scales. If the last label of `before` also fits `after`,
/// one axis may merely change its step, so gridlines at the two labels do not count.
fn border(strokes: &Strokes, area: Rect, candidate: &AxisCandidate, [before, after]: [&[TickLabel]; 2]) -> Option<f64> {
    let (own, other) = (candidate.direction.rect(area), candidate.direction.other());
    let between = Span::joining(before.last()?.place, after.first()?.place);
    let is_gridline = in_proportion(&[&before[before.len() - 1..], &after[..2]].concat(), candidate.height)
        && after[0].tick.is_some_and(|line| line.height() > ACROSS * own.height());
    let clear = candidate.height * if is_gridline { PLACEMENT_SLACK } else { -1.0 };
    let gap =
        other.rect(candidate.direction.on_page(Rect::new(between.start + clear, own.y0, between.end - clear, own.y1)));
    let lines = strokes.along(other, gap.y0, gap.y1).iter();
    let long = lines.filter(|line| Span::along(**line).overlap(Span::along(gap)) > ACROSS * gap.width());
    long.map(|line| candidate.direction.rect(other.on_page(*line)).center().x)
        .min_by(|a, b| (a - between.middle()).abs().total_cmp(&(b - between.middle()).abs()))
}

/// Splits a plot along one direction, if its axis there has several scales with borders between them.
fn along(plot: &Plot, strokes: &Strokes, texts: &[Text], direction: Direction) -> Option<Vec<Plot>> {
    let candidate =
        plot.along(direction).filter(|candidate| candidate.labels.iter().all(|label| label.value.is_some()))?;
    let (scales, own) = (scales(candidate), direction.rect(plot.area));
    let are_sound = scales.iter().all(|it| it.len() > 1) && scales.iter().any(|it| it.len() >= FEWEST_IN_STEP);
    if scales.len() < 2 || !are_sound || is_one_axis(candidate, texts) {
        return None;
    }
    let borders = scales.windows(2).map(|pair| border(strokes, plot.area, candidate, [pair[0], pair[1]]));
    let ends: Vec<f64> = [Some(own.x0)].into_iter().chain(borders).chain([Some(own.x1)]).collect::<Option<_>>()?;
    let part = |(labels, ends): (&&[TickLabel], &[f64])| {
        let (x0, x1, gap) = (ends[0], ends[1], usual_gap(places(labels).into_iter()));
        let mut part = Plot { area: direction.on_page(Rect { x0, x1, ..own }), ..plot.clone() };
        let (spine, fits) = (candidate.spine.map(|it| Rect { x0, x1, ..it }), labels.len() >= FEWEST_IN_STEP);
        *part.axis_mut(direction) =
            Some(Rc::new(AxisCandidate { labels: labels.to_vec(), gap, spine, fits, ..candidate.clone() }));
        let is_beside = |y2: &Rc<AxisCandidate>| match direction {
            Direction::Horizontal => x1 == own.x1,
            Direction::Vertical => (x0..x1).contains(&y2.labelled().middle()),
        };
        part.y2 = part.y2.filter(is_beside);
        part
    };
    Some(scales.iter().zip(ends.windows(2)).map(part).collect())
}

/// Splits a plot into its panels. Most plots are a single panel.
pub fn panels(plot: Plot, strokes: &Strokes, texts: &[Text]) -> Vec<Plot> {
    let split = |plot: Plot, direction| along(&plot, strokes, texts, direction).unwrap_or_else(|| vec![plot]);
    split(plot, Direction::Horizontal).into_iter().flat_map(|it| split(it, Direction::Vertical)).collect()
}

/// Joins two touching plots that one y scale runs through. The layout network may split a plot at its zero line.
fn as_one(lower: &Plot, upper: &Plot) -> Option<Plot> {
    let (below, above) = lower.y.as_deref().zip(upper.y.as_deref()).filter(|_| lower.seen.and(upper.seen).is_some())?;
    let slack = area::slack(lower.area.width(), lower.height);
    let touch = Span::along(lower.area).matches(Span::along(upper.area), slack)
        && (lower.area.y0 - upper.area.y1).abs() < 2.0 * lower.height;
    let labels = touch.then(|| [&below.labels[..], &above.labels[..]].concat())?;
    let spine = below.spine.zip(above.spine).map(|(a, b)| a.union(b));
    let y = in_proportion(&labels, below.height)
        .then(|| Rc::new(AxisCandidate { labels, spine, fits: true, ..below.clone() }))?;
    Some(Plot {
        area: lower.area.union(upper.area),
        y: Some(y),
        y2: lower.y2.clone().or(upper.y2.clone()),
        ..lower.clone()
    })
}

/// The plots, with those that are parts of one panel joined.
pub fn joined(plots: Vec<Plot>) -> Vec<Plot> {
    let mut whole: Vec<Plot> = Vec::new();
    for plot in plots {
        let mut joins = whole
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, as_one(it, &plot).or_else(|| as_one(&plot, it))?)));
        match joins.next() {
            Some((at, joined)) => whole[at] = joined,
            None => whole.push(plot),
        }
    }
    whole
}
