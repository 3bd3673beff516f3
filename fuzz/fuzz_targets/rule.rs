//! Rule files: their templates, the check of their expressions, and their examples.

#![no_main]

use std::sync::LazyLock;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    static FOLDER: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
    std::fs::write(FOLDER.path().join("rule.toml"), file).unwrap();
    if let Ok(rules) = chartlint::rules::Rules::load(&[FOLDER.path().into()]) {
        drop(rules.iter().last().unwrap().test());
    }
});
