//! The solver against the oracles, on every back end.

#[path = "../common/dijkstra.rs"]
mod dijkstra;
#[path = "../common/oracle.rs"]
mod oracle;
#[path = "../common/verify.rs"]
mod verify;

mod checks;
mod exhaustive;
mod fast_paths;
mod large;
mod pitfalls;
mod problem;
mod queries;
mod random;
mod rules;
mod submission;
mod terrain;
