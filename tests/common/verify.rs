//! Holds every kind of answer to one query against plain Dijkstra, on every back end.

use dashgrid::{
    Cell, Diagonals, Direction, Grid, Movement, Outcome, Query, Route, Solver, TurnCost,
};

use super::dijkstra::{Rules, Score, Spot};

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub grid: Grid,
    pub rules: Rules,
    /// Ends may be walls, and then count as open.
    pub starts: Vec<Spot>,
    pub goals: Vec<Spot>,
    /// On the moves or on the cost, whichever the rule counts.
    pub limit: Option<f64>,
    /// Cells of any kind, to get as near to as can be.
    pub aims: Vec<Spot>,
}

fn cells(spots: &[Spot]) -> impl Iterator<Item = Cell> {
    spots.iter().map(|&spot| spot.into())
}

#[track_caller]
fn assert_close(got: Option<f64>, expected: Option<f64>, trial: &Trial) {
    let close = got.zip(expected).is_some_and(|(a, b)| (a - b).abs() <= 1e-12 * b);
    assert!(close || got == expected, "{got:?} is not {expected:?} in {trial:?}");
}

pub(crate) fn movement(rules: &Rules) -> Movement {
    let Rules { k, side_walls, price, facing, arrive } = rules;
    let cuts = [Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
    Movement::new()
        .with_run_limit((*k).try_into().unwrap())
        .with_diagonals(side_walls.map_or(Diagonals::Off, |walls| cuts[walls]))
        .with_turn_cost(price.map(|price| TurnCost::new(price as f64 / 1000.0).unwrap()))
        .with_facing(facing.iter().map(|&way| Direction::CLOCKWISE[way]))
        .with_arrive(arrive.iter().map(|&way| Direction::CLOCKWISE[way]))
}

impl Trial {
    fn query(&self) -> Query {
        let price = self.rules.price;
        let mut ends = cells(&self.starts).chain(cells(&self.goals));
        Query::new()
            .with_starts(cells(&self.starts))
            .with_goals(cells(&self.goals))
            .with_movement(movement(&self.rules))
            .with_blocked_ends(ends.any(|end| !self.grid.is_open(end)))
            .with_max_cost(self.limit.filter(|_| price.is_some()))
            .with_max_moves(self.limit.filter(|_| price.is_none()).map(|limit| limit as u32))
    }

    /// Gives the score of the best route.
    pub(crate) fn verify(&self, solvers: &mut [Solver]) -> Option<Score> {
        let (Self { grid, rules, .. }, query) = (self, self.query());
        let is_open = |spot| {
            grid.is_open(Cell::from(spot))
                || self.starts.contains(&spot)
                || self.goals.contains(&spot)
        };
        let row = |row| Vec::from_iter((0..grid.cols()).map(|col| is_open((row, col))));
        let open = Vec::from_iter((0..grid.rows()).map(row));
        let scores = rules.scores(&open, &self.starts);
        let within =
            |score: &Score| self.limit.is_none_or(|limit| rules.cost(*score) <= limit + 1e-10);
        let score_of = |cell: Cell| scores[cell.row][cell.col].filter(within);
        let cost_of = |cell: Cell| score_of(cell).map(|score| rules.cost(score));
        let best = cells(&self.goals).filter_map(score_of).min();
        let cost = best.map(|score| rules.cost(score));

        let mut routes = Vec::new();
        for solver in solvers {
            assert_close(solver.cost(grid, &query).unwrap(), cost, self);

            let outcome = solver.route(grid, &query).unwrap();
            assert_eq!(outcome.found().map(|route| self.walk(&open, route)), best, "{self:?}");
            assert_eq!(outcome == Outcome::OverLimit, best.is_none() && self.limit.is_some());
            assert!(outcome.route().is_none_or(|route| query.goals().contains(&route.end())));
            let any = solver.route(grid, &query.clone().with_any_route(true)).unwrap();
            assert_close(any.found().map(|route| rules.cost(self.walk(&open, route))), cost, self);

            let field = solver.cost_field(grid, &query).unwrap();
            let mut rows = vec![0.0; grid.rows() * grid.cols()];
            field.copy_rows(0, &mut rows);
            for (cell, copied) in grid.cells().zip(rows) {
                assert_close(field.cost(cell), cost_of(cell), self);
                assert_eq!(copied, field.cost(cell).unwrap_or(-1.0));
            }
            let mut below = vec![0.0; grid.cols()];
            field.copy_rows(usize::MAX, &mut below);
            assert!(below.iter().all(|&cost| cost == -1.0));
            assert!(field.reached().all(|(cell, cost)| field.cost(cell) == Some(cost)));
            assert_eq!(field.reached_count(), grid.cells().filter_map(cost_of).count());
            let highest = grid.cells().filter_map(cost_of).fold(0.0, f64::max);
            assert_close(Some(field.highest()), Some(highest), self);
            assert_eq!(field.as_moves().is_some(), rules.price.is_none());
            for (field, aim) in field.as_moves().into_iter().zip(cells(&self.aims)) {
                let route = solver.route_in(field, aim);
                assert_eq!(route.map(|route| self.walk(&open, &route)), score_of(aim), "{self:?}");
            }

            // Under blocked ends the aims would be opened too.
            let nearest = (!self.aims.is_empty() && !query.blocked_ends()).then(|| {
                let gap = |from: Cell| cells(&self.aims).map(|aim| aim.manhattan(from)).min();
                let expected =
                    grid.cells().filter_map(|cell| Some((gap(cell), score_of(cell)?))).min();
                let aiming = query.clone().with_goals(cells(&self.aims)).with_nearest(true);
                let outcome = solver.route(grid, &aiming).unwrap();
                let route = outcome.route().expect("staying is always in reach");
                let stay = cells(&self.starts).map(gap).min().unwrap();
                if expected.is_none_or(|(least, _)| stay < least) {
                    // Even the last rotation is over the limit there, so the route goes without.
                    assert_eq!((gap(route.end()), route.moves(), route.cost()), (stay, 0, 0.0));
                    assert_eq!(outcome.found(), None);
                } else {
                    let got = (gap(route.end()), self.walk(&open, route));
                    assert_eq!(Some(got), expected, "{self:?}");
                    assert_eq!(outcome.found().is_some(), got.0 == Some(0));
                }
                outcome
            });
            routes.push((outcome, any, nearest));
        }
        assert!(routes.iter().all(|found| *found == routes[0]), "back ends differ in {self:?}");
        best
    }

    /// The score of a route, which must be legal and describe itself rightly.
    fn walk(&self, open: &[Vec<bool>], route: &Route) -> Score {
        let stops = Vec::from_iter(route.waypoints().iter().map(|cell| (cell.row, cell.col)));
        let score = self.rules.walk(open, &stops);
        let score = score.unwrap_or_else(|| panic!("{route:?} breaks a rule in {self:?}"));
        assert!(self.starts.contains(&stops[0]));
        assert_close(Some(route.cost()), Some(self.rules.cost(score)), self);
        let Score(_, distance, degrees) =
            Rules { price: Some(0), ..self.rules.clone() }.walk(open, &stops).unwrap();
        assert_close(Some(route.distance()), Some(distance.cells()), self);
        assert_eq!(u64::from(route.rotation()), degrees, "{route:?}");
        assert_eq!(route.cells().count(), route.length() + 1);
        assert!(self.rules.price.is_some() || route.turns() as u64 == score.2);
        score
    }
}
