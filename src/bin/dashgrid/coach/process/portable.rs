//! What the standard library alone can do, for platforms other than Unix.

use std::process::{Child, Command};
use std::time::Instant;

use super::{Ending, Limits, Sample, Usage};

/// What this platform cannot enforce.
pub const SHORTCOMINGS: Option<&str> = Some(
    "on this platform time is elapsed time, memory is not measured, the stack is not enlarged, and \
     a program's children are not stopped",
);

pub fn detach(_: &mut Command) {}

pub fn adopt_orphans() {}

pub fn confine(_: &mut Command, _: Limits) {}

/// A running program.
pub struct Process {
    child: Child,
    began: Instant,
}

impl Process {
    pub fn new(child: Child) -> Self {
        Self { child, began: Instant::now() }
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub fn sample(&self) -> Sample {
        Sample { cpu: self.began.elapsed(), memory: 0, busy: true }
    }

    /// Kills the program if it is still running, and gives its ending and its time.
    pub fn finish(mut self) -> Usage {
        let cpu = self.began.elapsed();
        let _ = self.child.kill();
        let ending = match self.child.wait() {
            Ok(status) if status.success() => Ending::Success,
            Ok(status) => Ending::Crash(status.to_string()),
            Err(error) => Ending::Crash(error.to_string()),
        };
        Usage { ending, cpu, ..Usage::default() }
    }
}
