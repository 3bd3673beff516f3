//! `chartlint check`: lints files and reports the findings.

use std::path::PathBuf;
use std::time::Instant;

use super::cache::Cache;
use super::inputs::{self, Input, Selection};
#[cfg(feature = "mllm")]
use super::language_model::{LanguageModel, MllmOptions};
use super::reporting::Reporting;
use super::worker::{Answer, Reader, Task};
use super::{Exit, Failure, FileError, drawn, fix, pool, print, save, tell};
use crate::config::{Accepted, Configs};
use crate::model::Figure;
use crate::report::{Record, Status, printable};
use crate::rules::{Finding, RuleSet, Rules};
use crate::toml_file::TomlFile;

/// An uninhabited stand-in for builds without the `mllm` feature.
#[cfg(not(feature = "mllm"))]
type LanguageModel = std::convert::Infallible;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
    /// Which of the bundled rule sets to run
    #[arg(long, value_enum, value_name = "SET", default_value_t)]
    rule_set: RuleSet,
    /// Also run the rules in DIR
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
    /// Run only these rules or groups, even if the configuration turns them off
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    select: Vec<String>,
    /// Also run these rules or groups, such as `clarity`
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    extend_select: Vec<String>,
    /// Do not run these rules or groups
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Ignore `chartlint:allow=RULE` in a figure's own metadata, and report those findings too
    #[arg(long)]
    no_inline_allow: bool,
    /// Accept all current findings, by appending an [[allow]] for each to the configuration
    #[arg(long, conflicts_with_all = ["isolated", "shard"])]
    accept: bool,
    /// Check the figures listed in FILE, as JSON Lines with `figure`, `script` and `line`, and report each finding at
    /// the script line that drew the figure
    #[arg(long, value_name = "FILE", conflicts_with_all = ["paths", "files_from", "shard", "fix", "diff"])]
    drawn_by: Option<PathBuf>,
    /// Fix what can be fixed, by editing Office files, chart specifications and web pages in place
    #[arg(long, conflicts_with = "accept")]
    fix: bool,
    /// Print the changes that --fix would make, and write nothing
    #[arg(long, conflicts_with_all = ["accept", "format"])]
    diff: bool,
    /// Do not read or write the cache of results and language model replies
    #[arg(long)]
    no_cache: bool,
    /// Also send each chart to the language model at CHARTLINT_MLLM_URL, to look for faults that measuring may miss
    #[arg(long, conflicts_with_all = ["rule_set", "fix", "diff"], help_heading = "Language model")]
    #[cfg(feature = "mllm")]
    mllm: bool,
    #[command(flatten)]
    #[cfg(feature = "mllm")]
    limits: MllmOptions,
}

impl Record {
    fn add(&mut self, figure: &Figure, findings: Vec<Finding>) {
        let (allowed, others): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|finding| figure.origin.allows.contains(&finding.rule));
        self.allowed.extend(allowed);
        self.findings.extend(others);
    }
}

impl Arguments {
    /// Reads a file and runs the rules. Returns the findings, before `judge` filters them, and the figures read.
    #[cfg_attr(not(feature = "mllm"), expect(unused_variables))]
    fn examine(
        &self,
        input: &Input,
        bytes: &[u8],
        model: Option<&LanguageModel>,
        reader: &mut Reader,
    ) -> (Record, Vec<Figure>) {
        let Answer { figures, error, .. } = reader.confirmed(Task::Read, bytes, &input.config.rules);
        let (mut record, rules) = (Record::of(&figures, error), &input.config.rules);
        let mut measured = Vec::new();
        for figure in &figures {
            match rules.check(&figure.chart.panels, &figure.origin) {
                Ok(findings) => measured.push(findings),
                Err(error) => return (Record::of(&[], Some(FileError::Rule(error).to_string())), figures),
            }
        }
        #[cfg(feature = "mllm")]
        if let Some(model) = model {
            let open = figures.iter().zip(&mut measured).map(|(figure, found)| {
                let mut open = crate::mllm::detect::open_rules(rules, figure, found);
                open.retain(|rule| self.runs(rules, rule.id()));
                (figure, open, found)
            });
            if let Err(cause) = model.add_opinions(open.collect(), bytes, reader) {
                (record.status, record.error) = (Status::Error, record.error.or(Some(cause.to_string())));
            }
        }
        figures.iter().zip(measured).for_each(|(figure, findings)| record.add(figure, findings));
        (record, figures)
    }

    /// Whether `--select` or `--extend-select` names a rule or its group.
    fn selects(&self, rules: &Rules, id: &str) -> bool {
        self.select.iter().chain(&self.extend_select).any(|name| rules.covers(name, id))
    }

    fn runs(&self, rules: &Rules, id: &str) -> bool {
        (self.select.is_empty() || self.selects(rules, id)) && !self.ignore.iter().any(|name| rules.covers(name, id))
    }

