//! Turns a submission into a command, with the tools on PATH and the flags that judges use.
//!
//! The source is copied into the scratch folder under a plain name, so its own name never reaches
//! a tool's command line.

mod java;
mod source;

use std::ffi::OsString;
use std::time::Duration;
use std::{env, fs, path};

use super::process::{Ending, Halt, Job, Limits, MIB, Runner, Usage};
use super::submission::{Language, Submission};

const BUILD_LIMITS: Limits = Limits { cpu: Duration::from_secs(60), memory: 4096 * MIB };

pub enum Built {
    Ready(Job),
    /// What the compiler said.
    Rejected(String),
}

/// A compiler that makes an executable.
struct Compiler {
    tools: &'static [&'static str],
    file: &'static str,
    flags: &'static [&'static str],
    /// A contestant picks one on the judge, so each is tried: new ones reserve names that old
    /// programs use.
    standards: &'static [&'static str],
    /// A program that a working compiler accepts.
    trivial: &'static str,
}

const C: Compiler = Compiler {
    tools: &["gcc", "cc", "clang"],
    file: "solution.c",
    flags: &["-O2", "-w", "-Wfatal-errors", "-DONLINE_JUDGE", "-lm"],
    standards: &["-std=gnu11", "-std=gnu2x", "-std=gnu99", "-std=gnu89"],
    trivial: "int main(void) { return 0; }",
};

const CPP: Compiler = Compiler {
    tools: &["g++", "c++", "clang++"],
    file: "solution.cpp",
    standards: &[
        "-std=gnu++17",
        "-std=gnu++2b",
        "-std=gnu++2a",
        "-std=gnu++14",
        "-std=gnu++11",
        "-std=gnu++98",
    ],
    flags: &["-O2", "-w", "-Wfatal-errors", "-DONLINE_JUDGE", "-pthread"],
    ..C
};

const RUST: Compiler = Compiler {
    tools: &["rustc"],
    file: "solution.rs",
    flags: &["-O", "--cap-lints=allow", "--cfg=ONLINE_JUDGE"],
    standards: &["--edition=2021", "--edition=2024", "--edition=2018", "--edition=2015"],
    trivial: "fn main() {}",
};

pub fn build(runner: &mut Runner, submission: &Submission, limits: Limits) -> Result<Built, Halt> {
    let Some(language) = submission.language else {
        let program = path::absolute(&submission.path)?.into();
        return Ok(Built::Ready(Job { program, args: Vec::new(), limits }));
    };
    let source = source::read(&submission.path)?;
    match language {
        Language::C => compile(runner, &C, &source, limits),
        Language::Cpp => compile(runner, &CPP, &source, limits),
        Language::Rust => {
            compile(runner, &RUST, String::from_utf8_lossy(&source).as_bytes(), limits)
        }
        Language::Java => java::build(runner, &String::from_utf8_lossy(&source), limits),
        Language::Python => python(runner, &source, limits),
    }
}

/// Fails if `messages` blame a library that judges provide and this machine lacks.
pub fn check_libraries(messages: &str) -> Result<(), Halt> {
    const LIBRARIES: &str = "numpy scipy numba networkx sortedcontainers more_itertools atcoder \
                             boost bits/stdc++.h ext/pb_ds proconio itertools ac_library";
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
            return Err(Halt::Trouble(format!("it needs {library}, which is not installed here")));
        }
    }
    Ok(())
}

fn compile(
    runner: &mut Runner,
    compiler: &Compiler,
    source: &[u8],
    limits: Limits,
) -> Result<Built, Halt> {
    let name = format!("solution{}", env::consts::EXE_SUFFIX);
    let program = runner.scratch().join(&name).into();
    let mut attempt = |source: &[u8], standard: &str| {
        fs::write(runner.scratch().join(compiler.file), source)?;
        let args = [&[standard, compiler.file, "-o", &name], compiler.flags].concat();
        run_tool(runner, compiler.tools, &args)
    };

    let mut first_complaint = None;
    for standard in compiler.standards {
        let usage = attempt(source, standard)?;
        if usage.ending == Ending::Success {
            return Ok(Built::Ready(Job { program, args: Vec::new(), limits }));
        }
        check_libraries(&usage.stderr)?;
        first_complaint.get_or_insert_with(|| complaint(&usage));
        if !matches!(usage.ending, Ending::Crash(_)) {
            break;
        }
    }
    let trivial = attempt(compiler.trivial.as_bytes(), compiler.standards[0])?;
    expect_success(compiler.tools[0], &trivial)?;
    Ok(Built::Rejected(first_complaint.unwrap_or_default()))
}

fn python(runner: &mut Runner, source: &[u8], limits: Limits) -> Result<Built, Halt> {
    const TOOLS: &[&str] = &["python3", "python", "pypy3"];
    const FILE: &str = "solution.py";
    // What is on PATH may be a version manager's script, which would be timed with every run.
    let located = run_tool(runner, TOOLS, &["-c", "import sys; print(sys.executable)"])?;
    expect_success(TOOLS[0], &located)?;
    let interpreter = located.stdout.trim();

    fs::write(runner.scratch().join(FILE), source)?;
    let checked = run_tool(runner, &[interpreter], &["-m", "py_compile", FILE])?;
    Ok(match checked.ending {
        Ending::Success => Built::Ready(job(interpreter, &["-B", FILE], limits)),
        _ => Built::Rejected(complaint(&checked)),
    })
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
