//! Asks a language model about one chart, using any correction method. Shared by `ask` and `eval`.

use std::path::Path;

use base64::Engine;

use super::FileError;
use super::choice::{self, FigureChoice};
use super::inputs;
use super::language_model::{LanguageModel, MllmOptions};
use super::read_options::{Extractor, ReadOptions};
use super::worker::{PICTURE_SIDE, Reader};
use crate::data::NoData;
use crate::mllm::MllmError;
use crate::mllm::correct::{self, Method, QuestionContext};
use crate::model::Figure;
use crate::redraw::FigureData;
use crate::rules::{Finding, Rules};

/// Where a chart's data table comes from.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TableSource {
    /// chartlint's own measurement of the bars, lines and other marks
    Builtin,
    /// DePlot, whose weights (1.1 GB) are downloaded on first use
    #[cfg(feature = "deplot")]
    Deplot,
    /// The language model, in a separate request
    Model,
}

/// The options that `ask` and `eval` share.
#[derive(clap::Args)]
pub struct QuestionOptions {
    #[command(flatten)]
    pub reading: ReadOptions,
    /// Where the data table comes from, for methods that use one [default: as --extractor]
    #[arg(long, value_enum, value_name = "SOURCE")]
    pub table_from: Option<TableSource>,
    /// Do not read or write the cache of language model replies
    #[arg(long, alias = "isolated")]
    no_cache: bool,
    #[command(flatten)]
    limits: MllmOptions,
}

impl QuestionOptions {
    pub fn model(&self) -> Result<LanguageModel, MllmError> {
        LanguageModel::open(&self.limits, !self.no_cache)
    }
}

/// Why a question got no answer.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Unanswered {
    /// The chart did not yield the table that the method needs.
    #[error("no table could be read: {0}")]
    NoTable(NoData),
    /// The chart did not yield the axes that the method needs.
    #[error("no axes could be read")]
    NoAxes,
    /// The file, the server or the model failed, which must not count against the method.
    #[error(transparent)]
    Failed(#[from] FileError),
}

impl From<MllmError> for Unanswered {
    fn from(cause: MllmError) -> Self {
        Self::Failed(cause.into())
    }
}

/// A model's answer.
pub struct Reply {
    pub text: String,
    /// The method actually used, after `auto` and any fallback were resolved.
    pub method: Method,
    /// Warnings about what could not be read, and so was not given to the model.
    pub gaps: Vec<String>,
}

/// A question session on one chart. The chart's image and data table are computed on first use, then reused.
pub struct Questioner<'a> {
    asking: &'a QuestionOptions,
    model: &'a LanguageModel,
    reader: &'a mut Reader,
    bytes: Vec<u8>,
    figure: Figure,
    pub findings: Vec<Finding>,
    picture: Option<String>,
    figure_data: Option<Result<FigureData, Unanswered>>,
}

impl<'a> Questioner<'a> {
    pub fn open(
        path: &Path,
        choice: &FigureChoice,
        asking: &'a QuestionOptions,
        model: &'a LanguageModel,
        reader: &'a mut Reader,
    ) -> Result<Self, FileError> {
        let bytes = inputs::read(path)?;
        let figure = choice::only(choice.figures(super::worker::Task::Data, &bytes, reader)?)?;
        let findings = Rules::default().check(&figure.chart.panels, &figure.origin)?;
        Ok(Self { asking, model, reader, bytes, figure, findings, picture: None, figure_data: None })
    }

    fn picture(&mut self) -> Result<String, FileError> {
        let known = self.picture.take();
        let draw = || self.reader.portrait(&self.bytes, Some(&self.figure.origin.location)).map(|it| it.base64);
        let picture = known.map_or_else(draw, Ok)?;
        Ok(self.picture.insert(picture).clone())
    }

    fn read_figure_data(&mut self) -> Result<FigureData, Unanswered> {
        let extractor = match self.asking.table_from {
            Some(TableSource::Model) => {
                let prompt = correct::table_prompt(self.picture()?);
                return Ok(self.model.ask(&prompt, |reply| correct::table(reply, &self.figure.chart))?);
            }
            Some(TableSource::Builtin) => Extractor::Builtin,
            #[cfg(feature = "deplot")]
            Some(TableSource::Deplot) => Extractor::Deplot,
            None => self.asking.reading.extractor,
        };
        let figure_data = self.reader.figure_data(&self.figure, extractor, &self.bytes)?;
        figure_data.map_err(Unanswered::NoTable)
    }

    fn figure_data(&mut self) -> Result<FigureData, Unanswered> {
        let figure_data = self.figure_data.take().unwrap_or_else(|| self.read_figure_data());
        self.figure_data.insert(figure_data).clone()
    }

    /// Returns the method to use, its table and any warnings. `auto` and `redraw` fall back if there is no table.
    fn settle(&mut self, method: Method) -> Result<(Method, Option<FigureData>, Vec<String>), Unanswered> {
        match method {
            Method::None | Method::Warning | Method::Axes => return Ok((method, None, Vec::new())),
            Method::Auto if self.findings.is_empty() => {
                let unread =
                    self.figure.chart.has_gaps().then(|| "the chart could not be checked for misleaders".into());
                return Ok((Method::None, None, unread.into_iter().collect()));
            }
            _ => {}
        }
        Ok(match (method, self.figure_data()) {
            (Method::Auto, Ok(figure_data)) if figure_data.gaps.is_empty() => {
                (Method::TableOnly, Some(figure_data), Vec::new())
            }
            (Method::Auto, Ok(figure_data)) => (Method::Warning, None, figure_data.gaps),
            (Method::Auto, Err(cause @ Unanswered::NoTable(_))) => (Method::Warning, None, vec![cause.to_string()]),
            (Method::Redraw, Err(cause @ Unanswered::NoTable(_))) => (Method::None, None, vec![cause.to_string()]),
            (_, figure_data) => figure_data.map(|figure_data| (method, Some(figure_data.clone()), figure_data.gaps))?,
        })
    }

    pub fn ask(&mut self, question: &str, choices: &[String], method: Method) -> Result<Reply, Unanswered> {
        let (method, figure_data, gaps) = self.settle(method)?;
        let has_axes = matches!(method, Method::Axes | Method::AxesTable);
        if has_axes && self.figure.chart.panels.is_empty() {
            return Err(Unanswered::NoAxes);
        }
        let image = match (method, &figure_data) {
            (Method::TableOnly, _) => None,
            (Method::Redraw, Some(figure_data)) => {
                let png =
                    self.reader.redraw(figure_data, &self.findings)?.png(PICTURE_SIDE).map_err(FileError::from)?;
                Some(base64::engine::general_purpose::STANDARD.encode(png))
            }
            _ => Some(self.picture()?),
        };
        let aids = QuestionContext {
            image,
            warnings: if method == Method::Warning { &self.findings } else { &[] },
            axes: if has_axes { &self.figure.chart.panels } else { &[] },
            figure_data: figure_data.as_ref().filter(|_| method != Method::Redraw),
        };
        let text = self.model.ask(&correct::prompt(question, choices, aids), |reply| Ok(reply.to_owned()))?;
        Ok(Reply { text, method, gaps })
    }
}
