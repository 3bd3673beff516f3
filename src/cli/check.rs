//! `chartlint check`: the main job.

use std::path::PathBuf;
use std::time::Instant;

use super::cache::Cache;
use super::inputs::{self, Input, Selection};
use super::merge::Reporting;
use super::worker::{Answer, Reader, Task};
use super::{Exit, Failure, pool, tell};
use crate::config::{Accepted, Configs};
use crate::report::{Record, printable};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
    /// Also run the rules in DIR
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
    /// Run only these rules, even if the configuration turns them off
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    select: Vec<String>,
    /// Do not run these rules
    #[arg(long, value_name = "IDS", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Report findings that a figure's own keywords allow
    #[arg(long)]
    no_inline_allow: bool,
    /// Append an [[allow]] to the configuration for each current finding
    #[arg(long, conflicts_with_all = ["isolated", "shard"])]
    accept: bool,
    /// Neither read nor write the result cache
    #[arg(long)]
    no_cache: bool,
}

/// All that any rule finds in a file, before the configuration has its say.
fn examine(input: &Input, bytes: &[u8], reader: &mut Reader) -> Record {
    let Answer { figures, error, .. } = reader.run(Task::Read, bytes);
    let mut record = Record::of(&figures, error);
    for figure in &figures {
        match input.config.rules.check(&figure.chart.panels, &figure.origin) {
            Ok(findings) => {
                for finding in findings {
                    if figure.origin.allows.contains(&finding.rule) {
                        &mut record.allowed
                    } else {
                        &mut record.findings
                    }
                    .push(finding);
                }
            }
            Err(mistake) => return Record::of(&[], Some(format!("a rule failed on it: {mistake}"))),
        }
    }
    record
}

impl Arguments {
    fn runs(&self, rule: &str) -> bool {
        (self.select.is_empty() || self.select.iter().any(|id| id == rule)) && !self.ignore.iter().any(|id| id == rule)
    }

    /// Applies the options and the configuration to what was found.
    fn judge(&self, input: &Input, found: Record) -> Record {
        let mut record = Record { path: input.name(), findings: Vec::new(), allowed: Vec::new(), ..found };
        let trusts_keywords = !self.no_inline_allow && !self.selection.isolated;
        let all = found
            .findings
            .into_iter()
            .map(|it| (it, false))
            .chain(found.allowed.into_iter().map(|it| (it, trusts_keywords)));
        for (mut finding, allowed_by_keywords) in all {
            let allowed = input.config.allows(&input.path, &finding) || allowed_by_keywords;
            let selected = self.select.contains(&finding.rule).then_some(finding.severity);
            if let Some(severity) = input.config.severity_of(&finding).or(selected).filter(|_| self.runs(&finding.rule))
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
    let mut configs = Configs::new(selection.isolated, &arguments.rule_dir);
    let inputs = selection.inputs(&mut configs)?;
    for id in arguments.select.iter().chain(&arguments.ignore) {
        configs.require_rule(id)?;
    }
    let cache =
        (!selection.isolated && !arguments.no_cache).then(|| Cache::open(&selection.reading.cache_key())).flatten();
    let (mut report, mut accepted) = (arguments.reporting.start()?, Accepted::default());
    pool::each(
        &inputs,
        &selection.reading,
        |input, reader| {
            let bytes = inputs::read(&input.path);
            let found = match (&bytes, &cache) {
                (Ok(bytes), Some(cache)) => {
                    cache.get_or_insert(bytes, &input.config.rules, || examine(input, bytes, reader))
                }
                (Ok(bytes), None) => examine(input, bytes, reader),
                (Err(cause), _) => Record::of(&[], Some(cause.clone())),
            };
            let record = arguments.judge(input, found);
            let previews = arguments.reporting.previews(&record, || bytes.ok(), reader);
            (record, previews)
        },
        |input, (mut record, previews)| {
            if arguments.accept {
                record.findings.iter().try_for_each(|finding| accepted.add(&input.config, &input.path, finding))?;
                record.allowed.append(&mut record.findings);
            }
            report.add(&record, &previews)
        },
    )?;
    for (path, count) in accepted.write()? {
        tell(printable(&format!("Added {count} to the allowances in {}.", path.display())));
    }
    for unused in configs.unused_allowances(&selection.whole_folders()) {
        tell(printable(&format!("warning: {unused}")));
    }
    report.finish(Some(start.elapsed()))
}
