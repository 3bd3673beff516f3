//! `chartlint eval`: scores a detector or some correction methods on a labelled data set.

mod detectors;
mod methods;

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::error::SaveError;
use super::questioner::QuestionOptions;
use super::{Exit, Failure, TextOrJson, inputs, print, tell, tell_of};
use crate::eval::dataset::{self, DatasetError, Sample};
use crate::mllm::correct::Method;
use crate::report::{printable, write_json_line};
use detectors::{Axes, Detector};

#[derive(clap::Args)]
pub struct Arguments {
    /// A data set in the format of misviz.json, or a file of questions. Paths in it are relative to its folder
    dataset: PathBuf,
    /// The detector to score
    #[arg(long, value_enum, default_value_t)]
    detector: Detector,
    /// Which axes the detector gets [default: extracted, but none for mllm]
    #[arg(long, value_enum)]
    axes: Option<Axes>,
    /// Instead of scoring a detector, compare these methods on the data set's questions; the first is the baseline
    #[arg(long, value_enum, value_name = "METHODS", value_delimiter = ',', conflicts_with_all = ["detector", "axes"])]
    method: Vec<Method>,
    /// Use only the records of this split
    #[arg(long, value_name = "NAME")]
    split: Option<String>,
    /// Use a sample of N records, the same on every run
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// The seed that chooses the sample
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample")]
    seed: u64,
    /// How the scores are printed
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// Also write each chart's or each question's outcome to a new FILE, as JSON Lines
    #[arg(long, value_name = "FILE")]
    outcomes: Option<PathBuf>,
    #[command(flatten)]
    asking: QuestionOptions,
}

/// The per-item outcomes and errors of an evaluation.
struct Log {
    outcomes: Option<BufWriter<std::fs::File>>,
    /// The items that failed, which the scores leave out.
    errors: Vec<Value>,
}

impl Log {
    fn open(arguments: &Arguments) -> Result<Self, SaveError> {
        let create =
            |path: &PathBuf| std::fs::File::create_new(path).map_err(|it| SaveError::Io(path.clone(), it.into()));
        let outcomes = arguments.outcomes.as_ref().map(create).transpose()?.map(BufWriter::new);
        Ok(Self { outcomes, errors: Vec::new() })
    }

    fn outcome(&mut self, outcome: &Value) -> Result<(), Failure> {
        Ok(self.outcomes.iter_mut().try_for_each(|file| write_json_line(file, outcome))?)
    }

    fn error(&mut self, image_path: &str, cause: &str) -> Result<(), Failure> {
        tell_of("error", image_path, cause);
        let error = json!({"image_path": image_path, "error": cause});
        self.outcome(&error).map(|()| self.errors.push(error))
    }

    /// Prints the run's settings and then its scores. `setting` must be a JSON object.
    fn finish(
        mut self,
        arguments: &Arguments,
        setting: Value,
        scores: impl Serialize + Display,
    ) -> Result<Exit, Failure> {
        self.outcomes.iter_mut().try_for_each(Write::flush)?;
        let Arguments { split, sample, seed, .. } = arguments;
        let drawn = json!({"split": split, "sample": sample, "seed": sample.map(|_| seed)});
        let fields = |object: Value| if let Value::Object(fields) = object { fields } else { Default::default() };
        let mut whole: serde_json::Map<_, _> = [setting, drawn].into_iter().flat_map(fields).collect();
        whole.retain(|_, value| !value.is_null());
        if arguments.format == TextOrJson::Json {
            whole.extend([json!(scores), json!({"errors": self.errors})].into_iter().flat_map(fields));
            print(format_args!("{:#}\n", Value::Object(whole)))?;
        } else {
            let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let setting: Vec<String> = whole.iter().map(|(name, value)| format!("{name} {}", text(value))).collect();
            print(format_args!("With {}.\n{scores}", printable(&setting.join(", "))))?;
        }
        if self.errors.is_empty() {
            return Ok(Exit::Passed);
        }
        tell(format_args!("The scores leave out the {} that failed.", self.errors.len()));
        Ok(Exit::Failed)
    }
}

impl Arguments {
    fn error(&self, cause: DatasetError) -> Failure {
        Failure::Dataset(self.dataset.clone(), cause.into())
    }

    /// Resolves a path against the data set's folder. Backslashes count as separators, for data sets made on Windows.
    fn resolve(&self, relative: &str) -> PathBuf {
        self.dataset.with_file_name("").join(relative.replace('\\', "/"))
    }

    fn records(&self) -> Result<Vec<Sample>, Failure> {
        let bytes = inputs::read(&self.dataset).map_err(|cause| cause.at(self.dataset.display()))?;
        let mut records = dataset::parse(&bytes).map_err(|cause| self.error(cause))?;
        if let Some(name) = &self.split {
            let others;
            (records, others) = dataset::split(records, name).map_err(|cause| self.error(cause))?;
            if !others.is_empty() {
                tell(printable(&format!("Records of other splits are left out: {others}.")));
            }
        }
        Ok(dataset::sample(records, self.sample.map_or(usize::MAX, NonZeroUsize::get), self.seed))
    }
}

/// An enum value as it is spelt on the command line.
fn typed(value: &impl clap::ValueEnum) -> Value {
    json!(value.to_possible_value().map(|it| it.get_name().to_owned()))
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let records = arguments.records()?;
    if arguments.method.is_empty() { detectors::run(arguments, &records) } else { methods::run(arguments, &records) }
}
