//! Scores of detectors and corrections on labelled data.
