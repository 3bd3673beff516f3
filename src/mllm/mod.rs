//! The optional language model: a client of the OpenAI-compatible chat API, what it is asked, and how replies are read.
//!
//! Nothing here runs unless the command line asks for a model.

mod client;
pub mod correct;
pub mod detect;
mod endpoint;
mod error;
mod prompt;

pub use client::{Client, Limits};
pub use error::MllmError;
pub use prompt::Prompt;
