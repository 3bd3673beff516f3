//! Runs the graphs on ONNX Runtime. `training/deplot/export.py` defines them.

use std::path::Path;

use chartlint_deplot_data as data;
use ort::ep::{CUDA, ExecutionProvider};
use ort::logging::LogLevel;
use ort::session::builder::SessionBuilder;
use ort::session::{IoBinding, Session};
use ort::value::{DynValue, Tensor};
use serde::{Deserialize, Serialize};

use super::decoder::{Decoder, Memory, caches, list, table};
use super::patches::{PatchGrid, grey};
use super::sieve::TextPatches;
use super::ticks::TickVote;
use super::{DeplotError, Setup};
use crate::read::raster::runtime::{library_path, onnx_runtime};

/// The checkpoint's placeholder path in the graphs, and the length to which `_` pads it.
const PLACEHOLDER: (&str, usize) = ("<checkpoint>", 80);

/// Where DePlot runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Device {
    /// CUDA where it works, else the CPU
    #[default]
    Auto,
    /// The CPU
    Cpu,
    /// The first NVIDIA GPU, or an error if there is none
    Cuda,
}

/// With the adapter on, the model reads axes. With it off, it is stock DePlot.
#[derive(Clone, Copy)]
enum Adapter {
    Off = 0,
    On = 1,
}

/// Checks that DePlot can run on the device, without needing its weights.
pub fn probe(device: Device) -> Result<(), DeplotError> {
    memory_of(device).map(drop)
}

fn memory_of(device: Device) -> Result<Memory, DeplotError> {
    let mut on_cpu = settings(Memory::Cpu, 1)?;
    let mut try_cuda = || {
        if !CUDA::is_available().map_err(|cause| cause.to_string())? {
            return Err(
                "this build of ONNX Runtime has no CUDA: install `chartlint[cuda]` in place of `chartlint[cpu]`"
                    .to_owned(),
            );
        }
        let advice = match library_path().map_or(0, super::cuda::preload) {
            0 => "install CUDA and cuDNN, as `pip install 'onnxruntime-gpu[cuda,cudnn]'` does",
            _ => "its libraries were loaded, so check the GPU and its driver with `nvidia-smi`",
        };
        let started = CUDA::default().register(&mut on_cpu).and_then(|()| on_cpu.commit_from_memory(data::SIEVE));
        started.map(|_| Memory::Cuda).map_err(|cause| format!("CUDA does not start ({cause}): {advice}"))
    };
    match device {
        Device::Auto => Ok(try_cuda().unwrap_or(Memory::Cpu)),
        Device::Cpu => Ok(Memory::Cpu),
        Device::Cuda => try_cuda().map_err(DeplotError::NoCuda),
    }
}

fn settings(memory: Memory, threads: usize) -> Result<SessionBuilder, DeplotError> {
    let found = onnx_runtime(threads).map_err(|cause| DeplotError::NoRuntime(cause.to_string()))?;
    // A running worker's log output is not read, so enough warnings would fill the pipe and block it.
    let mut builder =
        found.ok_or_else(|| DeplotError::NoRuntime("none was found".into()))?.with_log_level(LogLevel::Fatal)?;
    if memory == Memory::Cuda {
        CUDA::default().with_tf32(false).register(&mut builder)?;
    }
    Ok(builder)
}

/// Replaces the placeholder with the checkpoint's file name, padded with slashes so that protobuf lengths stay valid.
fn pointing_at(weights: &Path, graph: &[u8]) -> Result<Vec<u8>, DeplotError> {
    let (placeholder, length) = PLACEHOLDER;
    let name = weights.file_name().unwrap_or_default().as_encoded_bytes();
    let slashes = length.checked_sub(name.len() + 1).filter(|count| *count > 0);
    let slashes =
        slashes.ok_or_else(|| DeplotError::Inference(format!("the name of {} is too long", weights.display())))?;
    let (location, mut patched) = ([b".", &b"/".repeat(slashes)[..], name].concat(), graph.to_vec());
    for at in memchr::memmem::find_iter(graph, placeholder) {
        patched[at..at + length].copy_from_slice(&location);
    }
    Ok(patched)
}

pub struct Graphs {
    encoder: Session,
    decoder: Session,
    /// The head that predicts each patch's axis and tick position. `training/deplot/finder.py` defines it.
    finder: Session,
    /// The device that holds the KV cache between steps.
    memory: Memory,
}

