//! This process's descendants, as Linux shows them in `/proc`.
//!
//! A process can vanish between two reads, so whatever cannot be read is left out.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, kill_process};

use super::Sample;

/// The descendants' use, summed.
pub fn sample() -> Sample {
    let mut sample = Sample::default();
    for pid in descendants() {
        let Some(stat) = Stat::read(&folder(pid)) else { continue };
        sample.cpu += Duration::from_millis(stat.ticks * 1000 / clock_ticks_per_second());
        sample.memory += stat.resident_pages * page_size() as u64;
        sample.busy = sample.busy || threads(pid).filter_map(|t| Stat::read(&t)).any(|t| t.busy);
    }
    sample
}

/// Kills every descendant, in whatever group or session it is.
pub fn kill() {
    for pid in descendants().into_iter().filter_map(|pid| Pid::from_raw(pid as i32)) {
        let _ = kill_process(pid, Signal::KILL);
    }
}

fn descendants() -> Vec<u32> {
    let mut found = children(std::process::id());
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        found.extend(children(pid));
        next += 1;
    }
    found
}

fn children(parent: u32) -> Vec<u32> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists = threads(parent).filter_map(|t| fs::read_to_string(t.join("children")).ok());
        return lists.collect::<String>().split_whitespace().flat_map(str::parse).collect();
    }
    // Not every kernel is built with those lists.
    let everyone = fs::read_dir("/proc").into_iter().flatten().flatten();
    everyone
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|&pid| {
            Stat::read(&folder(pid)).is_some_and(|stat| stat.parent == u64::from(parent))
        })
        .collect()
}

fn folder(pid: u32) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(pid).join("task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Some fields of `stat`, which proc(5) numbers from 1.
struct Stat {
    busy: bool,
    parent: u64,
    /// User and system time, with that of the children that it has waited for.
    ticks: u64,
    resident_pages: u64,
}

impl Stat {
    fn read(folder: &Path) -> Option<Self> {
        let bytes = fs::read(folder.join("stat")).ok()?;
        // Field 2 is the program's name in brackets, and may hold any byte.
        let after_name = bytes.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
        Some(Self {
            busy: matches!(*fields.first()?, "R" | "D"),
            parent: number(4)?,
            ticks: (14..=17).map(number).sum::<Option<u64>>()?,
            resident_pages: number(24)?,
        })
    }
}
