//! A problem under every rule there is, and its answers by plain Dijkstra in whole numbers. This
//! oracle shares no code with the solver.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use dashgrid::{
    Cell, Diagonals, Direction, Directions, Grid, Movement, Query, RunLimit, StepCost, TurnCost,
};

pub(crate) type Spot = (i64, i64);
const WAYS: [Spot; 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

/// So many 4000ths, and so many more times √2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sum(pub i64, pub i64);

impl Sum {
    pub(crate) fn value(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * 2_f64.sqrt()) / 4000.0
    }
}

impl Ord for Sum {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.1 == other.1 {
            return self.0.cmp(&other.0);
        }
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
pub(crate) type Score = (Sum, Sum, i64);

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
pub(crate) struct Problem {
    pub size: Spot,
    /// Of the open cells.
    pub weights: BTreeMap<Spot, i64>,
    pub weighted: bool,
    pub exits: BTreeMap<Spot, Vec<usize>>,
    pub k: u32,
    pub side_walls: Option<usize>,
    pub diagonal_cost: Option<i64>,
    pub mean: bool,
    pub price: Option<i64>,
    /// Facing, arrive, leave and enter.
    pub headings: [Vec<usize>; 4],
    pub legs: [Option<u32>; 2],
    pub starts: Vec<(Spot, i64)>,
    pub via: Vec<Spot>,
    pub goals: Vec<Spot>,
    pub has_initial_costs: bool,
    pub beside: bool,
    pub blocked_ends: bool,
}

fn eighths(from: usize, to: usize) -> i64 {
    ((from + 8 - to) % 8).min((to + 8 - from) % 8) as i64
}

pub(crate) fn cell((row, col): Spot) -> Cell {
    Cell::new(row as usize, col as usize)
}

pub(crate) fn spot(cell: Cell) -> Spot {
    (cell.row as i64, cell.col as i64)
}

impl Problem {
    pub(crate) fn is_strict(&self) -> bool {
        self.headings[2..].iter().any(|ways| !ways.is_empty()) || self.legs != [None; 2]
    }

    pub(crate) fn counts_moves(&self) -> bool {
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

    pub(crate) fn stands_for(&self, end: Spot) -> Vec<Spot> {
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
        let walls =
            [(from.0, to.1), (to.0, from.1)].into_iter().filter(|&s| self.weight(s).is_none());
        let straight = state.way == Some(way);
        let allowed = (way.is_multiple_of(2) || self.side_walls? >= walls.count())
            && self.exits.get(&from).is_none_or(|exits| exits.contains(&way))
            && match state.way {
                None => leave.is_empty() || leave.contains(&way),
                Some(_) if straight => state.run < self.legs[1].unwrap_or(u32::MAX),
                Some(last) => {
                    state.run >= self.legs[0].unwrap_or(0)
                        && !(self.is_strict() && eighths(last, way) == 4)
                }
            };
        let there = allowed.then(|| self.weight(to))??;
        let before = if state.way.is_some() { state.way.as_slice() } else { facing };
        let turn = before.iter().map(|&last| eighths(last, way)).min().unwrap_or(0);
        let (mut cost, mut distance, turning) = self.turned(score, turn);
        let mut run = if straight { state.run + 1 } else { 1 };
        if self.counts_moves() {
            run = if run > self.k { 1 } else { run };
            cost.0 += 4000 * i64::from(run == 1);
            *[&mut distance.0, &mut distance.1][way % 2] += 4000;
        } else {
            let twice = if self.mean { self.weight(from)? + there } else { 2 * there };
            match (way % 2, self.diagonal_cost) {
                (0, _) => cost.0 += 2 * twice,
                (_, Some(halves)) => cost.0 += halves * twice,
                _ => cost.1 += 2 * twice,
            }
            run = run.min(self.legs[1].or(self.legs[0]).unwrap_or(1));
        }
        let state = self.arrived(State { spot: to, way: Some(way), run, ..state }, by_way_of);
        Some(((cost, distance, turning), state))
    }

    fn end(&self, state: State, score: Score) -> Option<Score> {
        let [facing, arrive, _, enter] = &self.headings;
        let may_stop = |last| {
            (enter.is_empty() || enter.contains(&last)) && state.run >= self.legs[0].unwrap_or(0)
        };
        let before = if state.way.is_some() { state.way.as_slice() } else { facing };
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
    pub(crate) fn scores(
        &self,
        starts: &[(Spot, i64)],
        by_way_of: Option<Spot>,
    ) -> BTreeMap<Spot, Score> {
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

    pub(crate) fn at_goals(&self, scores: &BTreeMap<Spot, Score>) -> Option<Score> {
        let goals = self.goals.iter().flat_map(|&goal| self.stands_for(goal));
        goals.filter_map(|goal| scores.get(&goal).copied()).min()
    }

    /// The score of a route through these cells, if it keeps to the rules.
    pub(crate) fn walk(&self, cells: &[Spot]) -> Option<Score> {
        let beginnings = self.beginnings(&self.starts, None).into_iter();
        let first = beginnings.filter(|(_, state)| state.spot == cells[0]).min()?;
        let (score, state) = cells.windows(2).try_fold(first, |(score, state), step| {
            let offset = (step[1].0 - step[0].0, step[1].1 - step[0].1);
            self.step(state, score, WAYS.iter().position(|&way| way == offset)?, None)
        })?;
        self.end(state, score)
    }

    pub(crate) fn grid_and_query(&self) -> (Grid, Query) {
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

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let (rows, cols) = self.size;
        (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }
}
