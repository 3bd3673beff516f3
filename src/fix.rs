//! Applies edits to a text file or a ZIP archive, leaving every other byte or member unchanged, and diffs the result.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use similar::TextDiff;
use zip::{ZipArchive, ZipWriter};

use crate::model::Edit;
use crate::report::printable;

/// The edits of one file, by archive member. The key is `None` for a plain text file.
#[derive(Default)]
pub struct Changes(BTreeMap<Option<String>, Vec<Edit>>);

/// Applies edits to a text, keeping its encoding and its byte order mark.
fn edited(bytes: &[u8], edits: &[Edit]) -> io::Result<Vec<u8>> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let old = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let new = old.and_then(|old| Edit::applied(&old, 0..old.len(), edits)).ok_or(io::ErrorKind::InvalidData)?;
    let encoded: Vec<u8> = match encoding {
        it if it == UTF_16LE => new.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        it if it == UTF_16BE => new.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => new.into_bytes(),
    };
    Ok([&bytes[..mark], &encoded].concat())
}

fn content(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    archive.by_index(index)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Changes {
    /// Adds all the edits, or returns false and adds none if one overlaps or adjoins an earlier edit. Exact duplicates
    /// are skipped, since two findings may ask for the same edit.
    pub fn add(&mut self, member: Option<&str>, edits: &[Edit]) -> bool {
        let known = self.0.entry(member.map(String::from)).or_default();
        let new: Vec<Edit> = edits.iter().filter(|edit| !known.contains(edit)).cloned().collect();
        let touch = |a: &Edit, b: &Edit| a.range.start <= b.range.end && b.range.start <= a.range.end;
        let is_free = new.iter().all(|edit| known.iter().all(|other| !touch(edit, other)));
        known.extend(new.into_iter().filter(|_| is_free));
        is_free
    }

    /// The bytes of `file` with the edits applied.
    pub fn made_in(&self, file: &[u8]) -> io::Result<Vec<u8>> {
        if let Some(edits) = self.0.get(&None) {
            return edited(file, edits);
        }
        let (mut old, mut new) = (ZipArchive::new(Cursor::new(file))?, ZipWriter::new(Cursor::new(Vec::new())));
        new.set_raw_comment(old.comment().into())?;
        for index in 0..old.len() {
            let member = old.by_index_raw(index)?;
            let name = member.name()?.into_owned();
            let Some(edits) = self.0.get(&Some(name.clone())) else {
                new.raw_copy_file(member)?;
                continue;
            };
            new.start_file(name, member.options())?;
            drop(member);
            new.write_all(&edited(&content(&mut old, index)?, edits)?)?;
        }
        Ok(new.finish()?.into_inner())
    }
}

fn unified(name: &str, old: &str, new: &str) -> String {
    let name = printable(name);
    let whole = TextDiff::from_lines(old, new).unified_diff().context_radius(2).header(&name, &name).to_string();
    // Control characters are made printable, except tabs and line ends, without which the diff would not apply.
    let kept = ['\t', '\r', '\n'];
    whole
        .split_inclusive(kept)
        .map(|part| format!("{}{}", printable(part.trim_end_matches(kept)), &part[part.trim_end_matches(kept).len()..]))
        .collect()
}

/// A unified diff of two versions of a file. In an archive, each changed member is diffed with one XML tag per line.
pub fn diff(path: &str, old: &[u8], new: &[u8]) -> String {
    let text = |bytes: &[u8]| UTF_8.decode(bytes).0.into_owned();
    let (Ok(mut old), Ok(mut new)) = (ZipArchive::new(Cursor::new(old)), ZipArchive::new(Cursor::new(new))) else {
        return unified(path, &text(old), &text(new));
    };
    let count = old.len();
    let of_member = |index: usize| {
        let (name, checksum) =
            old.by_index_raw(index).ok().and_then(|it| Some((it.name().ok()?.into_owned(), it.crc32())))?;
        new.by_index_raw(index).ok().filter(|it| it.crc32() != checksum)?;
        let [before, after] =
            [&mut old, &mut new].map(|it| text(&content(it, index).unwrap_or_default()).replace("><", ">\n<") + "\n");
        Some(unified(&format!("{path}/{name}"), &before, &after))
    };
    (0..count).filter_map(of_member).collect()
}
