//! How the cost goes with the size of the grid, the number of cases and the threads.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use dashgrid::format::{Case, Layout};
use dashgrid::generate::{Family, Generated, Recipe};
use dashgrid::{Cell, Diagonals, Grid, Movement, Query, RunLimit, Solver, TurnCost};

use crate::baselines::Bfs;
use crate::stopwatch::{Ratios, race};
use crate::workloads::edited;
use crate::{memory, scenario, workloads};

const BINARY: &str = env!("CARGO_BIN_EXE_dashgrid");

pub(crate) fn run() {
    println!("\n## Scaling\n");
    let folder = tempfile::tempdir().unwrap();
    short_queries();
    ten_times_the_cells();
    pillars();
    tiny_cases(folder.path());
    threads(folder.path());
    largest(folder.path());
}

/// The same walls repeat every 64 cells, so a query has the same answer in every block.
fn short_queries() {
    const BLOCK: usize = 64;
    const QUERIES: usize = 10_000;
    let block = Recipe::new(Family::Random, BLOCK, BLOCK).with_seed(1).generate().unwrap().grid;
    let limited = |query: Query| query.with_run_limit(RunLimit::new(3).unwrap()).with_max_moves(3);

    // A start, a goal three moves away, and the cells in range.
    let mut bfs = Bfs::new(&block);
    let square = |side: std::ops::Range<usize>| {
        side.clone().flat_map(move |row| side.clone().map(move |col| Cell::new(row, col)))
    };
    let open_cells = || square(0..BLOCK).filter(|&cell| block.is_open(cell));
    let errand = |start: Cell| {
        bfs.field(start, 3);
        let goal = open_cells().find(|&cell| bfs.moves(cell) == Some(3))?;
        Some((start, goal, open_cells().filter(|&c| bfs.moves(c).is_some_and(|m| m <= 3)).count()))
    };
    let errands = Vec::from_iter(square(10..54).filter(|&c| block.is_open(c)).filter_map(errand));

    for (kind, ranges) in [("queries", false), ("ranges", true)] {
        let on_grid = |side: usize, used_side: usize| {
            let repeated =
                |cell: Cell| block.is_open(Cell::new(cell.row % BLOCK, cell.col % BLOCK));
            let mut grid = Grid::from_fn(side, side, repeated).unwrap();
            let (mut solver, errands, blocks) = (Solver::new(), &errands, used_side / BLOCK);
            move || {
                for (n, &(start, goal, in_range)) in
                    errands.iter().cycle().take(QUERIES).enumerate()
                {
                    let at = n * 2_654_435_761 % (blocks * blocks);
                    let corner = Cell::new(at / blocks * BLOCK, at % blocks * BLOCK);
                    let moved =
                        |cell: Cell| Cell::new(corner.row + cell.row, corner.col + cell.col);
                    grid.toggle(corner).unwrap();
                    let query = limited(Query::between(moved(start), moved(goal)));
                    if ranges {
                        assert_eq!(solver.field(&grid, &query).unwrap().reached_count(), in_range);
                    } else {
                        assert_eq!(solver.fewest_moves(&grid, &query), Ok(Some(3)));
                    }
                }
            }
        };
        let [small, local, all_over] =
            race([&mut on_grid(BLOCK, BLOCK), &mut on_grid(4096, 512), &mut on_grid(4096, 4096)]);
        println!(
            "- Three-move {kind}: {:.0} ns on 64×64; on 4096×4096, {:.2}× that in one 512×512 part \
             and {:.2}× all over",
            small / QUERIES as f64 * 1e9,
            local / small,
            all_over / small
        );
    }
}

/// Every row has corners, and a bar before the goal makes the search cover the hall.
fn pillars() {
    for (diagonals, any) in
        [Diagonals::Off, Diagonals::Clear].map(|it| [(it, false), (it, true)]).concat()
    {
        let movement = Movement::new().with_diagonals(diagonals).with_turn_cost(TurnCost::ZERO);
        let on = |side: usize| {
            let is_bar = |row, col| row == side - 4 && (col == 0 || col > side / 4);
            let is_open = |Cell { row, col }| (row % 4, col % 4) != (2, 2) && !is_bar(row, col);
            let (mut grid, mut solver) =
                (Grid::from_fn(side, side, is_open).unwrap(), Solver::new());
            let query = Query::between(Cell::new(0, 0), Cell::new(side - 1, side - 1));
            let query = query.with_movement(movement).with_any_route(any);
            move || assert!(solver.route(edited(&mut grid), &query).unwrap().found().is_some())
        };
        let [small, large] = race([&mut on(632), &mut on(2000)]);
        let (kind, ratio) = (if any { "Any" } else { "The best" }, large / small);
        println!(
            "- {kind} route among pillars, diagonals {diagonals:?}: {ratio:.1}× the time on ten times the cells"
        );
    }
}

