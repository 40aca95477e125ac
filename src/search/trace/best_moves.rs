//! The least distance, then the fewest turns, among the routes of fewest moves, for any k.
//!
//! Going back layer by layer visits only the *stops*: the cells that lie on a route of fewest
//! moves. The route is then followed forwards, through the rest that each stop has been given.
//!
//! On open ground nearly every cell is a stop. So when the table grows large, only its last layer
//! is kept, as a *checkpoint*, and that part is worked out again when the route gets there.

use super::LayerDigits;
use super::rest::{CostTable, Rest, SlidingMinimum, Word, rest_at};
use crate::Cell;
use crate::Direction::{self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use crate::field::patch::FieldView;
use crate::grid::bitboard::Bitboard;
use crate::grid::direction::Cardinal;
use crate::grid::tiling::{SIDE, Tiling};
use crate::room::Room;
use crate::search::scratch::cell_set::CellSet;
use crate::search::tile::TileCells;
use crate::search::tile::line::{Stretch, ascends, before_first, first, stretches};

/// A table for so many tiles is small enough, whatever the field's size.
const SMALL_TABLE: usize = 2048;
/// A table is dropped once it has this share of the field's tiles, and this many times the tiles of
/// its last layer, so that the checkpoint is far smaller.
const SHARE: usize = 8;

#[derive(Debug, Default)]
pub(super) struct BestMoves<W: Word> {
    stops: Stops<W>,
}

/// The stops of one layer.
struct Checkpoint<W> {
    layer: u32,
    stops: Vec<(Cell, Rest<W>)>,
}

impl<W: Word> BestMoves<W> {
    /// The route from a start to one of `ends`, which lie in `layer`.
    #[inline(always)]
    pub(super) fn waypoints(
        &mut self,
        field: FieldView,
        k: usize,
        ends: &[Cell],
        layer: u32,
    ) -> Vec<Cell> {
        let tiling = field.tiling;
        let stops = ends.iter().map(|&end| (end, Rest::at_the_end())).collect();
        let mut checkpoints = vec![Checkpoint { layer, stops }];
        let (mut route, mut heading) = (Vec::<Cell>::new(), Direction::Right);

        while let Some(mut checkpoint) = checkpoints.pop() {
            let (first_time, moves_made) = (route.is_empty(), route.len().saturating_sub(1) as u32);
            if let Some(&here) = route.last() {
                let reach = k.saturating_mul((checkpoint.layer - moves_made) as usize);
                checkpoint.stops.retain(|&(stop, _)| stop.chebyshev(here) <= reach);
            }
            self.restore(tiling, &checkpoint);
            for layer in (moves_made + 1..=checkpoint.layer).rev() {
                if first_time && self.is_too_large(field) {
                    let next = Checkpoint { layer, stops: self.last_layer(tiling).collect() };
                    checkpoints.push(std::mem::replace(&mut checkpoint, next));
                    self.restore(tiling, &checkpoint);
                }
                self.stops.step_back(MovesInto { field, k, layer });
            }

            if first_time {
                let cheapest = self.last_layer(tiling).min_by_key(|&(start, rest)| (rest, start));
                route.push(cheapest.expect("the ends were reached").0);
            }
            for layer in moves_made + 1..=checkpoint.layer {
                let (moves, here) = (MovesInto { field, k, layer }, route[route.len() - 1]);
                let (stop, way) = next_stop(&self.stops.table, moves, here, heading);
                route.with_room(1).push(stop);
                heading = way;
            }
        }
        route
    }

    fn is_too_large(&self, field: FieldView) -> bool {
        let Stops { table, earlier, .. } = &self.stops;
        let share = (field.patches.len() / SHARE).max(SHARE * earlier.occupied_tiles());
        table.len() > share.max(SMALL_TABLE)
    }

    fn last_layer(&self, tiling: Tiling) -> impl Iterator<Item = (Cell, Rest<W>)> {
        let Stops { table, earlier, .. } = &self.stops;
        earlier.by_tile().flat_map(move |part| {
            let stop = move |bit| (tiling.cell(part.tile, bit), rest_at(table, (part.tile, bit)));
            part.cells.bits().map(stop)
        })
    }

    fn restore(&mut self, tiling: Tiling, checkpoint: &Checkpoint<W>) {
        let (Stops { table, earlier, later, .. }, centre) =
            (&mut self.stops, checkpoint.stops[0].0);
        table.reset(tiling, centre);
        later.reset(tiling, centre);
        earlier.reset(tiling, centre);
        for &(stop, rest) in &checkpoint.stops {
            let (tile, bit) = tiling.tile_and_bit(stop);
            table.get_or_default(tile).rests[bit as usize] = rest;
            earlier.add(tile, Bitboard::single(bit));
        }
    }
}

/// The next stop of the cheapest route from `from`, which was come to along `heading`, and the way
/// to it.
#[inline(always)]
fn next_stop<W: Word>(
    table: &CostTable<W>,
    moves: MovesInto,
    from: Cell,
    heading: Direction,
) -> (Cell, Direction) {
    let (tile, bit) = moves.field.tiling.tile_and_bit(from);
    let rest = rest_at(table, (tile, bit));
    // Going straight on comes first, since the rest of the stop before counted on it.
    for way in std::iter::once(heading).chain(W::WAYS.iter().copied()) {
        if !rest.leaves_along(way) {
            continue;
        }
        for scanned in moves.scan(tile, bit, way) {
            let stops = scanned.in_order(scanned.later).take_while(|&(_, run)| run <= moves.k);
            for (bit, run) in stops {
                let onward = rest_at(table, (scanned.stretch.tile, bit));
                if onward != Rest::no_way() && onward.seen_from(way, run).ties_with(rest) {
                    return (from.wrapping_step(way, run), way);
                }
            }
            if scanned.stretch.next_tile > moves.k {
                break;
            }
        }
    }
    unreachable!("a stop's rest came from a later one")
}

/// Goes from the stops of one layer to those of the layer before. A walk along a line passes the
/// stops of the one, and gives each cell of the other the cheapest of them within k.
#[derive(Debug, Default)]
struct Stops<W: Word> {
    pub table: CostTable<W>,
    /// The stops found last, and during a step those of the layer that is being left.
    pub earlier: CellSet,
    pub later: CellSet,
    minimum: SlidingMinimum<W>,
}

impl<W: Word> Stops<W> {
    #[inline(always)]
    fn step_back(&mut self, moves: MovesInto) {
        std::mem::swap(&mut self.later, &mut self.earlier);
        self.later.sort();
        // Written out, so that each call is compiled for its own direction.
        self.walk_all(moves, Right);
        self.walk_all(moves, Down);
        self.walk_all(moves, Left);
        self.walk_all(moves, Up);
        if W::WAYS.contains(&DownRight) {
            self.walk_all(moves, DownRight);
            self.walk_all(moves, DownLeft);
            self.walk_all(moves, UpLeft);
            self.walk_all(moves, UpRight);
        }
        self.later.clear();
    }

    /// Walks `way` from the later stops, the rearmost first, so that each is passed once. On a
    /// diagonal that runs against the order of a row of tiles, it may be twice.
    #[inline(always)]
    fn walk_all(&mut self, moves: MovesInto, way: Direction) {
        let count = self.later.occupied_tiles();
        for nth in 0..count {
            let part = self.later.nth_tile(if ascends(way) { nth } else { count - 1 - nth });
            let lines = Cardinal::along(way).map(|way| self.promising_lines(moves, part, way));
            let mut waiting = part.cells & lines.unwrap_or(Bitboard::FULL);
            while waiting.any() {
                waiting &= !self.table.get_or_default(part.tile).passed[way.octant()];
                if waiting.any() {
                    self.walk(moves, part.tile, first(waiting, way), way);
                }
            }
        }
    }

    /// The lines on which a walk from `part` may find the layer before. Most find nothing, and this
    /// rules them out eight at a time.
    #[inline(always)]
    fn promising_lines(&self, moves: MovesInto, part: TileCells, way: Cardinal) -> Bitboard {
        let (mut tile, [earlier, later]) = (part.tile, moves.cells(part.tile));
        let mut rays = part.cells.fill(earlier | later, way);
        let mut hits = rays & earlier;
        for tiles_crossed in 0..moves.k.div_ceil(SIDE) {
            if !rays.intersects(Bitboard::edge(way)) {
                break;
            }
            tile = moves.field.tiling.neighbour(tile, way);
            let [earlier, later] = moves.cells(tile);
            rays = rays.cross(way).fill_from_edge(earlier | later, way);
            // Looking on past other stops would cost quadratic time on a long line of them.
            let stops = if tiles_crossed > 0 { self.later.tiles()[tile] } else { Bitboard::EMPTY };
            hits |= rays & (earlier | stops);
            rays &= !(rays & (earlier | stops)).smear(way);
        }
        hits.smear(way) | hits.smear(way.opposite())
    }

    /// Walks from one stop, for as long as some stop that it passed is within k.
    #[inline(always)]
    fn walk(&mut self, moves: MovesInto, tile: usize, bit: u32, way: Direction) {
        let Self { table, later, earlier, minimum } = self;
        let stops = table.get_or_default(tile);
        stops.passed[way.octant()] |= Bitboard::single(bit);
        minimum.clear();
        minimum.pass(way, 0, stops.rests[bit as usize]);
        let mut reach = moves.k;
        for scanned in moves.scan(tile, bit, way) {
            let tile = scanned.stretch.tile;
            let wanted = scanned.earlier | scanned.later & later.tiles()[tile];
            if wanted.any() {
                let (stops, mut in_reach) = (table.get_or_default(tile), Bitboard::EMPTY);
                for (bit, place) in scanned.in_order(wanted) {
                    if place > reach {
                        break;
                    }
                    in_reach |= Bitboard::single(bit);
                    let rest = &mut stops.rests[bit as usize];
                    if scanned.earlier.has(bit) {
                        *rest = rest.or_cheaper(minimum.cheapest(way, place, moves.k));
                    } else {
                        minimum.pass(way, place, *rest);
                        reach = place + moves.k;
                    }
                }
                stops.passed[way.octant()] |= in_reach & scanned.later;
                earlier.add(tile, in_reach & scanned.earlier);
            }
            if scanned.stretch.next_tile > reach {
                break;
            }
        }
    }
}

/// The moves that end in one layer.
#[derive(Clone, Copy)]
struct MovesInto<'a> {
    pub field: FieldView<'a>,
    pub k: usize,
    pub layer: u32,
}

