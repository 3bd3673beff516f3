//! Web pages with their scripts, and notebooks.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| chartlint_fuzz::parse(file));
