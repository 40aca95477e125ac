//! Weights, exits, hard headings, legs, via points, ends beside walls and initial costs, in every
//! combination, against plain Dijkstra in whole numbers. The oracle shares no code with the solver.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use dashgrid::{
    Cell, Diagonals, Direction, Directions, Grid, GridError, Movement, Outcome, Query, QueryError,
    RunLimit, Solver, StepCost, TurnCost,
};
use rand_pcg::Pcg32;

use crate::checks::solvers;
use crate::rules::Dice;

type Spot = (i64, i64);
const WAYS: [Spot; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// So many 4000ths, and so many more times √2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Sum(i64, i64);

impl Sum {
    fn value(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * 2_f64.sqrt()) / 4000.0
    }
}

impl Ord for Sum {
    fn cmp(&self, other: &Self) -> Ordering {
        let square = |n: i64| i128::from(n) * i128::from(n.abs());
        square(self.0 - other.0).cmp(&(2 * square(other.1 - self.1)))
    }
}

impl PartialOrd for Sum {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The cost, then the distance if moves count, then the turning.
type Score = (Sum, Sum, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    spot: Spot,
    way: Option<usize>,
    /// The steps of the leg, or of the move; 0 if the move has ended.
    run: u32,
    stage: usize,
    /// Whether the route has yet to touch the cell that it must go by way of.
    owes: bool,
}

/// Weights, prices and initial costs are in thousandths, and the cost of a diagonal in halves.
#[derive(Clone, Debug, Default)]
struct Problem {
    size: Spot,
    /// Of the open cells.
    weights: BTreeMap<Spot, i64>,
    weighted: bool,
    exits: BTreeMap<Spot, Vec<usize>>,
    k: u32,
    side_walls: Option<usize>,
    diagonal_cost: Option<i64>,
    mean: bool,
    price: Option<i64>,
    /// Facing, arrive, leave and enter.
    headings: [Vec<usize>; 4],
    legs: [Option<u32>; 2],
    starts: Vec<(Spot, i64)>,
    via: Vec<Spot>,
    goals: Vec<Spot>,
    has_initial_costs: bool,
    beside: bool,
    blocked_ends: bool,
}

fn eighths(from: usize, to: usize) -> i64 {
    ((from + 8 - to) % 8).min((to + 8 - from) % 8) as i64
}

fn cell((row, col): Spot) -> Cell {
    Cell::new(row as usize, col as usize)
}

fn spot(cell: Cell) -> Spot {
    (cell.row as i64, cell.col as i64)
}

impl Problem {
    fn is_strict(&self) -> bool {
        self.headings[2..].iter().any(|ways| !ways.is_empty()) || self.legs != [None; 2]
    }

    fn counts_moves(&self) -> bool {
        let headed = self.headings.iter().any(|ways| !ways.is_empty());
        !(self.weighted
            || headed
            || self.is_strict()
            || self.price.or(self.diagonal_cost).is_some())
    }

    fn weight(&self, at: Spot) -> Option<i64> {
        let ends =
            || self.starts.iter().map(|(start, _)| start).chain(&self.goals).chain(&self.via);
        let opened = || self.blocked_ends && ends().any(|&end| end == at);
        self.weights.get(&at).copied().or_else(|| opened().then_some(1000))
    }

    fn stands_for(&self, end: Spot) -> Vec<Spot> {
        let sides = WAYS.iter().step_by(2).map(|way| (end.0 + way.0, end.1 + way.1));
        match self.weight(end) {
            Some(_) => vec![end],
            None => sides.filter(|&side| self.weight(side).is_some()).collect(),
        }
    }

    fn arrived(&self, mut state: State, by_way_of: Option<Spot>) -> State {
        while self
            .via
            .get(state.stage)
            .is_some_and(|&via| self.stands_for(via).contains(&state.spot))
        {
            state.stage += 1;
            state.run *= u32::from(!self.counts_moves());
        }
        State { owes: state.owes && by_way_of != Some(state.spot), ..state }
    }

    fn turned(&self, (mut cost, distance, turning): Score, eighths: i64) -> Score {
        cost.0 += 2 * self.price.unwrap_or(0) * eighths;
        (cost, distance, turning + if self.counts_moves() { eighths.min(1) } else { eighths })
    }

