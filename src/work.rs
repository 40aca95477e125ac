//! A count of the work that this thread's searches have done, so that a choice can follow it without
//! a clock. A unit takes about a nanosecond.

use std::cell::Cell;

thread_local! {
    static WORK: Cell<u64> = const { Cell::new(0) };
    static PREPARING: Cell<u64> = const { Cell::new(0) };
}

/// Counts so many steps of some units `each`.
#[inline]
pub(crate) fn count(steps: usize, each: u64) {
    WORK.set(WORK.get() + steps as u64 * each);
}

/// Only the difference between two readings means anything.
#[inline]
pub fn so_far() -> u64 {
    WORK.get()
}

/// Does work whose result the solver keeps, so that later queries are spared it.
#[inline]
pub(crate) fn prepare<T>(job: impl FnOnce() -> T) -> T {
    let before = recurring();
    let result = job();
    PREPARING.set(WORK.get() - before);
    result
}

/// The same as [`so_far`], without what was done to [`prepare`].
#[inline]
pub(crate) fn recurring() -> u64 {
    WORK.get() - PREPARING.get()
}
