//! Puts questions about one chart to a model, by any method. `ask` and `eval` both go through here.

use std::path::Path;

use base64::Engine;

use super::choice::{self, Choice};
use super::inputs;
use super::model::{Model, portrait};
use super::reading::{Extractor, Reading};
use super::worker::Reader;
use crate::Figure;
use crate::mllm::correct::{self, Aids, Method};
use crate::mllm::{Limits, PICTURE_SIDE};
use crate::redraw::Sheet;
use crate::rules::{Finding, Rules};

/// Where a chart's data table comes from.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum TableSource {
    /// The measured marks
    Builtin,
    /// DePlot, whose weights (1.1 GB) are downloaded on first use
    Deplot,
    /// The language model, in a request of its own
    Model,
}

/// The options that `ask` and `eval` share.
#[derive(clap::Args)]
pub struct Asking {
    #[command(flatten)]
    pub reading: Reading,
    /// Where a method's table comes from [default: the extractor]
    #[arg(long, value_enum, value_name = "SOURCE")]
    pub table_from: Option<TableSource>,
    /// Neither read nor write the cache of the model's replies
    #[arg(long, alias = "isolated")]
    no_cache: bool,
    #[command(flatten)]
    limits: Limits,
}

impl Asking {
    pub fn model(&self) -> Result<Model, String> {
        Model::open(&self.limits, !self.no_cache)
    }
}

/// Why a question got no answer.
#[derive(Clone)]
pub enum Unanswered {
    /// The chart did not yield what the method needs.
    Lacking(String),
    /// The file, the server or the model failed, which says nothing of the method.
    Failed(String),
}

impl From<String> for Unanswered {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

/// A model's answer.
pub struct Reply {
    pub text: String,
    /// The method that was used in the end.
    pub method: Method,
    /// What the model was not given.
    pub gaps: Vec<String>,
}

/// One chart, with whatever has been worked out about it so far.
pub struct Shield<'a, 'b> {
    asking: &'a Asking,
    model: &'a Model,
    reader: &'a mut Reader<'b>,
    bytes: Vec<u8>,
    figure: Figure,
    pub findings: Vec<Finding>,
    picture: Option<String>,
    sheet: Option<Result<Sheet, Unanswered>>,
}

impl<'a, 'b> Shield<'a, 'b> {
    pub fn open(
        path: &Path,
        choice: &Choice,
        asking: &'a Asking,
        model: &'a Model,
        reader: &'a mut Reader<'b>,
    ) -> Result<Self, String> {
        let bytes = inputs::read(path)?;
        let figure = choice::only(choice.figures(super::worker::Task::Data, &bytes, reader)?)?;
        let findings = Rules::default().check(&figure.chart.panels, &figure.origin).map_err(|it| it.to_string())?;
        Ok(Self { asking, model, reader, bytes, figure, findings, picture: None, sheet: None })
    }

    fn picture(&mut self) -> Result<String, String> {
        let known = self.picture.take();
        let picture =
            known.map_or_else(|| portrait(&self.bytes, Some(&self.figure.origin.location), self.reader), Ok)?;
        Ok(self.picture.insert(picture).clone())
    }

    fn read_sheet(&mut self) -> Result<Sheet, Unanswered> {
        let extractor = match self.asking.table_from {
            Some(TableSource::Model) => {
                let prompt = correct::table_prompt(self.picture()?);
                return Ok(self.model.ask(&prompt, |reply| correct::table(reply, &self.figure.chart))?);
            }
            Some(TableSource::Builtin) => Extractor::Builtin,
            Some(TableSource::Deplot) => Extractor::Deplot,
            None => self.asking.reading.extractor,
        };
        let sheet = self.reader.sheet(&self.figure, extractor, &self.bytes)?;
        sheet.map_err(|cause| Unanswered::Lacking(format!("no table could be read: {cause}")))
    }

    fn sheet(&mut self) -> Result<Sheet, Unanswered> {
        let sheet = self.sheet.take().unwrap_or_else(|| self.read_sheet());
        self.sheet.insert(sheet).clone()
    }

    /// The method to use, with its table. Those that can do without a table fall back, and say why.
    fn settle(&mut self, method: Method) -> Result<(Method, Option<Sheet>, Vec<String>), Unanswered> {
        match method {
            Method::None | Method::Warning | Method::Axes => return Ok((method, None, Vec::new())),
            Method::Auto if self.findings.is_empty() => {
                let unread =
                    self.figure.chart.has_gaps().then(|| "the chart could not be checked for misleaders".into());
                return Ok((Method::None, None, unread.into_iter().collect()));
            }
            _ => {}
        }
        Ok(match (method, self.sheet()) {
            (Method::Auto, Ok(sheet)) if sheet.gaps.is_empty() => (Method::TableOnly, Some(sheet), Vec::new()),
            (Method::Auto, Ok(sheet)) => (Method::Warning, None, sheet.gaps),
            (Method::Auto, Err(Unanswered::Lacking(cause))) => (Method::Warning, None, vec![cause]),
            (Method::Redraw, Err(Unanswered::Lacking(cause))) => (Method::None, None, vec![cause]),
            (_, sheet) => sheet.map(|sheet| (method, Some(sheet.clone()), sheet.gaps))?,
        })
    }

    pub fn ask(&mut self, question: &str, choices: &[String], method: Method) -> Result<Reply, Unanswered> {
        let (method, sheet, gaps) = self.settle(method)?;
        let has_axes = matches!(method, Method::Axes | Method::AxesTable);
        if has_axes && self.figure.chart.panels.is_empty() {
            return Err(Unanswered::Lacking("no axes could be read".into()));
        }
        let image = match (method, &sheet) {
            (Method::TableOnly, _) => None,
            (Method::Redraw, Some(sheet)) => {
                let png = self.reader.redraw(sheet, &self.findings)?.png(PICTURE_SIDE)?;
                Some(base64::engine::general_purpose::STANDARD.encode(png))
            }
            _ => Some(self.picture()?),
        };
        let aids = Aids {
            image,
            warnings: if method == Method::Warning { &self.findings } else { &[] },
            axes: if has_axes { &self.figure.chart.panels } else { &[] },
            sheet: sheet.as_ref().filter(|_| method != Method::Redraw),
        };
        let text = self.model.ask(&correct::prompt(question, choices, aids), |reply| Ok(reply.to_owned()))?;
        Ok(Reply { text, method, gaps })
    }
}
