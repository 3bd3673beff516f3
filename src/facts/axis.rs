//! Facts about one axis: what its labels are, how they run, and where its marks start.

use schemars::JsonSchema;
use serde::Serialize;

use super::steps::{self, StepFacts};
use crate::chart::{Axis, AxisName, ChartType, Panel, Placement};
use crate::label::{Kind, Offset, spoken};
use crate::scale::{Explanation, Family, Order, Scale};

/// Facts about one axis.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct AxisFacts {
    /// Which axis it is.
    #[schemars(extend("enum" = ["x", "y1", "y2"]))]
    pub name: String,
    /// Its title, in lower case.
    pub title: String,
    /// Its labels, from left to right or from the bottom up. One that could not be read is empty.
    pub labels: Vec<String>,
    /// The first label that could be read.
    pub first: String,
    /// The last label that could be read.
    pub last: String,
    /// The lowest confidence of the labels that the other facts rest on, from 0 to 1. It is 1 only for text that the file spells out.
    pub confidence: f64,
    /// The middle confidence of all its labels.
    pub usual_confidence: f64,
    /// Whether its numbers might be value labels or a list that only line up like an axis. That is so in a picture if
    /// it has no title, and also under four values, no line or ticks, no known marks, or neither bars nor another axis.
    pub unconfirmed: bool,
    /// What the labels are. Plain years count as time, unless bars are measured against them.
    #[schemars(extend("enum" = ["number", "time", "bins", "ordinal", "names"]))]
    pub kind: &'static str,
    /// The share of its labels that hold a digit, or are words of a calendar or of an ordered scale. It is not
    /// measured, and is 0, for the names of bars.
    pub ordered_share: f64,
    /// How many labels have a value.
    pub count: u32,
    /// The lowest value, with the axis's offset applied. Times are in days, but for plain years.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// Whether all values are whole numbers.
    pub whole_numbers: bool,
    /// How the values run, rightward or upward. `repeating` is out of order with some label shown twice.
    #[schemars(extend("enum" = ["ascending", "descending", "repeating", "shuffled", "none"]))]
    pub order: &'static str,
    /// The fewest labels that would have to go for the rest to be in order.
    pub misplaced: u32,
    /// Whether the labels are in alphabetical order, either way.
    pub sorted_as_text: bool,
    /// Whether it has the very labels of the first vertical axis.
    pub same_labels_as_y1: bool,
    /// The simplest scale that puts every value where it is drawn. Calendars and trading days are `linear`.
    #[schemars(extend("enum" = ["linear", "log", "symlog", "root", "logit", "reciprocal", "none"]))]
    pub scale: &'static str,
    /// Whether a break is drawn on the axis where its scale jumps.
    pub broken: bool,
    /// Whether this is the axis that bars stand on, or that lists them.
    pub lists_bars: bool,
    /// Whether bars or a filled area grow along it, or, where the marks are not known, would.
    pub measures_length: bool,
    /// The value at which those marks start, written like the labels.
    pub baseline: String,
    /// The share of the longest possible mark that lies between zero and the baseline. It is 0 if the axis shows
    /// zero, or if the marks may belong to a second axis that does.
    pub hidden_share: f64,
    #[serde(flatten)]
    steps: StepFacts,
}

/// An axis with the most innocent explanation of its labels.
pub struct Measured<'a> {
    pub axis: &'a Axis,
    pub explanation: Option<Explanation>,
    offset: Offset,
}

impl<'a> Measured<'a> {
    pub fn new(axis: &'a Axis) -> Self {
        let (labels, places): (Vec<&str>, Vec<f64>) =
            axis.ticks.iter().map(|tick| (tick.label.as_str(), tick.position)).unzip();
        let doubtful = axis.ticks.iter().filter(|tick| tick.confidence < 0.9 && !tick.label.is_empty()).count();
        let explanation = Explanation::find(&labels, &places, Self::slack_of(axis), doubtful.min(labels.len() / 4));
        Self { axis, explanation, offset: Offset::parse(&axis.offset).unwrap_or(Offset::NONE) }
    }

    fn slack_of(axis: &Axis) -> f64 {
        axis.placement.as_ref().map_or(0.0, |placement| placement.slack)
    }

    pub fn slack(&self) -> f64 {
        Self::slack_of(self.axis)
    }

    /// The value and the position of each label that has a value, before the offset.
    pub fn ticks(&self) -> &[(f64, f64)] {
        self.explanation.as_ref().map_or(&[], |it| &it.ticks)
    }

    pub fn scale(&self) -> Option<Scale> {
        self.explanation.as_ref()?.scale
    }

    pub fn kind(&self) -> Option<Kind> {
        Some(self.explanation.as_ref()?.reading.kind)
    }

    pub fn with_offset(&self, printed: f64) -> f64 {
        printed * self.offset.factor + self.offset.shift
    }

    pub fn value_at(&self, position: f64) -> Option<f64> {
        self.scale()?.value(position).map(|printed| self.with_offset(printed))
    }

