//! The costs of the cells that lie on a route of fewest moves, kept only for tiles that have one.

use super::cost::Cost;
use crate::Cell;
use crate::grid::per_tile::PerTile;
use crate::grid::tiling::{SIDE, Tiling};

#[derive(Debug, Default)]
pub struct Stops {
    /// For each tile, its position in `blocks` plus one, or 0 if it has no stop.
    links: PerTile<u32>,
    blocks: Vec<Block>,
}

#[derive(Debug)]
pub struct Block {
    tile: usize,
    /// For each direction, the stops that a walk has already passed.
    pub passed: [u64; 4],
    pub costs: [Cost; SIDE * SIDE],
}

impl Stops {
    pub fn reset(&mut self, tiling: Tiling, centre: Cell) {
        self.blocks.drain(..).for_each(|block| self.links[block.tile] = 0);
        self.links.fit(tiling, centre);
    }

    #[inline(always)]
    pub fn cost(&self, tile: usize, bit: u32) -> Cost {
        let block = self.blocks.get((self.links[tile] as usize).wrapping_sub(1));
        block.map_or(Cost::NO_WAY, |block| block.costs[bit as usize])
    }

    #[inline(always)]
    pub fn block(&mut self, tile: usize) -> &mut Block {
        if self.links[tile] == 0 {
            self.add_block(tile);
        }
        &mut self.blocks[self.links[tile] as usize - 1]
    }

    #[inline(never)]
    fn add_block(&mut self, tile: usize) {
        self.blocks.push(Block { tile, passed: [0; 4], costs: [Cost::NO_WAY; SIDE * SIDE] });
        self.links[tile] = self.blocks.len() as u32;
    }
}
