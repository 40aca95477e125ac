//! Runs work without the GIL, so that Ctrl-C is answered soon and a lack of memory is an exception.
//!
//! Python handles signals only between calls or when asked, and a search cannot be asked to pause.
//! So work that may be long gets a thread of its own, which the caller waits for and can leave.

use std::any::Any;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{panic, thread};

use dashgrid::Grid;
use dashgrid::room::OUT_OF_MEMORY;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// Even the slowest search covers so many cells in about a second.
const MOST_CELLS_IN_SHORT_WORK: usize = 1 << 21;
const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// How long work may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    Short,
    Long,
}

impl Span {
    pub(crate) fn of_cells(cells: usize) -> Self {
        if cells <= MOST_CELLS_IN_SHORT_WORK { Self::Short } else { Self::Long }
    }

    pub(crate) fn of_searches(searches: usize, grid: &Grid) -> Self {
        Self::of_cells(searches.saturating_mul(grid.rows() * grid.cols()))
    }
}

/// Tells work that its caller has left.
#[derive(Default)]
pub(crate) struct Stop(AtomicBool);

impl Stop {
    pub(crate) fn check(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// After an interruption the work runs on until it looks at its [`Stop`] or ends.
pub(crate) fn run<T: Send + 'static>(
    py: Python,
    span: Span,
    work: impl FnOnce(&Stop) -> T + Send + 'static,
) -> PyResult<T> {
    if span == Span::Short {
        return py.detach(|| guarded(|| work(&Stop::default())));
    }
    let (stop, (sender, mut receiver)) = (Arc::new(Stop::default()), mpsc::channel());
    let workers_stop = Arc::clone(&stop);
    let work = move || drop(sender.send(guarded(|| work(&workers_stop))));
    let worker = thread::Builder::new().spawn(work);
    let worker =
        worker.map_err(|error| PyMemoryError::new_err(format!("no room for a thread: {error}")))?;
    loop {
        // A receiver may be lent to one thread at a time, but not shared.
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(BETWEEN_CHECKS)) {
            Ok(result) => return result,
            Err(mpsc::RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?;
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"))
            }
        }
    }
}

/// Turns the library's panic for a lack of memory into a `MemoryError`. The solver that was at work
/// is dropped on the way, and a grid is changed only once it has its memory.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> PyResult<T> {
    panic::catch_unwind(panic::AssertUnwindSafe(work)).map_err(|payload| match &*payload {
        cause if is_lack_of_memory(cause) => PyMemoryError::new_err(OUT_OF_MEMORY),
        _ => panic::resume_unwind(payload),
    })
}

/// That panic prints nothing. The hook is this module's own, since it has its own copy of `std`.
pub(crate) fn keep_quiet_about_memory() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !is_lack_of_memory(panic.payload()) {
            usual(panic);
        }
    }));
}

fn is_lack_of_memory(payload: &(dyn Any + Send)) -> bool {
    payload.downcast_ref() == Some(&OUT_OF_MEMORY)
}