    /// Applies rule selection, configured severities and allowances to the findings from `examine`.
    fn judge(&self, input: &Input, mut found: Record) -> Record {
        input.drawn.iter().for_each(|drawn| drawn.place(&mut found));
        let mut record = Record { path: input.name(), findings: Vec::new(), allowed: Vec::new(), ..found };
        let (trusts_keywords, rules) = (!self.no_inline_allow && !self.selection.isolated, &input.config.rules);
        let all = found
            .findings
            .into_iter()
            .map(|it| (it, false))
            .chain(found.allowed.into_iter().map(|it| (it, trusts_keywords)));
        for (mut finding, allowed_by_keywords) in all {
            let allowed = input.config.allows(&input.path, &finding) || allowed_by_keywords;
            let selected = self.selects(rules, &finding.rule).then_some(finding.severity);
            if let Some(severity) =
                input.config.severity_of(&finding).or(selected).filter(|_| self.runs(rules, &finding.rule))
            {
                finding.severity = severity;
                if allowed { &mut record.allowed } else { &mut record.findings }.push(finding);
            }
        }
        if !record.is_wholly_read() {
            input.config.keep_allowances(&input.path);
        }
        record
    }
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    let (start, selection) = (Instant::now(), &arguments.selection);
    let mut configs = Configs::new(selection.isolated, &arguments.rule_dir)
        .with_rule_set(arguments.rule_set)
        .asking_for([&arguments.select[..], &arguments.extend_select].concat());
    let (inputs, twinned) = match &arguments.drawn_by {
        Some(list) => (drawn::inputs(list, &mut configs)?, Vec::new()),
        None => selection.inputs_and_twinned(&mut configs)?,
    };
    for (path, twin) in twinned.iter().filter(|_| arguments.reporting.verbose) {
        tell(printable(&format!(
            "{}: left out: its format is not read, and {} has the same name",
            path.display(),
            twin.display()
        )));
    }
    if arguments.fix && !arguments.diff && inputs.iter().any(|input| input.name() == "-") {
        return Err(Failure::Usage("--fix cannot mend standard input: name the file, or pass --diff".into()));
    }
    for id in arguments.select.iter().chain(&arguments.extend_select).chain(&arguments.ignore) {
        configs.best_for_rule(id)?.rules.require(id)?;
    }
    let caches = !selection.isolated && !arguments.no_cache;
    #[cfg(not(feature = "mllm"))]
    let model = None;
    #[cfg(feature = "mllm")]
    let model = arguments.mllm.then(|| LanguageModel::open(&arguments.limits, caches)).transpose()?;
    // The model's prompt needs the measured axes, which a cached result does not hold.
    let cache = (caches && model.is_none()).then(|| Cache::open(&selection.reading.cache_key())).flatten();
    let (mut report, mut accepted) = (arguments.reporting.start()?, Accepted::default());
    let mut has_changes = false;
    if arguments.diff {
        report.silence();
    }
    pool::each(
        &inputs,
        &selection.reading,
        |input, reader| {
            let mut bytes = inputs::read(input.figure_file())?;
            let mut examine = || arguments.examine(input, &bytes, model.as_ref(), reader).0;
            let found = match &cache {
                Some(cache) => cache.get_or_insert(&bytes, &input.config.rules, examine),
                None => examine(),
            };
            let (mut record, mut diff) = (arguments.judge(input, found), String::new());
            if (arguments.fix || arguments.diff) && record.findings.iter().any(|finding| finding.fix.is_some()) {
                let mended = fix::mend(&bytes, |bytes| {
                    let (found, figures) = arguments.examine(input, bytes, None, reader);
                    (arguments.judge(input, found), figures)
                });
                if arguments.diff {
                    diff = crate::fix::diff(&input.name(), &bytes, &mended.bytes);
                } else {
                    match mended.save(&input.path, &bytes) {
                        Ok(()) => (bytes, record) = (mended.bytes, mended.record),
                        Err(cause) => (record.status, record.error) = (Status::Error, Some(cause.to_string())),
                    }
                }
            }
            let pictures = arguments.reporting.pictures(&record, || Some(bytes), reader);
            Ok((record, pictures, diff))
        },
        |input, outcome| {
            let failed = |cause: FileError| {
                (arguments.judge(input, Record::of(&[], Some(cause.to_string()))), Default::default(), String::new())
            };
            let (mut record, pictures, diff) = outcome.unwrap_or_else(failed);
            has_changes |= !diff.is_empty();
            print(diff)?;
            if (arguments.fix || arguments.diff) && record.findings.iter().any(|it| it.location.output.is_some()) {
                fix::advise(&record);
            }
            if arguments.accept {
                record
                    .findings
                    .iter()
                    .try_for_each(|it| accepted.add(&input.config, &input.path, it, &record.panels))?;
                record.allowed.append(&mut record.findings);
            }
            report.add(&Record { total: Some(inputs.len()), ..record }, &pictures)
        },
    )?;
    accepted.save(|TomlFile { path, text }, count| {
        save::write(&path, text.as_bytes(), true)?;
        tell(printable(&format!("Added {count} to the allowances in {}.", path.display())));
        Ok::<_, Failure>(())
    })?;
    // Only a run of the built-in rules over whole folders can show that an allowance is unused.
    let covered = if arguments.rule_set == RuleSet::Builtin && arguments.drawn_by.is_none() {
        selection.whole_folders()
    } else {
        Vec::new()
    };
    for unused in configs.unused_allowances(&covered) {
        tell(printable(&format!("warning: {unused}")));
    }
    Ok(report.finish(Some(start.elapsed()), &configs)?.max(if has_changes { Exit::Findings } else { Exit::Passed }))
}
