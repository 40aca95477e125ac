//! Grids to test on.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{
    Cell, Diagonals, Direction, Grid, Movement, Query, Rule, RunLimit, StepCost, TurnCost,
};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Every grid of this size.
pub(crate) fn all(rows: usize, cols: usize) -> impl Iterator<Item = Grid> {
    let grid =
        move |bits: u32| Grid::from_fn(rows, cols, |at| bits >> (at.row * cols + at.col) & 1 == 1);
    (0..1 << (rows * cols)).map(move |bits| grid(bits).unwrap())
}

pub(crate) fn noise(rows: usize, cols: usize, density: f64, seed: u64) -> Grid {
    let recipe = Recipe::new(Family::Random, rows, cols).with_density(density);
    recipe.with_seed(seed).generate().unwrap().grid
}

pub(crate) fn families(rows: usize, cols: usize) -> impl Iterator<Item = Grid> {
    Family::ALL.iter().map(move |&family| Recipe::new(family, rows, cols).generate().unwrap().grid)
}

/// Diamonds, discs and bars that overlap: slanted walls, pockets and islands, as on game maps.
pub(crate) fn shapes(rows: usize, cols: usize, seed: u64) -> Grid {
    let mut random = Pcg32::new(seed, 1);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let count = 1 + below(rows * cols / 60 + 1);
    let shape = |_| (Cell::new(below(rows), below(cols)), 1 + below(7), below(5));
    let shapes = Vec::from_iter((0..count).map(shape));
    let covers = |cell: Cell, &(centre, size, kind): &(Cell, usize, usize)| {
        let (down, across) = (cell.row.abs_diff(centre.row), cell.col.abs_diff(centre.col));
        match kind {
            0 => down + across < size,
            1 => down * down + across * across < size * size,
            2 => down == 0 && across < 2 * size,
            3 => across == 0 && down < 2 * size,
            _ => cell.row + cell.col == centre.row + centre.col && down < 2 * size,
        }
    };
    // Every third map is the inverse: caves.
    let is_open = |cell| shapes.iter().any(|shape| covers(cell, shape)) == seed.is_multiple_of(3);
    Grid::from_fn(rows, cols, is_open).unwrap()
}

/// Small grids, each with options that mix every kind of rule and have no ends.
pub(crate) fn with_rules(count: u64) -> impl Iterator<Item = (Grid, Query)> {
    (0..count).map(|seed| {
        let mut random = Pcg32::new(seed, 2);
        let mut below = |end: usize| random.next_u32() as usize % end;
        let mut grid = noise(7, 10, [0.25, 0.4][below(2)], seed);
        let cell = |at: usize| Cell::new(at / 10, at % 10);
        let diagonals = [Diagonals::Off, Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
        let mut movement = Movement::new()
            .with_diagonals(diagonals[below(6).saturating_sub(2)])
            .with_run_limit(RunLimit::new([1, 1, 3, 9, u64::MAX][below(5)]).unwrap());
        let mut options = Query::new().with_blocked_ends(below(2) == 0).with_beside(below(4) == 0);
        for _ in 0..below(4) {
            let (way, open) =
                (Direction::STRAIGHT[below(4)], crate::many::checks::open_cells(&grid));
            match below(12) {
                0 | 1 => movement = movement.with_turn_cost(TurnCost::ZERO),
                2 => movement = movement.with_turn_cost(TurnCost::new(2.5).unwrap()),
                3 => movement = movement.with_facing([way]).with_arrive([Direction::Up]),
                4 => {
                    movement =
                        [Movement::with_leave, Movement::with_enter][below(2)](movement, [way])
                }
                5 => {
                    movement =
                        [Movement::with_min_leg, Movement::with_max_leg][below(2)](movement, 2)
                }
                6 => movement = movement.with_diagonal_cost(1.25),
                7 if options.blocked_ends() => options = options.with_via([cell(below(70))]),
                7 => options = options.with_via([open[below(open.len())]]),
                8 | 9 => {
                    movement =
                        movement.with_step_cost([StepCost::Entered, StepCost::Mean][below(2)]);
                    for cell in open {
                        grid.set_weight(cell, [0.1, 1.0, 3.7][below(3)]).unwrap();
                    }
                }
                _ => {
                    for &cell in open.iter().step_by(3) {
                        let exits = Direction::CLOCKWISE.into_iter().filter(|_| below(2) == 0);
                        grid.set_exits(cell, dashgrid::Directions::from_iter(exits)).unwrap();
                    }
                }
            }
        }
        options = options.with_movement(movement);
        let options = match options.rule_on(&grid) {
            _ if below(3) > 0 => options,
            Rule::FewestMoves => options.with_max_moves(3),
            _ => options.with_max_cost(7.0),
        };
        (grid, options)
    })
}
