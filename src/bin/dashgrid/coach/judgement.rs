//! What the checker finds out about one program.

use std::time::Duration;

use super::diagnosis::{Diagnosis, Growth};
use super::problem::Problem;
use super::trial::Trial;
use crate::process::Usage;

pub(crate) enum Judgement {
    Accepted(Tally),
    /// What the compiler said.
    NotCompiled(String),
    Rejected(Box<Rejection>),
}

/// The tests that a program has passed, and what they took.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) passed: usize,
    pub(crate) most_cpu: Duration,
    /// That of the quickest test, which is all start-up.
    pub(crate) least_cpu: Duration,
    pub(crate) peak_memory: u64,
}

impl Tally {
    pub(super) fn add(&mut self, usage: &Usage) {
        self.least_cpu = if self.passed == 0 { usage.cpu } else { self.least_cpu.min(usage.cpu) };
        self.passed += 1;
        self.most_cpu = self.most_cpu.max(usage.cpu);
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
    }
}

pub(crate) struct Rejection {
    pub(crate) failure: Trial,
    /// The name of the test that it failed first, and how many it had passed by then.
    pub(crate) first_failed: String,
    pub(crate) passed_before: usize,
    /// Whether the failure is minimal, if it is of a kind that is shrunk.
    pub(crate) minimal: Option<bool>,
    pub(crate) diagnosis: Option<Diagnosis>,
    /// A problem in the other layout whose samples it answers, if it failed one of its own.
    pub(crate) written_for: Option<Problem>,
    /// What the compiler warned of, a line each.
    pub(crate) warnings: String,
    /// Whether it ran out of time on another case, before this failure came to light.
    pub(crate) is_also_slow: bool,
    pub(crate) is_pypy: bool,
    /// For a `TLE`, how many answers it gave. All were right.
    pub(crate) right_answers: usize,
    /// For a `TLE`, what the time depends on.
    pub(crate) growth: Option<Growth>,
}

impl Rejection {
    pub(super) fn new(failure: Trial, first_failed: &str, passed_before: usize) -> Self {
        Self {
            failure,
            first_failed: first_failed.to_owned(),
            passed_before,
            minimal: None,
            diagnosis: None,
            written_for: None,
            warnings: String::new(),
            is_also_slow: false,
            is_pypy: false,
            right_answers: 0,
            growth: None,
        }
    }
}
