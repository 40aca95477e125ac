//! Makes the costs inside one window least.
//!
//! A sweep down gives each row the least of itself and of the row above plus the steps from there:
//! straight down, and shifted by one for the diagonals. A sweep up does the same. For steps left and
//! right the window is transposed, so that they too are whole rows at a time. A step that is not
//! allowed costs infinity, so the sweeps know nothing of walls, corners or exits.

use super::{STRIDE, Task, min, read_area};
use crate::array::array_of;
use crate::grid::bitboard::Bitboard;
use crate::grid::tiling;
use crate::model::rounding_of;
use crate::search::backend::vectors::{Backend, Row};
use crate::search::general::Rectangle;
use crate::{Cell, Diagonals, Direction, StepCost};

pub(super) const SIDE: usize = STRIDE + 1;
const CELLS: usize = SIDE * SIDE;
/// Room before and after a window, so that it can be read as seen from any neighbour.
const MARGIN: usize = 24;
const WALL: f64 = f64::INFINITY;

/// A number for each cell of a window, in reading order.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Block(pub [f64; CELLS]);

impl Block {
    pub(super) const WALLS: Self = Self([WALL; CELLS]);
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Padded<T>([T; CELLS + 2 * MARGIN]);

impl<T> Padded<T> {
    /// For each cell, the value so many rows and columns before it. At the edges that is some other
    /// cell's or the margin's, which does no harm, since no step comes from outside.
    #[inline(always)]
    fn before(&self, rows: isize, cols: isize) -> &[T; CELLS] {
        let first = MARGIN.wrapping_add_signed(-rows * SIDE as isize - cols);
        self.0[first..].first_chunk().expect("the margin is wide enough")
    }

    #[inline(always)]
    fn cells(&mut self) -> &mut [T; CELLS] {
        self.0[MARGIN..].first_chunk_mut().expect("the margin is wide enough")
    }
}

/// The rows and columns of the steps that sweeps take: first down and then up.
const STEPS: [(isize, isize); 6] = [(1, 0), (1, 1), (1, -1), (-1, 0), (-1, 1), (-1, -1)];

/// For each of [`STEPS`], what it costs into each cell.
type StepCosts<'a> = [&'a [f64; CELLS]; 6];

/// The ground of a window, as it is or transposed.
#[derive(Clone, Copy, Debug)]
struct Ground {
    /// Infinite for a wall.
    weights: Padded<f64>,
    /// The weights times the length of a diagonal.
    slanting: Padded<f64>,
    /// For the four cells of which each is the bottom right one: infinite if one is a wall, and else
    /// 0 or, on a grid without weights, the whole cost of a diagonal.
    squares: Padded<f64>,
    barred: Padded<u8>,
    steps: [Block; 6],
}

#[derive(Debug)]
pub(super) struct Window {
    /// One for each plane.
    pub costs: [Block; 8],
    ground: [Ground; 2],
    spare: [Block; 4],
}

/// What keeps the steps of a window from costing just their weights.
#[derive(Clone, Copy)]
struct Obstacles {
    walls: bool,
    exits: bool,
}

impl Window {
    pub(super) fn new() -> Box<Self> {
        let (weights, barred) = (Padded([WALL; _]), Padded([0; _]));
        let ground = Ground {
            weights,
            slanting: weights,
            squares: weights,
            barred,
            steps: [Block::WALLS; _],
        };
        Box::new(Self { costs: [Block::WALLS; _], ground: [ground; _], spare: [Block::WALLS; _] })
    }

    /// Lowers the costs until no step inside `area` can.
    #[inline(always)]
    pub(super) fn settle(&mut self, backend: impl Backend, task: Task, area: Rectangle) {
        let Self { costs, ground, spare } = self;
        let (steps, obstacles) = read_steps(backend, ground, task, area);
        if task.headed {
            return settle_headed(backend, task, &mut costs[..task.planes()], steps, spare);
        }

        // Without walls a route is two legs, which one round or the other takes. Floats would need
        // more, since their sum depends on its order.
        let rounds = if task.counts_ticks() && !obstacles.walls { 2 } else { usize::MAX };
        // One round of sweeps leaves nothing for another the same way, unless exits force a detour.
        let (mut from, mut to, mut quiet) = (&mut costs[0].0, &mut spare[0].0, 0);
        for round in 0..rounds {
            let steps = &steps[round % 2];
            if task.model.ways().len() == 4 {
                sweep::<false, false>(backend, from, steps);
                sweep::<true, false>(backend, from, steps);
            } else {
                sweep::<false, true>(backend, from, steps);
                sweep::<true, true>(backend, from, steps);
            }
            // `to` still has the costs from before this round.
            let changed = backend.transpose(from, to) || round == 0;
            quiet = if changed { 0 } else { quiet + 1 };
            if quiet > u32::from(obstacles.exits) {
                break;
            }
            (from, to) = (to, from);
        }
    }

