//! The flags that say how a map or a list is read, as a user gives them.

use serde_json::json;

use crate::common::cli::{Folder, Run};

fn run(files: &[(&str, &str)], command: &str) -> Run {
    let folder = Folder::new();
    for (name, content) in files {
        folder.write(name, content);
    }
    folder.run(command.split(' '))
}

#[track_caller]
fn assert_refused(run: Run, cause: &str) {
    assert!(run.code == 2 && run.stdout.is_empty() && run.stderr.contains(cause), "{run:?}");
}

#[test]
fn a_legend_s_symbols_may_start_with_a_dash() {
    let level = [("level", "@ .\n-|\n>\n")];
    let route = run(&level, "route level --wall -| --start @ --goal > --json").json();
    assert_eq!(route["waypoints"], json!([[1, 1], [1, 3], [3, 3], [3, 1]]));
    let field = run(&[("layer", "-1,-1,7\n")], "field layer --open -1 --from 1,1 --json").json();
    assert_eq!(field["moves"], json!([[0, 1, -1]]));
    assert_refused(run(&level, "route level --wall --json"), "in quotes");
}

#[test]
fn masks_add_up_and_apply_before_the_radius() {
    let files = [
        ("floor", ".......\n.......\n.......\n"),
        ("left", "#......\n.......\n.......\n"),
        ("right", "0000000\n0000001\n0000000\n"),
        ("small", "..\n"),
        ("zone.csv", "0000000\n0000000\n0000000\n"),
    ];
    let field = "field floor --from 2,3 --radius 1 --json --keep-out left --keep-out right";
    assert_eq!(run(&files, field).json()["moves"][1], json!([-1, -1, 0, 1, 1, -1, -1]));
    let small = run(&files, "field floor --from 1,1 --keep-out small");
    assert_refused(small, "small: expected a keep-out mask 3 high and 7 wide");
    assert_refused(
        run(&files, "field floor --from 1,1 --keep-out zone.csv --out zone.csv"),
        "zone.csv",
    );
}

#[test]
fn columns_are_picked_by_the_user_or_by_the_header() {
    let files = [("map", "..\n#.\n"), ("list", "r1,r2,c1,c2\n1,2,1,2\n")];
    let picked = run(&files, "batch map list --columns r1,c1,r2,c2");
    assert_eq!((&*picked.stdout, &*picked.stderr), ("2\n", ""));
    assert_eq!(run(&files, "batch map list").stdout, "2\n");
    let files = [("map", "....\n....\n....\n"), ("list", "0,1,2,3\n0,0,0,1\n")];
    let batch = |flag: &str| run(&files, format!("batch map list --coords row-col0 {flag}").trim());
    assert_refused(batch(""), "give --header or --no-header");
    assert_eq!([batch("--header").stdout, batch("--no-header").stdout], ["1\n", "2\n1\n"]);
}

#[test]
fn advice_is_in_flags_and_a_file_s_name_is_left_alone() {
    let files = [("`wall`", "Level 1\nS.#\n..G\n"), ("floor", "..\n"), ("mask", "27\n")];
    let refusal = run(&files, "route `wall` --wall #");
    assert_refused(refusal, "`wall`:1:1: this line may be a title, or a row; --skip-rows 1 skips");
    assert_eq!(run(&files, "route `wall` --wall # --skip-rows 1").code, 0);
    assert_refused(run(&files, "field floor --keep-out mask"), "read with the defaults");
}

#[test]
fn weights_and_exits_come_from_flags() {
    let files = [("signs", "S=.\n-#.\nG..\n"), ("numbers", "1,2.5\n")];
    let cost =
        |command: &str| run(&files, &format!("route {command} --json")).json()["cost"].as_f64();
    assert_eq!(cost("signs --weight ==2 --weight -=3"), Some(4.0));
    assert_eq!(cost("signs --weight ==2 --exits -=left,up"), Some(7.0));
    assert_eq!(cost("numbers --weights --from 1,1 --to 1,2"), Some(2.5));
    assert_refused(run(&files, "route signs --weight 3"), "SYMBOL=W");
    assert_refused(run(&files, "route signs --exits -=sideways"), "sideways");
}

#[test]
fn a_clearance_is_in_the_map_s_units_and_starts_at_the_radius() {
    let header = "ncols 9 nrows 5 xllcorner 0 yllcorner 0 cellsize 10\n";
    let yard = header.to_owned() + &"0 ".repeat(45);
    let step = |flags: &str| {
        run(&[("yard", &yard)], &format!("route yard --from 35,15 --to 45,15 --json {flags}"))
    };
    let cost = |flags| step(flags).json()["cost"].as_f64();
    assert_eq!(cost("--clearance 20"), Some(20.0));
    assert_eq!(cost("--clearance 20 --clearance-weight 3 --radius 10"), Some(25.0));
    assert_refused(step("--clearance -1"), "--clearance: expected a number from 0");
    assert_refused(step("--clearance 1 --clearance-weight 0"), "--clearance-weight: the weight");
    assert_refused(step("--clearance-weight 2"), "it needs --clearance");
}

#[test]
fn an_end_on_a_one_points_to_invert() {
    let files = [("digits", "1,0\n"), ("signs", "#.\n")];
    assert_refused(run(&files, "field digits --from 1,1"), "give --invert");
    for command in ["field digits --from 1,2 --invert", "field signs --from 1,1"] {
        assert_refused(run(&files, command), "is a wall\n");
    }
}

#[test]
fn an_x_that_is_picked_as_the_row_is_noted() {
    let files = [("floor", "...\n...\n"), ("points", "x,y\n1,1\n2,3\n")];
    let by_name = run(&files, "matrix floor points -k 1 --columns x,y");
    assert_eq!(by_name.stdout, "0,3\n3,0\n");
    assert!(by_name.stderr.contains("x is read as the row"), "{by_name:?}");
}

#[test]
fn a_blocked_end_where_the_body_does_not_fit_is_noted() {
    let room = [("room", "...\n...\n...\n")];
    let route = run(&room, "route room --from 1,1 --to 3,2 --size 2 --blocked-ends");
    assert!(route.code == 0 && route.stderr.contains("lets the body overlap"), "{route:?}");
}
