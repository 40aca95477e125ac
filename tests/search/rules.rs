//! Every way of moving against plain Dijkstra: diagonals, prices, headings and blocked ends.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Direction, Grid, Query};

use super::checks::{Map, solvers};
use crate::common::dice::Dice;
use crate::common::dijkstra::{Rules, Spot};
use crate::common::verify::{Trial, movement};

const SIDE_WALLS: [Option<usize>; 4] = [None, Some(0), Some(1), Some(2)];

impl Dice {
    fn rules(&mut self, side_walls: Option<usize>, priced: bool) -> Rules {
        let k = self.pick(&[1, 1, 2, 3, 5, 7, 8, 9, 16, 17, u64::MAX]);
        let price =
            priced.then(|| self.pick(&[0, 0, 0, 1, 500, 1000, 1172, 2000, 5000, 1_000_000_000]));
        let [facing, arrive] = [(); 2].map(|()| {
            let count = if priced { self.pick(&[0, 0, 1, 1, 2]) } else { 0 };
            let apart = if side_walls.is_some() { 1 } else { 2 };
            (0..count).map(|_| self.below(8) / apart * apart).collect()
        });
        Rules { k, side_walls, price, facing, arrive }
    }

    /// A map of some family, with a few cells toggled.
    fn grid(&mut self, sides: &[usize]) -> Grid {
        let family = [Family::Random, self.pick(Family::ALL)][self.below(2)];
        let (rows, cols) = (self.pick(sides), self.pick(sides));
        let recipe = Recipe::new(family, rows, cols).with_seed(self.bits());
        let density = self.pick(&[0.01, 0.05, 0.15, 0.3, 0.45]);
        let mut grid = recipe.with_density(density).generate().unwrap().grid;
        for _ in 0..self.pick(&[0, 3, 20]) {
            grid.toggle(Cell::new(self.below(rows), self.below(cols))).unwrap();
        }
        grid
    }

    fn trial(&mut self, mut grid: Grid, rules: Rules) -> Trial {
        let [starts, goals, aims] = [(); 3].map(|()| {
            let count = self.pick(&[1, 1, 1, 2, 4]);
            Vec::from_iter((0..count).map(|_| (self.below(grid.rows()), self.below(grid.cols()))))
        });
        if self.below(5) > 0 {
            starts.iter().chain(&goals).for_each(|&end| grid.set_open(end.into(), true).unwrap());
        }
        let most = self.pick(&[8, 80]);
        let limit = (self.below(4) == 0).then(|| self.below(most) as f64 / 2.0);
        Trial { grid, rules, starts, goals, limit, aims }
    }
}

fn every_kind() -> impl Iterator<Item = (Option<usize>, bool)> {
    SIDE_WALLS.into_iter().flat_map(|side_walls| [(side_walls, false), (side_walls, true)])
}

/// Every start is tried, and the field covers every goal. Routes take turns among the goals.
#[test]
fn all_grids_of_up_to_9_cells() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(1));
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=(9 / rows).min(4)).map(move |n| (rows, n))) {
        for open in 0..1_u32 << (rows * cols) {
            let grid = Grid::from_fn(rows, cols, |at| open >> (at.row * cols + at.col) & 1 == 1);
            let grid = grid.unwrap();
            let spots = (0..rows * cols).map(|at| (at / cols, at % cols));
            let spots = Vec::from_iter(spots.filter(|&spot| grid.is_open(spot.into())));
            for (&start, (side_walls, priced)) in
                spots.iter().flat_map(|s| every_kind().map(move |kind| (s, kind)))
            {
                let (rules, grid) = (dice.rules(side_walls, priced), grid.clone());
                let (goals, aims) =
                    (vec![dice.pick(&spots)], vec![(dice.below(rows), dice.below(cols))]);
                Trial { grid, rules, starts: vec![start], goals, limit: None, aims }
                    .verify(&mut solvers);
            }
        }
    }
}

#[test]
fn sizes_at_the_tile_edges() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(2));
    for (side_walls, priced) in (0..500).flat_map(|_| every_kind()) {
        let (grid, rules) =
            (dice.grid(&[1, 3, 7, 8, 9, 15, 16, 17, 25]), dice.rules(side_walls, priced));
        dice.trial(grid, rules).verify(&mut solvers);
    }
}

#[test]
fn maps_of_many_tiles() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(3));
    for (side_walls, priced) in (0..25).flat_map(|_| every_kind()) {
        let (grid, rules) = (dice.grid(&[40, 63, 64, 65]), dice.rules(side_walls, priced));
        dice.trial(grid, rules).verify(&mut solvers);
    }
}

