//! The small process that starts, watches and kills programs for the checker.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::interrupt;
use super::platform::{self, Process};
use super::protocol::{
    Ending, INPUT_FILE, Invocation, Limits, RunError, TICK, Usage, lines_of, next_line, send,
};

/// However loaded the machine is, no run lasts longer than this many times its idle limit.
const MOST_SLOWDOWN: u32 = 20;

/// Names a new scratch folder on standard output, then runs commands until standard input closes.
pub(crate) fn serve() -> Result<(), RunError> {
    interrupt::defer()?;
    platform::become_reaper();
    let scratch = match tempfile::Builder::new().prefix("dashgrid-scratch-").tempdir() {
        Ok(scratch) => scratch,
        Err(error) => {
            let refusal = RunError::Other(format!("cannot make a scratch folder: {error}"));
            return Ok(send(&mut io::stdout(), &Err::<(), _>(refusal))?);
        }
    };
    send(&mut io::stdout(), &Ok::<_, RunError>(scratch.path().as_os_str()))?;

    let requests = lines_of(io::stdin());
    let carry_on = || match requests.try_recv() {
        Err(TryRecvError::Disconnected) => Err(RunError::Interrupted),
        _ => Ok(interrupt::check()?),
    };
    while let Some(line) = next_line(&requests)? {
        let invocation = serde_json::from_str(&line).map_err(io::Error::from)?;
        send(&mut io::stdout(), &run(&invocation, scratch.path(), carry_on))?;
    }
    Ok(())
}

fn run(
    invocation: &Invocation,
    scratch: &Path,
    carry_on: impl Fn() -> Result<(), RunError>,
) -> Result<Usage, RunError> {
    let mut child = spawn(invocation, scratch)?;
    let mut output = Output::drain(&mut child);
    let mut process = Process::new(child);
    let watched = watch(&mut process, invocation.limits, &mut output, carry_on);
    let last = process.finish();
    let (stop, seen) = watched?;
    output.wait_for_the_end();

    let cpu = last.cpu.max(seen.cpu);
    let peak_memory = last.peak_memory.max(seen.peak_memory);
    let ending = match stop {
        _ if output.is_too_long() => Ending::TooMuchOutput,
        _ if peak_memory > invocation.limits.memory => Ending::OutOfMemory,
        _ if cpu > invocation.limits.cpu => Ending::OutOfTime,
        Some(stop) => stop,
        None => last.ending,
    };
    let [stdout, stderr] = output.captures.map(|capture| capture.unwrap_or_default().into_text());
    Ok(Usage { ending, cpu, idle: seen.idle, peak_memory, stdout, stderr })
}

fn spawn(invocation: &Invocation, scratch: &Path) -> Result<Child, RunError> {
    let mut command = Command::new(&invocation.program);
    command.args(&invocation.args).current_dir(scratch);
    command.stdin(File::open(scratch.join(INPUT_FILE))?);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    // A killed compiler leaves its temporary files, and NumPy's idle threads burn CPU time.
    command.env("TMPDIR", scratch).env("OPENBLAS_NUM_THREADS", "1");
    // No judge sets this, and a backtrace would count towards a crash's time and memory.
    command.env_remove("RUST_BACKTRACE");
    command.envs(invocation.env.iter().cloned());
    platform::confine(&mut command, invocation.limits);
    command.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => RunError::NotFound(invocation.program.display().to_string()),
        _ => RunError::Other(format!("cannot start {}: {error}", invocation.program.display())),
    })
}

/// Waits until the program ends or must be stopped. Gives the reason to stop it, and what it was
/// seen to use.
fn watch(
    process: &mut Process,
    limits: Limits,
    output: &mut Output,
    carry_on: impl Fn() -> Result<(), RunError>,
) -> Result<(Option<Ending>, Usage), RunError> {
    let began = Instant::now();
    let mut sampled = began;
    let mut seen = Usage::default();
    while !process.has_ended() {
        carry_on()?;
        if output.has_ended() {
            // The streams close a moment before the exit can be seen.
            thread::sleep((began.elapsed() / 32).min(TICK));
        } else {
            output.wait(TICK);
        }
        if sampled.elapsed() < TICK {
            continue;
        }
        let now = process.snapshot();
        seen.cpu = seen.cpu.max(now.cpu);
        seen.peak_memory = seen.peak_memory.max(now.memory);
        if !now.busy {
            seen.idle += sampled.elapsed();
        }
        sampled = Instant::now();

        let stop = if output.is_too_long() {
            Ending::TooMuchOutput
        } else if seen.peak_memory > limits.memory {
            Ending::OutOfMemory
        } else if seen.cpu > limits.cpu {
            Ending::OutOfTime
        } else if seen.idle > limits.idle || began.elapsed() > limits.idle * MOST_SLOWDOWN {
            Ending::Stalled
        } else {
            continue;
        };
        return Ok((Some(stop), seen));
    }
    Ok((None, seen))
}

/// Standard output and standard error, each drained by a thread.
struct Output {
    finished: Receiver<(usize, Capture)>,
    captures: [Option<Capture>; 2],
}

impl Output {
    fn drain(child: &mut Child) -> Self {
        let stdout = child.stdout.take().expect("it was piped").take(Usage::MOST_OUTPUT + 1);
        let stderr = child.stderr.take().expect("it was piped");
        let (sender, finished) = mpsc::channel();
        let other_sender = sender.clone();
        thread::spawn(move || sender.send((0, Capture::of(stdout))).is_ok());
        thread::spawn(move || other_sender.send((1, Capture::of(stderr))).is_ok());
        Self { finished, captures: [None, None] }
    }

    /// Waits for one more stream to end, and says whether one did.
    fn wait(&mut self, patience: Duration) -> bool {
        let Ok((stream, capture)) = self.finished.recv_timeout(patience) else { return false };
        self.captures[stream] = Some(capture);
        true
    }

    /// Gives up on a stream that is held open by a descendant that the platform let escape.
    fn wait_for_the_end(&mut self) {
        while !self.has_ended() && self.wait(Duration::from_secs(5)) {}
    }

    fn has_ended(&self) -> bool {
        self.captures.iter().all(Option::is_some)
    }

    fn is_too_long(&self) -> bool {
        self.captures[0].as_ref().is_some_and(|stdout| stdout.length > Usage::MOST_OUTPUT)
    }
}
