//! On tiny grids a solver never comes to jump, so the search is called directly.

#[path = "../../../../tests/common/dijkstra.rs"]
mod dijkstra;

use super::JumpPoints;
use super::metric::{Chebyshev, Manhattan, Octile};
use crate::model::Model;
use crate::search::backend::Cpu;
use crate::search::monitor::GoalFlood;
use crate::search::pair::ends::Pair;
use crate::search::plan::{Strategy, Wanted};
use crate::{Cell, Diagonals, Grid, Movement, Query, Route, RunLimit};
use dijkstra::Rules;

/// The cells lie across the corner of four tiles.
#[test]
fn every_pair_on_all_grids_of_3_by_4_cells() {
    let (mut jumps, mut flood) = (JumpPoints::default(), GoalFlood::default());
    for (walls, wide) in (0..1_u32 << 12).flat_map(|walls| [(walls, false), (walls, true)]) {
        let (rows, cols) = if wide { (3, 4) } else { (4, 3) };
        let is_open = |row: usize, col: usize| {
            row >= 6 && col >= 6 && walls >> ((row - 6) * cols + col - 6) & 1 == 0
        };
        let row = |row| Vec::from_iter((0..6 + cols).map(|col| is_open(row, col)));
        let open = Vec::from_iter((0..6 + rows).map(row));
        let grid = Grid::from_rows(&open).unwrap();
        let cells = (0..12).map(|at| Cell::new(6 + at / cols, 6 + at % cols));
        let cells = Vec::from_iter(cells.filter(|&cell| grid.is_open(cell)));

        for (side_walls, price) in [(None, None), (Some(0), None), (Some(0), Some(0))] {
            let rules = Rules { k: 1, side_walls, price, facing: vec![], arrive: vec![] };
            let (diagonals, find): (_, fn(&mut _, _, &Pair, _, &mut _) -> _) =
                match (side_walls, price) {
                    (None, _) => (Diagonals::Off, JumpPoints::find::<Manhattan>),
                    (_, None) => (Diagonals::Clear, JumpPoints::find::<Chebyshev>),
                    _ => (Diagonals::Clear, JumpPoints::find::<Octile>),
                };
            let movement = Movement::new().with_diagonals(diagonals).with_run_limit(RunLimit::ONE);
            for &start in &cells {
                let scores = rules.scores(&open, &[(start.row, start.col)]);
                for &goal in cells.iter().filter(|&&goal| goal != start) {
                    let query = Query::between(start, goal).with_movement(movement);
                    let strategy =
                        Strategy::choose(Model::new(&grid, &query).plain().unwrap(), Wanted::Cost);
                    assert!(jumps.table.is_repaid(&strategy.board, usize::MAX));
                    let cpu = if wide { Cpu::detect() } else { Cpu::Portable };
                    let walked =
                        find(&mut jumps, cpu, &strategy.pair(), 99, &mut flood).map(|steps| {
                            let route = Route::through(jumps.corners.clone(), movement);
                            let stops =
                                Vec::from_iter(route.cells().map(|cell| (cell.row, cell.col)));
                            let cost = rules.cost(rules.walk(&open, &stops).expect("it is legal"));
                            assert_eq!(steps, cost as u32);
                            cost
                        });
                    let expected = scores[goal.row][goal.col].map(|score| rules.cost(score));
                    assert_eq!(walked, expected, "{query:?} {grid:?}");
                }
            }
        }
    }
}
