//! The command, run as a user runs it.

mod completions;
#[cfg(target_os = "linux")]
mod failures;
mod generated_maps;
mod manual;
mod many;
mod maps;
mod moving;
mod reading;
mod solve;
