//! Runs a detector over a data set.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Arguments, Log, typed};
use crate::cli::FileError;
use crate::cli::language_model::LanguageModel;
use crate::cli::worker::{ImageTask, Reader, Task};
use crate::cli::{Exit, Failure, inputs, pool};
use crate::eval::dataset::Sample;
use crate::eval::detection::{Scores, Verdict};
use crate::mllm::detect;
use crate::model::Figure;
use crate::rules::{RuleSet, Rules};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Detector {
    /// chartlint's own rules
    #[default]
    Rules,
    /// The linter from the Misviz paper
    Paper,
    /// The classifier from the Misviz paper; with --axes none, its image-only variant
    Classifier,
    /// A language model, given the definitions of the twelve misleaders
    Mllm,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Axes {
    /// The axes that --extractor reads from the image
    Extracted,
    /// The ground-truth axes in each record's axis_path
    Truth,
    /// No axes, for a detector that looks at the image
    None,
}

struct DetectorRun<'a> {
    arguments: &'a Arguments,
    axes: Axes,
    rules: Rules,
    model: Option<LanguageModel>,
}

impl DetectorRun<'_> {
    fn figures(&self, record: &Sample, image: &[u8], reader: &mut Reader) -> Result<Vec<Figure>, FileError> {
        // The paper's linter uses the extractor's axes unchecked. Other detectors get confirmed labels.
        let mut read = |bytes: &[u8]| {
            let answer = match self.arguments.detector {
                Detector::Paper => reader.run(Task::Axes, bytes),
                _ => reader.confirmed(Task::Read, bytes, &self.rules),
            };
            answer.whole().map(|answer| answer.figures)
        };
        match (self.axes, &record.axis_path) {
            (Axes::None, _) => Ok(Vec::new()),
            (Axes::Extracted, _) => read(image),
            (Axes::Truth, None) => Err(FileError::NoAxisPath),
            (Axes::Truth, Some(path)) => {
                let table = inputs::read(&self.arguments.resolve(path));
                table.and_then(|table| read(&table)).map_err(|cause| cause.at(path))
            }
        }
    }

    /// The ids of the rules that the detector predicts, and whether it could read the chart.
    fn detect(&self, record: &Sample, reader: &mut Reader) -> Result<(BTreeSet<String>, bool), FileError> {
        let image = inputs::read(&self.arguments.resolve(&record.image_path))?;
        let figures = self.figures(record, &image, reader)?;
        if let Some(model) = &self.model {
            let (rules, measured) = (Vec::from_iter(self.rules.iter()), figures.first().map(|it| (it, &[][..])));
            let claims =
                model.ask(&detect::prompt(reader.portrait(&image, None)?.base64, &rules, measured), detect::claims)?;
            return Ok((claims.iter().map(|claim| claim.rule.into()).collect(), true));
        }
        let has_panels = figures.iter().any(|figure| !figure.chart.panels.is_empty());
        if self.arguments.detector == Detector::Classifier {
            let panels = figures.into_iter().flat_map(|figure| figure.chart.panels).collect();
            let look = ImageTask::Classify((self.axes != Axes::None).then_some(panels));
            let named = reader.run(Task::Images(look), &image).whole()?.misleaders.into_iter().next();
            let named = named.ok_or(FileError::NoPicture("the classifier"))?;
            return Ok((named.into_iter().collect(), has_panels || self.axes == Axes::None));
        }
        let mut named = BTreeSet::new();
        for Figure { origin, chart } in &figures {
            let findings = self.rules.check(&chart.panels, origin)?;
            named.extend(findings.into_iter().map(|finding| finding.rule));
        }
        Ok((named, has_panels))
    }
}

pub fn run(arguments: &Arguments, records: &[Sample]) -> Result<Exit, Failure> {
    let Arguments { detector, asking, .. } = arguments;
    let axes = arguments.axes.unwrap_or(if *detector == Detector::Mllm { Axes::None } else { Axes::Extracted });
    if axes == Axes::None && matches!(detector, Detector::Rules | Detector::Paper) {
        return Err(Failure::Usage("rules need axes: --axes none is for the classifier and the language model".into()));
    }
    let labelled: Result<Vec<_>, _> = records.iter().map(|record| Ok((record, record.misleaders()?))).collect();
    let labelled = labelled.map_err(|cause| arguments.error(cause))?;
    let rules = Rules::of(if *detector == Detector::Paper { RuleSet::Paper } else { RuleSet::Builtin }, &[])?;
    let model = (*detector == Detector::Mllm).then(|| asking.model()).transpose()?;
    let (trial, mut log, mut verdicts) =
        (DetectorRun { arguments, axes, rules, model }, Log::open(arguments)?, Vec::new());
    pool::each(
        &labelled,
        &asking.reading,
        |(record, _), reader| trial.detect(record, reader),
        |(record, truth), detected| match detected {
            Err(cause) => log.error(&record.image_path, &cause.to_string()),
            Ok((predicted, read)) => {
                log.outcome(
                    &json!({"image_path": record.image_path, "truth": truth, "predicted": predicted, "read": read}),
                )?;
                verdicts.push(Verdict { truth: truth.clone(), predicted, read });
                Ok(())
            }
        },
    )?;
    let setting = json!({
        "detector": typed(detector), "axes": typed(&axes), "model": trial.model.as_ref().map(LanguageModel::name),
        "extractor": (axes == Axes::Extracted).then(|| typed(&asking.reading.extractor)),
    });
    log.finish(arguments, setting, Scores::of(&verdicts))
}
