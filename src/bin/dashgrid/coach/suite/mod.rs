//! The tests: those that `check` tries, and the compact set that `suite` writes.

mod extremes;
pub(crate) mod folder;
mod plan;
mod seeded;
pub(super) mod shapes;
mod test;
#[cfg(test)]
mod tests;
mod traps;

pub(crate) use plan::Plan;
#[cfg(test)]
pub(super) use plan::traps_every_way;
pub(super) use plan::{Group, samples, secret};
pub(super) use seeded::Seeded;
pub(super) use test::Test;
