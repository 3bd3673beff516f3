//! The values that are printed on marks, against the sizes that the marks are drawn at.

use schemars::JsonSchema;
use serde::Serialize;

use super::axis::Measured;
use crate::chart::{AxisName, ChartType, Mark, Panel, Spot};
use crate::label::{Stated, spoken};
use crate::scale::{Family, Scale, median};

/// A mark may be this share of the largest away from its value before a reader would see it.
const SLACK: f64 = 0.045;
/// A label from pixels that is less sure than this proves nothing.
const SURE: f64 = 0.9;
/// A label this sure has no wrong digit, though its decimal point may be lost.
const SUREST: f64 = 0.995;
/// Digits that the recogniser takes for one another.
const LOOK_ALIKE: [&str; 12] = ["17", "14", "38", "35", "56", "58", "68", "08", "89", "06", "09", "27"];

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct PrintedFacts {
    /// How many marks have a value printed on them.
    printed_count: u32,
    /// Whether those values are in the unit and about the range of the value axis, or there is no axis. Sample sizes,
    /// ranks, factors and changes are not.
    printed_are_values: bool,
    /// How many of the marks are not the size that their surely read values say, in any unit. It is 0 if a linear or
    /// a log scale that is not drawn explains them all.
    misdrawn_count: u32,
    /// How far off the worst of them is, as a share of the largest mark, or of the whole of a pie.
    misdrawn_share: f64,
    /// Its label.
    misdrawn_label: String,
    /// The value that it is drawn as.
    misdrawn_as: String,
    /// Whether some mark is clearly larger than another whose value is no smaller.
    misdrawn_order: bool,
    /// Whether one wrong or lost character in each of their labels would explain the misdrawn marks. Only text from
    /// pixels can be misread.
    may_be_misread: bool,
}

/// A printed value, with the size of its mark: by the axis, in percent of a pie, or else in any unit.
pub struct Claim<'a> {
    pub label: &'a str,
    pub stated: Stated,
    pub drawn: f64,
    confidence: f64,
}

impl Claim<'_> {
    pub fn is_unsure(&self) -> bool {
        self.confidence < SURE
    }
}

/// The printed values of a panel, and how they relate to its marks.
pub struct Printed<'a> {
    pub claims: Vec<Claim<'a>>,
    /// The printed units to one of those that the marks are measured in.
    pub factor: f64,
    pub are_values: bool,
    /// How far a mark may be off, in its own units.
    slack: f64,
    /// What a miss is a share of.
    whole: f64,
}

/// The size of a mark. Without an axis it is its length.
pub fn size(panel: &Panel, mark: Mark, spot: &Spot, value_at: Option<&dyn Fn(f64) -> Option<f64>>) -> Option<f64> {
    let stands =
        matches!(mark, Mark::Line | Mark::Point) || panel.baseline.is_none_or(|it| (it - spot.from).abs() < 1e-3);
    match value_at {
        _ if mark == Mark::Slice => Some(100.0 * (spot.to - spot.from)),
        Some(value_at) if stands => value_at(spot.to),
        Some(value_at) => Some(value_at(spot.to)? - value_at(spot.from)?),
        None => (mark == Mark::Bar).then_some(spot.to - spot.from),
    }
}

impl<'a> Printed<'a> {
    pub fn new(panel: &'a Panel, axis: Option<&Measured>) -> Self {
        let by_axis = |position: f64| axis?.read_off(position);
        let value_at = axis.map(|_| &by_axis as &dyn Fn(f64) -> Option<f64>);
        let on_first =
            panel.series.iter().filter(|it| panel.axis(AxisName::Y2).is_none() || it.axis == Some(AxisName::Y1));
        let spots = on_first.flat_map(|series| series.points.iter().map(|spot| (series.mark, spot)));
        let claim = |(mark, spot): (Mark, &'a Spot)| {
            let label = spot.label.as_deref()?;
            // A bar that was not seen may have been missed, so its label accuses nothing.
            let confidence = if mark == Mark::Bar && spot.from == spot.to {
                spot.confidence.min(0.9 * SURE)
            } else {
                spot.confidence
            };
            Some(Claim { label, stated: Stated::find(label)?, drawn: size(panel, mark, spot, value_at)?, confidence })
        };
        let of_bar = |bar: &'a crate::chart::Bar| {
            let (label, from) = (bar.label.as_deref()?, panel.baseline.unwrap_or(0.0));
            let drawn = if axis.is_some() { by_axis(from + bar.length)? } else { bar.length };
            Some(Claim {
                label,
                stated: Stated::find(label)?,
                drawn,
                confidence: if panel.region.is_some() { 0.95 } else { 1.0 },
            })
        };
        let mut claims: Vec<Claim> = spots.filter_map(claim).collect();
        if claims.is_empty() && panel.axis(AxisName::Y2).is_none() {
            claims.extend(panel.bars.iter().filter_map(of_bar));
        }