    /// The value at a position, by the scale or else by the two labels around it, as a reader would take it.
    pub fn read_off(&self, position: f64) -> Option<f64> {
        let is_ordered = self.explanation.as_ref()?.order <= Order::Descending && self.kind() == Some(Kind::Number);
        let between = || {
            let after = self.ticks().partition_point(|tick| tick.1 < position).clamp(1, self.ticks().len().max(2) - 1);
            let ((a, from), (b, to)) = (*self.ticks().get(after - 1)?, *self.ticks().get(after)?);
            // On a curved scale, the value is the one whose place this is.
            let (mut low, mut high) = (a - (b - a) * 0.999, b + (b - a));
            let Some(scale) = self.scale() else { return Some(a + (b - a) * (position - from) / (to - from)) };
            for _ in 0..40 {
                let middle = low.midpoint(high);
                *(if scale.place(middle) > position { &mut high } else { &mut low }) = middle;
            }
            Some(low)
        };
        self.value_at(position).or_else(|| between().map(|it| self.with_offset(it))).filter(|_| is_ordered)
    }

    /// The lowest and the highest value.
    pub fn range(&self) -> Option<(f64, f64)> {
        let values = || self.ticks().iter().map(|tick| self.with_offset(tick.0));
        values().reduce(f64::min).zip(values().reduce(f64::max))
    }

    pub fn is_time(&self) -> bool {
        let mut labels = self
            .axis
            .ticks
            .iter()
            .map(|tick| tick.label.trim().trim_end_matches(".0").trim_end_matches(['s', '*']))
            .filter(|it| !it.is_empty());
        // Time runs along the bottom, so there earlier centuries are likelier than counts of that size.
        let earliest = if self.axis.name == AxisName::X { 1400 } else { 1700 };
        let plain_years =
            labels.all(|it| it.len() == 4 && it.parse().is_ok_and(|year: u32| (earliest..=2100).contains(&year)));
        self.kind() == Some(Kind::Time) || self.kind() == Some(Kind::Number) && plain_years
    }

    /// The value at which marks start, unless zero is on the axis or may well be at the baseline.
    fn start_away_from_zero(&self, baseline: f64) -> Option<f64> {
        let (low, high) = self.range().filter(|(low, high)| low * high > 0.0 && self.kind() == Some(Kind::Number))?;
        // On an uneven axis, the two labels nearest the baseline say what it stands for.
        let mut nearest = self.ticks().to_vec();
        nearest.sort_by(|a, b| (a.1 - baseline).abs().total_cmp(&(b.1 - baseline).abs()));
        let scale = self.scale().or_else(|| Scale::linear(nearest.get(..2)?))?;
        let value = |position: f64| scale.value(position).map(|printed| self.with_offset(printed));
        // Some styles lift each label above its gridline, by more than the usual slack.
        let doubt = 3.0 * self.slack();
        let clear = value(baseline - doubt)? * low > 0.0 && value(baseline + doubt)? * high > 0.0;
        value(baseline).filter(|_| clear)
    }

    /// A value as the axis would print it: the label itself, if there is one at that position.
    fn written(&self, value: f64, position: f64) -> String {
        let label = self
            .axis
            .ticks
            .iter()
            .find(|tick| (tick.position - position).abs() <= self.slack() && !tick.label.is_empty());
        match label {
            Some(tick) if self.offset == Offset::NONE => tick.label.clone(),
            Some(tick) => format!("{} {}", tick.label, self.axis.offset),
            // A measured place is good for three digits.
            None => spoken(format!("{value:.2e}").parse().unwrap_or(value)),
        }
    }

