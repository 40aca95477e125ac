//! Weights, exits, hard headings, legs, via points, ends beside walls and initial costs, in every
//! combination. Each fast path is held to the general search, and both to the oracle.

use std::collections::BTreeMap;

use dashgrid::{
    Cell, Direction, Grid, GridError, Movement, Outcome, Query, QueryError, RunLimit, Solver,
    TurnCost,
};

use super::checks::solvers;
use super::problem::{Problem, Score, Spot, Sum, cell, spot};
use crate::common::dice::Dice;

impl Dice {
    fn problem(&mut self, sides: &[i64]) -> Problem {
        let mut problem =
            Problem { size: (self.pick(sides), self.pick(sides)), ..Problem::default() };
        let palettes: [&[i64]; 6] = [
            &[1000],
            &[2500],
            &[1000, 2000],
            &[100, 200, 300, 700],
            &[1000, 3000, 9000],
            &[1, 1000, 100_000_000],
        ];
        let palette = self.pick(&palettes);
        let (walls, patch, exits) =
            (self.pick(&[3, 5, 12, 60]), self.pick(&[1, 1, 5]), self.pick(&[4, 30, 0, 0, 0]));
        let patches = Vec::from_iter((0..61).map(|_| self.pick(palette)));
        problem.weighted = palette != [1000];
        if self.one_in(4) {
            problem.weighted = false;
        }
        let some_ways = |dice: &mut Self, counts: &[usize], apart: usize| {
            Vec::from_iter((0..dice.pick(counts)).map(|_| dice.below(8) / apart * apart))
        };
        for at in problem.spots() {
            if at == (0, 0) || !self.one_in(walls) {
                let nth = at.0 / patch * (at.0 / patch + 7) + at.1 / patch * (at.1 / patch + 2);
                let weight = if problem.weighted { patches[nth as usize % 61] } else { 1000 };
                problem.weights.insert(at, weight);
            }
            if exits > 0 && self.one_in(exits) {
                problem.exits.insert(at, some_ways(self, &[0, 1, 2, 4, 6], 1));
            }
        }

        problem.k = self.pick(&[1, 1, 2, 3, 5, 1000]);
        problem.side_walls = self.pick(&[None, None, Some(0), Some(0), Some(1), Some(2)]);
        problem.mean = self.one_in(3);
        if problem.weighted || self.one_in(2) {
            let apart = if problem.side_walls.is_some() { 1 } else { 2 };
            problem.price = self.pick(&[None, None, Some(0), Some(500), Some(3000)]);
            problem.diagonal_cost =
                problem.side_walls.and(self.pick(&[None, None, None, Some(2), Some(3), Some(4)]));
            let counts: &[usize] = if self.one_in(2) { &[0] } else { &[0, 0, 0, 1, 1, 2] };
            problem.headings = [(); 4].map(|()| some_ways(self, counts, apart));
            if self.one_in(5) {
                problem.legs = self.pick(&[
                    [Some(2), None],
                    [None, Some(3)],
                    [Some(2), Some(4)],
                    [Some(3), Some(99)],
                ]);
            }
        }

        (problem.beside, problem.blocked_ends) =
            self.pick(&[(true, false), (false, true), (false, false), (false, false)]);
        let may_be_wall = problem.beside || problem.blocked_ends;
        let spots = Vec::from_iter(
            problem.spots().filter(|at| may_be_wall || problem.weights.contains_key(at)),
        );
        let mut some =
            |counts: &[usize]| Vec::from_iter((0..self.pick(counts)).map(|_| self.pick(&spots)));
        let starts = some(&[1, 1, 1, 3]);
        (problem.goals, problem.via) = (some(&[1, 1, 1, 3]), some(&[0, 0, 0, 0, 0, 1, 2]));
        problem.has_initial_costs = self.one_in(6);
        let costs: &[i64] =
            if problem.has_initial_costs { &[-7000, -500, 0, 1250, 4000] } else { &[0] };
        problem.starts = starts.into_iter().map(|start| (start, self.pick(costs))).collect();
        problem
    }
}

#[track_caller]
fn assert_costs(found: Option<f64>, expected: Option<Score>, about: &impl std::fmt::Debug) {
    let expected = expected.map(|score| score.0.value());
    let close = |(a, b): (f64, f64)| (a - b).abs() <= 1e-9 + 1e-12 * b.abs();
    assert!(
        found.zip(expected).map_or(found == expected, close),
        "{found:?} for {expected:?}: {about:?}"
    );
}

