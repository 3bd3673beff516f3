//! The cache of each file's `check` results between runs.
//!
//! An entry holds the findings of all rules before the configuration is applied, so it depends only on the file's
//! content, the rules and the program. The cache is in the user's own folder: one that came with a cloned
//! repository could declare any chart clean.

use super::store::Store;
use crate::report::{Record, Status};
use crate::rules::Rules;

pub struct Cache {
    store: Store,
    /// Part of every key: the executable's version, size and modification time, and the options that affect results.
    program: String,
}

impl Cache {
    pub fn open(options: &str) -> Option<Self> {
        let about = std::env::current_exe().and_then(std::fs::metadata).ok()?;
        let program = format!("{} {} {:?} {options}", env!("CARGO_PKG_VERSION"), about.len(), about.modified().ok()?);
        Some(Self { store: Store::open("results")?, program })
    }

    /// The cached record for a file's content. If it is missing or corrupt, `examine` computes it.
    pub fn get_or_insert(&self, bytes: &[u8], rules: &Rules, examine: impl FnOnce() -> Record) -> Record {
        let key = blake3::Hasher::new_keyed(rules.fingerprint().as_bytes())
            .update(self.program.as_bytes())
            .update(bytes)
            .finalize();
        let stored = self.store.get(&key).and_then(|json| serde_json::from_slice(&json).ok());
        stored.unwrap_or_else(|| {
            let record = examine();
            // Errors are not cached, because they may be transient, such as a timeout.
            if let Some(json) = serde_json::to_vec(&record).ok().filter(|_| record.status != Status::Error) {
                self.store.put(&key, &json);
            }
            record
        })
    }
}