/// The cells of one tile that a line gets to, while it keeps to the two layers.
#[derive(Clone, Copy)]
struct Scanned {
    pub stretch: Stretch,
    pub earlier: Bitboard,
    pub later: Bitboard,
    way: Direction,
}

impl MovesInto<'_> {
    /// A tile's cells of the layer before, and of the layer itself. Further than a move from them,
    /// other layers may be among these.
    #[inline(always)]
    fn cells(self, tile: usize) -> [Bitboard; 2] {
        let digits = LayerDigits::of(self.field, tile);
        [digits.at(self.layer - 1), digits.at(self.layer)]
    }

    /// The line from the cell of `bit`, tile by tile, up to the first cell of neither layer.
    #[inline(always)]
    fn scan(self, tile: usize, bit: u32, way: Direction) -> impl Iterator<Item = Scanned> {
        let mut stretches = stretches(self.field.tiling, tile, bit, way);
        let mut blocked = Bitboard::EMPTY;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let stretch = stretches.next().filter(|_| blocked.is_empty())?;
                let [earlier, later] = self.cells(stretch.tile);
                let passable = (earlier | later) & self.field.targets(stretch.tile, way);
                blocked = stretch.cells & !passable;
                let cells = stretch.cells & before_first(blocked, way);
                Some(Scanned { stretch, earlier: earlier & cells, later: later & cells, way })
            },
        )
    }
}

