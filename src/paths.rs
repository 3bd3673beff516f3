//! Paths in the forms that configurations and hosting services use.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

/// The path from the root of the file system, with no `..` in it. Links stay as the user sees them.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part != Component::ParentDir || !whole.pop() {
            whole.push(part);
        }
    }
    whole
}

/// A path from the root of the repository that the working folder is in, as a service that hosts it knows the file.
pub fn from_repository_root(path: &str) -> String {
    static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        std::env::current_dir().ok()?.ancestors().find(|it| it.join(".git").exists()).map(PathBuf::from)
    });
    let whole = absolute(Path::new(path));
    let within = ROOT.as_ref().and_then(|root| whole.strip_prefix(root).ok()).filter(|_| path != "-");
    within.map_or_else(|| path.into(), |it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
