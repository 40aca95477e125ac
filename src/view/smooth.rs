//! Straightens a route into a line at any angle, by string pulling.
//!
//! The line goes from each bend to the furthest cell of the route that is in sight. That overshoots
//! each corner, so the bends then slide back toward it. Last, every bend whose neighbours see each
//! other is dropped. With weights, a short cut must also cost no more than what it replaces.

use std::borrow::Cow;
use std::cell::OnceCell;

use super::MapView;
use super::options::fault;
use crate::grid::coords::TOLERANCE;
use crate::model::Model;
use crate::room;
use crate::{Body, Cell, Grid, Message, Query, Route};

/// A line at any angle between the centres of cells. See [`MapView::smooth`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SmoothLine {
    /// The start, every bend and via point, and the end.
    pub points: Vec<Cell>,
}

impl SmoothLine {
    /// The length in cells.
    pub fn distance(&self) -> f64 {
        self.points.windows(2).fold(0.0, |sum, ends| sum + length(offset(ends[0], ends[1])))
    }
}

impl MapView {
    /// A line at any angle for a `route` that `query` found on this view's grid, from its start
    /// through the via points to its end.
    ///
    /// It touches no wall, not even at a corner, and keeps the body's radius, except where it
    /// follows a step of the route. It costs no more than the route's own line, both measured as
    /// the length in each cell times its weight. No bend could be left out, but it need not be the
    /// shortest such line.
    ///
    /// ```
    /// use dashgrid::{Cell, Grid, MapView, Query, Solver};
    ///
    /// let hall = MapView::new(Grid::new(4, 5)?);
    /// let query = Query::between(Cell::new(0, 0), Cell::new(3, 4));
    /// let route = Solver::new().route(hall.grid(), &query)?.into_found().ok_or("no route")?;
    /// assert_eq!((route.distance(), hall.smooth(&route, &query)?.distance()), (7.0, 5.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With exits, limits on legs or hard headings, which such a line cannot obey.
    pub fn smooth(&self, route: &Route, query: &Query) -> Result<SmoothLine, Message> {
        check(self.grid(), query)?;
        // The cells, the cost so far at each, the steps sorted, and two lines.
        room::expect(88 * route.length());
        let cells = Vec::from_iter(route.cells());
        let sight = Sight::new(self, &cells);
        let (mut points, mut rest) = (vec![route.start()], &cells[..]);
        for via in query.via().iter().map(Some).chain([None]) {
            let is_via = |cell: &Cell| match via {
                Some(&wall) if query.beside() && !self.grid().is_open(wall) => {
                    cell.manhattan(wall) == 1
                }
                _ => via == Some(cell),
            };
            let last = rest.iter().position(is_via).unwrap_or(rest.len() - 1);
            points.extend(&sight.straighten(&rest[..=last])[1..]);
            rest = &rest[last..];
        }
        Ok(SmoothLine { points })
    }
}

pub(super) fn check(grid: &Grid, query: &Query) -> Result<(), Message> {
    let refusal = |rule| Err(fault("smooth", format!("a line at any angle cannot obey {rule}")));
    Model::new(grid, query).rule_against_any_angle().map_or(Ok(()), refusal)
}

/// Rows down and columns across. Twice a product of two fits, since a side is at most 2²⁴.
type Offset = [i64; 2];

/// Which straight lines the body can follow, and what they cost.
struct Sight<'a> {
    /// Grids, each with the distance to keep from its walls.
    obstacles: Vec<(Cow<'a, Grid>, f64)>,
    /// The grid that was searched.
    grid: &'a Grid,
    route: &'a [Cell],
    /// The route's steps, sorted. They may cut corners and enter blocked ends.
    steps: OnceCell<Vec<[Cell; 2]>>,
}

impl<'a> Sight<'a> {
    fn new(view: &'a MapView, route: &'a [Cell]) -> Self {
        let (grid, map, body) = (view.grid(), view.map_grid(), view.body());
        let mut obstacles = Vec::new();
        // Edits are made to the searched grid, and the map's own walls know nothing of them.
        if body.radius() == 0.0 || view.is_edited {
            obstacles.push((Cow::Borrowed(grid), 0.0));
        }
        if body.radius() > 0.0 {
            let walls = match Body::new(body.rows(), body.cols()) {
                Ok(size) if size != Body::CELL => Cow::Owned(map.for_body(size)),
                _ => Cow::Borrowed(map),
            };
            obstacles.push((walls, body.radius()));
        }
        Self { obstacles, grid, route, steps: OnceCell::new() }
    }

