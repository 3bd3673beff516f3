//! What an expression can name: CEL's functions, and the facts.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use cel::common::types::{CelBool, CelDouble, CelInt, CelList, CelMap, CelMapKey, CelString};
use cel::common::value::Val;
use cel::{Context, Env};
use serde::Serialize;
use serde_json::Value as Json;

pub static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| Arc::new(super::functions::environment()));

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
