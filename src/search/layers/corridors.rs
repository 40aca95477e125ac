//! Skips the layers along corridors.
//!
//! In a corridor one cell wide, a layer is only k cells but costs a whole tile step. When all of
//! the frontier is in such corridors, the layers up to the first bend or side opening are known
//! without building them. A lone corridor is followed round its bends too.

use super::LayerSearch;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;
use crate::search::board::{Board, Free};
use crate::search::scratch::cell_set::CellSet;
use crate::search::tile::TileCells;
use crate::search::tile::line::clear_run;
use crate::{Cell, Grid};

/// The most corridors that are followed at once.
const MOST_TIPS: usize = 4;
/// A skip of fewer layers than this costs more than it saves.
const WORTHWHILE_LAYERS: u32 = 4;
const LONGEST_PAUSE: u32 = 256;

/// Decides when to look for corridors: ever more rarely while there are none.
#[derive(Debug)]
pub(super) struct Corridors {
    pause: u32,
    layers_to_wait: u32,
}

impl Default for Corridors {
    fn default() -> Self {
        // Every search begins with a small frontier, and most leave it behind at once.
        Self { pause: 0, layers_to_wait: 8 }
    }
}

impl Corridors {
    #[inline(always)]
    pub(super) fn worth_a_look(&mut self, search: &LayerSearch) -> bool {
        self.layers_to_wait = self.layers_to_wait.saturating_sub(1);
        self.layers_to_wait == 0 && search.frontier.len() <= MOST_TIPS
    }

    /// Skips ahead to layer `deepest` at most, and stops short of any cell of `others`.
    #[inline(never)]
    pub(super) fn skip(
        &mut self,
        board: Board,
        search: &mut LayerSearch,
        others: &CellSet,
        deepest: u32,
    ) {
        let depth = search.depth;
        skip_layers(board, search, others.tiles(), deepest);
        self.pause = match search.depth - depth {
            ..WORTHWHILE_LAYERS => (self.pause + self.pause / 2 + 1).min(LONGEST_PAUSE),
            _ => 0,
        };
        self.layers_to_wait = self.pause;
    }
}

fn skip_layers(board: Board, search: &mut LayerSearch, others: &[Bitboard], deepest: u32) {
    let mut tips = [Tip { cell: Cell::default(), way: Right }; MOST_TIPS];
    let free = board.without(search.seen.tiles());
    let Some(count @ 1..) = find_tips(free, &search.frontier, &mut tips) else { return };
    if count == 1
        && let Some((bend, way_in, layers)) =
            last_bend(free, others, tips[0], deepest - search.depth)
    {
        arrive(board, search, layers, [(bend.cell, way_in)].into_iter());
        tips[0] = bend;
    }

    let (free, tips) = (board.without(search.seen.tiles()), &tips[..count]);
    let layers = straight_layers(free, others, board.k, tips, deepest - search.depth);
    if layers > 0 {
        let end = |tip: &Tip| (tip.cell.wrapping_step(tip.way, layers as usize * board.k), tip.way);
        arrive(board, search, layers, tips.iter().map(end));
    }
}

impl Tip {
    fn faces(self, other: Self) -> bool {
        let in_line = self.cell.row == other.cell.row || self.cell.col == other.cell.col;
        in_line
            && other.way == self.way.opposite()
            && self.cell.direction_to(other.cell) == self.way.into()
    }
}

/// Lists every step from the frontier to a free cell and counts them, unless there are too many.
fn find_tips(free: Free, frontier: &[TileCells], tips: &mut [Tip]) -> Option<usize> {
    let mut count = 0;
    for &TileCells { tile, cells } in frontier {
        for way in Cardinal::ALL {
            let leading_on = cells & free.towards(tile, way);
            if leading_on.any() {
                for cell in free.board.tiling.cells(tile, leading_on) {
                    *tips.get_mut(count)? = Tip { cell, way };
                    count += 1;
                }
            }
        }
    }
    Some(count)
}

/// The whole layers, up to `most`, that every tip has room for before a bend or a side opening.
fn straight_layers(free: Free, others: &[Bitboard], k: usize, tips: &[Tip], most: u32) -> u32 {
    tips.iter().fold(most as usize, |layers, &tip| {
        // Two tips may face each other in one corridor, and then each gets half of it.
        let share = k * (1 + usize::from(tips.iter().any(|&other| tip.faces(other))));
        corridor_length(free, others, tip, layers.saturating_mul(share).min(Grid::MAX_SIDE)) / share
    }) as u32
}

