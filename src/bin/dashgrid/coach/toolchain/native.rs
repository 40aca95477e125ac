//! The languages that compile to an executable, and what makes the C and C++ compilers here accept
//! what a judge's do.

use std::path::Path;
use std::{env, fs, io};

use super::tools::{Built, check_libraries, complaint, expect_success, run_chosen, run_tool};
use crate::coach::problem::Problem;
use crate::process::{Ending, Invocation, Limits, RunError, Runner, Usage};

pub(super) struct Compiler {
    /// The environment variable that picks another tool.
    variable: &'static str,
    tools: &'static [&'static str],
    file: &'static str,
    flags: &'static str,
    /// What goes before a name to define it.
    define: &'static str,
    /// A contestant picks one on the judge, so each is tried: new ones reserve names that old
    /// programs use.
    dialects: &'static [&'static str],
    /// A program that a working compiler accepts.
    trivial: &'static str,
}

pub(super) const C: Compiler = Compiler {
    variable: "CC",
    tools: &["gcc", "cc", "clang"],
    file: "solution.c",
    flags: "-O2 -isystem judge -idirafter spare -pthread -lm \
            -Wfatal-errors -Wno-unused-result -Wno-deprecated-declarations",
    define: "-D",
    dialects: &["-std=gnu11", "-std=gnu11 -include legacy.h", "-std=gnu2x", "-std=gnu89"],
    trivial: "int main(void) { return 0; }",
};

pub(super) const CPP: Compiler = Compiler {
    variable: "CXX",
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

pub(super) const RUST: Compiler = Compiler {
    variable: "RUSTC",
    tools: &["rustc"],
    file: "solution.rs",
    flags: "-O --cap-lints=allow",
    define: "--cfg=",
    dialects: &["--edition=2021", "--edition=2024", "--edition=2018", "--edition=2015"],
    trivial: "fn main() {}",
};

impl Compiler {
    pub(super) fn build(
        &self,
        runner: &mut Runner,
        source: &str,
        problem: Problem,
        limits: Limits,
    ) -> Result<Built, RunError> {
        write_headers(runner.scratch(), problem)?;
        let source = translate(source, problem);
        let mut first_complaint = None;
        for dialect in self.dialects {
            let compiled = self.compile(runner, &source, dialect, problem)?;
            if compiled.ending == Ending::Success {
                let invocation =
                    Invocation::new(runner.scratch().join(executable_name()), &[], limits);
                return Ok(Built::Ready { invocation, warnings: warnings(&compiled.stderr) });
            }
            check_libraries(&compiled.stderr)?;
            first_complaint.get_or_insert_with(|| complaint(&compiled));
            // A compiler that ran out of time or memory would do so in every dialect.
            if !matches!(compiled.ending, Ending::Crash(_)) {
                break;
            }
        }
        let trivial = self.compile(runner, self.trivial, self.dialects[0], problem)?;
        expect_success("the compiler", &trivial)?;
        Ok(Built::Rejected(first_complaint.unwrap_or_default()))
    }

    fn compile(
        &self,
        runner: &mut Runner,
        source: &str,
        dialect: &str,
        problem: Problem,
    ) -> Result<Usage, RunError> {
        fs::write(runner.scratch().join(self.file), source)?;
        let mut args = format!("{dialect} {} -o {} {}", self.file, executable_name(), self.flags);
        args.extend(problem.defined_names().iter().flat_map(|name| [" ", self.define, name]));
        let args = args.split(' ');
        let chosen = env::var(self.variable).unwrap_or_default();
        // As in a makefile, flags may follow the tool.
        let mut words = chosen.split_whitespace();
        let Some(tool) = words.next() else {
            return run_tool(runner, self.tools, &Vec::from_iter(args));
        };
        run_chosen(runner, tool.as_ref(), self.variable, &Vec::from_iter(words.chain(args)))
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

/// What programs written for old judges, or for judges on Windows, take for granted.
const LEGACY: &str = r#"
#define __int64 long long
#ifdef __cplusplus
extern "C" char *gets(char *);
#endif
"#;

/// The Bessel functions, which `<math.h>` declares here but not on Codeforces. The statement names
/// its ends `x1 y1 x2 y2`, and so do the globals of many accepted programs.
const BESSEL_FUNCTIONS: [&str; 6] = ["y0", "y1", "yn", "j0", "j1", "jn"];

/// What GCC's `bits/stdc++.h` includes that contest programs use.
const STANDARD_HEADERS: &str = "\
    algorithm any array atomic bit bitset cassert cctype cfloat charconv chrono cinttypes climits \
    cmath complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream \
    functional iomanip iostream iterator limits list map memory numbers numeric optional queue \
    random ranges regex set span sstream stack stdexcept string string_view thread tuple \
    type_traits unordered_map unordered_set utility valarray variant vector";

/// Writes `legacy.h`, the folder `judge` of headers that stand in front of the system's, and the
/// folder `spare` for one that the system may lack.
fn write_headers(scratch: &Path, problem: Problem) -> io::Result<()> {
    fs::create_dir(scratch.join("judge"))?;
    fs::create_dir_all(scratch.join("spare/bits"))?;
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    let everything = String::from_iter(STANDARD_HEADERS.split(' ').map(include));
    fs::write(scratch.join("spare/bits/stdc++.h"), everything)?;
    if !problem.compiles_on_windows() {
        return fs::write(scratch.join("legacy.h"), LEGACY);
    }
    fs::write(scratch.join("legacy.h"), [LEGACY, include_str!("scanf_s.h")].concat())?;
    let hide = |name| {
        format!("#pragma push_macro(\"{name}\")\n#undef {name}\n#define {name} bessel_{name}\n")
    };
    let restore = |name| format!("#pragma pop_macro(\"{name}\")\n");
    let [hide, restore] =
        [BESSEL_FUNCTIONS.map(hide).concat(), BESSEL_FUNCTIONS.map(restore).concat()];
    for header in ["math.h", "cmath"] {
        let text = format!("{hide}#include_next <{header}>\n{restore}");
        fs::write(scratch.join("judge").join(header), text)?;
    }
    Ok(())
}

/// On Windows `%I64d` is 64 bits. Here it would compile, and mean 32 bits in 64 columns.
fn translate(source: &str, problem: Problem) -> String {
    match problem.compiles_on_windows() {
        true => source.replace("%I64", "%ll").replace("\"I64d\"", "\"lld\""),
        false => source.to_owned(),
    }
}
