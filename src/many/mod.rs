//! Many queries on one grid: components, an index, batches and matrices.
//!
//! `docs/many.md` explains how the index works.

mod batch;
mod components;
mod costs;
mod hubs;
mod index;
mod indexing;
mod labels;
mod matrix;
mod meter;
mod networks;
mod parts;
mod runner;
mod spans;

pub use batch::{Batch, BatchError};
pub use components::Components;
pub use costs::Costs;
pub use index::{Index, IndexBuilder, IndexError};
pub use indexing::Indexing;
pub use runner::{Progress, Stage};

/// The nth draw from `0..count`: the fractional part of a multiple of the golden ratio. Such
/// draws are spread evenly, and are the same on every run.
fn scattered(nth: usize, count: usize) -> usize {
    let fraction = (nth as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((u128::from(fraction) * count as u128) >> 64) as usize
}
