//! This process's descendants, as Linux shows them in `/proc`.
//!
//! A process can vanish between two reads, so whatever cannot be read is left out.

use std::path::Path;
use std::time::Duration;

use procfs::process::{Process, Task, all_processes};
use rustix::process::{Pid, Signal, kill_process};

use super::protocol::Snapshot;

/// The descendants' use, summed.
pub(super) fn snapshot() -> Snapshot {
    let mut total = Snapshot::default();
    for process in all() {
        let Ok(stat) = process.stat() else { continue };
        // With the time of the children that it has waited for.
        let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        total.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        total.memory += stat.rss * procfs::page_size();
        let is_busy =
            |thread: Task| thread.stat().is_ok_and(|stat| matches!(stat.state, 'R' | 'D'));
        total.busy = total.busy || threads(&process).any(is_busy);
    }
    total
}

/// Kills every descendant, in whatever group or session it is.
pub(super) fn kill() {
    for pid in all().filter_map(|process| Pid::from_raw(process.pid)) {
        let _ = kill_process(pid, Signal::KILL);
    }
}

/// One at a time, since each holds a file open.
fn all() -> impl Iterator<Item = Process> {
    let mut waiting = Process::myself().map(|this| children(&this)).unwrap_or_default();
    std::iter::from_fn(move || {
        loop {
            if let Ok(process) = Process::new(waiting.pop()?) {
                waiting.extend(children(&process));
                return Some(process);
            }
        }
    })
}

fn children(parent: &Process) -> Vec<i32> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists = threads(parent).filter_map(|thread| thread.children().ok());
        return lists.flatten().map(u32::cast_signed).collect();
    }
    // Not every kernel is built with those lists.
    let everyone = all_processes().into_iter().flatten().flatten().filter_map(|p| p.stat().ok());
    everyone.filter(|stat| stat.ppid == parent.pid).map(|stat| stat.pid).collect()
}

fn threads(process: &Process) -> impl Iterator<Item = Task> + use<> {
    process.tasks().into_iter().flatten().flatten()
}