/// A leg that turns only where it has passed a wall has most room to go wrong among a few walls.
#[test]
fn priced_diagonals_among_few_walls() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(6));
    for side_walls in (0..500).flat_map(|_| 0..=2) {
        let (rows, cols) = (4 + dice.below(14), 4 + dice.below(14));
        let mut grid = Grid::from_fn(rows, cols, |_| true).unwrap();
        for _ in 0..=dice.below(6) {
            let (from, way) =
                (Cell::new(dice.below(rows), dice.below(cols)), dice.pick(&Direction::CLOCKWISE));
            let wall = (0..=dice.below(9)).filter_map(|steps| from.step(way, steps));
            for cell in wall.filter(|cell| cell.row < rows && cell.col < cols) {
                grid.set_open(cell, false).unwrap();
            }
        }
        let rules = dice.rules(Some(side_walls), true);
        dice.trial(grid, rules).verify(&mut solvers);
    }
}

#[test]
fn a_mirrored_map_has_the_mirrored_answer() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(4));
    for (side_walls, priced) in (0..40).flat_map(|_| every_kind()) {
        let (grid, rules) = (dice.grid(&[5, 9, 12, 20]), dice.rules(side_walls, priced));
        let (rows, cols, trial) = (grid.rows(), grid.cols(), dice.trial(grid, rules));
        let expected = trial.verify(&mut solvers);
        // Each is its own inverse, and takes heading h to `sum` - h.
        let mirrors: [(_, _, &dyn Fn(Spot) -> Spot); 3] = [
            ((rows, cols), 8, &|(row, col)| (rows - 1 - row, col)),
            ((rows, cols), 12, &|(row, col)| (row, cols - 1 - col)),
            ((cols, rows), 10, &|(row, col)| (col, row)),
        ];
        for ((rows, cols), sum, mirror) in mirrors {
            let is_open = |at: Cell| trial.grid.is_open(mirror((at.row, at.col)).into());
            let spots = |spots: &[Spot]| spots.iter().copied().map(mirror).collect();
            let ways = |ways: &[usize]| ways.iter().map(|way| (sum - way) % 8).collect();
            let Trial { rules, starts, goals, limit, aims, .. } = &trial;
            let twin = Trial {
                grid: Grid::from_fn(rows, cols, is_open).unwrap(),
                rules: Rules { facing: ways(&rules.facing), arrive: ways(&rules.arrive), ..*rules },
                starts: spots(starts),
                goals: spots(goals),
                limit: *limit,
                aims: spots(aims),
            };
            assert_eq!(twin.verify(&mut solvers), expected);
        }
    }
}

/// After enough queries on one grid the solver keeps a graph of it, which must not outlive an edit.
#[test]
fn many_shortest_routes_on_one_grid_and_its_edits() {
    let (mut solvers, mut dice) = (solvers(), Dice::new(5));
    for (side_walls, priced) in (0..20).flat_map(|_| every_kind()) {
        let price = priced.then_some(0);
        let mut grid = dice.grid(&[9, 24, 40, 65]);
        let (rows, cols) = (grid.rows(), grid.cols());
        let rules = Rules { k: 1, side_walls, price, facing: vec![], arrive: vec![] };
        for any in [false, true, false] {
            let (start, wall) = [(); 2].map(|()| (dice.below(rows), dice.below(cols))).into();
            for col in wall.1..cols.min(wall.1 + dice.below(30)) {
                grid.set_open(Cell::new(wall.0, col), false).unwrap();
            }
            grid.set_open(Cell::from(start), true).unwrap();
            let open = Map::from_grid(&grid).open;
            let scores = rules.scores(&open, &[start]);
            let from = Query::starting_at(start.into()).with_movement(movement(&rules));
            for (goal, solver) in
                (0..300).map(|nth| ((dice.below(rows), dice.below(cols)), nth % 2))
            {
                if !open[goal.0][goal.1] {
                    continue;
                }
                let (solver, query) = (
                    &mut solvers[solver],
                    from.clone().with_goals([goal.into()]).with_any_route(any),
                );
                let route = solver.route(&grid, &query).unwrap().into_found();
                let walked = route.as_ref().map(|route| {
                    let stops = Vec::from_iter(route.waypoints().iter().map(|at| (at.row, at.col)));
                    rules.walk(&open, &stops).expect("the route is legal")
                });
                let expected = scores[goal.0][goal.1];
                let [got, least] = [walked, expected].map(|score| score.map(|it| rules.cost(it)));
                assert!(got == least && (any || walked == expected), "{query:?} {grid:?}");
                let cost = route.map(|route| route.cost());
                let within = |limit: f64| match price {
                    Some(_) => query.clone().with_max_cost(limit),
                    None => query.clone().with_max_moves(limit as u32),
                };
                assert_eq!(solver.cost(&grid, &within(cost.unwrap_or(1e9))), Ok(cost));
                if let Some(cost @ 1.0..) = cost {
                    assert_eq!(solver.cost(&grid, &within(cost - 0.001)), Ok(None));
                }
            }
        }
    }
}
