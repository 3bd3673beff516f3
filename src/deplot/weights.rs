//! Finds the published checkpoint, and makes sure that it is the one that the graphs point into.

use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::Error;
use super::hub::{FILE, Hub};

/// What a file must be.
pub struct Pin<'a> {
    pub size: u64,
    pub sha256: &'a str,
}

const CHECKPOINT: Pin =
    Pin { size: 1_129_177_976, sha256: "ab90055611f42fee327d9ecf3c9cdac63e847bd19a0ac8ea86b0e8134fe0711b" };

pub fn unreadable(cause: std::io::Error) -> String {
    format!("it cannot be read: {cause}")
}

impl Pin<'_> {
    /// The file's real path, since ONNX Runtime follows no links, or how it differs.
    pub fn verify(&self, path: &Path) -> Result<PathBuf, String> {
        let mut file = std::fs::File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        if size != self.size {
            return Err(format!("it has {size} bytes, not {}", self.size));
        }
        let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 18]);
        while let count @ 1.. = file.read(&mut buffer).map_err(unreadable)? {
            hasher.update(&buffer[..count]);
        }
        let sha256: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if sha256 != self.sha256 {
            return Err(format!("its SHA-256 is {sha256}, not {}", self.sha256));
        }
        dunce::canonicalize(path).map_err(unreadable)
    }
}

/// The checked checkpoint: from `folder`, or else from the hub's cache, into which it is downloaded if need be.
pub fn weights(folder: Option<&Path>) -> Result<PathBuf, Error> {
    match folder.map(|folder| folder.join(FILE)) {
        Some(path) => CHECKPOINT.verify(&path).map_err(|cause| Error::WrongInFolder { path, cause }),
        None => Hub::from_environment()?.fetch(&CHECKPOINT),
    }
}