    fn step(
        &self,
        state: State,
        score: Score,
        way: usize,
        by_way_of: Option<Spot>,
    ) -> Option<(Score, State)> {
        let (from, [facing, _, leave, _]) = (state.spot, &self.headings);
        let to = (from.0 + WAYS[way].0, from.1 + WAYS[way].1);
        let (here, there) = (self.weight(from)?, self.weight(to)?);
        let walls =
            [(from.0, to.1), (to.0, from.1)].into_iter().filter(|&s| self.weight(s).is_none());
        let straight = state.way == Some(way);
        let allowed = (way.is_multiple_of(2) || walls.count() <= self.side_walls?)
            && self.exits.get(&from).is_none_or(|exits| exits.contains(&way))
            && match state.way {
                None => leave.is_empty() || leave.contains(&way),
                Some(_) if straight => state.run < self.legs[1].unwrap_or(u32::MAX),
                Some(last) => {
                    state.run >= self.legs[0].unwrap_or(0)
                        && !(self.is_strict() && eighths(last, way) == 4)
                }
            };
        let before = state.way.map_or(facing.clone(), |last| vec![last]);
        let turn = before.iter().map(|&last| eighths(last, way)).min().unwrap_or(0);
        let (mut cost, mut distance, turning) = self.turned(score, turn);
        let mut run = if straight { state.run + 1 } else { 1 };
        if self.counts_moves() {
            run = if run > self.k { 1 } else { run };
            cost.0 += 4000 * i64::from(run == 1);
            *[&mut distance.0, &mut distance.1][way % 2] += 4000;
        } else {
            let twice = if self.mean { here + there } else { 2 * there };
            match (way % 2, self.diagonal_cost) {
                (0, _) => cost.0 += 2 * twice,
                (_, Some(halves)) => cost.0 += halves * twice,
                _ => cost.1 += 2 * twice,
            }
            run = run.min(self.legs[1].or(self.legs[0]).unwrap_or(1));
        }
        let state = self.arrived(State { spot: to, way: Some(way), run, ..state }, by_way_of);
        allowed.then_some(((cost, distance, turning), state))
    }

    fn end(&self, state: State, score: Score) -> Option<Score> {
        let [facing, arrive, _, enter] = &self.headings;
        let may_stop = |last| {
            (enter.is_empty() || enter.contains(&last)) && state.run >= self.legs[0].unwrap_or(0)
        };
        let before = state.way.map_or(facing.clone(), |last| vec![last]);
        let turn = before.iter().flat_map(|&a| arrive.iter().map(move |&b| eighths(a, b))).min();
        let allowed =
            state.stage == self.via.len() && !state.owes && state.way.is_none_or(may_stop);
        allowed.then(|| self.turned(score, turn.unwrap_or(0)))
    }

    fn beginnings(&self, starts: &[(Spot, i64)], by_way_of: Option<Spot>) -> Vec<(Score, State)> {
        let at = |spot, cost: i64| {
            let state = State { spot, way: None, run: 0, stage: 0, owes: by_way_of.is_some() };
            ((Sum(4 * cost, 0), Sum::default(), 0), self.arrived(state, by_way_of))
        };
        let all = starts.iter().map(|&(start, cost)| (self.stands_for(start), cost));
        all.flat_map(|(spots, cost)| spots.into_iter().map(move |spot| at(spot, cost))).collect()
    }

    /// The best score of every cell that a route may end on.
    fn scores(&self, starts: &[(Spot, i64)], by_way_of: Option<Spot>) -> BTreeMap<Spot, Score> {
        let mut heap =
            BinaryHeap::from_iter(self.beginnings(starts, by_way_of).into_iter().map(Reverse));
        let (mut seen, mut best) = (HashSet::new(), BTreeMap::new());
        while let Some(Reverse((score, state))) = heap.pop() {
            if seen.insert(state) {
                if let Some(end) = self.end(state, score) {
                    best.entry(state.spot).and_modify(|best| *best = end.min(*best)).or_insert(end);
                }
                let onward = (0..8).filter_map(|way| self.step(state, score, way, by_way_of));
                heap.extend(onward.filter(|(_, next)| !seen.contains(next)).map(Reverse));
            }
        }
        best
    }

