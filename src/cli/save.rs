//! The files that a command writes for its user.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::SaveError;
use crate::model::Location;

/// With the name of its file and an ending, a place of this length stays under a file system's 255 bytes.
const MOST_PLACE_BYTES: usize = 64;

/// Writes a whole file or none, with the folders above it. One that exists is an error, unless it may be replaced.
pub fn write(path: &Path, content: &[u8], may_replace: bool) -> Result<(), SaveError> {
    write_whole(path, content, may_replace).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists if path.is_file() => SaveError::Exists(path.into()),
        _ => SaveError::Io(path.into(), cause.into()),
    })
}

fn write_whole(path: &Path, content: &[u8], may_replace: bool) -> io::Result<()> {
    // A link stays a link.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    // Unlike the crate's own way to open it, this gives the permissions of any new file.
    let mut new = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    new.write_all(content)?;
    if may_replace && target.exists() {
        // Opening it fails if it is read-only, which a rename would not heed.
        let permissions = std::fs::File::options().append(true).open(&target)?.metadata()?.permissions();
        new.as_file().set_permissions(permissions)?;
        new.as_file().sync_all()?;
    }
    if may_replace { new.persist(target) } else { new.persist_noclobber(target) }?;
    Ok(())
}

/// Names files after the figures that they were made from, no two alike even where case does not count.
#[derive(Default)]
pub struct OutputNames {
    taken: HashSet<String>,
    /// The last number that each stem was given.
    counts: HashMap<String, usize>,
    tells_folders_apart: bool,
}

impl OutputNames {
    /// If it is to tell folders apart, each name has a hash of its file's path.
    pub fn new(tells_folders_apart: bool) -> Self {
        Self { tells_folders_apart, ..Self::default() }
    }

    /// Such as `paper.pdf.page-3.overlay.png`, with a number before the ending if that is taken.
    pub fn next(&mut self, file: &Path, place: &Location, ending: &str) -> PathBuf {
        // A place may quote a path from inside the file.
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
