//! Reads and writes a tile together with its neighbours.

use crate::Direction;

/// A tile and its four neighbours, in the order of `Direction::ALL`.
pub type Cross<Around = [u64; 4]> = (u64, Around);

/// The place of a tile that has four neighbours.
///
/// It is checked once that `1 <= stride <= tile <= u32::MAX`. Knowing that no neighbour's index
/// wraps around, the compiler drops some of the bounds checks.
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
        (tiles[self.tile], Direction::ALL.map(|way| tiles[self.neighbour(way)]))
    }

    #[inline(always)]
    pub fn write(self, tiles: &mut [u64], (centre, around): Cross) {
        tiles[self.tile] = centre;
        for way in Direction::ALL {
            tiles[self.neighbour(way)] = around[way as usize];
        }
    }
}
