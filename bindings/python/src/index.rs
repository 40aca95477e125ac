//! `dashgrid.Index`

use std::sync::Arc;

use dashgrid::{Endpoint, Index, IndexBuilder, Options, Ruler};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::args::{Keywords, Object};
use crate::arrays;
use crate::call::{Call, Source};
use crate::long_call::{self, Span};
use crate::options::{Asked, Group, LIMITS, THREADS};

/// Answers many queries for one way of moving, on a grid as it was when `Grid.index` was called.
///
/// On a grid without weights or exits, it needs no search for the fewest moves in four directions at
/// k=1 or k=math.inf, or for shortest=True without cut_corners. Otherwise it searches. The answers
/// are always those of the grid.
///
/// >>> index = Grid.from_text("....\n###.\n....").index()
/// >>> index.cost((0, 0), (2, 0))
/// 8
/// >>> index.costs([(0, 0), (0, 3)], [(2, 3), (2, 0)]).tolist()
/// [5, 5]
/// >>> index.matrix([(0, 0), (2, 0)]).tolist()
/// [[0, 8], [8, 0]]
#[pyclass(name = "Index", module = "dashgrid", frozen)]
pub(crate) struct PyIndex {
    index: Arc<Index>,
    options: Options,
}

impl PyIndex {
    pub(crate) fn build(py: Python, Call { source, asked, query, .. }: Call) -> PyResult<Self> {
        let index = long_call::run(py, Span::Long, move |stop| {
            let builder = IndexBuilder::new(source.grid(), query.movement());
            builder.with_progress(|_| stop.check()).build()
        })?;
        let index = index.map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self { index: Arc::new(index), options: asked.options })
    }

    fn call(
        &self,
        py: Python,
        function: &str,
        keywords: Option<&Keywords>,
        allowed: &[Group],
    ) -> PyResult<Call> {
        let asked = Asked::read(self.options.clone(), function, keywords, allowed)?;
        Call::new(py, Source::Index(Arc::clone(&self.index)), asked)
    }
}

#[pymethods]
impl PyIndex {
    /// As `Grid.cost`, with the options from max_moves to beside.
    #[pyo3(signature = (start, goal, **options))]
    fn cost<'py>(
        &self,
        start: &Object<'py>,
        goal: &Object,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let py = start.py();
        let call = (self.call(py, "cost", options, &[LIMITS])?)
            .with_ends(Endpoint::Start, "start", start)?
            .with_ends(Endpoint::Goal, "goal", goal)?;
        let query = &call.query;
        let is_plain = matches!((query.starts(), query.via(), query.goals()), ([_], [], [_]))
            && !(query.blocked_ends() || query.beside());
        let cost = if self.index.has_labels() && is_plain {
            self.index.cost_of(query).map_err(|error| call.error(error))?
        } else {
            call.near_then_far(|span, query| {
                let index = Arc::clone(&self.index);
                long_call::run(py, span, move |_| index.cost_of(&query))
            })?
        };
        arrays::number(py, cost, call.rule(), Ruler::CELLS)
    }

    /// As `Grid.costs`, with the options of `cost` and threads.
    #[pyo3(signature = (starts, goals, **options))]
    fn costs<'py>(
        &self,
        starts: &Object<'py>,
        goals: &Object,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        self.call(starts.py(), "costs", options, &[LIMITS, THREADS])?.costs(starts, goals)
    }

    /// As `Grid.matrix`, with the options of `cost` and threads.
    #[pyo3(signature = (points, targets=None, **options))]
    fn matrix<'py>(
        &self,
        points: &Object<'py>,
        targets: Option<&Object>,
        options: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        self.call(points.py(), "matrix", options, &[LIMITS, THREADS])?.matrix(points, targets)
    }

    fn __repr__(&self) -> String {
        let (grid, bytes) = (self.index.grid(), self.index.memory());
        format!("<Index of a {}x{} grid: {bytes} bytes>", grid.rows(), grid.cols())
    }
}