    fn at_goals(&self, scores: &BTreeMap<Spot, Score>) -> Option<Score> {
        let goals = self.goals.iter().flat_map(|&goal| self.stands_for(goal));
        goals.filter_map(|goal| scores.get(&goal).copied()).min()
    }

    /// The score of a route through these cells, if it keeps to the rules.
    fn walk(&self, cells: &[Spot]) -> Option<Score> {
        let beginnings = self.beginnings(&self.starts, None).into_iter();
        let first = beginnings.filter(|(_, state)| state.spot == cells[0]).min()?;
        let (score, state) = cells.windows(2).try_fold(first, |(score, state), step| {
            let offset = (step[1].0 - step[0].0, step[1].1 - step[0].1);
            self.step(state, score, WAYS.iter().position(|&way| way == offset)?, None)
        })?;
        self.end(state, score)
    }

    fn grid_and_query(&self) -> (Grid, Query) {
        let (rows, cols) = (self.size.0 as usize, self.size.1 as usize);
        let mut grid =
            Grid::from_fn(rows, cols, |at| self.weights.contains_key(&spot(at))).unwrap();
        for (&at, &weight) in self.weights.iter().filter(|_| self.weighted) {
            grid.set_weight(cell(at), weight as f64 / 1000.0).unwrap();
        }
        let ways =
            |ways: &[usize]| Vec::from_iter(ways.iter().map(|&way| Direction::CLOCKWISE[way]));
        for (&at, exits) in &self.exits {
            grid.set_exits(cell(at), Directions::from_iter(ways(exits))).unwrap();
        }
        let diagonals = [Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
        let movement = Movement::new()
            .with_run_limit(RunLimit::new(self.k.into()).unwrap())
            .with_diagonals(self.side_walls.map_or(Diagonals::Off, |walls| diagonals[walls]))
            .with_diagonal_cost(self.diagonal_cost.map(|halves| halves as f64 / 2.0))
            .with_step_cost(if self.mean { StepCost::Mean } else { StepCost::Entered })
            .with_turn_cost(self.price.map(|price| TurnCost::new(price as f64 / 1000.0).unwrap()))
            .with_facing(ways(&self.headings[0]))
            .with_arrive(ways(&self.headings[1]))
            .with_leave(ways(&self.headings[2]))
            .with_enter(ways(&self.headings[3]))
            .with_min_leg(self.legs[0])
            .with_max_leg(self.legs[1]);
        let costs = self.starts.iter().filter(|_| self.has_initial_costs);
        let query = Query::new()
            .with_movement(movement)
            .with_starts(self.starts.iter().map(|&(start, _)| cell(start)))
            .with_initial_costs(costs.map(|&(_, cost)| cost as f64 / 1000.0))
            .with_via(self.via.iter().copied().map(cell))
            .with_goals(self.goals.iter().copied().map(cell))
            .with_beside(self.beside)
            .with_blocked_ends(self.blocked_ends);
        (grid, query)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (rows, cols) = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }
}

impl Dice {
    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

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
    let (mut solvers, mut dice) = (solvers(), Dice(Pcg32::new(seed, 0)));
    for _ in 0..count {
        let problem = dice.problem(sides);
        let scores = problem.scores(&problem.starts, None);
        let [one, other] = solvers.each_mut().map(|solver| check_routes(&problem, solver, &scores));
        assert_eq!(one, other, "{problem:?}");
    }
}

#[test]
fn routes_and_fields_on_small_grids() {
    check_problems(7, 2500, &[1, 2, 3, 5, 8, 9]);
}

#[test]
fn routes_and_fields_across_windows() {
    check_problems(8, 250, &[1, 15, 16, 17, 31, 32, 47]);
}

#[test]
fn fields_toward_the_goals_and_by_way_of_each_cell() {
    let (mut solver, mut dice) = (Solver::new(), Dice(Pcg32::new(9, 0)));
    for _ in 0..700 {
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
        assert_eq!(flow.as_ref().err(), (!has_flow).then_some(&QueryError::NoFlow));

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
