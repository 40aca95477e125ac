//! A class's folder, a coach's own tests and the gradebook.

use std::fs;

use serde_json::json;

use super::support::{check, rust_with};
use crate::common::cli::Folder;

#[test]
fn a_class_is_grouped_by_mistake_and_one_bad_build_stops_nobody() {
    let folder = Folder::new();
    folder.write("class/broken.rs", "fn main( {").write("class/notes.txt", "");
    folder.write("class/foreign.exe", if cfg!(windows) { "\x7fELF" } else { "MZ" });
    folder.write("class/short.rs", rust_with("1..=k", "1..k"));
    folder.write("class/stack.rs", rust_with("pop_front", "pop_back"));
    let run = folder.run(["check", "class", "--out-dir", "out"]);
    assert_eq!(run.code, 1);
    assert!(["notes.txt", "foreign.exe"].iter().all(|name| run.stderr.contains(name)), "{run:?}");
    let order =
        ["k-off-by-one (1)", "short.rs", "depth-first", "stack.rs", "CE ", "0 of 3 accepted"];
    let places = order.map(|part| run.stdout.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{}", run.stdout);
}

#[test]
fn each_student_may_have_a_folder_and_gets_a_row() {
    let folder = Folder::new();
    folder.write("class/=1+1/main.rs", "fn main() {}").write("class/=1+1/target/old.rs", "");
    folder.write("class/Zoë, B/work/src/main.rs", "fn main() { print!(\"3\") }");
    folder.write("class/gopher/main.go", "").write("class/.git/a.rs", "");
    folder.write("out/_1_1_main.rs.in", "from an earlier run");
    let run = folder.run(["check", "class", "--out-dir", "out", "--csv", "marks.csv"]);
    assert!(run.code == 1 && run.stderr.contains("script that begins with #!"), "{run:?}");

    let table = fs::read_to_string(folder.path("marks.csv")).unwrap();
    let mut rows = csv::Reader::from_reader(table.strip_prefix('\u{feff}').unwrap().as_bytes());
    assert_eq!(&rows.headers().unwrap()[0], "student");
    let rows: Vec<_> = rows.records().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row[0])), ["'=1+1", "Zoë, B", "gopher"]);
    assert_eq!((&rows[2][2], &rows[2][5]), ("", "it holds no programs"));
    for row in &rows[..2] {
        assert_eq!((&row[2], &row[4]), ("WA", "false"));
        assert!(folder.path("class").join(row[1].trim_start_matches('\'')).is_file());
        assert_eq!(&row[7], "false");
        assert_eq!(folder.run(["validate", &format!("class/{}", &row[6])]).code, 0);
    }
    assert!(rows[0][8].contains("standard output"));
    assert_eq!(fs::read(folder.path("out/_1_1_main.rs.in")).unwrap(), b"from an earlier run");
}

#[test]
fn a_report_can_be_handed_back_as_it_is() {
    let folder = Folder::new();
    let root = folder.path("").display().to_string();
    folder.write("class/Ana B/main.rs", rust_with(" && layers[r][c] <= layer", ""));
    let large = format!("assert!(rows < 25, \"{{}}\", r\"see {root}secret/x\"); let end");
    folder.write("class/bo/a.rs", rust_with("let end", &large)).write("class/bo/b.rs", "fn (");
    folder.write("hacks/carl.in", format!("30 1 1\n{}1 1 2 1\n", ".\n".repeat(30)));
    let [class, hacks] = ["class", "hacks"].map(|name| format!("{root}{name}"));
    let args = ["check", &class, "--tests", &hacks, "--out-dir", "out", "--reports", "back"];
    folder.write("back/Ana B.txt", "my notes");
    assert!(folder.run(args).stderr.contains("would replace it"));

    folder.write("back/Ana B.txt", "Checked by dashgrid for cf877d\nan earlier one");
    assert_eq!(folder.run(args).code, 1);
    assert_eq!(fs::read_dir(folder.path("back")).unwrap().count(), 3);
    let saved = |name| fs::read_to_string(folder.path(name)).unwrap();
    for (file, other, parts) in [
        ("Ana B", "bo/", &["WA", &saved("out/Ana_B_main.rs.in"), "a best route", "To mend it"][..]),
        ("bo_a.rs", "Ana", &["RE", &saved("out/bo_a.rs.in"), "see x"]),
        ("bo_b.rs", "Ana", &["CE"]),
    ] {
        let report = fs::read_to_string(folder.path(&format!("back/{file}.txt"))).unwrap();
        assert!(parts.iter().all(|part| report.contains(part)), "{report}");
        let secrets = [other, &root, "secret", "carl", "out/", "\x1b"];
        assert!(!secrets.iter().any(|part| report.contains(part)), "{report}");
    }
}

#[test]
fn given_tests_come_first_and_may_be_saved_as_people_save_them() {
    let folder = Folder::new();
    folder.write("a.rs", rust_with("let end", "assert!((cols, k) != (3, 77)); let end"));
    folder.write("hacks/rare.IN", "\u{feff}1 3 77\r\n...\r\n1 1 1 3").write("hacks/rare.ans", "9");
    let run = folder.run(["check", "a.rs", "--tests", "hacks", "--out-dir", "out"]);
    assert!(run.stdout.contains("a.rs: RE") && run.stdout.contains("rare.IN"), "{run:?}");

    // The same input again keeps its name.
    let again = &check(&folder, &["a.rs", "--tests", "out"]).1[0];
    assert_eq!(
        (&again["verdict"], fs::read_dir(folder.path("out")).unwrap().count()),
        (&json!("RE"), 1)
    );
}

#[test]
fn a_bad_test_or_gradebook_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main( {").write("none/notes.txt", "");
    folder.write("k/a.in", "1 1 1001\n.\n1 1 1 1\n").write("cut/a.in", "2 1 1\n.\n");
    folder.write("same/a.in", "2 2 1\n..\n..\n1 1 1 1\n");
    for (args, reason) in [
        ("--tests k", "a.in: the run limit k must be from 1 to 1000"),
        ("--tests same --problem boj16930", "must differ"),
        ("--tests cut", "a.in:"),
        ("--tests none", "no .in files"),
        ("--csv absent/marks.csv", "folder does not exist"),
        ("--csv a.rs", "would overwrite"),
        ("--time-limit go=3", "the languages are"),
    ] {
        let run = folder.run(["check", "a.rs"].into_iter().chain(args.split(' ')));
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(reason), "{run:?}");
    }
}
