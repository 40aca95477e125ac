//! A tile's layers modulo 4. That is enough to compare cells within a move of each other, whose
//! layers differ by one at most.

use crate::Field;

#[derive(Clone, Copy, Default)]
pub struct Layers {
    reached: u64,
    ones: u64,
    twos: u64,
}

impl Layers {
    #[inline(always)]
    pub fn of(field: &Field, tile: usize) -> Self {
        field.patches_of(tile).fold(Self::default(), |all, patch| Self {
            reached: all.reached | patch.cells(),
            ones: all.ones | patch.planes[0],
            twos: all.twos | patch.planes[1],
        })
    }

    #[inline(always)]
    pub fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        Self {
            reached: join(self.reached, other.reached),
            ones: join(self.ones, other.ones),
            twos: join(self.twos, other.twos),
        }
    }

    /// The cells whose layer is `layer`, modulo 4.
    #[inline(always)]
    pub fn at(self, layer: u32) -> u64 {
        let digit = |place: u32| u64::from(layer >> place & 1).wrapping_neg();
        self.reached & !(self.ones ^ digit(0) | self.twos ^ digit(1))
    }

    /// The cells whose layer is one less than the layer at the same place in `later`.
    #[inline(always)]
    pub fn just_before(self, later: Self) -> u64 {
        let carried = self.twos ^ self.ones;
        self.reached & later.reached & (self.ones ^ later.ones) & !(carried ^ later.twos)
    }
}
