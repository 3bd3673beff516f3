use serde_json::{Value, json};

use crate::axis_table::panel_of;

#[track_caller]
fn assert_has(facts: Value, expected: Value, case: &str) {
    for (name, value) in expected.as_object().unwrap() {
        let is_near = facts[name].as_f64().zip(value.as_f64()).is_some_and(|(a, b)| (a - b).abs() < 1e-6);
        assert!(is_near || facts[name] == *value, "{case}: {name} is {}, not {value}", facts[name]);
    }
}

#[test]
fn an_axis_is_measured_from_its_labels() {
    let cases = [
        (
            "0|10|20",
            json!({"kind": "number", "order": "ascending", "scale": "linear", "min": 0, "max": 20, "count": 3}),
        ),
        ("1|10|100|1000", json!({"scale": "log", "whole_numbers": true})),
        ("0|10|20|80|90", json!({"scale": "none", "step_ratio": 6, "densest_step": "20 to 80"})),
        ("2022|2021|2020", json!({"kind": "time", "order": "descending"})),
        ("Apr|Aug|Dec|Feb|Jan", json!({"kind": "time", "sorted_as_text": true})),
        ("0-9|10-19|20-59", json!({"kind": "bins", "bin_ratio": 4, "widest_bin": "20-59"})),
        ("Low|Medium|High", json!({"kind": "ordinal", "order": "ascending"})),
        ("Oak|Elm|Ash", json!({"kind": "names", "order": "none", "count": 0})),
    ];
    for (labels, expected) in cases {
        let facts = super::measure(&panel_of(&[("x", labels)], json!({"chart_type": "line"})));
        assert_has(json!(facts.axes[0]), expected, labels);
    }
}

#[test]
fn the_baseline_of_bars_is_measured() {
    let cases = [
        ("0|50|100", json!({}), json!({"hidden_share": 0})),
        ("80|90|100", json!({}), json!({"hidden_share": 0.8, "baseline": "80"})),
        ("-50|0|50", json!({}), json!({"hidden_share": 0})),
        ("0|1|2", json!({"offsets": {"y1": "+8"}}), json!({"hidden_share": 0.8, "min": 8})),
    ];
    for (labels, mut table, expected) in cases {
        table["chart_type"] = json!("bar");
        assert_has(json!(super::measure(&panel_of(&[("y1", labels)], table)).axes[0]), expected, labels);
    }
}

#[test]
fn a_second_axis_is_compared_with_the_first() {
    let cases = [
        ("0|10|20", ["", ""], json!({"y2_mirrors": true})),
        ("32|50|68", ["Temperature (°C)", "Temperature (°F)"], json!({"y2_mirrors": false, "y2_converts": true})),
        ("0|300|600", ["Sales", "Staff"], json!({"two_value_scales": true, "y2_mirrors": false, "y2_converts": false})),
        ("0%|50%|100%", ["Count", "Cumulative"], json!({"y2_reaches_whole": true})),
    ];
    for (labels, [y1, y2], expected) in cases {
        let panel = panel_of(
            &[("y1", "0|10|20"), ("y2", labels)],
            json!({"chart_type": "line", "titles": {"y1": y1, "y2": y2}}),
        );
        assert_has(json!(super::measure(&panel).panel), expected, labels);
    }
}
