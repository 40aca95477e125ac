//! `batch` and `matrix`, as a user runs them.

use crate::common::cli::{Folder, Run};
use serde_json::{Value, json};

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("map.txt", "...#.\n...#.\n...#.\n");
    folder.write("points.csv", "row,col\n1,1\n3,2\n2,5\n").write("docks.txt", "1 3\n1 5\n");
    folder.write("pairs.txt", "1 4 1 1\n1 1 3 2\n1 1 9 9\n1 1 2 5\n3 3 3 3\n1 1 1 4\n");
    folder
}

fn run(folder: &Folder, line: &str) -> Run {
    folder.run(line.split(' '))
}

#[track_caller]
fn prints(folder: &Folder, line: &str, expected: &str) {
    for index in ["auto", "always", "never"] {
        let run = run(folder, &format!("{line} --index {index}"));
        assert_eq!((run.code, run.stdout.as_str()), (0, expected), "{index}: {run:?}");
    }
}

#[test]
fn batch_takes_every_way_of_moving_and_keeps_invalid_lines_in_place() {
    let folder = folder();
    for (flags, second) in [
        ("-k 1", "3"),
        ("-k inf --threads 1024", "2"),
        ("-k 1 --diagonal", "2"),
        ("--diagonal --shortest", "2.414214"),
        ("--turn-cost 0.25 --facing up", "3.5"),
        ("-k 1 --max-moves 2", "-1"),
    ] {
        let expected = format!("invalid\n{second}\ninvalid\n-1\n0\ninvalid\n");
        prints(&folder, &format!("batch map.txt pairs.txt {flags}"), &expected);
    }
    prints(&folder, "batch map.txt pairs.txt -k 1 --blocked-ends", "3\n3\ninvalid\n-1\n0\n3\n");
    let warnings = run(&folder, "batch map.txt pairs.txt").stderr;
    assert!(
        ["pairs.txt:1:", "pairs.txt:3:", "pairs.txt:6:"].iter().all(|at| warnings.contains(at))
    );
}

#[test]
fn batch_json_is_routes_object_on_each_line() {
    let folder = folder();
    for flags in ["-k 1", "--diagonal --turn-cost 1", "--nearest", "--max-moves 1"] {
        let lines =
            run(&folder, &format!("batch map.txt pairs.txt --json --index always {flags}")).stdout;
        let lines =
            Vec::from_iter(lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
        let route =
            |to| run(&folder, &format!("route map.txt --from 1,1 --to {to} --json {flags}")).json();
        assert_eq!((lines.len(), &lines[0]["status"]), (6, &json!("invalid")));
        assert_eq!([&lines[1], &lines[3]], [&route("3,2"), &route("2,5")]);
    }
}

#[test]
fn matrix_prints_csv_or_json() {
    let folder = folder();
    prints(&folder, "matrix map.txt points.csv -k 1", "0,3,-1\n3,0,-1\n-1,-1,0\n");
    let to_docks = "matrix map.txt points.csv --to docks.txt --diagonal --shortest";
    prints(&folder, to_docks, "2,-1\n2.414214,-1\n-1,1\n");
    let expected = json!({
        "coords": "row-col",
        "points": [[1, 1], [3, 2], [2, 5]],
        "targets": [[1, 3], [1, 5]],
        "costs": [[1, -1], [2, -1], [-1, 1]],
    });
    assert_eq!(run(&folder, "matrix map.txt points.csv --to docks.txt --json").json(), expected);
}

#[test]
fn matrix_writes_files_but_not_over_its_input() {
    let folder = folder();
    prints(&folder, "matrix map.txt docks.txt --out costs.csv", "");
    assert_eq!(std::fs::read_to_string(folder.path("costs.csv")).unwrap(), "0,-1\n-1,0\n");
    prints(&folder, "matrix map.txt docks.txt --shortest --out costs.npy", "");
    let numbers = [0.0, -1.0, -1.0, 0.0].map(f64::to_le_bytes);
    assert!(std::fs::read(folder.path("costs.npy")).unwrap().ends_with(numbers.as_flattened()));

    assert_eq!(run(&folder, "matrix map.txt points.csv --out points.csv").code, 2);
    assert!(std::fs::read_to_string(folder.path("points.csv")).unwrap().starts_with("row,col"));
}

#[test]
fn matrix_refuses_a_bad_point_by_its_line() {
    let folder = folder();
    folder
        .write("wall.txt", "1 1\n\n2 4\n")
        .write("far.txt", "4 1\n")
        .write("many.txt", "1 1\n".repeat(20_000));
    for (args, cause) in [
        ("wall.txt", "wall.txt:3: the start 2,4"),
        ("docks.txt --to far.txt", "far.txt:1: the goal 4,1"),
        ("many.txt", "the limit is 2^28"),
        ("- --to -", "standard input"),
    ] {
        let run = run(&folder, &format!("matrix map.txt {args}"));
        assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
    }
    prints(&folder, "matrix map.txt wall.txt -k 1 --blocked-ends", "0,4\n4,0\n");
}
