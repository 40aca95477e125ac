//! What the standard library alone can do, for platforms other than Unix.

use std::process::{Child, Command};
use std::time::Instant;

use super::protocol::{Ending, Limits, Snapshot, Usage};

/// What this platform cannot enforce.
pub(crate) const SHORTCOMINGS: Option<&str> = Some(
    "on this platform time is elapsed time, memory is not measured, the stack is not enlarged, and \
     a program's children are not stopped",
);

pub(super) fn detach(_: &mut Command) {}

/// The stack is never enlarged here, as [`SHORTCOMINGS`] says.
pub(crate) fn stack_shortfall(_: Limits) -> Option<u64> {
    None
}

pub(super) fn become_reaper() {}

pub(super) fn confine(_: &mut Command, _: Limits) {}

/// A running program.
pub(super) struct Process {
    child: Child,
    began: Instant,
}

impl Process {
    pub(super) fn new(child: Child) -> Self {
        Self { child, began: Instant::now() }
    }

    pub(super) fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        Snapshot { cpu: self.began.elapsed(), memory: 0, busy: true }
    }

    /// Kills the program if it is still running, and gives its ending and its time.
    pub(super) fn finish(mut self) -> Usage {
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
