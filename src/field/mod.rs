//! What a search finds of every cell in reach.

pub(crate) mod costs;
pub(crate) mod flow;
pub(crate) mod moves;
pub(crate) mod patch;
pub(crate) mod table;
pub(crate) mod tile_index;

pub use costs::CostField;
pub use flow::Flow;
pub use moves::Field;
