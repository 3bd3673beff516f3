//! Axis tables: one alone, a list of them, or the lines that `axes --format jsonl` prints.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Content, Origin, ReadError, Visitor};
use crate::axis_table::AxisTable;
use crate::model::{Chart, Panel};

fn is_table(value: &Value) -> bool {
    value.get("relative_position").is_some() || value["axis"].is_array() && value["label"].is_array()
}

pub fn read(text: &str, visit: &mut Visitor) -> Result<(), ReadError> {
    let stream = || serde_json::Deserializer::from_str(text);
    let named = |key: &str| text.contains(&format!("\"{key}\""));
    if !(named("relative_position") || named("axis") && named("label") || named("panels") && named("status")) {
        // Settings files with comments are not valid JSON, but they are whole, and no concern of a chart linter.
        let whole = text.ends_with(['}', ']']) && (text.contains("//") || text.contains("/*") || text.contains('\n'));
        let broken = stream().into_iter::<IgnoredAny>().find_map(Result::err).filter(|_| !whole);
        return broken.map_or(Ok(()), |cause| Err(ReadError::damaged("JSON", cause)));
    }
    let values: Vec<Value> =
        stream().into_iter().collect::<Result<_, _>>().map_err(|cause| ReadError::damaged("JSON", cause))?;
    let damaged = |cause| ReadError::damaged("axis table", cause);
    let several = values.len() > 1;
    for mut value in values {
        let source = value["path"].as_str().filter(|_| several).map(str::to_owned);
        let unreadable = value["status"] == "unreadable";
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
        figures.extend(unreadable.then(Default::default));
        for (mut origin, mut panels) in figures {
            origin.location.source.clone_from(&source);
            panels.retain(Panel::says_anything);
            let unread = Vec::from_iter(panels.is_empty().then(|| "its axis table holds no labels".into()));
            visit(origin, Content::Tables(Chart { panels, unread }))?;
        }
    }
    Ok(())
}
