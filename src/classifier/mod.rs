//! The detection paper's classifiers.
