//! Process groups, resource limits and measurements on Unix.

#![allow(unsafe_code, reason = "`pre_exec`, `signal` and `wait4` have no safe form")]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, mem, thread};

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, setrlimit};

use super::protocol::{Ending, Limits, MIB, Snapshot, Usage};

/// What this platform cannot enforce.
pub(crate) const SHORTCOMINGS: Option<&str> = if cfg!(target_os = "linux") {
    None
} else {
    Some(
        "on this platform memory is judged only when a program ends, the backstop counts all \
         elapsed time, and a child that leaves its process group is not stopped",
    )
};

/// Keeps a program that logs in a loop from filling the disk.
const LARGEST_FILE: u64 = 1024 * MIB;

/// Puts the command out of reach of the terminal's signals.
pub(super) fn detach(command: &mut Command) {
    command.process_group(0);
}

/// Makes sure that this process learns of every descendant's end, and adopts the orphans.
pub(super) fn become_reaper() {
    // An ignored SIGCHLD is inherited, and makes the kernel discard each child's exit status.
    // SAFETY: the default action runs no code of ours.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    // Without this, which some sandboxes refuse, the process group is still killed.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// The largest stack that the system allows, if that is less than a judge would give.
pub(crate) fn stack_shortfall(limits: Limits) -> Option<u64> {
    getrlimit(Resource::Stack).maximum.filter(|&most| most < wanted_stack(limits))
}

/// Threads reserve this much each, so it must stay well within the machine's memory.
fn wanted_stack(limits: Limits) -> u64 {
    limits.memory.min(1024 * MIB)
}

/// Gives the command a process group of its own and, as judges do, a stack as large as its memory.
pub(super) fn confine(command: &mut Command, limits: Limits) {
    let settings = [
        (Resource::Stack, wanted_stack(limits)),
        (Resource::Cpu, limits.cpu.as_secs() + 2),
        (Resource::Fsize, LARGEST_FILE),
        (Resource::Core, 0),
    ];
    let apply = move || {
        for (resource, wanted) in settings {
            let maximum = getrlimit(resource).maximum;
            let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
            setrlimit(resource, Rlimit { current, maximum })?;
        }
        Ok(())
    };
    command.process_group(0);
    // SAFETY: between fork and exec, `apply` only makes system calls. It neither allocates nor
    // takes a lock.
    unsafe { command.pre_exec(apply) };
}

/// A confined program with its descendants, which are the only children of this process.
pub(super) struct Process {
    leader: Pid,
    ended: bool,
    usage: Usage,
}

impl Process {
    pub(super) fn new(child: Child) -> Self {
        Self { leader: Pid::from_child(&child), ended: false, usage: Usage::default() }
    }

    pub(super) fn has_ended(&mut self) -> bool {
        self.reap();
        self.ended
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        #[cfg(target_os = "linux")]
        let living = super::descendants::snapshot();
        #[cfg(not(target_os = "linux"))]
        let living = Snapshot::default();
        Snapshot { cpu: living.cpu + self.usage.cpu, ..living }
    }

    /// Kills whatever is left, and gives the program's ending with everything that was used.
    pub(super) fn finish(mut self) -> Usage {
        // A descendant that changed its user cannot be killed, and must not hang the checker.
        for _ in 0..5000 {
            let _ = rustix::process::kill_process_group(self.leader, Signal::KILL);
            if !self.reap() {
                break;
            }
            #[cfg(target_os = "linux")]
            super::descendants::kill();
            thread::sleep(Duration::from_millis(1));
        }
        self.usage
    }

    /// Collects the children that have ended, and says whether any are left.
    fn reap(&mut self) -> bool {
        // macOS counts bytes, the others kibibytes.
        const RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        while let Ok(ended) = wait_any() {
            let Some((pid, status, used)) = ended else { return true };
            self.usage.cpu += duration(used.ru_utime) + duration(used.ru_stime);
            self.usage.peak_memory = self.usage.peak_memory.max(used.ru_maxrss as u64 * RSS_UNIT);
            if pid == self.leader.as_raw_nonzero().get() {
                self.ended = true;
                self.usage.ending = ending(status);
            }
        }
        false
    }
}

/// A child that has ended, without blocking. It fails when there are no children.
fn wait_any() -> io::Result<Option<(libc::pid_t, ExitStatus, libc::rusage)>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeroes are valid, and both pointers are to locals
    // that outlive the call.
    let (pid, used) = unsafe {
        let mut used = mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
    };
    match pid {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => Ok(Some((pid, ExitStatus::from_raw(status), used))),
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn ending(status: ExitStatus) -> Ending {
    let Some(signal) = status.signal() else {
        return match status.code() {
            Some(0) | None => Ending::Success,
            Some(code) => Ending::Crash(format!("exit code {code}")),
        };
    };
    let name = signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned);
    let cause = match signal {
        libc::SIGSEGV | libc::SIGBUS => " (a bad memory access, or the stack ran out)",
        libc::SIGFPE => " (a division by zero)",
        libc::SIGABRT => " (a failed assertion, an uncaught exception or a damaged heap)",
        libc::SIGXFSZ => " (it wrote a huge file)",
        _ => "",
    };
    Ending::Crash(format!("killed by {name}{cause}"))
}
