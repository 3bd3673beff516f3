//! What was found in each file, kept between runs.
//!
//! An entry holds the findings of all rules before the configuration is applied, so it depends only on the file's
//! content, the rules and the program. The cache is in the user's own folder: one that came with a cloned
//! repository could declare any chart clean.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::report::{Record, Status};
use crate::rules::Rules;

/// An entry is deleted about this long after it was written.
const KEPT: Duration = Duration::from_secs(30 * 24 * 3600);

pub struct Cache {
    folder: PathBuf,
    /// Tells this build of the program from any other, and the options that it ran with.
    program: String,
}

fn folder() -> Option<PathBuf> {
    let named = |variable: &str| std::env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
    let usual =
        || named("XDG_CACHE_HOME").or(named("LOCALAPPDATA")).or(std::env::home_dir().map(|home| home.join(".cache")));
    named("CHARTLINT_CACHE_DIR").or_else(|| Some(usual()?.join("chartlint"))).map(|folder| folder.join("results"))
}

impl Cache {
    pub fn open(options: &str) -> Option<Self> {
        let about = std::env::current_exe().and_then(std::fs::metadata).ok()?;
        let program = format!("{} {} {:?} {options}", env!("CARGO_PKG_VERSION"), about.len(), about.modified().ok()?);
        Some(Self { folder: folder()?, program })
    }

    /// The entry for these bytes, made by `examine` if it is missing or damaged.
    pub fn get_or_insert(&self, bytes: &[u8], rules: &Rules, examine: impl FnOnce() -> Record) -> Record {
        let key =
            blake3::Hasher::new_keyed(rules.fingerprint()).update(self.program.as_bytes()).update(bytes).finalize();
        let name = key.to_hex();
        let path = self.folder.join(&name[..2]).join(&name[2..]);
        let seal = |json: &[u8]| blake3::keyed_hash(key.as_bytes(), json);
        let stored = std::fs::read(&path).ok().and_then(|entry| {
            let (sealed, json) = entry.split_first_chunk::<32>()?;
            (seal(json) == *sealed).then(|| serde_json::from_slice(json).ok()).flatten()
        });
        stored.unwrap_or_else(|| {
            let record = examine();
            // An error may be the machine's doing, such as a time-out.
            if let Some(json) = serde_json::to_vec(&record).ok().filter(|_| record.status != Status::Error) {
                store(&path, &[seal(&json).as_bytes(), &json[..]].concat(), key.as_bytes()[1] < 8).ok();
            }
            record
        })
    }
}

/// Writes a whole entry or none. Now and then it also deletes the old entries beside it.
fn store(path: &Path, entry: &[u8], sweep: bool) -> std::io::Result<()> {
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
