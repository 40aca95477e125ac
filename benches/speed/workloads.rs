//! One search from corner to corner of 1000×1000, for each family and k.

use std::hint::black_box;

use dashgrid::generate::{Family, Generated, Recipe};
use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

use crate::baselines::Bfs;
use crate::baselines::general::{self, General};
use crate::stopwatch::{Micros, Ratios, race};

pub(crate) const RUN_LIMITS: [usize; 4] = [1, 3, 10, 1000];

pub(crate) fn families(side: usize) -> Vec<(&'static str, Generated)> {
    let recipe = |family| Recipe::new(family, side, side).with_seed(1);
    let random = |density| recipe(Family::Random).with_density(density);
    let recipes = [
        ("open", recipe(Family::Open)),
        ("sealed", recipe(Family::Sealed)),
        ("5% walls", random(0.05)),
        ("20% walls", random(0.2)),
        ("35% walls", random(0.35)),
        ("rooms", recipe(Family::Rooms)),
        ("maze", recipe(Family::Maze)),
        ("snake", recipe(Family::Snake)),
    ];
    recipes.map(|(name, recipe)| (name, recipe.generate().unwrap())).into()
}

pub(crate) fn query(start: Cell, goal: Cell, k: usize) -> Query {
    Query::between(start, goal).with_run_limit(RunLimit::new(k as u64).unwrap())
}

pub(crate) fn run() {
    println!("\n## 1000×1000, corner to corner (µs)\n");
    println!("| Map, k | Moves | dashgrid | Portable | Flat BFS | Ratio | pathfinding | Ratio |");
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let [mut flat, mut flat_portable, mut crates] = <[Ratios; 3]>::default();
    for (family, map) in families(1000) {
        for k in RUN_LIMITS {
            let (moves, [ours, portable, bfs]) =
                against_flat_bfs(&map.grid, [map.start, map.goal], k);
            let theirs = General::new(&map.grid, k);
            let [their_bfs, their_astar] =
                race([&mut || general::check(theirs.bfs(map.start, map.goal), moves), &mut || {
                    general::check(theirs.astar(map.start, map.goal), moves)
                }]);
            let (name, theirs) = (format!("{family}, {k}"), their_bfs.min(their_astar));
            flat_portable.add(&name, bfs, portable);
            println!(
                "| {name:15} | {:6} | {:>6} | {:>6} | {:>6} | {:7.1} | {:>7} | {:8.1} |",
                moves.map_or(-1, i64::from),
                Micros(ours),
                Micros(portable),
                Micros(bfs),
                flat.add(&name, bfs, ours),
                Micros(theirs),
                crates.add(&name, theirs, ours),
            );
        }
    }
    println!("\n- Against the flat BFS: {flat}");
    println!("- The portable back end against it: {flat_portable}");
    println!("- Against the pathfinding crate: {crates}");
    corridors();
}

/// Maps whose ways are one cell wide, where a tile holds the least.
pub(crate) fn corridors() {
    let mut ratios = Ratios::default();
    for seed in 1..=3 {
        let map = Recipe::new(Family::Maze, 1000, 1000).with_seed(seed).generate().unwrap();
        for k in RUN_LIMITS {
            let (_, [ours, _, bfs]) = against_flat_bfs(&map.grid, [map.start, map.goal], k);
            ratios.add(&format!("seed {seed}, {k}"), bfs, ours);
        }
    }
    println!("- Three mazes at each k, against the flat BFS: {ratios}");

    let mut ratios = Ratios::default();
    for family in [Family::Snake, Family::Spiral] {
        let map = Recipe::new(family, 1000, 1000).generate().unwrap();
        for k in 1..=4 {
            let (_, [ours, _, bfs]) = against_flat_bfs(&map.grid, [map.start, map.goal], k);
            ratios.add(&format!("{family}, {k}"), bfs, ours);
        }
    }
    println!("- Snake and spiral at k = 1 to 4, against the flat BFS: {ratios}");

    let (mut ratios, grid) = (Ratios::default(), zigzag());
    for k in RUN_LIMITS {
        let (_, [ours, _, bfs]) = against_flat_bfs(&grid, [Cell::new(0, 0), Cell::new(999, 0)], k);
        ratios.add(&format!("k = {k}"), bfs, ours);
    }
    println!("- A snake that bends at every second cell, against the flat BFS: {ratios}");
}

/// Square waves three rows high, joined at alternate ends.
fn zigzag() -> Grid {
    let is_open = |Cell { row, col }| match (row % 4, col % 4) {
        (3, _) => col == if row % 8 == 3 { 998 } else { 0 },
        (_, 0 | 2) | (2, 1) | (0, 3) => true,
        _ => false,
    };
    Grid::from_fn(1000, 999, is_open).unwrap()
}

/// The same walls as a solver has never seen them, so that a repeated query gains nothing from a graph.
pub(crate) fn edited(grid: &mut Grid) -> &Grid {
    for _ in 0..2 {
        grid.toggle(Cell::new(0, 0)).unwrap();
    }
    black_box(grid)
}

/// The answer, and the times of the best back end, the portable one and the flat BFS.
fn against_flat_bfs(grid: &Grid, [start, goal]: [Cell; 2], k: usize) -> (Option<u32>, [f64; 3]) {
    let (mut bfs, query) = (Bfs::new(grid), query(start, goal, k));
    let moves = bfs.fewest_moves(start, goal, k);
    let with = |mut solver: Solver| {
        let (mut grid, query) = (grid.clone(), &query);
        move || assert_eq!(solver.fewest_moves(edited(&mut grid), black_box(query)), Ok(moves))
    };
    let times = race([&mut with(Solver::new()), &mut with(Solver::portable()), &mut || {
        assert_eq!(bfs.fewest_moves(start, goal, black_box(k)), moves)
    }]);
    (moves, times)
}
