//! The least distance, then the fewest turns, among the routes of fewest moves, for any k.
//!
//! Going back layer by layer visits only the *stops*: the cells that lie on a route of fewest
//! moves. The route is then followed forwards, through the rest that each stop has been given.
//!
//! On open ground nearly every cell is a stop. So when the table grows large, only its last layer
//! is kept, as a *checkpoint*, and that part is worked out again when the route gets there.

use super::cost_table::rest_at;
use super::follow::next_stop;
use super::line_scan::MovesInto;
use super::rest::{Rest, Word};
use super::step_back::Stops;
use crate::field::view::FieldView;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling::Tiling;
use crate::room::Room;
use crate::{Cell, Direction};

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
    /// The stops from a start to one of `ends`, which lie in `layer`.
    #[inline(always)]
    pub(super) fn stops(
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Movement, Query, Route, RunLimit, Solver};

    #[test]
    fn the_table_stays_small_where_every_cell_is_a_stop() {
        let (start, goal) = (Cell::new(0, 0), Cell::new(999, 999));
        let movement = Movement::new().with_run_limit(RunLimit::new(2).unwrap());
        let query = Query::starting_at(start).with_movement(movement);
        let field = Solver::new().field(&Grid::new(1000, 1000).unwrap(), &query).unwrap();
        let mut tracer = BestMoves::<u64>::default();
        let route = Route::through(tracer.stops(field.view(), 2, &[goal], 1000), movement);
        assert_eq!((route.moves(), route.length(), route.turns()), (1000, 1998, 1));
        assert!(tracer.stops.table.len() < 2 * SMALL_TABLE);
    }
}