    pub fn facts(&self, panel: &Panel, second: Option<&Self>) -> AxisFacts {
        let labels: Vec<String> = self.axis.ticks.iter().map(|tick| tick.label.clone()).collect();
        let read = || self.axis.ticks.iter().filter(|tick| !tick.label.is_empty());
        let lowercase: Vec<String> = read().map(|tick| tick.label.to_lowercase()).collect();
        let values: Vec<f64> = self.ticks().iter().map(|tick| tick.0).collect();
        let counts =
            |index: usize| values.is_empty() || self.explanation.iter().all(|it| it.reading.values[index].is_some());
        let (min, max) = self.range().unwrap_or_default();
        let has_bars = panel.chart_type.is_some_and(ChartType::is_bars);
        let has_length = has_bars || panel.chart_type == Some(ChartType::Area);
        let along_marks = self.axis.name == panel.value_axis();
        let measures_length = along_marks && (has_length || panel.chart_type.is_none() && panel.region.is_none());

        let baseline = panel.baseline.or(self.axis.ticks.first().map(|tick| tick.position)).unwrap_or(0.0);
        // A table's bars are on its first axis, but a picture does not say which axis they belong to.
        let second_has_zero = second.is_some_and(|second| {
            self.in_positions_of(second, baseline).is_some_and(|it| second.start_away_from_zero(it).is_none())
        });
        let start = self.start_away_from_zero(baseline).filter(|_| measures_length && !second_has_zero);
        let grows_both_ways =
            panel.bars.iter().any(|bar| bar.length > 0.0) && panel.bars.iter().any(|bar| bar.length < 0.0);
        AxisFacts {
            name: self.axis.name.to_string(),
            title: self.axis.title.to_lowercase(),
            first: read().next().map(|tick| tick.label.clone()).unwrap_or_default(),
            last: read().next_back().map(|tick| tick.label.clone()).unwrap_or_default(),
            confidence: self
                .axis
                .ticks
                .iter()
                .enumerate()
                .filter(|(index, tick)| counts(*index) && !tick.label.is_empty())
                .map(|it| it.1.confidence)
                .fold(1.0, f64::min),
            usual_confidence: crate::scale::median(read().map(|tick| tick.confidence)),
            unconfirmed: self.axis.title.is_empty()
                && self.kind() == Some(Kind::Number)
                && !self.is_time()
                && self.axis.placement.as_ref().is_some_and(|it| {
                    !it.ruled || values.len() < 4 || panel.chart_type.is_none() || panel.axes.len() == 1 && !has_bars
                }),
            kind: match self.kind() {
                Some(Kind::Number) if !self.is_time() || measures_length => "number",
                Some(Kind::Number | Kind::Time) => "time",
                Some(Kind::Bins) => "bins",
                Some(Kind::Ordinal) => "ordinal",
                None => "names",
            },
            ordered_share: if !values.is_empty() {
                1.0
            } else if has_bars {
                0.0
            } else {
                ordered_share(&labels)
            },
            count: values.len() as u32,
            min,
            max,
            whole_numbers: values.iter().all(|value| value.fract() == 0.0),
            order: self.explanation.as_ref().filter(|_| values.len() > 1).map_or("none", |it| match it.order {
                Order::Ascending => "ascending",
                Order::Descending => "descending",
                Order::Repeating => "repeating",
                Order::Shuffled => "shuffled",
            }),
            misplaced: (values.len()
                - longest_rise(values.iter().copied()).max(longest_rise(values.iter().map(|it| -it))))
                as u32,
            sorted_as_text: lowercase.is_sorted() || lowercase.iter().rev().is_sorted(),
            same_labels_as_y1: panel
                .axis(AxisName::Y1)
                .is_some_and(|first| first.ticks.iter().map(|tick| &tick.label).eq(&labels)),
            scale: self.scale().map_or("none", |scale| match scale.family() {
                Family::Linear => "linear",
                Family::Log => "log",
                Family::Symlog => "symlog",
                Family::Root => "root",
                Family::Logit => "logit",
                Family::Reciprocal => "reciprocal",
            }),
            broken: self.is_broken(),
            lists_bars: self.axis.name != AxisName::Y2 && !along_marks && has_bars,
            measures_length,
            baseline: start.map_or_else(|| "0".into(), |start| self.written(start, baseline)),
            hidden_share: start
                .filter(|_| !grows_both_ways)
                .map_or(0.0, |start| (start.abs() / min.abs().max(max.abs())).min(1.0)),
            steps: self.explanation.as_ref().map(|it| steps::measure(it, &labels)).unwrap_or_default(),
            labels,
        }
    }

    /// The same place in the picture, as a position on a parallel axis.
    pub fn in_positions_of(&self, other: &Self, position: f64) -> Option<f64> {
        let (own, other) = self.axis.placement.as_ref().zip(other.axis.placement.as_ref())?;
        Some((own.origin + position * own.unit - other.origin) / other.unit)
    }

    fn is_broken(&self) -> bool {
        let is_even = |part: &[(f64, f64)]| {
            let slack = self.slack().max(0.1);
            part.len() < 3
                || Scale::linear(part)
                    .is_some_and(|line| part.iter().all(|it| (line.place(it.0) - it.1).abs() <= slack))
        };
        let jumps_at = |position: &f64| {
            let (below, above) = self.ticks().split_at(self.ticks().partition_point(|tick| tick.1 < *position));
            is_even(below) && is_even(above)
        };
        // A zigzag is easily lost, but the extra room that it takes above the zero is not.
        let leaves_room = |placed: &Placement| {
            let [(0.0, start), (a, at), (b, next), _, ..] = *self.ticks() else { return None };
            (placed.ruled && a > 3.0 * (b - a) && at - start > 1.3 * (next - at)).then_some(at.midpoint(start))
        };
        let mut places =
            self.axis.placement.iter().flat_map(|placed| placed.breaks.iter().copied().chain(leaves_room(placed)));
        self.scale().is_none() && places.any(|position| jumps_at(&position))
    }
}

fn ordered_share(labels: &[String]) -> f64 {
    let some = &labels[..labels.len().min(24)];
    let worded = crate::label::readings(some, some.len()).into_iter().map(|it| it.values.iter().flatten().count());
    let numbered = some.iter().filter(|label| label.contains(|it: char| it.is_ascii_digit())).count();
    worded.fold(numbered, usize::max) as f64 / some.len().max(1) as f64
}

/// The length of the longest subsequence that never falls.
fn longest_rise(values: impl Iterator<Item = f64>) -> usize {
    let mut ends: Vec<f64> = Vec::new();
    for value in values {
        let at = ends.partition_point(|end| *end <= value);
        ends.resize(ends.len().max(at + 1), value);
        ends[at] = value;
    }
    ends.len()
}
