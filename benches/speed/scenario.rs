//! A map with its queries: from Moving AI's files, or generated.

use std::path::Path;

use dashgrid::format::{ListOptions, Map, QueryList};
use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Grid};

use crate::stopwatch::race;

/// Finds the cost from a start to a goal.
pub(crate) type Search<'a> = &'a mut dyn FnMut(Cell, Cell) -> Option<f64>;

pub(crate) struct Scenario {
    pub name: String,
    pub grid: Grid,
    pub pairs: Vec<(Cell, Cell)>,
}

impl Scenario {
    /// Queries between open cells all over `grid`.
    pub(crate) fn scattered(name: &str, grid: Grid, queries: usize) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let cells = (1..).map(|n: usize| n * n % 1_000_003 * 7919 % (rows * cols));
        let mut open = cells.map(|at| Cell::new(at / cols, at % cols)).filter(|&c| grid.is_open(c));
        let pairs = std::iter::from_fn(|| open.next().zip(open.next())).take(queries).collect();
        Self { name: name.to_owned(), grid, pairs }
    }

    /// Each search's seconds a query, over `count` queries. Their answers must all be the same.
    pub(crate) fn race<const N: usize>(&self, count: usize, searches: [Search; N]) -> [f64; N] {
        // Queries are taken at even intervals, since a scenario is sorted by length.
        let answered = |&(start, goal)| (start, goal, searches[0](start, goal));
        let cases = &Vec::from_iter(sample(&self.pairs, count).map(answered));
        let mut runs = searches.map(|search| {
            move || {
                for &(start, goal, expected) in cases {
                    let found = search(start, goal);
                    let error = found.unwrap_or(-1.0) - expected.unwrap_or(-1.0);
                    assert!(
                        error.abs() < 1e-5,
                        "{}, {start} to {goal}: {found:?} or {expected:?}",
                        self.name
                    );
                }
            }
        });
        race(runs.each_mut().map(|run| run as _)).map(|seconds| seconds / cases.len() as f64)
    }
}

/// Up to `count` items, each from the middle of an equal share.
pub(crate) fn sample<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |share| &items[(2 * share + 1) * items.len() / (2 * count)])
}

pub(crate) fn generated() -> Vec<Scenario> {
    [Family::Random, Family::Rooms, Family::Maze].map(|family| scattered(family, 1000)).into()
}

/// A 511×511 map, with queries all over it.
pub(crate) fn scattered(family: Family, queries: usize) -> Scenario {
    let grid = Recipe::new(family, 511, 511).with_seed(1).generate().unwrap().grid;
    Scenario::scattered(&family.to_string(), grid, queries)
}

pub(crate) fn read_folder(folder: &Path) -> Vec<Scenario> {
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
    let list = QueryList::open(scenario, &grid, coords, &ListOptions::default()).unwrap();
    let open = |point| list.coords.cell(point, &grid).ok().filter(|&cell| grid.is_open(cell));
    let pairs = list.queries.iter().filter_map(|q| open(q.start).zip(open(q.goal))).collect();
    Scenario { name: name.to_owned(), grid, pairs }
}
