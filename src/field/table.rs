//! Costs in square blocks of the grid, as the search that found them left them.

use super::tile_index::{TileIndex, position};
use crate::Cell;
use crate::cost::Ticks;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::{SIDE, Tiling};
use crate::room::{self, Room};

/// The lines from one window of a sweep to the next.
pub(crate) const WINDOW_STRIDE: usize = 15;

/// The blocks are tiles or, so that nothing need be copied, the windows of a sweep.
#[derive(Clone)]
pub(crate) struct CostTable {
    pub tiling: Tiling,
    /// Whether the values are [`Ticks`], which are turned into cells only when they are read.
    pub in_ticks: bool,
    /// A value above this is out of reach.
    pub limit: f64,
    /// The lines from one block to the next, and the rows and columns that are kept of each.
    stride: usize,
    size: [usize; 2],
    across: usize,
    firsts: Vec<Cell>,
    values: Vec<f64>,
    index: TileIndex,
}

/// The cost of each cell of a tile, or infinity if it is out of reach.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct TileCosts(pub [f64; SIDE * SIDE]);

impl Default for TileCosts {
    #[inline]
    fn default() -> Self {
        Self([f64::INFINITY; SIDE * SIDE])
    }
}

impl CostTable {
    /// From the first cell of each block, and their values by block, row and column. The stride is a
    /// tile's or a window's.
    pub(crate) fn new(
        tiling: Tiling,
        (stride, size): (usize, [usize; 2]),
        firsts: Vec<Cell>,
        values: Vec<f64>,
    ) -> Self {
        let (down, across) = (tiling.rows.div_ceil(stride), tiling.cols.div_ceil(stride));
        let numbers = firsts.iter().map(|at| (at.row / stride * across + at.col / stride) as u32);
        let index = TileIndex::of_links(down * across, room::collect(numbers.zip(1..)));
        let (in_ticks, limit) = (false, f64::MAX);
        Self { tiling, in_ticks, limit, stride, size, across, firsts, values, index }
    }

    pub(crate) fn of_tiles(tiling: Tiling, tiles: &[u32], costs: Vec<TileCosts>) -> Self {
        let firsts = room::collect(tiles.iter().map(|&tile| tiling.top_left(tile as usize)));
        Self::new(tiling, (SIDE, [SIDE; 2]), firsts, bytemuck::cast_vec(costs))
    }

    #[inline]
    pub(crate) fn cost(&self, cell: Cell) -> Option<f64> {
        self.tiling.contains(cell).then_some(())?;
        self.cost_of(self.values_from(cell)?[0])
    }

    pub(crate) fn reached(&self) -> impl Iterator<Item = (Cell, f64)> {
        const WIDEST: usize = WINDOW_STRIDE + 1;
        let [height, width] = self.size;
        let [rows, cols] = self.size.map(|lines| lines.min(self.stride));
        self.firsts.iter().zip(self.values.chunks(height * width)).flat_map(
            move |(first, block)| {
                // One loop for both, since a third level of iterators is slow to step through.
                let places = (0..rows * WIDEST).map(|nth| (nth / WIDEST, nth % WIDEST));
                places.filter(move |&(_, col)| col < cols).filter_map(move |(row, col)| {
                    Some((
                        Cell::new(first.row + row, first.col + col),
                        self.cost_of(block[row * width + col])?,
                    ))
                })
            },
        )
    }

    /// The reached cells of each tile. A tile may come more than once.
    pub(crate) fn reached_by_tile(&self) -> Vec<(u32, Bitboard)> {
        let mut tiles = Vec::<(u32, Bitboard)>::new();
        for (tile, cell) in self.reached().map(|(cell, _)| self.tiling.locate(cell)) {
            // A block overlaps nine tiles at most.
            match tiles.iter_mut().rev().take(9).find(|known| known.0 == tile as u32) {
                Some(known) => known.1 |= cell,
                None => tiles.with_room(1).push((tile as u32, cell)),
            }
        }
        tiles
    }

    /// `costs` is as long as a row.
    pub(crate) fn copy_row(&self, row: usize, costs: &mut [f64], fill: f64) {
        let stride = self.stride;
        for (nth, costs) in costs.chunks_mut(stride).enumerate() {
            match self.values_from(Cell::new(row, nth * stride)) {
                Some(values) => (costs.iter_mut().zip(values))
                    .for_each(|(cost, &value)| *cost = self.cost_of(value).unwrap_or(fill)),
                None => costs.fill(fill),
            }
        }
    }

    #[inline(always)]
    fn values_from(&self, Cell { row, col }: Cell) -> Option<&[f64]> {
        let split = |line: usize| {
            // Dividing by a constant is several times quicker.
            let block = if self.stride == SIDE { line / SIDE } else { line / WINDOW_STRIDE };
            (block, line - block * self.stride)
        };
        let ((down, row), (across, col), [height, width]) = (split(row), split(col), self.size);
        let link = Some(self.index.links().of(down * self.across + across)).filter(|&it| it > 0)?;
        Some(&self.values[(position(link) * height + row) * width + col..])
    }

    #[inline(always)]
    fn cost_of(&self, value: f64) -> Option<f64> {
        (value <= self.limit).then(|| if self.in_ticks { Ticks::cells(value) } else { value })
    }
}
