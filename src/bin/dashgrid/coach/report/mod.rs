//! What `check` tells the coach: in full for one program, a table for several, or JSON.

mod archive;
pub mod json;
pub mod single;
pub mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
pub use archive::Archive;

use super::checker::{Judgement, Rejection};
use super::mistakes::Mistake;
use super::process::{Ending, Halt, Limits, MIB, Usage};
use super::trial::{Trial, Verdict};
use crate::exit::Exit;
use crate::messages::printable;

const BOLD: Style = Style::new().bold();

/// One program's result.
pub struct Entry {
    pub path: PathBuf,
    pub judgement: Result<Judgement, Halt>,
    pub input_file: Option<PathBuf>,
}

impl Entry {
    pub fn exit(&self) -> Exit {
        match self.verdict() {
            Some(Verdict::Accepted) => Exit::Done,
            Some(_) => Exit::No,
            None => Exit::Bad,
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref().ok().map(Judgement::verdict)
    }

    fn rejection(&self) -> Option<&Rejection> {
        match &self.judgement {
            Ok(Judgement::Rejected(rejection)) => Some(rejection),
            _ => None,
        }
    }

    fn mistake(&self) -> Option<Mistake> {
        Some(self.rejection()?.diagnosis.as_ref()?.mistake)
    }

    /// What happened, on one line that is safe to print.
    fn summary(&self, limits: Limits) -> String {
        one_line(&match &self.judgement {
            Ok(Judgement::Accepted(tally)) => {
                let (tests, seconds) = (tally.passed, tally.cpu.as_secs_f64());
                let memory = match tally.peak_memory {
                    0 => String::new(),
                    bytes => format!(" and {} MiB", bytes.div_ceil(MIB)),
                };
                format!("passed {tests} tests, taking at most {seconds:.2} s{memory}")
            }
            Ok(Judgement::NotCompiled(complaint)) => {
                clipped(telling_line(complaint).unwrap_or(complaint), 100)
            }
            Ok(Judgement::Rejected(rejection)) => what_went_wrong(&rejection.failure, limits),
            Err(halt) => clipped(&halt.to_string(), 100),
        })
    }
}

fn what_went_wrong(failure: &Trial, limits: Limits) -> String {
    let Usage { ending, cpu, idle, peak_memory, stderr, .. } = &failure.usage;
    let (cpu, time_limit) = (cpu.as_secs_f64(), limits.cpu.as_secs_f64());
    let (peak, memory_limit) = (peak_memory.div_ceil(MIB), limits.memory / MIB);
    let expected = failure.expected;
    match (ending, failure.verdict) {
        (Ending::OutOfTime, _) => {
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
        (Ending::Crash(how), _) => match telling_line(stderr) {
            Some(line) => format!("{how}: {}", clipped(line, 100)),
            None => how.clone(),
        },
        (_, Verdict::RuntimeError) => "a thread died of an exception".to_owned(),
        (Ending::Flood, _) => {
            format!("expected {expected}, got over {} MiB of output", Usage::MOST_OUTPUT / MIB)
        }
        _ if failure.got().is_empty() => format!("expected {expected}, got no output"),
        _ => format!("expected {expected}, got {}", clipped(failure.got(), 60)),
    }
}

/// The first line of a compiler's, a linker's or a runtime's messages that names the error.
fn telling_line(messages: &str) -> Option<&str> {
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

fn style(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Accepted) => AnsiColor::Green.on_default().bold(),
        Some(_) => AnsiColor::Red.on_default().bold(),
        None => AnsiColor::Yellow.on_default().bold(),
    }
}

fn clipped(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

fn shown(path: &Path) -> String {
    one_line(&path.to_string_lossy())
}

/// Writes our own prose, indented and wrapped.
fn paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
    const WIDTH: usize = 78;
    let mut line = String::from(" ");
    for word in text.split(' ') {
        if line.chars().count() + word.chars().count() >= WIDTH {
            writeln!(out, "{line}")?;
            line.truncate(1);
        }
        line.extend([" ", word]);
    }
    writeln!(out, "{line}")
}

fn write_advice(out: &mut impl Write, mistake: Mistake) -> io::Result<()> {
    paragraph(out, mistake.explanation())?;
    paragraph(out, &format!("To mend it: {}", mistake.remedy()))
}
