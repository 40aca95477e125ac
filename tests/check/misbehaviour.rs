//! Programs and systems that misbehave.

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use super::support::{check, check_one};
use crate::common::cli::{BINARY, Folder};

fn script(folder: &Folder, body: &str) -> &'static str {
    // A file that this process had open for writing might be "busy" in a neighbouring test's
    // fork, so the one that is run is a copy.
    folder.write("text", format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(folder.path("text"), fs::Permissions::from_mode(0o755)).unwrap();
    let copied = Command::new("cp").args([folder.path("text"), folder.path("script")]).status();
    assert!(copied.unwrap().success());
    "script"
}

/// A script's opening, which leaves one child in its group and one in a session of its own.
fn leave_children(folder: &Folder) -> String {
    let log = folder.path("pids");
    format!("sleep 60 & one=$!; setsid sleep 60 & echo $$ $one $! >> '{}'", log.display())
}

fn survivors(folder: &Folder) -> usize {
    let pids = fs::read_to_string(folder.path("pids")).unwrap();
    pids.split_whitespace().filter(|pid| Path::new("/proc").join(pid).exists()).count()
}

fn wait_until(done: impl Fn() -> bool) {
    for _ in 0..12_000 {
        if done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

#[test]
fn loops_sleeps_and_floods_are_stopped() {
    for (body, verdict, words) in [
        ("while :; do :; done", "TLE", "CPU time; the limit is 0.1 s"),
        ("sleep 60", "TLE", "asleep"),
        ("yes >&2", "TLE", "CPU time"),
        ("yes 3", "WA", "MiB of output"),
    ] {
        let folder = Folder::new();
        let program = &check(&folder, &[script(&folder, body), "--time-limit", "0.1"]).1[0];
        assert_eq!((&program["verdict"], &program["mistake"]), (&json!(verdict), &Value::Null));
        assert!(program["message"].as_str().unwrap().contains(words), "{program}");
    }
}

#[test]
fn memory_is_the_program_s_own_and_is_limited() {
    let hog = "fn main() { let mut v = vec![]; loop { v.push(std::hint::black_box(1_u64)) } }";
    let program = check_one("a.rs", hog, &["--memory-limit", "16"]);
    assert_eq!((&program["verdict"], &program["mistake"]), (&json!("MLE"), &Value::Null));
    assert!(program["message"].as_str().unwrap().contains("the limit is 16 MiB"));

    let folder = Folder::new();
    let frugal = check(&folder, &[script(&folder, "echo 3"), "--memory-limit", "4"]).1;
    assert_eq!(frugal[0]["verdict"], "WA");
}

#[test]
fn the_stack_is_as_large_as_the_memory_limit() {
    let folder = Folder::new();
    let program = &check(&folder, &[script(&folder, "ulimit -s"), "--memory-limit", "32"]).1[0];
    assert_eq!(program["got"], "32768");
}

#[test]
fn children_do_not_outlive_a_run() {
    let folder = Folder::new();
    let program = script(&folder, &format!("{}; echo 3", leave_children(&folder)));
    assert_eq!(check(&folder, &[program]).1[0]["got"], "3");
    assert_eq!(survivors(&folder), 0);
}

#[test]
fn nothing_is_left_after_a_signal() {
    for signal in [2, 15, 9] {
        let folder = Folder::new();
        let program = script(&folder, &format!("{}; sleep 60", leave_children(&folder)));
        fs::create_dir(folder.path("tmp")).unwrap();
        let mut command = folder.command(["check", program, "--time-limit", "60"]);
        let mut checker = command.env("TMPDIR", folder.path("tmp")).spawn().unwrap();
        wait_until(|| fs::read(folder.path("pids")).is_ok_and(|pids| pids.ends_with(b"\n")));
        let kill = format!("kill -{signal} {}", checker.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(checker.wait().unwrap().signal(), Some(signal));

        let is_tidy = || fs::read_dir(folder.path("tmp")).unwrap().count() == 0;
        if signal == 9 {
            wait_until(is_tidy);
        }
        assert_eq!((survivors(&folder), is_tidy()), (0, true), "signal {signal}");
    }
}

#[test]
fn ctrl_c_keeps_the_verdicts_that_are_complete() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    for (name, body) in [("class/ana", "echo 7"), ("class/bo", "sleep 600")] {
        fs::rename(folder.path(script(&folder, body)), folder.path(name)).unwrap();
    }
    let args = "check class --time-limit 600 --out-dir out --reports back --csv marks.csv";
    let checker = folder.command(args.split(' ')).spawn().unwrap();
    wait_until(|| folder.path("back/ana.txt").exists());
    let kill = format!("kill -2 {}", checker.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = checker.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    let marks = fs::read_to_string(folder.path("marks.csv")).unwrap();
    for text in [String::from_utf8(output.stdout).unwrap(), marks] {
        let line = |name| text.lines().find(|line| line.contains(name)).unwrap();
        assert!(line("ana").contains("WA") && line("bo").contains("interrupted"), "{text}");
    }
    assert!(!folder.path("back/bo.txt").exists());
}

#[test]
fn a_name_need_not_be_text() {
    let folder = Folder::new();
    let name = std::ffi::OsStr::from_bytes(b"caf\xe9\x1b\n");
    fs::rename(folder.path(script(&folder, "echo 3")), folder.path("").join(name)).unwrap();
    let run = folder.run(["check".as_ref(), "--out-dir=out".as_ref(), name]);
    assert!(run.stdout.starts_with("caf\u{fffd}\\u{1b}\\n: WA"), "{run:?}");
}

/// Runs `dashgrid check` from a shell that has first done `setup`.
fn check_after(setup: &str, folder: &Folder, program: &str) -> (String, String) {
    let line = format!("{setup}; exec \"$0\" check {program} --out-dir out");
    let shell =
        Command::new("bash").args(["-c", &line, BINARY]).current_dir(folder.path("")).output();
    let output = shell.unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).into()
}

#[test]
fn a_stack_that_cannot_be_raised_is_warned_of() {
    let folder = Folder::new();
    let (report, warnings) =
        check_after("ulimit -s 8192", &folder, script(&folder, "kill -SEGV $$"));
    assert!(warnings.contains("the stack cannot be raised above 8 MiB"), "{warnings}");
    assert!(report.contains("the judge's stack"), "{report}");
}

#[test]
fn an_ignored_sigchld_loses_no_exit_code() {
    let folder = Folder::new();
    let (report, _) = check_after("trap '' CHLD", &folder, script(&folder, "exit 7"));
    assert!(report.contains("exit code 7"), "{report}");
}

#[test]
fn a_program_s_environment_is_the_judge_s() {
    let folder = Folder::new();
    let program = script(&folder, "echo $ONLINE_JUDGE/$BOJ/$ATCODER");
    assert_eq!(check(&folder, &[program, "--problem", "abc170f"]).1[0]["got"], "true//1");
    let program = script(&folder, "echo trace=$RUST_BACKTRACE.");
    let (report, _) = check_after("export RUST_BACKTRACE=1", &folder, program);
    assert!(report.contains("trace=."), "{report}");
}

#[test]
fn the_chosen_python_is_the_one_that_is_asked() {
    let folder = Folder::new();
    let python = format!("./{}", script(&folder, "echo no such Python; exit 1"));
    let (code, programs) = check(folder.write("a.py", "print(3)"), &["a.py", "--python", &python]);
    assert!(code == 2 && programs[0]["error"].as_str().unwrap().contains("no such Python"));
}
