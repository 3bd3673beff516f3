//! Compares data labels, the values printed on marks, with the sizes at which the marks are drawn.

use super::CalibratedAxis;
use crate::label::Stated;
use crate::model::{AxisName, Bar, ChartType, DataPoint, Mark, Panel, Series};
use crate::scale::Scale;
use crate::stats::median;

/// The smallest size error that a reader would notice, as a fraction of `PrintedValues::whole`.
const SLACK: f64 = 0.045;
/// A data label below this OCR confidence is not used as evidence.
const SURE: f64 = 0.9;

/// A data label, and the `drawn` size of its mark: in axis values, in percent of a pie, or else in arbitrary units.
pub struct PrintedValue<'a> {
    pub label: &'a str,
    pub stated: Stated,
    pub drawn: f64,
    pub confidence: f64,
}

impl PrintedValue<'_> {
    pub fn digits(&self) -> f64 {
        self.label.bytes().filter(u8::is_ascii_digit).count() as f64
    }

    pub fn is_unsure(&self) -> bool {
        self.confidence < SURE
    }
}

/// The printed values of a panel, and how they relate to its marks.
pub struct PrintedValues<'a> {
    pub claims: Vec<PrintedValue<'a>>,
    /// Converts drawn sizes to the unit of the labels: a label should equal `drawn * factor`.
    pub factor: f64,
    /// Whether the labels state the marks' values, and not something else such as sample sizes or ranks.
    pub are_values: bool,
    /// The tolerance for a mark's size, in the unit of `drawn`.
    pub slack: f64,
    /// The size that errors are relative to: 100 for a pie, else the range of the axis, else `largest`.
    pub whole: f64,
    /// The size of the largest mark.
    pub largest: f64,
    /// The median number of digits in a label.
    pub usual_digits: f64,
}

/// The value that a mark is drawn at: percent for a slice, area for a symbol, and length for a bar with no axis.
pub fn size(
    panel: &Panel,
    mark: Mark,
    point: &DataPoint,
    value_at: Option<&dyn Fn(f64) -> Option<f64>>,
) -> Option<f64> {
    let stands = matches!(mark, Mark::Line | Mark::Point) || panel.stands(point);
    match value_at {
        _ if mark == Mark::Slice => Some(100.0 * (point.to - point.from)),
        _ if mark == Mark::Symbol => Some(point.to),
        Some(value_at) if stands => value_at(point.to),
        Some(value_at) => Some(value_at(point.to)? - value_at(point.from)?),
        None => (mark == Mark::Bar).then_some(point.to - point.from),
    }
}

/// The data labels of the marks on the first value axis or, if there are none, the totals of stacks.
fn claims<'a>(panel: &'a Panel, axis: Option<&CalibratedAxis>) -> Vec<PrintedValue<'a>> {
    let by_axis = |position: f64| axis?.read_off(position);
    let value_at = axis.map(|_| &by_axis as &dyn Fn(f64) -> Option<f64>);
    let has_second = panel.axis(AxisName::Y2).is_some();
    let on_first = panel.series.iter().filter(|it| !has_second || it.axis == Some(AxisName::Y1));
    let points = on_first.flat_map(|series| series.points.iter().map(|point| (series.mark, point)));
    let of_point = |(mark, point): (Mark, &'a DataPoint)| {
        // A bar of zero length may simply not have been detected, so its label is no evidence.
        let is_unseen = mark == Mark::Bar && point.from == point.to;
        // A bar that is clipped by the axis is not meant to match its label.
        let label = point.label.as_ref().filter(|_| point.clipping.is_none())?;
        let confidence = if is_unseen { label.confidence.min(0.9 * SURE) } else { label.confidence };
        Some(PrintedValue {
            label: &label.text,
            stated: label.stated()?,
            drawn: size(panel, mark, point, value_at)?,
            confidence,
        })
    };
    let of_stack = |bar: Bar<'a>| {
        let (label, from) = (bar.label?, panel.baseline.unwrap_or(0.0));
        let drawn = if axis.is_some() { by_axis(from + bar.length)? } else { bar.length };
        Some(PrintedValue { label: &label.text, stated: label.stated()?, drawn, confidence: label.confidence })
    };
    let claims: Vec<PrintedValue> = points.filter_map(of_point).collect();
    if claims.is_empty() && !has_second { panel.bars().into_iter().filter_map(of_stack).collect() } else { claims }
}

