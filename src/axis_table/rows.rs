//! The marks and legend of an axis table. The table lists bars twice, as whole stacks and by series, whereas a `Panel`
//! holds them only by series.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;
use crate::model::{AxisName, Bar, Clipping, DataPoint, Datum, Entry, Label, Mark, Panel, Series, Total};
use crate::scene::Colour;

/// A table has no field for the confidence of a stack's label, so only labels above this confidence are written.
const PRINTED: f64 = 0.8;
/// The confidence given to a stack's label when a table that came from a picture is read back.
const ASSUMED: f64 = 0.95;

fn certain() -> f64 {
    1.0
}

fn is_certain(confidence: &f64) -> bool {
    *confidence == 1.0
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct BarRow {
    span: [f64; 2],
    length: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    label: Option<String>,
}

impl BarRow {
    pub(super) fn of(bar: &Bar) -> Self {
        let label = bar.label.filter(|label| label.confidence > PRINTED).map(|label| label.text.clone());
        Self { span: bar.span, length: bar.length, label }
    }
}

/// Merges a table's `bars` into the panel's series, giving each bar its `span`. A row that matches no bar of any series
/// becomes a bar of a new series.
pub(super) fn add_bars(panel: &mut Panel, rows: Vec<BarRow>) {
    let (baseline, confidence) = (panel.baseline.unwrap_or(0.0), if panel.is_drawn() { ASSUMED } else { 1.0 });
    let series = panel.series.iter_mut().filter(|series| series.mark == Mark::Bar);
    let mut points: Vec<&mut DataPoint> = series.flat_map(|series| &mut series.points).collect();
    points.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut unlisted = Vec::new();
    for BarRow { span, length, label } in rows {
        let (at, label) = (span[0].midpoint(span[1]), label.map(|text| Label { text, confidence, drawn: None }));
        let reach = (span[1] - span[0]).abs() / 2.0;
        let [first, end] = [at - reach, at + reach].map(|side| points.partition_point(|point| point.at < side));
        let is_part = |point: &&mut &mut DataPoint| point.from != point.to && (point.to >= baseline) == (length >= 0.0);
        let mut parts: Vec<&mut &mut DataPoint> = points[first..end].iter_mut().filter(is_part).collect();
        parts.iter_mut().for_each(|part| part.span = Some(span));
        match &parts[..] {
            [] => {
                unlisted.push(DataPoint { span: Some(span), label, ..DataPoint::new(at, baseline, baseline + length) })
            }
            [only] if only.label.is_some() => {}
            _ => panel.totals.extend(label.map(|label| Total { at, label })),
        }
    }
    panel.totals.sort_by(|a, b| a.at.total_cmp(&b.at));
    if !unlisted.is_empty() {
        panel.series.push(Series::new(Mark::Bar, String::new(), Colour::default(), unlisted));
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct PointRow {
    #[serde(default)]
    at: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    from: f64,
    to: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    label: Option<String>,
    #[serde(default = "certain", skip_serializing_if = "is_certain")]
    confidence: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    datum: Option<Datum>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Option<String>")]
    colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    clipping: Option<Clipping>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct SeriesRow {
    mark: Mark,
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    #[serde(default)]
    #[schemars(with = "String")]
    colour: Colour,
    #[serde(default, skip_serializing_if = "is_default")]
    themed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    axis: Option<AxisName>,
    points: Vec<PointRow>,
    #[serde(default, skip_serializing_if = "is_default")]
    hidden: Vec<[f64; 2]>,
}

impl SeriesRow {
    pub(super) fn of(series: &Series) -> Self {
        let Series { mark, name, colour, is_themed: themed, axis, points, hidden } = series.clone();
        let row = |point: DataPoint| {
            let (confidence, DataPoint { at, from, to, label, datum, colour, clipping, .. }) =
                (point.confidence(), point);
            PointRow { at, from, to, label: label.map(|label| label.text), confidence, datum, colour, clipping }
        };
        Self { mark, name, colour, themed, axis, points: points.into_iter().map(row).collect(), hidden }
    }

    pub(super) fn into_series(self) -> Series {
        let point = |PointRow { at, from, to, label, confidence, datum, colour, clipping }| DataPoint {
            datum,
            colour,
            clipping,
            at,
            from,
            to,
            span: None,
            label: label.map(|text| Label { text, confidence, drawn: None }),
        };
        let series = Series::new(self.mark, self.name, self.colour, self.points.into_iter().map(point).collect());
        Series { is_themed: self.themed, axis: self.axis, hidden: self.hidden, ..series }
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub(super) struct EntryRow {
    label: String,
    #[serde(default)]
    #[schemars(with = "String")]
    colour: Colour,
    #[serde(default = "certain", skip_serializing_if = "is_certain")]
    confidence: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    style: Option<u32>,
}

impl EntryRow {
    pub(super) fn of(Entry { label, colour, style, .. }: &Entry) -> Self {
        Self { label: label.text.clone(), colour: *colour, confidence: label.confidence, style: *style }
    }

    pub(super) fn into_entry(self) -> Entry {
        let label = Label { text: self.label, confidence: self.confidence, drawn: None };
        Entry { style: self.style, ..Entry::new(label, self.colour) }
    }
}
