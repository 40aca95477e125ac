//! The contest commands, and the models of mistakes behind them. Programs that need more than Rust
//! are skipped, with a note, where their compiler is missing, unless `CI` is `true`.

mod class;
mod judges;
#[cfg(target_os = "linux")]
mod misbehaviour;
mod mistakes;
mod reports;
mod setting;
mod support;
