//! The parts of Office and OpenDocument files. Nearly any change to a real archive would only break its checksums, so
//! the input is each member's name and content, with a NUL after each, and is packed here.

#![no_main]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

libfuzzer_sys::fuzz_target!(|members: &[u8]| {
    let (mut archive, mut fields) = (zip::ZipWriter::new(Cursor::new(Vec::new())), members.split(|byte| *byte == 0));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    while let (Some(name), Some(content)) = (fields.next(), fields.next()) {
        if archive.start_file(String::from_utf8_lossy(name), stored).is_ok() {
            archive.write_all(content).unwrap();
        }
    }
    chartlint_fuzz::parse(archive.finish().unwrap().get_ref());
});
