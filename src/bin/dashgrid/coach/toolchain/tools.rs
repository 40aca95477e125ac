//! Running a compiler, and reading what it says.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::time::Duration;

use crate::coach::problem::Problem;
use crate::coach::submission::BUILD_IT_YOURSELF;
use crate::process::{Ending, Invocation, Limits, MIB, RunError, Runner, Usage};

const BUILD_LIMITS: Limits = Limits::new(Duration::from_secs(60), 4096 * MIB);

pub(crate) enum Built {
    Ready {
        invocation: Invocation,
        warnings: String,
    },
    /// What the compiler said.
    Rejected(String),
}

impl Built {
    pub(super) fn ready(invocation: Invocation) -> Self {
        Self::Ready { invocation, warnings: String::new() }
    }
}

/// The variables by which a program can tell that it is on the judge.
pub(super) fn environment(problem: Problem) -> Vec<(String, String)> {
    let value = |name| if name == "ONLINE_JUDGE" { "true" } else { "1" };
    problem.defined_names().iter().map(|&name| (name.into(), value(name).into())).collect()
}

/// Runs the first of `tools` that is installed.
pub(super) fn run_tool(
    runner: &mut Runner,
    tools: &[impl AsRef<OsStr>],
    args: &[&str],
) -> Result<Usage, RunError> {
    for tool in tools {
        let mut invocation = Invocation::new(tool, args, BUILD_LIMITS);
        // Rust programs read this one as they are compiled.
        invocation.env.push(("ONLINE_JUDGE".into(), "true".into()));
        match runner.run(&invocation, b"") {
            Err(RunError::NotFound(_)) => {}
            outcome => return outcome,
        }
    }
    let names: Vec<_> = tools.iter().map(|tool| tool.as_ref().to_string_lossy()).collect();
    Err(RunError::NotFound(format!("{} on PATH; {BUILD_IT_YOURSELF}", names.join(" or "))))
}

/// Runs the tool that `setting` names. Tools run in another folder, so a path is made absolute.
pub(super) fn run_chosen(
    runner: &mut Runner,
    tool: &Path,
    setting: &str,
    args: &[&str],
) -> Result<Usage, RunError> {
    let found = if tool.components().count() == 1 { tool.into() } else { path::absolute(tool)? };
    run_tool(runner, &[found], args).map_err(|error| match error {
        RunError::NotFound(_) => {
            RunError::NotFound(format!("{}, which {setting} names", tool.display()))
        }
        other => other,
    })
}

/// For a run that owes nothing to the submission.
pub(super) fn expect_success(tool: &str, usage: &Usage) -> Result<(), RunError> {
    match usage.ending {
        Ending::Success => Ok(()),
        _ => Err(RunError::Other(format!("{tool} does not work here: {}", complaint(usage)))),
    }
}

pub(super) fn complaint(usage: &Usage) -> String {
    match usage.ending {
        Ending::Success | Ending::Crash(_) => {
            format!("{}{}", usage.stderr, usage.stdout).trim().to_owned()
        }
        _ => "the compiler ran out of time or memory".to_owned(),
    }
}

/// Fails if `messages` blame a library that judges provide and this machine lacks.
pub(crate) fn check_libraries(messages: &str) -> Result<(), RunError> {
    const LIBRARIES: &str = "numpy scipy numba networkx sortedcontainers more_itertools atcoder \
                             boost ext/pb_ds proconio itertools ac_library __pypy__ pypyjit";
    const COMPLAINTS: [&str; 6] = [
        "No module named",
        "No such file",
        "file not found",
        "unresolved import",
        "can't find crate",
        "failed to resolve",
    ];
    let complaints = messages.lines().filter(|line| COMPLAINTS.iter().any(|c| line.contains(c)));
    for line in complaints {
        let named = |library: &&str| {
            ["'", "`", ": "].iter().any(|lead| line.contains(&format!("{lead}{library}")))
        };
        if let Some(library) = LIBRARIES.split_whitespace().find(named) {
            return Err(RunError::Other(if library.contains("pypy") {
                format!("it imports {library}, which only PyPy has; give --python pypy3")
            } else {
                format!("it needs {library}, which is not installed here; {BUILD_IT_YOURSELF}")
            }));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_library_that_judges_provide_is_excused() {
        for (message, excused) in [
            ("ModuleNotFoundError: No module named 'numpy'", true),
            ("solution.cpp:1:10: fatal error: atcoder/all: No such file or directory", true),
            ("error[E0432]: unresolved import `proconio`", true),
            ("ModuleNotFoundError: No module named 'colections'", false),
            ("solution.cpp:1:10: fatal error: bit/stdc++.h: No such file or directory", false),
            ("AttributeError: module 'numpy' has no attribute 'zeroes'", false),
        ] {
            assert_eq!(check_libraries(message).is_err(), excused, "{message}");
        }
    }
}