fn check_routes(problem: &Problem, solver: &mut Solver, scores: &BTreeMap<Spot, Score>) -> Outcome {
    let ((grid, query), best) = (problem.grid_and_query(), problem.at_goals(scores));
    assert_costs(solver.cost(&grid, &query).unwrap(), best, problem);
    let field = solver.cost_field(&grid, &query).unwrap();
    for at in problem.spots() {
        assert_costs(field.cost(cell(at)), scores.get(&at).copied(), &(at, problem));
    }

    let [_, outcome] = [true, false].map(|any| {
        let outcome = solver.route(&grid, &query.clone().with_any_route(any)).unwrap();
        assert_costs(outcome.found().map(|route| route.cost()), best, problem);
        let walked = outcome.found().map(|route| {
            assert!(
                !problem.counts_moves()
                    || problem.has_initial_costs
                    || f64::from(route.moves()) == route.cost()
            );
            problem.walk(&Vec::from_iter(route.cells().map(spot))).expect("the route is allowed")
        });
        // On plain cells, a price for turns leaves the ties open.
        let breaks_ties = !any && (problem.weighted || problem.price.unwrap_or(0) == 0);
        let compared =
            |score: Score| if breaks_ties { score } else { (score.0, Sum::default(), 0) };
        assert_eq!(walked.map(compared), best.map(compared), "{outcome:?} {problem:?}");
        outcome
    });
    if let (Some(moves), Some(route)) = (field.as_moves(), outcome.found()) {
        let again = solver.route_in(moves, route.end()).unwrap();
        assert_eq!(problem.walk(&Vec::from_iter(again.cells().map(spot))), best, "{problem:?}");
    }

    if let Some(cost @ 1.0..) = best.map(|best| best.0.value()) {
        let within = |limit: f64| match problem.counts_moves() {
            true => query.clone().with_max_moves(limit.ceil() as u32),
            false => query.clone().with_max_cost(limit),
        };
        assert_costs(solver.cost(&grid, &within(cost)).unwrap(), best, problem);
        assert_eq!(solver.route(&grid, &within(cost - 1.0)), Ok(Outcome::OverLimit), "{problem:?}");
        let (near, limit) = (solver.cost_field(&grid, &within(cost / 2.0)).unwrap(), cost / 2.0);
        let limit = if problem.counts_moves() { limit.ceil() } else { limit };
        let in_reach = scores.values().filter(|score| score.0.value() <= limit + 1e-9);
        assert_eq!(near.reached_count(), in_reach.count(), "{problem:?}");
    } else if best.is_none() && !problem.beside {
        let gap = |at: Spot| problem.goals.iter().map(|&goal| cell(goal).manhattan(cell(at))).min();
        let nearest = solver.route(&grid, &query.with_nearest(true)).unwrap().into_route();
        let found = nearest.map(|route| (gap(spot(route.end())), route.cost()));
        let expected = scores.iter().map(|(&at, &score)| (gap(at), score)).min();
        assert_eq!(found.map(|found| found.0), expected.map(|best| best.0), "{problem:?}");
        assert_costs(found.map(|found| found.1), expected.map(|best| best.1), problem);
    }
    outcome
}

fn check_problems(seed: u64, count: usize, sides: &[i64]) {
    let (mut solvers, mut dice) = (solvers(), Dice::new(seed));
    for _ in 0..count {
        let problem = dice.problem(sides);
        let scores = problem.scores(&problem.starts, None);
        let [one, other] = solvers.each_mut().map(|solver| check_routes(&problem, solver, &scores));
        assert_eq!(one, other, "{problem:?}");

        // A via point on the only start changes no answer, but leaves the best route and the field
        // to the general search.
        if let ([(start, _)], []) = (&problem.starts[..], &problem.via[..]) {
            let twin = Problem { via: vec![*start], ..problem.clone() };
            let general = check_routes(&twin, &mut solvers[0], &scores);
            let cost = |outcome: &Outcome| outcome.found().map_or(-1.0, |route| route.cost());
            assert!((cost(&one) - cost(&general)).abs() < 1e-6, "{problem:?}");
        }
    }
}

#[test]
fn routes_and_fields_on_small_grids() {
    check_problems(7, 2500, &[1, 2, 3, 5, 8, 9]);
}

#[test]
fn routes_and_fields_across_windows() {
    check_problems(8, 150, &[1, 15, 16, 17, 31, 32, 47]);
}

