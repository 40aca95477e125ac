//! The library's models of the mistakes.

use std::collections::{HashSet, VecDeque};

use dashgrid::format::Case;
use dashgrid::generate::{Family, Recipe};
use dashgrid::mistakes::{Mistake, Model, ModelError, Stop};
use dashgrid::{Cell, Direction, Endpoint, Grid, QueryError, RunLimit};

use crate::common::oracle;

fn generated(family: Family, rows: usize, cols: usize, k: u64) -> Case {
    let map = Recipe::new(family, rows, cols).generate().unwrap();
    Case::new(map.grid, RunLimit::new(k).unwrap(), map.start, map.goal)
}

fn small_cases() -> impl Iterator<Item = Case> {
    let sizes = |&family| [1, 3, 9].map(|k| generated(family, 6, 7, k));
    Family::ALL.iter().flat_map(sizes)
}

fn true_layers(Case { grid, run_limit, start, .. }: &Case) -> oracle::Table<u32> {
    let open: Vec<bool> = grid.cells().map(|cell| grid.is_open(cell)).collect();
    let open: Vec<Vec<bool>> = open.chunks(grid.cols()).map(Vec::from).collect();
    oracle::moves(&open, run_limit.get(), &[(start.row, start.col)])
}

fn is_answered_wrongly(model: Model, case: &Case) -> bool {
    let right = true_layers(case)[case.goal.row][case.goal.col].map_or(-1, i64::from);
    model.run(case).unwrap().answer().is_some_and(|answer| answer != right)
}

#[test]
fn the_right_and_the_slow_models_have_the_true_layers() {
    let slow = Model::all().filter(|model| model.mistakes().all(Mistake::is_only_slow));
    for model in slow.chain([Model::RIGHT]) {
        for case in small_cases() {
            let (run, layers) = (model.run(&case).unwrap(), true_layers(&case));
            for cell in case.grid.cells() {
                assert_eq!(run.moves(cell), layers[cell.row][cell.col], "{model:?}, {case:?}");
            }
            assert_eq!(run.moves(Cell::new(0, 7)).or(run.moves(Cell::new(6, 0))), None);
        }
    }
}

#[test]
fn every_mistake_shows_on_its_counterexample() {
    assert_eq!(HashSet::<&str>::from_iter(Mistake::ALL.iter().map(|m| m.name())).len(), 15);
    for &mistake in Mistake::ALL {
        let (model, case) = (Model::of(mistake), mistake.counterexample());
        assert_eq!(Vec::from_iter(model.mistakes()), [mistake]);
        let (wrong, right) = (model.run(&case).unwrap(), model.mended().run(&case).unwrap());
        let is_slow = mistake.is_only_slow();
        assert_eq!(is_answered_wrongly(model, &case), !is_slow, "{mistake}");
        assert_eq!(wrong.first_difference(&right).is_some(), !is_slow, "{mistake}");
        assert!(!is_slow || wrong.work() > 4 * right.work(), "{mistake}");
        for (label, form) in Model::forms(mistake) {
            let shows = form.run(&case).unwrap().work() > 2 * right.work();
            assert!(if is_slow { shows } else { is_answered_wrongly(form, &case) }, "{label}");
        }
    }
}

