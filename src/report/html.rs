//! One self-contained page. Records go into it as JSON, and `page.html` shows them a screenful at a time.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Preview, Record, Reporter, Summary};

pub struct Html;

const PAGE: &str = include_str!("page.html");
const DATA: &str = "<!-- data -->\n";

/// With every `<` escaped, no text can end the element.
fn write_data(out: &mut dyn Write, class: &str, data: &Value) -> io::Result<()> {
    writeln!(
        out,
        r#"<script type="application/json" class="{class}">{}</script>"#,
        data.to_string().replace('<', "\\u003c")
    )
}

impl Reporter for Html {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(PAGE.split_once(DATA).expect("the page has a place for data").0.as_bytes())
    }

    fn record(&mut self, out: &mut dyn Write, record: &Record, previews: &[Preview]) -> io::Result<()> {
        for findings in record.findings.chunk_by(|a, b| a.location.figure() == b.location.figure()) {
            let preview = previews.iter().find(|preview| preview.place.figure() == findings[0].location.figure());
            let described = findings.iter().map(|finding| {
                let mut described = json!(finding);
                described["where"] = finding.whereabouts().into();
                described
            });
            let size = preview.filter(|it| !it.base64.is_empty()).map(|it| [it.width, it.height]);
            write_data(
                out,
                "chart",
                &json!({"path": record.path, "size": size, "findings": described.collect::<Vec<_>>()}),
            )?;
            // Apart from the findings, so that only the pictures on show are ever parsed.
            write_data(out, "picture", &json!(preview.map(|it| &it.base64)))?;
            write_data(out, "redrawn", &json!(preview.and_then(|it| it.redrawn.as_ref())))?;
        }
        record.obstacles().try_for_each(|it| write_data(out, "gap", &json!({"path": record.path, "text": it.text})))
    }

    fn finish(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let rules: serde_json::Map<_, _> =
            summary.rules.iter().map(|(id, it)| (id.clone(), it.0.as_str().into())).collect();
        let Summary { charts, no_chart, allowed, .. } = summary;
        let version = env!("CARGO_PKG_VERSION");
        write_data(
            out,
            "summary",
            &json!({"charts": charts, "noChart": no_chart, "allowed": allowed, "rules": rules, "version": version}),
        )?;
        out.write_all(PAGE.split_once(DATA).expect("the page has a place for data").1.as_bytes())
    }
}
