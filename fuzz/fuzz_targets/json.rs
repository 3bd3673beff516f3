//! Axis tables, Vega-Lite and Plotly, and all that follows them.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if file.first().is_some_and(|first| b"{[".contains(first)) {
        chartlint_fuzz::parse(file);
    }
});