    /// The line from the first of `cells` to the last.
    fn straighten(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut line = self.without_needless_bends(self.pull(cells));
        for _ in 0..2 {
            self.slide_bends_back(&mut line);
            line.reverse();
        }
        self.without_needless_bends(line)
    }

    fn pull(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut paid = vec![0.0];
        for (nth, step) in cells.windows(2).enumerate() {
            paid.push(paid[nth] + self.cost(step[0], step[1]));
        }
        let (mut line, mut from) = (vec![cells[0]], 0);
        while from + 1 < cells.len() {
            from = furthest(from + 1, cells.len(), |to| {
                self.is_short_cut(&[cells[from], cells[to]], paid[to] - paid[from])
            });
            line.push(cells[from]);
        }
        line
    }

    /// Moves each bend along the stretch that leads to it, as far as that does no harm.
    fn slide_bends_back(&self, line: &mut [Cell]) {
        for at in 1..line.len().saturating_sub(1) {
            let [before, bend, after] = [line[at - 1], line[at], line[at + 1]];
            let (way, steps) = (offset(bend, before), bend.chebyshev(before));
            let slid = |by: usize| {
                let [down, across] = way.map(|all| (all as f64 * by as f64 / steps as f64).round());
                Cell::new((bend.row as f64 + down) as usize, (bend.col as f64 + across) as usize)
            };
            let cost = self.cost(before, bend) + self.cost(bend, after);
            let by = furthest(0, steps, |by| self.is_short_cut(&[after, slid(by), before], cost));
            line[at] = if by == 0 { bend } else { slid(by) };
        }
    }

    /// Every three points that stay in a row have been tried, so no bend that is left can go.
    fn without_needless_bends(&self, line: Vec<Cell>) -> Vec<Cell> {
        let mut kept: Vec<Cell> = Vec::with_capacity(line.len());
        for next in line {
            while let [.., before, bend] = kept[..]
                && self
                    .is_short_cut(&[before, next], self.cost(before, bend) + self.cost(bend, next))
            {
                kept.pop();
            }
            kept.push(next);
        }
        kept
    }

    /// Whether the body can follow `points`, for at most `cost`.
    fn is_short_cut(&self, points: &[Cell], cost: f64) -> bool {
        const ROUNDING: f64 = 1e-11;
        let stretches = || points.windows(2).map(|ends| (ends[0], ends[1]));
        stretches().map(|(a, b)| self.cost(a, b)).sum::<f64>() <= cost * (1.0 + ROUNDING)
            && stretches().all(|(a, b)| self.is_clear(a, b) || self.is_excused(a, b))
    }

    /// The length in each cell times its weight.
    fn cost(&self, from: Cell, to: Cell) -> f64 {
        let way = offset(from, to);
        let Some(weights) = self.grid.weights() else { return length(way) };
        // Time runs from 0 to `whole`, so that the line crosses each side of a cell at a whole time.
        let [rows, cols] = way.map(|apart| apart.abs().max(1));
        let (whole, period) = (2 * rows * cols, [2 * cols, 2 * rows]);
        let mut next = [0, 1].map(|axis| if way[axis] == 0 { whole } else { period[axis] / 2 });
        let stride = [way[0].signum() * self.grid.cols() as i64, way[1].signum()];
        let (mut place, mut now, mut sum) =
            ((from.row * self.grid.cols() + from.col) as i64, 0, 0.0);
        while now < whole {
            let axis = usize::from(next[1] < next[0]);
            let until = next[axis].min(whole);
            sum += (until - now) as f64 * weights.get(place as usize).unwrap_or(&1.0);
            (now, place) = (until, place + stride[axis]);
            next[axis] += period[axis];
        }
        sum / whole as f64 * length(way)
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        self.obstacles.iter().all(|(walls, radius)| keeps_off(walls, *radius, from, to))
    }

