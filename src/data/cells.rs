//! The value of one mark, taken from its data label or else measured.

use std::collections::HashMap;

use super::precision::to_precision;
use crate::facts::{CalibratedAxis, PrintedValue, PrintedValues, size};
use crate::model::{AxisName, ChartType, DataPoint, Mark, Panel, Provenance, Series};
use crate::stats::median;

/// Measurement precision, as a fraction of the gap between two ticks or, with no axis, of the mark's own size.
const FINEST: f64 = 0.005;
/// A data label that is truncated or crossed by a line is off by more than this fraction of the largest mark.
const CLOSE: f64 = 0.012;

/// Reads values off a panel's marks.
pub struct CellReader<'a> {
    panel: &'a Panel,
    first: Option<&'a CalibratedAxis<'a>>,
    second: Option<&'a CalibratedAxis<'a>>,
    printed: PrintedValues<'a>,
    /// Whether the second axis is absent or only repeats or converts the first, so that every series can use the first.
    has_one_scale: bool,
    /// With no value axis: whether the data labels agree on one scale, which then applies to unlabelled marks too.
    is_scaled: bool,
    /// Medians over the data labels: the place value of the last digit, and the difference from the mark's drawn value.
    usual_last_digit: f64,
    usual_miss: f64,
    /// The index into `printed.claims` of each data label, keyed by the address of its text.
    claim_of: HashMap<*const str, usize>,
}

impl<'a> CellReader<'a> {
    pub fn new(
        panel: &'a Panel,
        first: Option<&'a CalibratedAxis<'a>>,
        second: Option<&'a CalibratedAxis<'a>>,
    ) -> Self {
        let has_one_scale =
            first.zip(second).is_none_or(|(first, second)| !crate::facts::are_independent(first, second));
        let printed = PrintedValues::new(panel, first);
        // The side wall of a 3D pie is mistaken for part of its slices, which distorts their sizes.
        let is_true_to_size = !panel.tilted && panel.depth == 0.0;
        let is_scaled = first.is_none()
            && is_true_to_size
            && (panel.chart_type == Some(ChartType::Pie) || printed.claims.len() >= 2)
            && printed.claims.iter().all(|claim| printed.agrees(claim) || printed.may_be_misread(claim));
        let claim_of = printed.claims.iter().map(|claim| std::ptr::from_ref(claim.label)).zip(0..).collect();
        let usual_last_digit = median(printed.claims.iter().map(|it| it.stated.last_digit));
        let usual_miss = median(printed.claims.iter().map(|it| (it.stated.value.abs() - it.drawn.abs()).abs()));
        Self { panel, first, second, printed, has_one_scale, is_scaled, usual_last_digit, usual_miss, claim_of }
    }

    /// The axis that a series is measured against.
    pub fn axis(&self, series: &Series) -> Option<&'a CalibratedAxis<'a>> {
        match (self.second, series.axis) {
            (None, _) | (_, Some(AxisName::Y1)) => self.first,
            _ if self.has_one_scale => self.first,
            (second, Some(_)) => second,
            (_, None) => None,
        }
    }

    pub fn are_percentages(&self, series: &Series) -> bool {
        let mut stated = series.points.iter().filter_map(|point| point.stated()).peekable();
        match self.axis(series) {
            Some(axis) => axis.axis.ticks.iter().any(|tick| tick.label.text.contains('%')),
            None if series.points.iter().any(|point| point.datum.is_some()) => false,
            None if stated.peek().is_none() => {
                series.mark == Mark::Slice && self.printed.claims.iter().all(|it| it.stated.is_percent())
            }
            None => stated.all(|it| it.is_percent()),
        }
    }

