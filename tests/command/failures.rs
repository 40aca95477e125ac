//! How any command ends when its surroundings fail it, or its arguments are hostile to a terminal.

use std::fs::{self, File};
use std::process::{Command, Output};

use crate::common::cli::{BINARY, Folder};

fn run_within(mib: u32, folder: &Folder, args: &str) -> Output {
    let script = format!(r#"ulimit -v {} && exec "$0" {args}"#, mib * 1024);
    Command::new("sh").args(["-c", &script, BINARY]).current_dir(folder.path("")).output().unwrap()
}

/// The least memory, to within 2 MiB, in which the command starts and reads a small map.
fn least_memory(folder: &Folder) -> u32 {
    folder.write("tiny.txt", "SG\n");
    (8..512)
        .step_by(2)
        .find(|&mib| run_within(mib, folder, "route tiny.txt").status.success())
        .unwrap()
}

#[test]
fn running_out_of_memory_is_an_error_that_says_what_would_take_less() {
    let folder = Folder::new();
    folder.write("hall.txt", format!("{}\n", ".".repeat(4000)).repeat(4000));
    folder.write("old.csv", "kept");
    let mib = least_memory(&folder) + 6;
    for args in [
        "field hall.txt --from 1,1 -k 2 --out old.csv",
        // Here the table is drafted first.
        "field hall.txt --from 1,1 --max-moves 1 --out old.csv --draw new.png",
    ] {
        let output = run_within(mib, &folder, args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{args}: {message}");
        assert!(message.starts_with("error: there is not enough memory: "), "{message}");
        assert!(message.contains("--max-moves") && message.lines().count() == 1, "{message}");
        assert_eq!(fs::read(folder.path("old.csv")).unwrap(), b"kept");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
    }
}

#[test]
fn an_index_that_finds_no_memory_gives_way_to_searching() {
    let folder = Folder::new();
    folder.write("pillars.txt", format!("{}\n{}\n", ".".repeat(900), ".#".repeat(450)).repeat(450));
    folder.write("pairs.txt", "1 1 3 3\n");
    let args = "batch pillars.txt pairs.txt -k 1 --index always";
    let output = run_within(least_memory(&folder) + 16, &folder, args);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"4\n"[..]), "{output:?}");
}

#[test]
fn a_reader_that_runs_out_of_memory_names_its_file() {
    let folder = Folder::new();
    folder.write("long.txt", ".".repeat(1 << 24));
    let output = run_within(least_memory(&folder) + 4, &folder, "field long.txt --from 1,1");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.starts_with("error: long.txt:") && message.contains("memory"), "{message}");
}

#[test]
fn help_that_cannot_be_written_is_an_error() {
    for args in ["--help", "--version", "route -h", "help solve", "completions bash"] {
        let folder = Folder::new();
        let full = File::create("/dev/full").unwrap();
        let output = folder.command(args.split(' ')).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(output.stderr.starts_with(b"error: cannot write"), "{output:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    const RAW: &str = "\u{1b}]0;a\u{7}\r\n\u{9b}z";
    let folder = Folder::new();
    folder.write("map.txt", "SG\n").write(&format!("wall{RAW}"), "#.\n");
    for args in [
        "%",
        "solve %",
        "solve --%",
        "route %",
        "route wall% --from 1,1",
        "route map.txt %",
        "route map.txt --from %",
        "route map.txt --coords=%",
        "route map.txt --json=%",
        "route map.txt -k %",
        "route map.txt --facing %",
        "route map.txt --draw %/a.svg",
        "batch map.txt %",
        "gen %",
        "validate %",
        "check %",
        "completions %",
    ] {
        let mut command = folder.command(args.split(' ').map(|arg| arg.replace('%', RAW)));
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        let is_raw = message.contains(['\u{7}', '\r', '\u{9b}']) || message.contains("\u{1b}]");
        assert!(output.status.code() == Some(2) && !is_raw, "{args}: {message:?}");
        let is_shown = message.contains(r"\u{1b}]0;a\u{7}\r\n\u{9b}z");
        assert!(is_shown || args.contains("--facing"), "{args}: {message:?}");
    }
}
