//! The options of every command that reads charts.

use std::num::NonZeroUsize;

/// How axes are read from pixels.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Extractor {
    /// The bundled OCR and layout networks
    #[default]
    Builtin,
    /// DePlot, whose weights (1.1 GB) are downloaded on first use
    #[cfg(feature = "deplot")]
    Deplot,
}

#[derive(Clone, Default, clap::Args)]
pub struct ReadOptions {
    /// How axes are read from raster images
    #[arg(long, value_enum, default_value_t)]
    pub extractor: Extractor,
    /// Where DePlot runs
    #[arg(long, value_enum, default_value_t)]
    #[cfg(feature = "deplot")]
    pub device: crate::deplot::Device,
    /// Load DePlot's model.safetensors from DIR instead of downloading it
    #[arg(long, value_name = "DIR")]
    #[cfg(feature = "deplot")]
    pub model_dir: Option<std::path::PathBuf>,
    /// Use at most N threads, including for neural network inference [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ReadOptions {
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// These options for `table` and `redraw`. They need only DePlot's data table, so the much faster built-in
    /// extractor finds the charts.
    pub fn for_tables(&self) -> Self {
        Self { extractor: Extractor::Builtin, ..self.clone() }
    }

    /// The options that affect results, as part of a cache key.
    pub fn cache_key(&self) -> String {
        let key = format!("{:?}", self.extractor);
        #[cfg(feature = "deplot")]
        let key = format!("{key} {:?}", self.device);
        key
    }
}
