//! The rewriting of SVG markup and CSS, and the scene that is made of the result.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if file.starts_with(b"<") {
        chartlint_fuzz::parse(file);
    }
});
