//! Tests of deplot.
