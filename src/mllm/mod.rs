//! The optional language model: a client of the OpenAI-compatible chat API, what it is asked, and how replies are read.
//!
//! Nothing here runs unless the command line asks for a model.

mod client;
pub mod correct;
pub mod detect;
mod endpoint;
mod prompt;

pub use client::{Client, Limits};
pub use prompt::Prompt;

/// The longer side of a picture for a model, in pixels. Tick labels are legible at this size, and hosted models
/// shrink or charge for a picture that is much larger.
pub const PICTURE_SIDE: f64 = 1280.0;
