//! A data set: a JSON list of records, or one record to a line, as the two papers publish theirs.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use crate::rules::misleader;

/// One text or number, or a list of them.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
struct Texts(Vec<String>);

impl TryFrom<Value> for Texts {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = |value: Value| match value {
            Value::String(text) => Ok(text),
            Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
            other => Err(format!("{other} is not text or a number")),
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
    /// As it is put to the model.
    pub text: String,
    /// The answers to choose from, if any.
    pub choices: Vec<String>,
    /// The right answers, any of which will do.
    pub answers: Vec<String>,
}

/// One chart of a data set.
#[derive(Debug, Deserialize)]
pub struct Record {
    /// Its place in the file, from 1.
    #[serde(skip)]
    number: usize,
    /// Its image, relative to the data set's file.
    #[serde(alias = "file")]
    pub image_path: String,
    /// Its true axis table, likewise.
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

impl Record {
    fn mistake(&self, cause: &str) -> String {
        format!("record {} ({}): {cause}", self.number, self.image_path)
    }

    /// The ids of the rules that should fire.
    pub fn misleaders(&self) -> Result<BTreeSet<&'static str>, String> {
        let labels = self.misleader.as_ref().ok_or_else(|| self.mistake("it has no `misleader`"))?;
        let ids = labels.0.iter().filter_map(|label| misleader::id_of(label).transpose());
        ids.collect::<Result<_, _>>().map_err(|cause| self.mistake(&cause))
    }

    /// Whether it has any misleader, even one outside the twelve, if the record says.
    pub fn is_misleading(&self) -> Option<bool> {
        Some(self.misleader.as_ref()?.0.iter().any(|label| !label.is_empty() && !misleader::means_none(label)))
    }

    /// Its own question, and those in its list.
    pub fn questions(&self) -> Result<Vec<Question>, String> {
        let question = |asked: &Asked| {
            let text =
                asked.question.clone().ok_or_else(|| self.mistake("an entry of `questions` has no `question`"))?;
            let answers = asked.answer.clone().unwrap_or_default().0;
            if answers.is_empty() {
                return Err(self.mistake(&format!("the question {text:?} has no `answer`")));
            }
            Ok(Question { text, choices: asked.choices.clone().unwrap_or_default().0, answers })
        };
        self.asked.question.iter().map(|_| &self.asked).chain(&self.questions).map(question).collect()
    }
}

/// Reads all records.
pub fn parse(bytes: &[u8]) -> Result<Vec<Record>, String> {
    let (text, _, false) = encoding_rs::UTF_8.decode(bytes) else { return Err("the file is not UTF-8 text".into()) };
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
    let values = values.map_err(|cause| format!("not JSON or JSON Lines: {cause}"))?;
    let values = values.into_iter().flat_map(|value| if let Value::Array(list) = value { list } else { vec![value] });
    let record = |(number, value): (usize, Value)| match serde_json::from_value(value) {
        Ok(record) => Ok(Record { number, ..record }),
        Err(cause) => Err(format!("record {number}: {cause}")),
    };
    let records: Vec<Record> = (1..).zip(values).map(record).collect::<Result<_, _>>()?;
    if records.is_empty() { Err("it holds no record".into()) } else { Ok(records) }
}

/// The records of one split, and how many of each other there are, in which a misspelt one shows.
pub fn split(records: Vec<Record>, name: &str) -> Result<(Vec<Record>, String), String> {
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
    if taken.is_empty() {
        Err(format!("no record is in the split `{name}`, but {others}"))
    } else {
        Ok((taken, others))
    }
}

/// The `size` records whose paths hash lowest with the seed, in the file's order. So a sample is the same on every
/// machine and for every detector, and a larger one holds a smaller one.
pub fn sample(mut records: Vec<Record>, size: usize, seed: u64) -> Vec<Record> {
    records.sort_by_cached_key(|record| *blake3::hash(format!("{seed} {}", record.image_path).as_bytes()).as_bytes());
    records.truncate(size);
    records.sort_by_key(|record| record.number);
    records
}
