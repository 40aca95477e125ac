//! The fewest cells, then turns, among the routes of fewest moves, for any k.
//!
//! Going back layer by layer visits only the *stops*: the cells that lie on a route of fewest
//! moves. Each keeps its best way on for either axis. Along a line, the best way on is a minimum
//! over a sliding window of k cells, which a monotone queue gives in linear time.

use crate::grid::tiling::{SIDE, Tiling};
use crate::search::line::{clear_run, stretch};
use crate::{Cell, Direction, Field};

/// Cells in the high half and turns in the low one, so that costs compare as integers.
type Cost = u64;
const CELL: Cost = 1 << 32;
const TURN: Cost = 1;
const NO_WAY: Cost = Cost::MAX / 4 * 3;

/// Along a row, then along a column: each as the way back and the way forth.
const AXES: [[Direction; 2]; 2] =
    [[Direction::Left, Direction::Right], [Direction::Up, Direction::Down]];

#[derive(Debug, Default)]
pub struct Planner {
    stops: Stops,
    /// The stops along the line being swept, of the later layer and of the earlier.
    sources: Vec<Spot>,
    targets: Vec<Spot>,
    window: Vec<Offer>,
}

/// A stop, and its place along a line.
#[derive(Clone, Copy, Debug)]
struct Spot {
    place: u32,
    stop: u32,
}

/// A stop that a move could end on, with its cost as seen from one end of the line.
#[derive(Clone, Copy, Debug)]
struct Offer {
    place: u32,
    cost: Cost,
    link: Link,
}

/// A stop's number times two, plus the axis along which the route leaves it.
type Link = u32;

#[derive(Clone, Copy, Debug)]
struct Stop {
    row: u32,
    col: u32,
    /// For each axis, the best route to an end that leaves along it.
    cost: [Cost; 2],
    then: [Link; 2],
    swept: [bool; 2],
}

