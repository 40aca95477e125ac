//! What a cell may have beside being open: a weight, and exits.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cell, Directions, Grid, GridError};
use crate::room::{self, Room};

/// Both tables are in reading order, and a grid has neither until it is given a value.
#[derive(Default)]
pub(super) struct Terrain {
    /// A wall keeps a weight, which it has again when it is opened.
    weights: Vec<f64>,
    /// No weight is less. Edits only lower it, so that they take constant time.
    lightest: f64,
    /// The directions in which each cell may not be left. Fields share it with their grid.
    barred: Option<Arc<Vec<u8>>>,
    /// Whether the walls are the places where a large body does not fit, and so not the map's own.
    /// It plays no part in comparing grids.
    pub(super) is_for_body: bool,
}

/// Which of its tables a grid has.
pub(crate) struct CellRules {
    pub weights: bool,
    pub exits: bool,
}

impl Clone for Terrain {
    fn clone(&self) -> Self {
        Self { weights: room::copy(&self.weights), barred: self.barred.clone(), ..*self }
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.weights == other.weights && self.barred == other.barred
    }
}

/// No weight is NaN.
impl Eq for Terrain {}

impl Hash for Terrain {
    fn hash<H: Hasher>(&self, state: &mut H) {
        bytemuck::cast_slice::<f64, u64>(&self.weights).hash(state);
        self.barred.hash(state);
    }
}

impl Grid {
    /// The least weight that a cell can have.
    pub const MIN_WEIGHT: f64 = 1e-6;
    /// The greatest weight that a cell can have. Infinity stands for a wall.
    pub const MAX_WEIGHT: f64 = 1e9;

    /// A grid from the weights of its cells in reading order, where infinity is a wall.
    ///
    /// A step costs its length times the weight of the cell entered, so weights select
    /// [`Rule::LeastCost`](crate::Rule::LeastCost). They take 8 bytes a cell.
    ///
    /// ```
    /// use dashgrid::{Cell, Grid, Query, Solver};
    ///
    /// let marsh = Grid::from_weights(2, 3, [1.0, 9.0, 1.0, 1.0, 2.0, 1.0])?;
    /// let across = Query::between(Cell::new(0, 0), Cell::new(0, 2));
    /// assert_eq!(Solver::new().cost(&marsh, &across)?, Some(5.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Grid::new`] and [`Grid::with_weights`].
    pub fn from_weights(
        rows: usize,
        cols: usize,
        weights: impl Into<Vec<f64>>,
    ) -> Result<Self, GridError> {
        Self::new(rows, cols)?.with_weights(weights)
    }

    /// The grid with these weights, in reading order. Its walls stay, and infinity makes another.
    ///
    /// # Errors
    /// [`GridError::WrongLength`] or [`GridError::BadWeight`].
    pub fn with_weights(mut self, weights: impl Into<Vec<f64>>) -> Result<Self, GridError> {
        let (mut weights, tiling) = (weights.into(), self.tiling);
        if weights.len() != tiling.rows * tiling.cols {
            let (found, expected) = (weights.len(), tiling.rows * tiling.cols);
            return Err(GridError::WrongLength { found, expected });
        }
        let (tiles, mut lightest) = (self.tiles_mut(), Self::MAX_WEIGHT);
        for (row, weights) in weights.chunks_mut(tiling.cols).enumerate() {
            for (col, weight) in weights.iter_mut().enumerate() {
                // Hardly a cell is a new lightest, so most take this one test.
                if (lightest..=Self::MAX_WEIGHT).contains(weight) {
                    continue;
                }
                let cell = Cell::new(row, col);
                if !opens(cell, *weight)? {
                    let (tile, bit) = tiling.locate(cell);
                    (tiles[tile], *weight) = (tiles[tile] & !bit, 1.0);
                } else {
                    lightest = *weight;
                }
            }
        }
        (self.terrain.weights, self.terrain.lightest) = (weights, lightest);
        Ok(self)
    }

    /// Opens `cell` and gives it a weight, or makes it a wall if that is infinite. This takes
    /// constant time, but for a grid's first weight, which gives every other cell a weight of 1.
    ///
    /// # Errors
    /// [`GridError::Outside`] or [`GridError::BadWeight`].
    pub fn set_weight(&mut self, cell: Cell, weight: f64) -> Result<(), GridError> {
        let is_open = opens(cell, weight)?;
        if is_open && self.contains(cell) {
            if !self.has_weights() {
                let cells = self.rows() * self.cols();
                self.terrain.weights.with_room(cells).resize(cells, 1.0);
                self.terrain.lightest = 1.0;
            }
            let place = self.place_of(cell);
            self.terrain.weights[place] = weight;
        }
        self.set_open(cell, is_open)
    }

