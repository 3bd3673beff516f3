//! Readers of files that hold text and geometry exactly.

mod canvas;
mod matplotlib;
pub mod svg;
mod typeset;
