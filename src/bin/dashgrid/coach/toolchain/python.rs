//! Python, which is checked for syntax so that a typo is a compile error.

use std::fs;
use std::path::Path;

use super::tools::{Built, complaint, expect_success, run_chosen, run_tool};
use crate::process::{Ending, Invocation, Limits, RunError, Runner};

const FILE: &str = "solution.py";

/// Prints the interpreter, and where it finds its packages. What is on PATH may be a version
/// manager's script, which would be timed with every run.
const LOCATE: &str =
    "import os, sys; print(sys.executable); print(os.pathsep.join(filter(None, sys.path)))";

/// Runs the program without the `site` module, whose hooks can cost a small case several times what
/// the program does. Of what `site` provides, a solution needs only the packages and `exit`.
const LAUNCH: &str = "exit = quit = __import__('sys').exit; __file__ = 'solution.py'; \
                      exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

pub(super) fn build(
    runner: &mut Runner,
    source: &str,
    chosen: Option<&Path>,
    limits: Limits,
) -> Result<Built, RunError> {
    let args = ["-c", LOCATE];
    let located = match chosen {
        Some(chosen) => run_chosen(runner, chosen, "--python", &args)?,
        None => run_tool(runner, &["python3", "python", "pypy3"], &args)?,
    };
    let name = chosen.map_or("python3".into(), Path::to_string_lossy);
    expect_success(&name, &located)?;
    let mut lines = located.stdout.lines().rev();
    let (Some(packages), Some(interpreter)) = (lines.next(), lines.next()) else {
        return Err(RunError::Other(format!("{name} is not a Python interpreter")));
    };

    fs::write(runner.scratch().join(FILE), source)?;
    let checked = run_tool(runner, &[interpreter], &["-m", "py_compile", FILE])?;
    if checked.ending != Ending::Success {
        return Ok(Built::Rejected(complaint(&checked)));
    }
    let mut invocation = Invocation::new(interpreter, &["-B", "-S", "-c", LAUNCH], limits);
    invocation.env.push(("PYTHONPATH".into(), packages.into()));
    Ok(Built::ready(invocation))
}
