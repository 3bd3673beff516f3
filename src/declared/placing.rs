//! Maps the values of an axis to positions, which grow rightward and upward. One unit is the gap between two ticks.

use super::guide::{MOST_LABELS, date};
use super::{Domain, Guide, Range, ticks};
use crate::model::{Axis, AxisName, DeclaredScale, Label, ScaleType, Tick, rounded};
use crate::stats::tidy;

/// An axis with a position for each of its values.
pub(super) struct PlacedAxis<'a> {
    pub guide: &'a Guide,
    /// The values at its lower end and its upper one.
    ends: [f64; 2],
    /// The positions of the left or bottom end, and of the right or top end.
    extent: [f64; 2],
    /// The values that have labels, from low to high.
    ticks: Vec<f64>,
}

impl<'a> PlacedAxis<'a> {
    /// `None` if the domain is empty or degenerate. A secondary axis takes the extent of the `parallel` primary one, so
    /// that marks at the same height have the same position.
    pub fn new(guide: &'a Guide, parallel: Option<&Self>) -> Option<Self> {
        let (ends, ticks) = match &guide.domain {
            Domain::Categories(names) => {
                let labelled = (0..names.len()).step_by(names.len().div_ceil(MOST_LABELS).max(1));
                ([-0.5, names.len() as f64 - 0.5], labelled.map(|at| at as f64).collect())
            }
            Domain::Continuous(range @ Range { ends: None, .. }) => {
                // The ends are unknown. These placeholders convey only the direction of the axis.
                let low = range.floor.filter(|it| *it > 0.0).unwrap_or(f64::from(range.scale_type == ScaleType::Log));
                ([low, 2.0 * low + 1.0], vec![low, 2.0 * low + 1.0])
            }
            Domain::Continuous(Range { ends: Some(ends), labels, .. }) if !labels.is_empty() => {
                let mut ticks: Vec<f64> = labels.iter().take(MOST_LABELS).map(|label| label.0).collect();
                ticks.retain(|tick| (ends[0]..=ends[1]).contains(tick));
                ticks.sort_by(f64::total_cmp);
                ticks.dedup();
                (*ends, ticks)
            }
            Domain::Continuous(range @ Range { ends: Some(ends), .. }) => (*ends, ticks::of(range, *ends)),
        };
        let mut placed = Self { guide, ends, extent: [0.0, 1.0], ticks };
        let [first, last] = [*placed.ticks.first()?, *placed.ticks.last()?].map(|tick| placed.exact_position(tick));
        let gap = if placed.ticks.len() > 1 { (last - first).abs() / (placed.ticks.len() - 1) as f64 } else { 1.0 };
        placed.extent = parallel.map_or([0.0, 1.0].map(|end| (end - first.min(last)) / gap), |it| it.extent);
        (ends[0] < ends[1]
            && ends.iter().all(|it| placed.as_labelled(*it).is_finite())
            && gap.is_normal()
            && placed.extent.iter().all(|it| it.is_finite()))
        .then_some(placed)
    }

    pub fn range(&self) -> Option<&'a Range> {
        if let Domain::Continuous(range) = &self.guide.domain { Some(range) } else { None }
    }

    /// The continuous range, unless custom tick labels override what its values appear to be.
    pub fn scale(&self) -> Option<&'a Range> {
        self.range().filter(|range| range.labels.is_empty() || range.ends.is_none())
    }

    /// Whether its ends are known, so that marks can be placed on it.
    pub fn is_closed(&self) -> bool {
        self.range().is_none_or(|range| range.ends.is_some())
    }

    fn exact_position(&self, value: f64) -> f64 {
        let is_log = self.range().is_some_and(|range| range.scale_type == ScaleType::Log);
        let [low, value, high] = [self.ends[0], value, self.ends[1]].map(|it| if is_log { it.log10() } else { it });
        let share = if self.guide.is_reversed { high - value } else { value - low } / (high - low);
        self.extent[0] + share * (self.extent[1] - self.extent[0])
    }

    /// The position of a value. It is not finite for zero or a negative value on a log scale.
    pub fn position(&self, value: f64) -> f64 {
        rounded(self.exact_position(value))
    }

    /// A value clamped to the ends of the axis.
    pub fn clipped(&self, value: f64) -> f64 {
        value.clamp(self.ends[0], self.ends[1])
    }

    /// The position that bars and areas grow from.
    pub fn baseline(&self) -> f64 {
        self.position(self.clipped(self.range().map_or(0.0, |range| range.origin)))
    }

    /// A value in the unit of the tick labels: 0.5 is 50 on a percentage axis.
    pub fn as_labelled(&self, value: f64) -> f64 {
        self.range().filter(|it| it.scale_type != ScaleType::Time).map_or(value, |it| tidy(value * it.format.factor()))
    }

    pub fn into_axis(mut self, name: AxisName) -> Axis {
        if self.guide.is_reversed {
            self.ticks.reverse();
        }
        let label = |value: f64| match self.range() {
            None => self.guide.name_of(value),
            Some(Range { ends: None, floor, .. }) if *floor != Some(value) => String::new(),
            Some(range) if !range.labels.is_empty() => range.typed(value).unwrap_or_default(),
            Some(Range { scale_type: ScaleType::Time, .. }) => date(value),
            Some(range) => range.format.of(value),
        };
        let tick = |value: &f64| Tick { label: Label::declared(label(*value)), position: self.position(*value) };
        let declared = self.scale().map(|range| DeclaredScale {
            scale_type: range.scale_type,
            domain: [self.ticks[0], self.ticks[self.ticks.len() - 1]].map(|it| self.as_labelled(it)),
            automatic: range.is_automatic,
            open: !self.is_closed(),
        });
        let (ticks, title) = (self.ticks.iter().map(tick).collect(), self.guide.title.clone());
        Axis { name, ticks, title, offset: String::new(), declared, placement: None }
    }
}
