//! Skips the layers along straight corridors.
//!
//! In a corridor one cell wide, a layer is only k cells but costs a whole tile step. When all of
//! the frontier is in such corridors, the layers up to the first bend or side opening are known
//! without building them.

use super::bits::{cross, shift};
use super::cell_set::{CellSet, Part};
use super::line::{clear_run, stretch};
use super::wave::{Board, Free, Wave};
use crate::Cell;
use crate::Direction::{self, Down, Left, Right, Up};

/// The most corridors that are followed at once.
const MOST_TIPS: usize = 4;
/// A skip of fewer layers than this costs more than it saves.
const WORTHWHILE_LAYERS: usize = 4;
const LONGEST_PAUSE: u32 = 256;

/// Decides when to look for corridors: ever more rarely while there are none.
#[derive(Debug)]
pub struct Corridors {
    pause: u32,
    layers_to_wait: u32,
}

impl Default for Corridors {
    fn default() -> Self {
        // Every search begins with a small frontier, and most leave it behind at once.
        Self { pause: 0, layers_to_wait: 8 }
    }
}

/// A cell of the frontier, and the only way on from it.
#[derive(Clone, Copy)]
struct Tip {
    cell: Cell,
    way: Direction,
}

impl Corridors {
    #[inline(always)]
    pub fn worth_a_look(&mut self, wave: &Wave) -> bool {
        self.layers_to_wait = self.layers_to_wait.saturating_sub(1);
        self.layers_to_wait == 0 && wave.frontier.len() <= MOST_TIPS
    }

    /// Skips up to `most_layers`, short of any cell of `others`.
    #[inline(never)]
    pub fn skip(&mut self, board: Board, wave: &mut Wave, others: &CellSet, most_layers: u32) {
        let skipped = skip_layers(board, wave, others, most_layers as usize).unwrap_or(0);
        self.pause = match skipped {
            ..WORTHWHILE_LAYERS => (self.pause + self.pause / 2 + 1).min(LONGEST_PAUSE),
            _ => 0,
        };
        self.layers_to_wait = self.pause;
    }
}

pub fn skip_layers(
    board: Board,
    wave: &mut Wave,
    others: &CellSet,
    most_layers: usize,
) -> Option<usize> {
    let free = board.without(wave.seen.tiles());
    let tips = tips(free, &wave.frontier)?;
    let tips = || tips.iter().flatten();
    // Two tips may face each other in one corridor, and then each gets half of it.
    let facing = |tip: &Tip| tips().any(|other| faces(*tip, *other));
    let mut layers = most_layers.min(tips().next().map_or(0, |_| usize::MAX));
    for tip in tips() {
        let share = board.k * (1 + usize::from(facing(tip)));
        let most = layers.saturating_mul(share).min(crate::Grid::MAX_SIDE);
        layers = corridor_length(free, others.tiles(), *tip, most) / share;
    }
    if layers == 0 {
        return None;
    }

    let length = layers * board.k;
    wave.depth += layers as u32;
    wave.frontier.clear();
    for &Tip { cell, way } in tips() {
        let mut seen = wave.seen.adder(length / 8 + 2);
        stretch(board.tiling, cell, way, length).for_each(|part| seen.add(part.tile, part.cells));
        // The rest of the last layer has no free neighbour, so it need not be in the frontier.
        let (tile, cells) = board.tiling.locate(cell.step(way, length));
        wave.frontier.push(Part { tile, cells });
    }
    Some(layers)
}

/// Every step from the frontier to a free cell, unless there are too many.
fn tips(free: Free, frontier: &[Part]) -> Option<[Option<Tip>; MOST_TIPS]> {
    let mut tips = [None; MOST_TIPS];
    let mut unused = tips.iter_mut();
    for &Part { tile, cells } in frontier {
        for way in Direction::ALL {
            let leading_on = cells & before_free(free, tile, way);
            if leading_on != 0 {
                for cell in free.tiling.cells(tile, leading_on) {
                    *unused.next()? = Some(Tip { cell, way });
                }
            }
        }
    }
    Some(tips)
}

fn faces(tip: Tip, other: Tip) -> bool {
    let in_line = tip.cell.row == other.cell.row || tip.cell.col == other.cell.col;
    in_line && other.way == tip.way.opposite() && tip.cell.direction_to(other.cell) == tip.way
}

/// The cells of `tile` from which a step lands on a free cell.
#[inline(always)]
fn before_free(free: Free, tile: usize, way: Direction) -> u64 {
    let back = way.opposite();
    shift(free.of(tile), back, 1) | cross(free.of(free.tiling.neighbour(tile, way)), back)
}

/// How many cells ahead of the tip, up to `most`, are free and have no side opening.
fn corridor_length(free: Free, others: &[u64], Tip { cell, way }: Tip, most: usize) -> usize {
    let walled_on = |sides: [Direction; 2], tile: usize| match free.of(tile) & !others[tile] {
        // This covers the border, whose tiles lack some neighbours.
        0 => 0,
        cells => cells & !before_free(free, tile, sides[0]) & !before_free(free, tile, sides[1]),
    };
    match way {
        Right | Left => clear_run(free.tiling, cell, way, most, |t| walled_on([Up, Down], t)),
        Down | Up => clear_run(free.tiling, cell, way, most, |t| walled_on([Left, Right], t)),
    }
}
