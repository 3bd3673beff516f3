//! The `chartlint` program.

use std::alloc::System;
use std::process::ExitCode;

/// Lets a worker bound the memory that one file may take.
#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

fn main() -> ExitCode {
    chartlint::internal::main(|bytes| {
        MEMORY.set_limit(MEMORY.allocated().saturating_add(bytes)).ok();
    })
}
