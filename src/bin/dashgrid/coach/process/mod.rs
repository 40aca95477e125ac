//! Runs other people's programs under limits, and leaves nothing of them behind.
//!
//! The checker never starts a program itself. It starts a second copy of this executable, the
//! *supervisor*, and sends it one [`Job`] at a time as a line of JSON. That buys two things:
//!
//! - The kernel counts the memory of the process that forked a program towards the program's peak.
//!   The supervisor stays tiny, whatever the checker holds.
//! - However the checker ends, the supervisor's input closes. It then kills what is running and
//!   removes the scratch folder.

mod capture;
pub mod interrupt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;
pub mod supervisor;
#[cfg(target_os = "linux")]
mod tree;

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, thread};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use platform::SHORTCOMINGS;

pub const MIB: u64 = 1 << 20;

/// How often a wait is broken to look at the program, and for a signal.
const TICK: Duration = Duration::from_millis(10);

/// What one run may use.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Resident bytes. Address space is never limited: runtimes reserve far more than they use.
    pub memory: u64,
}

impl Limits {
    /// How long a program may spend asleep or blocked. Waiting for a busy CPU does not count.
    pub fn idle(self) -> Duration {
        self.cpu + Duration::from_secs(1)
    }
}

/// A command to run in the scratch folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub limits: Limits,
}

/// Why a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    #[default]
    Success,
    /// By itself, but badly: how, in words.
    Crash(String),
    OutOfTime,
    /// Stopped by the wall-clock backstop.
    Stalled,
    OutOfMemory,
    /// Stopped for writing more than [`Usage::MOST_OUTPUT`].
    Flood,
}

/// What a run did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub ending: Ending,
    pub cpu: Duration,
    pub idle: Duration,
    /// 0 where the platform does not tell.
    pub peak_memory: u64,
    /// Both streams lose their middle when they are long.
    pub stdout: String,
    pub stderr: String,
}

impl Usage {
    pub const MOST_OUTPUT: u64 = MIB;
}

/// Why there is nothing to say about a program. It is never the program's fault.
#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot find {0}")]
    NotFound(String),
    #[error("{0}")]
    Trouble(String),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Trouble(error.to_string())
    }
}

/// The checker's end of a supervisor, with its scratch folder.
pub struct Runner {
    supervisor: Child,
    replies: Receiver<String>,
    scratch: PathBuf,
}

impl Runner {
    /// The file in the scratch folder that becomes a job's standard input.
    const INPUT: &str = ".stdin";

    pub fn start() -> Result<Self, Halt> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["check", "--supervise"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C must reach the checker alone, which then winds the supervisor down.
        platform::detach(&mut command);
        let mut supervisor = command.spawn()?;
        let replies = lines_of(supervisor.stdout.take().expect("it was piped"));
        let mut runner = Self { supervisor, replies, scratch: PathBuf::new() };
        runner.scratch = runner.reply::<OsString>()?.into();
        Ok(runner)
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Runs `job` to its end. Its input is a file, as on a judge, so nobody blocks on writing it.
    pub fn run(&mut self, job: &Job, input: &[u8]) -> Result<Usage, Halt> {
        let path = self.scratch.join(Self::INPUT);
        // Some file systems flush a file to disk when it is overwritten in place.
        let _ = fs::remove_file(&path);
        fs::write(&path, input)?;
        send(self.supervisor.stdin.as_mut().expect("it is open until the drop"), job)?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<T, Halt> {
        let line = next_line(&self.replies)?
            .ok_or_else(|| Halt::Trouble("the supervising process has gone".into()))?;
        serde_json::from_str(&line).map_err(io::Error::from)?
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input first, which tells it to clean up and leave.
        let _ = self.supervisor.wait();
    }
}

fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}

/// Reads on a thread, so that waiting for a line can be interrupted.
fn lines_of(source: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let mut lines = BufReader::new(source).lines().map_while(Result::ok);
    thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
    receiver
}

/// The next line, or `None` at the end.
fn next_line(lines: &Receiver<String>) -> Result<Option<String>, Halt> {
    loop {
        interrupt::check()?;
        match lines.recv_timeout(TICK) {
            Ok(line) => return Ok(Some(line)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

/// What a program and its descendants have used so far.
#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    cpu: Duration,
    memory: u64,
    /// Whether any thread is running, or would be if a CPU were free.
    busy: bool,
}
