//! Lays out the key (category) axis: the position of each table row, and which positions are labelled.

use super::lettering::Notation;
use super::ruler::{PAD, Ruler};
use crate::data::{Data, Mark};
use crate::label::Kind;
use crate::scale::Order;
use crate::stats::median;

/// With more row slots than this, labels would be too small or the chart too wide.
const MOST_SLOTS: f64 = 70.0;
/// Keys get a log axis if they span this ratio and their median is below `CROWDED_END` times their maximum.
const LOG_RATIO: f64 = 1000.0;
const CROWDED_END: f64 = 0.05;
/// The margin beyond the first and last row, in slots: half a bar and a gap.
const END_SLOTS: f64 = 0.6;

pub struct Keys {
    /// The position of each row.
    pub places: Vec<f64>,
    /// The space for one row: the smallest distance between consecutive positions.
    pub slot: f64,
    pub ruler: Ruler,
    /// Whether the labels are the keys themselves, and not round numbers.
    pub listed: bool,
    /// Whether the keys have a natural order.
    pub ordered: bool,
}

fn least_gap(places: &[f64]) -> f64 {
    places.windows(2).map(|pair| (pair[1] - pair[0]).abs()).reduce(f64::min).unwrap_or(1.0)
}

fn slots(places: &[f64]) -> f64 {
    places.first().zip(places.last()).map_or(1.0, |(first, last)| (last - first).abs() / least_gap(places) + 1.0)
}

impl Keys {
    fn listed(data: &Data, places: Vec<f64>, ordered: bool) -> Self {
        let slot = least_gap(&places);
        let (low, high) = places.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(*it), high.max(*it)));
        let pad = (END_SLOTS * slot).max(PAD * (high - low));
        let ticks = places.iter().copied().zip(data.keys.iter().cloned()).collect();
        let ruler = Ruler { range: low - pad..high + pad, logarithmic: false, ticks };
        Self { places, slot, ruler, listed: true, ordered }
    }

    /// A numeric axis with round ticks. `places` must be ascending.
    fn scaled(places: Vec<f64>) -> Self {
        let (low, high) = (places[0], places[places.len() - 1]);
        let notation = Notation::new(low.abs().max(high.abs()), false);
        let ruler = if low > 0.0 && high >= LOG_RATIO * low && median(places.iter().copied()) < CROWDED_END * high {
            Ruler::logarithmic(low, high, notation)
        } else {
            Ruler::linear(low, high, if places.iter().all(|it| it.fract() == 0.0) { 1.0 } else { 0.0 }, notation)
        };
        Self { slot: least_gap(&places), places, ruler: ruler.padded(), listed: false, ordered: true }
    }

    /// Evenly spaced rows from the top down, for horizontal bars.
    pub fn downward(data: &Data) -> Self {
        Self::listed(data, (0..data.keys.len()).map(|row| -(row as f64)).collect(), false)
    }

    /// From left to right, with numbers and times at their true distances.
    pub fn rightward(data: &Data) -> Self {
        let has_bars = data.columns.iter().any(|column| column.mark == Mark::Bar);
        // Duplicate values make `slots` infinite or NaN, so they never fit.
        let fit_slots = |places: &[f64]| slots(places) <= MOST_SLOTS;
        if let Some(numbers) = data.plain_keys().filter(|it| it.is_sorted() && data.has_only(Mark::Point)) {
            return Self::scaled(numbers);
        }
        let evenly = |ordered| Self::listed(data, (0..data.keys.len()).map(|row| row as f64).collect(), ordered);
        let Some(explanation) = data.explain_keys() else { return evenly(false) };
        let has_distances = matches!(explanation.reading.kind, Kind::Number | Kind::Time);
        let values: Option<Vec<f64>> = explanation.reading.values.iter().copied().collect();
        let Some(values) = values.filter(|_| has_distances && explanation.order == Order::Ascending) else {
            return evenly(true);
        };
        // Months and trading days are even steps of a calendar, and 1, 2, 4, 8 are even steps of a log scale.
        let is_even = explanation.scale.is_some_and(|scale| scale.family().is_common());
        if is_even && (has_bars || values.len() as f64 <= MOST_SLOTS) || has_bars && !fit_slots(&values) {
            evenly(true)
        } else if !fit_slots(&values) && data.plain_keys().is_some() && explanation.reading.kind == Kind::Number {
            Self::scaled(values)
        } else if least_gap(&values) > 0.0 {
            Self::listed(data, values, true)
        } else {
            evenly(true)
        }
    }

    /// How many rows there is room for along the whole axis.
    pub fn slots(&self) -> f64 {
        (self.ruler.range.end - self.ruler.range.start) / self.slot
    }

    /// Drops tick labels until the rest are at least `share` of the axis's length apart.
    pub fn thin(&mut self, share: f64) {
        let (least, mut last) = (share * (self.ruler.range.end - self.ruler.range.start), f64::MIN);
        self.ruler.ticks.retain(|tick| {
            let fits = tick.0 - last >= least;
            last = if fits { tick.0 } else { last };
            fits
        });
    }
}
