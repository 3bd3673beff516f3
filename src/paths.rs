//! Normalises paths, for matching against the configuration and for GitHub annotations and SARIF.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

/// The absolute path, with `..` resolved lexically. Symlinks are not followed.
pub fn absolute(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part != Component::ParentDir || !whole.pop() {
            whole.push(part);
        }
    }
    whole
}

/// A path relative to the root of the working folder's Git repository, with forward slashes, as GitHub expects. A path
/// outside the repository is returned unchanged.
pub fn from_repository_root(path: &str) -> String {
    static ROOT: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
        std::env::current_dir().ok()?.ancestors().find(|it| it.join(".git").exists()).map(PathBuf::from)
    });
    let whole = absolute(Path::new(path));
    let within = ROOT.as_ref().and_then(|root| whole.strip_prefix(root).ok()).filter(|_| path != "-");
    within.map_or_else(|| path.into(), |it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