    /// Whether the line is made of steps, and the route takes each of them that is not clear.
    fn is_excused(&self, from: Cell, to: Cell) -> bool {
        let [down, across] = offset(from, to);
        if down != 0 && across != 0 && down.abs() != across.abs() {
            return false;
        }
        let either_way = |a: Cell, b: Cell| [a.min(b), a.max(b)];
        let taken = self.steps.get_or_init(|| {
            let mut steps = Vec::from_iter(self.route.windows(2).map(|s| either_way(s[0], s[1])));
            steps.sort_unstable();
            steps
        });
        let cell = |steps| from.wrapping_step(from.direction_to(to), steps);
        let mut steps = (0..from.chebyshev(to)).map(|nth| (cell(nth), cell(nth + 1)));
        steps.all(|(a, b)| self.is_clear(a, b) || taken.binary_search(&either_way(a, b)).is_ok())
    }
}

/// A number below `end` that is `first` or `fits`, while the next does not fit. It doubles its
/// stride and then halves it, so that it never looks much further than the answer.
fn furthest(first: usize, end: usize, fits: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut bad, mut stride) = (first, end, 1);
    while good + 1 < bad {
        let next = if bad == end { (good + stride).min(end - 1) } else { good.midpoint(bad) };
        if fits(next) { (good, stride) = (next, 2 * stride) } else { bad = next }
    }
    good
}

/// Whether the line between two centres touches no wall's square, and is `radius` from each. The
/// cells beyond the edge are walls.
fn keeps_off(walls: &Grid, radius: f64, from: Cell, to: Cell) -> bool {
    let way = offset(from, to);
    let long = usize::from(way[1].abs() > way[0].abs());
    let (steps, forward) = (way[long].abs(), if way[long] < 0 { -1 } else { 1 });
    let slope = way[1 - long] as f64 / steps.max(1) as f64;
    // No centre is further than this from the edge, so a larger radius fails all the same.
    let radius = radius.min(walls.rows().min(walls.cols()) as f64);
    // At a slope of 1, a square whose centre is so far to the side is just within the radius.
    let (ahead, aside) = ((radius + 0.5) as i64, 1.0 + 1.42 * radius + TOLERANCE);
    (-ahead..=steps + ahead).all(|along| {
        let middle = slope * along.clamp(0, steps) as f64;
        ((middle - aside) as i64..=(middle + aside) as i64).all(|side| {
            let wall = if long == 0 { [along * forward, side] } else { [side, along * forward] };
            let row = from.row.wrapping_add_signed(wall[0] as isize);
            walls.is_open(Cell::new(row, from.col.wrapping_add_signed(wall[1] as isize)))
                || !touches(way, wall) && (radius == 0.0 || gap(way, wall) >= radius - TOLERANCE)
        })
    })
}

/// Whether the line from the origin along `way` meets the square of the cell at `wall`.
fn touches(way: Offset, wall: Offset) -> bool {
    let is_between = |axis: usize| (way[axis].min(0)..=way[axis].max(0)).contains(&wall[axis]);
    let twice_aside = 2 * (wall[0] * way[1] - wall[1] * way[0]).abs();
    is_between(0) && is_between(1) && twice_aside <= way[0].abs() + way[1].abs()
}

/// The distance between such a line and a square that it does not meet. It is least at an end of
/// the one or a corner of the other.
fn gap(way: Offset, wall: Offset) -> f64 {
    let ([dy, dx], [y, x]) = (way.map(|n| n as f64), wall.map(|n| n as f64));
    let squared = |a: f64, b: f64| a * a + b * b;
    let outside = |apart: f64| (apart.abs() - 0.5).max(0.0);
    let from_ends = squared(outside(y), outside(x)).min(squared(outside(y - dy), outside(x - dx)));
    let corners = [(y - 0.5, x - 0.5), (y - 0.5, x + 0.5), (y + 0.5, x - 0.5), (y + 0.5, x + 0.5)];
    let from_corners = corners.map(|(y, x)| {
        let part = ((y * dy + x * dx) / squared(dy, dx).max(1.0)).clamp(0.0, 1.0);
        squared(y - part * dy, x - part * dx)
    });
    from_corners.into_iter().fold(from_ends, f64::min).sqrt()
}

fn offset(from: Cell, to: Cell) -> Offset {
    [to.row as i64 - from.row as i64, to.col as i64 - from.col as i64]
}

fn length([down, across]: Offset) -> f64 {
    ((down * down + across * across) as f64).sqrt()
}
