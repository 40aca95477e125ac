//! Both kernels against the plain oracles: moves, fields and routes.
#![no_main]

#[path = "../../tests/common/oracle.rs"]
mod oracle;

use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

/// Five tiles and a bit, and small enough for the oracles.
const MAX_SIDE: usize = 42;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[rows, cols, k, limit, a, b, c, d], walls)) = data.split_first_chunk() else {
        return;
    };
    let [rows, cols] = [rows, cols].map(|side| usize::from(side) % MAX_SIDE + 1);
    let k = if k == u8::MAX { u64::MAX } else { u64::from(k) % MAX_SIDE as u64 + 1 };
    let max_moves = (limit < 32).then_some(u32::from(limit));
    let [start, goal] =
        [(a, b), (c, d)].map(|(row, col)| (usize::from(row) % rows, usize::from(col) % cols));

    let mut open = vec![vec![true; cols]; rows];
    for (index, is_open) in open.iter_mut().flatten().enumerate() {
        let is_wall = walls.get(index / 8).is_some_and(|bits| bits >> (index % 8) & 1 == 1);
        *is_open = !is_wall || [start, goal].contains(&(index / cols, index % cols));
    }
    let allowed = |moves: &u32| max_moves.is_none_or(|most| *moves <= most);
    let layers = oracle::moves(&open, k, &[start]);
    let best = oracle::costs(&open, k, &[start])[goal.0][goal.1].filter(|cost| allowed(&cost.0));

    let grid = Grid::from_rows(&open).unwrap();
    let query = Query::between(Cell::new(start.0, start.1), Cell::new(goal.0, goal.1))
        .with_run_limit(RunLimit::new(k).unwrap())
        .with_max_moves(max_moves);
    for mut solver in [Solver::new(), Solver::portable()] {
        assert_eq!(solver.fewest_moves(&grid, &query), Ok(best.map(|cost| cost.0)));

        let field = solver.field(&grid, &query).unwrap();
        for (row, expected) in layers.iter().enumerate() {
            assert!(field.row(row).eq(expected.iter().map(|moves| moves.filter(allowed))));
        }

        let mut walked = |query: &Query| {
            let route = solver.route(&grid, query).unwrap().into_route()?;
            let stops = Vec::from_iter(route.waypoints().iter().map(|cell| (cell.row, cell.col)));
            assert_eq!((stops[0], stops[stops.len() - 1]), (start, goal));
            Some(oracle::walk(&open, k, &stops).expect("the route breaks a rule"))
        };
        assert_eq!(walked(&query), best);
        let any = walked(&query.clone().with_any_route(true));
        assert_eq!(any.map(|cost| cost.0), best.map(|cost| cost.0));
    }
});
