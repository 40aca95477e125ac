//! The single steps that lead back towards a start, as either way of searching records them.

use super::layers::Layers;
use crate::grid::tiling::Tiling;
use crate::search::bearing::Bearing;
use crate::search::bits::before;
use crate::search::pair::Pair;
use crate::{Direction, Field};

pub trait Slopes {
    fn tiling(&self) -> Tiling;

    /// The cells of `tile` that lie in layer 0.
    fn starts(&self, tile: usize) -> u64;

    /// The cells of `tile` that a step `way` lands on from the layer after their own.
    fn downhill(&self, tile: usize, way: Direction) -> u64;

    /// The cells of `tile` that a step `way` lands on from the layer before their own.
    #[inline(always)]
    fn uphill(&self, tile: usize, way: Direction) -> u64 {
        let back = way.opposite();
        let behind = self.tiling().neighbour(tile, back);
        before(self.downhill(tile, back), self.downhill(behind, back), back)
    }
}

impl Slopes for Field {
    fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline(always)]
    fn starts(&self, tile: usize) -> u64 {
        self.cells_in(tile, 0)
    }

    #[inline(always)]
    fn downhill(&self, tile: usize, way: Direction) -> u64 {
        let here = Layers::of(self, tile);
        let behind = Layers::of(self, self.tiling.neighbour(tile, way.opposite()));
        here.just_before(here.zip(behind, |here, behind| before(here, behind, way.opposite())))
    }
}

/// What a [`Detour`](crate::search::detour::Detour) leaves behind. A step onward stays in its round
/// if it leads towards the goal, and enters the next round if not.
pub struct Rounds<'a> {
    pub pair: Pair<'a>,
    pub seen: &'a [u64],
    pub odd: &'a [u64],
}

impl Slopes for Rounds<'_> {
    fn tiling(&self) -> Tiling {
        self.pair.board.tiling
    }

    #[inline(always)]
    fn starts(&self, tile: usize) -> u64 {
        let (start_tile, bit) = self.tiling().locate(self.pair.start);
        if tile == start_tile { bit } else { 0 }
    }

    #[inline(always)]
    fn downhill(&self, tile: usize, way: Direction) -> u64 {
        let behind = self.tiling().neighbour(tile, way.opposite());
        let later = |cells: &[u64]| before(cells[tile], cells[behind], way.opposite());
        let approaching = Bearing::new(self.tiling(), tile, self.pair.goal).approaching();
        let other_round = self.odd[tile] ^ later(self.odd);
        self.seen[tile] & later(self.seen) & (other_round ^ approaching[way.opposite() as usize])
    }
}
