//! The searches, which `Grid` and `Map` inherit.

use std::sync::Arc;

use dashgrid::{Cell, Endpoint, Options, Outcome, RunLimit};
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::args::{Arg, Keywords, Object};
use crate::arrays::{self, Numbers};
use crate::call::{Call, Source};
use crate::long_call::guarded;
use crate::options::{Asked, Group, LIMITS, MOVEMENT, THREADS, refusal};
use crate::picture::PyPicture;
use crate::route::PyRoute;
use crate::shared_view::SharedView;

/// The searches of a `Grid` and of a `Map`.
///
/// On a grid, an end is a cell and lengths are in cells. On a map, an end is a point in its
/// `coords`, lengths and costs are in its units, and what is left out comes from the file.
#[pyclass(module = "dashgrid._dashgrid", subclass, frozen)]
pub(crate) struct Searchable {
    pub(crate) shared: Arc<SharedView>,
    /// Only a map has them.
    pub(crate) marks: Option<Arc<Marks>>,
}

/// What a map's file says of the query.
pub(crate) struct Marks {
    pub(crate) starts: Vec<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) k: Option<RunLimit>,
}

impl Searchable {
    fn source(&self) -> Source {
        let view = self.shared.snapshot();
        if self.marks.is_some() { Source::Map(view) } else { Source::Grid(view) }
    }

    fn call(
        &self,
        py: Python,
        function: &str,
        keywords: Option<&Keywords>,
        allowed: &[Group],
    ) -> PyResult<Call> {
        let k = self.marks.as_ref().and_then(|marks| marks.k);
        let asked = Asked::read(Options { k, ..Options::default() }, function, keywords, allowed)?;
        Call::new(py, self.source(), asked)
    }

