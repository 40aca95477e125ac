//! What the checker and the supervisor say to each other, as lines of JSON: what to run, and what
//! the run did.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::interrupt::{self, Interrupted};

pub(crate) const MIB: u64 = 1 << 20;

/// The file in the scratch folder that becomes a program's standard input.
pub(super) const INPUT_FILE: &str = ".stdin";

/// What one run may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) cpu: Duration,
    /// Time asleep or blocked. Waiting for a busy CPU does not count.
    pub(crate) idle: Duration,
    /// Resident bytes. Address space is never limited: runtimes reserve far more than they use.
    pub(crate) memory: u64,
}

impl Limits {
    pub(crate) const fn new(cpu: Duration, memory: u64) -> Self {
        Self { cpu, idle: cpu.saturating_add(Duration::from_secs(1)), memory }
    }
}

/// A command to run in the scratch folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Invocation {
    pub(crate) program: OsString,
    pub(crate) args: Vec<String>,
    /// Variables to add to its environment.
    pub(crate) env: Vec<(String, String)>,
    pub(crate) limits: Limits,
    /// No other run may go on meanwhile, since that could add to its time.
    pub(crate) is_alone: bool,
}

impl Invocation {
    pub(crate) fn new(program: impl Into<OsString>, args: &[&str], limits: Limits) -> Self {
        let args = args.iter().map(|&arg| arg.to_owned()).collect();
        Self { program: program.into(), args, env: Vec::new(), limits, is_alone: false }
    }
}

/// Why a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    #[default]
    Success,
    /// By itself, but badly: how, in words.
    Crash(String),
    OutOfTime,
    /// Stopped by the wall clock.
    Stalled,
    OutOfMemory,
    /// Stopped for writing more than [`Usage::MOST_OUTPUT`].
    TooMuchOutput,
}

/// A finished run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) ending: Ending,
    pub(crate) cpu: Duration,
    pub(crate) idle: Duration,
    /// 0 where the platform does not tell.
    pub(crate) peak_memory: u64,
    /// Both streams lose their middle when they are long.
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Usage {
    pub(crate) const MOST_OUTPUT: u64 = MIB;
}

/// What a running program and its descendants have used so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Snapshot {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Whether any thread is running, or would be if a CPU were free.
    pub(super) busy: bool,
}

/// Why there is nothing to say about a program. It is never the program's fault.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub(crate) enum RunError {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot find {0}")]
    NotFound(String),
    #[error("{0}")]
    Other(String),
}

impl From<Interrupted> for RunError {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

/// How often a wait is broken to look at the program, and for a signal.
pub(super) const TICK: Duration = Duration::from_millis(10);

pub(super) fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}

/// Reads on a thread, so that waiting for a line can be interrupted.
pub(super) fn lines_of(source: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let mut lines = BufReader::new(source).lines().map_while(Result::ok);
    thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
    receiver
}

/// The next line, or `None` at the end.
pub(super) fn next_line(lines: &Receiver<String>) -> Result<Option<String>, RunError> {
    loop {
        interrupt::check()?;
        match lines.recv_timeout(TICK) {
            Ok(line) => return Ok(Some(line)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}
