//! The members of a ZIP archive, unpacked only when they are needed, and within limits.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::read::{ReadError, limits};

pub struct Archive<'a> {
    pub file: &'a [u8],
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Maps each member's lower-cased name to its real name, since Office ignores case in part names.
    names: HashMap<String, String>,
    /// How many bytes have been unpacked.
    unpacked: Cell<u64>,
}

fn damaged(member: &str, cause: impl std::fmt::Display) -> ReadError {
    ReadError::damaged("archive", format!("{member}: {cause}"))
}

impl<'a> Archive<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, ReadError> {
        let zip = ZipArchive::new(Cursor::new(file)).map_err(|cause| ReadError::damaged("archive", cause))?;
        limits::require(zip.len() as u64, limits::MEMBERS, "members in an archive")?;
        let names = zip.file_names().flatten().map(|name| (name.to_lowercase(), name.into())).collect();
        Ok(Self { file, zip, names, unpacked: Cell::new(0) })
    }

    pub fn has(&self, member: &str) -> bool {
        self.names.contains_key(&member.to_lowercase())
    }

    /// A member's name as the archive spells it.
    pub fn spelled<'n>(&'n self, member: &'n str) -> &'n str {
        self.names.get(&member.to_lowercase()).map_or(member, String::as_str)
    }

    pub fn members(&self) -> impl Iterator<Item = String> {
        self.names.values().cloned()
    }

    /// Counts bytes against the limit on what the whole archive may unpack to.
    pub fn spend(&self, bytes: u64) -> Result<(), ReadError> {
        self.unpacked.set(self.unpacked.get().saturating_add(bytes));
        let most = limits::UNPACKED_BYTES + limits::UNPACKED_BYTES_PER_BYTE * self.file.len() as u64;
        limits::require(self.unpacked.get(), most, "bytes once unpacked, for an archive of this size")
    }

    /// Calls `read` with a stream of the member's unpacked bytes, and with the size that the member declares.
    pub fn stream<T>(
        &self,
        member: &str,
        read: impl FnOnce(&mut dyn Read, u64) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let mut zip = self.zip.clone();
        let file = zip.by_name(self.spelled(member)).map_err(|cause| damaged(member, cause))?;
        let size = file.size();
        self.spend(size)?;
        read(&mut file.take(size.saturating_add(1)), size)
    }

    pub fn bytes(&self, member: &str) -> Result<Vec<u8>, ReadError> {
        self.stream(member, |stream, size| {
            limits::require(size, limits::MEMBER_BYTES, "bytes in a member of an archive")?;
            let mut bytes = Vec::with_capacity(size as usize + 1);
            let length = stream.read_to_end(&mut bytes).map_err(|cause| damaged(member, cause))?;
            if length as u64 == size { Ok(bytes) } else { Err(damaged(member, "it is not the size that it declares")) }
        })
    }

    pub fn text(&self, member: &str) -> Result<String, ReadError> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes(member)?).0.into_owned())
    }
}
