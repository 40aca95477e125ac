//! Compares each kind of answer with its oracle.

use dashgrid::{Cell, Grid, Outcome, Query, Route, RunLimit, Solver};

use crate::common::oracle::{self, Cost, Spot, Table};

/// One solver for each back end. Tests reuse them, so that stale working memory would show.
pub(crate) fn solvers() -> [Solver; 2] {
    [Solver::new(), Solver::portable()]
}

pub(crate) fn cell((row, col): Spot) -> Cell {
    Cell::new(row, col)
}

/// One map, as the oracles and as the solver take it.
#[derive(Clone)]
pub(crate) struct Map {
    pub open: Vec<Vec<bool>>,
    pub grid: Grid,
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.grid.fmt(f)
    }
}

impl Map {
    pub(crate) fn from_fn(rows: usize, cols: usize, mut is_open: impl FnMut(Spot) -> bool) -> Self {
        let open = (0..rows).map(|row| (0..cols).map(|col| is_open((row, col))).collect());
        let open = Vec::from_iter(open);
        Self { grid: Grid::from_rows(&open).unwrap(), open }
    }

    pub(crate) fn from_grid(grid: &Grid) -> Self {
        Self::from_fn(grid.rows(), grid.cols(), |spot| grid.is_open(cell(spot)))
    }

    /// Rows of `.` and `#`, separated by blanks.
    pub(crate) fn parse(text: &str) -> Self {
        let rows = Vec::from_iter(text.split_whitespace().map(str::as_bytes));
        Self::from_fn(rows.len(), rows[0].len(), |(row, col)| rows[row][col] == b'.')
    }

    pub(crate) fn spots(&self) -> impl Iterator<Item = Spot> + '_ {
        (0..self.grid.rows()).flat_map(|row| (0..self.grid.cols()).map(move |col| (row, col)))
    }

    pub(crate) fn open_spots(&self) -> Vec<Spot> {
        self.spots().filter(|&(row, col)| self.open[row][col]).collect()
    }
}

pub(crate) fn query(k: u64, starts: &[Spot], goals: &[Spot]) -> Query {
    Query::new()
        .with_starts(starts.iter().copied().map(cell))
        .with_goals(goals.iter().copied().map(cell))
        .with_run_limit(RunLimit::new(k).unwrap())
}

pub(crate) fn best<T: Copy + Ord>(table: &Table<T>, cells: &[Cell]) -> Option<T> {
    cells.iter().filter_map(|cell| table[cell.row][cell.col]).min()
}

/// Naming each start twice changes no answer, but bypasses the shortcuts for a single pair.
fn with_and_without_shortcuts(query: &Query) -> [Query; 2] {
    [query.clone(), query.clone().with_starts(query.starts().repeat(2))]
}

#[track_caller]
pub(crate) fn check_moves(solvers: &mut [Solver], map: &Map, query: &Query, expected: Option<u32>) {
    for query in with_and_without_shortcuts(query) {
        for solver in &mut *solvers {
            let moves = solver.fewest_moves(&map.grid, &query);
            assert_eq!(moves, Ok(expected), "{solver:?} {query:?} {map:?}");
        }
    }
}

#[track_caller]
pub(crate) fn check_field(solvers: &mut [Solver], map: &Map, query: &Query, moves: &Table<u32>) {
    let within = |moves: &u32| query.max_moves().is_none_or(|most| *moves <= most);
    let (mut expected, cols) = (moves.concat(), map.grid.cols());
    expected.iter_mut().for_each(|moves| *moves = moves.filter(within));
    for solver in solvers {
        let field = solver.field(&map.grid, query).unwrap();
        let mut listed = vec![None; expected.len()];
        field.reached().for_each(|(at, moves)| {
            assert_eq!(listed[at.row * cols + at.col].replace(moves), None, "{at} comes twice");
        });
        assert_eq!(listed, expected, "{solver:?} {query:?} {map:?}");
        for (row, expected) in expected.chunks(cols).enumerate() {
            let looked_up = (0..cols).map(|col| field.moves(Cell::new(row, col)));
            assert!(looked_up.eq(expected.iter().copied()), "row {row}: {query:?} {map:?}");
        }
        assert_eq!(field.reached_count(), expected.iter().flatten().count());
        assert_eq!(Some(field.deepest()), *expected.iter().max().unwrap());
    }
}

/// Walks a route, which must be legal and report its own cost, and gives that cost.
#[track_caller]
pub(crate) fn walk(map: &Map, query: &Query, route: &Route) -> Cost {
    let stops = Vec::from_iter(route.waypoints().iter().map(|cell| (cell.row, cell.col)));
    let cost = (route.moves(), route.length(), route.turns());
    let walked = oracle::walk(&map.open, query.run_limit().get(), &stops);
    assert_eq!(walked, Some(cost), "{route:?} {query:?} {map:?}");
    assert!(query.starts().contains(&route.start()));
    cost
}

/// The outcome that every back end gives.
#[track_caller]
pub(crate) fn same_route(solvers: &mut [Solver], map: &Map, query: &Query) -> Outcome {
    let outcome = solvers[0].route(&map.grid, query).unwrap();
    assert_eq!(solvers[1].route(&map.grid, query).as_ref(), Ok(&outcome), "{query:?} {map:?}");
    outcome
}

#[track_caller]
pub(crate) fn check_route(
    solvers: &mut [Solver],
    map: &Map,
    query: &Query,
    expected: Option<Cost>,
) {
    for query in with_and_without_shortcuts(query) {
        let any = same_route(solvers, map, &query.clone().with_any_route(true));
        match (&same_route(solvers, map, &query), &any, expected) {
            (Outcome::Found(best), Outcome::Found(any), Some(cost)) => {
                assert_eq!(walk(map, &query, best), cost, "{best:?} {query:?} {map:?}");
                assert_eq!(walk(map, &query, any).0, cost.0, "{any:?} {query:?} {map:?}");
                assert!(query.goals().contains(&best.end()) && query.goals().contains(&any.end()));
            }
            (Outcome::Unreachable, Outcome::Unreachable, None) if query.max_moves().is_none() => {}
            (Outcome::OverLimit, Outcome::OverLimit, None) if query.max_moves().is_some() => {}
            other => panic!("{other:?} {query:?} {map:?}"),
        }
    }
}
