//! Decides which point of each label marks its tick: the centre, the end of a slanted label, or an edge of an outer
//! one.

use kurbo::Rect;

use super::{CandidateFinder, TICK_SLACK};
use crate::chart::candidate::{TickLabel, in_proportion, inner_edge, places, unevenness};
use crate::chart::frame::Direction;

/// The lead in merit that unslanted labels need to be positioned by their ends instead of their centres.
const END_HANDICAP: f64 = 0.3;
/// Slanted labels are positioned by their ends unless their centres fit better.
const SLANTED_END_HANDICAP: f64 = -0.02;

impl CandidateFinder<'_> {
    /// The texts as labels, sorted along the axis.
    pub(super) fn labels(&self, members: &[usize]) -> Vec<TickLabel> {
        let label = |&index: &usize| {
            let text = &self.scene.texts[index];
            let bounds = self.direction.rect(text.bounds());
            TickLabel { lines: vec![index], bounds, place: bounds.center().x, value: self.values[index], tick: None }
        };
        let mut labels: Vec<TickLabel> = members.iter().map(label).collect();
        let (edge, is_row) = (inner_edge(&labels, self.inward), self.direction == Direction::Horizontal);
        if is_row {
            self.place_by_ends(&mut labels, edge);
        }
        labels.sort_by(|a, b| a.place.total_cmp(&b.place));
        labels.dedup_by(|next, kept| next.place - kept.place < 0.5 * self.height);
        if is_row && self.scene.texts[members[0]].angle == 0.0 {
            for side in [|it: Rect| it.x1, |it: Rect| it.x0] {
                self.pull_last_flush(&mut labels, side, edge);
                labels.reverse();
            }
        }
        labels
    }

    /// Positions a row's labels by the ends that face the plot, if those meet more ticks or are more evenly spaced.
    fn place_by_ends(&self, labels: &mut [TickLabel], edge: f64) {
        let inner_end = |label: &TickLabel| {
            let [start, end] = self.text(label).ends();
            let level = (start.y - end.y).abs() < 0.2 * (start.x - end.x).abs();
            if level || (start.y - end.y) * self.inward > 0.0 { start.x } else { end.x }
        };
        let merit = |mut places: Vec<f64>| {
            let ticked =
                places.iter().filter(|&&place| self.tick(place, TICK_SLACK * self.height, edge).is_some()).count();
            places.sort_by(f64::total_cmp);
            ticked as f64 / places.len() as f64 - 4.0 * unevenness(&places)
        };
        let handicap = if self.text(&labels[0]).is_slanted() { SLANTED_END_HANDICAP } else { END_HANDICAP };
        if merit(labels.iter().map(inner_end).collect()) > merit(places(labels)) + handicap {
            labels.iter_mut().for_each(|label| label.place = inner_end(label));
        }
    }

    /// The end labels of a row are often aligned flush with their ticks. Positions the last by `side` if that fits
    /// better.
    fn pull_last_flush(&self, labels: &mut [TickLabel], side: fn(Rect) -> f64, edge: f64) {
        let last = labels.len() - 1;
        let merit = |labels: &[TickLabel]| {
            let is_ticked = self.tick(labels[last].place, 0.5 * self.height, edge).is_some();
            u8::from(is_ticked) + u8::from(last >= 2 && in_proportion(&labels[last - 2..], self.height))
        };
        let (before, middle) = (merit(labels), labels[last].place);
        labels[last].place = side(labels[last].bounds);
        if merit(labels) <= before {
            labels[last].place = middle;
        }
    }
}
