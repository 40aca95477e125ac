//! Smooth lines, against plain geometry that looks at every cell of the map.

use dashgrid::{Body, Cell, Diagonals, Grid, MapView, Movement, Query, Route, Solver, TurnCost};

use crate::common::dice::Dice;

type Xy = [f64; 2];

fn centre(cell: Cell) -> Xy {
    [cell.row as f64, cell.col as f64]
}

/// The part of the line from `a` to `b` that is in the square around `c`, if they meet.
fn part_within(a: Xy, b: Xy, c: Xy) -> Option<f64> {
    let (mut first, mut last) = (0_f64, 1_f64);
    for axis in 0..2 {
        // Along a line that does not move on this axis, the times are infinite.
        let [p, q] = [-0.5, 0.5].map(|side| (c[axis] + side - a[axis]) / (b[axis] - a[axis]));
        (first, last) = (first.max(p.min(q)), last.min(p.max(q)));
    }
    (first <= last).then_some(last - first)
}

/// The distance to a square is convex along a line, so a ternary search finds its least.
fn distance(a: Xy, b: Xy, c: Xy) -> f64 {
    let outside = |t: f64, i: usize| ((a[i] + t * (b[i] - a[i]) - c[i]).abs() - 0.5).max(0.0);
    let at = |t| outside(t, 0).hypot(outside(t, 1));
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..55 {
        let (p, q) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
        if at(p) < at(q) { high = q } else { low = p }
    }
    at(low)
}

struct Oracle<'a> {
    view: &'a MapView,
    /// The places where a cell of the body is on a wall or beyond the edge.
    walls: Vec<Xy>,
    cells: Vec<Cell>,
}

impl<'a> Oracle<'a> {
    fn new(view: &'a MapView, route: &Route) -> Self {
        let (map, body) = (view.map_grid(), view.body());
        let places =
            (-1..=map.rows() as i32).flat_map(|r| (-1..=map.cols() as i32).map(move |c| (r, c)));
        let fits = |&(row, col): &(i32, i32)| {
            let is_open = |r, c| map.is_open(Cell::new(row as usize + r, col as usize + c));
            row >= 0
                && col >= 0
                && (0..body.rows()).all(|r| (0..body.cols()).all(|c| is_open(r, c)))
        };
        let walls =
            places.filter(|place| !fits(place)).map(|(r, c)| [r.into(), c.into()]).collect();
        Self { view, walls, cells: route.cells().collect() }
    }

    fn is_clear(&self, a: Cell, b: Cell) -> bool {
        let (a, b, radius) = (centre(a), centre(b), self.view.body().radius());
        self.walls.iter().all(|&wall| part_within(a, b, wall).is_none())
            && (radius == 0.0 || self.walls.iter().all(|&w| distance(a, b, w) > radius - 1e-6))
    }

    fn allows(&self, a: Cell, b: Cell) -> bool {
        let Some(straight) =
            Route::from_corners([a, b], Movement::new().with_diagonals(Diagonals::Clear))
        else {
            return self.is_clear(a, b);
        };
        let is_taken = |step: &[Cell]| {
            self.cells.windows(2).any(|taken| taken == step || taken == [step[1], step[0]])
        };
        let cells = Vec::from_iter(straight.cells());
        cells.windows(2).all(|step| is_taken(step) || self.is_clear(step[0], step[1]))
    }

    fn cost(&self, line: &[Cell]) -> f64 {
        let grid = self.view.grid();
        let stretch = |ends: &[Cell]| {
            let (a, b) = (centre(ends[0]), centre(ends[1]));
            let paid = (0..grid.rows() * grid.cols()).filter_map(|nth| {
                let part =
                    part_within(a, b, centre(Cell::new(nth / grid.cols(), nth % grid.cols())))?;
                Some(part * grid.weights().map_or(1.0, |weights| weights[nth]))
            });
            paid.sum::<f64>() * (a[0] - b[0]).hypot(a[1] - b[1])
        };
        line.windows(2).map(stretch).sum()
    }
}

