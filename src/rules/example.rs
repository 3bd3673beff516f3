//! Runs the examples of a rule file.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::subject::ExaminedFigure;
use super::{Example, Rule};
use crate::axis_table::AxisTable;
use crate::model::{AxisName, Origin, Panel};
use crate::toml_file::TomlError;
use crate::unknown_name::UnknownName;

/// The keys of an axis table.
static TABLE_KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let schema = schemars::schema_for!(AxisTable);
    schema.get("properties").and_then(Value::as_object).into_iter().flat_map(|keys| keys.keys().cloned()).collect()
});

/// Why an example does not describe a panel.
#[derive(Debug, thiserror::Error)]
pub(super) enum ExampleError {
    #[error(transparent)]
    UnknownKey(UnknownName),
    #[error("an example takes either `{0}` or `x`, `y1` and `y2`")]
    BothForms(String),
    #[error(transparent)]
    Table(serde_json::Error),
}

impl Example {
    /// The labels of each axis that has any.
    pub fn axes(&self) -> impl Iterator<Item = (AxisName, &Vec<String>)> {
        let all = [(AxisName::X, &self.x), (AxisName::Y1, &self.y1), (AxisName::Y2, &self.y2)];
        all.into_iter().filter(|(_, labels)| !labels.is_empty())
    }

    /// Builds the example's panel by parsing it as an axis table, so that it behaves exactly like a user's file.
    pub(super) fn panel(&self) -> Result<Panel, ExampleError> {
        let (mut axis, mut label, mut position) = (Vec::new(), Vec::<&String>::new(), Vec::new());
        for (name, labels) in self.axes() {
            axis.extend(labels.iter().map(|_| name));
            label.extend(labels);
            position.extend(
                self.positions.get(&name).cloned().unwrap_or_else(|| (0..labels.len()).map(|it| it as f64).collect()),
            );
        }
        let mut table = json!({"axis": axis, "label": label, "relative_position": position});
        for (key, value) in &self.table {
            if !TABLE_KEYS.contains(key) {
                let own = ["fires", "why", "x", "y1", "y2", "positions"];
                let known = TABLE_KEYS.iter().map(String::as_str).chain(own);
                return Err(ExampleError::UnknownKey(UnknownName::new("key", key, known)));
            }
            if table.get(key).is_some() && !axis.is_empty() {
                return Err(ExampleError::BothForms(key.clone()));
            }
            table[key] = value.clone();
        }
        let legend = table.get_mut("legend").and_then(Value::as_array_mut).into_iter().flatten();
        legend.filter(|entry| entry.is_string()).for_each(|entry| *entry = json!({"label": entry.take()}));
        AxisTable::parse(table).map_err(ExampleError::Table)
    }
}

impl Rule {
    /// Runs the rule's examples, and returns an error for each that fails.
    pub fn test(&self) -> Vec<TomlError> {
        let run = |spanned: &toml::Spanned<Example>| {
            let (example, at) = (spanned.get_ref(), spanned.span().start);
            let (panels, origin) =
                ([example.panel().map_err(|cause| self.source.error_at(at, cause))?], Origin::default());
            let figure = ExaminedFigure::new(&panels, &origin);
            match (
                example.fires,
                [figure.panel([self], 0, &panels[0])?, figure.whole([self], &panels)?].concat().first(),
            ) {
                (true, None) => Err(self.source.error_at(at, "this example should fire, and does not")),
                (false, Some(finding)) => Err(self
                    .source
                    .error_at(at, format!("this example should not fire, but gives: {}", finding.message))),
                _ => Ok(()),
            }
        };
        self.file.example.iter().filter_map(|example| run(example).err()).collect()
    }
}
