//! The languages that compile to an executable.

use std::{env, fs};

use super::{Built, check_libraries, complaint, expect_success, run_tool};
use crate::coach::process::{Ending, Halt, Job, Limits, Runner, Usage};

pub struct Compiler {
    tools: &'static [&'static str],
    file: &'static str,
    flags: &'static str,
    /// A contestant picks one on the judge, so each is tried: new ones reserve names that old
    /// programs use.
    dialects: &'static [&'static str],
    /// A program that a working compiler accepts.
    trivial: &'static str,
}

pub const C: Compiler = Compiler {
    tools: &["gcc", "cc", "clang"],
    file: "solution.c",
    flags: "-O2 -DONLINE_JUDGE -pthread -lm \
            -Wfatal-errors -Wno-unused-result -Wno-deprecated-declarations",
    dialects: &["-std=gnu11", "-std=gnu11 -include legacy.h", "-std=gnu2x", "-std=gnu89"],
    trivial: "int main(void) { return 0; }",
};

pub const CPP: Compiler = Compiler {
    tools: &["g++", "c++", "clang++"],
    file: "solution.cpp",
    dialects: &[
        "-std=gnu++17",
        "-std=gnu++17 -include legacy.h",
        "-std=gnu++2b",
        "-std=gnu++2a",
        "-std=gnu++11 -include legacy.h",
        "-std=gnu++98 -include legacy.h",
    ],
    ..C
};

pub const RUST: Compiler = Compiler {
    tools: &["rustc"],
    file: "solution.rs",
    flags: "-O --cap-lints=allow --cfg=ONLINE_JUDGE",
    dialects: &["--edition=2021", "--edition=2024", "--edition=2018", "--edition=2015"],
    trivial: "fn main() {}",
};

/// What programs written for old judges, or for judges on Windows, take for granted.
const LEGACY_HEADER: &str = r#"
#define __int64 long long
#ifdef __cplusplus
extern "C" char *gets(char *);
#endif
"#;

impl Compiler {
    pub fn build(&self, runner: &mut Runner, source: &str, limits: Limits) -> Result<Built, Halt> {
        fs::write(runner.scratch().join("legacy.h"), LEGACY_HEADER)?;
        let mut first_complaint = None;
        for dialect in self.dialects {
            let compiled = self.compile(runner, source, dialect)?;
            if compiled.ending == Ending::Success {
                let program = runner.scratch().join(executable_name()).into();
                let job = Job { program, args: Vec::new(), limits };
                return Ok(Built::Ready { job, warnings: warnings(&compiled.stderr) });
            }
            check_libraries(&compiled.stderr)?;
            first_complaint.get_or_insert_with(|| complaint(&compiled));
            // A compiler that ran out of time or memory would do so in every dialect.
            if !matches!(compiled.ending, Ending::Crash(_)) {
                break;
            }
        }
        expect_success(self.tools[0], &self.compile(runner, self.trivial, self.dialects[0])?)?;
        Ok(Built::Rejected(first_complaint.unwrap_or_default()))
    }

    fn compile(&self, runner: &mut Runner, source: &str, dialect: &str) -> Result<Usage, Halt> {
        fs::write(runner.scratch().join(self.file), source)?;
        let args = format!("{dialect} {} -o {} {}", self.file, executable_name(), self.flags);
        run_tool(runner, self.tools, &args.split(' ').collect::<Vec<_>>())
    }
}

fn executable_name() -> String {
    format!("solution{}", env::consts::EXE_SUFFIX)
}

/// The line of each warning that says where and what, without the excerpts of source.
fn warnings(messages: &str) -> String {
    let is_headline = |line: &&str| line.contains(": warning: ") && line.contains("[-W");
    messages.lines().filter(is_headline).collect::<Vec<_>>().join("\n")
}