    fn measured(&self, series: &Series, point: &DataPoint) -> Option<f64> {
        if point.clipping.is_some() {
            return None;
        }
        let is_from_pixels = self.panel.provenance == Provenance::Ocr;
        let Some(axis) = self.axis(series) else {
            let value = size(self.panel, series.mark, point, None).filter(|_| self.is_scaled)? * self.printed.factor;
            // A thin slice is measured no more precisely than one of 20%.
            let least = if series.mark == Mark::Slice { 20.0 * self.printed.factor } else { 0.0 };
            let pixel = if is_from_pixels && series.mark == Mark::Bar { self.printed.factor } else { 0.0 };
            // With no axis and no negative label, bars left of the baseline are likely one half of a
            // back-to-back chart.
            let value = if self.printed.claims.iter().all(|it| it.stated.value >= 0.0) { value.abs() } else { value };
            return Some(to_precision(value, pixel.max(FINEST * value.abs().max(least))));
        };
        let own = |position: f64| {
            if axis.axis.name == AxisName::Y2 { self.first?.in_positions_of(axis, position) } else { Some(position) }
        };
        let value_at = |position: f64| axis.read_off(own(position).filter(|it| !axis.is_in_break(*it))?);
        let placement = self.first.and_then(|it| it.axis.placement.as_ref()).filter(|_| is_from_pixels);
        let finest = placement.map_or(FINEST, |it| it.unit.abs().recip().max(FINEST));
        let doubt = (value_at(point.to + finest).or(value_at(point.to - finest))? - value_at(point.to)?).abs();
        // Keep a digit only if one pixel is worth less than about three units of it.
        let doubt = if is_from_pixels { 3.0 * doubt } else { doubt };
        // A gridline or outline hides the last pixels of a bar that ends on a tick, so snap such a bar to the tick.
        let ticks = axis
            .axis
            .ticks
            .iter()
            .filter(|_| is_from_pixels && series.mark == Mark::Bar && axis.axis.name != AxisName::Y2);
        let to =
            ticks.map(|tick| tick.position).find(|it| (it - point.to).abs() < (0.6 * axis.slack()).min(3.0 * finest));
        let point = DataPoint::new(point.at, point.from, to.unwrap_or(point.to));
        Some(to_precision(size(self.panel, series.mark, &point, Some(&value_at))?, doubt))
    }

    /// The reason to withhold a bar series: some bars contradict their data labels, and others have no label to use.
    pub fn fault(&self, series: &Series) -> Option<&'static str> {
        let claims = series
            .points
            .iter()
            .filter_map(|it| self.claim_of.get(&std::ptr::from_ref(it.label.as_ref()?.text.as_str())));
        let is_belied = |at: &&usize| {
            !self.printed.agrees(&self.printed.claims[**at]) && !self.printed.may_be_misread(&self.printed.claims[**at])
        };
        let is_mixed =
            series.mark == Mark::Bar && series.points.iter().any(|it| it.label.is_none() && it.datum.is_none());
        (is_mixed && self.printed.are_values && claims.filter(is_belied).count() > 0)
            .then_some("its marks do not agree with its printed values, and not all of those could be read")
    }

    /// Whether an OCR data label is slightly off its mark while the others are exact, as when its
    /// last digits were lost.
    fn is_slightly_off(&self, claim: &PrintedValue) -> bool {
        let miss = |it: &PrintedValue| (it.stated.value.abs() - it.drawn.abs()).abs();
        let rounding = claim.stated.last_digit.min(self.usual_last_digit) / 2.0;
        self.first.is_some()
            && claim.confidence < 1.0
            && miss(claim) - rounding > (CLOSE * self.printed.largest).max(4.0 * self.usual_miss)
    }

    /// Whether the mark's data label states `value`, ignoring sign.
    pub fn is_stated(&self, point: &DataPoint, value: f64) -> bool {
        point.stated().is_some_and(|it| it.value.abs() == value.abs())
    }

    /// A mark's value: from the source file, else from its data label, else measured. A label is skipped if it shows
    /// another quantity or was probably misread.
    pub fn value(&self, series: &Series, point: &DataPoint) -> Option<f64> {
        if let Some(datum) = &point.datum {
            return Some(datum.value);
        }
        let is_unseen = series.mark == Mark::Bar && point.from == point.to;
        let measured = self.measured(series, point).filter(|_| !is_unseen);
        let Some(label) = point.label.as_ref().map(|label| label.text.as_str()) else { return measured };
        let claim = self.claim_of.get(&std::ptr::from_ref(label)).map(|&at| &self.printed.claims[at]);
        let stated = point.stated().map(|it| it.value);
        let is_taken = match claim {
            Some(_) if self.first.is_some() && (self.printed.factor != 1.0 || !self.printed.are_values) => false,
            Some(claim) if self.printed.agrees(claim) => !self.is_slightly_off(claim) || measured.is_none(),
            Some(claim) => !self.printed.may_be_misread(claim) || measured.is_none() && point.confidence() > 0.9,
            None => measured.zip(stated).map_or(point.confidence() > 0.9, |(a, b)| (a - b).abs() < 0.03 * a.abs()),
        };
        let signed =
            stated.map(|stated| measured.filter(|it| *it < -0.5 * stated.abs()).map_or(stated, |_| -stated.abs()));
        signed.filter(|_| is_taken).or(measured)
    }
}