impl Stop {
    fn cell(&self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

impl Planner {
    /// The stops from a start to one of `ends`, which lie in `layer`.
    pub fn stops(&mut self, field: &Field, k: usize, ends: &[Cell], layer: u32) -> Vec<Cell> {
        self.stops.reset(field.tiling);
        for &end in ends {
            let (tile, bit) = field.tiling.locate(end);
            let end = self.stops.number(tile, bit.trailing_zeros(), end);
            self.stops.all[end as usize].cost = [0, 0];
        }

        let mut current = 0..self.stops.all.len();
        for layer in (1..=layer).rev() {
            for stop in current.clone() {
                for axis in 0..2 {
                    if !self.stops.all[stop].swept[axis] {
                        self.gather(field, k, self.stops.all[stop].cell(), layer, axis);
                        self.sweep(k as u32, axis);
                    }
                }
            }
            current = current.end..self.stops.all.len();
        }

        let stop_and_axis = |link: Link| (&self.stops.all[link as usize / 2], link as usize % 2);
        let links = (2 * current.start..2 * current.end).map(|link| link as Link);
        let first = links.min_by_key(|&link| {
            let (stop, axis) = stop_and_axis(link);
            stop.cost[axis]
        });
        std::iter::successors(first.map(stop_and_axis), |&(stop, axis)| {
            Some(stop_and_axis(stop.then[axis]))
        })
        .take(layer as usize + 1)
        .map(|(stop, _)| stop.cell())
        .collect()
    }

    /// Lists the chain of stops of `layer` on one line through `from`, each within k of the next,
    /// and the cells of the layer before that they can reach.
    #[inline(always)]
    fn gather(&mut self, field: &Field, k: usize, from: Cell, layer: u32, axis: usize) {
        self.sources.clear();
        self.targets.clear();
        let [back, forth] = AXES[axis];
        self.gather_along(field, k, from, layer, back);
        self.sources.reverse();
        self.targets.reverse();
        let (tile, bit) = field.tiling.locate(from);
        let stop = self.stops.number(tile, bit.trailing_zeros(), from);
        self.sources.push(Spot { place: [from.col, from.row][axis] as u32, stop });
        self.gather_along(field, k, from, layer, forth);
    }

    #[inline(always)]
    fn gather_along(&mut self, field: &Field, k: usize, from: Cell, layer: u32, way: Direction) {
        let _ = (clear_run(field.tiling, from, way, 0, |_| 0), stretch(field.tiling, from, way, 0));
        let mut cell = from;
        let mut reach = k;
        let (mut cached_tile, mut later, mut earlier) = (usize::MAX, 0, 0);
        while reach > 0 {
            cell = cell.step(way, 1);
            if !field.tiling.contains(cell) {
                return;
            }
            let (tile, bit) = field.tiling.locate(cell);
            if tile != cached_tile {
                (later, earlier) = (field.cells_in(tile, layer), field.cells_in(tile, layer - 1));
                cached_tile = tile;
            }
            let place =
                if matches!(way, Direction::Left | Direction::Right) { cell.col } else { cell.row }
                    as u32;
            reach -= 1;
            if earlier & bit != 0 {
                let stop = self.stops.number(tile, bit.trailing_zeros(), cell);
                self.targets.push(Spot { place, stop });
            } else if later & bit == 0 {
                return;
            } else if let Some(stop) = self.stops.find(tile, bit.trailing_zeros()) {
                self.sources.push(Spot { place, stop });
                reach = k;
            }
        }
    }

    /// Offers each target the best source within k cells, on either side.
    #[inline(always)]
    fn sweep(&mut self, k: u32, axis: usize) {
        let Self { stops, sources, targets, window } = self;
        for source in sources.iter() {
            stops.all[source.stop as usize].swept[axis] = true;
        }
        if targets.is_empty() {
            return;
        }
        let mirror =
            |spot: &Spot| Spot { place: crate::Grid::MAX_SIDE as u32 - spot.place, ..*spot };
        let (forth, back) = (
            |spots| <[Spot]>::iter(spots).copied(),
            |spots| <[Spot]>::iter(spots).rev().map(mirror),
        );
        slide(&mut stops.all, window, k, axis, forth(sources), forth(targets));
        slide(&mut stops.all, window, k, axis, back(sources), back(targets));
    }
}

/// Offers each target the best source among the k places before it. Both come in order of place.
#[inline(always)]
fn slide(
    stops: &mut [Stop],
    window: &mut Vec<Offer>,
    k: u32,
    axis: usize,
    sources: impl Iterator<Item = Spot>,
    targets: impl Iterator<Item = Spot>,
) {
    let to_far_end = |place: u32| (crate::Grid::MAX_SIDE as Cost - Cost::from(place)) * CELL;
    let mut sources = sources.peekable();
    // The offers from `oldest` on are in reach, and each costs more than the one before.
    let mut oldest = 0;
    window.clear();
    for target in targets {
        while let Some(Spot { place, stop }) = sources.next_if(|s| s.place < target.place) {
            let cost = stops[stop as usize].cost;
            let (straight, turning) = (cost[axis], cost[1 - axis] + TURN);
            let leaving = if straight <= turning { axis } else { 1 - axis };
            let cost = straight.min(turning) + to_far_end(place);
            while window.len() > oldest && window[window.len() - 1].cost >= cost {
                window.pop();
            }
            window.push(Offer { place, cost, link: 2 * stop + leaving as Link });
        }
        while window.get(oldest).is_some_and(|offer| target.place - offer.place > k) {
            oldest += 1;
        }
        if let Some(offer) = window.get(oldest) {
            let (stop, cost) =
                (&mut stops[target.stop as usize], offer.cost - to_far_end(target.place));
            if cost < stop.cost[axis] {
                (stop.cost[axis], stop.then[axis]) = (cost, offer.link);
            }
        }
    }
}

/// The stops, numbered in the order that they were found.
#[derive(Debug, Default)]
struct Stops {
    all: Vec<Stop>,
    /// For each tile, its position in `blocks` plus one, or 0 if it has no stop.
    block_of: Vec<u32>,
    blocks: Vec<Block>,
}

#[derive(Debug)]
struct Block {
    tile: usize,
    cells: u64,
    numbers: [u32; SIDE * SIDE],
}

impl Stops {
    fn reset(&mut self, tiling: Tiling) {
        self.all.clear();
        self.blocks.drain(..).for_each(|block| self.block_of[block.tile] = 0);
        if self.block_of.len() < tiling.tile_count() {
            self.block_of = vec![0; tiling.tile_count()];
        }
    }

    #[inline(always)]
    fn find(&self, tile: usize, bit: u32) -> Option<u32> {
        let block = self.blocks.get((self.block_of[tile] as usize).wrapping_sub(1))?;
        (block.cells >> bit & 1 != 0).then(|| block.numbers[bit as usize])
    }

    /// The number of the stop on `cell`, which is made a stop if it was none.
    #[inline(always)]
    fn number(&mut self, tile: usize, bit: u32, cell: Cell) -> u32 {
        if self.block_of[tile] == 0 {
            self.blocks.push(Block { tile, cells: 0, numbers: [0; SIDE * SIDE] });
            self.block_of[tile] = self.blocks.len() as u32;
        }
        let block = &mut self.blocks[self.block_of[tile] as usize - 1];
        if block.cells >> bit & 1 == 0 {
            block.cells |= 1 << bit;
            block.numbers[bit as usize] = self.all.len() as u32;
            let (row, col) = (cell.row as u32, cell.col as u32);
            self.all.push(Stop { row, col, cost: [NO_WAY; 2], then: [0; 2], swept: [false; 2] });
        }
        block.numbers[bit as usize]
    }
}
