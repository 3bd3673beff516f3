//! `eval --method`: asks a language model each question of a data set, once per correction method.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Arguments, Log, typed};
use crate::cli::FileError;
use crate::cli::choice::FigureChoice;
use crate::cli::questioner::{Questioner, Reply, Unanswered};
use crate::cli::{Exit, Failure, pool};
use crate::eval::answers::{Comparison, Outcome};
use crate::eval::dataset::{DatasetError, Question, Sample};
use crate::mllm::correct::Method;

/// Each method's reply, or the reason that the chart lacked its input. If any request fails the whole question fails,
/// because McNemar's test needs paired answers.
fn replies(
    questioner: &mut Questioner,
    question: &Question,
    methods: &[Method],
) -> Result<Vec<Result<Reply, Unanswered>>, FileError> {
    let reply = |method: &Method| match questioner.ask(&question.text, &question.choices, *method) {
        Err(Unanswered::Failed(cause)) => Err(cause),
        reply => Ok(reply),
    };
    methods.iter().map(reply).collect()
}

/// Grades and logs each method's reply. `None` means that the method gave no reply.
fn mark<'a>(
    log: &mut Log,
    path: &str,
    question: &Question,
    replies: impl Iterator<Item = (&'a Method, &'a Result<Reply, Unanswered>)>,
) -> Result<Vec<Option<bool>>, Failure> {
    let mark = |(method, reply): (&Method, &Result<Reply, Unanswered>)| {
        let (reply, unanswered) = (reply.as_ref().ok(), reply.as_ref().err().map(ToString::to_string));
        let right = reply.map(|reply| question.accepts(&reply.text));
        log.outcome(&json!({
            "image_path": path, "question": question.text, "method": method, "right": right == Some(true),
            "reply": reply.map(|it| &it.text), "used": reply.map(|it| it.method), "unanswered": unanswered,
        }))?;
        Ok(right)
    };
    replies.map(mark).collect()
}

pub fn run(arguments: &Arguments, records: &[Sample]) -> Result<Exit, Failure> {
    let Arguments { method: methods, asking, .. } = arguments;
    // Questions are grouped by image, so that each image is read once.
    let mut charts: BTreeMap<&str, Vec<(Question, Option<bool>)>> = BTreeMap::new();
    for record in records {
        for question in record.questions().map_err(|cause| arguments.error(cause))? {
            charts.entry(&record.image_path).or_default().push((question, record.is_misleading()));
        }
    }
    if charts.is_empty() {
        return Err(arguments.error(DatasetError::NoQuestions));
    }
    let model = asking.model()?;
    let (mut log, mut outcomes) = (Log::open(arguments)?, Vec::new());
    pool::each(
        &Vec::from_iter(charts),
        &asking.reading,
        |(path, questions), reader| {
            let mut questioner =
                Questioner::open(&arguments.resolve(path), &FigureChoice::default(), asking, &model, reader)?;
            Ok(questions.iter().map(|(question, _)| replies(&mut questioner, question, methods)).collect())
        },
        |(path, questions), answered| {
            let answered =
                answered.unwrap_or_else(|cause| questions.iter().map(|_| Err(cause.clone())).collect::<Vec<_>>());
            for ((question, misleading), replies) in questions.iter().zip(answered) {
                match replies {
                    Ok(replies) => {
                        let right = mark(&mut log, path, question, methods.iter().zip(&replies))?;
                        outcomes.push(Outcome { misleading: *misleading, right });
                    }
                    Err(cause) => log.error(path, &format!("{:?}: {cause}", question.text))?,
                }
            }
            Ok(())
        },
    )?;
    let setting = json!({
        "model": model.name(), "extractor": typed(&asking.reading.extractor), "table_from": asking.table_from.as_ref().map(typed),
    });
    log.finish(arguments, setting, Comparison::of(methods, &outcomes))
}
