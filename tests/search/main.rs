//! The solver against the oracles, on every back end.

#[path = "../common/oracle.rs"]
mod oracle;

mod checks;
mod exhaustive;
mod large;
mod pitfalls;
mod queries;
mod random;
mod submission;