impl Scanned {
    /// The bits of `cells` with the steps to each, nearest first.
    #[inline(always)]
    fn in_order(self, mut cells: Bitboard) -> impl Iterator<Item = (u32, usize)> {
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let bit = cells.any().then(|| first(cells, self.way))?;
                cells = cells ^ Bitboard::single(bit);
                Some((bit, self.stretch.steps_to(bit, self.way)))
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::table::{CostTable, TileCosts};
    use crate::grid::tiling::Tiling;
    use crate::{Field, Movement, Route, RunLimit};

    #[test]
    fn the_table_stays_small_where_every_cell_is_a_stop() {
        let (start, goal) = (Cell::new(0, 0), Cell::new(999, 999));
        let movement = Movement::new().with_run_limit(RunLimit::new(2).unwrap());
        let tiling = Tiling::new(1000, 1000);
        let tiles = (0..125 * 125)
            .map(|nth| tiling.locate(Cell::new(nth / 125 * 8, nth % 125 * 8)).0 as u32);
        let moves = |Cell { row, col }| (row.div_ceil(2) + col.div_ceil(2)) as f64;
        let costs = |tile| {
            TileCosts(std::array::from_fn(|bit| moves(tiling.cell(tile as usize, bit as u32))))
        };
        let open_ground =
            CostTable::of_tiles(tiling, &Vec::from_iter(tiles.clone()), tiles.map(costs).collect());
        let field = Field::of_table(&open_ground, crate::query::Cells::One(start), movement);
        let mut tracer = BestMoves::<u64>::default();
        let route = Route::through(tracer.waypoints(field.view(), 2, &[goal], 1000), movement);
        assert_eq!((route.moves(), route.length(), route.turns()), (1000, 1998, 1));
        assert!(tracer.stops.table.len() < 2 * SMALL_TABLE);
    }
}