        let is_pie = panel.chart_type == Some(ChartType::Pie);
        let largest = claims.iter().map(|claim| claim.drawn.abs()).fold(0.0, f64::max);
        let whole =
            if is_pie { 100.0 } else { axis.and_then(Measured::range).map_or(largest, |(low, high)| high - low) };
        let mut printed = Self {
            claims,
            factor: 1.0,
            are_values: true,
            slack: whole * if is_pie { 0.6 * SLACK } else { SLACK },
            whole,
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

    /// The factor that the most marks agree with, and of those the one with the least error.
    fn best_factor(&self) -> f64 {
        let sum = |of: fn(&Claim) -> f64| self.claims.iter().map(of).sum::<f64>();
        let overall = sum(|it| it.stated.value.abs()) / sum(|it| it.drawn.abs());
        let usual = median(self.claims.iter().map(|it| (it.stated.value / it.drawn).abs()));
        let count = |factor: &f64| self.claims.iter().filter(|it| self.miss_at(it, *factor) <= self.slack).count();
        [usual, overall].into_iter().filter(|it| it.is_normal()).max_by_key(count).unwrap_or(1.0)
    }

    fn miss_at(&self, claim: &Claim, factor: f64) -> f64 {
        ((claim.stated.value.abs() - claim.drawn.abs() * factor).abs() - claim.stated.last_digit / 2.0) / factor
    }

    pub fn agrees(&self, claim: &Claim) -> bool {
        self.miss_at(claim, self.factor) <= self.slack
    }

    fn agreeing(&self) -> usize {
        self.claims.iter().filter(|claim| self.agrees(claim)).count()
    }

    /// Whether labels that do not agree with an axis still look like its values.
    fn suit(&self, axis: &Measured, panel: &Panel) -> bool {
        let most = |of: fn(&Claim) -> f64| self.claims.iter().map(|it| of(it).abs()).fold(0.0, f64::max);
        let (stated, drawn) = (most(|it| it.stated.value), most(|it| it.drawn));
        let title = axis.axis.title.to_lowercase();
        let shows_percent = axis.axis.ticks.iter().any(|tick| tick.label.contains('%'))
            || drawn <= 100.0
                && (title.is_empty() || ["%", "percent", "share"].iter().any(|word| title.contains(word)));
        let is_apt = |claim: &Claim| match unit(&claim.stated) {
            "%" => shows_percent && !claim.label.starts_with(['+', '-', '−']),
            "" => !claim.label.starts_with(['+', '(', '#']) && !axis.axis.ticks.iter().any(|it| it.label.contains('%')),
            _ => false,
        };
        let is_rank = |claim: &Claim| claim.stated.last_digit == 1.0 && claim.stated.value <= self.claims.len() as f64;
        matches!(&panel.series[..], [] | [crate::chart::Series { mark: Mark::Bar, .. }])
            && (0.35..1.8).contains(&(stated / drawn))
            && self.claims.iter().filter(|claim| !claim.is_unsure()).all(is_apt)
            && !self.claims.iter().all(is_rank)
    }

    /// Whether a slip of the recogniser would make the label agree with its mark.
    pub fn may_be_misread(&self, claim: &Claim) -> bool {
        let fits = |text: String| {
            let stated = Stated::find(&text).map(|stated| Claim { stated, ..*claim });
            stated.is_some_and(|it| {
                [1.0, 0.1, 0.01, 10.0, 100.0, 1e3, 1e-3]
                    .iter()
                    .any(|by| self.miss_at(&it, self.factor * by) <= 0.4 * self.slack)
            })
        };
        let slips = claim.label.char_indices().filter(|it| it.1.is_ascii_digit()).flat_map(|(at, digit)| {
            let others =
                LOOK_ALIKE.iter().filter(move |pair| pair.contains(digit)).map(move |pair| pair.replace(digit, ""));
            others
                .chain([String::new()])
                .map(move |other| [&claim.label[..at], &other, &claim.label[at + 1..]].concat())
        });
        let agrees = |text: String| {
            Stated::find(&text)
                .is_some_and(|stated| self.miss_at(&Claim { stated, ..*claim }, self.factor) <= 0.25 * self.slack)
        };
        // Digits of a label are lost where it runs into its neighbour.
        let digits = |claim: &Claim| claim.label.bytes().filter(u8::is_ascii_digit).count() as f64;
        let lost = median(self.claims.iter().map(digits)) - digits(claim);
        let is_cut = lost > 1.0 || lost > 0.0 && (1..10).any(|digit| agrees(format!("{digit}{}", claim.label)));
        claim.is_unsure()
            || claim.confidence < 1.0 && is_cut
            || claim.confidence < 1.0
                && (fits(claim.label.into()) || claim.confidence < SUREST && slips.into_iter().any(agrees))
    }

    /// The scale, not drawn, that puts each value at the end of its bar though the bars do not start at zero.
    pub fn undrawn_scale(&self, logarithmic: bool) -> Option<Scale> {
        let warp = |value: f64| if logarithmic { value.ln() } else { value };
        let pairs: Vec<(f64, f64)> = self.claims.iter().map(|it| (warp(it.stated.value), it.drawn.abs())).collect();
        let scale = Scale::linear(&pairs).filter(|it| it.place(1.0) > it.place(0.0))?;
        let fits = |(claim, pair): (&Claim, &(f64, f64))| {
            let rounding = scale.place(warp(claim.stated.value + claim.stated.last_digit / 2.0)) - scale.place(pair.0);
            (scale.place(pair.0) - pair.1).abs() < self.slack + rounding.min(self.slack)
        };
        self.claims.iter().zip(&pairs).all(fits).then_some(scale)
    }

    pub fn facts(&self, panel: &Panel, axis: Option<&Measured>) -> PrintedFacts {
        let is_plain = |axis: &Measured| axis.scale().is_some_and(|it| it.family() == Family::Linear);
        // Bars that are all longer than their values by the same amount are no truncation, and no scale.
        let starts_above_zero = self.undrawn_scale(false).is_some_and(|it| it.place(0.0) < 0.0);
        let is_explained = match axis {
            Some(axis) => !is_plain(axis),
            None => {
                panel.chart_type != Some(ChartType::Pie) && (starts_above_zero || self.undrawn_scale(true).is_some())
            }
        };
        let usual_unit = self.claims.iter().find(|claim| self.agrees(claim)).map(|claim| unit(&claim.stated));
        let is_value = move |claim: &&Claim| usual_unit.is_none_or(|it| it == unit(&claim.stated));
        let sure = || self.claims.iter().filter(|claim| !claim.is_unsure()).filter(is_value);
        let wrong: Vec<&Claim> = sure().filter(|claim| !is_explained && !self.agrees(claim)).collect();
        let miss = |claim: &Claim| self.miss_at(claim, self.factor);
        let worst = wrong.iter().max_by(|a, b| miss(a).total_cmp(&miss(b)));
        let outgrows = |a: &Claim, b: &Claim| {
            a.drawn.abs() > b.drawn.abs() + self.slack && a.stated.value.abs() <= b.stated.value.abs()
        };
        PrintedFacts {
            printed_count: self.claims.len() as u32,
            printed_are_values: self.are_values,
            misdrawn_count: wrong.len() as u32,
            misdrawn_share: worst.map_or(0.0, |claim| miss(claim) / self.whole),
            misdrawn_label: worst.map(|claim| claim.label.to_owned()).unwrap_or_default(),
            misdrawn_as: worst.map_or_else(String::new, |claim| {
                let drawn = format!("{:.1e}", claim.drawn * self.factor).parse().unwrap_or(0.0);
                spoken(drawn) + if claim.stated.is_percent() { "%" } else { "" }
            }),
            misdrawn_order: wrong.iter().take(50).any(|a| sure().any(|b| outgrows(a, b) || outgrows(b, a))),
            may_be_misread: wrong.iter().all(|claim| self.may_be_misread(claim)),
        }
    }
}

/// A suffix, unless it only multiplies.
fn unit(stated: &Stated) -> &str {
    if crate::label::value_of(&format!("1{}", stated.suffix)) == Some(1.0) { &stated.suffix } else { "" }
}
