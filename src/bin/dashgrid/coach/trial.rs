//! One run of a program on one case, and the verdict on it.

use dashgrid::format::Case;

use super::cases;
use super::process::{Ending, Halt, Usage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
    Accepted,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        self.names().0
    }

    pub fn in_words(self) -> &'static str {
        self.names().1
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
pub trait Program: FnMut(&Case) -> Result<Trial, Halt> {}

impl<F: FnMut(&Case) -> Result<Trial, Halt>> Program for F {}

#[derive(Clone, Debug)]
pub struct Trial {
    pub case: Case,
    pub expected: i64,
    pub usage: Usage,
    pub verdict: Verdict,
}

impl Trial {
    pub fn judge(case: &Case, usage: Usage) -> Self {
        let expected = cases::answer(case);
        let verdict = match usage.ending {
            Ending::Success if usage.stdout.trim() == expected.to_string() => Verdict::Accepted,
            Ending::Flood => Verdict::WrongAnswer,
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

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn got(&self) -> &str {
        self.usage.stdout.trim()
    }

    /// Whether the program ran to its end and printed `answer`.
    pub fn printed(&self, answer: i64) -> bool {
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

/// A program that answers as `model` does, and crashes where the model cannot say.
#[cfg(test)]
pub fn acting_as(model: super::mistakes::Model) -> impl Program {
    move |case: &Case| {
        let usage = match model.answer(case) {
            Some(answer) => Usage { stdout: format!("{answer}\n"), ..Usage::default() },
            None => Usage { ending: Ending::Crash("exit code 1".into()), ..Usage::default() },
        };
        Ok(Trial::judge(case, usage))
    }
}
