//! The pages of TIFF, the checks for damage in JPEG and PDF, and the metadata of pictures.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if !file.is_ascii() {
        chartlint_fuzz::parse(file);
    }
});
