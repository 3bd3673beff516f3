//! Why a file could not be read.

use std::sync::Arc;

/// Why a file could not be read. The caller adds the file's name to the message.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("its content is not PNG, JPEG, WebP, GIF, TIFF, BMP, SVG, PDF, HTML, JSON, Office or OpenDocument")]
    UnknownFormat,
    #[error("it is a Git LFS pointer, not the figure: fetch the figure with `git lfs pull`")]
    LfsPointer,
    #[error("the {0} is encrypted: save a copy without a password")]
    Encrypted(&'static str),
    #[error("the SVG has a size of 0")]
    NoSize,
    #[error("damaged {format}: {cause}")]
    Damaged { format: &'static str, cause: String },
    #[error("past the limit of {limit} {what}")]
    PastLimit { limit: u64, what: &'static str },
    #[error("{place}: {cause}")]
    Within { place: Box<crate::model::Location>, cause: Box<Self> },
    #[error("it had failed when its axes were read: {0}")]
    Earlier(String),
    #[error("the text reader failed: {0}")]
    Inference(String),
    /// An optional extractor, such as DePlot, failed.
    #[error(transparent)]
    Extractor(Arc<dyn std::error::Error + Send + Sync>),
}

impl ReadError {
    pub(super) fn damaged(format: &'static str, cause: impl std::fmt::Display) -> Self {
        Self::Damaged { format, cause: cause.to_string() }
    }
}
