//! Many queries on one map: Moving AI maps with their scenarios, or generated ones.

use std::path::Path;

use dashgrid::format::{Map, QueryList};
use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Grid, Query, RunLimit, Solver};

use crate::baselines::general::{self, General};
use crate::baselines::{AStar, Bfs};
use crate::stopwatch::{Micros, Ratios, race};

/// Queries are taken at even intervals, since a scenario is sorted by length.
const QUERIES: usize = 200;
const GENERAL_QUERIES: usize = 8;
const FIELDS: usize = 20;
/// Under this many seconds a query, either search is too quick to matter.
const NOTICEABLE: f64 = 10e-6;

pub struct Scenario {
    pub name: String,
    pub grid: Grid,
    pub pairs: Vec<(Cell, Cell)>,
}

#[derive(Default)]
struct Summary {
    moves: Ratios,
    noticeable: Ratios,
    by_k: [Ratios; 3],
    general: Ratios,
    route: Ratios,
    field: Ratios,
}

pub fn run(folder: Option<&Path>) {
    println!("\n## Many queries on one map (µs a query)\n");
    println!(
        "| Map, k | dashgrid | Flat BFS | A* | Ratio | pathfinding ratio | Route ratio | Field ratio |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut summary = Summary::default();
    let run_limits = [RunLimit::ONE, RunLimit::new(8).unwrap(), RunLimit::UNLIMITED];
    for scenario in folder.map_or_else(generated, read_folder) {
        for (column, run_limit) in run_limits.into_iter().enumerate() {
            measure(&scenario, run_limit, column, &mut summary);
        }
    }
    println!("\n- Fewest moves, against the better baseline: {}", summary.moves);
    for (run_limit, ratios) in run_limits.iter().zip(&summary.by_k) {
        println!("  - at k = {run_limit}: {ratios}");
    }
    println!("  - where the baseline takes over 10 µs: {}", summary.noticeable);
    println!("- Fewest moves, against the pathfinding crate: {}", summary.general);
    println!("- The best route, against the flat BFS's count: {}", summary.route);
    println!("- A whole field, against the flat BFS: {}", summary.field);
}

fn measure(scenario: &Scenario, run_limit: RunLimit, column: usize, summary: &mut Summary) {
    let Scenario { name, grid, pairs } = scenario;
    let k = run_limit.get().min(Grid::MAX_SIDE as u64) as usize;
    let (mut bfs, mut astar) = (Bfs::new(grid), AStar::new(grid, k));
    let (mut solver, mut router) = (Solver::new(), Solver::new());
    let query = |start, goal| Query::between(start, goal).with_run_limit(run_limit);
    let answered = |&(start, goal)| (start, goal, bfs.fewest_moves(start, goal, k));
    let cases = Vec::from_iter(sample(pairs, QUERIES).map(answered));
    let check = |count: usize, search: &mut dyn FnMut(Cell, Cell) -> Option<u32>| {
        for &(start, goal, moves) in sample(&cases, count) {
            assert_eq!(search(start, goal), moves, "{name}: {start} to {goal}");
        }
    };

    let [ours, route, flat, guided] = race([
        &mut || check(QUERIES, &mut |s, g| solver.fewest_moves(grid, &query(s, g)).unwrap()),
        &mut || {
            check(QUERIES, &mut |s, g| {
                Some(router.route(grid, &query(s, g)).unwrap().route()?.moves())
            })
        },
        &mut || check(QUERIES, &mut |s, g| bfs.fewest_moves(s, g, k)),
        &mut || check(QUERIES, &mut |s, g| astar.fewest_moves(s, g)),
    ])
    .map(|seconds| seconds / cases.len() as f64);

    let theirs = General::new(grid, k);
    let few = || sample(&cases, GENERAL_QUERIES);
    let [ours_few, their_bfs, their_astar] = race([
        &mut || {
            check(GENERAL_QUERIES, &mut |s, g| solver.fewest_moves(grid, &query(s, g)).unwrap())
        },
        &mut || few().for_each(|&(s, g, moves)| general::check(theirs.bfs(s, g), moves)),
        &mut || few().for_each(|&(s, g, moves)| general::check(theirs.astar(s, g), moves)),
    ]);

    let [our_field, flat_field] = race([
        &mut || check(FIELDS, &mut |s, g| solver.field(grid, &query(s, g)).unwrap().moves(g)),
        &mut || {
            check(FIELDS, &mut |s, g| {
                bfs.field(s, k);
                bfs.moves(g)
            })
        },
    ]);

    let (name, better) = (format!("{name}, {run_limit}"), flat.min(guided));
    summary.by_k[column].add(&name, better, ours);
    if better > NOTICEABLE {
        summary.noticeable.add(&name, better, ours);
    }
    println!(
        "| {name:28} | {:>6} | {:>6} | {:>6} | {:5.1} | {:6.0} | {:5.1} | {:5.1} |",
        Micros(ours),
        Micros(flat),
        Micros(guided),
        summary.moves.add(&name, better, ours),
        summary.general.add(&name, their_bfs.min(their_astar), ours_few),
        summary.route.add(&name, flat, route),
        summary.field.add(&name, flat_field, our_field),
    );
}

/// Up to `count` items, each from the middle of an equal share.
fn sample<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |share| &items[(2 * share + 1) * items.len() / (2 * count)])
}

fn generated() -> Vec<Scenario> {
    [Family::Random, Family::Rooms, Family::Maze].map(|family| scattered(family, QUERIES)).into()
}

/// A 511×511 map, with queries between open cells all over it.
pub fn scattered(family: Family, queries: usize) -> Scenario {
    const SIDE: usize = 511;
    let grid = Recipe::new(family, SIDE, SIDE).with_seed(1).generate().unwrap().grid;
    let cells = (1..).map(|n: usize| n * n % 1_000_003 * 7919 % (SIDE * SIDE));
    let mut open = cells.map(|at| Cell::new(at / SIDE, at % SIDE)).filter(|&c| grid.is_open(c));
    let pairs = std::iter::from_fn(|| open.next().zip(open.next())).take(queries).collect();
    Scenario { name: family.to_string(), grid, pairs }
}

fn read_folder(folder: &Path) -> Vec<Scenario> {
    let entries = folder.read_dir().unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    let with_extension = |wanted| paths.iter().filter(move |p| p.extension() == Some(wanted));
    let scenario = |map: &Path| {
        let name = map.file_stem()?.to_str()?;
        let belongs = |scen: &&std::path::PathBuf| {
            let rest = scen.file_name().and_then(|file| file.to_str()?.strip_prefix(name));
            rest.is_some_and(|rest| rest.starts_with(['.', '-']))
        };
        Some(read_scenario(name, map, with_extension("scen".as_ref()).find(belongs)?))
    };
    with_extension("map".as_ref()).filter_map(|map| scenario(map)).collect()
}

/// Published scenarios put some ends on walls; those queries are left out.
fn read_scenario(name: &str, map: &Path, scenario: &Path) -> Scenario {
    let Map { grid, coords, .. } = Map::open(map).unwrap();
    let list = QueryList::open(scenario, &grid, coords).unwrap();
    let open = |point| list.coords.cell(point, &grid).ok().filter(|&cell| grid.is_open(cell));
    let pairs = list.queries.iter().filter_map(|q| open(q.start).zip(open(q.goal))).collect();
    Scenario { name: name.to_owned(), grid, pairs }
}
