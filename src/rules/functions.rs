//! The functions that chartlint adds to CEL's standard library.

use std::cell::RefCell;
use std::collections::HashMap;

use cel::common::types::{CelBool, CelDouble, CelInt, CelString};
use cel::{Env, ExecutionError};
use regex::Regex;

use crate::scene::Colour;

/// The capacity of the regex cache. Only patterns built at run time from a chart's text could fill it.
const MOST_PATTERNS: usize = 10_000;
/// An `f64` has at most 17 significant decimal digits.
const MOST_DECIMALS: i64 = 17;

/// A CEL environment with the standard functions and those of this module.
pub fn environment() -> Env {
    let mut env = Env::stdlib();
    let added = [
        cel::add_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>, id = "matches"),
        cel::add_member_overload!(env, fn matches: (CelString, CelString) -> Result<CelBool>),
        cel::add_overload!(env, fn round: (CelDouble, CelInt) -> Result<CelDouble>),
        cel::add_overload!(env, fn fixed: (CelDouble, CelInt) -> Result<CelString>),
        cel::add_overload!(env, fn percent: (CelDouble) -> Result<CelString>),
        cel::add_overload!(env, fn colour_distance: (CelString, CelString) -> Result<CelDouble>),
    ];
    added.into_iter().for_each(|it| it.expect("the crate's own `matches` is behind a feature that is off"));
    env
}

/// CEL's `matches`, with a regex cache. The `cel` crate's version recompiles on every call, which would dominate the
/// rules' run time.
fn matches(text: &CelString<'_>, pattern: &CelString<'_>) -> Result<CelBool, ExecutionError> {
    thread_local!(static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default());
    COMPILED.with_borrow_mut(|compiled| {
        let pattern = pattern.inner();
        if !compiled.contains_key(pattern) {
            if compiled.len() == MOST_PATTERNS {
                compiled.clear();
            }
            let regex = Regex::new(pattern).map_err(|cause| {
                // Keep the last line of the error: the others repeat the pattern, with a caret under it.
                let cause = cause.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                ExecutionError::function_error("matches", format!("`{pattern}` is not a valid pattern: {cause}"))
            })?;
            compiled.insert(pattern.into(), regex);
        }
        Ok(compiled[pattern].is_match(text.inner()).into())
    })
}

/// Rounds to `decimals` places, with halves away from zero. Negative `decimals` round to tens, hundreds and so on.
fn round(number: &CelDouble, decimals: &CelInt) -> Result<CelDouble, ExecutionError> {
    let factor = 10f64.powi((*decimals.inner()).clamp(-MOST_DECIMALS, MOST_DECIMALS) as i32);
    Ok(((number.inner() * factor).round() / factor + 0.0).into())
}

/// Rounds like `round`, and formats the result with its trailing zeros.
fn fixed(number: &CelDouble, decimals: &CelInt) -> Result<CelString<'static>, ExecutionError> {
    let shown = (*decimals.inner()).clamp(0, MOST_DECIMALS) as usize;
    Ok(format!("{:.shown$}", round(number, decimals)?.inner()).into())
}

/// Formats a fraction as a whole percentage. A positive one that would round to 0% becomes "under 1%".
fn percent(share: &CelDouble) -> Result<CelString<'static>, ExecutionError> {
    let whole = (100.0 * share.inner()).round() + 0.0;
    Ok(if whole == 0.0 && *share.inner() > 0.0 { "under 1%".into() } else { format!("{whole}%") }.into())
}

fn colour_distance(a: &CelString<'_>, b: &CelString<'_>) -> Result<CelDouble, ExecutionError> {
    let parsed = |text: &CelString<'_>| {
        let cause = || format!("`{}` is not a colour such as '#1f77b4'", text.inner());
        Colour::from_css(text.inner()).ok_or_else(|| ExecutionError::function_error("colourDistance", cause()))
    };
    Ok(parsed(a)?.seen_distance(parsed(b)?).into())
}
