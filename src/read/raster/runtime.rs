//! Runs the embedded networks: on ONNX Runtime where it is installed, and on the pure-Rust rten where it is not.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use ort::environment::Environment;
use ort::session::Session;
use ort::session::builder::SessionBuilder;
use rten_tensor::prelude::*;

use crate::read::ReadError;

/// Planes of numbers, each row by row.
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

/// One plane in, several out. Each call runs on one thread.
trait Backend {
    fn run(&self, input: Planes) -> Result<Planes, Box<dyn std::error::Error>>;
}

impl Backend for std::cell::RefCell<Session> {
    fn run(&self, input: Planes) -> Result<Planes, Box<dyn std::error::Error>> {
        let tensor = ort::value::Tensor::from_array(([1, 1, input.rows, input.columns], input.values))?;
        let mut session = self.borrow_mut();
        let outputs = session.run(ort::inputs![tensor])?;
        let (shape, values) = outputs[0].try_extract_tensor::<f32>()?;
        Ok(Planes { rows: shape[2] as usize, columns: shape[3] as usize, values: values.to_vec() })
    }
}

impl Backend for (rten::Model, Arc<rten::ThreadPool>) {
    fn run(&self, input: Planes) -> Result<Planes, Box<dyn std::error::Error>> {
        let tensor = rten_tensor::NdTensor::from_data([1, 1, input.rows, input.columns], input.values);
        let options = rten::RunOptions::default().with_thread_pool(Some(self.1.clone()));
        let output: rten_tensor::NdTensor<f32, 4> = self.0.run_one(tensor.view().into(), Some(options))?.try_into()?;
        Ok(Planes { rows: output.size(2), columns: output.size(3), values: output.into_data() })
    }
}

/// An embedded network, loaded when it is first run.
pub struct Network {
    onnx: &'static [u8],
    loaded: OnceCell<Result<Box<dyn Backend>, String>>,
}

impl Network {
    pub const fn new(onnx: &'static [u8]) -> Self {
        Self { onnx, loaded: OnceCell::new() }
    }

    pub fn run(&self, input: Planes) -> Result<Planes, ReadError> {
        let backend = self.loaded.get_or_init(|| self.load().map_err(|error| error.to_string()));
        let backend = backend.as_ref().map_err(|cause| ReadError::Inference(cause.clone()))?;
        backend.run(input).map_err(|cause| ReadError::Inference(cause.to_string()))
    }

    fn load(&self) -> Result<Box<dyn Backend>, Box<dyn std::error::Error>> {
        if let Some(mut builder) = onnx_runtime(1)? {
            return Ok(Box::new(std::cell::RefCell::new(builder.commit_from_memory(self.onnx)?)));
        }
        let model = rten::ModelOptions::with_all_ops().prepack_weights(true).load(self.onnx.to_vec())?;
        Ok(Box::new((model, Arc::new(rten::ThreadPool::with_num_threads(1)))))
    }
}

/// The settings of a session on that many threads, if ONNX Runtime is installed.
pub fn onnx_runtime(threads: usize) -> Result<Option<SessionBuilder>, Box<dyn std::error::Error>> {
    static ENVIRONMENT: OnceLock<Result<Environment, String>> = OnceLock::new();
    if !has_onnx_runtime().clone()? {
        return Ok(None);
    }
    let environment =
        ENVIRONMENT.get_or_init(|| ort::init().with_telemetry(false).build().map_err(|it| it.to_string()));
    // Every picture has a size of its own, so a memory plan would never be used twice.
    let builder = Session::builder(environment.as_ref().map_err(String::clone)?)?
        .with_intra_threads(threads)?
        .with_inter_threads(1)?
        .with_memory_pattern(false)?;
    Ok(Some(builder))
}

/// The name of the runtime that reads raster files here, or why the one that was asked for cannot.
pub fn runtime_name() -> Result<&'static str, String> {
    has_onnx_runtime().clone().map(|found| if found { "ONNX Runtime" } else { "rten" })
}

fn has_onnx_runtime() -> &'static Result<bool, String> {
    static FOUND: OnceLock<Result<bool, String>> = OnceLock::new();
    let start = |library: &PathBuf| ort::init_from(library).map(drop).map_err(|error| error.to_string());
    FOUND.get_or_init(|| match std::env::var_os("ORT_DYLIB_PATH") {
        Some(path) if path.is_empty() => Ok(false),
        Some(path) => {
            let started = std::path::absolute(&path).map_err(|error| error.to_string()).and_then(|path| start(&path));
            started
                .map(|()| true)
                .map_err(|cause| format!("ORT_DYLIB_PATH={} cannot be loaded: {cause}", path.display()))
        }
        None => Ok(installed_libraries().iter().any(|library| start(library).is_ok())),
    })
}

/// The library's files beside this program, in its Python environment, and in the system's folders.
/// All are absolute paths: a bare name would let the loader search the working folder.
fn installed_libraries() -> Vec<PathBuf> {
    let entries = |folder: &PathBuf| -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> =
            folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        paths.sort();
        paths
    };
    let named =
        |path: &PathBuf, start: &str| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start));
    let program = std::env::current_exe().and_then(std::fs::canonicalize).unwrap_or_default();
    let mut folders: Vec<PathBuf> = program.parent().map(PathBuf::from).into_iter().collect();
    if let Some(prefix) = program.ancestors().nth(2) {
        let pythons = entries(&prefix.join("lib")).into_iter().filter(|path| named(path, "python3"));
        let homes = pythons.chain([prefix.join("Lib"), prefix.into()]);
        folders.extend(
            homes.flat_map(|home| ["site-packages", "dist-packages"].map(|it| home.join(it).join("onnxruntime/capi"))),
        );
        folders.push(prefix.join("lib"));
    }
    if cfg!(unix) {
        folders.extend(["/usr/local/lib", "/opt/homebrew/lib"].map(PathBuf::from));
    }
    let is_library = |path: &PathBuf| named(path, "libonnxruntime.") || named(path, "onnxruntime.dll");
    let listed = folders.iter().flat_map(entries).filter(is_library);
    // These folders are too full to list at each start.
    let system = [format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH), "/usr/lib64".into(), "/usr/lib".into()];
    let system = system
        .into_iter()
        .flat_map(|folder| ["so.1", "so"].map(|it| PathBuf::from(format!("{folder}/libonnxruntime.{it}"))));
    listed.chain(system.filter(|path| cfg!(unix) && path.exists())).collect()
}
