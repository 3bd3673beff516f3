//! Assigns to each plot area the best axis candidates beside it.

use std::collections::HashSet;
use std::rc::Rc;

use kurbo::Rect;

use super::{Plot, area};
use crate::chart::candidate::{AxisCandidate, FEWEST_IN_STEP, share};
use crate::chart::candidates::AxisCandidates;
use crate::chart::frame::{Direction, Span};
use crate::scene::{Role, Side, Text};

/// The greatest distance from a plot to its labels' inner edge, in text heights.
const STANDOFF: f64 = 3.5;
/// The greatest distance to a single label, in text heights. A short label among long ones can be far out.
const RAGGED: f64 = 30.0;
/// Merit lost by a candidate at the greatest distance, and by one that covers none of the side. Both are pro rata.
const DISTANCE_COST: f64 = 2.0;
const COVER_COST: f64 = 2.0;
/// The minimum merit of any axis, and of a second y axis.
const LEAST_MERIT: f64 = 1.5;
const LEAST_FOR_A_SECOND: f64 = 4.0;
/// A second y axis spans more than this fraction of the plot's height, which a legend seldom does.
const LEAST_COVER: f64 = 0.45;
/// An axis that crosses the inside of the plot spans at least this fraction of it.
const LEAST_CROSSING: f64 = 0.65;
/// Two y axes on one side have labels within this many text heights of each other, unless the outer has an axis line.
const BEHIND: f64 = 2.5;
/// Fewer labels can be evenly spaced by chance, as the end values of a few series may be.
const FEWEST_EVEN: usize = 4;
/// Labels between two plots go to the right-hand plot, unless their merit for the left-hand one is this much higher.
const RIGHT_HANDICAP: f64 = 2.5;
/// More than this fraction of a candidate's labels must lie alongside the plot.
const ALONGSIDE: f64 = 0.7;
/// Merit lost, pro rata, for having fewer labels than the longest candidate whose roles name this side.
const OMISSION_COST: f64 = 3.0;
/// A second y axis on the right is within this many text heights of the plot. A colour bar is further out.
const OFFSET: f64 = 2.0;

/// One side of a plot, in the frame of the axis that would run along it.
struct Margin {
    side: Side,
    area: Rect,
    inward: f64,
    /// The range along the side in which labels are nearer to this plot than to its neighbours.
    room: Span,
    /// Whether the area comes from the layout network, so that its sides are approximate.
    is_loose: bool,
}

impl Margin {
    fn new(side: Side, plot: &Plot, all: &[Plot]) -> Self {
        let (direction, inward) = Direction::of(side);
        let (area, mut room) = (direction.rect(plot.area), Span { start: f64::MIN, end: f64::MAX });
        for other in all.iter().map(|it| direction.rect(it.area)) {
            let is_in_line = Span::across(other).overlap(Span::across(area)) > area.height().min(other.height()) / 2.0;
            if is_in_line && other.x1 < area.center().x && other.center().x < area.x0 {
                room.start = room.start.max(other.x1.midpoint(area.x0));
            } else if is_in_line && other.x0 > area.center().x && other.center().x > area.x1 {
                room.end = room.end.min(other.x0.midpoint(area.x1));
            }
        }
        Self { side, area, inward, room, is_loose: plot.seen.is_some() }
    }

    /// How far outside the plot a y lies. Negative on the plot's side of the edge.
    fn outside(&self, place: f64) -> f64 {
        Span::across(self.area).facing(self.inward).start - place * self.inward
    }

    /// Whether a text is placed like a tick label of this side. A text with that role may lie inside a loose area.
    fn holds(&self, text: &Text) -> bool {
        let bounds = Direction::of(self.side).0.rect(text.bounds());
        let outside = self.outside(Span::across(bounds).facing(self.inward).end * self.inward);
        let is_named = text.role == Some(Role::Tick(Some(self.side)));
        let deepest = match (self.is_loose, is_named) {
            (true, true) => self.area.height(),
            (true, false) => area::slack(self.area.height(), text.height),
            (false, _) => text.height / 2.0,
        };
        let place =
            if text.is_slanted() { Span::along(bounds) } else { Span::joining(bounds.center().x, bounds.center().x) };
        (-deepest..RAGGED * text.height).contains(&outside) && self.room.gap(place) == 0.0
    }

    /// The candidate's score as this side's axis, less penalties for distance and coverage. `None` if it is ruled out.
    fn merit(&self, candidate: &AxisCandidate) -> Option<f64> {
        let (span, labelled) = (Span::along(self.area), candidate.labelled());
        let farthest = STANDOFF * candidate.height + area::slack(self.area.height(), candidate.height);
        let distance = self.outside(candidate.edge).abs() / farthest;
        let slack = area::slack(span.length(), candidate.height);
        let is_within = span.overlap(labelled) > labelled.length() / 2.0
            && share(&candidate.labels, |label| span.distance(label.place) < slack) > ALONGSIDE;
        let cover = ((labelled.length() + candidate.gap) / span.length()).min(1.0);
        // Right and top axes are rare, while legends and neighbours' labels are common there, so need more evidence.
        let is_expected = self.inward == candidate.direction.usual_inward()
            && (!candidate.is_disowned || candidate.is_ticked() && candidate.spine.is_some())
            || candidate.is_named
            || candidate.is_scale()
            || candidate.fits && candidate.labels.len() >= FEWEST_EVEN;
        // An axis through the middle of the plot spans most of it. A short one there belongs to an inset.
        let is_of_inset = self.outside(candidate.edge) < -farthest && cover < LEAST_CROSSING;
        (is_expected && is_within && !is_of_inset && self.outside(candidate.edge) < farthest)
            .then(|| candidate.score - DISTANCE_COST * distance.min(1.0) - COVER_COST * (1.0 - cover))
    }
}

