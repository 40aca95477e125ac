//! Every test that needs only what users have. They share one binary, which builds soonest.

#[cfg(feature = "cli")]
mod check;
#[cfg(feature = "cli")]
mod command;
mod common;
mod formats;
mod many;
mod search;
