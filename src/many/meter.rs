//! Counts the work and the memory of building an index, and ends the build when it must.

use std::ops::ControlFlow;

use crate::room;

/// In the units of [`crate::work`].
const BETWEEN_CHECKS: u64 = 20_000;

/// The first work of a phase is the dearest, and overstates the rest by up to this factor.
const OVERSTATEMENT: f64 = 2.0;

/// With more memory than this, a build waits for it half of the time.
const BEYOND_CACHES: usize = 64 << 20;

/// Less memory than this is taken without asking whether there is any.
const LITTLE_MEMORY: usize = 1 << 16;

/// Why a build ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Stopped,
    OverCap,
    OverBudget,
}

pub(super) struct Meter<'a> {
    /// Is told the part of the whole that is done, by the shares that the phases usually take.
    report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    memory_cap: usize,
    memory: usize,
    /// The system has been seen to have room for this much.
    memory_vouched: usize,
    budget: u64,
    work: u64,
    next_check: u64,
    work_before_phase: u64,
    /// The parts of the whole that are done before and after the current phase.
    phase: [f64; 2],
}

impl<'a> Meter<'a> {
    pub(super) fn new(
        memory_cap: usize,
        budget: u64,
        report: &'a mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Self {
        let (memory, work, next_check, work_before_phase, phase) = Default::default();
        let memory_vouched = LITTLE_MEMORY;
        Self {
            report,
            memory_cap,
            memory,
            memory_vouched,
            budget,
            work,
            next_check,
            work_before_phase,
            phase,
        }
    }

    /// Begins a phase that takes this share of what is left to do, and at least this much work.
    pub(super) fn begin(&mut self, share: f64, least_work: usize) -> Result<(), Halt> {
        if share == 1.0 {
            // So near the end, what is spent is no reason to give up: only what is left counts.
            self.budget = self.budget.saturating_add(self.work);
        }
        let done = self.phase[1];
        (self.phase, self.work_before_phase) = ([done, done + share * (1.0 - done)], self.work);
        self.check(0.0, least_work as u64)
    }

    /// Counts work, after which this part of the phase is done. That is more than 0.
    #[inline]
    pub(super) fn count(&mut self, work: usize, of_phase: f64) -> Result<(), Halt> {
        self.work += work as u64 * if self.memory > BEYOND_CACHES { 2 } else { 1 };
        if self.work < self.next_check {
            return Ok(());
        }
        let in_phase = (self.work - self.work_before_phase) as f64;
        self.check(of_phase, (in_phase * (1.0 - of_phase) / of_phase / OVERSTATEMENT) as u64)
    }

    /// Counts memory for so many values, before it is allocated.
    pub(super) fn claim<T>(&mut self, count: usize) -> Result<(), Halt> {
        self.memory = self.memory.saturating_add(count.saturating_mul(size_of::<T>()));
        if self.memory > self.memory_cap {
            return Err(Halt::OverCap);
        }
        if self.memory > self.memory_vouched {
            self.memory_vouched = self.memory.saturating_add(self.memory / 4);
            // A growing list reserves up to twice what it holds.
            room::is_free(self.memory_vouched.saturating_mul(2))
                .then_some(())
                .ok_or(Halt::OverCap)?;
        }
        Ok(())
    }

    /// Later phases are left out of `work_left`: their share differs a thousandfold between maps.
    fn check(&mut self, of_phase: f64, work_left: u64) -> Result<(), Halt> {
        if self.work.saturating_add(work_left) > self.budget {
            return Err(Halt::OverBudget);
        }
        let [before, after] = self.phase;
        self.next_check = self.work + BETWEEN_CHECKS;
        (self.report)(before + of_phase * (after - before)).continue_value().ok_or(Halt::Stopped)
    }
}

/// `done` as a part of `total`, up to 1.
#[inline]
pub(super) fn part(done: usize, total: usize) -> f64 {
    (done as f64 / total as f64).min(1.0)
}

#[test]
fn a_build_near_its_end_goes_on_beyond_its_budget() {
    for (share, ending) in [(0.5, Err(Halt::OverBudget)), (1.0, Ok(()))] {
        let go_on = &mut |_| ControlFlow::Continue(());
        let meter = &mut Meter::new(0, 100_000, go_on);
        meter.begin(0.5, 0).and_then(|()| meter.count(90_000, 1.0)).unwrap();
        assert_eq!(meter.begin(share, 0).and_then(|()| meter.count(50_000, 1.0)), ending);
    }
}