impl Graphs {
    pub fn load(setup: &Setup) -> Result<Self, DeplotError> {
        let memory = memory_of(setup.device)?;
        let folder = setup.weights.with_file_name("");
        let session = |graph: &[u8]| {
            settings(memory, setup.threads)?
                .with_config_entry("session.model_external_initializers_file_folder_path", folder.to_string_lossy())?
                // Otherwise the idle session's threads would spin while the other session runs.
                .with_config_entry("session.force_spinning_stop", "1")?
                .commit_from_memory(&pointing_at(&setup.weights, graph)?)
                .map_err(|cause| DeplotError::Load(cause.to_string()))
        };
        let finder = settings(Memory::Cpu, 1)?.commit_from_memory(data::FINDER)?;
        Ok(Self { encoder: session(data::ENCODER)?, decoder: session(data::DECODER)?, finder, memory })
    }

    /// Encodes every patch, and returns the decoder of stock DePlot.
    pub fn for_table(&mut self, grid: &PatchGrid) -> Result<Decoder<'_>, DeplotError> {
        let all: Vec<usize> = (0..grid.rows * grid.columns).collect();
        let (binding, _) = self.encode(grid, &all, Adapter::Off)?;
        Ok(Decoder { session: &mut self.decoder, binding, memory: self.memory })
    }

    /// Encodes the kept patches. Returns the decoder with the adapter on, and each patch's vote for a tick.
    pub fn for_axes(
        &mut self,
        grid: &PatchGrid,
        kept: &TextPatches,
    ) -> Result<(Decoder<'_>, Vec<TickVote>), DeplotError> {
        let (binding, encoded) = self.encode(grid, &kept.numbers, Adapter::On)?;
        let ([columns, rows], count) = (cells(grid, &kept.numbers, 0), kept.numbers.len());
        let outputs = self.finder.run(ort::inputs![
            "encoded" => encoded,
            "pixels" => table(count, grey(&grid.patches(&kept.numbers)))?,
            "sifted" => table(count, kept.features.clone())?,
            "rows" => rows?,
            "columns" => columns?,
        ])?;
        let said = outputs["votes"].try_extract_tensor::<f32>()?.1.as_chunks().0;
        let votes =
            kept.numbers.iter().zip(said).map(|(number, said)| TickVote::new(grid.cell(*number), said)).collect();
        Ok((Decoder { session: &mut self.decoder, binding, memory: self.memory }, votes))
    }

    /// Runs the encoder on the patches `numbers`. Returns the decoder's input binding and the patches' hidden states.
    fn encode(
        &mut self,
        grid: &PatchGrid,
        numbers: &[usize],
        adapter: Adapter,
    ) -> Result<(IoBinding, DynValue), DeplotError> {
        let strength = Tensor::from_array(([1], vec![f32::from(adapter as u8)]))?;
        // Rows and columns count from 1 in the encoder, where 0 is padding.
        let [columns, rows] = cells(grid, numbers, 1);
        let mut looking = self.encoder.create_binding()?;
        looking.bind_input("strength", &strength)?;
        looking.bind_input("patches", &table(numbers.len(), grid.patches(numbers))?)?;
        looking.bind_input("rows", &rows?)?;
        looking.bind_input("columns", &columns?)?;
        looking.bind_output_to_device("encoded", &Memory::Cpu.info()?)?;
        for cache in caches() {
            looking.bind_output_to_device(format!("seen.{cache}"), &self.memory.info()?)?;
        }
        let mut seen = self.encoder.run_binding(&looking)?;

        let mut binding = self.decoder.create_binding()?;
        binding.bind_input("strength", &strength)?;
        for name in caches().map(|cache| format!("seen.{cache}")) {
            binding.bind_input(&name, &seen[name.as_str()])?;
        }
        Ok((binding, seen.remove("encoded").expect("bound above")))
    }
}

/// The column and the row of each patch, counted from `first`.
fn cells(grid: &PatchGrid, numbers: &[usize], first: i64) -> [ort::Result<Tensor<i64>>; 2] {
    [0, 1].map(|side| list(numbers.iter().map(|number| grid.cell(*number)[side] as i64 + first).collect()))
}
