//! The cost of every cell, under either rule.

use std::fmt;

use super::moves::Field;
use super::tile_index::{TileIndex, position};
use crate::cost::Ticks;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::{Cell, Rule};

/// The least cost from the starts to every cell in reach. Under [`Rule::FewestMoves`] that is the
/// number of moves.
///
/// It takes memory for the cells that it covers, however large the grid is: up to 8 bytes each. It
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
    Table(CostTable),
}

#[derive(Clone)]
pub(crate) struct CostTable {
    pub tiling: Tiling,
    pub rule: Rule,
    /// Whether the records hold [`Ticks`], which are turned into cells only when they are read.
    pub in_ticks: bool,
    pub starts: Vec<Cell>,
    /// Tiles, with their costs.
    pub records: Vec<(u32, TileCosts)>,
    pub index: TileIndex,
}

/// The cost of each cell of a tile, or infinity if it is out of reach.
#[derive(Clone, Debug)]
pub(crate) struct TileCosts(pub [f64; SIDE * SIDE]);

impl TileCosts {
    /// The bit and the cost of each cell in reach.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (u32, f64)> + use<> {
        (0..).zip(self.0).filter(|(_, cost)| cost.is_finite())
    }
}

impl Default for TileCosts {
    #[inline]
    fn default() -> Self {
        Self([f64::INFINITY; SIDE * SIDE])
    }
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
            Storage::Table(table) => &table.starts,
        }
    }

    /// The rule that the costs follow.
    pub fn rule(&self) -> Rule {
        match &self.0 {
            Storage::Layers(field) => field.movement.rule(),
            Storage::Table(table) => table.rule,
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
            Storage::Table(table @ CostTable { tiling, records, index, .. }) => {
                let (tile, bit) = tiling.contains(cell).then(|| tiling.tile_and_bit(cell))?;
                let (_, costs) = records.get(position(index.links().of(tile)))?;
                table.value_of(costs.0[bit as usize])
            }
        }
    }

    /// The highest cost of any reached cell. Takes up to linear time in those cells.
    pub fn highest(&self) -> f64 {
        match &self.0 {
            Storage::Layers(field) => field.deepest().into(),
            Storage::Table(table) => {
                table.reached().map(|(_, cost)| cost).reduce(f64::max).unwrap_or(0.0)
            }
        }
    }

    /// Every reached cell with its cost, in no set order. Takes time linear in those cells.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let reached: Box<dyn Iterator<Item = _>> = match &self.0 {
            Storage::Layers(field) => Box::new(field.reached().map(|(at, n)| (at, n.into()))),
            Storage::Table(table) => Box::new(table.reached()),
        };
        reached
    }

    /// The number of reached cells. Takes up to linear time in them.
    pub fn reached_count(&self) -> usize {
        match &self.0 {
            Storage::Layers(field) => field.reached_count(),
            Storage::Table(table) => table.records.iter().map(|(_, c)| c.reached().count()).sum(),
        }
    }

    /// The reached cells of each tile. A tile may come more than once.
    pub(crate) fn reached_by_tile(&self) -> Vec<(u32, Bitboard)> {
        let cells = |costs: &TileCosts| {
            Bitboard(
                costs.0.iter().rev().fold(0, |set, cost| set << 1 | u64::from(cost.is_finite())),
            )
        };
        match &self.0 {
            Storage::Layers(field) => field.patches.iter().map(|p| (p.tile, p.cells())).collect(),
            Storage::Table(table) => table.records.iter().map(|(t, c)| (*t, cells(c))).collect(),
        }
    }

    pub(crate) fn tiling(&self) -> Tiling {
        match &self.0 {
            Storage::Layers(field) => field.tiling,
            Storage::Table(table) => table.tiling,
        }
    }
}

impl CostTable {
    /// The cost that a number of the records stands for.
    #[inline(always)]
    pub(crate) fn value_of(&self, stored: f64) -> Option<f64> {
        stored.is_finite().then(|| if self.in_ticks { Ticks::cells(stored) } else { stored })
    }

    fn reached(&self) -> impl Iterator<Item = (Cell, f64)> {
        self.records.iter().flat_map(move |(tile, costs)| {
            let cell = move |bit| self.tiling.cell(*tile as usize, bit);
            costs.reached().filter_map(move |(bit, cost)| Some((cell(bit), self.value_of(cost)?)))
        })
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
