//! Facts about the baseline from which bars or areas grow along an axis, and about axis breaks.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use crate::label::{Kind, Offset, spoken};
use crate::model::{AxisName, ChartType, Panel, Placement, Provenance};
use crate::scale::Scale;

/// An edge of the plot area counts as zero if it is within this fraction of the tick range from zero.
const NEAR_ZERO: f64 = 0.02;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct BaselineFacts {
    /// Whether an axis break is drawn where the scale jumps.
    broken: bool,
    /// Whether bars or a filled area grow along this axis. Assumed for the value axis of an axis
    /// table with no chart type.
    pub measures_length: bool,
    /// The value at which the bars or the area start, formatted like the tick labels.
    baseline: String,
    /// How much a non-zero baseline cuts off, as a fraction of the tick value farthest from zero: 0.8 for an axis from
    /// 80 to 100. It is 0 if the axis includes zero, or if the marks may belong to a second axis that does.
    hidden_share: f64,
}

pub fn measure(own: &CalibratedAxis, panel: &Panel, second: Option<&CalibratedAxis>) -> BaselineFacts {
    let has_length =
        panel.chart_type.map_or(panel.provenance == Provenance::Table, |it| it.is_bars() || it == ChartType::Area);
    let measures_length = has_length && own.axis.name == panel.length_axis();
    let baseline = panel.baseline.or(own.axis.ticks.first().map(|tick| tick.position)).unwrap_or(0.0);
    // An axis table's bars belong to the first axis, but in a picture they may belong to either.
    let second_has_zero = second.is_some_and(|second| {
        own.in_positions_of(second, baseline).is_some_and(|it| second.start_away_from_zero(it).is_none())
    });
    let start = own.start_away_from_zero(baseline).filter(|_| measures_length && !second_has_zero);
    let start = start.filter(|_| !panel.region.is_some_and(|area| own.reaches_zero(area)));
    let bars = if start.is_some() { panel.bars() } else { Vec::new() };
    let grows_both_ways = bars.iter().any(|bar| bar.length > 0.0) && bars.iter().any(|bar| bar.length < 0.0);
    let (min, max) = own.range().unwrap_or_default();
    BaselineFacts {
        broken: own.is_broken(),
        measures_length,
        baseline: start.map_or_else(|| "0".into(), |start| own.written(start, baseline)),
        hidden_share: start
            .filter(|_| !grows_both_ways)
            .map_or(0.0, |start| (start.abs() / min.abs().max(max.abs())).min(1.0)),
    }
}

impl CalibratedAxis<'_> {
    /// The value at position `baseline`. `None` if the ticks include zero, or that value is zero within tolerance.
    fn start_away_from_zero(&self, baseline: f64) -> Option<f64> {
        let (low, high) = self.range().filter(|(low, high)| low * high > 0.0 && self.kind() == Some(Kind::Number))?;
        // If no scale fits the whole axis, extrapolate from the two ticks nearest the baseline.
        let mut nearest = self.ticks().to_vec();
        nearest.sort_by(|a, b| (a.1 - baseline).abs().total_cmp(&(b.1 - baseline).abs()));
        let scale = self.scale().or_else(|| Scale::linear(nearest.get(..2)?))?;
        let value = |position: f64| scale.value(position).map(|printed| self.with_offset(printed));
        // Some styles print each tick label above its gridline, further off than the usual tolerance.
        let doubt = 3.0 * self.slack();
        let clear = value(baseline - doubt)? * low > 0.0 && value(baseline + doubt)? * high > 0.0;
        value(baseline).filter(|_| clear)
    }

    /// Whether the scale reaches zero within the plot area, even if no tick label was read there.
    fn reaches_zero(&self, area: Rect) -> bool {
        let ends = if self.axis.name == AxisName::X { [area.x0, area.x1] } else { [-area.y1, -area.y0] };
        let value = |end: f64| self.axis.placement.as_ref().and_then(|it| self.value_at((end - it.origin) / it.unit));
        let is_ruled = self.axis.placement.as_ref().is_some_and(|it| it.ruled);
        let (low, high) = self.range().unwrap_or_default();
        let near = NEAR_ZERO * (high - low);
        is_ruled && value(ends[0]).zip(value(ends[1])).is_some_and(|(a, b)| a.min(b) < near && a.max(b) > -near)
    }

    /// Formats a value for a message, using the tick label at `position` if there is one.
    fn written(&self, value: f64, position: f64) -> String {
        match self.axis.label_at(position, self.slack()) {
            Some(label) if self.offset == Offset::NONE => label.into(),
            Some(label) => format!("{label} {}", self.axis.offset),
            // A measured position is accurate to three significant digits.
            None => spoken(format!("{value:.2e}").parse().unwrap_or(value)),
        }
    }

    fn is_broken(&self) -> bool {
        let is_even =
            |part: &[(f64, f64)]| part.len() < 3 || Scale::linear_within(part, self.slack().max(0.1)).is_some();
        let jumps_at = |position: &f64| {
            let (below, above) = self.ticks().split_at(self.ticks().partition_point(|tick| tick.1 < *position));
            is_even(below) && is_even(above)
        };
        // The zigzag of a break is easy to miss, but the extra space that it takes above the zero tick is not.
        let leaves_room = |placed: &Placement| {
            let [(0.0, start), (a, at), (b, next), _, ..] = *self.ticks() else { return None };
            (placed.ruled && a > 3.0 * (b - a) && at - start > 1.3 * (next - at)).then_some(at.midpoint(start))
        };
        let mut places =
            self.axis.placement.iter().flat_map(|placed| placed.breaks.iter().copied().chain(leaves_room(placed)));
        self.scale().is_none() && places.any(|position| jumps_at(&position))
    }
}
