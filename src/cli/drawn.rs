//! `check --drawn-by`: figures that are reported under the script and the line that drew them.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Failure;
use super::inputs::{self, Input};
use crate::config::Configs;
use crate::report::Record;

/// One line of the `--drawn-by` list.
#[derive(Deserialize)]
pub struct DrawnFigure {
    pub figure: PathBuf,
    script: PathBuf,
    line: u32,
}

impl DrawnFigure {
    /// Attributes the record's findings and errors to the script line that drew the figure.
    pub fn place(&self, record: &mut Record) {
        let findings = record.findings.iter_mut().chain(&mut record.allowed);
        findings.for_each(|it| (it.location, it.fix) = (it.location.clone().at(Some((self.line, 1))), None));
        let reasons = record.unreadable.iter_mut().map(|gap| &mut gap.reason);
        for reason in reasons.chain(&mut record.reason).chain(&mut record.error) {
            *reason = format!("the figure of line {}: {reason}", self.line);
        }
    }
}

/// Reads a `--drawn-by` list as one input per figure, each governed by its script's configuration.
pub fn inputs(list: &Path, configs: &mut Configs) -> Result<Vec<Input>, Failure> {
    let (bytes, mut inputs) = (inputs::read(list).map_err(|cause| cause.at(list.display()))?, Vec::new());
    for drawn in serde_json::Deserializer::from_str(&encoding_rs::UTF_8.decode(&bytes).0).into_iter::<DrawnFigure>() {
        let drawn = drawn.map_err(|cause| Failure::DrawnList(list.into(), cause))?;
        let config = configs.governing(&drawn.script)?;
        if !config.excludes(&drawn.script) {
            inputs.push(Input { path: drawn.script.as_path().into(), config, drawn: Some(drawn) });
        }
    }
    Ok(inputs)
}
