//! What the report says of one program.

use serde_json::json;

use super::support::{RUST, check, check_one, is_installed, rust_with};
use crate::common::cli::Folder;

#[test]
fn a_right_program_is_accepted_whatever_its_name() {
    let name = "-it's a $(name).rs";
    let (code, programs) = check(Folder::new().write(name, RUST), &["--", name]);
    assert_eq!((code, &programs[0]["verdict"]), (0, &json!("AC")), "{programs:?}");
    assert_eq!(programs[0]["path"], name);
}

#[test]
fn a_wrong_answer_is_shrunk_drawn_and_named() {
    let folder = Folder::new();
    folder.write("a.rs", rust_with(" && layers[r][c] <= layer", ""));
    let run = folder.run(["check", "a.rs", "--out-dir", "out"]);
    assert_eq!(run.code, 1);
    let input = std::fs::read_to_string(folder.path("out/a.rs.in")).unwrap();
    for part in ["a.rs: WA", &input, "a best route", "Mistake: stops-at-visited", "To mend it"]
        .into_iter()
        .chain(["[2]", "[3]", "harder than the judge's"])
    {
        assert!(run.stdout.contains(part), "no {part:?} in {}", run.stdout);
    }
    assert!(input.matches(['.', '#']).count() <= 15, "{input}");
    assert_eq!(folder.run(["validate", "out/a.rs.in"]).code, 0);
    let answer = folder.run(["solve", "out/a.rs.in"]).stdout;
    assert!(run.stdout.contains(&format!("expected {}, got", answer.trim())));
}

#[test]
fn a_crash_is_shrunk_within_the_problem_s_rules() {
    let source = "fn main() { eprint!(\"\\x1b[2J\"); std::process::exit(3) }";
    let folder = Folder::new();
    folder.write("a.rs", source);
    let run = folder.run(["check", "a.rs", "--problem", "abc170f", "--out-dir", "out"]);
    for part in ["RE", "exit code 3", "\\u{1b}[2J", "No known mistake matches"] {
        assert!(run.stdout.contains(part), "no {part:?} in {}", run.stdout);
    }
    assert_eq!(folder.run(["validate", "--problem", "abc170f", "out/a.rs.in"]).code, 0);
    let input = std::fs::read_to_string(folder.path("out/a.rs.in")).unwrap();
    assert_eq!(input.matches(['.', '@']).count(), 2, "{input}");
}

#[test]
fn bad_usage_is_refused() {
    let folder = Folder::new();
    folder.write("empty/notes.txt", "").write("a.rs", RUST);
    for args in
        [&["missing.cpp"][..], &["empty"], &["empty/notes.txt"], &["a.rs", "--time-limit=0"]]
    {
        let run = folder.run([&["check"], args].concat());
        assert_eq!((run.code, &*run.stdout), (2, ""), "{args:?}");
    }
    assert!(folder.run(["check", "--help"]).stdout.contains("not a sandbox"));
}

#[test]
fn without_a_diagnosis_the_report_gives_what_clues_there_are() {
    for (tool, name, source, clue) in [
        ("rustc", "a.rs", "fn main() {}", "write standard output"),
        ("rustc", "a.rs", "fn main() { print!(\"Answer: 3\") }", "one integer and nothing else"),
        (
            "rustc",
            "a.rs",
            &rust_with("let end", "assert!(rows < 25); let end"),
            "25×1 grid with no walls",
        ),
        ("rustc", "a.rs", "fn main() { print!(\"7\") }", "how it reads"),
        ("g++", "a.cpp", "int solve() {} int main() { solve(); }", "-Wreturn-type"),
    ] {
        if is_installed(tool) {
            // A missing `return` can make a loop, which need not run for long.
            let limit = if tool == "g++" { "0.1" } else { "2" };
            let args = ["check", name, "--out-dir", "out", "--time-limit", limit];
            let run = Folder::new().write(name, source).run(args);
            assert!(run.stdout.contains(clue), "no {clue:?} in {}", run.stdout);
        }
    }
}

#[test]
fn advice_fits_the_language_and_what_has_been_seen() {
    let passes_one_sample = check_one("a.rs", "fn main() { print!(\"3\") }", &[]);
    assert_eq!(passes_one_sample["advice"], json!(null));
    let fails_afterwards = check_one("a.rs", rust_with("goal.1]);", "goal.1]); panic!()"), &[]);
    assert_eq!(fails_afterwards["advice"], "It printed the right answer and failed afterwards.");
}

#[test]
fn another_judge_is_suggested_only_on_evidence() {
    let folder = Folder::new();
    folder.write("right.rs", RUST).write("steps.rs", rust_with("1..=k as isize", "1..=1"));
    let other = folder.run(["check", "right.rs", "--problem", "abc170f", "--out-dir", "out"]);
    assert!(other.code == 1 && other.stdout.contains("samples of cf877d"), "{other:?}");
    let own = folder.run(["check", "steps.rs", "--out-dir", "out"]);
    assert!(own.code == 1 && !own.stdout.contains("--problem"), "{own:?}");
}

#[test]
fn a_ray_that_fails_only_far_from_its_start_is_caught() {
    let stops_late = "if layers[r][c] > layer && length > 64 { break; } if layers[r][c] < 0 {";
    let entry = check_one("a.rs", rust_with("if layers[r][c] < 0 {", stops_late), &[]);
    assert_eq!(entry["verdict"], "WA");
}
