//! The searches that dashgrid is measured against.
//!
//! Those written here keep their arrays between queries, reset only what they touched, and stop as
//! soon as the goal's cost is certain. Their diagonals cut no corner.

mod astar;
mod bfs;
mod bit_lines;
mod buckets;
mod contraction;
mod flat;
pub(crate) mod general;
mod headings;
mod jump_points_4;
mod jump_points_8;

pub(crate) use astar::AStar;
pub(crate) use bfs::Bfs;
pub(crate) use buckets::Buckets;
pub(crate) use contraction::Contraction;
pub(crate) use headings::HeadingAStar;
pub(crate) use jump_points_4::JumpPoints4;
pub(crate) use jump_points_8::JumpPoints8;
