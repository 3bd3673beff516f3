//! The one worker that holds DePlot.

use std::sync::{Mutex, OnceLock};

use super::process::Process;
use super::{Allowance, Answer, Request, Task};
use crate::cli::reading::{Extractor, Reading};
use crate::deplot::{self, Device, Setup};

/// DePlot takes over a gigabyte, so the threads of a run share one worker, which gives each file all of them.
pub struct DeplotWorker<'a> {
    reading: &'a Reading,
    setup: OnceLock<Result<Setup, String>>,
    process: Mutex<Process>,
}

impl<'a> DeplotWorker<'a> {
    /// Fails before any file is read if the extractor or the device that was asked for cannot be had.
    pub fn new(reading: &'a Reading) -> Result<Self, String> {
        let worker = Self { reading, setup: OnceLock::new(), process: Mutex::default() };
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

    /// Only workers load ONNX Runtime, so a worker is asked.
    fn probe(&self) -> Result<(), String> {
        let (task, allowance) = (Task::Probe(self.reading.device), Allowance::of(&[]).for_deplot());
        Process::default().ask(&Request { task, length: 0, allowance, deplot: None }, &[]).whole().map(drop)
    }

    /// The weights are fetched once, and only when it is known that they can be run.
    fn setup(&self) -> Result<Setup, String> {
        let prepare = || {
            self.probe()?;
            let weights = deplot::weights(self.reading.model_dir.as_deref()).map_err(|cause| cause.to_string())?;
            Ok(Setup { weights, device: self.reading.device, threads: self.reading.threads() })
        };
        self.setup.get_or_init(prepare).clone()
    }

    pub(super) fn ask(&self, task: Task, bytes: &[u8]) -> Answer {
        self.setup().map_or_else(Answer::failed, |setup| {
            let allowance = Allowance::of(bytes).for_deplot();
            let request = Request { task, length: bytes.len(), allowance, deplot: Some(setup) };
            self.process.lock().expect("asking does not panic").ask(&request, bytes)
        })
    }
}