/// The last line of such a grid is where another window would begin.
#[test]
fn ends_on_the_last_line_of_a_window() {
    let (mut solver, mut dice) = (Solver::new(), Dice::new(11));
    for _ in 0..120 {
        let mut problem =
            Problem { via: Vec::new(), legs: [None; 2], ..dice.problem(&[16, 16, 5]) };
        let on_edge = |at: &&Spot| at.0 == problem.size.0 - 1 || at.1 == problem.size.1 - 1;
        let edge = Vec::from_iter(problem.weights.keys().filter(on_edge).copied());
        (problem.starts[0].0, problem.goals) = (dice.pick(&edge), vec![dice.pick(&edge)]);
        check_routes(&problem, &mut solver, &problem.scores(&problem.starts, None));
    }
}

/// Among many walls, a route often has to go round and back through its own start or goal.
#[test]
fn hard_headings_between_two_plain_cells() {
    let (mut solver, mut dice) = (Solver::new(), Dice::new(10));
    let mut loops = 0;
    for _ in 0..2000 {
        let mut problem = Problem { size: (dice.pick(&[3, 6, 10]), 9), k: 1, ..Problem::default() };
        let spots = Vec::from_iter(problem.spots());
        let (start, goal, walls) = (dice.pick(&spots), dice.pick(&spots), dice.pick(&[4, 6, 20]));
        let open = spots.into_iter().filter(|_| !dice.one_in(walls)).chain([start, goal]);
        problem.weights = open.map(|at| (at, 1000)).collect();
        (problem.starts, problem.goals) = (vec![(start, 0)], vec![goal]);
        problem.price = dice.pick(&[None, Some(1), Some(500), Some(9000)]);
        problem.side_walls = dice.pick(&[None, None, None, Some(0), Some(1), Some(2)]);
        let apart = if problem.side_walls.is_some() { 1 } else { 2 };
        problem.headings = [[0, 0, 1], [0, 0, 1], [1, 1, 2], [0, 1, 1]].map(|counts| {
            Vec::from_iter((0..dice.pick(&counts)).map(|_| dice.below(8) / apart * apart))
        });
        let outcome = check_routes(&problem, &mut solver, &problem.scores(&problem.starts, None));
        let cells = outcome.found().into_iter().flat_map(|route| route.cells().map(spot));
        loops += usize::from(cells.filter(|&at| at == start || at == goal).count() > 2);
    }
    assert!(loops > 50, "{loops}");
}

#[test]
fn fields_toward_the_goals_and_by_way_of_each_cell() {
    let (mut solver, mut dice) = (Solver::new(), Dice::new(9));
    for _ in 0..400 {
        let problem = dice.problem(&[1, 3, 4, 6, 6, 18]);
        let (grid, query) = problem.grid_and_query();
        let through = solver.field_through(&grid, &query);
        let query = query.with_initial_costs([]);
        let (toward, flow) =
            (solver.field_toward(&grid, &query).unwrap(), solver.flow(&grid, &query));
        let single_steps = !problem.counts_moves() || problem.k == 1;
        let has_flow = single_steps
            && !problem.is_strict()
            && problem.via.is_empty()
            && problem.price.unwrap_or(0) == 0;
        assert_eq!(through.as_ref().err(), (!single_steps).then_some(&QueryError::NoCostsThrough));
        let why = if problem.via.is_empty() { QueryError::NoFlow } else { QueryError::FlowWithVia };
        assert_eq!(flow.as_ref().err(), (!has_flow).then_some(&why));

        let open = Vec::from_iter(problem.weights.keys().copied());
        for at in [(); 4].map(|()| dice.pick(&open)) {
            let best = problem.at_goals(&problem.scores(&[(at, 0)], None));
            assert_costs(toward.cost(cell(at)), best, &(at, &problem));
            if let Ok(through) = &through {
                let best = problem.at_goals(&problem.scores(&problem.starts, Some(at)));
                assert_costs(through.cost(cell(at)), best, &(at, &problem));
            }
            if let Ok(flow) = &flow {
                let onward = |here: &Cell| here.step(flow.step(*here)?, 1);
                let cells = Vec::from_iter(
                    std::iter::successors(Some(cell(at)), onward).map(spot).take(999),
                );
                let mut from_here = problem.clone();
                from_here.starts.push((at, -1_000_000));
                let ends_well = problem
                    .goals
                    .iter()
                    .any(|&goal| problem.stands_for(goal).contains(&cells[cells.len() - 1]));
                let walked = from_here.walk(&cells).filter(|_| ends_well);
                let walked =
                    walked.map(|(cost, distance, _)| (Sum(cost.0 + 4_000_000, cost.1), distance));
                assert_eq!(
                    walked,
                    best.map(|(cost, distance, _)| (cost, distance)),
                    "{at:?} {problem:?}"
                );
            }
        }
    }
}