    /// `call` with the ends that are `given` as the argument `name`, or else with the file's.
    fn with_ends(
        &self,
        py: Python,
        call: Call,
        endpoint: Endpoint,
        (name, given): (&'static str, Option<&Object>),
    ) -> PyResult<Call> {
        let marked;
        let given = match (given, &self.marks) {
            (Some(given), _) => given,
            (None, marks) => {
                let cells = marks.as_ref().map(|marks| {
                    if endpoint == Endpoint::Start { &marks.starts } else { &marks.goals }
                });
                let ruler = call.source.ruler();
                let points =
                    cells.map(|all| arrays::of_points(py, ruler, all.len(), all.iter().copied()));
                marked = points.transpose()?.into_pyobject(py)?;
                &marked
            }
        };
        call.with_ends(endpoint, name, given)
    }

    fn between(&self, py: Python, call: Call, ends: [Option<&Object>; 2]) -> PyResult<Call> {
        let call = self.with_ends(py, call, Endpoint::Start, ("start", ends[0]))?;
        self.with_ends(py, call, Endpoint::Goal, ("goal", ends[1]))
    }
}

#[pymethods]
impl Searchable {
    /// Return the best `Route`, or None if there is none. Either end may be several.
    ///
    /// The best route has the fewest moves, then the least distance, then the fewest turns. With
    /// weights, or an option from shortest to diagonal_cost, it has the least cost instead: each
    /// step's length times its weight, plus the price of the turns.
    ///
    /// k: The most cells that one move runs, 1 by default. math.inf gives the fewest turns.
    /// diagonal: Also step diagonally, between two open cells.
    /// cut_corners: 'one' or 'both' of those two cells may be walls. It implies diagonal.
    /// shortest: Take the least distance, then the least rotation.
    /// turn_cost: The price of a quarter turn.
    /// facing, arrive: The heading at each end, such as 'up', 'down-left' or 'NE', or several.
    /// leave, enter: The direction that the first or the last step must take, or several.
    /// min_leg, max_leg: The fewest and the most steps of every straight leg.
    /// diagonal_cost: The length of a diagonal step for the cost, from 1 to 2. It implies diagonal.
    /// step_cost: A step pays the weight of the cell 'entered', or the 'mean' of its two cells.
    /// max_moves, max_cost: Search no further, under the one rule or the other.
    /// via: Places to pass, in order.
    /// blocked_ends: Count the ends as open.
    /// beside: An end that is a wall stands for the open cells that share a side with it.
    /// nearest: If no goal can be reached, end as near to one as possible.
    /// any: Take any route of fewest moves or least cost, which can be quicker.
    /// smooth: Also give a line at any angle, as `Route.smooth`.
    ///
    /// >>> grid = Grid.from_text("....\n###.\n....")
    /// >>> grid.route((0, 0), (2, 0))
    /// <Route from (0, 0) to (2, 0): moves=8 length=8 turns=2>
    /// >>> grid.route((0, 0), (2, 0), turn_cost=1.5, facing="down").cost
    /// 12.5
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn route(
        &self,
        py: Python,
        start: Option<&Object>,
        goal: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Option<PyRoute>> {
        let call =
            self.call(py, "route", options, &[MOVEMENT, LIMITS, &["nearest", "any", "smooth"]])?;
        let call = self.between(py, call, [start, goal])?;
        let (ruler, smooth) = (call.source.ruler(), call.asked.options.smooth);
        let found = call.near_then_far(|span, query| {
            self.shared.search(py, span, &call.source, move |solver, source| {
                let outcome = solver.route(source.grid(), &query)?;
                let reached = matches!(outcome, Outcome::Found(_));
                Ok(outcome.into_route().map(|route| {
                    let line = match source {
                        Source::Grid(view) | Source::Map(view) if smooth => {
                            Some(view.smooth(&route, &query).map_err(refusal)?)
                        }
                        _ => None,
                    };
                    Ok(PyRoute { route, query, reached, line, ruler })
                }))
            })
        })?;
        found.transpose()
    }

    /// Return the cost of the best route, or None. It is quicker than `route`, and has its options
    /// up to beside. The cost is an int of moves, or a float under the rule of least cost.
    ///
    /// >>> grid = Grid.from_text("...\n...")
    /// >>> grid.cost((0, 0), (1, 2)), grid.cost((0, 0), (1, 2), k=2)
    /// (3, 2)
    /// >>> round(grid.cost((0, 0), (1, 2), diagonal=True, shortest=True), 3)
    /// 2.414
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn cost<'py>(
        &self,
        py: Python<'py>,
        start: Option<&Object>,
        goal: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let call = self.call(py, "cost", options, &[MOVEMENT, LIMITS])?;
        let call = self.between(py, call, [start, goal])?;
        let cost = call.near_then_far(|span, query| {
            self.shared.search(py, span, &call.source, move |solver, source| {
                solver.cost(source.grid(), &query)
            })
        })?;
        arrays::number(py, cost, call.rule(), call.source.ruler())
    }

    /// Return the cost from a start, or the nearest of several, to every cell. With a goal too, it is
    /// the cost of the best route by way of each cell. It has the options of `cost`, and these.
    ///
    /// toward: Give each cell's cost to the given ones, and not from them.
    /// initial: A cost to begin with for each given cell, which may be negative.
    /// fill: The value on walls and out of reach. It is -1 by default, or inf with initial.
    ///
    /// The array holds int32 moves. It is float64 for costs, with initial, or if fill is a float.
    ///
    /// >>> Grid.from_text("...\n.#.").field((0, 0), max_moves=2)
    /// array([[ 0,  1,  2],
    ///        [ 1, -1, -1]], dtype=int32)
    /// >>> Grid.from_text("....#").field([(0, 0), (0, 3)], initial=[0, -2])
    /// array([[ 0.,  0., -1., -2., inf]])
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn field<'py>(
        &self,
        py: Python<'py>,
        start: Option<&Object>,
        goal: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let call =
            self.call(py, "field", options, &[MOVEMENT, LIMITS, &["toward", "initial", "fill"]])?;
        let (toward, is_through) = (call.asked.toward, goal.is_some());
        let call = match (toward, goal) {
            (true, Some(_)) if start.is_none() => {
                self.with_ends(py, call, Endpoint::Goal, ("goal", goal))?
            }
            (true, Some(goal)) => {
                return Err(Arg::new("goal", goal).error("toward=True takes only one set of cells"));
            }
            (true, None) => self.with_ends(py, call, Endpoint::Goal, ("start", start))?,
            (false, None) => self.with_ends(py, call, Endpoint::Start, ("start", start))?,
            (false, Some(_)) => self.between(py, call, [start, goal])?,
        };
        let (span, source) = (call.span(1), call.source.clone());
        let numbers = self.shared.search(py, span, &source, move |solver, source| {
            let field = match (toward, is_through) {
                (true, _) => solver.field_toward(source.grid(), &call.query),
                (_, true) => solver.field_through(source.grid(), &call.query),
                _ => solver.cost_field(source.grid(), &call.query),
            };
            field.map(|field| Numbers::of_field(&field, &call)).map_err(|error| call.error(error))
        })??;
        Ok(numbers.into_array(py))
    }

