//! Runs the embedded networks: on ONNX Runtime where it is installed, and on the pure-Rust rten where it is not.

mod library;

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};

use ort::environment::Environment;
use ort::session::Session;
use ort::session::builder::SessionBuilder;
use rten_tensor::prelude::*;

pub use library::LibraryError;
#[cfg(feature = "deplot")]
pub use library::library_path;

use crate::read::ReadError;

/// A `[planes, rows, columns]` tensor in row-major order.
pub struct Planes {
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Planes {
    pub fn plane(&self, index: usize) -> &[f32] {
        &self.values[index * self.rows * self.columns..][..self.rows * self.columns]
    }
}

/// Runs a network on one thread. The input is `[1, 1, rows, columns]`, and each output `[1, planes, rows, columns]`.
trait Backend {
    fn run(&self, input: Planes) -> Result<Vec<Planes>, Box<dyn std::error::Error>>;
}

impl Backend for std::cell::RefCell<Session> {
    fn run(&self, input: Planes) -> Result<Vec<Planes>, Box<dyn std::error::Error>> {
        let tensor = ort::value::Tensor::from_array(([1, 1, input.rows, input.columns], input.values))?;
        let mut session = self.borrow_mut();
        let outputs = session.run(ort::inputs![tensor])?;
        let planes = |index: usize| {
            let (shape, values) = outputs[index].try_extract_tensor::<f32>()?;
            Ok(Planes { rows: shape[2] as usize, columns: shape[3] as usize, values: values.to_vec() })
        };
        (0..outputs.len()).map(planes).collect()
    }
}

impl Backend for (rten::Model, Arc<rten::ThreadPool>) {
    fn run(&self, input: Planes) -> Result<Vec<Planes>, Box<dyn std::error::Error>> {
        let tensor = rten_tensor::NdTensor::from_data([1, 1, input.rows, input.columns], input.values);
        let options = rten::RunOptions::default().with_thread_pool(Some(self.1.clone()));
        let inputs = vec![(self.0.input_ids()[0], tensor.view().into())];
        let planes = |output: rten::Value| {
            let output: rten_tensor::NdTensor<f32, 4> = output.try_into()?;
            Ok(Planes { rows: output.size(2), columns: output.size(3), values: output.into_data() })
        };
        self.0.run(inputs, self.0.output_ids(), Some(options))?.into_iter().map(planes).collect()
    }
}

/// An embedded network, loaded when it is first run.
pub struct Network {
    onnx: &'static [u8],
    loaded: OnceCell<Result<Box<dyn Backend>, ReadError>>,
}

impl Network {
    pub const fn new(onnx: &'static [u8]) -> Self {
        Self { onnx, loaded: OnceCell::new() }
    }

    /// Runs the network, which must have exactly `N` outputs.
    pub fn run<const N: usize>(&self, input: Planes) -> Result<[Planes; N], ReadError> {
        let backend = self.loaded.get_or_init(|| self.load().map_err(|cause| ReadError::Inference(cause.to_string())));
        let backend = backend.as_ref().map_err(Clone::clone)?;
        let outputs = backend.run(input).map_err(|cause| ReadError::Inference(cause.to_string()))?;
        outputs.try_into().map_err(|_| ReadError::Inference(format!("the network does not have {N} outputs")))
    }

    fn load(&self) -> Result<Box<dyn Backend>, Box<dyn std::error::Error>> {
        if let Some(mut builder) = onnx_runtime(1)? {
            return Ok(Box::new(std::cell::RefCell::new(builder.commit_from_memory(self.onnx)?)));
        }
        let model = rten::ModelOptions::with_all_ops().prepack_weights(true).load(self.onnx.to_vec())?;
        Ok(Box::new((model, Arc::new(rten::ThreadPool::with_num_threads(1)))))
    }
}

/// A session builder that uses `threads` threads, if ONNX Runtime is installed.
pub fn onnx_runtime(threads: usize) -> Result<Option<SessionBuilder>, Box<dyn std::error::Error>> {
    static ENVIRONMENT: OnceLock<Result<Environment, Arc<ort::Error>>> = OnceLock::new();
    if !library::is_loaded()? {
        return Ok(None);
    }
    let environment = ENVIRONMENT.get_or_init(|| ort::init().with_telemetry(false).build().map_err(Arc::new));
    // Every picture has a size of its own, so a memory plan would never be used twice.
    let builder = Session::builder(environment.as_ref().map_err(Arc::clone)?)?
        .with_intra_threads(threads)?
        .with_inter_threads(1)?
        .with_memory_pattern(false)?;
    Ok(Some(builder))
}

/// The name of the runtime that reads raster files here, or why the one that was asked for cannot.
pub fn runtime_name() -> Result<&'static str, LibraryError> {
    library::is_loaded().map(|found| if found { "ONNX Runtime" } else { "rten" })
}
