//! Static checking of the names and types in CEL expressions, against the JSON Schemas of the facts.
//!
//! CEL resolves names only at run time, and `false && typo` is just false, so a misspelt name could go unnoticed.

use std::sync::LazyLock;

use cel::common::ast::{EntryExpr, Expr, IdedExpr, LiteralValue};
use cel::{ExecutionError, Value};
use serde_json::{Map, Value as Json, json};

use super::error::ExpressionError;
use super::file::Each;
use super::scope::{ENV, Scope};
use crate::facts::{AxisFacts, FigureFacts, PanelFacts, SeriesFacts};
use crate::unknown_name::UnknownName;

/// The JSON Schemas of each variable's facts, by name.
static FACTS: LazyLock<[(&str, Map<String, Json>); 4]> = LazyLock::new(|| {
    let properties =
        |schema: schemars::Schema| schema.get("properties").and_then(Json::as_object).cloned().unwrap_or_default();
    [
        ("axis", properties(schemars::schema_for!(AxisFacts))),
        ("panel", properties(schemars::schema_for!(PanelFacts))),
        ("series", properties(schemars::schema_for!(SeriesFacts))),
        ("figure", properties(schemars::schema_for!(FigureFacts))),
    ]
});

/// Every fact with its type and meaning, as Markdown tables.
pub fn reference() -> String {
    let row = |(variable, name, schema): (&str, &String, &Json)| {
        let values = schema["enum"]
            .as_array()
            .map(|values| values.iter().map(|it| format!("`{}`", it.as_str().unwrap_or(""))).collect::<Vec<_>>());
        let kind = match schema["type"].as_str() {
            Some("boolean") => "bool",
            Some("integer") => "int",
            Some("number") => "double",
            Some("array") => "list of strings",
            _ => "string",
        };
        let meaning = schema["description"].as_str().unwrap_or("").replace('\n', " ");
        format!("| `{variable}.{name}` | {} | {meaning} |\n", values.map_or(kind.into(), |values| values.join(", ")))
    };
    let table = |(variable, facts): &(&str, Map<String, Json>)| {
        let rows: String = facts.iter().map(|(name, schema)| row((variable, name, schema))).collect();
        format!("\n## `{variable}`\n\n| fact | type or values | meaning |\n| --- | --- | --- |\n{rows}")
    };
    format!(
        "# Facts\n\nWhat the conditions of a [rule](writing-rules.md) can name. `chartlint rule --facts` prints this page,\nand `chartlint rule --facts FILE` their values for a file's charts.\n{}",
        FACTS.iter().map(table).collect::<String>()
    )
}

/// Dummy facts of the right types, for type-checking by evaluation. Lists are non-empty, so macro bodies run too.
pub static SAMPLE: LazyLock<Scope> = LazyLock::new(|| {
    let sample = |schema: &Json| match schema["type"].as_str() {
        Some("boolean") => json!(false),
        Some("integer") => json!(0),
        Some("number") => json!(0.0),
        Some("array") => json!(["0"]),
        _ => json!(""),
    };
    FACTS.iter().fold(Scope::empty(), |scope, (variable, facts)| {
        scope.with(variable, &Map::from_iter(facts.iter().map(|(name, schema)| (name.clone(), sample(schema)))))
    })
});

/// Finds unknown names, values that a fact never has, and operations on the wrong types.
pub fn verify(expression: &IdedExpr, each: Each) -> Result<(), ExpressionError> {
    Verifier { each, bound: Vec::new() }.visit(expression)
}

struct Verifier {
    each: Each,
    /// The variables bound by enclosing macros, such as the `l` of `labels.exists(l, ...)`.
    bound: Vec<String>,
}

