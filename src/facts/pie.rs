//! Facts about a pie's slices.

use schemars::JsonSchema;
use serde::Serialize;

use crate::label::{self, Kind, Stated};
use crate::model::{Label, Mark, Panel};
use crate::stats::range;

/// Months or quarters of one year start fewer days apart than this.
const DAYS_IN_A_YEAR: f64 = 360.0;

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct PieFacts {
    /// How many slices the pie has.
    slice_count: u32,
    /// How many slices are labelled with a confidently read percentage.
    percent_count: u32,
    /// The sum of the slices' confidently read percentages.
    percent_total: f64,
    /// The largest error that rounding of the printed percentages could cause in `percent_total`.
    percent_rounding: f64,
    /// The names of the slices, clockwise from the top. An unnamed slice has an empty string.
    pub slice_names: Vec<String>,
    /// Whether the slice names are years, months, quarters or dates.
    slices_are_times: bool,
    /// Whether the slice names are times, such as months or quarters, within one year, and so parts of its total.
    slices_share_a_year: bool,
    /// The data label of a slice whose confidently read value is negative, or an empty string.
    negative_slice: String,
}

pub fn measure(panel: &Panel) -> PieFacts {
    let slices: Vec<_> = panel.series.iter().filter(|series| series.mark == Mark::Slice).collect();
    let sure = slices.iter().flat_map(|slice| &slice.points).filter(|point| point.confidence() >= 0.9);
    let percents: Vec<Stated> = sure.clone().filter_map(|point| point.stated()).filter(Stated::is_percent).collect();
    let slice_names: Vec<String> = slices.iter().map(|slice| slice.name.clone()).collect();
    let is_time = |reading: &label::Reading| {
        let values: Vec<f64> = reading.values.iter().flatten().copied().collect();
        let are_years = values.iter().all(|it| crate::label::is_plausible_year(*it));
        values.len() >= 3 && (reading.kind == Kind::Time || reading.kind == Kind::Number && are_years)
    };
    let is_plain_number = |name: &String| name.len() < 4 && name.parse::<u32>().is_ok();
    let times: Vec<_> = label::readings(&slice_names, slices.len() * 2 / 5).into_iter().filter(is_time).collect();
    let is_one_year = |reading: &label::Reading| {
        let (first, last) = range(reading.values.iter().flatten().copied());
        reading.kind == Kind::Time && last - first < DAYS_IN_A_YEAR
    };
    let is_negative = |label: &&Label| label.stated().is_some_and(|it| it.value < 0.0) && !label.text.contains('(');
    let negative = sure.filter_map(|point| point.label.as_ref()).find(is_negative);
    PieFacts {
        slice_count: slices.len() as u32,
        percent_count: percents.len() as u32,
        percent_total: (percents.iter().map(|it| it.value).sum::<f64>() * 100.0).round() / 100.0,
        percent_rounding: percents.iter().map(|it| it.last_digit / 2.0).sum(),
        slices_are_times: !slice_names.iter().any(is_plain_number) && !times.is_empty(),
        slices_share_a_year: times.iter().any(is_one_year),
        negative_slice: negative.map(|label| label.text.clone()).unwrap_or_default(),
        slice_names,
    }
}
