//! `dashgrid solve`, run as a user runs it.

use std::io::{BufRead, BufReader, Write};

use crate::common::cli::Folder;

const TWO_MOVES: &str = "2 3 2\n..#\n...\n1 1 2 3\n";
const NO_ROUTE: &str = "1 3 9\n1 1 1 3\n.@.\n";
const ALREADY_THERE: &str = "1 1 1\n.\n1 1 1 1";

#[test]
fn files_and_standard_input_are_answered_in_order() {
    let folder = Folder::new();
    folder.write("a", ALREADY_THERE).write("b", [TWO_MOVES, NO_ROUTE].concat());
    let run = folder.run_with_input(["solve", "a", "-", "b"], NO_ROUTE);
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (0, "0\n-1\n2\n-1\n", ""));
}

#[test]
fn a_title_is_noted_once_on_standard_error() {
    let run = Folder::new().run_with_input(["solve"], ["Input\n", TWO_MOVES, TWO_MOVES].concat());
    assert_eq!((run.code, &*run.stdout), (0, "2\n2\n"));
    assert_eq!(run.stderr, "note: <stdin>: skipped 1 title line\n");
}

#[test]
fn answers_before_a_fault_are_kept() {
    let folder = Folder::new();
    folder.write("cases.txt", [TWO_MOVES, "1 2 1\n.\n", TWO_MOVES].concat()).write("a", TWO_MOVES);
    let run = folder.run(["solve", "cases.txt", "a"]);
    assert_eq!((run.code, &*run.stdout), (2, "2\n"));
    assert_eq!(run.stderr, "error: cases.txt:6:2: expected a row of 2 cells, found only 1\n");

    for unreadable in ["gone", "."] {
        let run = folder.run(["solve", "a", unreadable]);
        assert_eq!((run.code, &*run.stdout), (2, "2\n"));
        assert!(run.stderr.starts_with(&format!("error: {unreadable}: ")), "{run:?}");
    }
}

#[test]
fn each_answer_appears_while_the_input_is_open() {
    let folder = Folder::new();
    let mut child = folder.command(["solve"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (case, answer) in [(TWO_MOVES.to_owned(), "2"), (NO_ROUTE.replace('\n', "\r"), "-1")] {
        input.write_all(case.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::new();
    let mut child = folder.command(["solve"]).spawn().unwrap();
    drop(child.stdout.take());
    // The input never ends, so only the closed output can stop the command.
    let mut input = child.stdin.take().unwrap();
    while input.write_all(TWO_MOVES.as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
mod short_of_resources {
    use std::process::Command;

    use super::{Folder, TWO_MOVES};
    use crate::common::cli;

    /// Runs a shell script in which `$0` is the command, and gives the error that it ends in.
    fn refusal(script: &str, input: &str) -> String {
        let folder = Folder::new();
        folder.write("input", input);
        let mut shell = Command::new("sh");
        shell.args(["-c", script, cli::BINARY]).current_dir(folder.path(""));
        let output = shell.output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[test]
    fn a_claimed_size_takes_no_memory() {
        let input = format!("40000 40000 1\n{}", format!("{}\n", ".".repeat(40_000)).repeat(9));
        let message = refusal(r#"ulimit -v 65536; "$0" solve input"#, &input);
        assert!(message.contains("input:11:1: expected row 10 of 40000"), "{message}");
    }

    #[test]
    fn running_out_of_memory_is_an_error() {
        let input = format!("1 16777216 1\n{}\n", ".".repeat(1 << 24));
        let message = refusal(r#"ulimit -v 65536; "$0" solve input"#, &input);
        assert!(message.contains("not enough memory"), "{message}");
    }

    #[test]
    fn a_full_disk_is_an_error() {
        let message = refusal(r#""$0" solve input >/dev/full"#, TWO_MOVES);
        assert!(message.contains("cannot write the results"), "{message}");
    }
}
