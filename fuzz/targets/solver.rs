//! Every way of moving against plain Dijkstra, on every back end: costs, routes and fields.
#![no_main]

#[path = "../../tests/common/dijkstra.rs"]
mod dijkstra;
#[path = "../../tests/common/verify.rs"]
mod verify;

use dashgrid::{Grid, Solver};
use dijkstra::Rules;
use verify::{Trial, movement};

/// Four tiles and a bit, and small enough for the oracle.
const MAX_SIDE: usize = 34;
/// So many queries on one grid repay its graph of subgoals.
const REPEATS: usize = 40;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[rows, cols, k, limit, kind, price, facing, arrive], data)) =
        data.split_first_chunk()
    else {
        return;
    };
    let Some((spots, walls)) = data.split_first_chunk::<10>() else { return };
    let [rows, cols] = [rows, cols].map(|side| usize::from(side) % MAX_SIDE + 1);
    let flag = |bit: u8| kind >> bit & 1 == 1;

    let side_walls = usize::from(kind % 4).checked_sub(1);
    let headings = |set: u8, given: bool| {
        let allowed = |way: usize| given && (side_walls.is_some() || way.is_multiple_of(2));
        (0..8).filter(|&way| set >> way & 1 == 1 && allowed(way)).collect()
    };
    let rules = Rules {
        k: if k == u8::MAX { u64::MAX } else { u64::from(k) % MAX_SIDE as u64 + 1 },
        side_walls,
        price: flag(2).then_some(i64::from(price / 4).pow(3)),
        facing: headings(facing, flag(2) && flag(3)),
        arrive: headings(arrive, flag(2) && flag(4)),
    };

    let spot =
        |nth: usize| (usize::from(spots[2 * nth]) % rows, usize::from(spots[2 * nth + 1]) % cols);
    let ends =
        |first: usize, two: bool| Vec::from_iter((first..=first + usize::from(two)).map(spot));
    let (starts, goals) = (ends(0, flag(5)), ends(2, flag(6)));
    let grid = Grid::from_fn(rows, cols, |cell| {
        let (at, spot) = (cell.row * cols + cell.col, (cell.row, cell.col));
        let is_wall = walls.get(at / 8).is_some_and(|bits| bits >> (at % 8) & 1 == 1);
        !is_wall || !flag(7) && (starts.contains(&spot) || goals.contains(&spot))
    });
    let limit = (limit < 64).then_some(f64::from(limit) / 2.0);
    let trial = Trial { grid: grid.unwrap(), rules, starts, goals, limit, aims: vec![spot(4)] };

    let mut solvers = [Solver::new(), Solver::portable()];
    trial.verify(&mut solvers);
    let pair = dashgrid::Query::between(spot(0).into(), spot(2).into());
    let pair = pair.with_movement(movement(&trial.rules));
    let first = Solver::new().cost(&trial.grid, &pair);
    for solver in &mut solvers {
        (0..REPEATS).for_each(|_| assert_eq!(solver.cost(&trial.grid, &pair), first));
    }
});
