//! `dashgrid.Route`

use dashgrid::{Query, Route, Ruler, SmoothLine, room};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};

use crate::args::{Arg, Object};
use crate::arrays::{self, in_rows, of_points};
use crate::cells::expect_tuples;
use crate::long_call::guarded;
use crate::pickles::{self, Reduced};

/// A route that a `Grid` or a `Map` found. It is always true, even if it has no moves.
///
/// `cells`, `waypoints`, `corners` and `smooth` include both ends, and each use makes a new (n, 2)
/// array. `cells` holds rows and columns, so `a[tuple(route.cells.T)]` picks the route out of an
/// array. From a map, the others hold its points, and distances and costs are in its units.
///
/// >>> route = Grid.from_text("....\n###.").route((0, 0), (1, 3), k=2)
/// >>> route.cells.tolist()
/// [[0, 0], [0, 1], [0, 2], [0, 3], [1, 3]]
/// >>> route.waypoints.tolist()
/// [[0, 0], [0, 2], [0, 3], [1, 3]]
/// >>> route.corners.tolist()
/// [[0, 0], [0, 3], [1, 3]]
/// >>> route.moves, route.length, route.turns, route.rotation, route.reached
/// (3, 4, 1, 90, True)
#[pyclass(name = "Route", module = "dashgrid", frozen)]
pub(crate) struct PyRoute {
    pub(crate) route: Route,
    /// What was asked, for pictures to mark.
    pub(crate) query: Query,
    pub(crate) reached: bool,
    pub(crate) line: Option<SmoothLine>,
    pub(crate) ruler: Ruler,
}

#[pymethods]
impl PyRoute {
    /// The start, then every cell stepped.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.length() {
            steps if steps == self.moves() as usize => {
                of_points(py, Ruler::CELLS, steps + 1, self.route.waypoints().iter().copied())
            }
            steps => of_points(py, Ruler::CELLS, steps + 1, self.route.cells()),
        }
    }

    /// The start, then the end of every move.
    #[getter]
    fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let waypoints = self.route.waypoints();
        of_points(py, self.ruler, waypoints.len(), waypoints.iter().copied())
    }

    /// The start, every turn, and the end.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        of_points(py, self.ruler, self.route.corners().count(), self.route.corners())
    }

    /// A list of the straight stretches between the corners.
    ///
    /// >>> Grid.from_text("...\n##.").route((0, 0), (1, 2)).legs
    /// [Leg(direction='right', length=2), Leg(direction='down', length=1)]
    #[getter]
    fn legs<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let class = py.import("dashgrid")?.getattr("Leg")?;
        expect_tuples(self.turns() + 1)?;
        self.route.legs().map(|leg| class.call1((leg.direction.to_string(), leg.length))).collect()
    }

    /// The points of a line at any angle, or None unless the search had smooth=True.
    ///
    /// >>> route = Grid.from_text(".....\n" * 4).route((0, 0), (3, 4), smooth=True)
    /// >>> route.smooth.tolist(), route.smooth_distance
    /// ([[0, 0], [3, 4]], 5.0)
    #[getter]
    fn smooth<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let points = self.line.as_ref().map(|line| &line.points);
        points.map(|all| of_points(py, self.ruler, all.len(), all.iter().copied())).transpose()
    }

    /// The length of the smooth line, or None.
    #[getter]
    fn smooth_distance(&self) -> Option<f64> {
        self.line.as_ref().map(|line| self.ruler.length(line.distance()))
    }

    /// An (n, 3) array of x, y and yaw at each corner, or at each point of the smooth line if there
    /// is one. It is None unless the route is from a `Map` with a resolution.
    #[getter]
    fn poses<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let poses = guarded(|| self.ruler.poses(&self.route, self.line.as_ref()))?;
        Ok(poses.map(|all| in_rows(all.len(), 3, all.into_flattened()).into_pyarray(py).into_any()))
    }

    /// Return the route cut short after so many moves. One that is cut has no smooth line.
    ///
    /// >>> Grid.from_text(".....").route((0, 0), (0, 4)).first_moves(2)
    /// <Route from (0, 0) to (0, 2), short of the goal: moves=2 length=2 turns=0>
    fn first_moves(&self, moves: &Object) -> PyResult<Self> {
        let moves = Arg::new("moves", moves).limit(0)?.try_into().unwrap_or(u32::MAX);
        let is_whole = moves >= self.moves();
        let line = self.line.as_ref().filter(|_| is_whole);
        guarded(|| Self {
            route: self.route.first_moves(moves),
            query: self.query.clone(),
            reached: self.reached && is_whole,
            line: line.map(|line| SmoothLine { points: room::copy(&line.points) }),
            ruler: self.ruler,
        })
    }

    /// The number of moves, each of which runs 1 to k cells.
    #[getter]
    fn moves(&self) -> u32 {
        self.route.moves()
    }

    /// The number of cells stepped, not counting the start.
    #[getter]
    fn length(&self) -> usize {
        self.route.length()
    }

    /// The length, with a diagonal step as the square root of 2.
    #[getter]
    fn distance(&self) -> f64 {
        self.ruler.length(self.route.distance())
    }

    /// The number of changes of direction.
    #[getter]
    fn turns(&self) -> usize {
        self.route.turns()
    }

    /// The degrees turned, with those from `facing` and to `arrive`.
    #[getter]
    fn rotation(&self) -> u32 {
        self.route.rotation()
    }

    /// What the rule makes least: the moves, or the distance times the weights plus the price of the turns.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        arrays::number(py, Some(self.route.cost()), self.route.rule(), self.ruler)
    }

    /// Whether it ends on a goal. Only nearest=True or `first_moves` ends it elsewhere.
    #[getter]
    fn reached(&self) -> bool {
        self.reached
    }

    fn __eq__(&self, other: &Self) -> bool {
        (&self.route, self.reached, &self.line, self.ruler)
            == (&other.route, other.reached, &other.line, other.ruler)
    }

    fn __repr__(&self) -> String {
        let [start, end] = [self.route.start(), self.route.end()].map(|cell| {
            let [a, b] = self.ruler.point(cell).0;
            format!("({a}, {b})")
        });
        let short = if self.reached() { "" } else { ", short of the goal" };
        let (moves, length, turns) = (self.moves(), self.length(), self.turns());
        format!("<Route from {start} to {end}{short}: moves={moves} length={length} turns={turns}>")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, guarded(|| pickles::of_route(py, self))??))
    }

    /// Stored pickles call this, so its name never changes.
    #[classmethod]
    #[pyo3(signature = (*state))]
    fn _unpickle(_class: &Bound<PyType>, state: &Bound<PyTuple>) -> PyResult<Self> {
        guarded(|| pickles::route_of(state))?
    }
}
