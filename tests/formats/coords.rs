use std::f64::consts::FRAC_PI_2;

use dashgrid::{Cell, Coords, Frame, FrameError, Grid, PointError};

fn metres(resolution: f64, origin: [f64; 2], yaw: f64) -> Coords {
    Coords::Metres(Frame::new(resolution, origin, yaw).unwrap())
}

#[test]
fn each_convention_names_every_cell_its_own_way() {
    let grid = Grid::new(4, 6).unwrap();
    for (coords, point) in [
        (Coords::RowCol, [2.0, 6.0]),
        (Coords::RowCol0, [1.0, 5.0]),
        (Coords::Xy, [5.0, 1.0]),
        (metres(0.1, [-1.0, 3.0], 0.0), [-0.45, 3.25]),
        (metres(0.1, [-1.0, 3.0], FRAC_PI_2), [-1.25, 3.55]),
    ] {
        assert_eq!(coords.point(Cell::new(1, 5), &grid), point, "{coords:?}");
        for cell in (0..24).map(|i| Cell::new(i / 6, i % 6)) {
            assert_eq!(coords.cell(coords.point(cell, &grid), &grid), Ok(cell), "{coords:?}");
        }
    }
}

#[test]
fn a_boundary_in_metres_belongs_to_the_cell_that_it_starts() {
    let (grid, coords) = (Grid::new(10, 10).unwrap(), metres(0.05, [0.0, 0.0], 0.0));
    assert_eq!(coords.cell([0.15, 0.35], &grid), Ok(Cell::new(2, 3)));
    assert_eq!(coords.cell([0.149_999, -1e-9], &grid), Ok(Cell::new(9, 2)));
    assert_eq!(coords.cell([0.5, 0.0], &grid), Err(PointError::Outside));
    assert_eq!(coords.cell([0.0, -0.001], &grid), Err(PointError::Outside));
}

#[test]
fn metres_are_rounded_to_six_decimals() {
    let grid = Grid::new(1, 1).unwrap();
    let [x, y] = metres(2.0 / 3.0, [0.0, -0.333_333_4], 0.0).point(Cell::new(0, 0), &grid);
    assert_eq!(format!("{x},{y}"), "0.333333,0");
    let frame = Frame::new(0.05, [0.0, 0.0], 0.0).unwrap();
    assert_eq!((frame.metres(3.0), frame.cells(0.1)), (0.15, 2.0));
}

#[test]
fn points_that_name_no_cell_are_errors() {
    let grid = Grid::new(2, 3).unwrap();
    assert_eq!(Coords::RowCol.cell([1.5, 1.0], &grid), Err(PointError::NotWhole));
    for point in [[0.0, 1.0], [3.0, 1.0], [1.0, 4.0], [-1.0, 1.0], [1e300, 1.0]] {
        assert_eq!(Coords::RowCol.cell(point, &grid), Err(PointError::Outside));
    }
    assert_eq!(metres(1.0, [0.0, 0.0], 0.0).cell([f64::NAN, 0.0], &grid), Err(PointError::Outside));
}

#[test]
fn a_frame_is_refused_unless_its_metres_can_name_every_cell() {
    for resolution in [0.0, -1.0, 1e-9, 1e308, f64::NAN] {
        assert_eq!(Frame::new(resolution, [0.0, 0.0], 0.0), Err(FrameError::Resolution));
    }
    for (x, yaw) in [(1e300, 0.0), (f64::NAN, 0.0), (0.0, f64::INFINITY)] {
        assert_eq!(Frame::new(1.0, [x, 0.0], yaw), Err(FrameError::Pose));
    }
    let (grid, finest) = (Grid::new(4, 6).unwrap(), metres(1e-5, [1e9, -1e9], 0.7));
    for cell in (0..24).map(|i| Cell::new(i / 6, i % 6)) {
        assert_eq!(finest.cell(finest.point(cell, &grid), &grid), Ok(cell));
    }
}
