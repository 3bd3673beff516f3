//! SARIF 2.1.0.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::json::JsonArray;
use super::record::Obstacle;
use super::{Pictures, Record, Reporter, Summary};
use crate::model::Location;
use crate::paths::from_repository_root;

#[derive(Default)]
pub struct Sarif {
    results: JsonArray,
    /// Each rule that fired, with its first message.
    rules: BTreeMap<String, String>,
    notifications: Vec<Value>,
}

/// A SARIF message. Brackets and braces are escaped, since SARIF reads them as links and placeholders.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn locations(path: &str, at: &Location) -> Value {
    let path = &from_repository_root(path);
    let is_absolute = std::path::Path::new(path).is_absolute();
    let path = path.replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) || is_absolute && byte == b':';
    let encoded: String = path
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect();
    let uri = if is_absolute { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded };
    // GitHub code scanning requires a line number, even for an image.
    let mut region = json!({"startLine": at.line.unwrap_or(1)});
    at.column.into_iter().for_each(|column| region["startColumn"] = column.into());
    json!([{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}])
}

impl Reporter for Sarif {
    fn start(&mut self, out: &mut dyn Write) -> io::Result<()> {
        write!(
            out,
            r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{{"columnKind":"unicodeCodePoints","results":["#
        )
    }

    fn record(&mut self, out: &mut dyn Write, record: &Record, _: &Pictures) -> io::Result<()> {
        for finding in &record.findings {
            self.rules.entry(finding.rule.clone()).or_insert_with(|| finding.message.clone());
            // Most findings are on line 1, so code scanning needs a fingerprint to tell those of one file apart.
            let identity = json!([
                from_repository_root(&record.path),
                finding.rule,
                finding.location.figure(),
                // The figures of one script differ only in their lines.
                finding.region.and(finding.location.line),
                finding.panel,
                finding.axis
            ]);
            let fingerprint = &blake3::hash(identity.to_string().as_bytes()).to_hex()[..16];
            let mut properties = json!(finding.location);
            properties["panel"] = finding.panel.into();
            properties["confidence"] = finding.confidence.into();
            properties["region"] = json!(finding.region);
            finding.fix.into_iter().for_each(|remedy| properties["fix"] = json!(remedy));
            if let Some(model) = &finding.model {
                properties["model"] = model.as_str().into();
            }
            let result = json!({
                "ruleId": finding.rule, "level": finding.severity, "message": message(&finding.in_full()),
                "locations": locations(&record.path, &finding.location), "properties": properties,
                "partialFingerprints": {"primaryLocationLineHash": format!("{fingerprint}:1")},
            });
            self.results.item(out, &result)?;
        }
        for Obstacle { id, severity, text } in record.obstacles() {
            self.notifications.push(json!({
                "descriptor": {"id": id}, "level": severity, "message": message(&text), "locations": locations(&record.path, &Location::default()),
            }));
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut dyn Write, summary: &Summary) -> io::Result<()> {
        let describe = |(id, message): (&String, &String)| {
            let (short, full) = summary.rules.get(id).map_or((id, message), |it| {
                (&it.summary, if it.explanation.is_empty() { &it.summary } else { &it.explanation })
            });
            json!({"id": id, "shortDescription": {"text": short}, "fullDescription": {"text": full}, "help": {"text": full}})
        };
        let rules: Vec<Value> = self.rules.iter().map(describe).collect();
        let tool = json!({"driver": {"name": "chartlint", "version": env!("CARGO_PKG_VERSION"), "rules": rules}});
        let invocations = json!([{"executionSuccessful": summary.failed.is_empty(), "toolExecutionNotifications": self.notifications}]);
        writeln!(out, "\n],\"tool\":{tool},\"invocations\":{invocations}}}]}}")
    }
}
