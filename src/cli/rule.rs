//! `chartlint rule`: lists, explains and tests the rules.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Exit, Failure, print, tell};
use crate::config::Configs;
use crate::report::{printable, printable_lines};
use crate::rules::{Example, Rule, RuleSet};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule to explain, or to test
    id: Option<String>,
    /// Run the examples in the rule files
    #[arg(long)]
    test: bool,
    /// List the facts (measurements) that rules can use, or print their values for the charts in FILE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["id", "test"])]
    facts: Option<Option<PathBuf>>,
    /// Which of the bundled rule sets to use
    #[arg(long, value_enum, value_name = "SET", default_value_t)]
    rule_set: RuleSet,
    /// Also load the rules in DIR
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
    /// Ignore the configuration's rule folders
    #[arg(long)]
    isolated: bool,
}

/// Formats a key of an example with its value, as one phrase per nested field. Lists of objects are elided.
fn phrases(key: &str, value: &Value) -> Vec<String> {
    let plain = |value: &Value| match value {
        Value::String(text) => text.clone(),
        other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()),
    };
    let shown = match value {
        Value::Object(fields) => {
            return fields.iter().flat_map(|(name, field)| phrases(&format!("{key}.{name}"), field)).collect();
        }
        Value::Array(items) if items.iter().any(Value::is_object) => "…".into(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" | "),
        other => plain(other),
    };
    vec![format!("{key} `{shown}`")]
}

fn list_item(example: &Example) -> String {
    let axes = example.axes().flat_map(|(name, labels)| phrases(&name.to_string(), &json!(labels)));
    let others = example.table.iter().flat_map(|(key, value)| phrases(key, value));
    let chart: Vec<String> = axes.chain(phrases("positions", &json!(example.positions))).chain(others).collect();
    let parts = [example.why.clone(), chart.join(", ")].into_iter().filter(|part| !part.is_empty());
    format!("- {}", parts.reduce(|why, chart| format!("{why}: {chart}")).unwrap_or_else(|| "An empty panel".into()))
}

/// Sentences that give a rule's group and say if the rule is off by default.
fn standing(rule: &Rule) -> String {
    let group = rule.file.group.iter().map(|group| format!(" Group: `{group}`."));
    group.chain(rule.file.optional.then(|| " It is off until it is asked for.".into())).collect()
}

fn explain(rule: &Rule) -> String {
    let file = &rule.file;
    let mut blocks = vec![
        format!("# {}", rule.id()),
        format!("{}. Severity: {}.{}", file.summary.trim_end_matches('.'), file.severity, standing(rule)),
        file.why.clone().unwrap_or_default(),
        file.explanation.trim().into(),
    ];
    for (fires, heading) in [(true, "Fires on"), (false, "Stays silent for")] {
        let examples = file.example.iter().map(toml::Spanned::get_ref).filter(|it| it.fires == fires);
        let list = examples.map(list_item).reduce(|list, item| format!("{list}\n{item}"));
        blocks.extend(list.map(|list| format!("## {heading}\n\n{list}")));
    }
    blocks.retain(|block| !block.is_empty());
    printable_lines(&blocks.join("\n\n"))
}

fn test(rules: &[&Rule]) -> Result<Exit, Failure> {
    let failures: Vec<_> = rules.iter().flat_map(|rule| rule.test()).collect();
    for rule in rules.iter().filter(|rule| rule.file.example.is_empty()) {
        tell(format_args!("warning: the rule `{}` has no examples", rule.id()));
    }
    let examples: usize = rules.iter().map(|rule| rule.file.example.len()).sum();
    let lines: String = failures.iter().map(|failure| printable(&failure.to_string()).into_owned() + "\n").collect();
    print(format_args!("{lines}{} passed, {} failed\n", examples - failures.len(), failures.len()))?;
    Ok(if failures.is_empty() { Exit::Passed } else { Exit::Findings })
}

pub fn run(arguments: &Arguments) -> Result<Exit, Failure> {
    match &arguments.facts {
        Some(Some(file)) => return super::facts::run(file),
        Some(None) => return print(crate::rules::fact_reference()),
        None => {}
    }
    let config = Configs::new(arguments.isolated, &arguments.rule_dir)
        .with_rule_set(arguments.rule_set)
        .governing(Path::new("-"))?;
    let rules: Vec<&Rule> = match &arguments.id {
        Some(id) => vec![config.rules.get(id)?],
        None => config.rules.iter().collect(),
    };
    if arguments.test {
        return test(&rules);
    }
    if arguments.id.is_some() {
        return print(explain(rules[0]));
    }
    let width = rules.iter().map(|rule| rule.id().len()).max().unwrap_or(0);
    let line = |rule: &&Rule| {
        let name = rule.names().last().filter(|_| rule.file.optional);
        let hint = name.map(|name| format!(" (with --extend-select {name})")).unwrap_or_default();
        format!("{:width$}  {:7}  {}{hint}\n", rule.id(), rule.file.severity, printable(&rule.file.summary))
    };
    print(rules.iter().map(line).collect::<String>())
}
