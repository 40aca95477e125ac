//! Bodies, and the ends that they close, against their definitions.

use std::collections::BTreeSet;

use dashgrid::generate::{Family, Recipe};
use dashgrid::{
    Body, BodyError, Cell, Clearance, Coords, Direction, Directions, Endpoint, Frame, Grid,
    MapView, Query, Rule,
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

/// From the centre of `cell` to the nearest wall's square or the edge, by measuring to each.
fn distance(grid: &Grid, cell: Cell) -> f64 {
    let to_edge =
        cell.row.min(cell.col).min(grid.rows() - 1 - cell.row).min(grid.cols() - 1 - cell.col);
    let gap = |a: usize, b: usize| (a.abs_diff(b) as f64 - 0.5).max(0.0);
    let walls = cells(grid.rows(), grid.cols()).filter(|&wall| !grid.is_open(wall));
    let gaps = walls.map(|wall| gap(wall.row, cell.row).hypot(gap(wall.col, cell.col)));
    gaps.fold(to_edge as f64 + 0.5, f64::min)
}

fn weighted(grid: Grid) -> Grid {
    let weights = (0..grid.rows() * grid.cols()).map(|place| (1 + place * 7 % 11) as f64);
    grid.with_weights(Vec::from_iter(weights)).unwrap()
}

#[test]
fn a_body_fits_where_no_wall_is_within_its_radius_of_any_of_its_cells() {
    let hall = Recipe::new(Family::Random, 33, 40).with_density(0.006).generate().unwrap().grid;
    let discs = [0.5, 0.51, 0.707, 0.708, 1.58, 1.59, 2.5, 3.9, 7.3, 1e9, f64::INFINITY];
    for grid in grids().chain([hall]) {
        let distances = Vec::from_iter(cells(grid.rows(), grid.cols()).map(|c| distance(&grid, c)));
        for body in bodies().chain(discs.map(|radius| Body::CELL.with_radius(radius).unwrap())) {
            let fits = |at: Cell| {
                cells(body.rows(), body.cols()).all(|part| {
                    let cell = Cell::new(at.row + part.row, at.col + part.col);
                    grid.is_open(cell)
                        && distances[cell.row * grid.cols() + cell.col] >= body.radius()
                })
            };
            let expected = Grid::from_fn(grid.rows(), grid.cols(), fits).unwrap();
            assert_eq!(grid.for_body(body), expected, "{body:?} on {grid:?}");
        }
    }
}

#[test]
fn a_robot_that_just_touches_both_posts_passes_a_door() {
    let door = Grid::new(9, 3).unwrap();
    let fits = |metres: f64| door.for_body(Body::CELL.with_radius(metres / 0.1).unwrap());
    assert_eq!(
        [0.1 + 0.05, 0.151].map(|radius| fits(radius).is_open(Cell::new(4, 1))),
        [true, false]
    );
}

#[test]
fn a_body_pays_the_greatest_weight_and_obeys_every_exit_under_it() {
    for mut grid in grids().map(weighted) {
        for (cell, nth) in cells(grid.rows(), grid.cols()).zip(0..).step_by(5) {
            let ways = Direction::CLOCKWISE.into_iter().enumerate().filter(|way| way.0 != nth % 8);
            grid.set_exits(cell, Directions::from_iter(ways.map(|way| way.1))).unwrap();
        }
        for body in bodies() {
            let places = grid.for_body(body);
            for at in cells(grid.rows(), grid.cols()).filter(|&at| places.is_open(at)) {
                let under = || {
                    cells(body.rows(), body.cols())
                        .map(|c| Cell::new(at.row + c.row, at.col + c.col))
                };
                assert_eq!(places.weight(at), under().map(|c| grid.weight(c)).fold(0.0, f64::max));
                let is_free = |&way: &Direction| under().all(|cell| grid.exits(cell).contains(way));
                assert_eq!(
                    places.exits(at),
                    Direction::CLOCKWISE.into_iter().filter(is_free).collect()
                );
            }
        }
    }
}

#[test]
fn clearance_multiplies_a_weight_by_its_nearness_to_a_wall() {
    for grid in grids().chain(grids().map(weighted)) {
        for (reach, most, radius) in
            [(1.5, 5.0, 0.0), (4.0, 20.0, 1.2), (100.0, 2.0, 0.0), (0.0, 5.0, 2.0)]
        {
            let kept_off =
                grid.with_clearance(Clearance::new(reach, most).unwrap(), radius).unwrap();
            for cell in cells(grid.rows(), grid.cols()) {
                let room = (distance(&grid, cell) - radius).max(0.0);
                let factor =
                    if room < reach { 1.0 + (most - 1.0) * (1.0 - room / reach) } else { 1.0 };
                let (found, expected) = (kept_off.weight(cell), grid.weight(cell) * factor);
                assert!(found == expected || (found - expected).abs() < 1e-9, "{cell} {grid:?}");
            }
        }
    }
    assert!(
        [(-1.0, 5.0), (f64::NAN, 5.0), (1.0, 0.0)]
            .iter()
            .all(|c| Clearance::new(c.0, c.1).is_err())
    );
    let heavy = Grid::from_weights(1, 1, [Grid::MAX_WEIGHT]).unwrap();
    assert!(heavy.with_clearance(Clearance::new(1.0, 5.0).unwrap(), 0.0).is_err());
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
    for grid in grids().filter(|grid| grid.rows() < 17) {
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
fn a_large_body_goes_beside_no_wall_but_its_field_has_routes() {
    let places = Grid::new(2, 4).unwrap().for_body(Body::new(2, 2).unwrap());
    let (mut solver, goal) = (dashgrid::Solver::new(), Cell::new(0, 2));
    let query = Query::between(Cell::new(0, 0), goal).with_via([Cell::new(0, 1)]);
    let field = solver.field(&places, &query).unwrap();
    assert_eq!(solver.route_in(&field, goal).map(|route| route.moves()), Some(2));
    let refused = solver.cost(&places, &query.with_beside(true));
    assert_eq!(refused, Err(dashgrid::QueryError::BesideWithBody));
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
