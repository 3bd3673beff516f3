//! The axis table: a panel as JSON, in the format of the Misviz data set with optional keys added.
//!
//! `docs/axis-table.md` defines the format. Users store these tables, so it may change only by gaining optional keys.

mod columns;
mod rows;

use kurbo::{Affine, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::model::{Appearance, ChartType, Doubt, Panel, Provenance, Region};
use columns::Columns;
use rows::{BarRow, EntryRow, SeriesRow};

/// One panel's table.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct AxisTable {
    #[serde(flatten)]
    columns: Columns,
    #[serde(default, skip_serializing_if = "is_default")]
    chart_type: Option<ChartType>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "null_as_empty")]
    title: String,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "null_as_empty")]
    caption: String,
    #[serde(default, skip_serializing_if = "is_default")]
    baseline: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bars: Vec<BarRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    series: Vec<SeriesRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    legend: Vec<EntryRow>,
    #[serde(default, skip_serializing_if = "is_default")]
    side_titles: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    shares_axis: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    right_to_left: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tilted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    depth: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    stepped: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    appearance: Appearance,
    #[serde(default, skip_serializing_if = "is_default")]
    region: Option<Region>,
    #[serde(default, skip_serializing_if = "is_default")]
    turn: Option<[f64; 6]>,
    #[serde(default, skip_serializing_if = "is_default")]
    from_source: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    doubts: Vec<Doubt>,
}

impl From<&Panel> for AxisTable {
    fn from(panel: &Panel) -> Self {
        Self {
            columns: Columns::of(&panel.axes),
            chart_type: panel.chart_type,
            title: panel.title.clone(),
            caption: panel.caption.clone(),
            baseline: panel.baseline,
            bars: panel.bars().iter().map(BarRow::of).collect(),
            series: panel.series.iter().map(SeriesRow::of).collect(),
            legend: panel.legend.iter().map(EntryRow::of).collect(),
            side_titles: panel.side_titles.clone(),
            shares_axis: panel.shares_axis,
            right_to_left: panel.right_to_left,
            tilted: panel.tilted,
            depth: panel.depth,
            stepped: panel.stepped,
            appearance: panel.appearance.clone(),
            region: panel.region.map(Region::from),
            turn: panel.turn.map(Affine::as_coeffs),
            from_source: panel.provenance == Provenance::Source,
            doubts: panel.doubts.clone(),
        }
    }
}

impl AxisTable {
    /// Parses one JSON table into a panel.
    pub fn parse(table: serde_json::Value) -> Result<Panel, serde_json::Error> {
        Self::deserialize(table)?.into_panel().map_err(serde::de::Error::custom)
    }

    fn into_panel(self) -> Result<Panel, columns::ColumnError> {
        let mut panel = Panel {
            axes: self.columns.into_axes()?,
            chart_type: self.chart_type,
            title: self.title,
            caption: self.caption,
            baseline: self.baseline,
            series: self.series.into_iter().map(SeriesRow::into_series).collect(),
            legend: self.legend.into_iter().map(EntryRow::into_entry).collect(),
            side_titles: self.side_titles,
            shares_axis: self.shares_axis,
            right_to_left: self.right_to_left,
            tilted: self.tilted,
            depth: self.depth,
            stepped: self.stepped,
            appearance: self.appearance,
            region: self.region.map(Rect::from),
            turn: self.turn.map(Affine::new),
            provenance: if self.from_source { Provenance::Source } else { Provenance::Table },
            is_reviewed: true,
            doubts: self.doubts,
            ..Panel::default()
        };
        // Only a table that was printed from a picture has a region.
        if panel.region.is_some() {
            let is_exact = panel.labels_mut().all(|label| label.confidence == 1.0);
            panel.provenance = if is_exact { Provenance::Exact } else { Provenance::Ocr };
        }
        rows::add_bars(&mut panel, self.bars);
        Ok(panel)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Data frames write missing text as `null`.
fn null_as_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// For tests: builds a panel from each axis's `|`-separated tick labels, evenly spaced, and any other keys in `table`.
#[cfg(test)]
pub fn panel_of(axes: &[(&str, &str)], mut table: serde_json::Value) -> Panel {
    let ticks =
        || axes.iter().flat_map(|&(axis, labels)| labels.split('|').zip(0..).map(move |(label, at)| (axis, label, at)));
    table["axis"] = ticks().map(|tick| tick.0).collect();
    table["label"] = ticks().map(|tick| tick.1).collect();
    table["relative_position"] = ticks().map(|tick| tick.2).collect();
    AxisTable::parse(table).unwrap()
}
