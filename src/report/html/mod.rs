//! One self-contained page. Records go into it as JSON, and `page.js` shows them a screenful at a time.

use std::io::{self, Write};
use std::time::SystemTime;

use serde_json::{Value, json};

use super::{Pictures, Record, Reporter, RuleDescription, Status, Summary};
use crate::model::Location;
use crate::rules::RuleSet;

pub struct Html;

/// Embeds JSON in a `<script>` element. Every `<` is escaped, so that no text can close the element.
fn write_data(out: &mut dyn Write, class: &str, data: &Value) -> io::Result<()> {
    let json = data.to_string().replace('<', "\\u003c");
    writeln!(out, r#"<script type="application/json" class="{class}">{json}</script>"#)
}

/// Writes an entry of one of the page's lists. Its preview goes in a separate element, which is parsed lazily.
fn write_entry(
    out: &mut dyn Write,
    class: &str,
    mut entry: Value,
    at: Option<&Location>,
    pictures: &Pictures,
) -> io::Result<()> {
    let own = pictures.previews.iter().find(|it| at.is_none_or(|at| it.place.figure() == at.figure()));
    entry["absent"] = pictures.is_file_absent.into();
    write_data(out, class, &entry)?;
    write_data(out, "pictures", &json!(own))
}

fn described<'a>(rules: impl Iterator<Item = (&'a str, RuleDescription)>) -> Value {
    rules.map(|(id, it)| (id.to_owned(), json!({"summary": it.summary, "why": it.why}))).collect()
}

impl Reporter for Html {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let page = include_str!("page.html").replace("/* style */", include_str!("page.css"));
        out.write_all(page.replace("/* script */", include_str!("page.js")).as_bytes())?;
        // Only the working folder's name is included, since its full path may be private.
        let folder = std::env::current_dir().ok().and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let rules = described(RuleSet::Builtin.rules().iter().map(|rule| (rule.id(), RuleDescription::of(rule))));
        write_data(
            out,
            "run",
            &json!({"root": folder, "time": time, "version": env!("CARGO_PKG_VERSION"), "rules": rules}),
        )?;
        out.flush()
    }

    fn record(&mut self, out: &mut dyn Write, record: &Record, pictures: &Pictures) -> io::Result<()> {
        let path = &record.path;
        for findings in record.findings.chunk_by(|a, b| a.location.figure() == b.location.figure()) {
            let mut all = json!(findings);
            findings.iter().enumerate().for_each(|(at, finding)| all[at]["where"] = finding.whereabouts().into());
            write_entry(out, "chart", json!({"path": path, "findings": all}), Some(&findings[0].location), pictures)?;
        }
        for gap in &record.unreadable {
            let text = [gap.location.to_string(), gap.reason.clone()].into_iter().filter(|it| !it.is_empty());
            let entry = json!({"path": path, "text": Vec::from_iter(text).join(": ")});
            write_entry(out, "gap", entry, Some(&gap.location), pictures)?;
        }
        match (record.status, &record.error) {
            (_, Some(cause)) => {
                write_entry(out, "gap", json!({"path": path, "text": cause}), None, &Pictures::default())
            }
            (Status::Unreadable, _) if record.unreadable.is_empty() => {
                write_entry(out, "gap", json!({"path": path, "text": record.reason}), None, pictures)
            }
            (Status::NoChart, _) => write_entry(out, "other", json!({"path": path}), None, pictures),
            _ => Ok(()),
        }
    }

    fn finish(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let rules = described(summary.rules.iter().map(|(id, it)| (id.as_str(), it.clone())));
        write_data(out, "summary", &json!({"charts": summary.charts, "allowed": summary.allowed, "rules": rules}))
    }
}
