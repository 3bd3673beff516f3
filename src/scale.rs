//! The scale that puts an axis's values where its ticks are drawn.

use crate::label::{self, Kind, Reading};

/// A tick may be this share of the usual gap away from its place on a common scale before anyone is misled.
const COMMON_SLACK: f64 = 0.11;
/// A rare scale has to fit closely, or one of the many would excuse any short axis.
const RARE_SLACK: f64 = 0.045;

/// The families of scale.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Family {
    Linear,
    Log,
    Symlog,
    Root,
    Logit,
    Reciprocal,
}

/// A function under which a family's values are evenly spaced.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Warp {
    Linear,
    Log,
    /// Linear up to `threshold`, which takes the room of `decades`, and logarithmic past it.
    Symlog {
        threshold: f64,
        decades: f64,
    },
    /// `log(1 + x)`, the symlog of d3 and Vega.
    LogPlusOne,
    /// The pseudo-log of ggplot2.
    Asinh,
    Root(f64),
    /// Of shares of this whole.
    Logit(f64),
    Probit(f64),
    Reciprocal,
}

impl Warp {
    fn apply(self, value: f64) -> f64 {
        let size = value.abs();
        match self {
            Self::Linear => value,
            Self::Log => value.signum() * size.log10(),
            Self::Symlog { threshold, decades } if size <= threshold => value / threshold * decades,
            Self::Symlog { threshold, decades } => value.signum() * (decades + (size / threshold).log10()),
            Self::LogPlusOne => value.signum() * size.ln_1p(),
            Self::Asinh => (value / 2.0).asinh(),
            Self::Root(degree) => value.signum() * size.powf(degree.recip()),
            Self::Logit(whole) => (value / (whole - value)).ln(),
            // Tukey's lambda distribution follows the normal quantiles to within a percent.
            Self::Probit(whole) => (value / whole).powf(0.135) - (1.0 - value / whole).powf(0.135),
            Self::Reciprocal => -value.recip(),
        }
    }

    fn family(self) -> Family {
        match self {
            Self::Linear => Family::Linear,
            Self::Log => Family::Log,
            Self::Symlog { .. } | Self::LogPlusOne | Self::Asinh => Family::Symlog,
            Self::Root(_) => Family::Root,
            Self::Logit(_) | Self::Probit(_) => Family::Logit,
            Self::Reciprocal => Family::Reciprocal,
        }
    }

    /// The warps worth trying on these ticks, simplest first.
    fn candidates(ticks: &[(f64, f64)]) -> Vec<Self> {
        let one_sign = ticks.iter().all(|tick| tick.0 > 0.0) || ticks.iter().all(|tick| tick.0 < 0.0);
        // Any two ticks fit a line, but only a log axis is labelled with nothing but two powers of ten.
        if ticks.len() == 2 && ticks.iter().all(|tick| (tick.0.log10() - tick.0.log10().round()).abs() < 1e-9) {
            return vec![Self::Log];
        }
        let mut warps = if one_sign { vec![Self::Linear, Self::Log] } else { vec![Self::Linear] };
        let mut sizes: Vec<(f64, f64)> =
            ticks.iter().filter(|tick| tick.0 != 0.0).map(|tick| (tick.0.abs(), tick.1)).collect();
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let (false, Some(&(least, place)), Some(&(most, _))) = (one_sign, sizes.first(), sizes.last())
            && most >= 8.0 * least
        {
            // The room that zero gets is the designer's choice: measure it against the first step beyond.
            let zero = ticks.iter().find(|tick| tick.0 == 0.0).map(|tick| tick.1);
            let beyond = sizes
                .iter()
                .filter(|it| it.0 > least)
                .min_by(|a, b| (a.1 - place).abs().total_cmp(&(b.1 - place).abs()));
            let measured = zero
                .zip(beyond)
                .map(|(zero, next)| ((place - zero) / (next.1 - place)).abs() * (next.0 / least).log10());
            let chosen = measured.filter(|_| sizes.len() >= 3 || most >= 10.0 * least);
            warps
                .extend(chosen.into_iter().chain([0.5, 1.0]).map(|decades| Self::Symlog { threshold: least, decades }));
            // matplotlib's, where the linear part has labels of its own.
            let thresholds = [1.0, 2.0, 10.0, 100.0].into_iter().filter(|threshold| 10.0 * threshold <= most);
            warps.extend(thresholds.map(|threshold| Self::Symlog { threshold, decades: 10.0 / 9.0 }));
        }
        warps.extend([Self::LogPlusOne, Self::Asinh, Self::Root(2.0), Self::Root(3.0), Self::Root(4.0)]);
        warps.extend([Self::Logit(1.0), Self::Logit(100.0), Self::Probit(1.0), Self::Probit(100.0)]);
        warps.extend(one_sign.then_some(Self::Reciprocal));
        warps
    }
}

/// A map from values to places.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    warp: Warp,
    slope: f64,
    intercept: f64,
}

impl Scale {
    /// The straight line that comes closest to these values and places.
    pub fn linear(ticks: &[(f64, f64)]) -> Option<Self> {
        Self::through(Warp::Linear, ticks)
    }

