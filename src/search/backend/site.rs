//! Reads and writes a tile together with its neighbours.

#![allow(unsafe_code, reason = "one bounds check in place of five")]

use crate::Direction;

/// A tile and its four neighbours, in the order of `Direction::ALL`.
pub type Cross<Around = [u64; 4]> = (u64, Around);

/// The place of a tile that has four neighbours.
///
/// Invariant: `1 <= stride <= tile <= u32::MAX`, so no neighbour's index wraps around, and the
/// tile below has the highest.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    tile: usize,
    stride: usize,
}

impl Site {
    #[inline(always)]
    pub fn new(tile: usize, stride: usize) -> Self {
        let (tile, stride) = (tile as u32 as usize, stride as u32 as usize);
        assert!(stride.wrapping_sub(1) < tile && tile <= usize::MAX / 2);
        Self { tile, stride }
    }

    #[inline(always)]
    pub fn tile(self) -> usize {
        self.tile
    }

    /// What to add to a tile's index, with wrapping, to get each neighbour's.
    #[inline(always)]
    pub fn offsets(self) -> [usize; 4] {
        [1, self.stride, 1_usize.wrapping_neg(), self.stride.wrapping_neg()]
    }

    #[inline(always)]
    pub fn neighbour(self, way: Direction) -> usize {
        self.tile.wrapping_add(self.offsets()[way as usize])
    }

    #[inline(always)]
    pub fn read(self, tiles: &[u64]) -> Cross {
        assert!(self.neighbour(Direction::Down) < tiles.len());
        // SAFETY: the highest of the five indices was just checked.
        let at = |index: usize| unsafe { *tiles.get_unchecked(index) };
        (at(self.tile), Direction::ALL.map(|way| at(self.neighbour(way))))
    }

    #[inline(always)]
    pub fn write(self, tiles: &mut [u64], (centre, around): Cross) {
        assert!(self.neighbour(Direction::Down) < tiles.len());
        // SAFETY: the highest of the five indices was just checked.
        let mut put = |index: usize, cells| unsafe { *tiles.get_unchecked_mut(index) = cells };
        put(self.tile, centre);
        for way in Direction::ALL {
            put(self.neighbour(way), around[way as usize]);
        }
    }
}
