use serde_json::{Value, json};

use super::{Data, NoData};
use crate::axis_table::panel_of;

/// Bars at the positions 0, 1 and so on, which end at these positions of the value axis.
fn bars(ends: &[f64]) -> Value {
    let bar = |(at, end): (i32, &f64)| json!({"span": [f64::from(at) - 0.4, f64::from(at) + 0.4], "length": end});
    json!({"chart_type": "bar", "bars": Value::from_iter((0..).zip(ends).map(bar))})
}

#[test]
fn values_are_read_through_the_scale_of_their_axis() {
    let cases = [
        ("0|10|20", [0.5, 2.0], [5.0, 20.0]),
        ("90|95|100", [0.4, 1.6], [92.0, 98.0]),
        ("1|10|100|1000", [1.0, 3.0], [10.0, 1000.0]),
        ("0|1k|2k", [0.5, 1.5], [500.0, 1500.0]),
        // With no one scale, a reader goes by the two labels around the bar's end.
        ("0|10|20|100|110", [0.5, 2.5], [5.0, 60.0]),
    ];
    for (labels, ends, values) in cases {
        let data = Data::of(&panel_of(&[("x", "Oak|Elm"), ("y1", labels)], bars(&ends))).unwrap();
        assert_eq!(data.keys, ["Oak", "Elm"], "{labels}");
        assert_eq!(data.columns[0].cells, values.map(Some), "{labels}");
    }
}

#[test]
fn a_panel_without_data_says_why() {
    let both = [("x", "Oak|Elm"), ("y1", "0|10")];
    let cases = [
        (&both[..], json!({"chart_type": "heatmap"}), NoData::ColourEncoded),
        (&both[..], json!({"chart_type": "range-bar"}), NoData::RangeBars),
        (&both[..], json!({"chart_type": "line"}), NoData::NoMarks),
        (
            &both[..1],
            bars(&[1.0, 2.0]),
            NoData::OnlyGaps(vec!["a bar of series 1 has no value that could be read".into()]),
        ),
    ];
    for (axes, table, reason) in cases {
        assert_eq!(Data::of(&panel_of(axes, table)), Err(reason));
    }
}