fn ten_times_the_cells() {
    let mut growth = Ratios::default();
    let mut most = (0.0, String::new());
    for ((family, small), (_, large)) in
        workloads::families(1000).iter().zip(&workloads::families(3162))
    {
        for k in workloads::RUN_LIMITS {
            let on = |map: &Generated| {
                let (mut grid, query) =
                    (map.grid.clone(), workloads::query(map.start, map.goal, k));
                let moves = Bfs::new(&grid).fewest_moves(map.start, map.goal, k);
                let mut solver = Solver::new();
                move || assert_eq!(solver.fewest_moves(edited(&mut grid), &query), Ok(moves))
            };
            let [small, large] = race([&mut on(small), &mut on(large)]);
            let name = format!("{family}, {k}");
            let ratio = growth.add(&name, large, small);
            if ratio > most.0 {
                most = (ratio, name);
            }
        }
    }
    println!(
        "- The search's time on ten times the cells: {growth}; most {:.2}× ({})",
        most.0, most.1
    );
}

fn tiny_cases(folder: &Path) {
    const CASES: u64 = 100_000;
    let tiny = |seed| Recipe::new(Family::Random, 5, 5).with_seed(seed).generate().unwrap();
    let path = folder.join("tiny.txt");
    let answers = write_cases(&path, (0..CASES).map(tiny), 2);
    let [seconds] = race([&mut || expect(&["solve".as_ref(), path.as_ref()], &answers)]);
    println!("- `solve` on 100,000 cases of 5×5: {:.2} µs each", seconds / CASES as f64 * 1e6);
}

fn threads(folder: &Path) {
    const K: usize = 3;
    let scenario::Scenario { grid, pairs, .. } = scenario::scattered(Family::Rooms, 10_000);
    let (map, queries) = (folder.join("map.txt"), folder.join("queries.txt"));
    let line = |(a, b): &(Cell, Cell)| format!("{} {} {} {}\n", a.row, a.col, b.row, b.col);
    std::fs::write(&map, grid.to_string()).unwrap();
    std::fs::write(&queries, String::from_iter(pairs.iter().map(line))).unwrap();
    let mut bfs = Bfs::new(&grid);
    let answers = String::from_iter(pairs.iter().map(|&(a, b)| answer(bfs.fewest_moves(a, b, K))));

    let batch = |threads: &str| {
        let options = format!("batch --coords=row-col0 -k{K} --threads={threads}");
        let args = options.split(' ').map(OsStr::new).chain([map.as_ref(), queries.as_ref()]);
        expect(&Vec::from_iter(args), &answers);
    };
    let [one, two] = race([&mut || batch("1"), &mut || batch("2")]);
    println!("- `batch` on 2 threads: {:.2}× as fast as on 1", one / two);
}

fn largest(folder: &Path) {
    const SIDES: [usize; 2] = [1000, 20_000];
    for (family, k) in [(Family::Random, 3), (Family::Rooms, 1000), (Family::Maze, 1)] {
        let [small, large] = SIDES.map(|side| {
            let path = folder.join(format!("{side}.txt"));
            let map = Recipe::new(family, side, side).with_seed(1).generate().unwrap();
            (write_cases(&path, [map], k), path)
        });
        let solve = |(answers, path): &(String, std::path::PathBuf)| {
            expect(&["solve".as_ref(), path.as_ref()], answers);
        };
        let times = race([&mut || solve(&small), &mut || solve(&large)]);
        let [per_small, per_large] = [0, 1].map(|i| times[i] / SIDES[i].pow(2) as f64);
        print!("- `solve` on 20,000×20,000, {family}, k = {k}: {:.2} s, ", times[1]);
        print!("{:.2}× the time a cell of 1000×1000", per_large / per_small);
        if let (Some(small), Some(large)) = (peak_bytes(&small), peak_bytes(&large)) {
            let (mebibytes, per_cell) =
                (small / f64::from(1 << 20), large / SIDES[1].pow(2) as f64);
            print!("; peak {per_cell:.2} bytes a cell (1000×1000: {mebibytes:.1} MiB)");
        }
        println!();
    }
}

/// Writes the cases, and gives the flat BFS's answers as `solve` prints them.
fn write_cases(path: &Path, maps: impl IntoIterator<Item = Generated>, k: usize) -> String {
    let mut file = BufWriter::new(File::create(path).unwrap());
    let write = |Generated { grid, start, goal, .. }| {
        let moves = Bfs::new(&grid).fewest_moves(start, goal, k);
        let case = Case::new(grid, RunLimit::new(k as u64).unwrap(), start, goal);
        case.write(&mut file, Layout::Codeforces).unwrap();
        answer(moves)
    };
    let answers = maps.into_iter().map(write).collect();
    file.flush().unwrap();
    answers
}

fn answer(moves: Option<u32>) -> String {
    format!("{}\n", moves.map_or(-1, i64::from))
}

fn expect(args: &[&OsStr], answers: &str) {
    let output = Command::new(BINARY).args(args).output().unwrap();
    assert!(output.stdout == answers.as_bytes(), "wrong answers from {args:?}");
}

/// The peak resident memory of `solve`, read from Linux while the command waits for more input.
fn peak_bytes((answers, path): &(String, std::path::PathBuf)) -> Option<f64> {
    use std::io::Read;
    use std::process::Stdio;

    let mut command = Command::new(BINARY);
    command.arg("solve").arg(path).arg("-");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut printed = vec![0; answers.len()];
    child.stdout.as_mut().unwrap().read_exact(&mut printed).unwrap();
    assert_eq!(printed, answers.as_bytes());
    let peak = memory::peak_bytes(child.id());
    child.wait().unwrap();
    peak
}
