//! Encodes the facts measured from an axis table as a feature vector for the classifier.

use serde_json::Value;

use crate::facts;
use crate::model::Panel;

/// How a fact becomes a number from 0 to about 1.
#[derive(Clone, Copy)]
enum Coding {
    Flag,
    Is(&'static str),
    Share,
    /// A count or a ratio, on a log scale because small values matter most.
    Size,
}
use Coding::{Flag, Is, Share, Size};

const PANEL: &[(&str, Coding)] = &[
    ("chart_type", Is("bar")),
    ("chart_type", Is("horizontal-bar")),
    ("chart_type", Is("histogram")),
    ("chart_type", Is("line")),
    ("chart_type", Is("area")),
    ("chart_type", Is("scatter")),
    ("two_value_scales", Flag),
    ("y2_mirrors", Flag),
    ("y2_converts", Flag),
    ("y2_reaches_whole", Flag),
];
const AXIS: &[(&str, Coding)] = &[
    ("kind", Is("number")),
    ("kind", Is("time")),
    ("kind", Is("bins")),
    ("kind", Is("ordinal")),
    ("kind", Is("names")),
    ("order", Is("ascending")),
    ("order", Is("descending")),
    ("order", Is("shuffled")),
    ("scale", Is("linear")),
    ("scale", Is("log")),
    ("scale", Is("none")),
    ("measures_length", Flag),
    ("evenly_spaced", Flag),
    ("hidden_share", Share),
    ("count", Size),
    ("step_ratio", Size),
    ("bin_ratio", Size),
];
const AXES: [&str; 2] = ["x", "y1"];
/// Each axis also gives its range as a share of its largest value.
const LENGTH: usize = PANEL.len() + AXES.len() * (AXIS.len() + 1);
/// Counts and ratios are clamped to this.
const LARGEST_SIZE: f64 = 12.0;

/// A fixed-length vector: the element-wise maximum over all panels. A fact that does not apply is 0.
pub fn axis_vector(panels: &[Panel]) -> Vec<f32> {
    let larger = |most: Vec<f32>, own: Vec<f32>| most.into_iter().zip(own).map(|(most, own)| most.max(own)).collect();
    panels.iter().map(of_panel).fold(vec![0.0; LENGTH], larger)
}

fn of_panel(panel: &Panel) -> Vec<f32> {
    let facts = facts::measure(panel);
    let mut vector = coded(&serde_json::to_value(&facts.panel).unwrap_or_default(), PANEL);
    for name in AXES {
        let axis = facts.axes.iter().find(|axis| axis.name == name);
        vector.extend(coded(&serde_json::to_value(axis).unwrap_or_default(), AXIS));
        let range = axis.map_or(0.0, |axis| (axis.max - axis.min) / axis.max.abs().max(axis.min.abs()));
        // The square root separates a range of a few percent from zero.
        vector.push(if range.is_finite() { range.sqrt() as f32 } else { 0.0 });
    }
    vector
}

fn coded(facts: &Value, codings: &[(&str, Coding)]) -> Vec<f32> {
    let number = |name: &str| facts[name].as_f64().unwrap_or(0.0);
    let code = |&(name, coding): &(&str, Coding)| match coding {
        Flag => f64::from(facts[name] == true),
        Is(value) => f64::from(facts[name] == value),
        Share => number(name).clamp(0.0, 1.0),
        Size => number(name).clamp(0.0, LARGEST_SIZE).ln_1p() / LARGEST_SIZE.ln_1p(),
    };
    codings.iter().map(|it| code(it) as f32).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bars(first: u32) -> Panel {
        let table = serde_json::json!({
            "axis": ["y1", "y1"], "label": [first, 100], "relative_position": [0, 1], "chart_type": "bar"
        });
        crate::axis_table::AxisTable::parse(table).unwrap()
    }

    #[test]
    fn every_fact_that_is_named_exists() {
        let facts = facts::measure(&bars(0));
        for (facts, codings) in [(serde_json::json!(facts.panel), PANEL), (serde_json::json!(facts.axes[0]), AXIS)] {
            for (name, _) in codings {
                assert!(!facts[name].is_null(), "{name}");
            }
        }
    }

    #[test]
    fn one_panel_that_is_cut_off_shows_among_others() {
        let hidden = PANEL.len() + AXIS.len() + 1 + AXIS.iter().position(|it| it.0 == "hidden_share").unwrap();
        assert_eq!(of_panel(&bars(0)).len(), LENGTH);
        assert_eq!(axis_vector(&[]), [0.0; LENGTH]);
        assert_eq!(axis_vector(&[bars(0)])[hidden], 0.0);
        assert_eq!(axis_vector(&[bars(0), bars(90)])[hidden], 0.9);
    }
}
