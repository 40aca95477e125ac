//! One round of a [`Detour`](super::detour::Detour): floods tiles with steps towards the goal, and
//! keeps the steps away from it for the next round.

use super::bearing::Bearing;
use super::bits::{cross, edge, fill, shift};
use super::cell_set::{CellSet, Part};
use super::list::List;
use super::wave::Board;
use crate::Cell;
use crate::Direction::{self, Down, Left, Right, Up};

pub struct Round<'a> {
    pub board: Board<'a>,
    pub goal: Cell,
    /// The cells of this round so far, and of those before it.
    pub seen: &'a mut CellSet,
    /// Cells that this round has stepped onto, and has yet to flood from.
    pub stack: &'a mut List<Part>,
    /// Cells that a step away from the goal lands on.
    pub next: &'a mut CellSet,
}

impl Round<'_> {
    /// Floods the part's tile from it, and gives the cells that are new.
    #[inline(always)]
    pub fn flood(&mut self, part: Part) -> u64 {
        const ALL: u64 = !0;
        let bearing = Bearing::new(self.board.tiling, part.tile, self.goal);
        // Most tiles lie wholly to one corner of the goal. Their arms compile to half the work.
        match (bearing.col, bearing.row) {
            (8.., 8..) => self.flood_by(part, bearing, [ALL, ALL, 0, 0]),
            (..0, 8..) => self.flood_by(part, bearing, [0, ALL, ALL, 0]),
            (..0, ..0) => self.flood_by(part, bearing, [0, 0, ALL, ALL]),
            (8.., ..0) => self.flood_by(part, bearing, [ALL, 0, 0, ALL]),
            _ => self.flood_by(part, bearing, bearing.approaching()),
        }
    }

    #[inline(always)]
    fn flood_by(
        &mut self,
        Part { tile, cells }: Part,
        bearing: Bearing,
        approaching: [u64; 4],
    ) -> u64 {
        let free = self.board.without(self.seen.tiles());
        let here = free.of(tile);
        if cells & here == 0 {
            return 0;
        }
        let cells = spread_inside(cells & here, here, approaching);

        let (mut next, mut stack) = (self.next.adder(5), self.stack.appender(4));
        let mut inside = 0;
        // The longer way goes on top: keeping to the diagonal leaves most room to dodge walls.
        each_way(
            bearing.col.abs() > bearing.row.abs(),
            #[inline(always)]
            |way| {
                let approaching = approaching[way as usize];
                inside |= shift(cells & !approaching, way, 1);
                let tile = free.tiling.neighbour(tile, way);
                let cells = cross(cells, way) & free.of(tile);
                if approaching & edge(way) != 0 {
                    stack.push_if(cells != 0, Part { tile, cells });
                } else {
                    next.add(tile, cells);
                }
            },
        );
        next.add(tile, inside & here & !cells);
        self.seen.adder(1).add_some(tile, cells);
        cells
    }
}

/// Written out, so that each call is compiled for its own direction.
#[inline(always)]
fn each_way(sideways_last: bool, mut step: impl FnMut(Direction)) {
    if sideways_last {
        step(Down);
        step(Up);
    }
    step(Right);
    step(Left);
    if !sideways_last {
        step(Down);
        step(Up);
    }
}

/// `cells`, and all of `free` that steps towards the goal lead to.
#[inline(always)]
fn spread_inside(mut cells: u64, free: u64, approaching: [u64; 4]) -> u64 {
    let onto = |way: Direction| shift(approaching[way as usize], way, 1) & free;
    let [right, down, left, up] = [onto(Right), onto(Down), onto(Left), onto(Up)];
    loop {
        cells = fill(cells, right, Right) | fill(cells, left, Left);
        cells = fill(cells, down, Down) | fill(cells, up, Up);
        if (shift(cells, Right, 1) & right | shift(cells, Left, 1) & left) & !cells == 0 {
            return cells;
        }
    }
}
