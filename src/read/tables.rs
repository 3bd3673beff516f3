//! Axis tables: one alone, a list of them, or the lines that `axes --format jsonl` prints.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{Content, Origin, ReadError, Visitor};
use crate::chart::Panel;

/// A panel as `axes` prints it.
#[derive(Deserialize)]
struct Printed {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    panel: Panel,
}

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
            let Printed { origin, panel } =
                Printed::deserialize(table).map_err(|cause| ReadError::damaged("axis table", cause))?;
            match figures.last_mut() {
                Some((last, panels)) if *last == origin => panels.push(panel),
                _ => figures.push((origin, vec![panel])),
            }
        }
        figures.extend(unreadable.then(Default::default));
        for (mut origin, mut panels) in figures {
            origin.place.source.clone_from(&source);
            panels.retain(Panel::says_anything);
            visit(origin, Content::Tables(panels))?;
        }
    }
    Ok(())
}
