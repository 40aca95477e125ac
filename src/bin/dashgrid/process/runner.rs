//! The checker's end of a supervisor.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::RwLock;
use std::sync::mpsc::Receiver;
use std::{env, fs, io};

use serde::de::DeserializeOwned;

use super::platform;
use super::protocol::{INPUT_FILE, Invocation, RunError, Usage, lines_of, next_line, send};

/// A supervisor and its scratch folder, which both go when this is dropped.
pub(crate) struct Runner {
    supervisor: Child,
    replies: Receiver<String>,
    scratch: PathBuf,
}

impl Runner {
    pub(crate) fn start() -> Result<Self, RunError> {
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

    pub(crate) fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// Runs a command to its end. Its input is a file, as on a judge, so nobody blocks on writing.
    pub(crate) fn run(&mut self, command: &Invocation, input: &[u8]) -> Result<Usage, RunError> {
        static MACHINE: RwLock<()> = RwLock::new(());
        let _turn = match command.is_alone {
            true => (Some(MACHINE.write()), None),
            false => (None, Some(MACHINE.read())),
        };
        let path = self.scratch.join(INPUT_FILE);
        // Some file systems flush a file to disk when it is overwritten in place.
        let _ = fs::remove_file(&path);
        fs::write(&path, input)?;
        send(self.supervisor.stdin.as_mut().expect("it is open until the drop"), command)?;
        self.reply()
    }

    fn reply<T: DeserializeOwned>(&self) -> Result<T, RunError> {
        let line = next_line(&self.replies)?
            .ok_or_else(|| RunError::Other("the supervising process has gone".into()))?;
        serde_json::from_str(&line).map_err(io::Error::from)?
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's input first, which tells it to clean up and leave.
        let _ = self.supervisor.wait();
    }
}
