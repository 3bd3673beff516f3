//! The transforms (log, symlog, root and so on) that make an axis's values linear in position.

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

impl Family {
    /// Whether it is linear or logarithmic, as nearly all axes are.
    pub fn is_common(self) -> bool {
        matches!(self, Self::Linear | Self::Log)
    }
}

/// A transform that makes values linear in position.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Warp {
    Linear,
    Log,
    /// A log scale of the magnitudes of all-negative values.
    NegativeLog,
    /// Linear from 0 to `threshold`, and logarithmic beyond. The linear part is as long as `decades` decades.
    Symlog {
        threshold: f64,
        decades: f64,
    },
    /// `log(1 + x)`, the symlog of d3 and Vega.
    LogPlusOne,
    /// The pseudo-log of ggplot2.
    Asinh,
    Root(f64),
    /// The parameter is the value that stands for 100%: 1 or 100.
    Logit(f64),
    Probit(f64),
    Reciprocal,
}

impl Warp {
    pub fn apply(self, value: f64) -> f64 {
        let size = value.abs();
        match self {
            Self::Linear => value,
            Self::Log => value.log10(),
            Self::NegativeLog => -size.log10(),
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

    pub fn family(self) -> Family {
        match self {
            Self::Linear => Family::Linear,
            Self::Log | Self::NegativeLog => Family::Log,
            Self::Symlog { .. } | Self::LogPlusOne | Self::Asinh => Family::Symlog,
            Self::Root(_) => Family::Root,
            Self::Logit(_) | Self::Probit(_) => Family::Logit,
            Self::Reciprocal => Family::Reciprocal,
        }
    }

    /// The warps worth trying on these ticks, simplest first.
    pub fn candidates(ticks: &[(f64, f64)]) -> Vec<Self> {
        let one_sign = ticks.iter().all(|tick| tick.0 > 0.0) || ticks.iter().all(|tick| tick.0 < 0.0);
        // Any two ticks fit a line, but only a log axis is labelled with nothing but two powers of ten.
        if ticks.len() == 2 && ticks.iter().all(|tick| (tick.0.log10() - tick.0.log10().round()).abs() < 1e-9) {
            return vec![Self::Log];
        }
        let log = if ticks.iter().any(|tick| tick.0 < 0.0) { Self::NegativeLog } else { Self::Log };
        let mut warps = if one_sign { vec![Self::Linear, log] } else { vec![Self::Linear] };
        let mut sizes: Vec<(f64, f64)> =
            ticks.iter().filter(|tick| tick.0 != 0.0).map(|tick| (tick.0.abs(), tick.1)).collect();
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let (false, Some(&(least, place)), Some(&(most, _))) = (one_sign, sizes.first(), sizes.last())
            && most >= 8.0 * least
        {
            // The length of the linear part is the designer's choice, so measure it against the next tick gap.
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
            // matplotlib's symlog, whose linear part may have ticks of its own.
            let thresholds = [1.0, 2.0, 10.0, 100.0].into_iter().filter(|threshold| 10.0 * threshold <= most);
            warps.extend(thresholds.map(|threshold| Self::Symlog { threshold, decades: 10.0 / 9.0 }));
        }
        warps.extend([Self::LogPlusOne, Self::Asinh, Self::Root(2.0), Self::Root(3.0), Self::Root(4.0)]);
        warps.extend([Self::Logit(1.0), Self::Logit(100.0), Self::Probit(1.0), Self::Probit(100.0)]);
        warps.extend(one_sign.then_some(Self::Reciprocal));
        warps
    }
}
