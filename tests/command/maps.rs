//! `route`, `field` and `batch`, as a user runs them.

use std::fs;

use crate::common::cli::{Folder, Run};
use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Query, RunLimit, Solver};
use serde_json::json;

/// A bend with two best routes: the shorter has more turns.
const BEND: &str = "....\n.#..\nS#.G\n...#\n";
/// The goal is shut in.
const SHUT: &str = "S..#.\n...#G\n";

fn folder() -> Folder {
    let folder = Folder::new();
    let yaml = "image: lab.pgm\nresolution: 0.05\norigin: [-0.2, 0.1, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    let mut pixels = [254; 9 * 7];
    pixels[0] = 205;
    folder.write("lab.yaml", yaml).write("lab.pgm", [b"P5\n9 7\n255\n", &pixels[..]].concat());
    folder.write("bend.txt", BEND).write("shut.txt", SHUT);
    folder.write("case.txt", "2 3 1\n...\n..#\n1 1 2 3\n");
    folder
}

fn run(folder: &Folder, command: &str) -> Run {
    folder.run(command.split(' '))
}

#[track_caller]
fn assert_refused(run: Run, cause: &str) {
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
}

fn listing(folder: &Folder) -> Vec<std::ffi::OsString> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names = Vec::from_iter(entries.map(|entry| entry.unwrap().file_name()));
    names.sort();
    names
}

#[test]
fn the_run_limit_picks_between_turns_and_length() {
    let folder = folder();
    assert_eq!(
        run(&folder, "route bend.txt").stdout,
        "3 moves, 7 cells, 2 turns at k = inf\nfrom 3,1 to 3,4 (row,col from 1)\n\
         up 2, right 3, down 2\n"
    );
    let expected = json!({
        "status": "found", "coords": "row-col", "moves": 5, "length": 5, "turns": 3,
        "distance": 5, "rotation": 270, "cost": 5,
        "waypoints": [[3, 1], [4, 1], [4, 2], [4, 3], [3, 3], [3, 4]],
        "corners": [[3, 1], [4, 1], [4, 3], [3, 3], [3, 4]],
    });
    assert_eq!(run(&folder, "route bend.txt -k 1 --json").json(), expected);
    assert_eq!(run(&folder, "route bend.txt --any --json").json()["moves"], 3);
}

#[test]
fn each_way_to_end_has_its_status_and_exit_code() {
    let folder = folder();
    for (flags, status, code, words) in [
        ("", "unreachable", 1, "no route from 1,1 to 2,5 (row,col from 1)\n"),
        (" --max-moves 9", "over-limit", 1, "within 9 moves"),
        (" --max-moves 99999999999", "over-limit", 1, "no route"),
        (" --nearest", "nearest", 0, "ends 2 cells short: 2 moves"),
        (" --nearest --max-moves 0", "nearest", 0, "ends 5 cells short: 0 moves"),
        (" --nearest --to 1,4", "nearest", 0, "from 1,1 to 1,3"),
        (" --to 2,5 --to 2,1", "found", 0, "down 1"),
    ] {
        let people = run(&folder, &format!("route shut.txt{flags}"));
        assert!(people.code == code && people.stdout.contains(words), "{people:?}");
        let machines = run(&folder, &format!("route shut.txt{flags} --json"));
        assert_eq!((machines.code, &machines.json()["status"]), (code, &json!(status)));
        assert_eq!(machines.json().get("waypoints").is_some(), code == 0);
    }
}

#[test]
fn a_start_on_the_goal_is_a_route_of_no_moves() {
    let found = run(&folder(), "route bend.txt --to 3,1 --json").json();
    assert_eq!((&found["status"], &found["moves"]), (&json!("found"), &json!(0)));
    assert_eq!([&found["waypoints"], &found["corners"]], [&json!([[3, 1]]); 2]);
}

#[test]
fn flags_override_the_file() {
    let folder = folder();
    assert_refused(run(&folder, "route case.txt"), "case.txt:4:");
    assert_eq!(run(&folder, "route case.txt --to 1,3 --json").json()["moves"], 2);
    assert_eq!(run(&folder, "route case.txt --to 1,3 -k inf --json").json()["moves"], 1);
    assert_eq!(run(&folder, "route case.txt --nearest --json").json()["status"], "nearest");
    assert_refused(run(&folder, "route bend.txt --map-format movingai"), "bend.txt:");
    let inverted = "field - --from 1,1 --invert --json".split(' ');
    assert_eq!(folder.run_with_input(inverted, "1,1,0\n").json()["moves"], json!([[0, 1, -1]]));
}