fn random_view(dice: &mut Dice) -> MapView {
    let (rows, cols) = (dice.within(1..18), dice.within(1..18));
    let radius = dice.pick(&[0.0, 0.0, 0.0, 0.3, 0.5, 1.2]);
    let density = dice.pick(&[0.03, 0.1, 0.3]) / (1.0 + 4.0 * radius);
    let mut grid = Grid::from_fn(rows, cols, |_| !dice.chance(density)).unwrap();
    if dice.chance(0.4) {
        let weights = (0..rows * cols).map(|_| dice.pick(&[1.0, 1.0, 1.0, 1.0, 1.5, 9.0]));
        grid = grid.with_weights(Vec::from_iter(weights)).unwrap();
    }
    let (tall, wide) = dice.pick(&[(1, 1), (1, 1), (1, 1), (2, 1), (2, 3)]);
    MapView::new(grid).with_body(Body::new(tall, wide).unwrap().with_radius(radius).unwrap())
}

#[test]
fn a_line_keeps_off_the_walls_costs_no_more_and_has_no_needless_bend() {
    let dice = &mut Dice::new(1);
    let (mut solver, mut bends) = (Solver::new(), 0);
    for _ in 0..1500 {
        let view = random_view(dice);
        let (rows, cols) = (view.grid().rows(), view.grid().cols());
        let [start, via, goal] = [(); 3].map(|()| Cell::new(dice.below(rows), dice.below(cols)));
        let via = Some(via).filter(|_| dice.chance(0.3));
        let diagonals = [Diagonals::Off, Diagonals::Clear, Diagonals::CutOne, Diagonals::CutBoth];
        let movement = Movement::new()
            .with_diagonals(dice.pick(&diagonals))
            .with_turn_cost(dice.pick(&[None, Some(TurnCost::ZERO)]));
        let query = Query::between(start, goal).with_movement(movement).with_via(via);
        let query = query.with_blocked_ends(dice.chance(0.3));
        let Some(route) = solver.route(view.grid(), &query).ok().and_then(|o| o.into_found())
        else {
            continue;
        };

        let (line, oracle) =
            (view.smooth(&route, &query).unwrap().points, Oracle::new(&view, &route));
        let case =
            format!("{line:?} for {:?} of {:?} on\n{}", oracle.cells, view.body(), view.map_grid());
        assert_eq!([line[0], line[line.len() - 1]], [start, goal], "{case}");
        assert!(via.is_none_or(|via| line.contains(&via)), "{case}");
        assert!(
            line.windows(2).all(|ends| ends[0] != ends[1] && oracle.allows(ends[0], ends[1])),
            "{case}"
        );
        assert!(oracle.cost(&line) <= oracle.cost(&oracle.cells) + 1e-8, "{case}");
        for bend in line.windows(3).filter(|bend| Some(bend[1]) != via) {
            let is_dearer = oracle.cost(&[bend[0], bend[2]]) > oracle.cost(bend) + 1e-10;
            assert!(is_dearer || !oracle.allows(bend[0], bend[2]), "{} in {case}", bend[1]);
            bends += 1;
        }
    }
    assert!(bends > 500, "{bends}");
}

#[test]
fn a_bend_lies_at_the_corner_that_it_rounds() {
    let view = MapView::new(Grid::from_fn(30, 30, |cell| cell.row >= 15 || cell.col < 15).unwrap());
    let query = Query::between(Cell::new(0, 0), Cell::new(15, 29));
    let route = Solver::new().route(view.grid(), &query).unwrap().into_found().unwrap();
    let taut = 14.5_f64.hypot(14.5) + 14.5_f64.hypot(0.5);
    assert!(view.smooth(&route, &query).unwrap().distance() < 1.02 * taut);
}

#[test]
fn a_line_keeps_off_a_wall_that_an_edit_adds() {
    let mut view =
        MapView::new(Grid::new(5, 7).unwrap()).with_body(Body::CELL.with_radius(0.4).unwrap());
    view.grid_mut().set_open(Cell::new(2, 3), false).unwrap();
    let query = Query::between(Cell::new(0, 0), Cell::new(4, 6));
    let route = Solver::new().route(view.grid(), &query).unwrap().into_found().unwrap();
    assert_eq!(view.smooth(&route, &query).unwrap().points.len(), 3);
}
