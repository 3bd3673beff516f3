//! A misspelt name, with a suggestion.

/// The sum of two similarity measures that each run from 0 to 1. A typo or half of a name scores more than this.
const LEAST_SIMILARITY: f64 = 0.8;
/// If no known name is similar, up to this many are listed instead.
const MOST_LISTED: usize = 12;

/// A name that is not among the known ones.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} `{name}`{advice}")]
pub struct UnknownName {
    kind: &'static str,
    name: String,
    advice: String,
}

impl UnknownName {
    /// `kind` says what the name should have been the name of, such as `rule`.
    pub(crate) fn new<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let (lower, known) = (name.to_lowercase(), Vec::from_iter(known));
        let similarity =
            |other: &str| strsim::jaro_winkler(&lower, other) + strsim::normalized_levenshtein(&lower, other);
        let advice = match known.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
            None => String::new(),
            Some(it) if similarity(it) >= LEAST_SIMILARITY || known.len() > MOST_LISTED => {
                format!("; did you mean `{it}`?")
            }
            Some(_) => format!("; expected one of `{}`", known.join("`, `")),
        };
        Self { kind, name: name.into(), advice }
    }
}
