//! The label grammar, on labels with `|` between them.

#![no_main]

use chartlint::internal::Explanation;
use chartlint::internal::{Offset, Stated, is_range, value_of};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let labels: Vec<&str> = text.split('|').take(12).collect();
    let places: Vec<f64> = (0..labels.len()).map(|index| index as f64).collect();
    if let Some(found) = Explanation::find(&labels, &places, 0.05, labels.len() / 4) {
        assert_eq!(found.reading.values.len(), labels.len());
    }
    for label in labels {
        assert!(value_of(label).is_none_or(f64::is_finite));
        assert!(Stated::find(label).is_none_or(|it| it.value.is_finite()));
        std::hint::black_box((is_range(label), Offset::parse(label)));
    }
});
