//! The fewest straight moves across a grid.

mod field;
pub mod format;
pub mod generate;
mod grid;
mod query;
pub mod render;
mod route;
mod search;

pub use field::Field;
pub use grid::coords::*;
pub use grid::{Cell, Direction, Grid, GridError};
pub use query::{Endpoint, Query, QueryError, RunLimit, RunLimitError};
pub use route::{Leg, Outcome, Route};
pub use search::Solver;
