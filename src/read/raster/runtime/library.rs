//! Finds the ONNX Runtime library.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The library that `ORT_DYLIB_PATH` names cannot be used.
#[derive(Debug, Clone, thiserror::Error)]
#[error("ORT_DYLIB_PATH={} cannot be loaded: {cause}", path.display())]
pub struct LibraryError {
    path: PathBuf,
    cause: String,
}

/// The library that was loaded, if there is one.
static LOADED: LazyLock<Result<Option<PathBuf>, LibraryError>> = LazyLock::new(|| {
    let load = |path: &Path| -> Result<PathBuf, Box<dyn std::error::Error>> {
        let library = std::path::absolute(path)?;
        ort::init_from(&library)?;
        Ok(library)
    };
    match std::env::var_os("ORT_DYLIB_PATH").map(PathBuf::from) {
        Some(path) if path.as_os_str().is_empty() => Ok(None),
        Some(path) => load(&path).map(Some).map_err(|cause| LibraryError { path, cause: cause.to_string() }),
        None => Ok(installed_libraries().iter().find_map(|library| load(library).ok())),
    }
});

/// Whether ONNX Runtime is installed. The first call loads it.
pub fn is_loaded() -> Result<bool, LibraryError> {
    LOADED.as_ref().map(Option::is_some).map_err(Clone::clone)
}

/// The path of the loaded ONNX Runtime library, if any.
#[cfg(feature = "deplot")]
pub fn library_path() -> Option<&'static Path> {
    LOADED.as_ref().ok()?.as_deref()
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
    let program = std::env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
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
