//! CEL conditions, and texts with CEL expressions in them.

use std::sync::{Arc, LazyLock, OnceLock};

use cel::{Context, Env, Program, Value};
use toml::Spanned;

use super::file::Each;
use super::vocabulary;
use crate::facts::{AxisFacts, PanelFacts};
use crate::label::spoken;
use crate::toml_file::{Mistake, Source};

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| Arc::new(Env::stdlib()));

/// The offset in its file of an expression that failed, and the cause.
pub type Failure = (usize, String);

/// The facts that an expression can name.
pub struct Scope {
    panel: Value,
    pub context: Context<'static, 'static>,
}

/// CEL has a type for unsigned numbers that does not mix with the literals that people write.
fn to_cel(json: serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Number(number) => {
            number.as_i64().map_or_else(|| Value::Float(number.as_f64().unwrap_or(0.0)), Value::Int)
        }
        Json::String(text) => text.into(),
        Json::Bool(truth) => truth.into(),
        Json::Array(items) => items.into_iter().map(to_cel).collect::<Vec<_>>().into(),
        Json::Object(fields) => {
            fields.into_iter().map(|(name, it)| (name, to_cel(it))).collect::<std::collections::HashMap<_, _>>().into()
        }
        // JSON has no infinity, which labels such as 1e308 can make of a ratio.
        Json::Null => Value::Float(f64::MAX),
    }
}

impl Scope {
    fn new(panel: Value) -> Self {
        let mut context = Context::with_env(ENV.clone());
        context.add_variable_from_value("panel", panel.clone());
        Self { panel, context }
    }

    pub fn of_panel(facts: &PanelFacts) -> Self {
        Self::new(to_cel(serde_json::json!(facts)))
    }

    pub fn with_axis(&self, facts: &AxisFacts) -> Self {
        let mut scope = Self::new(self.panel.clone());
        scope.context.add_variable_from_value("axis", to_cel(serde_json::json!(facts)));
        scope
    }
}

/// An expression, compiled when it is first needed: most never are, and the parser is slow.
pub struct Expression {
    code: String,
    program: OnceLock<Result<Program, String>>,
    /// Its offset in its file.
    at: usize,
}

impl Expression {
    fn program(&self) -> Result<&Program, Failure> {
        let compile = || {
            ENV.compile(&self.code).map_err(|errors| {
                let first = errors.errors.first().map_or("it cannot be parsed", |error| &error.msg);
                format!("`{}` is not valid CEL: {first}", self.code.trim())
            })
        };
        self.program.get_or_init(compile).as_ref().map_err(|cause| (self.at, cause.clone()))
    }

    fn value(&self, scope: &Scope) -> Result<Value, Failure> {
        self.program()?.execute(&scope.context).map_err(|cause| (self.at, cause.to_string()))
    }

    pub fn holds(&self, scope: &Scope) -> Result<bool, Failure> {
        match self.value(scope)? {
            Value::Bool(truth) => Ok(truth),
            other => Err((self.at, format!("a condition must be true or false, and this is {}", other.type_of()))),
        }
    }
}

/// Plain text, each piece followed by the value of an expression.
pub struct Template(Vec<(String, Option<Expression>)>);

fn display(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_string(),
        Value::Float(number) => spoken(*number),
        Value::Int(number) => number.to_string(),
        Value::UInt(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::List(items) => {
            const SHOWN: usize = 8;
            let shown = items.iter().take(SHOWN).map(display).chain((items.len() > SHOWN).then(|| "…".into()));
            shown.collect::<Vec<_>>().join(", ")
        }
        other => format!("{other:?}"),
    }
}

impl Template {
    pub fn fill(&self, scope: &Scope) -> Result<String, Failure> {
        let piece = |(text, expression): &(String, Option<Expression>)| {
            Ok(text.clone()
                + &expression.as_ref().map(|it| it.value(scope)).transpose()?.as_ref().map(display).unwrap_or_default())
        };
        self.0.iter().map(piece).collect()
    }
}

/// Where expressions are being compiled: a check of a rule file.
pub struct Site<'a> {
    pub source: &'a Source,
    pub each: Each,
    /// Whether to check the syntax, names and types at once.
    pub verify: bool,
}

impl Site<'_> {
    fn expression(&self, code: &str, at: usize) -> Result<Expression, Mistake> {
        let expression = Expression { code: code.into(), program: OnceLock::new(), at };
        if self.verify {
            let program = expression.program().map_err(|(at, cause)| self.source.mistake(at, cause))?;
            vocabulary::verify(program.expression(), self.each).map_err(|cause| self.source.mistake(at, cause))?;
        }
        Ok(expression)
    }

    pub fn condition(&self, code: &Spanned<String>) -> Result<Expression, Mistake> {
        let condition = self.expression(code.get_ref(), code.span().start)?;
        if self.verify && condition.value(&vocabulary::sample()).is_ok() {
            condition.holds(&vocabulary::sample()).map_err(|(at, cause)| self.source.mistake(at, cause))?;
        }
        Ok(condition)
    }

    pub fn template(&self, text: &Spanned<String>) -> Result<Template, Mistake> {
        let (mut pieces, mut rest, at) = (Vec::new(), text.get_ref().as_str(), text.span().start);
        while let Some((plain, after)) = rest.split_once('{') {
            let plain = plain.replace("}}", "}");
            if let Some(after) = after.strip_prefix('{') {
                pieces.push((plain + "{", None));
                rest = after;
            } else {
                let (code, after) = after
                    .split_once('}')
                    .ok_or_else(|| self.source.mistake(at, "a `{` is never closed: write `{{` for a brace"))?;
                pieces.push((plain, Some(self.expression(code, at)?)));
                rest = after;
            }
        }
        pieces.push((rest.replace("}}", "}"), None));
        Ok(Template(pieces))
    }
}