#[test]
fn ends_that_flags_replace_may_be_off_the_grid() {
    let folder = folder();
    folder.write("blank.txt", "1 3 1\n...\n0 0 0 0\n");
    assert_eq!(run(&folder, "route blank.txt --from 1,1 --to 1,3 --json").json()["moves"], 2);
    assert_refused(
        run(&folder, "route blank.txt --from 1,1"),
        "blank.txt:3:5: the goal is outside",
    );
}

#[test]
fn points_go_in_and_out_in_the_chosen_coordinates() {
    let folder = folder();
    for (coords, from, corners) in [
        ("row-col", "[1,2]", json!([[1, 2], [1, 4], [3, 4]])),
        ("row-col0", "(0,1)", json!([[0, 1], [0, 3], [2, 3]])),
        ("xy", "1,0", json!([[1, 0], [3, 0], [3, 2]])),
    ] {
        let found = run(&folder, &format!("route bend.txt --coords {coords} --from {from} --json"));
        assert_eq!((&found.json()["coords"], &found.json()["corners"]), (&json!(coords), &corners));
    }
    let found = run(&folder, "route lab.yaml --from -0.19,0.11 --to -0.01,0.11 --json").json();
    assert_eq!(found["waypoints"], json!([[-0.175, 0.125], [-0.025, 0.125]]));
    assert_eq!((&found["coords"], &found["length_metres"]), (&json!("metres"), &json!(0.15)));
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = folder();
    folder.write("bare.txt", "...\n...\n");
    let yaml = fs::read_to_string(folder.path("lab.yaml")).unwrap();
    folder.write("turned.yaml", yaml.replace("0.1, 0]", "0.1, 1]"));
    for (command, cause) in [
        ("route bare.txt --to 1,1", "no start: give --from A,B (row,col from 1)"),
        ("route bare.txt --from 1,1", "no goal: give --to"),
        ("route bend.txt --to 2,2", "the goal 2,2 (row,col from 1) is a wall"),
        ("route bend.txt --from 2,2 --nearest", "the start 2,2 (row,col from 1) is a wall"),
        ("route bend.txt --to 0,0 --nearest", "outside the map, which runs from 1,1 to 4,4"),
        ("field lab.yaml --from 9,9", "runs from -0.175,0.125 to 0.225,0.425"),
        ("field turned.yaml --from 9,9", "turned by its yaw and has the corners"),
        ("route case.txt --from 1,2", "case.txt:4:5: expected the goal on an open cell"),
        ("field bare.txt --from 3,1", "the swapped pair 1,3 would fit"),
        ("field bare.txt --from 1e300,1", "the start 1e300,1e0 (row,col from 1) is outside"),
        ("field bare.txt --from 1.5,1", "whole numbers"),
        ("field bare.txt --from 1", "two numbers"),
        ("field bare.txt --from nan,1", "two numbers"),
        ("field bend.txt -k 0", "at least 1"),
        ("field bend.txt --max-moves -1", "whole number from 0"),
        ("field bend.txt --radius -1", "number from 0"),
        ("field bend.txt --radius nan", "number from 0"),
        ("field bend.txt --coords metres", "needs a ROS map"),
        ("field bend.txt --draw out.jpg", ".svg or .png"),
        ("field bend.txt --out out", ".csv or .npy"),
        ("field bend.txt --show --json", "cannot be used with"),
        ("field missing.txt", "missing.txt"),
        ("batch bend.txt q.csv --threads 0", "whole number from 1"),
        ("batch - -", "both be standard input"),
    ] {
        assert_refused(run(&folder, command), cause);
    }
}

#[test]
fn a_radius_is_in_metres_on_a_ros_map_and_owns_up_to_closing_an_end() {
    let folder = folder();
    let field = run(&folder, "field lab.yaml --from 0.02,0.27 --radius 0.15");
    assert!(field.stdout.starts_with("3 cells within 1 move of 0.025,0.275"), "{field:?}");
    assert_refused(run(&folder, "route bend.txt --radius 1"), "--radius closes it");
    let near = run(&folder, "route lab.yaml --from 0,0.27 --to 0,0.11 --radius 0.1 --nearest");
    assert!(near.code == 0 && near.stderr.contains("--radius closes it"), "{near:?}");
}

#[test]
fn unknown_space_is_a_wall_unless_opened() {
    let (folder, corner) = (folder(), "field lab.yaml --coords xy --from 0,0");
    assert_refused(run(&folder, corner), "unknown space");
    assert_eq!(run(&folder, &format!("{corner} --unknown open")).code, 0);
}

