//! The variables and functions that a CEL expression is evaluated with.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel::common::types::{CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelString};
use cel::common::value::Val;
use cel::{Context, Env};
use serde::Serialize;
use serde_json::Value as Json;

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| Arc::new(super::functions::environment()));

/// Converts facts through JSON, because the `cel` crate's own conversion makes counts `uint`, which does not mix with
/// the `int` literals in rules.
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
        // serde_json turns infinity into null. A ratio can overflow to infinity with labels such as 1e308.
        Json::Null => Box::new(CelDouble::from(f64::MAX)),
    }
}

/// The facts that an expression can name.
pub struct Scope<'a>(Context<'a, 'static>);

impl Scope<'_> {
    pub fn empty() -> Self {
        Self(Context::with_env(ENV.clone()))
    }

    /// A child scope that sees this scope's facts without copying them.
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
