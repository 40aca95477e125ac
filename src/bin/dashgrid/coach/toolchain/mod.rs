//! Turns a submission into a command, with the tools on PATH and the flags that judges use.
//!
//! The source is copied into the scratch folder under a plain name, so its own name never reaches
//! a tool's command line.

mod java;
mod libraries;
mod native;
mod python;
mod source;

use std::ffi::OsString;
use std::path;
use std::time::Duration;

use super::process::{Ending, Halt, Job, Limits, MIB, Runner, Usage};
use super::submission::{Language, Submission};
pub use libraries::check_libraries;

const BUILD_LIMITS: Limits = Limits { cpu: Duration::from_secs(60), memory: 4096 * MIB };

pub enum Built {
    Ready {
        job: Job,
        warnings: String,
    },
    /// What the compiler said.
    Rejected(String),
}

impl Built {
    fn ready(job: Job) -> Self {
        Self::Ready { job, warnings: String::new() }
    }
}

pub fn build(runner: &mut Runner, submission: &Submission, limits: Limits) -> Result<Built, Halt> {
    let Some(language) = submission.language else {
        let program = path::absolute(&submission.path)?.into();
        return Ok(Built::ready(Job { program, args: Vec::new(), limits }));
    };
    let source = source::read(&submission.path)?;
    match language {
        Language::C => native::C.build(runner, &source, limits),
        Language::Cpp => native::CPP.build(runner, &source, limits),
        Language::Rust => native::RUST.build(runner, &source, limits),
        Language::Java => java::build(runner, &source, limits),
        Language::Python => python::build(runner, &source, limits),
    }
}

/// Runs the first of `tools` that is installed.
fn run_tool(runner: &mut Runner, tools: &[&str], args: &[&str]) -> Result<Usage, Halt> {
    for tool in tools {
        match runner.run(&job(tool, args, BUILD_LIMITS), b"") {
            Err(Halt::NotFound(_)) => {}
            outcome => return outcome,
        }
    }
    Err(Halt::NotFound(format!("{} on PATH", tools.join(" or "))))
}

fn job(program: &str, args: &[&str], limits: Limits) -> Job {
    Job { program: program.into(), args: args.iter().map(OsString::from).collect(), limits }
}

/// For a run that owes nothing to the submission.
fn expect_success(tool: &str, usage: &Usage) -> Result<(), Halt> {
    match usage.ending {
        Ending::Success => Ok(()),
        _ => Err(Halt::Trouble(format!("{tool} does not work here: {}", complaint(usage)))),
    }
}

fn complaint(usage: &Usage) -> String {
    match usage.ending {
        Ending::Success | Ending::Crash(_) => {
            format!("{}{}", usage.stderr, usage.stdout).trim().to_owned()
        }
        _ => "the compiler ran out of time or memory".to_owned(),
    }
}
