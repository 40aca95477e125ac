//! Many queries on one map. Each entry of a table is dashgrid's µs, and how many times faster that
//! is than the rival.

mod fields;
mod index;
mod least_cost;
mod moves;
mod shortest;

use crate::scenario::Scenario;

/// Measures a table and prints it.
type Table = fn(&[Scenario]);

pub(crate) const TABLES: [(&str, Table); 13] = [
    ("shortest", shortest::run),
    ("moves", moves::straight),
    ("routes", moves::routes),
    ("pathfinding", moves::general),
    ("diagonals", moves::diagonal),
    ("jumps", least_cost::jumps),
    ("turns", least_cost::turns),
    ("cost-routes", least_cost::routes),
    ("fields", fields::run),
    ("index", index::queries),
    ("index-builds", index::builds),
    ("index-auto", index::choice),
    ("contraction", index::contraction),
];