#[test]
fn a_flow_has_no_ring_where_light_steps_vanish_in_the_sum() {
    let weights =
        (0..30 * 3).map(|at| if at % 30 < 24 { Grid::MAX_WEIGHT } else { Grid::MIN_WEIGHT });
    let grid = Grid::from_weights(3, 30, Vec::from_iter(weights)).unwrap();
    let flow = Solver::new().flow(&grid, &Query::new().with_goals([Cell::new(1, 0)])).unwrap();
    assert_eq!(flow.costs().cost(Cell::new(1, 28)), flow.costs().cost(Cell::new(1, 29)));
    let cells =
        std::iter::successors(Some(Cell::new(1, 29)), |&here| here.step(flow.step(here)?, 1));
    assert_eq!(cells.take(90).last(), Some(Cell::new(1, 0)));
}

#[test]
fn the_nearest_route_stays_where_even_its_last_rotation_is_over_the_limit() {
    let turning = Movement::new().with_turn_cost(TurnCost::new(5.0).unwrap());
    let movement = turning.with_facing([Direction::Up]).with_arrive([Direction::Down]);
    let query = Query::between(Cell::new(0, 0), Cell::new(8, 8)).with_movement(movement);
    let outcome = Solver::new()
        .route(&Grid::new(9, 9).unwrap(), &query.with_max_cost(1.0).with_nearest(true));
    let Ok(Outcome::Nearest(route)) = outcome else { panic!("{outcome:?}") };
    assert_eq!((route.moves(), route.cost()), (0, 0.0));
}

#[test]
fn a_wall_gets_its_weight_back_and_bad_weights_are_refused() {
    let (door, mut grid) =
        (Cell::new(0, 1), Grid::from_weights(1, 3, [2.0, 3.0, f64::INFINITY]).unwrap());
    grid.toggle(door).unwrap();
    assert_eq!(grid.weight(door), f64::INFINITY);
    grid.toggle(door).unwrap();
    assert_eq!((grid.weight(door), grid.to_string()), (3.0, "..#\n".to_owned()));
    for bad in [0.0, -1.0, f64::NAN, f64::NEG_INFINITY, 1e-7, 2e9] {
        assert_eq!(grid.set_weight(door, bad), Err(GridError::BadWeight(door)));
        assert_eq!(Grid::from_weights(1, 2, [1.0, bad]), Err(GridError::BadWeight(door)));
    }
}

#[test]
fn rules_that_cannot_be_met_are_refused() {
    let (grid, ends) =
        (Grid::new(2000, 2000).unwrap(), Query::between(Cell::new(0, 0), Cell::new(0, 1)));
    let error = |movement| Solver::new().cost(&grid, &ends.clone().with_movement(movement)).err();
    assert_eq!(error(Movement::new().with_min_leg(3).with_max_leg(2)), Some(QueryError::BadLegs));
    assert_eq!(error(Movement::new().with_max_leg(0)), Some(QueryError::BadLegs));
    assert_eq!(error(Movement::new().with_max_leg(135)), Some(QueryError::LegsTooLong(134)));
    assert_eq!(error(Movement::new().with_max_leg(2000)), None);
    assert_eq!(error(Movement::new().with_diagonal_cost(2.1)), Some(QueryError::BadDiagonalCost));
    let slanting = Movement::new().with_enter([Direction::UpLeft]);
    assert_eq!(error(slanting), Some(QueryError::DiagonalHeading(Direction::UpLeft)));
    let uneven = Solver::new().cost(&grid, &ends.clone().with_initial_costs([1.0, 2.0]));
    assert_eq!(uneven, Err(QueryError::BadInitialCosts));
}

#[test]
fn a_movement_keeps_the_run_limit_unless_it_has_one() {
    let query = Query::new().with_run_limit(RunLimit::ONE);
    assert_eq!(query.clone().with_movement(Movement::new()).run_limit(), RunLimit::ONE);
    let unlimited = Movement::new().with_run_limit(RunLimit::UNLIMITED);
    assert_eq!(query.with_movement(unlimited).run_limit(), RunLimit::UNLIMITED);
}
