//! The reader of axis tables, and all that follows it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if bytes.first().is_some_and(|first| b"{[".contains(first)) {
        for figure in chartlint::figures(bytes).unwrap_or_default() {
            chartlint_fuzz::exercise(&figure.chart.panels);
        }
    }
});
