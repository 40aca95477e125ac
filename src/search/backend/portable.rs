//! The back end for every processor: 64 cells to an integer.

use super::vectors::{Advance, Around, Backend, Cells, Job, Lines, Row, Square};
use crate::array::{Each, array_of};
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal::{self, Down, Left, Right, Up};
use crate::search::tile::stencil::{Plus, Stencil};

const EVEN_ROWS: u64 = 0x00ff_00ff_00ff_00ff;

#[derive(Clone, Copy)]
pub(super) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// The even rows, then the odd ones, in 16 bits each.
    right: [u64; 2],
    left: [u64; 2],
    /// One tile above the other.
    down: u128,
    up: u128,
}

#[inline(always)]
fn side_by_side(left: u64, right: u64) -> [u64; 2] {
    [left & EVEN_ROWS | (right & EVEN_ROWS) << 8, left >> 8 & EVEN_ROWS | right & !EVEN_ROWS]
}

#[inline(always)]
fn stacked(upper: u64, lower: u64) -> u128 {
    u128::from(lower) << 64 | u128::from(upper)
}

impl Row for [f64; 16] {
    #[inline(always)]
    fn store(self, costs: &mut Self) {
        *costs = self;
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        array_of(|col| self[col] + other[col])
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        array_of(|col| if self[col] < other[col] { self[col] } else { other[col] })
    }

    #[inline(always)]
    fn differs_from(self, other: Self) -> bool {
        (0..16).fold(0, |changes, col| changes | self[col].to_bits() ^ other[col].to_bits()) != 0
    }

    #[inline(always)]
    fn shifted_right(self) -> Self {
        array_of(|col| if col > 0 { self[col - 1] } else { f64::INFINITY })
    }

    #[inline(always)]
    fn shifted_left(self) -> Self {
        array_of(|col| if col < 15 { self[col + 1] } else { f64::INFINITY })
    }
}

impl Backend for Portable {
    type Around = [Bitboard; 4];
    type Square = [Bitboard; 4];
    type Row = [f64; 16];

    #[inline(always)]
    fn row(self, costs: &[f64; 16]) -> [f64; 16] {
        *costs
    }

    fn transpose(self, from: &[f64; 256], to: &mut [f64; 256]) -> bool {
        let mut changes = 0;
        for (row, to) in to.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            for (col, to) in to.iter_mut().enumerate() {
                changes |= to.to_bits() ^ from[col * 16 + row].to_bits();
                *to = from[col * 16 + row];
            }
        }
        changes != 0
    }

    #[inline(never)]
    fn run<J: Job>(self, job: J) -> J::Output {
        job.run(self)
    }

    #[inline(always)]
    fn around(self, tiles: [Bitboard; 4]) -> [Bitboard; 4] {
        tiles
    }

    #[inline(always)]
    fn step_out(self, cells: Bitboard) -> [Bitboard; 4] {
        Cardinal::ALL.each(|way| cells.cross(way))
    }

    #[inline(always)]
    fn square(self, tiles: [Bitboard; 4]) -> [Bitboard; 4] {
        tiles
    }
}

impl Cells for [Bitboard; 4] {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        array_of(|i| self[i] & other[i])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        array_of(|i| self[i] | other[i])
    }
}

impl Around for [Bitboard; 4] {
    type Lines = Words;

    #[inline(always)]
    fn tiles(self) -> Self {
        self
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.each(|cells| !cells))
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        self.and(other).into_iter().fold(Bitboard::EMPTY, |all, cells| all | cells).any()
    }

    #[inline(always)]
    fn list_new(self, before: Self, at: Stencil, list: &mut [u32; 4]) -> usize {
        let mut count = 0;
        for way in Cardinal::ALL {
            list[count] = at.neighbour(way) as u32;
            count += usize::from(before[way as usize].is_empty() & self[way as usize].any());
        }
        count
    }

    #[inline(always)]
    fn lines_from(self, centre: Bitboard) -> Words {
        let ([right, down, left, up], centre) = (self.each(|tile| tile.0), centre.0);
        Words {
            right: side_by_side(centre, right),
            left: side_by_side(left, centre),
            down: stacked(centre, down),
            up: stacked(up, centre),
        }
    }
}

impl Words {
    #[inline(always)]
    fn combine(self, other: Self, op: impl Fn(u128, u128) -> u128) -> Self {
        let rows = |a: [u64; 2], b: [u64; 2]| [0, 1].each(|i| op(a[i].into(), b[i].into()) as u64);
        Self {
            right: rows(self.right, other.right),
            left: rows(self.left, other.left),
            down: op(self.down, other.down),
            up: op(self.up, other.up),
        }
    }
}

impl Cells for Words {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl Advance for Words {
    #[inline(always)]
    fn advance<const CELLS: i32>(self) -> Self {
        // The cells of each row that do not spill into the next.
        let staying = 0x0001_0001_0001_0001 * (0xffff >> CELLS);
        Self {
            right: self.right.each(|rows| (rows & staying) << CELLS),
            left: self.left.each(|rows| rows >> CELLS & staying),
            down: self.down << (8 * CELLS),
            up: self.up >> (8 * CELLS),
        }
    }
}

impl Lines for Words {
    type Around = [Bitboard; 4];

    #[inline(always)]
    fn into_tiles(self) -> Plus {
        // Swapping the same bytes again undoes `side_by_side`.
        let [centre_right, right] = side_by_side(self.right[0], self.right[1]);
        let [left, centre_left] = side_by_side(self.left[0], self.left[1]);
        let centre = centre_right | centre_left | self.down as u64 | (self.up >> 64) as u64;
        (Bitboard(centre), [right, (self.down >> 64) as u64, left, self.up as u64].each(Bitboard))
    }
}

impl Square for [Bitboard; 4] {
    #[inline(always)]
    fn tiles(self) -> Self {
        self
    }

    #[inline(always)]
    fn shift<const CELLS: i32>(self, way: Cardinal) -> Self {
        let steps = CELLS as usize;
        let mut shifted = self.each(|tile| tile.shift(way, steps));
        let crossings = match way {
            Right => [(0, 1), (2, 3)],
            Down => [(0, 2), (1, 3)],
            Left => [(1, 0), (3, 2)],
            Up => [(2, 0), (3, 1)],
        };
        for (from, to) in crossings {
            shifted[to] |= self[from].shift(way.opposite(), 8 - steps);
        }
        shifted
    }
}
