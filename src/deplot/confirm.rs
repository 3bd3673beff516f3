//! Cross-checks the built-in OCR's tick labels against DePlot's.
//!
//! A tick that DePlot skips, invents or misreads would look like a misleading axis. So the built-in reader's ticks and
//! positions are kept, and a tick keeps its label only if DePlot read the same text there.

use crate::model::{Axis, AxisName, Panel};

/// The confidence of a label that both readers give, unless the built-in one is surer.
const AGREED: f64 = 0.99;

/// Blanks the labels that DePlot did not confirm. Returns whether every axis kept at least half of its labels.
pub fn labels(panel: &mut Panel, read: &[Axis]) -> bool {
    let mut is_read = true;
    for axis in &mut panel.axes {
        let count = |axis: &Axis| axis.ticks.iter().filter(|tick| !tick.label.text.is_empty()).count();
        let (before, agreed) = (count(axis), agreement(axis, read));
        for (tick, agreed) in axis.ticks.iter_mut().zip(agreed) {
            if agreed {
                tick.label.confidence = tick.label.confidence.max(AGREED);
            } else {
                tick.label.text.clear();
            }
        }
        is_read &= 2 * count(axis) >= before;
    }
    is_read
}

/// For each tick of `axis`, whether DePlot read the same label closer to that tick than to any other.
fn agreement(axis: &Axis, read: &[Axis]) -> Vec<bool> {
    let (own, mut agreed) = (places(axis), vec![false; axis.ticks.len()]);
    // The readers may differ on whether a lone axis on the right is the first or the second.
    for other in read.iter().filter(|other| (other.name == AxisName::X) == (axis.name == AxisName::X)) {
        for (tick, place) in other.ticks.iter().zip(places(other)) {
            let nearest = (0..own.len()).min_by(|&a, &b| (own[a] - place).abs().total_cmp(&(own[b] - place).abs()));
            if let Some(index) = nearest.filter(|index| is_same(&axis.ticks[*index].label.text, &tick.label.text)) {
                agreed[index] = true;
            }
        }
    }
    agreed
}

/// Each tick's place in the picture.
fn places(axis: &Axis) -> Vec<f64> {
    let (origin, unit) = axis.placement.as_ref().map_or((0.0, 1.0), |it| (it.origin, it.unit));
    axis.ticks.iter().map(|tick| origin + tick.position * unit).collect()
}

/// Compares labels, ignoring spaces, case and the kind of dash, which OCR cannot read reliably.
fn is_same(a: &str, b: &str) -> bool {
    let plain = |text: &str| -> String {
        text.to_lowercase().replace(['−', '–', '—'], "-").replace('’', "'").split_whitespace().collect()
    };
    !a.is_empty() && plain(a) == plain(b)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::rules::Rules;

    /// Bars over an axis with these labels at these heights in pixels.
    fn bars(ticks: &[(&str, f64)], unit: f64) -> Panel {
        let table = json!({
            "axis": vec!["y1"; ticks.len()],
            "label": ticks.iter().map(|tick| tick.0).collect::<Vec<_>>(),
            "relative_position": ticks.iter().map(|tick| tick.1 / unit).collect::<Vec<_>>(),
            "chart_type": "bar",
            "baseline": 0,
            "titles": {"y1": "Sales"},
            "placement": {"y1": {"region": [0, 0, 9, 99], "origin": 0, "unit": unit, "slack": 0.05, "ruled": true}},
        });
        crate::axis_table::AxisTable::parse(table).unwrap()
    }

    fn even<'a>(labels: &[&'a str]) -> Vec<(&'a str, f64)> {
        labels.iter().zip(0..).map(|(label, step)| (*label, f64::from(20 * step))).collect()
    }

    fn rules_that_fire(panel: Panel) -> Vec<String> {
        let findings = Rules::default().check(&[panel], &Default::default()).unwrap();
        findings.into_iter().map(|finding| finding.rule).collect()
    }

    #[test]
    fn a_slip_of_deplot_is_no_finding() {
        let drawn = even(&["0", "10", "20", "30", "40"]);
        let slips = [
            ("the first skipped", drawn[1..].to_vec()),
            ("one skipped, and the gap closed", even(&["0", "10", "20", "40"])),
            ("one invented", [&drawn[..], &[("90", 100.0)]].concat()),
            ("one misread", even(&["0", "10", "20", "80", "40"])),
            ("two swapped", even(&["0", "20", "10", "30", "40"])),
        ];
        for (slip, read) in slips {
            let mut panel = bars(&drawn, 20.0);
            assert!(labels(&mut panel, &bars(&read, 7.0).axes), "{slip}");
            assert_eq!(rules_that_fire(panel), [""; 0], "{slip}");
        }
    }

    #[test]
    fn a_fault_that_both_readers_see_is_one() {
        let mut panel = bars(&even(&["−90", "−85", "−80", "−75"]), 20.0);
        assert!(labels(&mut panel, &bars(&[("-90", 2.0), ("-85", 19.0), ("- 80", 43.0), ("-75", 60.0)], 17.0).axes));
        assert_eq!(rules_that_fire(panel), ["truncated-axis"]);
    }

    #[test]
    fn an_axis_that_deplot_missed_is_not_read() {
        let mut panel = bars(&even(&["90", "95", "100"]), 20.0);
        assert!(!labels(&mut panel, &[]));
        assert!(!panel.says_anything());
    }
}
