//! An on-disk key-value store in the user's cache folder, with checksums and expiry.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;

/// An entry expires this long after it was written, and a later sweep deletes it.
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

/// About one write in this many also deletes the expired entries in its subfolder, so short runs seldom pay for it.
const WRITES_PER_SWEEP: u8 = 32;

/// One folder of the cache, sharded into subfolders by the first byte of the key.
pub struct Store {
    folder: PathBuf,
    /// Which subfolders this run has swept. Repeated sweeps would make its time quadratic in the number of files.
    swept: [AtomicBool; 256],
}

impl Store {
    pub fn open(name: &str) -> Option<Self> {
        let named = std::env::var_os("CHARTLINT_CACHE_DIR").filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("chartlint"));
        named.or_else(usual).map(|cache| Self::at(cache.join(name)))
    }

    fn at(folder: PathBuf) -> Self {
        Self { folder, swept: [const { AtomicBool::new(false) }; 256] }
    }

    fn path(&self, key: &blake3::Hash) -> PathBuf {
        let name = key.to_hex();
        self.folder.join(&name[..2]).join(&name[2..])
    }

    /// The entry, unless it is missing or fails its checksum.
    pub fn get(&self, key: &blake3::Hash) -> Option<Vec<u8>> {
        let entry = std::fs::read(self.path(key)).ok()?;
        let (checksum, content) = entry.split_first_chunk::<32>()?;
        (blake3::keyed_hash(key.as_bytes(), content) == *checksum).then(|| content.into())
    }

    /// Stores an entry. Errors are ignored, since an unwritable cache only costs time.
    pub fn put(&self, key: &blake3::Hash, content: &[u8]) {
        let (checksum, path) = (blake3::keyed_hash(key.as_bytes(), content), self.path(key));
        write(&path, &[checksum.as_bytes(), content].concat()).ok();
        let [inner, chance, ..] = *key.as_bytes();
        if chance % WRITES_PER_SWEEP == 0 && !self.swept[usize::from(inner)].swap(true, Ordering::Relaxed) {
            sweep(&path.with_file_name(""));
        }
    }
}

/// Writes an entry by atomic rename, readable only by this user.
fn write(path: &Path, entry: &[u8]) -> std::io::Result<()> {
    let folder = path.with_file_name("");
    std::fs::create_dir_all(&folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(entry)?;
    file.persist(path)?;
    Ok(())
}

fn sweep(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let written = entry.metadata().and_then(|about| about.modified());
        if written.is_ok_and(|written| written + MAX_AGE < SystemTime::now()) {
            std::fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_entries_are_swept_once_a_run() {
        let cache = tempfile::tempdir().unwrap();
        let [old, fresh, sweeping] =
            [1, 2, 0].map(|chance| blake3::Hash::from(std::array::from_fn(|at| at as u8 * chance)));
        let store = Store::at(cache.path().into());
        store.put(&fresh, b"fresh");
        let outlives_a_write = || {
            store.put(&old, b"old");
            let file = std::fs::File::options().write(true).open(store.path(&old)).unwrap();
            file.set_modified(SystemTime::now() - 2 * MAX_AGE).unwrap();
            drop(file);
            store.put(&sweeping, b"");
            store.get(&old).is_some()
        };
        assert_eq!([outlives_a_write(), outlives_a_write()], [false, true]);
        assert_eq!(store.get(&fresh).unwrap(), b"fresh");
    }
}
