//! The default output format, in the style of compiler diagnostics.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{FIXABLE, Pictures, Record, Reporter, printable};

pub struct PlainText;

impl Reporter for PlainText {
    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        let (bold, margin) = (Style::new().bold(), AnsiColor::Blue.on_default().bold());
        for finding in &record.findings {
            let colour =
                [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Red][finding.severity as usize].on_default().bold();
            let (rule, message) = (printable(&finding.rule), printable(&finding.message));
            writeln!(out, "{colour}{}[{rule}]{colour:#}{bold}: {message}{bold:#}", finding.severity)?;
            writeln!(out, "  {margin}-->{margin:#} {}", printable(&finding.address(&record.path)))?;
            for line in &finding.evidence {
                writeln!(out, "   {margin}={margin:#} {}", printable(line))?;
            }
            if let Some(help) = &finding.help {
                writeln!(out, "   {margin}={margin:#} {bold}help{bold:#}: {}", printable(help))?;
            }
            if finding.fix.is_some() {
                writeln!(out, "   {margin}={margin:#} {FIXABLE}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