    fn through(warp: Warp, ticks: &[(f64, f64)]) -> Option<Self> {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            ticks.iter().map(|it| of(warp.apply(it.0), it.1)).sum::<f64>() / ticks.len() as f64
        };
        let (value, place) = (mean(&|value, _| value), mean(&|_, place| place));
        let slope = mean(&|v, p| (v - value) * (p - place)) / mean(&|v, _| (v - value).powi(2));
        slope.is_normal().then_some(Self { warp, slope, intercept: place - slope * value })
    }

    /// Which kind of scale it is.
    pub fn family(&self) -> Family {
        self.warp.family()
    }

    /// Where a value belongs.
    pub fn place(&self, value: f64) -> f64 {
        self.intercept + self.slope * self.warp.apply(value)
    }

    /// The value at a place, on a linear or a log scale.
    pub fn value(&self, place: f64) -> Option<f64> {
        let warped = (place - self.intercept) / self.slope;
        match self.warp {
            Warp::Linear => Some(warped),
            Warp::Log => Some(10f64.powf(warped)),
            _ => None,
        }
    }

    /// The simplest scale that puts every value within `slack` of its place, if there is one.
    fn fit(ticks: &[(f64, f64)], reading: &Reading, slack: f64) -> Option<Self> {
        let gap = usual_gap(ticks.iter().map(|tick| tick.1));
        let warps = if reading.kind == Kind::Number { Warp::candidates(ticks) } else { vec![Warp::Linear] };
        let scales: Vec<Self> = warps.into_iter().filter_map(|warp| Self::through(warp, ticks)).collect();
        let within = |scale: &Self, share: f64| {
            ticks.iter().all(|&(value, place)| {
                let leeway = match scale.warp {
                    Warp::Linear => (scale.slope * reading.leeway).abs(),
                    // 1, 2, 5, 10 at even steps is a log scale, rounded.
                    Warp::Log if share == COMMON_SLACK && scale.slope.abs() < 3.5 * gap => 0.08 * gap,
                    _ => 0.0,
                };
                (scale.place(value) - place).abs() <= slack.max(share * gap) + leeway
            })
        };
        let is_common = |scale: &&Self| matches!(scale.warp, Warp::Linear | Warp::Log);
        let common = |share| scales.iter().filter(is_common).find(|scale| within(scale, share));
        let rare = || scales.iter().find(|scale| within(scale, RARE_SLACK));
        common(RARE_SLACK).or_else(|| common(COMMON_SLACK)).or_else(rare).copied()
    }
}

/// The median distance between neighbouring places.
pub fn usual_gap(places: impl Iterator<Item = f64>) -> f64 {
    let places: Vec<f64> = places.collect();
    median(places.windows(2).map(|pair| (pair[1] - pair[0]).abs()))
}

/// The middle value, or 0 of none.
pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}

/// How values run along an axis, from the most innocent to the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Rightward or upward.
    Ascending,
    /// Leftward or downward.
    Descending,
    /// The same labels come again, as under each group of a grouped chart.
    Repeating,
    /// In no order.
    Shuffled,
}

impl Order {
    fn of(values: &[f64]) -> Self {
        let mut sorted = values.to_vec();
        sorted.sort_by(f64::total_cmp);
        sorted.dedup();
        if values.is_sorted() {
            Self::Ascending
        } else if values.iter().rev().is_sorted() {
            Self::Descending
        } else if sorted.len() < values.len() {
            Self::Repeating
        } else {
            Self::Shuffled
        }
    }
}

/// The most innocent way to understand an axis.
#[derive(Debug, Clone)]
pub struct Explanation {
    /// What its labels mean.
    pub reading: Reading,
    /// The value and the place of each label that has a value.
    pub ticks: Vec<(f64, f64)>,
    /// How the values run.
    pub order: Order,
    /// The scale that puts them where they are.
    pub scale: Option<Scale>,
}

impl Explanation {
    /// `None` if the labels are names. Up to `spare` labels may go unparsed, and each place may be off by `slack`.
    pub fn find<S: AsRef<str>>(labels: &[S], places: &[f64], slack: f64, spare: usize) -> Option<Self> {
        let explained = label::readings(labels, spare).into_iter().map(|reading| {
            let ticks: Vec<_> =
                reading.values.iter().zip(places).filter_map(|(value, place)| Some(((*value)?, *place))).collect();
            let order = Order::of(&ticks.iter().map(|tick| tick.0).collect::<Vec<_>>());
            let measurable = order <= Order::Descending && matches!(reading.kind, Kind::Number | Kind::Time);
            let scale = measurable.then(|| Scale::fit(&ticks, &reading, slack)).flatten();
            Self { reading, ticks, order, scale }
        });
        explained.min_by_key(|it| {
            let excused = it.scale.is_some()
                || it.ticks.is_empty()
                || (it.reading.kind == Kind::Ordinal && it.order == Order::Ascending);
            // Any two ticks fit a scale, so a reading that leaves only two proves nothing about the rest.
            let thin = it.ticks.len() < labels.len().min(3);
            (
                !excused,
                thin,
                it.order,
                std::cmp::Reverse(it.ticks.len()),
                it.scale.is_some_and(|scale| scale.warp != Warp::Linear),
            )
        })
    }
}