    /// Return each cell's next step on a best route to the goals, as an int8 array of shape
    /// (rows, cols, 2). A step is (rows down, columns right), or (0, 0) where there is none.
    ///
    /// It has the options of `cost`, and initial as in `field`. It needs k=1, or the least cost with
    /// no price for turns and no legs: otherwise the best step depends on how one came.
    ///
    /// >>> Grid.from_text("..\n#.").flow((1, 1)).tolist()
    /// [[[0, 1], [1, 0]], [[0, 0], [0, 0]]]
    #[pyo3(signature = (goals=None, **options))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        goals: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let call = self.call(py, "flow", options, &[MOVEMENT, LIMITS, &["initial"]])?;
        let call = self.with_ends(py, call, Endpoint::Goal, ("goals", goals))?;
        let (span, source) = (call.span(1), call.source.clone());
        let shape = (source.grid().rows(), source.grid().cols(), 2);
        let steps = self.shared.search(py, span, &source, move |solver, source| {
            let flow =
                solver.flow(source.grid(), &call.query).map_err(|error| call.error(error))?;
            PyResult::Ok(arrays::of_each_cell(source.grid(), |cell| {
                let (down, right) = flow.step(cell).map_or((0, 0), |way| way.offset());
                [down as i8, right as i8]
            }))
        })??;
        steps.into_flattened().into_pyarray(py).call_method1("reshape", (shape,))
    }

    /// Return the cost from each start to the goal at the same position, with -1 for no route.
    ///
    /// It has the options of `cost`, and works on every core, or on at most `threads`.
    ///
    /// >>> Grid.from_text("..#.").costs([(0, 0), (0, 0)], [(0, 1), (0, 3)])
    /// array([ 1, -1], dtype=int32)
    #[pyo3(signature = (starts, goals, **options))]
    fn costs<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        self.call(starts.py(), "costs", options, &[MOVEMENT, LIMITS, THREADS])?.costs(starts, goals)
    }

    /// As `costs`, from every point (a row each) to every target. The targets default to the points.
    ///
    /// >>> Grid.from_text("....").matrix([(0, 0), (0, 1), (0, 3)]).tolist()
    /// [[0, 1, 3], [1, 0, 2], [3, 2, 0]]
    #[pyo3(signature = (points, targets=None, **options))]
    fn matrix<'py>(
        &self,
        points: &Object<'py>,
        targets: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        self.call(points.py(), "matrix", options, &[MOVEMENT, LIMITS, THREADS])?
            .matrix(points, targets)
    }

    /// Return a `Picture`, with a route or several, and an array such as `field` gives as a heat map.
    ///
    /// >>> grid = Grid.from_text("...\n.#.")
    /// >>> grid.draw(route=grid.route((1, 0), (1, 2)), field=grid.field((1, 0)))
    /// <Picture of a 2x3 grid>
    #[pyo3(signature = (route=None, field=None))]
    fn draw(&self, route: Option<&Object>, field: Option<&Object>) -> PyResult<PyPicture> {
        let (route, field) = (Arg::optional("route", route), Arg::optional("field", field));
        guarded(|| PyPicture::new(self.source(), route, field))?
    }
}
