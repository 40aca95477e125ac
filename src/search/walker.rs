//! Walks one corridor cell by cell, round its bends, without leaving the processor's registers.

use super::bits::{before, cross, shift, smear};
use super::corridor::Tip;
use super::wave::{Board, Free};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::grid::tiling::SIDE;

/// Follows `tip` through cells that are free and not among `others`, for up to `most_layers`. Gives
/// the last bend with the way on from it, the way into it, and the layers walked.
pub fn last_bend(
    board: Board,
    free: Free,
    others: &[u64],
    tip: Tip,
    most_layers: u32,
) -> Option<(Tip, Direction, u32)> {
    let (tile, bit) = board.tiling.locate(tip.cell);
    let mut walker = Walker { board, free, others, tile, bit, shapes: Shapes::default() };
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
        tip = Tip { cell: tip.cell.step(tip.way, length as usize), way };
    }
    (layers > 0).then_some((tip, way_in, layers))
}

struct Walker<'a> {
    board: Board<'a>,
    free: Free<'a>,
    others: &'a [u64],
    tile: usize,
    bit: u64,
    shapes: Shapes,
}

/// The cells of a tile that may be walked on, which have exactly two open neighbours.
#[derive(Default)]
struct Shapes {
    straights: u64,
    bends: u64,
    /// For each direction, the cells with an open neighbour that way.
    leading: [u64; 4],
}

impl Walker<'_> {
    /// Walks `way` to a bend, and gives the cells stepped and which of `turns` leads on.
    #[inline(always)]
    fn leg(&mut self, way: Direction, turns: [Direction; 2]) -> Option<(u32, Direction)> {
        let mut length = 0;
        while length == 0 || self.bit & self.shapes.straights != 0 {
            length += 1;
            self.bit = match shift(self.bit, way, 1) {
                0 => {
                    let entry = cross(self.bit, way);
                    self.enter(self.board.tiling.neighbour(self.tile, way));
                    while smear(entry, way) & !self.shapes.straights == 0 {
                        self.enter(self.board.tiling.neighbour(self.tile, way));
                        length += SIDE as u32;
                    }
                    entry
                }
                bit => bit,
            };
        }
        let turn = turns[usize::from(self.bit & self.shapes.leading[turns[0] as usize] == 0)];
        (self.bit & self.shapes.bends != 0).then_some((length, turn))
    }

    /// The walk only steps onto open cells, so `tile` has all its neighbours.
    #[inline(always)]
    fn enter(&mut self, tile: usize) {
        let Board { tiling, open, .. } = self.board;
        let leading = |way| before(open[tile], open[tiling.neighbour(tile, way)], way);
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
