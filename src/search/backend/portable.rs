//! The back end for every processor: 64 cells to an integer.

use super::{Backend, Job, Lines};

const EVEN_ROWS: u64 = 0x00ff_00ff_00ff_00ff;

#[inline(never)]
pub fn run<J: Job>(job: J) -> J::Output {
    job.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

#[derive(Clone, Copy)]
struct Words {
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
    type Lines = Words;

    #[inline(always)]
    fn lines(self, centre: u64, [right, down, left, up]: [u64; 4]) -> Words {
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
        Self {
            right: self.right.map(|rows| rows << CELLS),
            left: self.left.map(|rows| rows >> CELLS),
            down: self.down << (8 * CELLS),
            up: self.up >> (8 * CELLS),
        }
    }

    #[inline(always)]
    fn into_tiles(self) -> (u64, [u64; 4]) {
        // Swapping the same bytes again undoes `side_by_side`.
        let [centre_right, right] = side_by_side(self.right[0], self.right[1]);
        let [left, centre_left] = side_by_side(self.left[0], self.left[1]);
        let centre = centre_right | centre_left | self.down as u64 | (self.up >> 64) as u64;
        (centre, [right, (self.down >> 64) as u64, left, self.up as u64])
    }
}
