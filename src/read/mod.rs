//! Bytes to a scene.
pub mod vector;
/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The decoder gave up.
    #[error("damaged {0} file: {1}")]
    Damaged(&'static str, String),
}
impl ReadError {
    fn damaged(format: &'static str, cause: impl std::fmt::Display) -> Self { Self::Damaged(format, cause.to_string()) }
}
