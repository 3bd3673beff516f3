//! The libraries of CUDA and cuDNN that pip installs beside ONNX Runtime. The system's loader does not look there.

use std::path::{Path, PathBuf};

/// File name prefixes, without `lib`, in load order: each library comes after its dependencies.
const IN_ORDER: [&str; 12] = [
    "cudart",
    "nvJitLink",
    "cublasLt",
    "cublas.",
    "cublas64",
    "nvrtc.",
    "curand",
    "cufft.",
    "cufft64",
    "cudnn_graph",
    "cudnn.",
    "cudnn64",
];
/// The deepest that a library lies under `nvidia/`, as in `cu13/bin/x86_64`.
const DEEPEST: usize = 4;

/// The CUDA libraries in a `site-packages` folder, in load order.
fn libraries(packages: &Path) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(packages.join("nvidia"));
    let files = walk.standard_filters(false).max_depth(Some(DEEPEST)).build().flatten().map(|entry| entry.into_path());
    let rank = |path: PathBuf| {
        let name = path.file_name()?.to_str().filter(|it| it.contains(".so.") || it.ends_with(".dll"))?;
        // Windows does not look beside cuDNN for its further parts, so they are loaded too.
        let part = (name.starts_with("cudnn_") && name.ends_with(".dll")).then_some(IN_ORDER.len());
        Some((IN_ORDER.iter().position(|it| name.trim_start_matches("lib").starts_with(it)).or(part)?, path.clone()))
    };
    let mut ranked: Vec<(usize, PathBuf)> = files.filter_map(rank).collect();
    ranked.sort();
    ranked.into_iter().map(|it| it.1).collect()
}

/// Loads the CUDA libraries from ONNX Runtime's Python environment, as its `preload_dlls` does. Returns the count.
pub fn preload(runtime: &Path) -> usize {
    // The runtime's library is in `onnxruntime/capi`.
    let found = runtime.ancestors().nth(3).map(libraries).unwrap_or_default();
    found.iter().filter(|path| ort::util::preload_dylib(path.as_os_str()).is_ok()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_of_nvidias_layouts_are_found_in_the_order_of_their_needs() {
        let layouts: [&[&str]; 2] = [
            &[
                "cuda_runtime/lib/libcudart.so.12",
                "cublas/lib/libcublasLt.so.12",
                "cublas/lib/libcublas.so.12",
                "cudnn/lib/libcudnn.so.9",
            ],
            &[
                "cu13/bin/x86_64/cublasLt64_13.dll",
                "cu13/bin/x86_64/cublas64_13.dll",
                "cudnn/bin/cudnn64_9.dll",
                "cudnn/bin/cudnn_ops64_9.dll",
            ],
        ];
        for files in layouts {
            let packages = tempfile::tempdir().unwrap();
            let path = |file: &&str| packages.path().join("nvidia").join(file);
            for file in files.iter().chain(&["cublas/include/cublas.h", "nccl/lib/libnccl.so.2"]).map(path) {
                std::fs::create_dir_all(file.parent().unwrap()).and_then(|()| std::fs::write(file, "")).unwrap();
            }
            assert_eq!(libraries(packages.path()), Vec::from_iter(files.iter().map(path)));
        }
    }
}
