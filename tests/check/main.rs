//! The contest commands, and the models of mistakes behind them. Programs that need more than Rust
//! are skipped, with a note, where their compiler is missing, unless `CI` is `true`.

#![cfg(feature = "cli")]

mod class;
#[path = "../cli_support/mod.rs"]
mod cli_support;
mod judges;
#[cfg(target_os = "linux")]
mod misbehaviour;
mod mistakes;
#[path = "../common/oracle.rs"]
#[allow(dead_code, reason = "only the layers are needed here")]
mod oracle;
mod reports;
mod setting;
mod support;
