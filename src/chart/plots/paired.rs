//! Finds plots from their axes alone: a row and a column of labels that meet in a corner.

use std::rc::Rc;

use kurbo::Rect;

use super::Plot;
use crate::chart::candidate::AxisCandidate;
use crate::chart::candidates::AxisCandidates;
use crate::chart::frame::{Direction, Span};
use crate::scene::Scene;
use crate::stats::disparity;

/// The minimum score of a pair: `(without the layout network, after it has run and found no plot there)`.
const LEAST_SCORE: (f64, f64) = (5.5, 12.0);
/// Limits the quadratic pairing on pages full of aligned text. A panel yields about ten candidates.
const MOST_CANDIDATES: usize = 3000;
/// Score lost if the axes cross inside the plot, if they are the greatest distance apart, and per factor of e between
/// their text heights.
const CROSSING_COST: f64 = 2.5;
const DISTANCE_COST: f64 = 1.5;
const SIZE_COST: f64 = 2.0;
/// An axis starts within this many text heights, plus this many of its own tick gaps, of the other axis's labels.
const CORNER_HEIGHTS: f64 = 4.0;
const CORNER_STEPS: f64 = 1.2;
/// An axis's first label may lie this many text heights outside the inner edge of the other axis's labels.
const OVERHANG: f64 = 0.8;
/// A plot with more than this fraction of its area under text may be a table, and is left to the layout network.
const FULLEST: f64 = 0.2;

/// The cost of `candidate`'s position relative to the nearer end of `other`, or `None` if they form no corner.
fn misfit(candidate: &AxisCandidate, other: &AxisCandidate) -> Option<f64> {
    let (sign, edge) = (candidate.in_crossing(candidate.inward), candidate.in_crossing(candidate.edge));
    let [to_label, to_end] = [other.labelled(), other.span()].map(|span| span.facing(sign).start - edge * sign);
    let height = candidate.height.max(other.height);
    if to_label < -OVERHANG * height {
        // Value labels line up inside a plot too, but fit no scale.
        let is_axis = candidate.fits || !candidate.is_numeric() && candidate.spine.is_some() && candidate.is_even();
        return (other.span().distance(edge) == 0.0 && other.fits && is_axis).then_some(CROSSING_COST);
    }
    let room = CORNER_STEPS * other.gap + CORNER_HEIGHTS * height;
    (to_end < room).then(|| DISTANCE_COST * to_end.max(0.0) / room)
}

/// The plot area between two axes.
fn area(x: &AxisCandidate, y: &AxisCandidate) -> Rect {
    let [across, up] = [(x, y), (y, x)].map(|(candidate, other)| {
        // Gridlines show how far a plot without an axis line goes.
        let ticks = other.labels.iter().filter_map(|label| label.tick).filter(|_| candidate.spine.is_none());
        let gridlines = ticks.filter(|line| line.height() > candidate.span().length() / 2.0);
        let reaches = gridlines.map(|line| Span::across(line).facing(other.direction.usual_inward()));
        let (mut span, boundary) = (reaches.fold(candidate.span(), Span::union), other.in_crossing(other.boundary()));
        if candidate.labelled().distance(boundary) > 0.0 || other.spine.is_some() && span.distance(boundary) > 0.0 {
            *(if other.in_crossing(other.inward) > 0.0 { &mut span.start } else { &mut span.end }) = boundary;
        }
        span
    });
    Rect::new(across.start, -up.end, across.end, -up.start).abs()
}

/// A plot for each plausible pair of unclaimed x and y candidates, best first. One of the two must be a value axis.
pub fn candidates(scene: &Scene, candidates: &AxisCandidates) -> Vec<Plot> {
    let all: Vec<Rc<AxisCandidate>> = candidates.anywhere().into_iter().take(MOST_CANDIDATES).map(Rc::new).collect();
    let of = |direction| all.iter().filter(move |candidate| candidate.direction == direction && candidate.score > 0.0);
    let least = if scene.layout.is_some() { LEAST_SCORE.1 } else { LEAST_SCORE.0 };
    let mut pairs = Vec::new();
    for y in of(Direction::Vertical).filter(|y| !candidates.is_colour_bar(y)) {
        for x in of(Direction::Horizontal).filter(|x| x.is_scale() || y.is_scale()) {
            let Some((a, b)) = misfit(x, y).zip(misfit(y, x)) else { continue };
            let score = x.score + y.score - a - b - SIZE_COST * disparity(x.height, y.height);
            if score > least && x.texts().all(|text| y.texts().all(|other| other != text)) {
                pairs.push((score, x, y));
            }
        }
    }
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let plot = |(_, x, y): (f64, &Rc<AxisCandidate>, &Rc<AxisCandidate>)| Plot {
        area: area(x, y),
        x: Some(x.clone()),
        y: Some(y.clone()),
        height: x.height,
        ..Plot::default()
    };
    pairs.into_iter().map(plot).filter(|plot| plot.area.size().min_side() > 2.0 * plot.height).collect()
}

/// Whether a plot may be a table: much of it is text, and not all its axes are value axes.
pub fn may_be_table(scene: &Scene, plot: &Plot) -> bool {
    let covered = || scene.texts.iter().map(|text| text.bounds().intersect(plot.area).area()).sum::<f64>();
    !plot.candidates().all(AxisCandidate::is_scale) && covered() > FULLEST * plot.area.area()
}