#[test]
fn a_field_is_a_table_unless_another_output_is_asked_for() {
    let folder = folder();
    let summary = "6 cells within 2 moves of 0,0 (x,y from 0 at the top left) at k = inf\n";
    let table = "y\\x | 0 1 2 3 4\n----+----------\n  0 | 0 1 1 # .\n  1 | 1 2 2 # .\n";
    assert_eq!(run(&folder, "field shut.txt --coords xy").stdout, format!("{summary}{table}"));
    assert_eq!(run(&folder, "field shut.txt --coords xy --out m.CSV").stdout, summary);
    assert_eq!(fs::read_to_string(folder.path("m.CSV")).unwrap(), "0,1,1,-1,-1\n1,2,2,-1,-1\n");

    let range = run(&folder, "field shut.txt --max-moves 1 --json --out m.npy").json();
    let moves = [[0, 1, 1, -1, -1], [1, -1, -1, -1, -1]];
    assert_eq!(range, json!({"coords": "row-col", "starts": [[1, 1]], "moves": moves}));
    let data = Vec::from_iter(moves.as_flattened().iter().flat_map(|&n| i32::to_le_bytes(n)));
    assert!(fs::read(folder.path("m.npy")).unwrap().ends_with(&data));
}

#[test]
fn the_table_of_a_large_map_shows_only_what_is_reached() {
    let folder = folder();
    folder.write("hall.txt", format!("{}\n", ".".repeat(200)).repeat(9));
    let table = run(&folder, "field hall.txt --from 1,50 -k 1 --max-moves 1").stdout;
    let expected = [
        r"row\col | 48 49 50 51 52",
        r"--------+---------------",
        r"      1 |  .  1  0  1  .",
        r"      2 |  .  .  1  .  .",
        r"      3 |  .  .  .  .  .",
    ];
    assert_eq!(Vec::from_iter(table.lines().skip(1)), expected);
}

#[test]
fn the_picture_of_a_field_marks_the_file_s_goal() {
    let folder = folder();
    for command in
        ["field bend.txt --show", "field bend.txt --from 1,1 --show", "field case.txt --show"]
    {
        let shown = run(&folder, command);
        assert!(shown.stdout.contains("G goal"), "{command}: {shown:?}");
    }
}

