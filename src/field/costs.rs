//! The cost of every cell, under either rule.

use std::fmt;

use super::moves::Field;
use super::table::CostTable;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::Tiling;
use crate::query::Cells;
use crate::{Cell, Rule, room};

/// The least cost from the starts to every cell in reach. Under [`Rule::FewestMoves`] that is the
/// number of moves.
///
/// It takes memory for the cells that it covers, however large the grid is: about 9 bytes each. It
/// is a snapshot, so later changes to the grid do not show in it.
///
/// ```
/// use dashgrid::{Cell, Grid, Movement, Query, Solver, TurnCost};
///
/// let cart = Movement::new().with_turn_cost(TurnCost::new(2.5)?);
/// let range = Query::starting_at(Cell::new(0, 0)).with_movement(cart).with_max_cost(5.0);
/// let costs = Solver::new().cost_field(&Grid::new(9, 9)?, &range)?;
/// assert_eq!(costs.cost(Cell::new(1, 1)), Some(4.5));
/// assert_eq!(costs.cost(Cell::new(1, 2)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct CostField(pub(crate) Storage);

#[derive(Clone)]
pub(crate) enum Storage {
    /// The costs are the layers' numbers: moves under the one rule, single steps under the other.
    Layers(Field),
    Table {
        table: CostTable,
        rule: Rule,
        starts: Cells,
    },
}

impl CostField {
    /// The number of rows of the grid.
    pub fn rows(&self) -> usize {
        self.tiling().rows
    }

    /// The number of columns of the grid.
    pub fn cols(&self) -> usize {
        self.tiling().cols
    }

    /// The cells that the costs are counted from.
    pub fn starts(&self) -> &[Cell] {
        match &self.0 {
            Storage::Layers(field) => field.starts(),
            Storage::Table { starts, .. } => starts.as_slice(),
        }
    }

    /// The rule that the costs follow.
    pub fn rule(&self) -> Rule {
        match &self.0 {
            Storage::Layers(field) => field.movement.rule(),
            Storage::Table { rule, .. } => *rule,
        }
    }

    /// The same field as whole numbers of moves, if it was made under [`Rule::FewestMoves`] and
    /// without initial costs.
    pub fn as_moves(&self) -> Option<&Field> {
        match &self.0 {
            Storage::Layers(field) if field.movement.rule() == Rule::FewestMoves => Some(field),
            _ => None,
        }
    }

    /// The least cost of `cell`, or `None` if it is a wall, out of reach or off the grid.
    ///
    /// Takes constant time, or logarithmic in a field that covers little of its grid.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<f64> {
        match &self.0 {
            Storage::Layers(field) => field.moves(cell).map(f64::from),
            Storage::Table { table, .. } => table.cost(cell),
        }
    }

    /// The highest cost of any reached cell. Takes up to linear time in those cells.
    pub fn highest(&self) -> f64 {
        match &self.0 {
            Storage::Layers(field) => field.deepest().into(),
            Storage::Table { table, .. } => {
                table.reached().map(|(_, cost)| cost).reduce(f64::max).unwrap_or(0.0)
            }
        }
    }

    /// Every reached cell with its cost, in no set order. Takes time linear in those cells.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let reached: Box<dyn Iterator<Item = _>> = match &self.0 {
            Storage::Layers(field) => Box::new(field.reached().map(|(at, n)| (at, n.into()))),
            Storage::Table { table, .. } => Box::new(table.reached()),
        };
        reached
    }

    /// The number of reached cells. Takes up to linear time in them.
    pub fn reached_count(&self) -> usize {
        match &self.0 {
            Storage::Layers(field) => field.reached_count(),
            Storage::Table { table, .. } => table.reached().count(),
        }
    }

    /// The reached cells of each tile. A tile may come more than once.
    pub(crate) fn reached_by_tile(&self) -> Vec<(u32, Bitboard)> {
        match &self.0 {
            Storage::Layers(field) => {
                room::collect(field.patches.iter().map(|p| (p.tile, p.cells())))
            }
            Storage::Table { table, .. } => table.reached_by_tile(),
        }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        match &self.0 {
            Storage::Layers(field) => field.tiling,
            Storage::Table { table, .. } => table.tiling,
        }
    }
}

impl From<Field> for CostField {
    fn from(field: Field) -> Self {
        Self(Storage::Layers(field))
    }
}

impl fmt::Debug for CostField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostField")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("starts", &self.starts())
            .finish_non_exhaustive()
    }
}