/// Whether a candidate can be a plot's second y axis, and is not a legend or a colour bar.
fn is_second_axis(candidate: &AxisCandidate, plot: &Plot) -> bool {
    let is_graduated = candidate.is_even() && candidate.labels.len() >= FEWEST_EVEN || candidate.is_ticked();
    let is_long = candidate.labelled().length() > LEAST_COVER * plot.area.height();
    // Two y axes on one side are adjacent scales whose labels do not line up in rows, as a table's would.
    let stands_behind = |y: &AxisCandidate| {
        let [inner, outer] = if (candidate.edge - y.edge) * y.inward < 0.0 { [y, candidate] } else { [candidate, y] };
        let is_close = (0.0..BEHIND).contains(&inner.clearance(Span::joining(outer.edge, outer.edge)));
        let has_own_line = outer.spine.is_some_and(|line| inner.clearance(Span::across(line)) > 0.0);
        y.fits && candidate.fits && !y.is_level_with(candidate) && (has_own_line || is_close && outer.is_named)
    };
    let slack = plot.seen.map_or(0.0, |_| area::slack(plot.area.width(), candidate.height));
    let offset = Span::across(candidate.direction.rect(plot.area)).distance(candidate.boundary());
    let stands_opposite = offset < OFFSET * candidate.height + slack && !candidate.is_opposite;
    let is_placed = plot.y.as_deref().is_some_and(|y| {
        if y.inward == candidate.inward { stands_behind(y) } else { stands_opposite || candidate.inward > 0.0 }
    });
    candidate.direction == Direction::Vertical && candidate.is_numeric() && is_graduated && is_long && is_placed
}

/// Fills in the plots' missing axes, greedily by merit, so that labels go to the plot that they fit best.
pub fn label(candidates: &AxisCandidates, plots: &mut [Plot]) {
    let mut offers: Vec<(f64, usize, AxisCandidate)> = Vec::new();
    let has_axes = |plot: &Plot| plot.seen.is_none_or(|seen| seen.has_axes());
    for (index, plot) in plots.iter().enumerate().filter(|it| has_axes(it.1)) {
        let is_open = |side: &Side| plot.x.is_none() || Direction::of(*side).0 == Direction::Vertical;
        for margin in Side::ALL.into_iter().filter(is_open).map(|side| Margin::new(side, plot, plots)) {
            let mut found = candidates.on(margin.side, |text| margin.holds(text));
            // In a 3D chart, any two labels may line up by chance.
            found.retain(|candidate| {
                candidate.labels.len() >= FEWEST_IN_STEP
                    || candidate.is_ticked()
                    || !plot.seen.is_some_and(|it| it.is_solid())
            });
            let most = found
                .iter()
                .filter(|candidate| candidate.is_named)
                .map(|candidate| candidate.labels.len())
                .max()
                .unwrap_or(0);
            let omitted =
                |candidate: &AxisCandidate| most.saturating_sub(candidate.labels.len()) as f64 / most.max(1) as f64;
            let merit = |candidate: &AxisCandidate| {
                Some(margin.merit(candidate)? - if candidate.fits { 0.0 } else { OMISSION_COST * omitted(candidate) })
            };
            offers.extend(found.into_iter().filter_map(|candidate| Some((merit(&candidate)?, index, candidate))));
        }
    }
    offers.retain(|offer| offer.0 > LEAST_MERIT);
    let is_right = |candidate: &AxisCandidate| candidate.direction == Direction::Vertical && candidate.inward < 0.0;
    let rank = |(merit, _, candidate): &(f64, usize, AxisCandidate)| {
        merit - if is_right(candidate) { RIGHT_HANDICAP } else { 0.0 }
    };
    offers.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
    let mut taken: HashSet<usize> = HashSet::new();
    for (merit, index, candidate) in offers {
        let plot = &mut plots[index];
        let is_first = plot.along(candidate.direction).is_none();
        let is_second = || merit > LEAST_FOR_A_SECOND && plot.y2.is_none() && is_second_axis(&candidate, plot);
        if candidate.texts().any(|text| taken.contains(&text))
            || !is_first && !is_second()
            || candidates.is_colour_bar(&candidate)
        {
            continue;
        }
        taken.extend(candidate.texts());
        plot.height = if candidate.direction == Direction::Horizontal || plot.x.is_none() {
            candidate.height
        } else {
            plot.height
        };
        let slot = if is_first { plot.axis_mut(candidate.direction) } else { &mut plot.y2 };
        *slot = Some(Rc::new(candidate));
        // The first y axis is the left one, or the inner one if both are on the left.
        if plot.y.as_ref().zip(plot.y2.as_ref()).is_some_and(|(y, y2)| (y2.inward, y2.edge) > (y.inward, y.edge)) {
            std::mem::swap(&mut plot.y, &mut plot.y2);
        }
    }
}