#[test]
fn a_shown_picture_has_colour_only_when_it_may() {
    let folder = folder();
    let shown = |variable: &str| {
        let mut command = folder.command(["route", "bend.txt", "--show"]);
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env(variable, "1");
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert!(shown("CLICOLOR").contains("│(1)━━2━━━2━━(2)│"));
    assert!(shown("CLICOLOR_FORCE").contains('\x1b') && !shown("CLICOLOR").contains('\x1b'));
}

#[test]
fn the_readme_picture_is_what_the_command_draws() {
    let folder = Folder::new();
    folder.write("samples/warehouse.txt", include_str!("../../samples/warehouse.txt"));
    assert_eq!(run(&folder, "route samples/warehouse.txt -k 4 --draw route.svg").code, 0);
    let drawn = fs::read_to_string(folder.path("route.svg")).unwrap();
    let kept = include_str!("../../docs/images/route.svg");
    assert!(drawn.lines().eq(kept.lines()), "draw docs/images/route.svg again");
}

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let folder = folder();
    folder.write("old.csv", "0,1\n").write("old.svg", "kept").write("full.png/file", "");
    let yaml = fs::read_to_string(folder.path("lab.yaml")).unwrap();
    folder.write("lab.yaml", yaml.replace("lab.pgm", "lab.png"));
    fs::rename(folder.path("lab.pgm"), folder.path("lab.png")).unwrap();
    let before = listing(&folder);
    for (command, cause) in [
        ("field lab.yaml --from 0,0.2 --draw lab.png", "the map that is being read"),
        ("route bend.txt --to 9,9 --draw old.svg", "outside"),
        ("field bend.txt --out old.csv --draw nowhere/new.svg", "folder does not exist"),
        ("field bend.txt --out new.csv --draw full.png", "full.png"),
        ("field old.csv --from 1,1 --out ./old.csv", "the map that is being read"),
    ] {
        assert_refused(run(&folder, command), cause);
        assert_eq!(listing(&folder), before);
        assert_eq!(fs::read(folder.path("old.csv")).unwrap(), b"0,1\n");
        assert_eq!(fs::read(folder.path("old.svg")).unwrap(), b"kept");
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_spares_the_old_file() {
    let folder = folder();
    folder.write("wide.txt", format!("S{}\n", ".".repeat(5000))).write("old.csv", "kept");
    let before = listing(&folder);
    let capped = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -f 1 && exec "$0" field wide.txt --out old.csv"#])
        .arg(crate::common::cli::BINARY)
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(capped.status.code(), Some(2), "{capped:?}");
    assert_eq!(fs::read(folder.path("old.csv")).unwrap(), b"kept");
    assert_eq!(listing(&folder), before);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    let folder = folder();
    folder.write("hall.txt", format!("S{}\n", ".".repeat(48)).repeat(49));
    assert!(Command::new("mkfifo").arg(folder.path("unread.svg")).status().unwrap().success());
    let before = listing(&folder);
    let args = "field hall.txt --out new.csv --draw unread.svg".split(' ');
    let mut child = folder.command(args).spawn().unwrap();
    // This opens once the table is drafted, and the picture is more than a pipe holds.
    let _unread = fs::File::open(folder.path("unread.svg")).unwrap();
    // Not SIGINT, which is ignored if a script ran the tests in the background.
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(listing(&folder), before);
}

#[cfg(unix)]
#[test]
fn files_get_ordinary_permissions_and_links_are_written_through() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder();
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode();
    folder.write("kept/old.svg", "");
    fs::set_permissions(folder.path("kept/old.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("kept/old.svg", folder.path("link.svg")).unwrap();
    symlink("kept/new.csv", folder.path("link.csv")).unwrap();

    assert_eq!(run(&folder, "field bend.txt --draw link.svg --out link.csv").code, 0);
    assert!(fs::read(folder.path("kept/old.svg")).unwrap().starts_with(b"<svg"));
    assert_eq!((mode("kept/old.svg") & 0o777, mode("kept/new.csv")), (0o640, mode("bend.txt")));
}

#[cfg(unix)]
#[test]
fn a_file_may_have_the_longest_of_names() {
    let (folder, name) = (folder(), format!("{}.csv", "n".repeat(251)));
    assert_eq!(run(&folder, &format!("field bend.txt --out {name}")).code, 0);
    assert!(folder.path(&name).exists());
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let folder = folder();
    folder.write("wide.txt", format!("S{}G\n", ".".repeat(100_000)));
    folder.write("many.csv", "1,1,1,1\n".repeat(50_000));
    for command in ["field wide.txt", "route wide.txt -k 1 --json", "batch wide.txt many.csv"] {
        let mut child = folder.command(command.split(' ')).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn a_batch_keeps_its_order_on_any_number_of_threads() {
    let grid = Recipe::new(Family::Random, 20, 30).with_density(0.3).generate().unwrap().grid;
    let (mut queries, mut expected, mut solver) = (String::new(), String::new(), Solver::new());
    for n in 0..3000 {
        let (start, goal) = (Cell::new(n % 20, n / 20 % 30), Cell::new(n % 21, n % 29));
        queries += &format!("{} {} {} {}\n", start.row, start.col, goal.row, goal.col);
        let query = Query::between(start, goal).with_run_limit(RunLimit::new(2).unwrap());
        expected += &match solver.fewest_moves(&grid, &query) {
            Ok(moves) => format!("{}\n", moves.map_or(-1, i64::from)),
            Err(_) => "invalid\n".to_owned(),
        };
    }
    let folder = Folder::new();
    folder.write("map.txt", grid.to_string()).write("q.txt", queries);
    for threads in [1, 2, 7] {
        let batch = run(
            &folder,
            &format!("batch map.txt q.txt --coords row-col0 -k 2 --threads {threads}"),
        );
        assert!(batch.code == 0 && batch.stdout == expected, "{threads} threads");
        assert_eq!(batch.stderr.lines().count(), expected.matches("invalid").count());
    }
}

#[test]
fn a_batch_names_invalid_queries_and_refuses_malformed_ones() {
    let folder = folder();
    let batch = |queries| folder.run_with_input(["batch", "shut.txt", "-"], queries);
    let mixed = batch("a;b;c;d\n1;1;2;3\n1;4;1;1\n1;1;2;5\n1;1;7;7\n");
    assert_eq!((mixed.code, &*mixed.stdout), (0, "2\ninvalid\n-1\ninvalid\n"));
    assert!(mixed.stderr.contains("a start, then a goal (row,col from 1)"), "{mixed:?}");
    assert!(mixed.stderr.contains("<stdin>:3: the start 1,4 (row,col from 1) is a wall"));
    assert!(mixed.stderr.contains("<stdin>:5: the goal 7,7"), "{mixed:?}");
    assert_refused(batch("1,1,2,3\n1,1,x,3\n"), "<stdin>:2:5");

    let scenario = batch("version 1\n0\tshut.map\t5\t2\t0\t0\t2\t0\t2.0\n");
    assert_eq!((scenario.code, &*scenario.stdout), (0, "1\n"));
}
