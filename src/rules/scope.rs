//! What an expression can name: CEL's functions, and the facts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel::common::types::{CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelString};
use cel::common::value::Val;
use cel::{Context, Env, ExecutionError, Value};
use regex::Regex;
use serde::Serialize;
use serde_json::Value as Json;

/// Rules spell out a few dozen patterns. Only one that is built from a chart's text can make more.
const MOST_PATTERNS: usize = 512;

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    let function = cel::add_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>, id = "matches");
    let method = cel::add_member_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>);
    function.and(method).expect("the crate's own `matches` is behind a feature that is off");
    Arc::new(env)
});

/// CEL's `matches`. The crate's own compiles its pattern on every call, which takes longer than all other checks.
fn matches(text: &CelString<'_>, pattern: &CelString<'_>) -> Result<CelBool, ExecutionError> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default());
    COMPILED.with_borrow_mut(|compiled| {
        let pattern = pattern.inner();
        if !compiled.contains_key(pattern) {
            if compiled.len() == MOST_PATTERNS {
                compiled.clear();
            }
            let regex = Regex::new(pattern).map_err(|cause| {
                // The lines before the last draw the pattern, with a pointer under it.
                let cause = cause.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                ExecutionError::function_error("matches", format!("`{pattern}` is not a valid pattern: {cause}"))
            })?;
            compiled.insert(pattern.into(), regex);
        }
        Ok(compiled[pattern].is_match(text.inner()).into())
    })
}

/// Why an expression failed. The crate's own words for arithmetic show the values in Rust's notation.
pub fn in_words(error: &ExecutionError) -> String {
    match error {
        ExecutionError::UnsupportedBinaryOperator(_, Value::Float(_), Value::Int(_))
        | ExecutionError::UnsupportedBinaryOperator(_, Value::Int(_), Value::Float(_)) => {
            "arithmetic does not mix int and double: write `2.0` for `2`, or `double(axis.count)` for a fact".into()
        }
        ExecutionError::UnsupportedBinaryOperator(_, left, right) => {
            format!("this operator does not take {} and {}", left.type_of(), right.type_of())
        }
        other => other.to_string(),
    }
}

/// By way of JSON, since CEL's own conversion gives unsigned numbers, which do not mix with those that people write.
fn to_cel(json: Json) -> Box<dyn Val> {
    match json {
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Box::new(CelInt::from(whole)),
            None => Box::new(CelDouble::from(number.as_f64().unwrap_or(0.0))),
        },
        Json::String(text) => Box::new(CelString::from(text)),
        Json::Bool(truth) => Box::new(CelBool::from(truth)),
        Json::Array(items) => Box::new(CelList::from(items.into_iter().map(to_cel).collect::<Vec<_>>())),
        Json::Object(fields) => {
            let fields = fields.into_iter().map(|(name, field)| (CelMapKey::from(name), to_cel(field)));
            Box::new(CelMap::from(fields.collect::<HashMap<_, _>>()))
        }
        // JSON has no infinity, which labels such as 1e308 can make of a ratio.
        Json::Null => Box::new(CelDouble::from(f64::MAX)),
    }
}

/// The facts that an expression can name.
pub struct Scope<'a>(Context<'a, 'static>);

impl Scope<'_> {
    pub fn empty() -> Self {
        Self(Context::with_env(ENV.clone()))
    }

    /// One that sees these facts, without a copy of them.
    pub fn inner(&self) -> Scope<'_> {
        Scope(self.0.new_inner_scope())
    }

    pub fn with(mut self, variable: &str, facts: &impl Serialize) -> Self {
        self.0.add_variable_as_val(variable, to_cel(serde_json::json!(facts)));
        self
    }

    pub fn resolve(&self, expression: &cel::IdedExpr) -> cel::ResolveResult {
        self.0.resolve(expression)
    }
}
