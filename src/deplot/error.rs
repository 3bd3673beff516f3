//! Why DePlot could not run, and what to do about it.

use std::path::PathBuf;

use super::hub::PAGE;
use super::weights::Mismatch;
use crate::read::ReadError;

/// Why DePlot could not run, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum DeplotError {
    #[error(
        "DePlot needs ONNX Runtime 1.22 or later, and {0}: install it with `pip install 'chartlint[cpu]'`, or set ORT_DYLIB_PATH to its library"
    )]
    NoRuntime(String),
    #[error("--device cuda was asked for, but {0}; or pass --device cpu")]
    NoCuda(String),
    #[error("DePlot's weights are not in {}, and HF_HUB_OFFLINE forbids a download: unset it, or pass --model-dir", .0.display())]
    Offline(PathBuf),
    #[error("there is no home folder to keep DePlot's weights in: set HF_HOME, or pass --model-dir")]
    NoHome,
    #[error(
        "cannot download DePlot's weights from {url}: {cause}. Check the network and HF_ENDPOINT, or fetch the file elsewhere and pass --model-dir"
    )]
    Unreachable { url: String, cause: String },
    #[error(
        "the download of DePlot's weights stopped after {done} of {size} bytes: {cause}. Run the command again to go on from there"
    )]
    Interrupted { done: u64, size: u64, cause: String },
    #[error(
        "{url} did not send DePlot's weights: {cause}. The download was deleted; check HF_ENDPOINT and any proxy, and run the command again"
    )]
    WrongDownload { url: String, cause: Mismatch },
    #[error("{} is not DePlot's weights: {cause}. Delete it, and run the command again to download them anew", .path.display())]
    WrongInCache { path: PathBuf, cause: Mismatch },
    #[error("{} is not DePlot's weights: {cause}. --model-dir must hold model.safetensors from {PAGE}", .path.display())]
    WrongInFolder { path: PathBuf, cause: Mismatch },
    #[error("cannot keep DePlot's weights in {}: {cause}. They need 1.2 GB; HF_HOME moves them elsewhere", .path.display())]
    Cache { path: PathBuf, cause: std::io::Error },
    #[error("ONNX Runtime cannot load DePlot: {0}. It must be version 1.22 or later")]
    Load(String),
    #[error("DePlot failed: {0}")]
    Inference(String),
}

impl From<DeplotError> for ReadError {
    fn from(cause: DeplotError) -> Self {
        Self::Extractor(std::sync::Arc::new(cause))
    }
}

impl<R> From<ort::Error<R>> for DeplotError {
    fn from(cause: ort::Error<R>) -> Self {
        Self::Inference(cause.to_string())
    }
}
