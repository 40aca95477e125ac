//! The moves to every cell.

use std::fmt;

use super::patch::{FieldView, Patch};
use super::table::CostTable;
use super::tile_index::{TileIndex, position};
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::Tiling;
use crate::query::Cells;
use crate::room::Room;
use crate::{Cell, Grid, Movement, Query, RunLimit};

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
    pub(crate) movement: Movement,
    pub(crate) starts: Cells,
    pub(crate) deepest: u32,
    pub(crate) patches: Vec<Patch>,
    /// Leads to each tile's newest patch.
    pub(crate) index: TileIndex,
    pub(crate) diagonal_targets: Vec<[Bitboard; 4]>,
    /// The grid and the query, where the layers alone do not show the routes.
    pub(crate) ground: Option<Box<(Grid, Query)>>,
}

impl Field {
    /// The field of a table whose costs are whole numbers.
    pub(crate) fn of_table(table: &CostTable, starts: Cells, movement: Movement) -> Self {
        let (mut patches, mut newest, mut deepest) = (Vec::new(), Vec::new(), 0);
        let (tiling, mut tiles, mut cells) = (table.tiling, table.reached_by_tile(), Vec::new());
        tiles.sort_unstable_by_key(|&(tile, _)| tile);
        for parts in tiles.chunk_by(|a, b| a.0 == b.0) {
            let (tile, bits) = (parts[0].0, parts.iter().flat_map(|(_, cells)| cells.bits()));
            let layer = |bit| Some((table.cost(tiling.cell(tile as usize, bit))? as u32, bit));
            cells.clear();
            cells.extend(bits.filter_map(layer));
            cells.sort_unstable();
            let mut older = 0;
            for &(layer, bit) in &cells {
                let last: Option<&Patch> = patches.get(position(older));
                if last.is_none_or(|patch| layer - patch.first_layer >= Patch::SPAN) {
                    patches.with_room(1).push(Patch {
                        planes: Default::default(),
                        first_layer: layer,
                        tile,
                        older,
                    });
                    older = patches.len() as u32;
                }
                let patch = &mut patches[position(older)];
                for (plane, digit) in patch.planes.iter_mut().zip(Patch::planes_of(layer)) {
                    *plane |= digit & Bitboard::single(bit);
                }
                deepest = deepest.max(layer);
            }
            newest.with_room(1).push((tile, older));
        }
        let (index, diagonal_targets) =
            (TileIndex::of_links(tiling.tile_count(), newest), Vec::new());
        Self { tiling, movement, starts, deepest, patches, index, diagonal_targets, ground: None }
    }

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
        self.starts.as_slice()
    }

    /// The most cells that one move runs.
    pub fn run_limit(&self) -> RunLimit {
        self.movement.run_limit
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
        self.view().moves(cell)
    }

    /// Every reached cell with its moves, in no set order. Takes time linear in those cells.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, u32)> + '_ {
        self.patches.iter().flat_map(move |patch| {
            let cell = move |bit| self.tiling.cell(patch.tile as usize, bit);
            patch.cells().bits().map(move |bit| (cell(bit), patch.layer_of(bit)))
        })
    }

    /// The number of reached cells, the starts included.
    pub fn reached_count(&self) -> usize {
        self.patches.iter().map(|patch| patch.cells().count() as usize).sum()
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> FieldView<'_> {
        let Self { tiling, patches, index, diagonal_targets, .. } = self;
        FieldView { tiling: *tiling, patches, links: index.links(), diagonal_targets }
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Field")
            .field("rows", &self.rows())
            .field("cols", &self.cols())
            .field("starts", &self.starts())
            .field("movement", &self.movement)
            .field("deepest", &self.deepest)
            .finish_non_exhaustive()
    }
}
