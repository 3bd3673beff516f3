//! Tests of mllm.
