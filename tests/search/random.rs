//! Seeded properties, with sizes, offsets and run limits on both sides of the tile edges.

use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Outcome, Query, Solver};

use super::checks::{
    Map, best, cell, check_field, check_moves, check_route, query, same_route, solvers, walk,
};
use crate::common::dice::Dice;
use crate::common::oracle::{self, Spot};

const EDGES: &[usize] = &[7, 8, 9, 15, 16, 17, 63, 64, 65];

#[derive(Clone, Debug)]
struct Case {
    map: Map,
    k: u64,
    starts: Vec<Spot>,
    goals: Vec<Spot>,
    max_moves: Option<u32>,
}

impl Case {
    fn query(&self) -> Query {
        query(self.k, &self.starts, &self.goals).with_max_moves(self.max_moves)
    }

    fn allows(&self, moves: u32) -> bool {
        self.max_moves.is_none_or(|most| moves <= most)
    }

    /// The same case with every cell moved by `change`, which must be its own inverse.
    fn reflected(&self, (rows, cols): Spot, change: impl Fn(Spot) -> Spot) -> Self {
        let map = Map::from_fn(rows, cols, |spot| self.map.grid.is_open(cell(change(spot))));
        let moved = |spots: &[Spot]| spots.iter().copied().map(&change).collect();
        Self { map, starts: moved(&self.starts), goals: moved(&self.goals), ..*self }
    }
}

/// A map of some family with a few cells toggled, pushed down and right by a margin of walls.
fn any_map(dice: &mut Dice) -> Map {
    let [rows, cols] =
        [(); 2].map(|()| if dice.one_in(2) { dice.pick(EDGES) } else { dice.within(1..40) });
    let [top, left] = [(); 2].map(|()| [0, dice.below(10), dice.pick(EDGES)][dice.below(3)]);
    let family = if dice.one_in(2) { Family::Random } else { dice.pick(Family::ALL) };
    let recipe = Recipe::new(family, rows, cols).with_seed(dice.bits());
    let mut made =
        recipe.with_density(dice.pick(&[0.01, 0.05, 0.15, 0.3, 0.4])).generate().unwrap();
    for _ in 0..dice.below(4) {
        made.grid.toggle(Cell::new(dice.below(rows), dice.below(cols))).unwrap();
    }
    made.grid.set_open(made.start, true).unwrap();
    Map::from_fn(top + rows, left + cols, |(row, col)| {
        row >= top && col >= left && made.grid.is_open(Cell::new(row - top, col - left))
    })
}

fn any_case(dice: &mut Dice) -> Case {
    let map = any_map(dice);
    let k = match dice.below(10) {
        0..2 => 1,
        2..6 => dice.within(2..9),
        6..8 => dice.pick(EDGES),
        8 => dice.within(9..40),
        _ => usize::MAX,
    };
    let open = map.open_spots();
    let [starts, goals] = [(); 2].map(|()| {
        let count = if dice.one_in(4) { dice.within(2..5) } else { 1 };
        Vec::from_iter((0..count).map(|_| dice.pick(&open)))
    });
    let most = dice.pick(&[8, 300]);
    let max_moves = dice.one_in(4).then(|| dice.below(most) as u32);
    Case { map, k: k as u64, starts, goals, max_moves }
}

fn for_many_cases(count: u32, check: fn(&mut [Solver], Case)) {
    let (mut solvers, mut dice) = (solvers(), Dice::new(877));
    (0..count).for_each(|_| check(&mut solvers, any_case(&mut dice)));
}

#[test]
fn moves_and_fields_match_the_plain_search() {
    for_many_cases(5000, |solvers, case| {
        let moves = oracle::moves(&case.map.open, case.k, &case.starts);
        check_field(solvers, &case.map, &case.query(), &moves);
        let spread = case.map.open_spots().into_iter().step_by(97).map(|spot| vec![spot]);
        for goals in spread.chain([case.goals.clone()]) {
            let query = case.query().with_goals(goals.into_iter().map(cell));
            let expected = best(&moves, query.goals()).filter(|&moves| case.allows(moves));
            check_moves(solvers, &case.map, &query, expected);
        }
    });
}

#[test]
fn routes_match_dijkstra() {
    for_many_cases(2500, |solvers, case| {
        let (map, query) = (&case.map, case.query());
        let costs = oracle::costs(&map.open, case.k, &case.starts);
        let cost_to = |goals: &[Cell]| best(&costs, goals).filter(|cost| case.allows(cost.0));
        check_route(solvers, map, &query, cost_to(query.goals()));

        let field = solvers[0].field(&map.grid, &query).unwrap();
        for goal in map.spots().step_by(61).map(cell) {
            let route = solvers[0].route_in(&field, goal);
            assert_eq!(solvers[1].route_in(&field, goal), route);
            assert!(route.as_ref().is_none_or(|route| route.end() == goal));
            assert_eq!(route.map(|route| walk(map, &query, &route)), cost_to(&[goal]));
        }
    });
}

#[test]
fn the_nearest_cell_is_chosen_by_distance_then_by_the_rule() {
    for_many_cases(1500, |solvers, case| {
        // Mirrored goals land on walls as well as on open cells.
        let mirror = |&(row, col): &Spot| Cell::new(case.map.grid.rows() - 1 - row, col);
        let query = case.query().with_goals(case.goals.iter().map(mirror)).with_nearest(true);
        let gap = |from: Cell| query.goals().iter().map(|goal| goal.manhattan(from)).min().unwrap();
        let costs = oracle::costs(&case.map.open, case.k, &case.starts);
        let reached = case.map.spots().filter_map(|(r, c)| Some((gap(cell((r, c))), costs[r][c]?)));
        let expected = reached.filter(|(_, cost)| case.allows(cost.0)).min().unwrap();

        let outcome = same_route(solvers, &case.map, &query);
        let route = outcome.route().unwrap();
        assert_eq!((gap(route.end()), walk(&case.map, &query, route)), expected);
        assert_eq!(matches!(outcome, Outcome::Found(_)), expected.0 == 0);
    });
}

#[test]
fn transposing_mirroring_and_swapping_the_ends_change_nothing() {
    for_many_cases(1500, |solvers, case| {
        let (rows, cols) = (case.map.grid.rows(), case.map.grid.cols());
        let route = solvers[0].route(&case.map.grid, &case.query()).unwrap().into_route();
        let cost = route.map(|route| walk(&case.map, &case.query(), &route));
        for twin in [
            case.reflected((cols, rows), |(row, col)| (col, row)),
            case.reflected((rows, cols), |(row, col)| (rows - 1 - row, col)),
            case.reflected((rows, cols), |(row, col)| (row, cols - 1 - col)),
            Case { starts: case.goals.clone(), goals: case.starts.clone(), ..case.clone() },
        ] {
            check_moves(solvers, &twin.map, &twin.query(), cost.map(|cost| cost.0));
            check_route(solvers, &twin.map, &twin.query(), cost);
        }
    });
}
