//! The back end for every processor: 64 cells to an integer.

use super::{Around, Backend, Cross, Job, Lines, Site};
use crate::Direction;
use crate::search::bits::cross;

const EVEN_ROWS: u64 = 0x00ff_00ff_00ff_00ff;

#[inline(never)]
pub fn run<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

#[derive(Clone, Copy)]
pub struct Words {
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

impl Backend for Portable {
    type Around = [u64; 4];

    #[inline(always)]
    fn around(self, tiles: [u64; 4]) -> [u64; 4] {
        tiles
    }

    #[inline(always)]
    fn step_out(self, cells: u64) -> [u64; 4] {
        Direction::ALL.map(|way| cross(cells, way))
    }
}

impl Around for [u64; 4] {
    type Lines = Words;

    #[inline(always)]
    fn tiles(self) -> Self {
        self
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        std::array::from_fn(|i| self[i] & other[i])
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        std::array::from_fn(|i| self[i] | other[i])
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.map(|cells| !cells))
    }

    #[inline(always)]
    fn intersects(self, other: Self) -> bool {
        self.and(other).into_iter().fold(0, |all, cells| all | cells) != 0
    }

    #[inline(always)]
    fn list_new(self, before: Self, site: Site, list: &mut [u32; 4]) -> usize {
        let mut count = 0;
        for way in Direction::ALL {
            list[count] = site.neighbour(way) as u32;
            count += usize::from((before[way as usize] == 0) & (self[way as usize] != 0));
        }
        count
    }

    #[inline(always)]
    fn lines_from(self, centre: u64) -> Words {
        let [right, down, left, up] = self;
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
        let rows = |a: [u64; 2], b: [u64; 2]| [0, 1].map(|i| op(a[i].into(), b[i].into()) as u64);
        Self {
            right: rows(self.right, other.right),
            left: rows(self.left, other.left),
            down: op(self.down, other.down),
            up: op(self.up, other.up),
        }
    }
}

impl Lines for Words {
    type Around = [u64; 4];

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }

    #[inline(always)]
    fn advance<const CELLS: i32>(self) -> Self {
        // The cells of each row that do not spill into the next.
        let staying = 0x0001_0001_0001_0001 * (0xffff >> CELLS);
        Self {
            right: self.right.map(|rows| (rows & staying) << CELLS),
            left: self.left.map(|rows| rows >> CELLS & staying),
            down: self.down << (8 * CELLS),
            up: self.up >> (8 * CELLS),
        }
    }

    #[inline(always)]
    fn into_tiles(self) -> Cross {
        // Swapping the same bytes again undoes `side_by_side`.
        let [centre_right, right] = side_by_side(self.right[0], self.right[1]);
        let [left, centre_left] = side_by_side(self.left[0], self.left[1]);
        let centre = centre_right | centre_left | self.down as u64 | (self.up >> 64) as u64;
        (centre, [right, (self.down >> 64) as u64, left, self.up as u64])
    }
}
