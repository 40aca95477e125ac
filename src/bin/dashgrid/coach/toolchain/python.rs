//! Python, which is checked for syntax so that a typo is a compile error.

use std::fs;

use super::{Built, complaint, expect_success, job, run_tool};
use crate::coach::process::{Ending, Halt, Limits, Runner};

pub fn build(runner: &mut Runner, source: &str, limits: Limits) -> Result<Built, Halt> {
    const TOOLS: &[&str] = &["python3", "python", "pypy3"];
    const FILE: &str = "solution.py";
    // What is on PATH may be a version manager's script, which would be timed with every run.
    let located = run_tool(runner, TOOLS, &["-c", "import sys; print(sys.executable)"])?;
    expect_success(TOOLS[0], &located)?;
    let interpreter = located.stdout.trim();

    fs::write(runner.scratch().join(FILE), source)?;
    let checked = run_tool(runner, &[interpreter], &["-m", "py_compile", FILE])?;
    Ok(match checked.ending {
        Ending::Success => Built::ready(job(interpreter, &["-B", FILE], limits)),
        _ => Built::Rejected(complaint(&checked)),
    })
}
