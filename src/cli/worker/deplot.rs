//! The single worker process that runs DePlot.

use std::sync::{Mutex, OnceLock};

use super::process::Process;
use super::{Answer, Request, Task};
use crate::cli::FileError;
use crate::cli::read_options::{Extractor, ReadOptions};
use crate::deplot::{self, Device, Setup};

/// DePlot needs over a gigabyte of memory, so all threads share one worker. It handles one file at a time, using the
/// run's whole thread count.
#[derive(Default)]
pub struct DeplotWorker {
    reading: ReadOptions,
    setup: OnceLock<Result<Setup, FileError>>,
    process: Mutex<Process>,
}

fn request(task: Task, bytes: &[u8], deplot: Option<Setup>) -> Request {
    let plain = Request::new(task, bytes);
    Request { resources: plain.resources.for_deplot(), deplot, ..plain }
}

impl DeplotWorker {
    pub fn new(reading: &ReadOptions) -> Result<Self, FileError> {
        let worker = Self { reading: reading.clone(), setup: OnceLock::new(), process: Mutex::default() };
        if worker.reads_axes() {
            worker.setup()?;
        } else if reading.device == Device::Cuda {
            worker.probe()?;
        }
        Ok(worker)
    }

    pub(super) fn reads_axes(&self) -> bool {
        self.reading.extractor == Extractor::Deplot
    }

    /// Checks that DePlot can run on the device. This takes a worker, because only workers load ONNX Runtime.
    fn probe(&self) -> Result<(), FileError> {
        Process::default().ask(&request(Task::Probe(self.reading.device), &[], None), &[]).whole().map(drop)
    }

    /// Finds or downloads the weights, once, after checking that they can be run.
    fn setup(&self) -> Result<Setup, FileError> {
        let prepare = || {
            self.probe()?;
            let weights =
                deplot::weights(self.reading.model_dir.as_deref()).map_err(|cause| FileError::Deplot(cause.into()))?;
            Ok(Setup { weights, device: self.reading.device, threads: self.reading.threads() })
        };
        self.setup.get_or_init(prepare).clone()
    }

    pub(super) fn ask(&self, task: Task, bytes: &[u8]) -> Answer {
        self.setup().map_or_else(Answer::failed, |setup| {
            self.process.lock().expect("asking does not panic").ask(&request(task, bytes, Some(setup)), bytes)
        })
    }
}
