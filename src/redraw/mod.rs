//! The same data, drawn honestly.