    /// Tells `found`, for the number of each direction and of each plane, into which cells a step
    /// from that plane accounts for all the cost, but for rounding.
    #[inline(always)]
    pub(super) fn tight_steps(
        &mut self,
        backend: impl Backend,
        task: Task,
        area: Rectangle,
        mut found: impl FnMut(usize, usize, [u16; SIDE]),
    ) {
        let Self { costs, ground, spare: [Block(right), Block(left), ..] } = self;
        let ([upright, transposed], _) = read_steps(backend, ground, task, area);
        backend.transpose(transposed[0], right);
        backend.transpose(transposed[3], left);
        let mut earlier = Padded([WALL; _]);
        for (plane, &last) in task.model.ways()[..task.planes()].iter().enumerate() {
            *earlier.cells() = costs[plane].0;
            for (nth, &way) in task.model.ways().iter().enumerate() {
                let (down, across) = way.offset();
                let steps = match STEPS.iter().position(|&step| step == (down, across)) {
                    Some(step) => upright[step],
                    None if across > 0 => &*right,
                    None => &*left,
                };
                let (earlier, Block(costs)) =
                    (earlier.before(down, across), &costs[task.plane_of(way)]);
                let price = task.model.price_of(last.degrees_to(way));
                let is_tight = |cell: usize| {
                    let (cost, step) = (costs[cell], steps[cell]);
                    // A window that was never reached is all infinite, and has no such step.
                    (cost < WALL) & (earlier[cell] + price + step <= cost + rounding_of(cost, step))
                };
                let mut rows = [0; SIDE];
                for (row, bits) in rows.iter_mut().enumerate() {
                    let tight: [u64; SIDE] =
                        array_of(|col| u64::from(is_tight(row * SIDE + col)) << col);
                    *bits = tight.iter().fold(0, |all, bit| all | bit) as u16;
                }
                found(nth, plane, rows);
            }
        }
    }
}

