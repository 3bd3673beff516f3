//! `chartlint rule --facts FILE`: prints the facts (measurements) that rules see for a file's charts.

use std::path::Path;

use serde_json::{Value, json};

use super::choice::FigureChoice;
use super::worker::{Reader, Task};
use super::{Exit, Failure, FileError, inputs, print, tell_of};
use crate::data::NoData;
use crate::report::printable;

/// A heading, then one `variable.fact = value` line per fact, written as in a CEL condition.
fn block(heading: &str, variable: &str, facts: &Value) -> String {
    let lines = facts.as_object().into_iter().flatten().map(|(name, value)| format!("{variable}.{name} = {value}"));
    [format!("# {heading}")].into_iter().chain(lines).map(|line| printable(&line).into_owned() + "\n").collect()
}

pub fn run(file: &Path) -> Result<Exit, Failure> {
    let (path, mut blocks) = (file.to_string_lossy(), Vec::new());
    let figures = inputs::read(file)
        .and_then(|bytes| FigureChoice::default().figures(Task::Read, &bytes, &mut Reader::default()));
    let figures = figures.map_err(|cause| cause.at(&path))?;
    for figure in &figures {
        for (number, panel) in (1..).zip(&figure.chart.panels) {
            let (facts, heading) = (crate::facts::measure(panel), figure.placed(&format!("panel {number}")));
            blocks.push(block(&heading, "panel", &json!(facts.panel)));
            for (axis, facts) in panel.axes.iter().zip(&facts.axes) {
                blocks.push(block(&format!("{heading}, axis {}", axis.name), "axis", &json!(facts)));
            }
            for facts in crate::facts::of_series(panel) {
                blocks.push(block(&format!("{heading}, series {}", facts.number), "series", &json!(facts)));
            }
        }
        let whole = json!(crate::facts::FigureFacts::of(&figure.chart.panels));
        blocks.extend((!figure.chart.panels.is_empty()).then(|| block(&figure.placed("figure"), "figure", &whole)));
        for reason in figure.chart.gaps() {
            tell_of("warning", &path, &figure.placed(&format!("a chart could not be read: {reason}")));
        }
    }
    if blocks.is_empty() {
        let is_unread = figures.iter().any(|figure| figure.chart.has_gaps());
        let cause = if is_unread { FileError::NoPanel } else { NoData::NoChart.into() };
        return Err(cause.at(path).into());
    }
    print(blocks.join("\n"))
}
