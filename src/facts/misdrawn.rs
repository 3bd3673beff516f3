//! Facts about marks whose drawn size contradicts their data labels.

use schemars::JsonSchema;
use serde::Serialize;

use super::CalibratedAxis;
use super::printed::{PrintedValue, PrintedValues, unit};
use crate::label::spoken;
use crate::model::{ChartType, Mark, Panel, Provenance};
use crate::scale::Family;

/// Bars closer than this fraction of the gap between two categories are segments of one stack.
const SAME_PLACE: f64 = 0.05;
/// The commonest unit is taken from this many labels.
const SAMPLED: usize = 16;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct MisdrawnFacts {
    /// How many marks have a data label, that is, a value printed on or beside them.
    printed_count: u32,
    /// Whether the data labels match the unit and rough range of the value axis or, with no axis, share one unit. False
    /// for labels such as sample sizes, ranks, factors and changes.
    printed_are_values: bool,
    /// How many marks have a size that contradicts a confidently read data label, allowing for a change of unit. It is
    /// 0 if the value axis is not linear, or if there is no axis and a truncated or log scale explains every mark.
    misdrawn_count: u32,
    /// The error of the worst misdrawn mark, as a fraction of the value axis's range, of the whole
    /// pie, or else of the largest mark.
    misdrawn_share: f64,
    /// The data label of the worst misdrawn mark.
    misdrawn_label: String,
    /// The value that the worst misdrawn mark's size corresponds to.
    misdrawn_as: String,
    /// Whether a misdrawn mark contradicts the order of the values: one mark is clearly larger than another whose data
    /// label is at least as large.
    misdrawn_order: bool,
    /// Whether a reading error could explain the misdrawn marks: an OCR error in each of their
    /// labels, stack segments in a raster image with no axis, or labels that may belong to
    /// unlabelled slices. Also true if no mark is misdrawn.
    may_be_misread: bool,
}

/// The confidently read data labels that have the commonest unit among those that agree with their marks.
fn sure<'a>(printed: &'a PrintedValues<'a>) -> impl Iterator<Item = &'a PrintedValue<'a>> {
    let agreeing =
        || printed.claims.iter().filter(|claim| printed.agrees(claim)).take(SAMPLED).map(|claim| unit(&claim.stated));
    let usual_unit = agreeing().max_by_key(|own| agreeing().filter(|other| other == own).count());
    printed
        .claims
        .iter()
        .filter(move |claim| !claim.is_unsure() && usual_unit.is_none_or(|it| it == unit(&claim.stated)))
}

/// The confidently read data labels that disagree with the size of their marks.
pub fn wrong<'a>(printed: &'a PrintedValues<'a>) -> Vec<&'a PrintedValue<'a>> {
    sure(printed).filter(|claim| !printed.agrees(claim)).collect()
}

pub fn worst<'a>(printed: &PrintedValues, wrong: &[&'a PrintedValue<'a>]) -> Option<&'a PrintedValue<'a>> {
    wrong
        .iter()
        .copied()
        .max_by(|a, b| printed.miss_at(a, printed.factor).total_cmp(&printed.miss_at(b, printed.factor)))
}

pub fn measure(printed: &PrintedValues, panel: &Panel, axis: Option<&CalibratedAxis>) -> MisdrawnFacts {
    let is_plain = |axis: &CalibratedAxis| axis.scale().is_some_and(|it| it.family() == Family::Linear);
    // Only a baseline above zero is truncation. Bars that are all too long by the same amount count as misdrawn.
    let starts_above_zero = printed.undrawn_scale(false).is_some_and(|it| it.place(0.0) < 0.0);
    let is_explained = match axis {
        Some(axis) => !is_plain(axis),
        None => {
            panel.chart_type.is_none_or(ChartType::has_axes)
                && (starts_above_zero || printed.undrawn_scale(true).is_some())
        }
    };
    let wrong = if is_explained { Vec::new() } else { wrong(printed) };
    let (miss, worst) = (|claim: &PrintedValue| printed.miss_at(claim, printed.factor), worst(printed, &wrong));
    let outgrows = |a: &PrintedValue, b: &PrintedValue| {
        a.drawn.abs() > b.drawn.abs() + printed.slack && a.stated.value.abs() <= b.stated.value.abs()
    };
    // In a raster image a data label splits its stack segment into pieces, and with no axis the
    // sizes cannot be checked.
    let mut places: Vec<f64> = panel.series.iter().flat_map(|it| &it.points).map(|it| it.at).collect();
    places.sort_by(f64::total_cmp);
    let is_stacked = panel.has_bars() && places.windows(2).any(|pair| pair[1] - pair[0] < SAME_PLACE);
    let are_parts_unsure = is_stacked && axis.is_none() && panel.provenance == Provenance::Ocr;
    // A label at the end of a long leader line can stand beside the wrong slice.
    let slices = panel.series.iter().filter(|it| it.mark == Mark::Slice).flat_map(|it| &it.points);
    let unlabelled: Vec<f64> = slices.filter(|it| it.label.is_none()).map(|it| 100.0 * (it.to - it.from)).collect();
    let may_be_astray = |claim: &PrintedValue| {
        unlabelled.iter().any(|&drawn| {
            !claim.stated.is_percent()
                || printed.agrees(&PrintedValue { drawn, stated: claim.stated.clone(), ..*claim })
        })
    };
    MisdrawnFacts {
        printed_count: printed.claims.len() as u32,
        printed_are_values: printed.are_values,
        misdrawn_count: wrong.len() as u32,
        misdrawn_share: worst.map_or(0.0, |claim| miss(claim) / printed.whole),
        misdrawn_label: worst.map(|claim| claim.label.to_owned()).unwrap_or_default(),
        misdrawn_as: worst.map_or_else(String::new, |claim| {
            let drawn = format!("{:.1e}", claim.drawn * printed.factor).parse().unwrap_or(0.0);
            spoken(drawn) + if claim.stated.is_percent() { "%" } else { "" }
        }),
        misdrawn_order: wrong.iter().take(50).any(|a| sure(printed).any(|b| outgrows(a, b) || outgrows(b, a))),
        may_be_misread: are_parts_unsure
            || wrong.iter().all(|claim| printed.may_be_misread(claim) || may_be_astray(claim)),
    }
}
