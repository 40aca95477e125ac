//! One run of a program on one case, and the verdict on it.

#[cfg(test)]
use std::time::Duration;

use dashgrid::format::Case;

use super::cases;
use crate::process::{Ending, RunError, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
    Accepted,
}

impl Verdict {
    pub(crate) fn code(self) -> &'static str {
        self.names().0
    }

    pub(crate) fn in_words(self) -> &'static str {
        self.names().1
    }

    /// Whether it comes of a fault in the logic, not of a limit.
    pub(crate) fn is_error(self) -> bool {
        matches!(self, Self::WrongAnswer | Self::RuntimeError)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

/// Something that can be tried on a case.
pub(crate) trait Program: FnMut(&Case) -> Result<Trial, RunError> {}

impl<F: FnMut(&Case) -> Result<Trial, RunError>> Program for F {}

#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) case: Case,
    pub(crate) expected: i64,
    pub(crate) usage: Usage,
    pub(crate) verdict: Verdict,
}

impl Trial {
    pub(crate) fn judge(case: &Case, usage: Usage) -> Self {
        let expected = cases::answer(case);
        let verdict = match usage.ending {
            Ending::Success if usage.stdout.trim() == expected.to_string() => Verdict::Accepted,
            Ending::TooMuchOutput => Verdict::WrongAnswer,
            Ending::OutOfTime | Ending::Stalled => Verdict::TimeLimit,
            Ending::OutOfMemory => Verdict::MemoryLimit,
            _ if was_refused_memory(&usage) => Verdict::MemoryLimit,
            Ending::Crash(_) => Verdict::RuntimeError,
            // Java and Python exit with 0 when a thread other than the first dies.
            Ending::Success if usage.stderr.contains("Exception in thread") => {
                Verdict::RuntimeError
            }
            Ending::Success => Verdict::WrongAnswer,
        };
        Self { case: case.clone(), expected, usage, verdict }
    }

    pub(crate) fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether it ran out of time on a case or a k so large that an endless loop is not the likely
    /// cause.
    pub(crate) fn is_merely_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit
            && self.usage.ending != Ending::Stalled
            && (cases::cell_count(&self.case) >= 1000 || self.case.run_limit.get() > 1000)
    }

    /// Whether it gave the right answer after the time limit, while it was still let run.
    pub(crate) fn ended_just_late(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.usage.ending == Ending::Success
    }

    pub(crate) fn got(&self) -> &str {
        self.usage.stdout.trim()
    }

    /// Whether the program ran to its end and printed `answer`.
    pub(crate) fn printed(&self, answer: i64) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
            && self.got() == answer.to_string()
    }
}

/// Java's heap is limited from inside, and any runtime can be refused one huge allocation.
fn was_refused_memory(usage: &Usage) -> bool {
    ["MemoryError", "std::bad_alloc", "memory allocation of"]
        .iter()
        .any(|sign| usage.stderr.contains(sign))
}

/// A run that prints `output`.
#[cfg(test)]
pub(crate) fn printing(case: &Case, output: impl ToString) -> Trial {
    Trial::judge(case, Usage { stdout: output.to_string(), ..Usage::default() })
}

/// A run that gives the right answer, unless it needs more time than `limit`.
#[cfg(test)]
pub(crate) fn costing(case: &Case, cpu: Duration, limit: Duration) -> Usage {
    let ending = if cpu > limit { Ending::OutOfTime } else { Ending::Success };
    let (stdout, cpu) = (cases::answer(case).to_string(), cpu.min(limit));
    Usage { ending, cpu, stdout, ..Usage::default() }
}

/// A program that answers as `model` does, and crashes where the model cannot say.
#[cfg(test)]
pub(crate) fn acting_as(model: dashgrid::mistakes::Model) -> impl Program {
    move |case: &Case| {
        let crash = Usage { ending: Ending::Crash("exit code 1".into()), ..Usage::default() };
        let answer = cases::model_answer(&model, case);
        Ok(answer.map_or_else(|| Trial::judge(case, crash), |answer| printing(case, answer)))
    }
}