#[test]
fn no_counterexample_has_fewer_cells() {
    let wrong = Mistake::ALL.iter().filter(|mistake| !mistake.is_only_slow());
    for &mistake in wrong {
        // A counterexample shows every form, so the last, which is the rarest, sets its size.
        let model = Model::forms(mistake).last().map_or(Model::of(mistake), |form| form.1);
        let fewest = mistake.counterexample().grid.cells().count();
        let sizes = (1..fewest).flat_map(|rows| (1..=(fewest - 1) / rows).map(move |c| (rows, c)));
        for (rows, cols) in sizes {
            for walls in 0..1 << (rows * cols) {
                let is_open = |cell: Cell| walls >> (cell.row * cols + cell.col) & 1 == 0;
                let grid = Grid::from_fn(rows, cols, is_open).unwrap();
                let open: Vec<Cell> = grid.cells().filter(|&c| is_open(c)).collect();
                for k in (1..=rows.max(cols) as u64).flat_map(RunLimit::new) {
                    for (&start, &goal) in
                        open.iter().flat_map(|a| open.iter().map(move |b| (a, b)))
                    {
                        let case = Case::new(grid.clone(), k, start, goal);
                        assert!(
                            start == goal || !is_answered_wrongly(model, &case),
                            "{mistake}: {case:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_first_difference_is_the_soonest_and_not_the_topmost() {
    let mut case = generated(Family::Open, 5, 1, 2);
    (case.start, case.goal) = (case.goal, case.start);
    let [right, wrong] =
        [Model::RIGHT, Model::of(Mistake::KOffByOne)].map(|m| m.run(&case).unwrap());
    assert_eq!(wrong.first_difference(&right), Some(Cell::new(2, 0)));
}

/// How a student's loop over a ray's cells is written.
#[derive(Clone, Copy)]
struct Habits {
    /// Given the layers of the cell and of the ray's origin.
    ends: fn(u32, u32) -> bool,
    queues_again: bool,
    idles: bool,
    ignores_k: bool,
}

const RIGHT: Habits =
    Habits { ends: |a, b| a <= b, queues_again: false, idles: false, ignores_k: false };

/// Really does the work that the models only count: each cell's scans, queueings and idle steps.
fn efforts(case: &Case, habits: Habits) -> Vec<[u64; 3]> {
    let (grid, k) = (&case.grid, case.run_limit.get() as isize);
    let at = |cell: Cell| cell.row * grid.cols() + cell.col;
    let mut layers = vec![u32::MAX; grid.rows() * grid.cols()];
    let mut efforts = vec![[0; 3]; layers.len()];
    (layers[at(case.start)], efforts[at(case.start)][1]) = (0, 1);
    let mut queue = VecDeque::from([case.start]);
    while let Some(from) = queue.pop_front() {
        for (down, across) in [(-1, 0), (0, -1), (1, 0), (0, 1)] {
            for length in 1..=if habits.ignores_k { isize::MAX } else { k } {
                let row = from.row.wrapping_add_signed(down * length);
                let cell = Cell::new(row, from.col.wrapping_add_signed(across * length));
                if habits.idles && !grid.contains(cell) {
                    efforts[at(from)][2] += 1;
                    continue;
                }
                if !grid.is_open(cell) || (habits.ends)(layers[at(cell)], layers[at(from)]) {
                    break;
                }
                efforts[at(cell)][0] += 1;
                if length <= k && (layers[at(cell)] == u32::MAX || habits.queues_again) {
                    layers[at(cell)] = layers[at(from)] + 1;
                    efforts[at(cell)][1] += 1;
                    queue.push_back(cell);
                }
            }
        }
    }
    efforts
}

#[test]
fn the_effort_counted_and_traced_is_that_of_the_real_searches() {
    let unpruned = Habits { ends: |_, _| false, ..RIGHT };
    let form = |mistake, number: usize| Model::forms(mistake)[number].1;
    for (model, habits) in [
        (Model::RIGHT, RIGHT),
        (form(Mistake::Rescans, 0), unpruned),
        (form(Mistake::Rescans, 1), Habits { ends: |a, b| a < b, ..RIGHT }),
        (Model::of(Mistake::MarksOnPop), Habits { queues_again: true, ..RIGHT }),
        (Model::of(Mistake::IdlesOffTheGrid), Habits { idles: true, ..RIGHT }),
        (form(Mistake::RaysIgnoreK, 0), Habits { ignores_k: true, ..unpruned }),
        (form(Mistake::RaysIgnoreK, 1), Habits { ignores_k: true, ..RIGHT }),
    ] {
        for case in small_cases() {
            let (run, real) = (model.run(&case).unwrap(), efforts(&case, habits));
            let counted = case.grid.cells().map(|cell| run.effort(cell));
            let counted = Vec::from_iter(counted.map(|e| [e.scans, e.queueings, e.idle_steps]));
            assert_eq!(counted, real, "{model:?}, {case:?}");

            let rays = model.trace(&case, usize::MAX).unwrap();
            let steps = rays.iter().map(|ray| match ray.stop {
                Stop::Edge { idle_steps } => ray.length as u64 + idle_steps,
                _ => ray.length as u64,
            });
            assert_eq!(steps.sum::<u64>(), run.work(), "{model:?}, {case:?}");
            assert!(rays.iter().all(|ray| ray.missed.is_empty() && ray.strays.is_empty()));
            assert_eq!(model.trace(&case, 3).unwrap(), rays[..3]);
        }
    }
}

#[test]
fn a_trace_shows_the_ray_that_loses_a_cell_in_the_orders_that_do() {
    let case = Mistake::StopsAtVisited.counterexample();
    let models = Vec::from_iter(Model::of(Mistake::StopsAtVisited).in_every_order());
    assert_eq!(HashSet::<_>::from_iter(models.iter().map(Model::order)).len(), 24);
    for model in models {
        let place = |wanted| model.order().iter().position(|&way| way == wanted);
        let is_caught = place(Direction::Right) < place(Direction::Down);
        assert_eq!(is_answered_wrongly(model, &case), is_caught);
        let [wrong, right] = [model, model.mended()].map(|model| model.trace(&case, 99).unwrap());
        let culprit = wrong.iter().zip(&right).find(|(ray, _)| !ray.missed.is_empty());
        assert_eq!(culprit.is_some(), is_caught);
        if let Some((ray, mended)) = culprit {
            assert_eq!((ray.stop, &ray.missed), (Stop::Visited(Cell::new(1, 1)), &mended.queued));
        }
    }
}

#[test]
fn both_forms_of_k_off_by_one_show_on_its_counterexample() {
    let case = Mistake::KOffByOne.counterexample();
    let first_rays = Model::forms(Mistake::KOffByOne).into_iter().map(|(_, model)| {
        assert!(is_answered_wrongly(model, &case), "{model:?}");
        let ray = model.trace(&case, 1).unwrap().remove(0);
        (ray.missed, ray.strays)
    });
    let expected = [(vec![Cell::new(0, 1)], vec![]), (vec![], vec![Cell::new(0, 2)])];
    assert_eq!(Vec::from_iter(first_rays), expected);
}

#[test]
fn a_large_grid_is_answered_or_refused() {
    let largest = generated(Family::Sealed, 1024, 1024, u64::MAX);
    for &mistake in Mistake::ALL {
        match (mistake, Model::of(mistake).run(&largest)) {
            (Mistake::ExactlyK | Mistake::DepthFirst, Err(ModelError::TooSlow)) => {}
            (Mistake::Rescans, Ok(run)) => assert!(run.work() > 2_000_000_000),
            (_, run) => assert!(run.is_ok() && mistake != Mistake::DepthFirst, "{mistake}"),
        }
    }
    assert_eq!(
        Model::RIGHT.run(&generated(Family::Open, 1025, 1024, 1)),
        Err(ModelError::TooLarge)
    );
}

#[test]
fn an_end_that_is_not_open_is_an_error() {
    let mut case = Mistake::JumpsWalls.counterexample();
    for (goal, error) in [(1, QueryError::OnWall as fn(_, _) -> _), (3, QueryError::Outside)] {
        case.goal = Cell::new(0, goal);
        assert_eq!(Model::RIGHT.run(&case), Err(error(Endpoint::Goal, case.goal).into()));
    }
}
