//! One row per finding, and one for each file that has none, so that no file goes unlisted.

use std::io::{self, Write};

use super::{Pictures, Record, Reporter, printable, word};

pub struct Csv;

const HEADER: &str =
    "path,status,rule,severity,confidence,page,cell,panel,axis,message,evidence,help,sheet,slide,chart,line,column\r\n";

/// One line of CSV, guarded against formula injection in spreadsheets.
pub fn row(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let field = |text: &str| {
        // A spreadsheet would run these as formulas.
        let is_number = text.parse().is_ok_and(f64::is_finite);
        let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" };
        let text = format!("{guard}{}", printable(text));
        // Spreadsheets in some locales split fields at semicolons.
        if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    fields.into_iter().map(|it| field(it.as_ref())).collect::<Vec<_>>().join(",") + "\r\n"
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

impl Reporter for Csv {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(HEADER.as_bytes())
    }

    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        let status = word(record.status).unwrap_or_default();
        let (path, status) = (record.path.as_str(), status.as_str());
        for finding in &record.findings {
            let fields = [
                path,
                status,
                &finding.rule,
                &finding.severity.to_string(),
                &finding.confidence.to_string(),
                &or_empty(finding.location.page),
                &or_empty(finding.location.cell),
                &finding.panel.to_string(),
                &or_empty(finding.axis),
                &finding.message,
                &finding.evidence.join(". "),
                finding.help.as_deref().unwrap_or_default(),
                &or_empty(finding.location.sheet.as_ref()),
                &or_empty(finding.location.slide),
                &or_empty(finding.location.chart.as_ref()),
                &or_empty(finding.location.line),
                &or_empty(finding.location.column),
            ];
            out.write_all(row(fields).as_bytes())?;
        }
        let mut plain = |status: &str, message: &str| {
            out.write_all(
                row([path, status, "", "", "", "", "", "", "", message, "", "", "", "", "", "", ""]).as_bytes(),
            )
        };
        record.obstacles().try_for_each(|it| plain(it.id, &it.text))?;
        if record.findings.is_empty() && record.is_wholly_read() { plain(status, "") } else { Ok(()) }
    }
}