    /// The weight of `cell`: 1 on a grid without weights, and infinity for a wall or off the grid.
    #[inline]
    pub fn weight(&self, cell: Cell) -> f64 {
        if self.is_open(cell) { self.weight_when_open(cell) } else { f64::INFINITY }
    }

    /// The weights in reading order, if the grid has any. For a wall it is the weight that
    /// [`Grid::set_open`] would bring back.
    #[inline]
    pub fn weights(&self) -> Option<&[f64]> {
        self.has_weights().then_some(&self.terrain.weights)
    }

    /// The terrain is taken apart whole, so that a new table does not compile until the model knows it.
    #[inline(always)]
    pub(crate) fn cell_rules(&self) -> CellRules {
        let Terrain { weights, lightest: _, barred, is_for_body: _ } = &self.terrain;
        CellRules { weights: !weights.is_empty(), exits: barred.is_some() }
    }

    /// Whether the grid has been given weights, even if all are 1.
    #[inline]
    pub fn has_weights(&self) -> bool {
        self.cell_rules().weights
    }

    /// Lets `cell` be left only in these directions, in constant time. A grid with exits takes a
    /// byte for each cell.
    ///
    /// ```
    /// use dashgrid::{Cell, Direction, Grid, Query, Solver};
    ///
    /// let (mut aisle, west, east) = (Grid::new(1, 3)?, Cell::new(0, 0), Cell::new(0, 2));
    /// aisle.set_exits(Cell::new(0, 1), [Direction::Right])?;
    /// assert_eq!(Solver::new().fewest_moves(&aisle, &Query::between(west, east))?, Some(1));
    /// assert_eq!(Solver::new().fewest_moves(&aisle, &Query::between(east, west))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`GridError::Outside`].
    pub fn set_exits(&mut self, cell: Cell, exits: impl Into<Directions>) -> Result<(), GridError> {
        let exits = exits.into();
        self.set_open(cell, self.is_open(cell))?;
        if exits != Directions::ALL || self.has_exits() {
            let (place, cells) = (self.place_of(cell), self.rows() * self.cols());
            let barred = self.terrain.barred.get_or_insert_with(|| Arc::new(room::zeroed(cells)));
            if Arc::strong_count(barred) > 1 {
                *barred = Arc::new(room::copy(barred));
            }
            Arc::make_mut(barred)[place] = !exits.0;
        }
        Ok(())
    }

    /// The directions in which `cell` may be left, walls aside. Off the grid there are none.
    #[inline]
    pub fn exits(&self, cell: Cell) -> Directions {
        match self.barred() {
            _ if !self.contains(cell) => Directions::NONE,
            Some(barred) => Directions(!barred[self.place_of(cell)]),
            None => Directions::ALL,
        }
    }

    /// Whether the exits of any cell have been limited.
    #[inline]
    pub fn has_exits(&self) -> bool {
        self.cell_rules().exits
    }

    /// For each cell in reading order, a bit for each octant in which it may not be left.
    #[inline]
    pub(crate) fn barred(&self) -> Option<&[u8]> {
        self.terrain.barred.as_ref().map(|barred| &barred[..])
    }

    /// No open cell weighs less.
    #[inline]
    pub(crate) fn lightest(&self) -> f64 {
        if self.has_weights() { self.terrain.lightest } else { 1.0 }
    }

    /// Keeps [`Grid::lightest`] true when `cell` is opened.
    pub(super) fn count_weight_of(&mut self, cell: Cell) {
        self.terrain.lightest = self.terrain.lightest.min(self.weight_when_open(cell));
    }

    #[inline]
    fn weight_when_open(&self, cell: Cell) -> f64 {
        self.weights().map_or(1.0, |weights| weights[self.place_of(cell)])
    }

    #[inline]
    fn place_of(&self, cell: Cell) -> usize {
        cell.row * self.cols() + cell.col
    }
}

/// Whether an open cell can weigh this.
#[inline]
pub(crate) fn is_weight(number: f64) -> bool {
    (Grid::MIN_WEIGHT..=Grid::MAX_WEIGHT).contains(&number)
}

/// Whether a weight is that of an open cell, or else of a wall.
fn opens(cell: Cell, weight: f64) -> Result<bool, GridError> {
    let in_range = is_weight(weight);
    (in_range || weight == f64::INFINITY).then_some(in_range).ok_or(GridError::BadWeight(cell))
}
