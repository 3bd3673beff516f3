//! Files are decoded in worker processes, so that a crash, a hang or a decompression bomb fails only that file.
//!
//! A worker is this executable, run as `chartlint worker`. For each request it reads a line of JSON and then the file's
//! bytes from standard input, and answers with one line of JSON. It opens none of the user's files except DePlot's
//! weights.

mod client;
#[cfg(feature = "deplot")]
mod deplot;
mod images;
mod overlay;
mod portrait;
mod process;
mod server;

use serde::{Deserialize, Serialize};

pub use client::Reader;
#[cfg(feature = "mllm")]
pub use images::PICTURE_SIDE;
pub use images::{EncodedPicture, ImageTask, PreviewRequest};
pub use server::serve;

use crate::cli::FileError;
use crate::confirm::Review;
#[cfg(feature = "deplot")]
use crate::deplot::{Device, Setup, Stop};
use crate::model::{Figure, Location, Panel};
use crate::read::{limits, raster};
use crate::report::Preview;

/// What to do with a file.
#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Find its charts, for linting. With DePlot, a label is kept only if the built-in OCR agrees.
    Read,
    /// As `Read`, and also verify the measured marks against the image, for `table` and `redraw`.
    Data,
    /// Find its charts, with the axes exactly as the extractor reads them, not cross-checked.
    Axes,
    /// As `Axes`, and also draw what was read over each figure.
    Overlay,
    /// Re-read these panels to confirm their findings. Each comes with its figure's location.
    Review(Vec<(Location, Panel)>),
    /// Process its figures as images.
    Images(ImageTask),
    /// Have the original DePlot model extract the data table of its first figure.
    #[cfg(feature = "deplot")]
    DeplotTable,
    /// Check whether DePlot can run on this device. Takes no file.
    #[cfg(feature = "deplot")]
    Probe(Device),
}

#[derive(Serialize, Deserialize)]
struct Request {
    task: Task,
    length: usize,
    resources: ResourceLimits,
    /// How to run DePlot, if it is to read the file.
    #[cfg(feature = "deplot")]
    deplot: Option<Setup>,
}

impl Request {
    fn new(task: Task, bytes: &[u8]) -> Self {
        Self {
            task,
            length: bytes.len(),
            resources: ResourceLimits::of(bytes),
            #[cfg(feature = "deplot")]
            deplot: None,
        }
    }
}

/// What a worker found.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    pub figures: Vec<Figure>,
    pub pictures: Vec<EncodedPicture>,
    pub previews: Vec<Preview>,
    /// One for each panel that was to be reviewed.
    reviews: Vec<Review>,
    /// The ids of the rules that the classifier names, for each figure.
    #[cfg(feature = "eval")]
    pub misleaders: Vec<Vec<String>>,
    /// DePlot's table as text, or why its generation was aborted.
    #[cfg(feature = "deplot")]
    deplot_table: Option<Result<String, Stop>>,
    /// Why the file, or the rest of it, could not be read.
    pub error: Option<String>,
}

impl Answer {
    pub fn failed(cause: impl ToString) -> Self {
        Self { error: Some(cause.to_string()), ..Self::default() }
    }

    /// Turns the answer into an error unless the whole file was read.
    pub fn whole(mut self) -> Result<Self, FileError> {
        self.error.take().map_or(Ok(self), |cause| Err(FileError::Worker(cause)))
    }
}

/// The memory and time limits for one file. They scale with its length and pixel count, so that a small malicious file
/// cannot use much.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct ResourceLimits {
    /// The estimated memory for this file, in bytes. The hard limit is `most_bytes`.
    likely: usize,
    /// The time limit for each figure in the file.
    seconds: u64,
}

/// Memory per byte of input: a parsed document is up to this many times the size of its file.
const BYTES_PER_BYTE: usize = 24;
/// Memory per pixel of a raster image, which is held as a decoded, a flattened and a downscaled copy.
const BYTES_PER_PIXEL: usize = 12;
/// The memory that every file is allowed, for the neural networks and a vector drawing rendered as their input.
const LEAST_BYTES: usize = 700 << 20;
/// The base time limit. An ordinary figure takes 0.1 s, so this is ample even on a slow, busy machine.
const LEAST_SECONDS: u64 = 30;
/// The time limit grows by one second per this many bytes of estimated memory.
const BYTES_PER_SECOND: usize = 16 << 20;
/// Extra time for DePlot, whose longest table takes a minute on one idle core. A figure may have many panels.
#[cfg(feature = "deplot")]
const DEPLOT_SECONDS: u64 = 900;

impl ResourceLimits {
    fn of(bytes: &[u8]) -> Self {
        let likely = match raster::pixel_count(bytes) {
            // A decoder may keep its own copy of the file.
            Some(pixels) => 2 * bytes.len() + BYTES_PER_PIXEL * pixels.min(limits::PIXELS) as usize,
            None => BYTES_PER_BYTE * bytes.len(),
        };
        Self { likely, seconds: LEAST_SECONDS + (likely / BYTES_PER_SECOND) as u64 }
    }

    #[cfg(feature = "deplot")]
    fn for_deplot(self) -> Self {
        Self { seconds: self.seconds + DEPLOT_SECONDS, ..self }
    }

    fn most_bytes(self) -> usize {
        LEAST_BYTES + self.likely
    }
}

/// The line that a worker writes in place of its answer when its time is up.
const TIMED_OUT: &str = "timed out\n";
