//! `chartlint rule`: lists, explains and tests the rules.

use std::path::{Path, PathBuf};

use super::{Exit, Failure, print, tell};
use crate::config::Configs;
use crate::report::{printable, printable_lines};
use crate::rules::{Rule, RuleSet};

#[derive(clap::Args)]
pub struct Arguments {
    /// The rule to explain, or to test
    id: Option<String>,
    /// Run the examples in the rule files
    #[arg(long)]
    test: bool,
    /// List the facts that a rule can name
    #[arg(long, conflicts_with_all = ["id", "test"])]
    facts: bool,
    /// Which embedded rules
    #[arg(long, value_enum, value_name = "SET", default_value_t)]
    rule_set: RuleSet,
    /// Also load the rules in DIR
    #[arg(long, value_name = "DIR")]
    rule_dir: Vec<PathBuf>,
    /// Ignore the configuration's rule folders
    #[arg(long)]
    isolated: bool,
}

fn explain(rule: &Rule) -> String {
    let file = &rule.file;
    let mut text = format!(
        "# {}\n\n{}. Severity: {}.\n\n{}\n",
        rule.id(),
        file.summary.trim_end_matches('.'),
        file.severity,
        file.explanation.trim()
    );
    for (fires, heading) in [(true, "Fires on"), (false, "Stays silent for")] {
        let mut examples = file.example.iter().map(toml::Spanned::get_ref).filter(|it| it.fires == fires).peekable();
        if examples.peek().is_some() {
            text += &format!("\n## {heading}\n\n");
        }
        for example in examples {
            let axes =
                [("x", &example.x), ("y1", &example.y1), ("y2", &example.y2)].into_iter().filter(|it| !it.1.is_empty());
            let axes: Vec<String> = axes.map(|(name, labels)| format!("{name} `{}`", labels.join(" | "))).collect();
            text +=
                &format!("- {}{}{}\n", example.why, if example.why.is_empty() { "" } else { ": " }, axes.join(", "));
        }
    }
    printable_lines(&text)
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
    if arguments.facts {
        return print(crate::rules::fact_reference());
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
    let line =
        |rule: &&Rule| format!("{:width$}  {:7}  {}\n", rule.id(), rule.file.severity, printable(&rule.file.summary));
    print(rules.iter().map(line).collect::<String>())
}
