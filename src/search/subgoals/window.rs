//! A rectangle of the grid as lines of bits, along which a ray advances 56 cells at a time.

use std::ops::Range;

use crate::array::Each;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::SIDE;
use crate::room;
use crate::search::board::Board;
use crate::{Cell, Diagonals, Direction};

/// The bits that a word is sure to hold, whichever bit of its first byte it is read from.
const STRIDE: usize = 56;
/// Empty bytes before and after the lines, so that a word can be read anywhere.
const PADDING: usize = 8;

/// Rows and columns, from and to multiples of a tile's side.
pub(super) type Bounds = [Range<usize>; 2];

/// Everything outside it counts as a wall.
#[derive(Debug, Default)]
pub(super) struct Window {
    pub bounds: Bounds,
    pub diagonals: Diagonals,
    /// The open cells, by rows.
    open: Vec<u8>,
    /// The open cells that are not subgoals: by rows, by columns, and then all of that backwards.
    /// So a ray in any straight direction runs towards higher bits.
    passable: Vec<u8>,
    /// The way into `passable` for each straight direction. The first is also that into `open`.
    layouts: [Layout; 4],
    /// For each 64 bits of `open`, the subgoals before them.
    ranks: Vec<u32>,
    pub subgoals: usize,
}

/// A cell's bit is `origin + row * down + col * right`.
#[derive(Clone, Copy, Debug, Default)]
struct Layout {
    origin: isize,
    down: isize,
    right: isize,
}

impl Layout {
    #[inline(always)]
    fn bit(self, cell: Cell) -> usize {
        (self.origin + cell.row as isize * self.down + cell.col as isize * self.right) as usize
    }

    #[inline(always)]
    fn step(self, way: Direction) -> isize {
        way.offset().0 * self.down + way.offset().1 * self.right
    }
}

/// The cells of a tile at which a shortest route may bend round a wall:
///
/// ```text
/// no corner is cut    corners are cut
///    x . . x             . x x .
///    . # # .             x # # x
///    x . . x             . x x .
/// ```
#[inline(always)]
pub(super) fn subgoals_in(board: Board, tile: usize) -> Bitboard {
    let here = board.open[tile];
    if here.is_empty() {
        return here;
    }
    let [right, down_right, down, down_left, left, up_left, up, up_right] = board.open_around(tile);
    let corners = [
        (right, down_right, down),
        (down, down_left, left),
        (left, up_left, up),
        (up, up_right, right),
    ];
    let [a, b, c, d] = match board.diagonals {
        Diagonals::Off | Diagonals::Clear => {
            corners.each(|(one, across, other)| !across & one & other)
        }
        Diagonals::CutOne => corners.each(|(one, across, other)| across & (one ^ other)),
        Diagonals::CutBoth => corners.each(|(one, across, other)| across & !(one & other)),
    };
    here & (a | b | c | d)
}

impl Window {
    #[inline(always)]
    pub(super) fn new(board: Board, bounds: Bounds) -> Self {
        let [rows, cols] = &bounds;
        // An empty byte ends each line, and an empty line lies on each side.
        let [col_bytes, row_bytes] = [rows, cols].map(|lines| lines.len() / SIDE + 1);
        let by_rows = (2 * PADDING + (rows.len() + 2) * row_bytes).next_multiple_of(8);
        let both = by_rows + cols.len() * col_bytes + PADDING;
        let (row_bits, col_bits) = (8 * row_bytes as isize, 8 * col_bytes as isize);
        let layout = |first_byte: usize, down: isize, right: isize| {
            let corner = rows.start as isize * down + cols.start as isize * right;
            Layout { origin: 8 * first_byte as isize - corner, down, right }
        };
        let backwards = |Layout { origin, down, right }| Layout {
            origin: 16 * both as isize - 1 - origin,
            down: -down,
            right: -right,
        };
        let (right, down) =
            (layout(PADDING + row_bytes, row_bits, 1), layout(by_rows, 1, col_bits));

        let (mut open, mut passable) = (room::zeroed(by_rows), room::zeroed::<u8>(2 * both));
        let write = |bytes: &mut [u8], bit: usize, line_bytes: usize, cells: Bitboard| {
            let bytes = &mut bytes[bit / 8..][..=(SIDE - 1) * line_bytes];
            for (line, byte) in cells.0.to_le_bytes().into_iter().enumerate() {
                bytes[line * line_bytes] = byte;
            }
        };
        for row in rows.clone().step_by(SIDE) {
            for corner in cols.clone().step_by(SIDE).map(|col| Cell::new(row, col)) {
                let tile = board.tiling.locate(corner).0;
                if board.open[tile].is_empty() {
                    continue;
                }
                let cells = board.open[tile] & !subgoals_in(board, tile);
                write(&mut open, right.bit(corner), row_bytes, board.open[tile]);
                write(&mut passable, right.bit(corner), row_bytes, cells);
                write(&mut passable, down.bit(corner), col_bytes, cells.transposed());
            }
        }
        let (forth, back) = passable.split_at_mut(both);
        back.iter_mut().zip(forth.iter().rev()).for_each(|(to, from)| *to = from.reverse_bits());

        let mut subgoals = 0;
        let ranks = room::collect((0..by_rows).step_by(8).map(|byte| {
            let before = subgoals as u32;
            subgoals += (word(&open, byte) ^ word(&passable, byte)).count_ones() as usize;
            before
        }));
        let layouts = [right, down, backwards(right), backwards(down)];
        Self { bounds, diagonals: board.diagonals, open, passable, layouts, ranks, subgoals }
    }

