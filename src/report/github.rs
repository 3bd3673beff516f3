//! Workflow commands, which GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::{Pictures, Record, Reporter, printable};
use crate::model::Location;
use crate::paths::from_repository_root;
use crate::rules::Severity;

pub struct Github;

fn escape(data: &str) -> String {
    // The runner also obeys an older form of command, `##[...]`, anywhere in a line.
    data.replace('%', "%25").replace('\n', "%0A").replace("##[", "## [")
}

fn annotate(
    out: &mut dyn Write,
    severity: Severity,
    (path, at): (&str, &Location),
    title: &str,
    text: &str,
) -> io::Result<()> {
    let path = &from_repository_root(path);
    let level = ["notice", "warning", "error"][severity as usize];
    let property = |value: &str| escape(&printable(value)).replace(':', "%3A").replace(',', "%2C");
    let anchor = at.line.zip(at.column).map(|(line, column)| format!(",line={line},col={column}")).unwrap_or_default();
    writeln!(
        out,
        "::{level} file={}{anchor},title={}::{}",
        property(path),
        property(&format!("chartlint ({title})")),
        // The job log shows only the message, so it repeats the path and the title.
        escape(&format!("{}: {}: {text}", printable(path), printable(title)))
    )
}

impl Reporter for Github {
    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        for finding in &record.findings {
            annotate(out, finding.severity, (&record.path, &finding.location), &finding.rule, &finding.in_full())?;
        }
        record.obstacles().try_for_each(|it| {
            annotate(out, it.severity, (&record.path, &Location::default()), it.id, &printable(&it.text))
        })
    }
}