impl Verifier {
    /// The schema of the fact that a node names, if it names one.
    fn fact(&self, node: &IdedExpr) -> Result<Option<&'static Json>, ExpressionError> {
        let (operand, field) = match &node.expr {
            Expr::Select(select) => (&select.operand.expr, select.field.as_str()),
            Expr::Call(call) if call.func_name == "_[_]" => match (&call.args[0].expr, &call.args[1].expr) {
                (operand, Expr::Literal(LiteralValue::String(field))) => (operand, field.inner()),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let Expr::Ident(variable) = operand else { return Ok(None) };
        let Some((_, facts)) = FACTS.iter().find(|it| it.0 == variable && !self.bound.contains(variable)) else {
            return Ok(None);
        };
        facts.get(field).map(Some).ok_or_else(|| {
            let names =
                |(variable, facts): &'static (&str, Map<_, _>)| facts.keys().map(move |it| format!("{variable}.{it}"));
            let all: Vec<String> = FACTS.iter().flat_map(names).collect();
            UnknownName::new("fact", &format!("{variable}.{field}"), all.iter().map(String::as_str)).into()
        })
    }

    /// Rejects comparing a fact with a literal of another type or an unknown enum value, which CEL treats as unequal.
    fn comparison(&self, fact: &IdedExpr, other: &IdedExpr) -> Result<(), ExpressionError> {
        let Some(schema) = self.fact(fact)? else { return Ok(()) };
        match (&other.expr, schema["type"].as_str().unwrap_or("")) {
            (Expr::List(list), kind) if kind != "array" => {
                list.elements.iter().try_for_each(|it| self.comparison(fact, it))
            }
            (Expr::Literal(LiteralValue::String(text)), "string") => match schema["enum"].as_array() {
                Some(values) if !values.iter().any(|it| it == text.inner()) => {
                    Err(UnknownName::new("value", text.inner(), values.iter().filter_map(Json::as_str)).into())
                }
                _ => Ok(()),
            },
            (Expr::Literal(LiteralValue::Boolean(_)), "boolean") => Ok(()),
            (
                Expr::Literal(LiteralValue::Int(_) | LiteralValue::UInt(_) | LiteralValue::Double(_)),
                "integer" | "number",
            ) => Ok(()),
            (Expr::Literal(_), kind) if kind != "array" => Err(ExpressionError::MixedComparison(kind.into())),
            _ => Ok(()),
        }
    }

    fn visit(&mut self, node: &IdedExpr) -> Result<(), ExpressionError> {
        self.fact(node)?;
        match &node.expr {
            Expr::Ident(name) if !self.bound.contains(name) => match (name.as_str(), self.each) {
                ("axis", Each::Axis) | ("series", Each::Series) => {}
                ("axis" | "series", _) | ("panel", Each::Figure) => {
                    return Err(ExpressionError::OutOfScope(name.clone()));
                }
                _ if SAMPLE.resolve(node).is_err() => {
                    return Err(UnknownName::new("name", name, FACTS.iter().map(|it| it.0)).into());
                }
                _ => {}
            },
            Expr::Select(select) => self.visit(&select.operand)?,
            Expr::List(list) => list.elements.iter().try_for_each(|it| self.visit(it))?,
            Expr::Map(map) => map.entries.iter().try_for_each(|entry| match &entry.expr {
                EntryExpr::MapEntry(entry) => self.visit(&entry.key).and_then(|()| self.visit(&entry.value)),
                EntryExpr::StructField(field) => self.visit(&field.value),
            })?,
            Expr::Comprehension(it) => {
                self.visit(&it.iter_range)?;
                let outer = self.bound.len();
                self.bound.extend([it.iter_var.clone(), it.accu_var.clone()].into_iter().chain(it.iter_var2.clone()));
                self.visit(&it.loop_step)?;
                self.bound.truncate(outer);
            }
            Expr::Call(call) => {
                let name = call.func_name.as_str();
                if name.starts_with(char::is_alphabetic) && ENV.function(name).is_none() {
                    return Err(ExpressionError::UnknownFunction(name.into()));
                }
                call.target.iter().map(|it| &**it).chain(&call.args).try_for_each(|it| self.visit(it))?;
                if let ("_==_" | "_!=_" | "@in", [left, right]) = (name, call.args.as_slice()) {
                    self.comparison(left, right).and_then(|()| self.comparison(right, left))?;
                }
                let is_not_bool = |it: &IdedExpr| SAMPLE.resolve(it).is_ok_and(|it| !matches!(it, Value::Bool(_)));
                if ["_&&_", "_||_"].contains(&name) && call.args.iter().any(is_not_bool) {
                    return Err(ExpressionError::OperandNotBoolean(name.trim_matches('_').into()));
                }
            }
            _ => {}
        }
        match SAMPLE.resolve(node) {
            // Not type errors: these come from the dummy values, or from a macro's variable being unbound here.
            Err(
                ExecutionError::UndeclaredReference(_)
                | ExecutionError::IndexOutOfBounds(_)
                | ExecutionError::DivisionByZero(_)
                | ExecutionError::RemainderByZero(_),
            ) => Ok(()),
            Err(ExecutionError::FunctionError { function, .. }) if function != "matches" => Ok(()),
            result => result.map(drop).map_err(ExpressionError::from),
        }
    }
}