/// How many cells ahead of the tip, up to `most`, are free and have no side opening.
fn corridor_length(free: Free, others: &[Bitboard], Tip { cell, way }: Tip, most: usize) -> usize {
    let walled_on = |sides: [Cardinal; 2], tile: usize| match free.of(tile) & !others[tile] {
        // This covers the border, whose tiles lack some neighbours.
        Bitboard::EMPTY => Bitboard::EMPTY,
        cells => cells & !free.towards(tile, sides[0]) & !free.towards(tile, sides[1]),
    };
    match way {
        Right | Left => clear_run(free.board.tiling, cell, way, most, |t| walled_on([Up, Down], t)),
        Down | Up => clear_run(free.board.tiling, cell, way, most, |t| walled_on([Left, Right], t)),
    }
}

/// Makes a frontier of the ends of skipped corridors, each given with the way into it.
///
/// Only an end and the cell behind it are marked as seen. That shuts the corridor to this search, and
/// the one from the other end cannot enter it without meeting this one.
fn arrive(
    board: Board,
    search: &mut LayerSearch,
    layers: u32,
    ends: impl Iterator<Item = (Cell, Cardinal)>,
) {
    search.depth += layers;
    search.frontier.clear();
    for (end, way) in ends {
        let (tile, cells) = board.tiling.locate(end);
        let (tile_behind, behind) = board.tiling.locate(end.wrapping_step(way.opposite(), 1));
        search.seen.add(tile, cells);
        search.seen.add(tile_behind, behind);
        search.frontier.push(TileCells { tile, cells });
    }
}

/// A cell of the frontier, and a way on from it.
#[derive(Clone, Copy)]
struct Tip {
    pub cell: Cell,
    pub way: Cardinal,
}

/// Follows `tip` through cells that are free and not among `others`, for up to `most_layers`. Gives
/// the last bend with the way on from it, the way into it, and the layers walked.
fn last_bend(
    free: Free,
    others: &[Bitboard],
    tip: Tip,
    most_layers: u32,
) -> Option<(Tip, Cardinal, u32)> {
    let board = free.board;
    let (tile, bit) = board.tiling.locate(tip.cell);
    let mut walker = Walker { free, others, tile, bit, shapes: Shapes::default() };
    walker.enter(tile);
    let (mut tip, mut way_in, mut layers) = (tip, tip.way, 0);
    // Each arm is compiled for its own direction.
    while let Some((length, way)) = match tip.way {
        Right => walker.leg(Right, [Down, Up]),
        Down => walker.leg(Down, [Right, Left]),
        Left => walker.leg(Left, [Down, Up]),
        Up => walker.leg(Up, [Right, Left]),
    } {
        let moves = if length <= board.k as u32 { 1 } else { length.div_ceil(board.k as u32) };
        if moves > most_layers - layers {
            break;
        }
        (way_in, layers) = (tip.way, layers + moves);
        tip = Tip { cell: tip.cell.wrapping_step(tip.way, length as usize), way };
    }
    (layers > 0).then_some((tip, way_in, layers))
}

struct Walker<'a> {
    free: Free<'a>,
    others: &'a [Bitboard],
    tile: usize,
    bit: Bitboard,
    shapes: Shapes,
}

/// The cells of a tile that may be walked on, which have exactly two open neighbours.
#[derive(Default)]
struct Shapes {
    straights: Bitboard,
    bends: Bitboard,
    /// For each direction, the cells with an open neighbour that way.
    leading: [Bitboard; 4],
}

impl Walker<'_> {
    /// Walks `way` to a bend, and gives the cells stepped and which of `turns` leads on.
    #[inline(always)]
    fn leg(&mut self, way: Cardinal, turns: [Cardinal; 2]) -> Option<(u32, Cardinal)> {
        let mut length = 0;
        while length == 0 || self.bit.intersects(self.shapes.straights) {
            length += 1;
            self.bit = match self.bit.shift(way, 1) {
                Bitboard::EMPTY => {
                    let entry = self.bit.cross(way);
                    self.enter(self.free.board.tiling.neighbour(self.tile, way));
                    while !entry.smear(way).intersects(!self.shapes.straights) {
                        self.enter(self.free.board.tiling.neighbour(self.tile, way));
                        length += SIDE as u32;
                    }
                    entry
                }
                bit => bit,
            };
        }
        let turn = turns[usize::from(!self.bit.intersects(self.shapes.leading[turns[0] as usize]))];
        self.bit.intersects(self.shapes.bends).then_some((length, turn))
    }

    /// The walk only steps onto open cells, so `tile` has all its neighbours.
    #[inline(always)]
    fn enter(&mut self, tile: usize) {
        let leading = |way| self.free.board.open_towards(tile, way);
        let [right, down, left, up] = [leading(Right), leading(Down), leading(Left), leading(Up)];
        let allowed = self.free.of(tile) & !self.others[tile];
        self.tile = tile;
        self.shapes = Shapes {
            straights: allowed & !(right ^ left | down ^ up) & (right ^ down),
            bends: allowed & (right ^ left) & (down ^ up),
            leading: [right, down, left, up],
        };
    }
}
