//! Where each family has its walls: on an open floor, or around corridors one cell wide.

use std::ops::Range;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{Cell, Direction, Grid, GridError};

/// Every family starts at the top left.
pub(super) const START: Cell = Cell::new(0, 0);

pub(super) fn sealed(rows: usize, cols: usize, goal: Cell) -> Result<Grid, GridError> {
    Grid::from_fn(rows, cols, |cell| cell == START || cell.manhattan(goal) != 1)
}

pub(super) fn scattered(
    rows: usize,
    cols: usize,
    density: f64,
    random: &mut Random,
) -> Result<Grid, GridError> {
    let clearing = (rows.min(cols) / 16).clamp(1, 12);
    Grid::from_fn(rows, cols, |Cell { row, col }| {
        let by_start = row < clearing && col < clearing;
        let by_goal = row >= rows - clearing && col >= cols - clearing;
        !random.chance(density) || by_start || by_goal
    })
}

pub(super) fn rooms(rows: usize, cols: usize, random: &mut Random) -> Result<Grid, GridError> {
    let (down, across) = (Partitions::along(rows), Partitions::along(cols));
    let mut grid = Grid::from_fn(rows, cols, |cell| !down.at(cell.row) && !across.at(cell.col))?;
    for room_rows in down.rooms() {
        for room_cols in across.rooms() {
            if room_cols.end < cols {
                let door = room_rows.start + random.below(room_rows.len());
                grid.set_open(Cell::new(door, room_cols.end), true)?;
            }
            if room_rows.end < rows {
                let door = room_cols.start + random.below(room_cols.len());
                grid.set_open(Cell::new(room_rows.end, door), true)?;
            }
        }
    }
    Ok(grid)
}

/// The walls between rooms along one side. The last cell is never one: its room grows instead.
#[derive(Clone, Copy)]
struct Partitions {
    side: usize,
    pitch: usize,
}

impl Partitions {
    fn along(side: usize) -> Self {
        Self { side, pitch: (side / 3 + 1).clamp(3, 32) }
    }

    fn at(self, index: usize) -> bool {
        (index + 1).is_multiple_of(self.pitch) && index + 1 < self.side
    }

    fn rooms(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.side).step_by(self.pitch).map(move |first| {
            let wall = first + self.pitch - 1;
            first..if self.at(wall) { wall } else { self.side }
        })
    }
}

/// A depth-first maze on the cells whose row and column are even.
pub(super) fn maze(rows: usize, cols: usize, random: &mut Random) -> Result<Grid, GridError> {
    let mut grid = Grid::from_fn(rows, cols, |cell| cell == START)?;
    let (mut here, mut trail) = (START, Vec::new());
    loop {
        let mut ways = Direction::STRAIGHT
            .into_iter()
            .filter(|&way| is_rock(&grid, here.wrapping_step(way, 2)));
        let choices = ways.clone().count();
        if let Some(way) = ways.nth(random.below(choices)) {
            grid.set_open(here.wrapping_step(way, 1), true)?;
            here = here.wrapping_step(way, 2);
            grid.set_open(here, true)?;
            trail.push(way);
        } else if let Some(way) = trail.pop() {
            here = here.wrapping_step(way.opposite(), 2);
        } else {
            break;
        }
    }
    // A side of even length leaves the corner off the lattice, so a spur leads to it.
    grid.set_open(Cell::new((rows - 1) / 2 * 2, cols - 1), true)?;
    grid.set_open(Cell::new(rows - 1, cols - 1), true)?;
    Ok(grid)
}

/// The grid, and the corridor's far end.
pub(super) fn snake(rows: usize, cols: usize) -> Result<(Grid, Cell), GridError> {
    let exit_of = |row| Cell::new(row, if row % 4 < 2 { cols - 1 } else { 0 });
    let grid = Grid::from_fn(rows, cols, |cell| cell.row % 2 == 0 || cell == exit_of(cell.row))?;
    Ok((grid, exit_of(rows - 1)))
}

/// The grid, and the corridor's far end.
pub(super) fn spiral(rows: usize, cols: usize) -> Result<(Grid, Cell), GridError> {
    let mut grid = Grid::from_fn(rows, cols, |cell| cell == START)?;
    let mut here = START;
    for (leg, way) in Direction::STRAIGHT.into_iter().cycle().enumerate() {
        let corner = here;
        while extends_corridor(&grid, here.wrapping_step(way, 1)) {
            here = here.wrapping_step(way, 1);
            grid.set_open(here, true)?;
        }
        // A single column has no first leg, but it does have a second.
        if here == corner && leg > 0 {
            break;
        }
    }
    Ok((grid, here))
}

/// Whether `cell` is on the grid and not dug yet.
fn is_rock(grid: &Grid, cell: Cell) -> bool {
    grid.contains(cell) && !grid.is_open(cell)
}

/// Whether digging `cell` would touch the corridor only at its end.
fn extends_corridor(grid: &Grid, cell: Cell) -> bool {
    let touching =
        Direction::STRAIGHT.into_iter().filter(|&way| grid.is_open(cell.wrapping_step(way, 1)));
    is_rock(grid, cell) && touching.count() == 1
}

/// Random choices that never change.
///
/// PCG's raw stream is fixed by its definition, whereas a library's seeding and distributions may
/// change with any release. So both are spelt out here.
pub(super) struct Random(Pcg32);

impl Random {
    const STREAM: u64 = 877;

    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, Self::STREAM))
    }

    /// A number from 0 to `bound - 1`, for a bound far below 2³².
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// True with the given probability.
    fn chance(&mut self, probability: f64) -> bool {
        // Scaling by a power of two is exact, so no platform rounds it differently.
        let threshold = (probability * (1u64 << 32) as f64) as u64;
        u64::from(self.0.next_u32()) < threshold
    }
}