    /// `cell` is in the window or next to it.
    #[inline(always)]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        has(&self.open, self.layouts[0].bit(cell))
    }

    /// `cell` is open.
    #[inline(always)]
    pub(super) fn is_subgoal(&self, cell: Cell) -> bool {
        !has(&self.passable, self.layouts[0].bit(cell))
    }

    pub(super) fn memory(&self) -> usize {
        self.open.len() + self.passable.len() + size_of_val(&self.ranks[..])
    }

    /// The subgoals before `cell` in reading order.
    #[inline(always)]
    pub(super) fn rank(&self, cell: Cell) -> usize {
        let bit = self.layouts[0].bit(cell);
        let subgoals = word(&self.open, bit / 64 * 8) ^ word(&self.passable, bit / 64 * 8);
        (self.ranks[bit / 64] + (subgoals & !(!0 << (bit % 64))).count_ones()) as usize
    }

    /// Whether a step from an open cell is allowed.
    #[inline(always)]
    fn can_step(&self, from: Cell, way: Direction) -> bool {
        let (layout, bit) = (self.layouts[0], self.layouts[0].bit(from));
        has(&self.open, bit.wrapping_add_signed(layout.step(way))) && self.gets_between(bit, way)
    }

    /// Whether the cells beside a step let it through. Those of a straight step are its own ends.
    #[inline(always)]
    fn gets_between(&self, from: usize, way: Direction) -> bool {
        let (down, right) = way.offset();
        let side = |offset| has(&self.open, from.wrapping_add_signed(offset));
        let (one, other) = (side(down * self.layouts[0].down), side(right));
        match self.diagonals {
            Diagonals::Off | Diagonals::Clear => one & other,
            Diagonals::CutOne => one | other,
            Diagonals::CutBoth => true,
        }
    }

    /// The cells that a ray passes before it is blocked or comes to a subgoal.
    #[inline(always)]
    pub(super) fn ray(&self, from: Cell, way: Direction) -> usize {
        if !way.is_diagonal() {
            return self.passed(self.layouts[way.octant() / 2].bit(from), usize::MAX);
        }
        let (mut bit, step, mut passed) = (self.layouts[0].bit(from), self.layouts[0].step(way), 0);
        while has(&self.passable, bit.wrapping_add_signed(step)) && self.gets_between(bit, way) {
            (bit, passed) = (bit.wrapping_add_signed(step), passed + 1);
        }
        passed
    }

    /// The walls and subgoals in a row after a cell, up to a few dozen.
    #[inline(never)]
    pub(super) fn blocked_after(&self, cell: Cell, way: Direction) -> u8 {
        let (bit, step) = (self.layouts[0].bit(cell), self.layouts[0].step(way));
        let bits = (1..=48).map(|nth| bit.wrapping_add_signed(nth * step));
        bits.take_while(|&bit| bit / 8 >= self.open.len() || !has(&self.passable, bit)).count()
            as u8
    }

    /// The octants to [follow](Self::follow) along and across, for the edges on a bearing. Sweeps go
    /// along the diagonals, or without those along the columns.
    #[inline(always)]
    pub(super) fn octants_of(&self, bearing: usize) -> [usize; 2] {
        let octant = bearing / 2;
        match (self.diagonals == Diagonals::Off, bearing % 4, bearing % 8) {
            (_, 0, _) | (false, 2, _) => [octant, octant],
            (false, 1, _) => [octant + 1, octant],
            (false, ..) => [octant, (octant + 1) % 8],
            (true, _, 2) => [octant + 1, octant - 1],
            (true, ..) => [octant - 1, (octant + 1) % 8],
        }
    }

    /// Sends a straight ray `across` from each of `steps` cells `along`, and gives `found` each
    /// subgoal that one comes to sooner than every ray before it has ended. The ray from `from`
    /// itself has passed `width` cells. If the two directions are one, there is only that ray.
    ///
    /// ```text
    /// from > > > > > #
    ///      \ > > > x
    ///        \ > > > . . x    only the first x is found
    /// ```
    #[inline(always)]
    pub(super) fn follow(
        &self,
        from: Cell,
        (along, steps): (Direction, usize),
        (across, mut width): (Direction, usize),
        mut found: impl FnMut(Cell),
    ) {
        if along == across {
            let last = from.wrapping_step(along, steps);
            if self.can_step(last, along) {
                found(last.wrapping_step(along, 1));
            }
            return;
        }
        let layout = self.layouts[across.octant() / 2];
        let (mut bit, step) = (layout.bit(from), layout.step(along));
        for nth in 1..steps + 1 {
            if width == 0 {
                break;
            }
            bit = bit.wrapping_add_signed(step);
            let passed = self.passed(bit, width);
            if passed < width {
                width = passed;
                let end = from.wrapping_step(along, nth).wrapping_step(across, passed + 1);
                if self.is_open(end) {
                    found(end);
                }
            }
        }
    }

    /// The passable cells that follow `bit`. The count may end early once it is `enough`.
    #[inline(always)]
    fn passed(&self, bit: usize, enough: usize) -> usize {
        let mut passed = 0;
        loop {
            let next = bit + passed + 1;
            let more = (word(&self.passable, next / 8) >> (next % 8)).trailing_ones() as usize;
            passed += more.min(STRIDE);
            if more < STRIDE || passed >= enough {
                return passed;
            }
        }
    }
}

#[inline(always)]
fn word(bytes: &[u8], first: usize) -> u64 {
    u64::from_le_bytes(bytes[first..first + 8].try_into().expect("they are eight"))
}

#[inline(always)]
fn has(bytes: &[u8], bit: usize) -> bool {
    bytes[bit / 8] >> (bit % 8) & 1 == 1
}
