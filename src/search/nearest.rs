//! The reached cells that come closest to a goal.

use crate::field::Patch;
use crate::grid::tiling::SIDE;
use crate::{Cell, Field};

/// Among the cells with the least Manhattan distance to a goal, those with the fewest moves.
pub fn cells(field: &Field, goals: &[Cell]) -> Vec<Cell> {
    /// How much further from a goal one cell of a tile can be than another.
    const TILE_SPREAD: usize = 2 * (SIDE - 1);

    let least_gap = |patch: &Patch, goal: Cell| {
        let Cell { row, col } = field.tiling.corner(patch.tile as usize);
        let clamp = |line: usize, first: usize| line.clamp(first, first + SIDE - 1);
        goal.manhattan(Cell::new(clamp(goal.row, row), clamp(goal.col, col)))
    };
    let pairs = || field.patches.iter().flat_map(|patch| goals.iter().map(move |&g| (patch, g)));
    let closest_tile = pairs().map(|(patch, goal)| least_gap(patch, goal)).min().unwrap_or(0);

    let mut candidates = Vec::new();
    for (patch, goal) in pairs().filter(|&(p, g)| least_gap(p, g) <= closest_tile + TILE_SPREAD) {
        let cells = field.tiling.cells(patch.tile as usize, patch.cells());
        candidates.extend(cells.map(|cell| ((cell.manhattan(goal), field.moves(cell)), cell)));
    }
    let best = candidates.iter().map(|&(rank, _)| rank).min();
    candidates.into_iter().filter(|&(rank, _)| Some(rank) == best).map(|(_, cell)| cell).collect()
}
