//! Writes output files atomically, and gives them unique names.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::SaveError;
use crate::model::Location;

/// Caps the location part of an output name, leaving room for the rest within a file system's 255 bytes.
const MOST_PLACE_BYTES: usize = 64;

/// Writes a file by atomic rename, creating parent folders. An existing file is an error unless `may_replace`.
pub fn write(path: &Path, content: &[u8], may_replace: bool) -> Result<(), SaveError> {
    write_whole(path, content, may_replace).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists if path.is_file() => SaveError::Exists(path.into()),
        _ => SaveError::Io(path.into(), cause.into()),
    })
}

fn write_whole(path: &Path, content: &[u8], may_replace: bool) -> io::Result<()> {
    // Write to a symlink's target, so that the rename does not replace the link.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    // `tempfile` would create the file with mode 0600. `create_new` gives it the default permissions.
    let mut new = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    new.write_all(content)?;
    if may_replace && target.exists() {
        // Opening the target fails if it is read-only, which a rename alone would ignore.
        let permissions = std::fs::File::options().append(true).open(&target)?.metadata()?.permissions();
        new.as_file().set_permissions(permissions)?;
        new.as_file().sync_all()?;
    }
    if may_replace { new.persist(target) } else { new.persist_noclobber(target) }?;
    Ok(())
}

/// Derives output file names from their source figures, unique even on a case-insensitive file system.
#[derive(Default)]
pub struct OutputNames {
    taken: HashSet<String>,
    /// The last number that each stem was given.
    counts: HashMap<String, usize>,
    tells_folders_apart: bool,
}

impl OutputNames {
    /// With `tells_folders_apart`, each name includes a hash of its source file's path.
    pub fn new(tells_folders_apart: bool) -> Self {
        Self { tells_folders_apart, ..Self::default() }
    }

    /// An unused name such as `paper.pdf.page-3.overlay.png`. On a collision, a number goes before `ending`.
    pub fn next(&mut self, file: &Path, place: &Location, ending: &str) -> PathBuf {
        // A location may contain text from inside the file, including path separators.
        let place = place.to_string().replace(|char: char| !char.is_alphanumeric(), "-");
        let place = &place[place.ceil_char_boundary(place.len().saturating_sub(MOST_PLACE_BYTES))..];
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let hash = &blake3::hash(file.as_os_str().as_encoded_bytes()).to_hex()[..8];
        let name = if self.tells_folders_apart { format!("{name}.{hash}") } else { name.into_owned() };
        let stem = if place.is_empty() { name } else { format!("{name}.{place}") };
        let count = self.counts.entry(stem.to_lowercase()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { format!("{stem}.{ending}") } else { format!("{stem}.{count}.{ending}") };
            if self.taken.insert(name.to_lowercase()) {
                return name.into();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_names_are_alike() {
        let mut names = OutputNames::default();
        let given = ["x/a", "y/A", "a.2", "a"].map(|file| names.next(Path::new(file), &Location::default(), "svg"));
        assert_eq!(given, ["a.svg", "A.2.svg", "a.2.2.svg", "a.3.svg"].map(PathBuf::from));
    }
}
