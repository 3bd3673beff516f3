//! The optional multimodal language model (MLLM): an OpenAI-compatible chat client, prompts, and reply parsers.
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
