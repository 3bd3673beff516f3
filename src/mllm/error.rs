//! Why a language model gave no usable reply.

use super::endpoint::{KEY, MODEL, URL};

const EXAMPLE: &str = "the base URL of an OpenAI-compatible API, such as http://127.0.0.1:8080/v1";

/// Why a language model gave no usable reply. The API key is redacted from any text that came from the server.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum MllmError {
    #[error("{0} is not Unicode")]
    NotUnicode(&'static str),
    #[error("no language model is set: set {URL} to {EXAMPLE}")]
    NoUrl,
    #[error("no language model is named: set {MODEL}")]
    NoModel,
    #[error("{URL} must be {EXAMPLE}")]
    InvalidUrl,
    #[error("{KEY} must be printable ASCII: check it for a line break")]
    InvalidKey,
    #[error("cannot reach the model's server at {server}: {cause}")]
    Unreachable { server: String, cause: String },
    #[error("the connection to {server} failed: {cause}")]
    Connection { server: String, cause: String },
    #[error("the request to {server} failed: {cause}")]
    Request { server: String, cause: String },
    #[error("the model timed out after {0} s")]
    TimedOut(u32),
    #[error("the model's server redirects ({0}), which is never followed: set {URL} to the final address")]
    Redirect(ureq::http::StatusCode),
    #[error("the model's server answered {status}{}{said}", if said.is_empty() { "" } else { ": " })]
    Status { status: ureq::http::StatusCode, said: String },
    #[error("{0}; check {KEY}")]
    Unauthorised(Box<Self>),
    #[error("{0}; it asks to wait {1} seconds")]
    LongWait(Box<Self>, u64),
    #[error("{0} (tried {1} times)")]
    Retried(Box<Self>, u32),
    #[error("the server's reply is not a chat completion: {0}")]
    NotACompletion(String),
    #[error("the model refused: {0}")]
    Refused(String),
    #[error("the model's reply was cut off at its limit of tokens")]
    CutOff,
    #[error("the server's content filter withheld the reply")]
    Filtered,
    #[error("the model's reply is empty")]
    Empty,
    #[error("the model's reply is not a table: {0}")]
    NotATable(String),
    #[error("the model's reply is not a list of rule ids: {0}")]
    NotRuleIds(String),
}
