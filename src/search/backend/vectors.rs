//! The few vector types that a back end provides.

use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal;
use crate::search::tile::stencil::{Plus, Stencil};

/// A search, ready to run on any back end.
pub(crate) trait Job {
    type Output;

    fn run(self, backend: impl Backend) -> Self::Output;
}

/// Proof that the processor has an instruction set.
pub(crate) trait Backend: Copy {
    type Around: Around;
    type Square: Square;
    type Row: Row;

    /// Runs a job in a function of its own, which is compiled for this instruction set.
    fn run<J: Job>(self, job: J) -> J::Output;

    fn around(self, tiles: [Bitboard; 4]) -> Self::Around;

    /// The cells of the neighbouring tiles that are beside one of `cells`.
    fn step_out(self, cells: Bitboard) -> Self::Around;

    /// From four tiles in reading order.
    fn square(self, tiles: [Bitboard; 4]) -> Self::Square;

    fn row(self, costs: &[f64; 16]) -> Self::Row;

    /// Mirrors 16 rows of 16 costs in their diagonal, and tells whether that changed `to`.
    fn transpose(self, from: &[f64; 256], to: &mut [f64; 256]) -> bool;
}

/// 16 costs side by side. None is NaN.
pub(crate) trait Row: Copy {
    fn store(self, costs: &mut [f64; 16]);

    fn add(self, other: Self) -> Self;

    fn min(self, other: Self) -> Self;

    fn differs_from(self, other: Self) -> bool;

    /// Moves every cost on by one place, and brings in infinity.
    fn shifted_right(self) -> Self;

    fn shifted_left(self) -> Self;
}

/// A set of cells, of any shape.
pub(crate) trait Cells: Copy {
    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;
}

/// The four neighbours of a tile, in the order of [`Cardinal::ALL`].
pub(crate) trait Around: Cells {
    type Lines: Lines<Around = Self>;

    fn tiles(self) -> [Bitboard; 4];

    fn without(self, other: Self) -> Self;

    fn intersects(self, other: Self) -> bool;

    /// Lists the neighbours that have cells here and had none `before`, and counts them.
    fn list_new(self, before: Self, at: Stencil, list: &mut [u32; 4]) -> usize;

    fn lines_from(self, centre: Bitboard) -> Self::Lines;
}

/// Cells that lie on parallel lines, each with a direction.
pub(crate) trait Advance: Cells {
    /// Moves every cell `CELLS` places along its line, and drops those that leave it.
    fn advance<const CELLS: i32>(self) -> Self;
}

/// For each straight direction, eight lines of 16 cells: across a tile, then across its neighbour.
///
/// ```text
///          ↑ ↑
///          ↑ ↑
///     ← ←  · ·  → →
///     ← ←  · ·  → →
///          ↓ ↓
///          ↓ ↓
/// ```
pub(crate) trait Lines: Advance {
    type Around;

    /// The centre tile's cells, of all four directions together, and each neighbour's.
    fn into_tiles(self) -> Plus<Self::Around>;
}

/// Two tiles by two.
pub(crate) trait Square: Cells {
    /// In reading order.
    fn tiles(self) -> [Bitboard; 4];

    /// Moves every cell 1, 2 or 4 steps, and drops those that leave the square.
    fn shift<const CELLS: i32>(self, way: Cardinal) -> Self;
}
