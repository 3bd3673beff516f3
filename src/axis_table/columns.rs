//! A panel's axes as the columns of its table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_default;
use crate::label::Offset;
use crate::model::{Axis, AxisName, DeclaredScale, Label, Placement, Region, ScaleType, Tick};

#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
struct PlacementRow {
    region: Region,
    origin: f64,
    unit: f64,
    slack: f64,
    ruled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    breaks: Vec<f64>,
}

impl PlacementRow {
    fn of(&Placement { region, origin, unit, slack, ruled, ref breaks }: &Placement) -> Self {
        Self { region: region.into(), origin, unit, slack, ruled, breaks: breaks.clone() }
    }

    fn into_placement(self) -> Placement {
        let Self { region, origin, unit, slack, ruled, breaks } = self;
        Placement { region: region.into(), origin, unit, slack, ruled, breaks }
    }
}

/// The reason that a declared scale cannot be applied to the ticks of its axis, or `None` if it can.
fn flaw(scale: &DeclaredScale, ticks: &[Tick]) -> Option<&'static str> {
    let [first, last] = scale.domain;
    let flaws = [
        (ticks.len() < 2, "needs two ticks"),
        (first == last, "has an empty domain"),
        (scale.scale_type == ScaleType::Log && first.min(last) <= 0.0, "is logarithmic, so its domain must be above 0"),
    ];
    flaws.into_iter().find(|it| it.0).map(|it| it.1)
}

/// Why the columns of an axis table cannot be converted to axes.
#[derive(Debug, thiserror::Error)]
pub(super) enum ColumnError {
    #[error("`axis` has {rows} entries, but `{column}` has {length}")]
    UnequalLengths { rows: usize, column: &'static str, length: usize },
    #[error("label {row} is {value}, not text or a number")]
    Label { row: usize, value: Value },
    #[error("two ticks of `{0}` have the position {1}")]
    SamePosition(AxisName, f64),
    #[error("the offset of `{0}` is {1:?}, not a form such as \"1e6\", \"×10^3\" or \"+1e6\"")]
    Offset(AxisName, String),
    #[error("the scale of `{0}` {1}")]
    Scale(AxisName, &'static str),
}

/// Parallel arrays with one entry per tick, followed by maps with one entry per axis.
#[derive(Serialize, Deserialize, JsonSchema)]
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
    scales: BTreeMap<AxisName, DeclaredScale>,
    #[serde(default, skip_serializing_if = "is_default")]
    placement: BTreeMap<AxisName, PlacementRow>,
}

impl Columns {
    pub(super) fn of(axes: &[Axis]) -> Self {
        let ticks = || axes.iter().flat_map(|axis| &axis.ticks);
        let written = |text: fn(&Axis) -> &String| {
            axes.iter()
                .filter(|axis| !text(axis).is_empty())
                .map(|axis| (axis.name, Some(text(axis).clone())))
                .collect()
        };
        Self {
            axis: axes.iter().flat_map(|axis| vec![axis.name; axis.ticks.len()]).collect(),
            label: ticks().map(|tick| tick.label.text.as_str().into()).collect(),
            relative_position: ticks().map(|tick| tick.position).collect(),
            confidence: ticks()
                .any(|tick| tick.label.confidence < 1.0)
                .then(|| ticks().map(|tick| tick.label.confidence).collect()),
            titles: written(|axis| &axis.title),
            offsets: written(|axis| &axis.offset),
            scales: axes.iter().filter_map(|axis| Some((axis.name, axis.declared?))).collect(),
            placement: axes.iter().filter_map(|it| Some((it.name, PlacementRow::of(it.placement.as_ref()?)))).collect(),
        }
    }

    pub(super) fn into_axes(self) -> Result<Vec<Axis>, ColumnError> {
        let Self { axis, label, relative_position, confidence, mut titles, mut offsets, scales, mut placement } = self;
        let rows = axis.len();
        let confidence = confidence.unwrap_or_else(|| vec![1.0; rows]);
        let lengths =
            [("label", label.len()), ("relative_position", relative_position.len()), ("confidence", confidence.len())];
        if let Some(&(column, length)) = lengths.iter().find(|(_, length)| *length != rows) {
            return Err(ColumnError::UnequalLengths { rows, column, length });
        }
        let mut ticks: BTreeMap<AxisName, Vec<Tick>> = BTreeMap::new();
        for (row, label) in label.into_iter().enumerate() {
            let text = match label {
                Value::String(text) => text,
                // Data frames write whole numbers as `2019.0`.
                Value::Number(number) => number.as_f64().map_or_else(|| number.to_string(), |it| it.to_string()),
                Value::Null => String::new(),
                value => return Err(ColumnError::Label { row: row + 1, value }),
            };
            let tick = Tick {
                label: Label { text, confidence: confidence[row], drawn: None },
                position: relative_position[row],
            };
            ticks.entry(axis[row]).or_default().push(tick);
        }
        scales.keys().for_each(|name| _ = ticks.entry(*name).or_default());
        let axes = ticks.into_iter().map(|(name, mut ticks)| {
            ticks.sort_by(|a, b| a.position.total_cmp(&b.position));
            if let Some([tick, _]) = ticks.windows(2).find(|pair| pair[0].position == pair[1].position) {
                return Err(ColumnError::SamePosition(name, tick.position));
            }
            let [title, offset] = [&mut titles, &mut offsets].map(|it| it.remove(&name).flatten().unwrap_or_default());
            if !offset.is_empty() && Offset::parse(&offset).is_none() {
                return Err(ColumnError::Offset(name, offset));
            }
            let declared = scales.get(&name).copied();
            if let Some(flaw) = declared.and_then(|scale| flaw(&scale, &ticks)) {
                return Err(ColumnError::Scale(name, flaw));
            }
            let placement = placement.remove(&name).map(PlacementRow::into_placement);
            Ok(Axis { name, ticks, title, offset, declared, placement })
        });
        axes.collect()
    }
}