/// What each step inside `area` costs, as the window is and transposed.
#[inline(always)]
fn read_steps<'a>(
    backend: impl Backend,
    [upright, across]: &'a mut [Ground; 2],
    task: Task,
    area: Rectangle,
) -> ([StepCosts<'a>; 2], Obstacles) {
    let obstacles = Obstacles {
        walls: upright.read_weights(task, area),
        exits: upright.read_exits(across, task, area),
    };
    backend.transpose(upright.weights.before(0, 0), across.weights.cells());
    let steps =
        [upright.step_costs(task, obstacles, false), across.step_costs(task, obstacles, true)];
    (steps, obstacles)
}

#[inline(always)]
fn rows(block: &[f64; CELLS]) -> &[[f64; SIDE]] {
    block.as_chunks().0
}

/// Takes the steps down, or those up.
#[inline(always)]
fn sweep<const UP: bool, const DIAGONALS: bool>(
    backend: impl Backend,
    costs: &mut [f64; CELLS],
    steps: &StepCosts,
) {
    let [straight, rightward, leftward] =
        [steps[3 * UP as usize], steps[3 * UP as usize + 1], steps[3 * UP as usize + 2]];
    let (costs, _) = costs.as_chunks_mut::<SIDE>();
    let mut last = backend.row(&costs[if UP { SIDE - 1 } else { 0 }]);
    for nth in 1..SIDE {
        let row = if UP { SIDE - 1 - nth } else { nth };
        let mut least = backend.row(&costs[row]).min(last.add(backend.row(&rows(straight)[row])));
        if DIAGONALS {
            let right = last.shifted_right().add(backend.row(&rows(rightward)[row]));
            let left = last.shifted_left().add(backend.row(&rows(leftward)[row]));
            least = least.min(right).min(left);
        }
        least.store(&mut costs[row]);
        last = least;
    }
}

/// With a plane for each direction: turns into one direction from the others and runs along it, and
/// so on round, until a whole round changes nothing.
///
/// It never turns by 180°. Where that is allowed, it cannot pay.
#[inline(always)]
fn settle_headed(
    backend: impl Backend,
    task: Task,
    planes: &mut [Block],
    steps: [StepCosts; 2],
    [Block(turned), Block(turned_across), Block(right), Block(left)]: &mut [Block; 4],
) {
    let (count, mut quiet) = (planes.len(), 0);
    backend.transpose(&planes[0].0, right);
    backend.transpose(&planes[count / 2].0, left);
    for plane in (0..count).cycle() {
        *turned = Block::WALLS.0;
        for apart in 1..count / 2 {
            let price = task.model.price_of((360 / count * apart) as u32);
            let (one, other) = (
                &planes[(plane + apart) & (count - 1)].0,
                &planes[(plane + count - apart) & (count - 1)].0,
            );
            for cell in 0..CELLS {
                turned[cell] = min(turned[cell], min(one[cell], other[cell]) + price);
            }
        }
        let (Block(costs), (down, across)) =
            (&mut planes[plane], task.model.ways()[plane].offset());
        let changed = if down == 0 {
            let along = if across > 0 { &mut *right } else { &mut *left };
            backend.transpose(turned, turned_across);
            run(backend, along, turned_across, &steps[1], (across, 0))
                && backend.transpose(along, costs)
        } else {
            run(backend, costs, turned, &steps[0], (down, across))
        };
        quiet = if changed { 1 } else { quiet + 1 };
        if quiet == count {
            break;
        }
    }
}

/// Takes the steps of one direction, from its own `costs` and from those of having `turned` into
/// it. Tells whether any cost fell.
#[inline(always)]
fn run(
    backend: impl Backend,
    costs: &mut [f64; CELLS],
    turned: &[f64; CELLS],
    steps: &StepCosts,
    step @ (down, across): (isize, isize),
) -> bool {
    let steps = steps[STEPS.iter().position(|&other| other == step).expect("it changes the row")];
    let (costs, _) = costs.as_chunks_mut::<SIDE>();
    // Flipping the bits of a row's number counts from the bottom.
    let flip = if down > 0 { 0 } else { SIDE - 1 };
    let (mut last, mut changed) = (backend.row(&costs[flip]), false);
    for nth in 1..SIDE {
        let (row, leaving) = (nth ^ flip, last.min(backend.row(&rows(turned)[(nth - 1) ^ flip])));
        let leaving = match across {
            0 => leaving,
            1 => leaving.shifted_right(),
            _ => leaving.shifted_left(),
        };
        let before = backend.row(&costs[row]);
        last = before.min(leaving.add(backend.row(&rows(steps)[row])));
        last.store(&mut costs[row]);
        changed |= last.differs_from(before);
    }
    changed
}

/// For each set of four open cells, 0 where it has one and infinity elsewhere.
static WALLS_OF_FOUR: [[f64; 4]; 16] = {
    let (mut table, mut place) = ([[0.0; 4]; 16], 0);
    while place < 64 {
        table[place / 4][place % 4] = if (place / 4) >> (place % 4) & 1 == 1 { 0.0 } else { WALL };
        place += 1;
    }
    table
};

impl Ground {
    /// Tells whether there are walls.
    #[inline(always)]
    fn read_weights(&mut self, task: Task, area: Rectangle) -> bool {
        let (grid, weights, first) = (task.model.grid, self.weights.cells(), area.first);
        match grid.weights() {
            Some(all) => {
                let lines = &all[first.row * grid.cols() + first.col..];
                read_area(lines, grid.cols(), area.size(), weights);
            }
            None => weights.fill(task.unit),
        }
        let ([height, width], mut has_walls) = (area.size(), false);
        for (row, weights) in weights.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
            let (tile, bit) = grid.tiling().tile_and_bit(Cell::new(first.row + row, first.col));
            let (shift, inside) = (bit as usize / tiling::SIDE * tiling::SIDE, (1 << width) - 1);
            let line = |tiles: &[Bitboard]| {
                let part =
                    |nth: usize| (tiles[tile + nth].0 >> shift & 0xff) << (tiling::SIDE * nth);
                (part(0) | part(1) | part(2)) >> (bit as usize % tiling::SIDE) & inside
            };
            let open = if row < height { line(grid.tiles()) } else { 0 };
            if open != 0xffff {
                has_walls = true;
                *weights = array_of(|col| {
                    weights[col] + WALLS_OF_FOUR[open as usize >> (col / 4 * 4) & 15][col % 4]
                });
                if !task.model.opened.is_empty() && row < height {
                    let opened = line(task.model.opened);
                    (0..SIDE)
                        .filter(|col| opened >> col & 1 == 1)
                        .for_each(|col| weights[col] = task.unit);
                }
            }
        }
        has_walls
    }

    /// Tells whether there are exits, and only then reads them, for `transposed` too.
    #[inline(always)]
    fn read_exits(&mut self, transposed: &mut Self, task: Task, area: Rectangle) -> bool {
        let (grid, [height, width]) = (task.model.grid, area.size());
        let Some(all) = grid.barred() else { return false };
        let line =
            |row: usize| &all[(area.first.row + row) * grid.cols() + area.first.col..][..width];
        if (0..height).all(|row| line(row).iter().fold(0, |any, barred| any | barred) == 0) {
            return false;
        }
        for row in 0..height {
            for (col, &barred) in line(row).iter().enumerate() {
                self.barred.cells()[row * SIDE + col] = barred;
                transposed.barred.cells()[col * SIDE + row] = barred;
            }
        }
        true
    }

    /// [`Model::step_cost`](crate::model::Model::step_cost) for a whole window at once.
    #[inline(always)]
    fn step_costs(&mut self, task: Task, obstacles: Obstacles, transposed: bool) -> StepCosts<'_> {
        let Self { weights, slanting, squares, barred, steps } = self;
        let (model, movement) = (task.model, &task.model.query.movement);
        let (diagonal, has_weights) =
            (model.length_of(Direction::DownRight), model.grid.has_weights());
        let has_diagonals = movement.diagonals != Diagonals::Off && !(task.headed && transposed);
        let unless_wall = |weight: f64, cost: f64| if weight < WALL { cost } else { WALL };
        let needs_squares =
            has_diagonals && obstacles.walls && movement.diagonals == Diagonals::Clear;
        if needs_squares {
            let open = if has_weights { 0.0 } else { task.unit * diagonal };
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(r, c)| weights.before(r, c));
            fill(squares.cells(), |at, _| unless_wall(a[at] + b[at] + (c[at] + d[at]), open));
        }
        if has_diagonals && (has_weights || !needs_squares) {
            fill(slanting.cells(), |cell, _| weights.before(0, 0)[cell] * diagonal);
        }
        let mean = movement.step_cost == StepCost::Mean && has_weights;
        let pays_before = model.backward && has_weights;
        let mut costs = [weights.before(0, 0); 6];
        for (nth, Block(own)) in steps.iter_mut().enumerate() {
            let (down, across) = STEPS[nth];
            if across != 0 && !has_diagonals {
                continue;
            }
            let (paid, length) =
                if across == 0 { (&*weights, 1.0) } else { (&*slanting, diagonal) };
            let (there, here) = (weights.before(0, 0), weights.before(down, across));
            let square =
                (across != 0 && needs_squares).then(|| squares.before(down.min(0), across.min(0)));
            costs[nth] = match square {
                Some(square) if !has_weights => square,
                _ if pays_before => paid.before(down, across),
                _ => paid.before(0, 0),
            };
            let square = square.filter(|_| has_weights);
            let cuts_one =
                across != 0 && obstacles.walls && movement.diagonals == Diagonals::CutOne;
            if !(mean
                || pays_before && obstacles.walls
                || square.is_some()
                || cuts_one
                || obstacles.exits)
            {
                continue;
            }

            let (paid, sides) = (costs[nth], [weights.before(down, 0), weights.before(0, across)]);
            let halved = |cell: usize| length * ((here[cell] + there[cell]) * 0.5);
            match (mean, square) {
                (true, Some(square)) => fill(own, |cell, _| halved(cell) + square[cell]),
                (true, None) => fill(own, |cell, _| halved(cell)),
                (false, Some(square)) => fill(own, |cell, _| paid[cell] + square[cell]),
                (false, None) => fill(own, |cell, _| unless_wall(there[cell], paid[cell])),
            }
            if cuts_one {
                fill(own, |cell, cost| unless_wall(min(sides[0][cell], sides[1][cell]), cost));
            }
            if obstacles.exits {
                let offset = if transposed { (across, down) } else { (down, across) };
                let way = Direction::CLOCKWISE.iter().position(|way| way.offset() == offset);
                let way = 1_u8 << way.expect("it is a step");
                let (left, way) = match model.backward {
                    true => (barred.before(0, 0), way.rotate_left(4)),
                    false => (barred.before(down, across), way),
                };
                fill(own, |cell, cost| if left[cell] & way == 0 { cost } else { WALL });
            }
            costs[nth] = own;
        }
        costs
    }
}

/// Replaces each value, given its place and itself.
#[inline(always)]
fn fill(block: &mut [f64; CELLS], value: impl Fn(usize, f64) -> f64) {
    for (cell, old) in block.iter_mut().enumerate() {
        *old = value(cell, *old);
    }
}
