//! Bodies, and the ends that they close, against their definitions.

use std::collections::BTreeSet;

use dashgrid::generate::{Family, Recipe};
use dashgrid::{
    Body, BodyError, Cell, Coords, Direction, Endpoint, Frame, Grid, MapView, Query, Rule,
};

fn cells(rows: usize, cols: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
}

/// Sizes on both sides of a tile's edge, from almost open to broken into islands.
fn grids() -> impl Iterator<Item = Grid> {
    let sizes = [(1, 1), (1, 9), (9, 1), (7, 8), (8, 17), (17, 16)];
    sizes.into_iter().flat_map(|(rows, cols)| {
        [0.02, 0.1, 0.35].into_iter().zip(0..).map(move |(density, seed)| {
            let recipe = Recipe::new(Family::Random, rows, cols).with_density(density);
            recipe.with_seed(seed).generate().unwrap().grid
        })
    })
}

fn bodies() -> impl Iterator<Item = Body> {
    let sizes = [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (1, 9), (8, 8), (30, 1)];
    let with_radius = |(rows, cols), radius| Body::new(rows, cols).unwrap().with_radius(radius);
    sizes.into_iter().flat_map(move |size| [0.0, 1.0, 1.5].map(|r| with_radius(size, r).unwrap()))
}

#[test]
fn a_body_fits_where_no_wall_is_within_its_radius_of_any_of_its_cells() {
    for (grid, body) in grids().flat_map(|grid| bodies().map(move |body| (grid.clone(), body))) {
        let is_clear = |row: usize, col: usize| {
            cells(3, 3).all(|near| {
                let is_within =
                    (near.row as f64 - 1.0).hypot(near.col as f64 - 1.0) <= body.radius();
                let near =
                    Cell::new((row + near.row).wrapping_sub(1), (col + near.col).wrapping_sub(1));
                !is_within || grid.is_open(near)
            })
        };
        let fits = |at: Cell| {
            cells(body.rows(), body.cols())
                .all(|part| is_clear(at.row + part.row, at.col + part.col))
        };
        let expected = Grid::from_fn(grid.rows(), grid.cols(), fits).unwrap();
        assert_eq!(grid.for_body(body), expected, "{body:?} on {grid:?}");
    }
}

#[test]
fn a_body_of_any_size_is_an_answer_or_an_error() {
    let grid = Grid::new(2, 2).unwrap();
    assert_eq!(grid.for_body(Body::new(usize::MAX, usize::MAX).unwrap()).to_string(), "##\n##\n");
    assert_eq!([Body::new(0, 1), Body::new(1, 0)], [Err(BodyError::Empty); 2]);
    assert_eq!([-0.1, f64::NAN].map(|r| Body::CELL.with_radius(r)), [Err(BodyError::Radius); 2]);
}

/// Grows the set of cells within so many steps until it holds one where the body fits.
fn nearest_place(view: &MapView, from: Cell) -> Option<Cell> {
    let mut within = BTreeSet::from_iter(Some(from).filter(|&cell| view.map_grid().is_open(cell)));
    loop {
        if let Some(&place) = within.iter().find(|&&cell| view.grid().is_open(cell)) {
            return Some(place);
        }
        let before = within.clone();
        let steps = before.iter().flat_map(|cell| Direction::STRAIGHT.map(|way| cell.step(way, 1)));
        within.extend(steps.flatten().filter(|&cell| view.map_grid().is_open(cell)));
        if within == before {
            return None;
        }
    }
}

#[test]
fn an_end_snaps_to_the_first_of_the_nearest_places() {
    for grid in grids() {
        let mut view = MapView::new(grid.clone());
        for body in bodies().take(9) {
            view = view.with_body(body);
            for cell in cells(grid.rows() + 1, grid.cols() + 1) {
                assert_eq!(view.snap(cell), nearest_place(&view, cell), "{cell} {body:?} {grid:?}");
            }
        }
    }
}

#[test]
fn the_query_decides_which_ends_may_be_closed() {
    use Endpoint::{Goal, Start};
    let view = MapView::new("..#.\n..#.".parse().unwrap()).with_body(Body::new(2, 2).unwrap());
    let plain = &Query::new();
    let (nearest, blocked) =
        (&Query::new().with_nearest(true), &Query::new().with_blocked_ends(true));
    for (endpoint, col, query, snap, expected) in [
        (Start, 0.0, plain, true, Ok((0, false))),
        (Start, 0.5, blocked, true, Err("is not a cell")),
        (Goal, 4.0, blocked, true, Err("is outside")),
        (Start, 1.0, nearest, false, Err("too near")),
        (Goal, 1.0, nearest, false, Ok((1, true))),
        (Start, 1.0, blocked, true, Ok((0, true))),
        (Goal, 2.0, plain, true, Err("is a wall")),
        (Start, 2.0, blocked, true, Ok((2, false))),
        (Goal, 3.0, plain, true, Err("cannot move it")),
        (Goal, 3.0, nearest, true, Ok((3, true))),
    ] {
        let end = view.clone().with_snap(snap).locate(endpoint, [0.0, col], query);
        match (end, expected) {
            (Err(error), Err(cause)) => assert!(error.to_string().contains(cause), "{error}"),
            (end, _) => {
                assert_eq!(end.ok().map(|end| (end.cell.col, end.note.is_some())), expected.ok())
            }
        }
    }
}

#[test]
fn a_frame_puts_lengths_in_metres_whatever_the_coordinates() {
    let frame = Frame::new(0.05, [0.0; 2], 0.0).unwrap();
    let view = MapView::new(Grid::new(1, 1).unwrap());
    let view = view.with_coords(Coords::Metres(frame)).with_coords(Coords::Xy).ruler();
    assert_eq!([Rule::LeastCost, Rule::FewestMoves].map(|rule| view.cost(3.0, rule)), [0.15, 3.0]);
    assert_eq!(view.cells(1.0), 20.0);
}

#[test]
fn a_yaw_follows_the_frame_and_is_never_minus_pi() {
    use std::f64::consts::{FRAC_PI_4, PI};
    for eighths in -16..=16 {
        let frame = Frame::new(1.0, [0.0; 2], f64::from(eighths) * FRAC_PI_4).unwrap();
        for (heading, clockwise) in Direction::CLOCKWISE.into_iter().zip(0..) {
            let (yaw, expected) =
                (frame.yaw_of(heading), f64::from(eighths - clockwise) * FRAC_PI_4);
            assert!(-PI < yaw && yaw <= PI && ((yaw - expected) / 2.0).sin().abs() < 1e-9, "{yaw}");
        }
    }
}