impl<'a> PrintedValues<'a> {
    pub fn new(panel: &'a Panel, axis: Option<&CalibratedAxis>) -> Self {
        let claims = claims(panel, axis);
        let is_pie = panel.chart_type == Some(ChartType::Pie);
        let largest = claims.iter().map(|claim| claim.drawn.abs()).fold(0.0, f64::max);
        let whole =
            if is_pie { 100.0 } else { axis.and_then(CalibratedAxis::range).map_or(largest, |(low, high)| high - low) };
        let mut printed = Self {
            usual_digits: median(claims.iter().map(PrintedValue::digits)),
            claims,
            factor: 1.0,
            are_values: true,
            slack: whole * if is_pie { 0.6 * SLACK } else { SLACK },
            whole,
            largest,
        };
        let is_calibrated = axis.is_some() || is_pie && printed.claims.iter().all(|it| it.stated.is_percent());
        let agreeing = printed.agreeing();
        if !is_calibrated || agreeing < printed.claims.len() {
            printed.factor = printed.best_factor();
            if is_calibrated && printed.agreeing() < printed.claims.len() {
                printed.factor = 1.0;
            }
        }
        let units: Vec<&str> = printed.claims.iter().filter(|it| !it.is_unsure()).map(|it| unit(&it.stated)).collect();
        let same_unit = units.windows(2).all(|pair| pair[0] == pair[1]);
        let mostly_agree = agreeing >= 2 && 2 * agreeing >= printed.claims.len();
        printed.are_values = match axis {
            Some(axis) => mostly_agree || agreeing == printed.claims.len() || same_unit && printed.suit(axis, panel),
            None => same_unit,
        };
        printed
    }

    /// Of two estimates of `factor`, the median ratio and the ratio of sums, the one that more marks agree with.
    fn best_factor(&self) -> f64 {
        let sum = |of: fn(&PrintedValue) -> f64| self.claims.iter().map(of).sum::<f64>();
        let overall = sum(|it| it.stated.value.abs()) / sum(|it| it.drawn.abs());
        let usual = median(self.claims.iter().map(|it| (it.stated.value / it.drawn).abs()));
        let count = |factor: &f64| self.claims.iter().filter(|it| self.miss_at(it, *factor) <= self.slack).count();
        [usual, overall].into_iter().filter(|it| it.is_normal()).max_by_key(count).unwrap_or(1.0)
    }

    /// How far a mark is from its label at a given `factor`, beyond the label's rounding, in the unit of `drawn`.
    pub fn miss_at(&self, claim: &PrintedValue, factor: f64) -> f64 {
        ((claim.stated.value.abs() - claim.drawn.abs() * factor).abs() - claim.stated.last_digit / 2.0) / factor
    }

    pub fn agrees(&self, claim: &PrintedValue) -> bool {
        self.miss_at(claim, self.factor) <= self.slack
    }

    fn agreeing(&self) -> usize {
        self.claims.iter().filter(|claim| self.agrees(claim)).count()
    }

    /// Whether data labels that disagree with the axis still look like its values, by their unit and range.
    fn suit(&self, axis: &CalibratedAxis, panel: &Panel) -> bool {
        let most = |of: fn(&PrintedValue) -> f64| self.claims.iter().map(|it| of(it).abs()).fold(0.0, f64::max);
        let (stated, drawn) = (most(|it| it.stated.value), most(|it| it.drawn));
        let title = axis.axis.title.to_lowercase();
        let shows_percent = axis.axis.ticks.iter().any(|tick| tick.label.text.contains('%'))
            || drawn <= 100.0
                && (title.is_empty() || ["%", "percent", "share"].iter().any(|word| title.contains(word)));
        let is_apt = |claim: &PrintedValue| match unit(&claim.stated) {
            "%" => shows_percent && !claim.label.starts_with(['+', '-', '−']),
            "" => {
                !claim.label.starts_with(['+', '(', '#'])
                    && !axis.axis.ticks.iter().any(|it| it.label.text.contains('%'))
            }
            _ => false,
        };
        let is_rank =
            |claim: &PrintedValue| claim.stated.last_digit == 1.0 && claim.stated.value <= self.claims.len() as f64;
        matches!(&panel.series[..], [] | [Series { mark: Mark::Bar, .. }])
            && (0.35..1.8).contains(&(stated / drawn))
            && self.claims.iter().filter(|claim| !claim.is_unsure()).all(is_apt)
            && !self.claims.iter().all(is_rank)
    }

    /// For bars with no axis, a linear or log scale with any baseline that fits every data label to its bar's length.
    pub fn undrawn_scale(&self, logarithmic: bool) -> Option<Scale> {
        let warp = |value: f64| if logarithmic { value.ln() } else { value };
        let pairs: Vec<(f64, f64)> = self.claims.iter().map(|it| (warp(it.stated.value), it.drawn.abs())).collect();
        let scale = Scale::linear(&pairs).filter(|it| it.place(1.0) > it.place(0.0))?;
        let fits = |(claim, pair): (&PrintedValue, &(f64, f64))| {
            let rounding = scale.place(warp(claim.stated.value + claim.stated.last_digit / 2.0)) - scale.place(pair.0);
            (scale.place(pair.0) - pair.1).abs() < self.slack + rounding.min(self.slack)
        };
        self.claims.iter().zip(&pairs).all(fits).then_some(scale)
    }
}

/// The label's suffix, such as `%` or `ms`. Empty if it is a multiplier such as `k`.
pub fn unit(stated: &Stated) -> &str {
    if crate::label::value_of(&format!("1{}", stated.suffix)) == Some(1.0) { &stated.suffix } else { "" }
}
