//! What `check` tells the coach: in full for one program, and a table, CSV or JSON for a class.

mod advice;
pub(crate) mod class;
pub(crate) mod files;
pub(crate) mod full;
mod prose;

use std::path::PathBuf;

use dashgrid::mistakes::Mistake;

use crate::coach::diagnosis::Trend;
use crate::coach::judgement::{Judgement, Rejection};
use crate::coach::limits::NEAR;
use crate::coach::submission::Submission;
use crate::coach::trial::{Trial, Verdict};
use crate::exit::Exit;
use crate::messages::printable;
use crate::process::{Ending, Limits, MIB, RunError, Usage};
use prose::clipped;

/// One program's result.
pub(crate) struct Entry {
    pub(crate) submission: Submission,
    pub(crate) limits: Limits,
    pub(crate) judgement: Result<Judgement, RunError>,
    pub(crate) input_file: Option<PathBuf>,
}

impl Entry {
    pub(crate) fn exit(&self) -> Exit {
        match self.verdict() {
            Some(Verdict::Accepted) => Exit::Done,
            Some(_) => Exit::No,
            None => Exit::Bad,
        }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        matches!(self.judgement, Err(RunError::Interrupted))
    }

    fn verdict(&self) -> Option<Verdict> {
        Some(match self.judgement.as_ref().ok()? {
            Judgement::Accepted(_) => Verdict::Accepted,
            Judgement::NotCompiled(_) => Verdict::CompileError,
            Judgement::Rejected(rejection) => rejection.failure.verdict,
        })
    }

    fn rejection(&self) -> Option<&Rejection> {
        let Ok(Judgement::Rejected(rejection)) = &self.judgement else { return None };
        Some(rejection)
    }

    fn mistake(&self) -> Option<Mistake> {
        Some(self.rejection()?.diagnosis.as_ref()?.mistake)
    }

    /// Whether every answer that it gave was right, unless it failed before that meant anything.
    fn answers_right(&self) -> Option<bool> {
        match self.verdict()? {
            Verdict::Accepted => Some(true),
            Verdict::WrongAnswer => Some(false),
            _ => (self.rejection()?.right_answers > 0).then_some(true),
        }
    }

    fn is_right_but_slow(&self) -> bool {
        self.rejection().is_some_and(|it| it.right_answers > 0 && it.failure.is_merely_slow())
    }

    fn trend(&self) -> Option<Trend> {
        match self.mistake() {
            Some(Mistake::Rescans | Mistake::IdlesOffTheGrid) => Some(Trend::RunLimit),
            Some(Mistake::RaysIgnoreK) => Some(Trend::Side),
            _ => Some(self.rejection()?.growth?.trend()),
        }
    }

    /// Whether another machine might well give the other of `AC` and `TLE`.
    fn is_near_limit(&self) -> bool {
        match &self.judgement {
            Ok(Judgement::Accepted(tally)) => tally.most_cpu.mul_f64(NEAR) > self.limits.cpu,
            _ => self.rejection().is_some_and(|rejection| rejection.failure.ended_just_late()),
        }
    }

    /// What happened, in one line that is safe to print.
    fn summary(&self) -> String {
        let line = match &self.judgement {
            Ok(Judgement::Accepted(tally)) => {
                let (tests, seconds) = (tally.passed, tally.most_cpu.as_secs_f64());
                let memory = match tally.peak_memory {
                    0 => String::new(),
                    bytes => format!(" and {} MiB", bytes.div_ceil(MIB)),
                };
                format!("passed {tests} tests, taking at most {seconds:.2} s{memory}")
            }
            Ok(Judgement::NotCompiled(complaint)) => {
                clipped(error_line(complaint).unwrap_or(complaint), 100)
            }
            Ok(Judgement::Rejected(rejection)) => what_went_wrong(&rejection.failure, self.limits),
            Err(error) => clipped(&error.to_string(), 160),
        };
        printable(&line) + if self.is_near_limit() { " (near the time limit)" } else { "" }
    }
}

fn what_went_wrong(failure: &Trial, limits: Limits) -> String {
    let Usage { ending, cpu, idle, peak_memory, stderr, .. } = &failure.usage;
    let (cpu, time_limit) = (cpu.as_secs_f64(), limits.cpu.as_secs_f64());
    let (peak, memory_limit) = (peak_memory.div_ceil(MIB), limits.memory / MIB);
    let expected = failure.expected;
    match (ending, failure.verdict) {
        (Ending::OutOfTime, _) => {
            format!("stopped after {cpu:.2} s of CPU time; the limit is {time_limit} s")
        }
        (Ending::Success, Verdict::TimeLimit) => {
            format!("used {cpu:.2} s of CPU time; the limit is {time_limit} s")
        }
        (Ending::Stalled, _) => format!(
            "stopped by the wall clock after {:.2} s asleep or blocked and {cpu:.2} s of CPU time; \
             the limit is {time_limit} s",
            idle.as_secs_f64()
        ),
        (Ending::OutOfMemory, _) => format!("used {peak} MiB; the limit is {memory_limit} MiB"),
        (_, Verdict::MemoryLimit) => {
            format!("was refused more memory at {peak} MiB; the limit is {memory_limit} MiB")
        }
        (Ending::Crash(how), _) => match error_line(stderr) {
            Some(line) => format!("{how}: {}", clipped(line, 100)),
            None => how.clone(),
        },
        (_, Verdict::RuntimeError) => "a thread died of an exception".to_owned(),
        (Ending::TooMuchOutput, _) => {
            format!("expected {expected}, got over {} MiB of output", Usage::MOST_OUTPUT / MIB)
        }
        _ if failure.got().is_empty() => format!("expected {expected}, got no output"),
        _ => format!("expected {expected}, got {}", clipped(failure.got(), 60)),
    }
}

/// The first line of a compiler's, a linker's or a runtime's messages that names the error.
fn error_line(messages: &str) -> Option<&str> {
    const MARKS: [&str; 7] = [
        "error:",
        "error[",
        "Error:",
        "Exception in thread \"main\"",
        "undefined reference",
        "relocation truncated",
        "Assertion",
    ];
    // Excerpts of source are indented.
    let mut lines = messages.lines().filter(|line| !line.starts_with(' '));
    lines.find(|line| MARKS.iter().any(|mark| line.contains(mark)))
}
