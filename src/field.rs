//! The moves to every cell.

use std::fmt;

use crate::grid::per_tile::PerTile;
use crate::grid::tiling::{SIDE, Tiling};
use crate::{Cell, RunLimit};

/// The fewest moves from the starts to every cell in reach.
///
/// It takes memory for the cells that it covers, however large the grid is: about 10 bits each on
/// open ground. It is a snapshot, so later changes to the grid do not show in it.
///
/// ```
/// use dashgrid::{Cell, Grid, Query, RunLimit, Solver};
///
/// let grid = Grid::new(100, 100)?;
/// let two_steps =
///     Query::starting_at(Cell::new(50, 50)).with_run_limit(RunLimit::ONE).with_max_moves(2);
/// let range = Solver::new().field(&grid, &two_steps)?;
/// assert_eq!(range.reached_count(), 13);
/// assert_eq!(range.moves(Cell::new(51, 51)), Some(2));
/// assert_eq!(range.moves(Cell::new(50, 53)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Field {
    pub(crate) tiling: Tiling,
    pub(crate) run_limit: RunLimit,
    pub(crate) starts: Vec<Cell>,
    pub(crate) deepest: u32,
    pub(crate) patches: Vec<Patch>,
    pub(crate) index: Index,
}

/// Where each tile's newest patch is. A link is a patch's position plus one, or 0 for none.
#[derive(Clone, Debug)]
pub(crate) enum Index {
    /// A link for every tile of the grid.
    Dense(PerTile<u32>),
    /// Tiles with their links, sorted.
    Sparse(Vec<(u32, u32)>),
}

/// The cells of one tile that lie in a span of [`Patch::SPAN`] layers.
///
/// A layer's number is stored across bit planes, so that all of its cells in the tile are written
/// at once. A tile that the search comes back to much later gets another patch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    /// Plane `i` holds bit `i` of each cell's layer; the last says which cells are here at all.
    pub planes: Planes,
    pub first_layer: u32,
    pub tile: u32,
    /// The link to this tile's previous patch.
    pub older: u32,
}

pub(crate) type Planes = [u64; Patch::DIGITS + 1];

impl Patch {
    const DIGITS: usize = 7;
    pub const SPAN: u32 = 1 << Self::DIGITS;

    /// The planes of a tile whose every cell lies in `layer`.
    #[inline]
    pub fn stamp(layer: u32) -> Planes {
        std::array::from_fn(|plane| u64::from((layer | Self::SPAN) >> plane & 1).wrapping_neg())
    }

    #[inline]
    pub fn cells(&self) -> u64 {
        self.planes[Self::DIGITS]
    }

    /// The cells that lie in `layer`.
    #[inline]
    fn cells_in(&self, layer: u32) -> u64 {
        if layer.wrapping_sub(self.first_layer) >= Self::SPAN {
            return 0;
        }
        let differences = self.planes.iter().zip(Self::stamp(layer)).map(|(a, b)| a ^ b);
        !differences.fold(0, |all, difference| all | difference)
    }

    /// The layer of one of the patch's cells.
    #[inline]
    fn layer_of(&self, bit: u64) -> u32 {
        let digits = self.planes[..Self::DIGITS].iter().rev();
        self.layer_ending_in(digits.fold(0, |low, plane| low << 1 | u32::from(plane & bit != 0)))
    }

    /// Fills in the patch's cells of one row of its tile.
    #[inline]
    fn read_row(&self, row: usize, moves: &mut [Option<u32>; SIDE]) {
        const ONES: u64 = 0x0101_0101_0101_0101;
        // Gives each of eight bits a byte of its own.
        let spread = |bits: u8| {
            (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
        };
        let planes = self.planes.iter().rev().map(|plane| spread(plane.to_le_bytes()[row]));
        let bytes = planes.fold(0, |bytes, plane| bytes << 1 | plane).to_le_bytes();
        for (moves, digits) in moves.iter_mut().zip(bytes.map(u32::from)) {
            if digits >= Self::SPAN {
                *moves = Some(self.layer_ending_in(digits));
            }
        }
    }

    #[inline]
    fn layer_ending_in(&self, digits: u32) -> u32 {
        self.first_layer + digits.wrapping_sub(self.first_layer) % Self::SPAN
    }
}

impl Field {
    /// The number of rows of the grid.
    pub fn rows(&self) -> usize {
        self.tiling.rows
    }

    /// The number of columns of the grid.
    pub fn cols(&self) -> usize {
        self.tiling.cols
    }

    /// The cells that the moves are counted from.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The most cells that one move runs.
    pub fn run_limit(&self) -> RunLimit {
        self.run_limit
    }

    /// The most moves that any reached cell takes.
    pub fn deepest(&self) -> u32 {
        self.deepest
    }

    /// The fewest moves to `cell`, or `None` if it is a wall, out of reach or off the grid.
    ///
    /// Takes constant time, or logarithmic in a field that covers little of its grid.
    #[inline]
    pub fn moves(&self, cell: Cell) -> Option<u32> {
        let (tile, bit) = self.tiling.contains(cell).then(|| self.tiling.locate(cell))?;
        self.patches_of(tile).find(|patch| patch.cells() & bit != 0).map(|p| p.layer_of(bit))
    }

    /// The [`moves`](Self::moves) to each cell of a row, from the left. This is quicker than
    /// asking cell by cell. A row below the grid has no cell reached.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Option<u32>> + '_ {
        let in_tile = move |col: usize| {
            let mut moves = [None; SIDE];
            if row < self.rows() {
                let (tile, _) = self.tiling.locate(Cell::new(row, col));
                self.patches_of(tile).for_each(|patch| patch.read_row(row % SIDE, &mut moves));
            }
            moves.into_iter().take(self.cols() - col)
        };
        (0..self.cols()).step_by(SIDE).flat_map(in_tile)
    }

    /// Every reached cell with its moves, in no set order. Takes time linear in those cells.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        self.patches.iter().flat_map(|patch| {
            let with_moves = |cell: Cell| {
                (cell, patch.layer_of(1 << (cell.row % SIDE * SIDE + cell.col % SIDE)))
            };
            self.tiling.cells(patch.tile as usize, patch.cells()).map(with_moves)
        })
    }

    /// The number of reached cells, the starts included.
    pub fn reached_count(&self) -> usize {
        self.patches.iter().map(|patch| patch.cells().count_ones() as usize).sum()
    }

    /// The cells of `tile` that lie in `layer`.
    #[inline]
    pub(crate) fn cells_in(&self, tile: usize, layer: u32) -> u64 {
        self.patches_of(tile).fold(0, |cells, patch| cells | patch.cells_in(layer))
    }

    #[inline(always)]
    pub(crate) fn patches_of(&self, tile: usize) -> impl Iterator<Item = &Patch> {
        let newest = match &self.index {
            Index::Dense(links) => links[tile],
            Index::Sparse(links) => {
                links.binary_search_by_key(&tile, |&(t, _)| t as usize).map_or(0, |at| links[at].1)
            }
        };
        let follow = |link: u32| self.patches.get((link as usize).wrapping_sub(1));
        std::iter::successors(follow(newest), move |patch| follow(patch.older))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("starts", &self.starts)
            .field("run_limit", &self.run_limit)
            .field("deepest", &self.deepest)
            .finish_non_exhaustive()
    }
}
