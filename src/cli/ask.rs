//! `chartlint ask`: asks a language model about a chart, correcting for the chart's misleading design.

use std::path::PathBuf;

use serde_json::json;

use super::choice::FigureChoice;
use super::questioner::{QuestionOptions, Questioner, Reply};
use super::{Exit, Failure, TextOrJson, pool, print, tell, tell_of};
use crate::mllm::correct::Method;
use crate::report::{printable, printable_lines};

#[derive(clap::Args)]
pub struct Arguments {
    /// The chart, or - for standard input
    file: PathBuf,
    /// The question to ask about the chart
    question: String,
    /// What to send to the model along with the question
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// How the answer is printed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    #[command(flatten)]
    choice: FigureChoice,
    #[command(flatten)]
    asking: QuestionOptions,
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let Arguments { file, question, method, format, choice, asking } = arguments;
    if question.trim().is_empty() {
        return Err(Failure::Usage("the question is empty".into()));
    }
    let (model, path) = (asking.model()?, file.to_string_lossy());
    pool::each(
        &[()],
        &asking.reading,
        |(), reader| {
            let mut questioner = Questioner::open(file, choice, asking, &model, reader)?;
            let reply = questioner.ask(question, &[], *method);
            Ok((reply, questioner.findings))
        },
        |(), outcome| {
            let (reply, findings) = outcome.map_err(|cause| cause.at(&path))?;
            let Reply { text, method, gaps } = reply.map_err(|cause| Failure::Unanswered(file.clone(), cause))?;
            gaps.iter().for_each(|gap| tell_of("warning", &path, gap));
            if *format == TextOrJson::Json {
                let answer = json!({"answer": text, "method": method, "model": model.name(), "findings": findings, "gaps": gaps});
                return print(format_args!("{answer}\n")).map(drop);
            }
            print(printable_lines(&text))?;
            let mut found: Vec<&str> = findings.iter().map(|finding| finding.rule.as_str()).collect();
            found.sort_unstable();
            found.dedup();
            let found = if found.is_empty() { "nothing".into() } else { found.join(", ") };
            tell(printable(&format!("Asked {} by the method {method}. The rules found {found}.", model.name())));
            Ok(())
        },
    )?;
    Ok(Exit::Passed)
}
