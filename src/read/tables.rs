//! Reads axis tables: a single one, a JSON array of them, or the output of `axes --format jsonl`.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Content, ReadError, Visitor};
use crate::axis_table::AxisTable;
use crate::model::{Chart, Gap, Location, Origin, Panel};

const NO_LABELS: &str = "its axis table holds no labels";

fn is_table(value: &Value) -> bool {
    value.get("relative_position").is_some() || value["axis"].is_array() && value["label"].is_array()
}

/// The unread figures that a line of `axes --format jsonl` lists. A line without that list may have only a `status`.
fn gaps(line: &Value) -> Result<Vec<Gap>, serde_json::Error> {
    let is_unread = line["status"] == "unreadable";
    match line.get("unreadable").filter(|_| line.get("panels").is_some()) {
        Some(gaps) => Vec::deserialize(gaps),
        None => Ok(Vec::from_iter(is_unread.then(|| Gap { location: Location::default(), reason: NO_LABELS.into() }))),
    }
}

pub fn read(text: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let stream = || serde_json::Deserializer::from_str(text);
    let named = |key: &str| text.contains(&format!("\"{key}\""));
    if !(named("relative_position") || named("axis") && named("label") || named("panels") && named("status")) {
        // Settings files with comments are invalid JSON, but are not truncated, so they are not reported as damaged.
        let whole = text.ends_with(['}', ']']) && (text.contains("//") || text.contains("/*") || text.contains('\n'));
        let broken = stream().into_iter::<IgnoredAny>().find_map(Result::err).filter(|_| !whole);
        return broken.map_or(Ok(()), |cause| Err(ReadError::damaged("JSON", cause)));
    }
    let values: Vec<Value> =
        stream().into_iter().collect::<Result<_, _>>().map_err(|cause| ReadError::damaged("JSON", cause))?;
    let damaged = |cause| ReadError::damaged("axis table", cause);
    let (several, mut failure) = (values.len() > 1, None);
    for mut value in values {
        let source = value["path"].as_str().filter(|_| several).map(str::to_owned);
        let place = Location { source: source.clone(), ..Location::default() };
        let gaps = gaps(&value).map_err(damaged)?;
        if let Some(cause) = value["error"].as_str().filter(|_| value["status"] == "error") {
            let cause = ReadError::Earlier(cause.into());
            // A file can return only one error, so later ones are reported as unread figures.
            match failure {
                None if several => failure = Some(ReadError::Within { place: place.into(), cause: cause.into() }),
                None => failure = Some(cause),
                Some(_) => visit(Origin { location: place, ..Origin::default() }, Content::unread(&cause.to_string()))?,
            }
        }
        let tables = match value.get_mut("panels").map(Value::take).unwrap_or(value) {
            Value::Array(list) => list,
            single => vec![single],
        };
        let mut figures: Vec<(Origin, Vec<Panel>)> = Vec::new();
        for table in tables.into_iter().filter(is_table) {
            let origin = Origin::deserialize(&table).map_err(damaged)?;
            let panel = AxisTable::parse(table).map_err(damaged)?;
            match figures.last_mut() {
                Some((last, panels)) if *last == origin => panels.push(panel),
                _ => figures.push((origin, vec![panel])),
            }
        }
        for (mut origin, mut panels) in figures {
            origin.location.source.clone_from(&source);
            panels.retain(Panel::says_anything);
            let unread = Vec::from_iter(panels.is_empty().then(|| NO_LABELS.into()));
            visit(origin, Content::Tables(Chart { panels, unread }))?;
        }
        for Gap { location, reason } in gaps {
            let location = Location { source: source.clone(), ..location };
            visit(Origin { location, ..Origin::default() }, Content::unread(&reason))?;
        }
    }
    failure.map_or(Ok(()), Err)
}
