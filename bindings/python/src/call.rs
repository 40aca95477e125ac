//! One call of a search, on a grid, a map or an index: its query, and how it is run.

use std::sync::Arc;

use dashgrid::{
    Batch, BatchError, Cell, Endpoint, Grid, Index, MapView, Query, QueryError, Rule, Ruler,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::args::{Arg, Object};
use crate::arrays::Numbers;
use crate::long_call::{self, Span, guarded};
use crate::options::{Asked, query_error, refusal};
use crate::reading;

/// What a call searches. It sees no later edit.
#[derive(Clone)]
pub(crate) enum Source {
    /// Ends are cells, and lengths are in cells.
    Grid(Arc<MapView>),
    /// Ends are points, and lengths are in the map's units.
    Map(Arc<MapView>),
    Index(Arc<Index>),
}

impl Source {
    pub(crate) fn grid(&self) -> &Grid {
        match self {
            Self::Grid(view) | Self::Map(view) => view.grid(),
            Self::Index(index) => index.grid(),
        }
    }

    pub(crate) fn ruler(&self) -> Ruler {
        if let Self::Map(view) = self { view.ruler() } else { Ruler::CELLS }
    }
}

pub(crate) struct Call {
    pub(crate) source: Source,
    pub(crate) asked: Asked,
    pub(crate) query: Query,
    /// The arguments that held the starts and the goals.
    names: [&'static str; 2],
}

impl Call {
    /// The query has its via points, but no ends yet.
    pub(crate) fn new(py: Python, source: Source, asked: Asked) -> PyResult<Self> {
        let query = asked.options.query(source.grid(), source.ruler()).map_err(refusal)?;
        let mut call = Self { source, asked, query, names: ["start", "goal"] };
        if let Some(via) = call.asked.via.take() {
            let via = call.ends(None, Arg::new("via", via.bind(py)))?;
            call.query = call.query.with_via(via);
            call.query.check_options_on(call.source.grid()).map_err(|error| call.error(error))?;
        }
        if let Some(costs) = &call.asked.initial {
            let cell = call.source.ruler().cells(1.0);
            let scale = if call.rule() == Rule::FewestMoves { 1.0 } else { cell };
            let costs = costs.iter().map(|cost| cost * scale);
            call.query = guarded(|| call.query.with_initial_costs(costs))?;
        }
        Ok(call)
    }

    pub(crate) fn rule(&self) -> Rule {
        self.query.rule_on(self.source.grid())
    }

    /// The cells that `arg` names as starts, as goals, or with no `endpoint` as via points.
    fn ends(&self, endpoint: Option<Endpoint>, arg: Arg) -> PyResult<Vec<Cell>> {
        let Source::Map(view) = &self.source else { return arg.cells() };
        arg.pairs(&|arg| {
            let point = arg.point()?;
            let end = guarded(|| view.locate(endpoint, point, &self.query))?;
            end.map(|end| end.cell).map_err(|cause| arg.error(reading::keywords(&cause)))
        })
    }

    /// With the starts or the goals that the argument `name` holds.
    pub(crate) fn with_ends(
        mut self,
        endpoint: Endpoint,
        name: &'static str,
        value: &Object,
    ) -> PyResult<Self> {
        let cells = self.ends(Some(endpoint), Arg::new(name, value))?;
        self.names[endpoint as usize] = name;
        self.query = guarded(|| match endpoint {
            Endpoint::Start => self.query.with_starts(cells),
            Endpoint::Goal => self.query.with_goals(cells),
        })?;
        Ok(self)
    }

    pub(crate) fn error(&self, error: QueryError) -> PyErr {
        let name = |end| self.names[end as usize].into();
        query_error(error, &self.asked.options, self.source.grid(), name)
    }

    /// Legs and via points multiply the states of each search.
    pub(crate) fn span(&self, searches: usize) -> Span {
        let movement = self.query.movement();
        let legs = movement.max_leg().or(movement.min_leg()).unwrap_or(1) as usize;
        let states = legs.saturating_mul(self.query.via().len() + 1);
        Span::of_searches(searches.saturating_mul(states), self.source.grid())
    }

    /// What `search` finds between the query's ends, if anything.
    ///
    /// On a large grid a search counts as long, and starting its thread would be most of the time
    /// between cells that are near each other. So these are first tried within a short reach.
    pub(crate) fn near_then_far<T>(
        &self,
        search: impl Fn(Span, Query) -> PyResult<Result<Option<T>, QueryError>>,
    ) -> PyResult<Option<T>> {
        let span = self.span(1);
        if span == Span::Long
            && let Some(near) = self.within_short_reach()
            && let Ok(Some(found)) = search(Span::Short, near)?
        {
            return Ok(Some(found));
        }
        search(span, guarded(|| self.query.clone())?)?.map_err(|error| self.error(error))
    }

    fn within_short_reach(&self) -> Option<Query> {
        /// A search that strays no further than so many cells is short on any grid.
        const REACH: u32 = 512;
        let (query, movement) = (&self.query, self.query.movement());
        let (&[start], &[], &[goal]) = (query.starts(), query.via(), query.goals()) else {
            return None;
        };
        let apart = start.row.abs_diff(goal.row).max(start.col.abs_diff(goal.col));
        (apart <= REACH as usize / 4 && movement.max_leg().or(movement.min_leg()).is_none())
            .then_some(())?;
        let near = query.clone().with_nearest(false);
        Some(if self.rule() == Rule::FewestMoves {
            // A move or two is quick however far it runs.
            let moves = (u64::from(REACH) / query.run_limit().get()).max(2) as u32;
            near.with_max_moves(query.max_moves().map_or(moves, |most| most.min(moves)))
        } else {
            let cost = f64::from(REACH) * self.source.grid().weight(start).min(1.0);
            near.with_max_cost(query.max_cost().map_or(cost, |most| most.min(cost)))
        })
    }

    pub(crate) fn costs<'py>(self, starts: &Object<'py>, goals: &Object) -> PyResult<Object<'py>> {
        let from = self.ends(Some(Endpoint::Start), Arg::new("starts", starts))?;
        let to = self.ends(Some(Endpoint::Goal), Arg::new("goals", goals))?;
        self.batch(starts.py(), false, [from, to])?.call_method0("ravel")
    }

    pub(crate) fn matrix<'py>(
        self,
        points: &Object<'py>,
        targets: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let from = self.ends(Some(Endpoint::Start), Arg::new("points", points))?;
        let to = Arg::optional("targets", targets)
            .map_or_else(|| Ok(from.clone()), |arg| self.ends(Some(Endpoint::Goal), arg))?;
        self.batch(points.py(), true, [from, to])
    }

    fn batch(self, py: Python<'_>, is_matrix: bool, ends: [Vec<Cell>; 2]) -> PyResult<Object<'_>> {
        let [from, to] = ends;
        let [starts, goals] = if is_matrix { ["points", "targets"] } else { ["starts", "goals"] };
        let numbers = long_call::run(py, self.span(from.len().max(to.len())), move |stop| {
            let batch = match &self.source {
                Source::Index(index) => Batch::on_index(index, &self.query),
                other => Batch::new(other.grid(), &self.query),
            };
            let batch = batch.with_threads(self.asked.threads).with_progress(|_| stop.check());
            match if is_matrix { batch.matrix(&from, &to) } else { batch.costs(&from, &to) } {
                Ok(costs) => Ok(Numbers::of_costs(costs, self.rule(), self.source.ruler())),
                Err(BatchError::End { position, error }) => {
                    Err(query_error(error, &self.asked.options, self.source.grid(), |end| {
                        let list = if end == Endpoint::Start { starts } else { goals };
                        format!("{list}[{position}]")
                    }))
                }
                Err(BatchError::Options(error)) => Err(self.error(error)),
                Err(error) => Err(PyValueError::new_err(format!("{starts} and {goals}: {error}"))),
            }
        })??;
        Ok(numbers.into_array(py))
    }
}
