//! What chartlint needs to run DePlot, but for the published weights. `training/deplot` writes these files.
//!
//! They are a crate of their own so that each crate stays under the registry's 10 MB. The vocabulary is that of
//! `google/deplot`, which is under the Apache License 2.0.

#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

/// The encoder as ONNX. Its large weights are byte ranges of the published checkpoint.
pub static ENCODER: &[u8] = include_bytes!("../files/encoder.onnx");
/// One step of the decoder, in the same form.
pub static DECODER: &[u8] = include_bytes!("../files/decoder.onnx");
/// The head on the encoder that says which tick each patch belongs to, as ONNX.
pub static FINDER: &[u8] = include_bytes!("../files/finder.onnx");
/// The small network that says which patches hold text, as ONNX.
pub static SIEVE: &[u8] = include_bytes!("../files/sieve.onnx");
/// The piece of text that each token stands for, one to a line.
pub static VOCABULARY: &str = include_str!("../files/vocabulary.txt");
/// The request for a data table, as the picture that is laid above a chart.
pub static PROMPT: &[u8] = include_bytes!("../files/prompt.png");
