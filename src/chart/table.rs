//! The axis table: the JSON form of a panel, in the format of the Misviz data set with optional keys added.

use std::collections::BTreeMap;

use kurbo::Rect;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::model::{Axis, AxisName, Bar, ChartType, Entry, Panel, Placement, Series, Tick};
use super::series::is_default;

/// A box as `[x, y, width, height]`.
pub mod region {
    use kurbo::Rect;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// To a tenth of a unit.
    pub fn to_array(region: Rect) -> [f64; 4] {
        [region.x0, region.y0, region.width(), region.height()].map(|it| (it * 10.0).round() / 10.0)
    }

    pub(super) fn from_array([x, y, width, height]: [f64; 4]) -> Rect {
        Rect::from_origin_size((x, y), (width, height))
    }

    pub(crate) fn serialize<S: Serializer>(region: &Rect, serializer: S) -> Result<S::Ok, S::Error> {
        to_array(*region).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rect, D::Error> {
        Deserialize::deserialize(deserializer).map(from_array)
    }
}

/// One row per tick, stored by column.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Table {
    axis: Vec<AxisName>,
    label: Vec<Value>,
    relative_position: Vec<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    chart_type: Option<ChartType>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    titles: BTreeMap<AxisName, Option<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    offsets: BTreeMap<AxisName, Option<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    baseline: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    confidence: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    bars: Vec<Bar>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    series: Vec<Series>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    legend: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    side_titles: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    shares_axis: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tilted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    depth: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    stepped: f64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    placement: BTreeMap<AxisName, Placement>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    region: Option<[f64; 4]>,
}

impl From<Panel> for Table {
    fn from(panel: Panel) -> Self {
        let Panel {
            chart_type,
            title,
            axes,
            baseline,
            bars,
            series,
            legend,
            side_titles,
            shares_axis,
            tilted,
            depth,
            stepped,
            region,
        } = panel;
        let written = |text: String| Some(text).filter(|text| !text.is_empty());
        let region = region.map(region::to_array);
        let mut table = Self { chart_type, title: written(title), baseline, bars, region, ..Self::default() };
        table = Self { series, legend, side_titles, shares_axis, tilted, depth, stepped, ..table };
        let mut confidences = Vec::new();
        for Axis { name, ticks, title, offset, placement } in axes {
            for tick in ticks {
                table.axis.push(name);
                table.label.push(tick.label.into());
                table.relative_position.push(tick.position);
                confidences.push(tick.confidence);
            }
            table.titles.extend(written(title).map(|title| (name, Some(title))));
            table.offsets.extend(written(offset).map(|offset| (name, Some(offset))));
            table.placement.extend(placement.map(|placement| (name, placement)));
        }
        Self { confidence: confidences.iter().any(|it| *it < 1.0).then_some(confidences), ..table }
    }
}

impl TryFrom<Table> for Panel {
    type Error = String;

    fn try_from(mut table: Table) -> Result<Self, String> {
        let rows = table.axis.len();
        let confidence = table.confidence.unwrap_or_else(|| vec![1.0; rows]);
        let columns = [
            ("label", table.label.len()),
            ("relative_position", table.relative_position.len()),
            ("confidence", confidence.len()),
        ];
        if let Some((name, length)) = columns.iter().find(|(_, length)| *length != rows) {
            return Err(format!("`axis` has {rows} entries, but `{name}` has {length}"));
        }
        let mut ticks: BTreeMap<AxisName, Vec<Tick>> = BTreeMap::new();
        for (row, label) in table.label.into_iter().enumerate() {
            let label = match label {
                Value::String(text) => text,
                // Data frames write whole numbers as `2019.0`.
                Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), |it| it.to_string()),
                Value::Null => String::new(),
                other => return Err(format!("label {} is {other}, not text or a number", row + 1)),
            };
            let tick = Tick { label, position: table.relative_position[row], confidence: confidence[row] };
            ticks.entry(table.axis[row]).or_default().push(tick);
        }
        let axes = ticks.into_iter().map(|(name, mut ticks)| {
            ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
            if let Some([tick, _]) = ticks.windows(2).find(|pair| pair[0].position == pair[1].position) {
                return Err(format!("two ticks of `{name}` have the position {}", tick.position));
            }
            let [title, offset] =
                [&mut table.titles, &mut table.offsets].map(|it| it.remove(&name).flatten().unwrap_or_default());
            if !offset.is_empty() && crate::label::Offset::parse(&offset).is_none() {
                return Err(format!(
                    "the offset of `{name}` is {offset:?}, not a form such as \"1e6\", \"×10^3\" or \"+1e6\""
                ));
            }
            Ok(Axis { name, ticks, title, offset, placement: table.placement.remove(&name) })
        });
        let axes = axes.collect::<Result<_, _>>()?;
        let region: Option<Rect> = table.region.map(region::from_array);
        let Table {
            chart_type, baseline, bars, series, legend, side_titles, shares_axis, tilted, depth, stepped, ..
        } = table;
        Ok(Self {
            chart_type,
            title: table.title.unwrap_or_default(),
            axes,
            baseline,
            bars,
            series,
            legend,
            side_titles,
            shares_axis,
            tilted,
            depth,
            stepped,
            region,
        })
    }
}
