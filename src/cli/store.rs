//! Entries that are kept between runs, in the user's own cache folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// An entry is deleted about this long after it was written.
const KEPT: Duration = Duration::from_secs(30 * 24 * 3600);

/// One folder of the cache.
pub struct Store(PathBuf);

impl Store {
    pub fn open(name: &str) -> Option<Self> {
        let named = |variable: &str| std::env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
        let usual = || {
            named("XDG_CACHE_HOME").or(named("LOCALAPPDATA")).or(std::env::home_dir().map(|home| home.join(".cache")))
        };
        named("CHARTLINT_CACHE_DIR").or_else(|| Some(usual()?.join("chartlint"))).map(|folder| Self(folder.join(name)))
    }

    fn path(&self, key: &blake3::Hash) -> PathBuf {
        let name = key.to_hex();
        self.0.join(&name[..2]).join(&name[2..])
    }

    /// The entry, unless it is missing or damaged.
    pub fn get(&self, key: &blake3::Hash) -> Option<Vec<u8>> {
        let entry = std::fs::read(self.path(key)).ok()?;
        let (seal, content) = entry.split_first_chunk::<32>()?;
        (blake3::keyed_hash(key.as_bytes(), content) == *seal).then(|| content.into())
    }

    /// Keeps an entry if it can: a cache that cannot be written costs only time.
    pub fn put(&self, key: &blake3::Hash, content: &[u8]) {
        let seal = blake3::keyed_hash(key.as_bytes(), content);
        write(&self.path(key), &[seal.as_bytes(), content].concat(), key.as_bytes()[1] < 8).ok();
    }
}

/// Writes a whole entry or none. Now and then it also deletes the old entries beside it.
fn write(path: &Path, entry: &[u8], sweep: bool) -> std::io::Result<()> {
    let folder = path.parent().expect("inside the cache");
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(entry)?;
    file.persist(path)?;
    for other in sweep.then(|| folder.read_dir()).transpose()?.into_iter().flatten().flatten() {
        if other.metadata()?.modified()? + KEPT < SystemTime::now() {
            std::fs::remove_file(other.path())?;
        }
    }
    Ok(())
}
