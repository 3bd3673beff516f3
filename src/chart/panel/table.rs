//! The axis table: the JSON form of a panel, in the format of the Misviz data set with optional keys added.

use std::collections::BTreeMap;

use kurbo::Rect;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{Axis, AxisName, Placement, Tick, is_default};
use crate::label::Offset;

/// A box as `[x, y, width, height]`.
pub mod region {
    use super::*;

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

/// The same of a box that may be missing.
pub(super) mod optional_region {
    use super::*;

    pub fn serialize<S: Serializer>(region: &Option<Rect>, serializer: S) -> Result<S::Ok, S::Error> {
        region.map(region::to_array).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rect>, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(region::from_array))
    }
}

/// A panel's axes as the columns of its table.
pub(super) mod columns {
    use super::*;

    pub fn serialize<S: Serializer>(axes: &[Axis], serializer: S) -> Result<S::Ok, S::Error> {
        Columns::of(axes).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Axis>, D::Error> {
        Columns::deserialize(deserializer)?.into_axes().map_err(serde::de::Error::custom)
    }
}

/// Data frames write missing text as `null`.
pub(super) fn null_as_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// One row per tick, and what is known of each axis as a whole.
#[derive(Serialize, Deserialize, schemars::JsonSchema)]
pub(super) struct Columns {
    axis: Vec<AxisName>,
    label: Vec<Value>,
    relative_position: Vec<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    confidence: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "is_default")]
    titles: BTreeMap<AxisName, Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    offsets: BTreeMap<AxisName, Option<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    placement: BTreeMap<AxisName, Placement>,
}

impl Columns {
    fn of(axes: &[Axis]) -> Self {
        let ticks = || axes.iter().flat_map(|axis| &axis.ticks);
        let written = |text: fn(&Axis) -> &String| {
            axes.iter()
                .filter(|axis| !text(axis).is_empty())
                .map(|axis| (axis.name, Some(text(axis).clone())))
                .collect()
        };
        Self {
            axis: axes.iter().flat_map(|axis| vec![axis.name; axis.ticks.len()]).collect(),
            label: ticks().map(|tick| tick.label.as_str().into()).collect(),
            relative_position: ticks().map(|tick| tick.position).collect(),
            confidence: ticks()
                .any(|tick| tick.confidence < 1.0)
                .then(|| ticks().map(|tick| tick.confidence).collect()),
            titles: written(|axis| &axis.title),
            offsets: written(|axis| &axis.offset),
            placement: axes.iter().filter_map(|axis| Some((axis.name, axis.placement.clone()?))).collect(),
        }
    }

    fn into_axes(self) -> Result<Vec<Axis>, String> {
        let Self { axis, label, relative_position, confidence, mut titles, mut offsets, mut placement } = self;
        let rows = axis.len();
        let confidence = confidence.unwrap_or_else(|| vec![1.0; rows]);
        let lengths =
            [("label", label.len()), ("relative_position", relative_position.len()), ("confidence", confidence.len())];
        if let Some((name, length)) = lengths.iter().find(|(_, length)| *length != rows) {
            return Err(format!("`axis` has {rows} entries, but `{name}` has {length}"));
        }
        let mut ticks: BTreeMap<AxisName, Vec<Tick>> = BTreeMap::new();
        for (row, label) in label.into_iter().enumerate() {
            let label = match label {
                Value::String(text) => text,
                // Data frames write whole numbers as `2019.0`.
                Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), |it| it.to_string()),
                Value::Null => String::new(),
                other => return Err(format!("label {} is {other}, not text or a number", row + 1)),
            };
            let tick = Tick { label, position: relative_position[row], confidence: confidence[row] };
            ticks.entry(axis[row]).or_default().push(tick);
        }
        let axes = ticks.into_iter().map(|(name, mut ticks)| {
            ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
            if let Some([tick, _]) = ticks.windows(2).find(|pair| pair[0].position == pair[1].position) {
                return Err(format!("two ticks of `{name}` have the position {}", tick.position));
            }
            let [title, offset] = [&mut titles, &mut offsets].map(|it| it.remove(&name).flatten().unwrap_or_default());
            if !offset.is_empty() && Offset::parse(&offset).is_none() {
                return Err(format!(
                    "the offset of `{name}` is {offset:?}, not a form such as \"1e6\", \"×10^3\" or \"+1e6\""
                ));
            }
            Ok(Axis { name, ticks, title, offset, placement: placement.remove(&name) })
        });
        axes.collect()
    }
}
