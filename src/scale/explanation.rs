//! Chooses the most charitable interpretation of an axis's labels, so that ambiguity does not cause a finding.

use super::Scale;
use super::warp::Warp;
use crate::label::{self, Kind, Reading};
use crate::model::{DeclaredScale, ScaleType, Tick};
use crate::stats::{ascending, tidy};

/// The order of the values along an axis, from the least suspicious to the most.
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
    /// Whether the values only rise or only fall.
    pub fn is_one_way(self) -> bool {
        self <= Self::Descending
    }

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

/// The most charitable interpretation of an axis's labels.
#[derive(Debug, Clone)]
pub struct Explanation {
    /// What its labels mean.
    pub reading: Reading,
    /// `(value, position)` for each label that has a value.
    pub ticks: Vec<(f64, f64)>,
    /// The order of the values.
    pub order: Order,
    /// The scale that maps the values to their positions, if one fits.
    pub scale: Option<Scale>,
}

impl Explanation {
    /// [`Self::find`] on the labels and positions of `ticks`.
    pub fn of_ticks(ticks: &[Tick], slack: f64, spare: usize) -> Option<Self> {
        let (labels, places): (Vec<&str>, Vec<f64>) =
            ticks.iter().map(|tick| (tick.label.text.as_str(), tick.position)).unzip();
        Self::find(&labels, &places, slack, spare)
    }

    /// The explanation of a scale that the file declares. Values come from the scale, not from the label text.
    pub fn declared(DeclaredScale { scale_type, domain, .. }: DeclaredScale, places: &[f64]) -> Option<Self> {
        let warp = if scale_type == ScaleType::Log { Warp::Log } else { Warp::Linear };
        let (first, last) = (*places.first()?, *places.last()?);
        let scale = Scale::through(warp, &[(domain[0], first), (domain[1], last)])?;
        let mut values: Vec<f64> = places.iter().map(|place| scale.value(*place).map(tidy)).collect::<Option<_>>()?;
        // Rounding must not move an end off zero.
        (values[0], values[places.len() - 1]) = domain.into();
        Some(Self {
            reading: Reading::new(
                if scale_type == ScaleType::Time { Kind::Time } else { Kind::Number },
                values.iter().copied().map(Some).collect(),
            ),
            order: Order::of(&values),
            ticks: values.into_iter().zip(places.iter().copied()).collect(),
            scale: Some(scale),
        })
    }

    /// `None` if the labels are plain categories. Up to `spare` labels may fail to parse, and each position may be off
    /// by `slack`.
    pub fn find<S: AsRef<str>>(labels: &[S], places: &[f64], slack: f64, spare: usize) -> Option<Self> {
        let explained = label::readings(labels, spare).into_iter().map(|reading| {
            let ticks: Vec<_> =
                reading.values.iter().zip(places).filter_map(|(value, place)| Some(((*value)?, *place))).collect();
            let order = Order::of(&ticks.iter().map(|tick| tick.0).collect::<Vec<_>>());
            let measurable = order.is_one_way() && matches!(reading.kind, Kind::Number | Kind::Time);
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

/// The permutation that sorts labels by ascending value, with any such as "Other" last. `None` if they need no sorting:
/// they are categories, ascend, repeat, or are ordinal words that descend, as a Likert scale may.
pub fn natural_order<S: AsRef<str>>(labels: &[S]) -> Option<Vec<usize>> {
    let places: Vec<f64> = (0..labels.len()).map(|at| at as f64).collect();
    let Explanation { reading, order, .. } = Explanation::find(labels, &places, 0.0, 0)?;
    let ranks: Vec<f64> = reading.values.iter().map(|value| value.unwrap_or(f64::INFINITY)).collect();
    (order == Order::Shuffled || order == Order::Descending && reading.kind != Kind::Ordinal).then(|| ascending(&ranks))
}
