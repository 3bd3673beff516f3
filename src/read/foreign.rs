//! The formats that may hold a chart and are not read. Their files are named, with what to do.

/// Those that a folder is searched for, beside the ones that are read.
pub const EXTENSIONS: [&str; 8] = ["eps", "ps", "pgf", "emf", "wmf", "avif", "heic", "heif"];

/// A format shows within so many bytes of its start.
const HEAD: usize = 2048;

fn holds(bytes: &[u8], signs: &[&str]) -> bool {
    signs.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// Why a file is not read, if it is of such a format.
pub fn reason(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(HEAD)];
    let at = |start: usize, sign: &[u8]| bytes.get(start..).is_some_and(|it| it.starts_with(sign));
    Some(if at(0, b"%!PS") || at(0, b"\xc5\xd0\xd3\xc6") {
        "EPS and PostScript are not read: save it as PDF"
    } else if at(0, b"%") && holds(head, &["PGF backend", "\\begin{pgfpicture}"]) || at(0, b"\\begin") {
        "PGF is not read: save it as PDF"
    } else if at(40, b" EMF") || at(0, b"\xd7\xcd\xc6\x9a") || at(0, b"\x01\0\x09\0") || at(0, b"VCLMTF") {
        "EMF, WMF and other metafiles are not read: save it as SVG or PDF"
    } else if at(4, b"ftyp") && holds(&head[..head.len().min(40)], &["avif", "avis", "heic", "heix", "mif1"]) {
        "AVIF and HEIC are not read: save it as PNG"
    } else if at(0, b"\xd0\xcf\x11\xe0") {
        "encrypted Office files and those from before 2007 are not read: save it as XLSX, PPTX or DOCX with no password"
    } else {
        return None;
    })
}
