//! A grid that many threads search and edit, with the working memory of its searches.
//!
//! The locks are held only briefly, and with the GIL, so that neither a signal handler nor a fork
//! can find one taken.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dashgrid::{Grid, MapView, Solver};
use pyo3::prelude::*;

use crate::call::Source;
use crate::long_call::{self, Span};

/// The working memory of the last small grid to be dropped. A program that makes a grid for each
/// search would otherwise spend longer on getting memory than on searching.
static SPARE_SOLVER: Mutex<Option<Box<Solver>>> = Mutex::new(None);

pub(crate) struct SharedView {
    current: Mutex<Arc<MapView>>,
    /// They are boxed so that they are cheap to take.
    #[allow(clippy::vec_box)]
    idle_solvers: Mutex<Vec<Box<Solver>>>,
}

impl SharedView {
    pub(crate) fn new(view: MapView) -> Self {
        Self { current: Mutex::new(Arc::new(view)), idle_solvers: Mutex::default() }
    }

    /// The grid as it is now. An edit copies the grid while this is held, so do not keep it.
    pub(crate) fn snapshot(&self) -> Arc<MapView> {
        Arc::clone(&lock(&self.current))
    }

    pub(crate) fn edit<T>(&self, edit: impl FnOnce(&mut Grid) -> T) -> PyResult<T> {
        long_call::guarded(|| edit(Arc::make_mut(&mut lock(&self.current)).grid_mut()))
    }

    /// Does work that takes at most as long as a search of the whole grid.
    pub(crate) fn read<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&MapView) -> T + Send + 'static,
    ) -> PyResult<T> {
        let view = self.snapshot();
        long_call::run(py, Span::of_searches(1, view.grid()), move |_| work(&view))
    }

    pub(crate) fn search<T: Send + 'static>(
        &self,
        py: Python,
        span: Span,
        source: &Source,
        search: impl FnOnce(&mut Solver, &Source) -> T + Send + 'static,
    ) -> PyResult<T> {
        let idle = lock(&self.idle_solvers).pop().or_else(|| lock(&SPARE_SOLVER).take());
        let (source, mut solver) = (source.clone(), idle.unwrap_or_default());
        let (found, solver) =
            long_call::run(py, span, move |_| (search(&mut solver, &source), solver))?;
        lock(&self.idle_solvers).push(solver);
        Ok(found)
    }
}

impl Drop for SharedView {
    fn drop(&mut self) {
        if let Some(solver) = lock(&self.idle_solvers).pop()
            && Span::of_searches(1, self.snapshot().grid()) == Span::Short
        {
            *lock(&SPARE_SOLVER) = Some(solver);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
