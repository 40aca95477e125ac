//! What several groups of tests use.

#[cfg(feature = "cli")]
pub(crate) mod cli;
pub(crate) mod dice;
pub(crate) mod dijkstra;
pub(crate) mod oracle;
pub(crate) mod verify;
