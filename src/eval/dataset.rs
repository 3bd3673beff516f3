//! Labelled data sets, as a JSON array of records or as JSON Lines. See `docs/evaluation.md` for the format.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use crate::rules::misleader;
use crate::unknown_name::UnknownName;

/// What is wrong with a data set.
#[derive(Debug, thiserror::Error)]
pub enum DatasetError {
    #[error("the file is not UTF-8 text")]
    NotUtf8,
    #[error("not JSON or JSON Lines: {0}")]
    NotJson(serde_json::Error),
    #[error("it holds no record")]
    Empty,
    #[error("no record has a `question` or `questions`")]
    NoQuestions,
    #[error("the split `{name}` is empty; the data set has {others}")]
    EmptySplit { name: String, others: String },
    #[error("record {0}: {1}")]
    Malformed(usize, serde_json::Error),
    #[error("record {number} ({image_path}): {cause}")]
    Record { number: usize, image_path: String, cause: RecordError },
}

/// What is wrong with one record of a data set.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("{0} is not text or a number")]
    NotText(Value),
    #[error("it has no `misleader`")]
    NoMisleader,
    #[error(transparent)]
    UnknownMisleader(UnknownName),
    #[error("an entry of `questions` has no `question`")]
    NoQuestion,
    #[error("the question {0:?} has no `answer`")]
    NoAnswer(String),
}

/// A JSON string, number or boolean, or a list of them, as strings.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
struct Texts(Vec<String>);

impl TryFrom<Value> for Texts {
    type Error = RecordError;

    fn try_from(value: Value) -> Result<Self, RecordError> {
        let text = |value: Value| match value {
            Value::String(text) => Ok(text),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            other => Err(RecordError::NotText(other)),
        };
        let values = if let Value::Array(values) = value { values } else { vec![value] };
        values.into_iter().map(text).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Debug, Deserialize)]
struct Asked {
    question: Option<String>,
    choices: Option<Texts>,
    #[serde(alias = "best_answer")]
    answer: Option<Texts>,
}

/// A question about a chart.
#[derive(Debug, Clone)]
pub struct Question {
    /// The question as it is sent to the model.
    pub text: String,
    /// The answers to choose from, if any.
    pub choices: Vec<String>,
    /// The right answers, any of which will do.
    pub answers: Vec<String>,
}

/// One chart of a data set.
#[derive(Debug, Deserialize)]
pub struct Sample {
    /// The record's position in the file, from 1.
    #[serde(skip)]
    number: usize,
    /// The path of the image, relative to the data set's folder.
    #[serde(alias = "file")]
    pub image_path: String,
    /// The path of the ground-truth axis table, relative to the data set's folder.
    #[serde(alias = "axis_data_path")]
    pub axis_path: Option<String>,
    #[serde(alias = "misleaders")]
    misleader: Option<Texts>,
    split: Option<String>,
    #[serde(default)]
    questions: Vec<Asked>,
    #[serde(flatten)]
    asked: Asked,
}

impl Sample {
    fn error(&self, cause: RecordError) -> DatasetError {
        DatasetError::Record { number: self.number, image_path: self.image_path.clone(), cause }
    }

    /// The ids of the rules that should fire.
    pub fn misleaders(&self) -> Result<BTreeSet<&'static str>, DatasetError> {
        let labels = self.misleader.as_ref().ok_or_else(|| self.error(RecordError::NoMisleader))?;
        let ids = labels.0.iter().filter_map(|label| misleader::id_of(label).transpose());
        ids.collect::<Result<_, _>>().map_err(|cause| self.error(RecordError::UnknownMisleader(cause)))
    }

    /// Whether the chart has any misleader, even one that no rule covers. `None` if the record is unlabelled.
    pub fn is_misleading(&self) -> Option<bool> {
        Some(self.misleader.as_ref()?.0.iter().any(|label| !label.is_empty() && !misleader::means_none(label)))
    }

    /// The record's top-level `question`, if any, followed by its `questions`.
    pub fn questions(&self) -> Result<Vec<Question>, DatasetError> {
        let question = |asked: &Asked| {
            let text = asked.question.clone().ok_or_else(|| self.error(RecordError::NoQuestion))?;
            let answers = asked.answer.clone().unwrap_or_default().0;
            if answers.is_empty() {
                return Err(self.error(RecordError::NoAnswer(text)));
            }
            Ok(Question { text, choices: asked.choices.clone().unwrap_or_default().0, answers })
        };
        self.asked.question.iter().map(|_| &self.asked).chain(&self.questions).map(question).collect()
    }
}

/// Reads all records.
pub fn parse(bytes: &[u8]) -> Result<Vec<Sample>, DatasetError> {
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else { return Err(DatasetError::NotUtf8) };
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
    let values = values.map_err(DatasetError::NotJson)?;
    let values = values.into_iter().flat_map(|value| if let Value::Array(list) = value { list } else { vec![value] });
    let record = |(number, value): (usize, Value)| match serde_json::from_value(value) {
        Ok(record) => Ok(Sample { number, ..record }),
        Err(cause) => Err(DatasetError::Malformed(number, cause)),
    };
    let records: Vec<Sample> = (1..).zip(values).map(record).collect::<Result<_, _>>()?;
    if records.is_empty() { Err(DatasetError::Empty) } else { Ok(records) }
}

/// The records of one split, and a summary of the other splits' sizes, which reveals misspelt split names.
pub fn split(records: Vec<Sample>, name: &str) -> Result<(Vec<Sample>, String), DatasetError> {
    let plain = |name: &str| name.trim().to_lowercase();
    let (mut taken, mut others) = (Vec::new(), BTreeMap::<String, usize>::new());
    for record in records {
        match plain(record.split.as_deref().unwrap_or_default()) {
            own if own == plain(name) => taken.push(record),
            own => *others.entry(own).or_default() += 1,
        }
    }
    let counted = |(name, count): (String, usize)| {
        if name.is_empty() { format!("{count} without a split") } else { format!("{count} in `{name}`") }
    };
    let others = others.into_iter().map(counted).collect::<Vec<_>>().join(", ");
    if taken.is_empty() { Err(DatasetError::EmptySplit { name: name.into(), others }) } else { Ok((taken, others)) }
}

/// The `size` records with the lowest hash of seed and path, in file order. A sample is thus the same on every machine
/// and for every detector, and a larger sample contains a smaller one.
pub fn sample(mut records: Vec<Sample>, size: usize, seed: u64) -> Vec<Sample> {
    records.sort_by_cached_key(|record| *blake3::hash(format!("{seed} {}", record.image_path).as_bytes()).as_bytes());
    records.truncate(size);
    records.sort_by_key(|record| record.number);
    records
}
