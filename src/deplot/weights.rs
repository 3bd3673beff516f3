//! Finds the published checkpoint, and makes sure that it is the one that the graphs point into.

use std::io::Read;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::DeplotError;
use super::hub::{FILE, Hub};

/// A file's expected size and hash.
pub struct Checksum<'a> {
    pub size: u64,
    pub sha256: &'a str,
}

const CHECKPOINT: Checksum =
    Checksum { size: 1_129_177_976, sha256: "ab90055611f42fee327d9ecf3c9cdac63e847bd19a0ac8ea86b0e8134fe0711b" };

/// How a file differs from the checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it has {found} bytes, not {wanted}")]
    Size { found: u64, wanted: u64 },
    #[error("its SHA-256 is {found}, not {wanted}")]
    Hash { found: String, wanted: String },
}

impl Checksum<'_> {
    /// Checks the size and hash. Returns the canonical path, since ONNX Runtime does not follow symlinks.
    pub fn verify(&self, path: &Path) -> Result<PathBuf, Mismatch> {
        let mut file = std::fs::File::open(path)?;
        let size = file.metadata()?.len();
        if size != self.size {
            return Err(Mismatch::Size { found: size, wanted: self.size });
        }
        let (mut hasher, mut buffer) = (Sha256::new(), vec![0; 1 << 18]);
        while let count @ 1.. = file.read(&mut buffer)? {
            hasher.update(&buffer[..count]);
        }
        let sha256: String = hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        if sha256 != self.sha256 {
            return Err(Mismatch::Hash { found: sha256, wanted: self.sha256.into() });
        }
        Ok(dunce::canonicalize(path)?)
    }
}

/// The checked checkpoint: from `folder`, or else from the hub's cache, into which it is downloaded if need be.
pub fn weights(folder: Option<&Path>) -> Result<PathBuf, DeplotError> {
    match folder.map(|folder| folder.join(FILE)) {
        Some(path) => CHECKPOINT.verify(&path).map_err(|cause| DeplotError::WrongInFolder { path, cause }),
        None => Hub::from_environment()?.fetch(&CHECKPOINT),
    }
}
