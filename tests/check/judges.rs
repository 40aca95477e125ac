//! Programs are built as the judge builds them, and the package's get the verdicts that it claims.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::support::{check, check_one, is_installed};
use crate::common::cli::Folder;

/// Each program prints 3, the first sample's answer, only if it was built and run as on a judge.
#[test]
fn other_languages_are_built_as_judges_build_them() {
    let c = "main() {\n#ifdef ONLINE_JUDGE\nputs(\"3\");\n#endif\n}";
    let old_cpp = "#include <vector>\nusing namespace std;\nextern \"C\" int puts(const char*);
        int size = 3; int main() { if (size == 3) puts(\"3\"); }";
    let windows_cpp = "#include <cstdio>\nint main() { char line[99]; gets(line);
        __int64 one[] = {3}; auto [three] = one; printf(\"%lld\", three); }";
    let java = "package a.b; public class Other {
        public static void main(String[] args) { System.out.println(3); } }";
    for (tool, name, source) in [
        ("gcc", "a.c", c.as_bytes()),
        ("g++", "a.cpp", old_cpp.as_bytes()),
        ("g++", "b.cpp", windows_cpp.as_bytes()),
        ("javac", "a b.java", java.as_bytes()),
        ("python3", "queue.py", b"# \xb9\xe3\nimport queue\nqueue.Queue()\nprint(3)"),
    ] {
        if is_installed(tool) {
            let program = check_one(name, source, &[]);
            assert_eq!(
                (&program["verdict"], &program["got"]),
                (&json!("WA"), &json!("3")),
                "{program}"
            );
            assert_eq!(program["mistake"], Value::Null);
        }
    }
}

#[test]
fn a_missing_compiler_is_not_the_program_s_fault() {
    let folder = Folder::new();
    folder.write("a.cpp", "int main() {}");
    let run = folder.command(["check", "--json", "a.cpp"]).env("PATH", "none").output().unwrap();
    let program = &serde_json::from_slice::<Value>(&run.stdout).unwrap()["programs"][0];
    assert_eq!((run.status.code(), &program["verdict"]), (Some(2), &Value::Null));
    assert!(program["error"].as_str().unwrap().contains("g++"));
    assert!(program["error"].as_str().unwrap().contains("an executable that you have built"));
}

#[test]
fn the_environment_picks_the_compiler_and_a_missing_header_is_supplied() {
    let folder = Folder::new();
    // A standard library of two headers, and no `bits/stdc++.h`.
    folder.write("own/cstdio", "#include <stdio.h>").write("own/cmath", "");
    folder.write("a.cpp", "#include <bits/stdc++.h>\nint main() { printf(\"%d\", CHOSEN); }");
    let check_with = |compiler: &str| {
        let mut command = folder.command(["check", "--json", "--out-dir", "out", "a.cpp"]);
        let run = command.env("CXX", compiler).output().unwrap();
        serde_json::from_slice::<Value>(&run.stdout).unwrap()["programs"][0].take()
    };
    assert_eq!(check_with("absent++")["error"], "cannot find absent++, which CXX names");
    if is_installed("g++") {
        let own = folder.path("own");
        let program =
            check_with(&format!("g++ -nostdinc++ -idirafter {} -DCHOSEN=7", own.display()));
        assert_eq!(program["got"], "7", "{program}");
    }
}

#[test]
fn a_program_for_pypy_gets_no_verdict_from_cpython() {
    if is_installed("python3") {
        let program = check_one("a.py", "from __pypy__ import builders", &[]);
        assert!(program["error"].to_string().contains("--python pypy3"), "{program}");
        assert_eq!(program["verdict"], Value::Null);
    }
}

#[test]
fn a_python_syntax_error_is_a_compile_error_and_an_exception_is_named() {
    if is_installed("python3") {
        assert_eq!(check_one("a.py", "print(3", &[])["verdict"], "CE");
        let crashed = check_one("a.py", "[][0]", &[]);
        assert_eq!(crashed["verdict"], "RE");
        assert!(crashed["message"].as_str().unwrap().contains("IndexError"), "{crashed}");
    }
}

#[test]
fn a_python_program_runs_as_a_script_with_its_packages() {
    let source = "import os, sys
def main():
    print(os.path.basename(__file__), __name__, any('-packages' in path for path in sys.path))
    exit()
main()
print('too far')";
    if is_installed("python3") {
        assert_eq!(check_one("a.py", source, &[])["got"], "solution.py __main__ True");
    }
}

#[test]
fn each_judge_defines_its_name() {
    let source = "fn main() { print!(\"{} {}\", cfg!(BOJ), cfg!(ATCODER)) }";
    let c = "int main() {\n#if defined BOJ && defined ONLINE_JUDGE\nputs(\"here\");\n#endif\n}";
    assert_eq!(check_one("a.rs", source, &["--problem", "abc170f"])["got"], "false true");
    if is_installed("gcc") {
        assert_eq!(check_one("a.c", c, &["--problem", "boj16930"])["got"], "here");
    }
}

#[test]
fn codeforces_compiles_as_on_windows() {
    let bessel = "#include <cmath>\n#include <math.h>\n#include <cstdio>
        int y0, y1 = 5, yn, j0, j1, jn; int main() { printf(\"%d\", y1 + (int)std::sqrt(4.0)); }";
    let wide = "#include <cstdio>\nint main() { long long n = -1; scanf(\"%I64d\", &n);
        printf(\"%I64d\", (n > 0) * 5000000000LL); }";
    let checked = "#include <stdio.h>\nint main() { int n, k, read; char cell = 0, row[9] = \"\";
        read = scanf_s(\"%d %*d%d %c%[.#]%d\", &n, &k, &cell, 1, row, 9, &n);
        printf(\"%d%c%s\", read, cell, row); }";
    if !is_installed("g++") {
        return;
    }
    // What is shown is the output for the shrunk input, which is a single cell.
    for (name, source, got) in [
        ("a.cpp", bessel, "7"),
        ("a.cpp", wide, "5000000000"),
        ("a.cpp", checked, "3."),
        ("a.c", checked, "3."),
    ] {
        let program = check_one(name, source, &[]);
        assert_eq!(program["got"], got, "{program}");
    }
    assert_eq!(check_one("a.cpp", bessel, &["--problem", "abc170f"])["verdict"], "CE");
}

#[test]
fn a_package_s_programs_are_what_their_names_say() {
    if !is_installed("g++") {
        return;
    }
    let folder = Folder::new();
    folder.run(["suite", "set", "--problem", "abc170f"]);
    let folders = ["set/submissions/accepted", "set/submissions/wrong_answer"];
    let (_, programs) = check(&folder, &[&folders[..], &["--problem", "abc170f"]].concat());
    assert_eq!((programs.len(), &programs[0]["verdict"]), (6, &json!("AC")));
    for program in &programs[1..] {
        let ending = format!("-{}.cpp", program["mistake"].as_str().unwrap_or("none"));
        assert!(program["path"].as_str().unwrap().ends_with(&ending), "{program}");
    }

    let mut compiler = Command::new("g++");
    compiler.args(["set/input_validators/validate.cpp", "-o", "validate"]);
    assert!(compiler.current_dir(folder.path("")).status().unwrap().success());
    let exit_code = |input: &str| {
        let input = fs::File::open(folder.write("input", input).path("input")).unwrap();
        Command::new(folder.path("validate")).stdin(input).output().unwrap().status.code()
    };
    let valid = "2 2 1000000\n1 1 2 2\n.@\n..\n";
    assert_eq!(exit_code(valid), Some(42));
    for (piece, replacement) in [
        ("1000000", "1000001"),
        ("2 2 1", "1001 1000 1"),
        ("1 1 2 2", "1 1 1 1"),
        ("1 1 2 2", "1 2 2 2"),
        ("1 1 2 2", "1 1 3 2"),
        ("1 1 2 2", "01 1 2 2"),
        ("@", "#"),
        ("..\n", ".."),
        ("..\n", "..\n\n"),
        ("\n", "\r\n"),
    ] {
        assert_eq!(exit_code(&valid.replace(piece, replacement)), Some(43), "{replacement:?}");
    }
}
