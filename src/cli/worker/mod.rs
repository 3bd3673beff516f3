//! Files are decoded in worker processes, so that a crash, a hang or a bomb costs only that file.
//!
//! A worker is this program again. It gets a line of JSON and then the file's bytes on its standard input, answers
//! with one line of JSON, and opens no file of the user's but DePlot's weights.

mod budget;
mod client;
mod deplot;
mod look;
mod overlay;
mod process;
mod server;

use serde::{Deserialize, Serialize};

pub use budget::Budget;
pub use client::Reader;
pub use deplot::DeplotWorker;
pub use look::Look;
pub use server::serve;

use crate::Figure;
use crate::deplot::{Device, Setup};
use crate::report::Preview;

/// What to do with a file.
#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Find its charts, for the rules: a label of DePlot's is kept only if the pixels confirm it.
    Read,
    /// Find its charts, with the axes as the extractor itself reads them.
    Axes,
    /// Do that, and draw what was read over each figure.
    Overlay,
    /// Only look at its figures as pictures.
    Look(Look),
    /// Have stock DePlot write down the data of its first figure.
    DeplotTable,
    /// Take no file, and only say whether DePlot could run on this device.
    Probe(Device),
}

#[derive(Serialize, Deserialize)]
struct Request {
    task: Task,
    length: usize,
    allowance: Allowance,
    /// How to run DePlot, if it is to read the file.
    deplot: Option<Setup>,
}

/// What a worker found.
#[derive(Default, Serialize, Deserialize)]
pub struct Answer {
    pub figures: Vec<Figure>,
    pub pictures: Vec<Preview>,
    /// The ids of the rules that the classifier names, for each figure.
    pub misleaders: Vec<Vec<String>>,
    deplot_table: Option<String>,
    /// Why the file, or the rest of it, could not be read.
    pub error: Option<String>,
}

impl Answer {
    pub fn failed(cause: String) -> Self {
        Self { error: Some(cause), ..Self::default() }
    }
}

/// What one file may take. It grows with the file's honest size, so a small file cannot ask for much.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Allowance {
    /// The bytes that a file of this size is likely to need.
    likely: usize,
    /// The seconds for each of its figures.
    seconds: u64,
}

impl Allowance {
    fn of(bytes: &[u8]) -> Self {
        let pixels =
            crate::read::raster::pixel_count(bytes).map(|count| count.min(crate::read::limits::PIXELS) as usize);
        let likely = pixels.map_or(24 * bytes.len(), |pixels| 2 * bytes.len() + 12 * pixels);
        Self { likely, seconds: 30 + (likely >> 24) as u64 }
    }

    /// DePlot takes a minute for its longest table on one idle core, and a figure may have many panels.
    fn for_deplot(self) -> Self {
        Self { seconds: self.seconds + 900, ..self }
    }

    fn most_bytes(self) -> usize {
        (700 << 20) + self.likely
    }
}

/// A worker that ran out of time exits with this status.
const TIMED_OUT: i32 = 124;
