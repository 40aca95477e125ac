//! Working memory that is reused from query to query, and costs only what a query touches.

pub(super) mod cell_set;
pub(super) mod list;
pub(super) mod per_tile;
