use dashgrid::{Cell, Components, Diagonals, Grid};

use super::maps;

/// Floods from each cell in reading order.
fn flooded(grid: &Grid, past_corners: bool) -> Vec<i32> {
    let (mut labels, mut count) = (vec![-1; grid.rows() * grid.cols()], 0);
    for first in grid.cells() {
        let (mut stack, mut is_new) = (vec![first], false);
        while let Some(Cell { row, col }) = stack.pop() {
            if grid.is_open(Cell::new(row, col)) && labels[row * grid.cols() + col] < 0 {
                (labels[row * grid.cols() + col], is_new) = (count, true);
                let around =
                    (0..9).map(|n| ((row + n / 3).wrapping_sub(1), (col + n % 3).wrapping_sub(1)));
                stack.extend(
                    around.filter(|&(r, c)| past_corners || r == row || c == col).map(Cell::from),
                );
            }
        }
        count += i32::from(is_new);
    }
    labels
}

#[test]
fn labels_are_those_of_a_flood() {
    let sizes = [(1, 70), (70, 1), (8, 8), (9, 65), (40, 63), (17, 128)];
    let noisy = sizes.map(|(rows, cols)| maps::noise(rows, cols, 0.45, 3));
    for grid in maps::all(3, 4).chain(noisy).chain(maps::families(33, 47)) {
        for diagonals in [Diagonals::Off, Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth] {
            let expected = flooded(&grid, diagonals == Diagonals::CutBoth);
            let components = Components::new(&grid, diagonals);
            let labels = grid.cells().map(|cell| components.label(cell).map_or(-1, |n| n as i32));
            assert_eq!(Vec::from_iter(labels), expected, "{diagonals:?} on {grid:?}");
            assert_eq!(components.count() as i32, expected.iter().max().unwrap() + 1);

            let mut from_second_row = vec![7; expected.len()];
            components.copy_rows(1, &mut from_second_row);
            assert_eq!(
                from_second_row,
                [&expected[grid.cols()..], &vec![-1; grid.cols()]].concat()
            );
        }
    }
}

#[test]
fn walls_and_cells_off_the_grid_are_joined_to_nothing() {
    let components = Components::new(&"..#\n...".parse().unwrap(), Diagonals::Off);
    assert!(components.are_joined(Cell::new(0, 0), Cell::new(1, 2)));
    for cell in [(0, 2), (0, 3), (2, 0), (usize::MAX, usize::MAX)].map(Cell::from) {
        assert!(
            !components.are_joined(cell, cell) && !components.are_joined(Cell::new(0, 0), cell)
        );
    }
}
