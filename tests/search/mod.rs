//! The solver against the oracles, on every back end.

mod checks;
mod exhaustive;
mod fast_paths;
mod large;
mod pitfalls;
mod problem;
mod queries;
mod random;
mod rules;
mod smooth;
mod submission;
mod terrain;
