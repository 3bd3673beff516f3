//! Conditions in CEL (Common Expression Language), and message templates with embedded CEL expressions.

use cel::parser::PrattParser;
use cel::{IdedExpr, Value};
use toml::Spanned;

use super::error::ExpressionError;
use super::file::Each;
use super::scope::Scope;
use super::vocabulary;
use crate::label::spoken;
use crate::toml_file::{TomlError, TomlFile};

/// The byte offset of a failed expression in its rule file, and the cause.
pub type EvaluationError = (usize, ExpressionError);

/// A parsed expression.
pub struct Expression {
    tree: IdedExpr,
    /// The byte offset in the rule file, for error messages.
    at: usize,
}

impl Expression {
    fn parse(code: &str, at: usize) -> Result<Self, ExpressionError> {
        // The `cel` crate's default parser takes longer to initialise than linting an SVG file does.
        let tree = PrattParser::new().enable_optional_syntax(true).parse(code).map_err(|errors| {
            let first = errors.errors.first().map_or("it cannot be parsed", |error| &error.msg);
            ExpressionError::Syntax { code: code.split_whitespace().collect::<Vec<_>>().join(" "), cause: first.into() }
        })?;
        Ok(Self { tree, at })
    }

    fn value(&self, scope: &Scope) -> Result<Value, EvaluationError> {
        scope.resolve(&self.tree).map_err(|cause| (self.at, cause.into()))
    }

    pub fn holds(&self, scope: &Scope) -> Result<bool, EvaluationError> {
        match self.value(scope)? {
            Value::Bool(truth) => Ok(truth),
            other => Err((self.at, ExpressionError::ConditionNotBoolean(other.type_of().to_string()))),
        }
    }
}

/// A message template: pieces of literal text, each optionally followed by an expression to interpolate.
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
        Value::Map(fields) => {
            let mut fields: Vec<_> = fields.map.iter().collect();
            fields.sort_by_key(|field| field.0);
            fields.iter().map(|(key, field)| format!("{key} = {}", display(field))).collect::<Vec<_>>().join("; ")
        }
        other => format!("{other:?}"),
    }
}

impl Template {
    pub fn fill(&self, scope: &Scope) -> Result<String, EvaluationError> {
        let piece = |(text, expression): &(String, Option<Expression>)| {
            Ok(text.clone()
                + &expression.as_ref().map(|it| it.value(scope)).transpose()?.as_ref().map(display).unwrap_or_default())
        };
        self.0.iter().map(piece).collect()
    }
}

/// The context for compiling the expressions of one `[[check]]` in a rule file.
pub struct CompileContext<'a> {
    pub source: &'a TomlFile,
    pub each: Each,
    /// Whether to check names and types, as well as syntax.
    pub verify: bool,
}

impl CompileContext<'_> {
    fn expression(&self, code: &str, at: usize) -> Result<Expression, TomlError> {
        let error = |cause| self.source.error_at(at, cause);
        let expression = Expression::parse(code, at).map_err(error)?;
        if self.verify {
            vocabulary::verify(&expression.tree, self.each).map_err(error)?;
        }
        Ok(expression)
    }

    pub fn condition(&self, code: &Spanned<String>) -> Result<Expression, TomlError> {
        let condition = self.expression(code.get_ref(), code.span().start)?;
        if self.verify && condition.value(&vocabulary::SAMPLE).is_ok() {
            condition.holds(&vocabulary::SAMPLE).map_err(|(at, cause)| self.source.error_at(at, cause))?;
        }
        Ok(condition)
    }

    pub fn template(&self, text: &Spanned<String>) -> Result<Template, TomlError> {
        let (mut pieces, mut rest, at) = (Vec::new(), text.get_ref().as_str(), text.span().start);
        while let Some((plain, after)) = rest.split_once('{') {
            let plain = plain.replace("}}", "}");
            if let Some(after) = after.strip_prefix('{') {
                pieces.push((plain + "{", None));
                rest = after;
            } else {
                let (code, after) = after
                    .split_once('}')
                    .ok_or_else(|| self.source.error_at(at, "a `{` is never closed: write `{{` for a brace"))?;
                pieces.push((plain, Some(self.expression(code, at)?)));
                rest = after;
            }
        }
        pieces.push((rest.replace("}}", "}"), None));
        Ok(Template(pieces))
    }
}
