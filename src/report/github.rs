//! Workflow commands, which GitHub Actions shows as annotations.

use std::io::{self, Write};

use super::{Preview, Record, Reporter, printable};

pub struct Github;

fn escape(data: &str) -> String {
    // The runner also obeys an older form of command, `##[...]`, anywhere in a line.
    data.replace('%', "%25").replace('\n', "%0A").replace("##[", "## [")
}

fn annotate(out: &mut dyn Write, level: &str, path: &str, title: &str, text: &str) -> io::Result<()> {
    let property = |value: &str| escape(&printable(value)).replace(':', "%3A").replace(',', "%2C");
    writeln!(
        out,
        "::{level} file={},title={}::{}",
        property(path),
        property(&format!("chartlint ({title})")),
        escape(text)
    )
}

impl Reporter for Github {
    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &[Preview]) -> io::Result<()> {
        for finding in &record.findings {
            let level = ["notice", "warning", "error"][finding.severity as usize];
            annotate(out, level, &record.path, &finding.rule, &finding.in_full())?;
        }
        let level = |id| if id == "error" { "error" } else { "warning" };
        record.obstacles().try_for_each(|(id, text)| annotate(out, level(id), &record.path, id, &printable(&text)))
    }
}
