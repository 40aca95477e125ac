//! Exact routes across a grid, with no needless turn.
//!
//! Cells may be walls, heavy or one-way. A *move* runs 1 to k open cells in a straight line, as in
//! Codeforces 877D. Time is linear in the cells explored, whatever k is.
//!
//! By default the best route has **the fewest moves; among those, the least distance; among those,
//! the fewest turns.** So [`RunLimit::ONE`] gives the shortest route with the fewest turns, and
//! [`RunLimit::UNLIMITED`] gives the fewest turns. A [`Movement`] adds diagonals. Weights, a
//! price for turns, headings or limits on legs select the other [`Rule`]: the least cost.
//!
//! ```
//! use dashgrid::{Cell, Grid, Query, RunLimit, Solver};
//!
//! let grid: Grid = "....\n###.\n....".parse()?;
//! let query = Query::between(Cell::new(0, 0), Cell::new(2, 0)).with_run_limit(RunLimit::new(2)?);
//! let mut solver = Solver::new();
//! assert_eq!(solver.fewest_moves(&grid, &query)?, Some(5));
//!
//! let route = solver.route(&grid, &query)?.into_found().expect("the way round is open");
//! assert_eq!((route.length(), route.turns()), (8, 2));
//!
//! let field = solver.field(&grid, &query)?;
//! assert_eq!(field.moves(Cell::new(2, 3)), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Build or edit a map | [`Grid`] |
//! | Say where from, where to, and how to move | [`Query`], [`Movement`], [`RunLimit`] |
//! | Find a cost, a [`Route`], a [`Field`], a [`CostField`] or a [`Flow`] | [`Solver`] |
//! | Answer many queries on one map | [`Batch`], [`Index`], [`Components`] |
//! | Read contest cases, game maps, images and ROS maps | [`mod@format`], [`Coords`] |
//! | Take a user's flags, points and metres, or move a [`Body`] | [`Options`], [`MapView`] |
//! | Draw them | [`render`] |
//! | Make seeded maps | [`generate`] |
//! | Show how solutions go wrong | [`mistakes`] |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `image` | Image and ROS maps, and PNG pictures |
//! | `rayon` | Threads for a [`Batch`] |
//! | `serde` | `report`: routes and fields as the command prints them in JSON |
//! | `cli` (default) | All of those, and the `dashgrid` command. A library's user can turn it off with `default-features = false`. |

mod advice;
mod array;
mod cost;
mod field;
pub mod format;
pub mod generate;
mod grid;
mod many;
pub mod mistakes;
mod model;
mod query;
pub mod render;
#[cfg(feature = "serde")]
pub mod report;
#[doc(hidden)]
pub mod room;
mod route;
mod search;
mod view;
#[doc(hidden)]
pub mod work;

pub use advice::{Advice, Message, Setting};
pub use field::{CostField, Field, Flow};
pub use grid::body::{Body, BodyError};
pub use grid::clearance::{Clearance, ClearanceError};
pub use grid::coords::{Coords, Frame, FrameError, ParsePointError, Point, PointError};
pub use grid::{Cell, Direction, DirectionError, Directions, Grid, GridError};
pub use many::{
    Batch, BatchError, Components, Costs, Index, IndexBuilder, IndexError, Indexing, Progress,
    Stage,
};
pub use query::{
    Diagonals, Endpoint, Movement, Query, QueryError, Rule, RunLimit, RunLimitError, StepCost,
    TurnCost, TurnCostError,
};
pub use route::{Leg, Outcome, Route};
pub use search::Solver;
pub use view::{CoordsName, CutCorners, End, MapView, Named, Options, Ruler, SmoothLine};

/// Runs the README's Rust example with the other doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
