//! Formats that may hold a chart but are not supported. Such a file is reported as unread, with advice.

/// The extensions of these formats. A search of a folder picks them up along with the supported ones.
pub const EXTENSIONS: [&str; 8] = ["eps", "ps", "pgf", "emf", "wmf", "avif", "heic", "heif"];

/// How many bytes at the start of a file are searched for a signature.
const HEAD: usize = 2048;

fn holds(bytes: &[u8], signs: &[&str]) -> bool {
    signs.iter().any(|sign| memchr::memmem::find(bytes, sign.as_bytes()).is_some())
}

/// The message for a file in an unsupported format, or `None` if no signature matches.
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
