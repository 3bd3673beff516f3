//! Files are decoded in worker processes, so that a crash, a hang or a bomb costs only that file.
//!
//! A worker is this program again. It gets a line of JSON and then the file's bytes on its standard input, answers
//! with one line of JSON, and opens no file of the user's but DePlot's weights.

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
    /// Find its charts, for the rules: a label of DePlot's is kept only if the pixels confirm it.
    Read,
    /// The same, and verify their marks, for a table or a redrawing.
    Data,
    /// Find its charts, with the axes as the extractor itself reads them.
    Axes,
    /// Do that, and draw what was read over each figure.
    Overlay,
    /// Look again at these panels, each of the figure at a location.
    Review(Vec<(Location, Panel)>),
    /// Only look at its figures as pictures.
    Images(ImageTask),
    /// Have stock DePlot write down the data of its first figure.
    #[cfg(feature = "deplot")]
    DeplotTable,
    /// Take no file, and only say whether DePlot could run on this device.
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
    /// DePlot's text, or why it wrote none for this picture.
    #[cfg(feature = "deplot")]
    deplot_table: Option<Result<String, Stop>>,
    /// Why the file, or the rest of it, could not be read.
    pub error: Option<String>,
}

impl Answer {
    pub fn failed(cause: impl ToString) -> Self {
        Self { error: Some(cause.to_string()), ..Self::default() }
    }

    /// Itself, if all of the file was read.
    pub fn whole(mut self) -> Result<Self, FileError> {
        self.error.take().map_or(Ok(self), |cause| Err(FileError::Worker(cause)))
    }
}

/// What one file may take. It grows with the file's honest size, so a small file cannot ask for much.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct ResourceLimits {
    /// The bytes that a file of this size is likely to need.
    likely: usize,
    /// The seconds for each of its figures.
    seconds: u64,
}

/// A parsed document takes up to this many times its file.
const BYTES_PER_BYTE: usize = 24;
/// A picture is held as decoded, flattened and shrunk.
const BYTES_PER_PIXEL: usize = 12;
/// What any file may take: the networks, and a drawing that is rendered for them.
const LEAST_BYTES: usize = 700 << 20;
/// An ordinary figure takes a tenth of a second, so even a slow and busy machine is done in this time.
const LEAST_SECONDS: u64 = 30;
/// A file gets a further second for so many bytes that it is likely to need.
const BYTES_PER_SECOND: usize = 16 << 20;
/// DePlot takes a minute for its longest table on one idle core, and a figure may have many panels.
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
