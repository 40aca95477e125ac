//! Diagonals, costs, headings, bodies and ends, as a user asks the commands for them.

use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};
use std::fs;

use crate::common::cli::{Folder, Run};
use serde_json::json;

fn folder() -> Folder {
    let folder = Folder::new();
    let yaml = "image: yard.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.65\nfree_thresh: 0.196\n";
    folder.write("yard.yaml", yaml).write("yard.pgm", b"P5\n3 2\n255\n\0\0\xfe\xfe\xfe\xfe");
    folder.write("turned.yaml", yaml.replace("0, 0]", &format!("0, {FRAC_PI_2}]")));
    // The shortest route has three turns, and one that is two cells longer has two.
    folder.write("bend.txt", "....\n.#..\nS#.G\n...#\n");
    folder.write("hall.txt", "S...\n....\n...G\n");
    folder
}

fn run(folder: &Folder, command: &str) -> Run {
    folder.run(command.split(' '))
}

const ACROSS_THE_YARD: &str = "--from 0.01,0.01 --to 0.11,0.06";

#[test]
fn a_diagonal_step_cuts_only_the_corners_that_it_may() {
    let folder = folder();
    folder.write("one.txt", "S#\n.G\n").write("both.txt", "S#\n#G\n");
    for (flags, expected) in [
        ("--diagonal", json!([2, null])),
        ("--cut-corners one", json!([1, null])),
        ("--diagonal --cut-corners both", json!([1, 1])),
    ] {
        let moves =
            |map| run(&folder, &format!("route {map} {flags} --json")).json()["moves"].take();
        assert_eq!(json!(["one.txt", "both.txt"].map(moves)), expected, "{flags}");
    }
    let found = run(&folder, "route hall.txt --diagonal --json").json();
    assert_eq!(["cost", "length", "rotation"].map(|key| found[key].as_u64()), [2, 3, 45].map(Some));
    assert!((found["distance"].as_f64().unwrap() - 1.0 - 2.0 * SQRT_2).abs() < 1e-9);
    let text = run(&folder, "route hall.txt --diagonal").stdout;
    assert!(
        text.starts_with("2 moves, 3 cells (distance 3.828427), 1 turn at k = inf\n"),
        "{text}"
    );
}

#[test]
fn the_price_of_a_turn_picks_the_route() {
    let folder = folder();
    for (flags, cost, rotation) in [
        ("--shortest", json!(5), 270),
        ("--turn-cost 1.5", json!(9.5), 270),
        ("--turn-cost 3 -k 1", json!(13), 180),
        ("--turn-cost 1.5 --facing N", json!(10), 180),
        ("--turn-cost 1.5 --facing up --facing down --arrive left", json!(11.5), 270),
        ("--arrive right", json!(5), 270),
    ] {
        let found = run(&folder, &format!("route bend.txt {flags} --json")).json();
        assert_eq!((&found["cost"], &found["rotation"]), (&cost, &json!(rotation)), "{flags}");
    }
    assert_eq!(
        run(&folder, "route bend.txt --turn-cost 3 --facing east --arrive south").stdout,
        "cost 16, 3 moves, 7 cells, 2 turns, 270° of rotation at k = inf\n\
         from 3,1 to 3,4 (row,col from 1)\nfacing right, up 2, right 3, down 2, facing down\n"
    );
    for (flags, cost) in [
        ("0.0004", "5.0012"),
        ("0.333333", "5.999999"),
        ("0.000001 --facing down", "5.000003"),
        ("0.0004 --weight .=1", "5.0012"),
    ] {
        let priced = run(&folder, &format!("route bend.txt --turn-cost {flags}"));
        assert!(priced.stdout.starts_with(&format!("cost {cost},")), "{flags}: {priced:?}");
    }
    assert_eq!(run(&folder, "route bend.txt --turn-cost 0.0000004").code, 2);
}

#[test]
fn a_limit_admits_the_cost_that_is_printed() {
    let folder = folder();
    folder.write("nine.txt", ".........\n".repeat(9));
    for (args, printed, less) in [
        ("hall.txt --diagonal", "3.828427", "3.828426"),
        // 8√2 is 11.3137084990, within a hair of being printed as 11.313709.
        ("nine.txt --from 1,1 --to 9,9 --diagonal", "11.313708", "11.3137079"),
        (&format!("yard.yaml {ACROSS_THE_YARD}"), "0.15", "0.149999"),
    ] {
        let within = |limit| run(&folder, &format!("route {args} --shortest --max-cost {limit}"));
        assert!(within(printed).stdout.starts_with(&format!("cost {printed}")), "{args}");
        let over = within(less);
        assert!(over.code == 1 && over.stdout.contains("within a cost of"), "{over:?}");
    }
}

#[test]
fn a_ros_map_has_poses_and_metres() {
    let folder = folder();
    let args = format!("route yard.yaml {ACROSS_THE_YARD} --turn-cost 0.2 --arrive left");
    let found = run(&folder, &format!("{args} --json")).json();
    let poses = json!([[0.025, 0.025, 0.0], [0.125, 0.025, FRAC_PI_2], [0.125, 0.075, PI]]);
    assert_eq!(
        (&found["poses"], &found["cost"], &found["distance"]),
        (&poses, &json!(0.55), &json!(3))
    );
    let text = run(&folder, &args).stdout;
    assert!(text.starts_with("cost 0.55 m, 2 moves, 3 cells (0.15 m), 1 turn, 180°"), "{text}");
    assert!(text.ends_with("\nright 0.1 m, up 0.05 m, facing left\n"), "{text}");

    let cut = run(&folder, &format!("route yard.yaml {ACROSS_THE_YARD} --cut-corners one --json"));
    assert_eq!((&cut.json()["length_metres"], &cut.json()["cost"]), (&json!(0.120711), &json!(2)));
    let turned =
        run(&folder, "route turned.yaml --coords xy --from 0,1 --to 0,1 --facing up --json");
    assert_eq!(turned.json()["poses"], json!([[-0.025, 0.025, PI]]));
    assert_eq!(run(&folder, "route hall.txt --json").json().get("poses"), None);
}

#[test]
fn a_field_holds_costs_under_the_second_rule() {
    let folder = folder();
    let args = "field yard.yaml --from 0.01,0.01 --cut-corners one --turn-cost 0.01";
    let costs = [[-1.0, -1.0, 0.125711], [0.0, 0.05, 0.1]];
    let field = run(&folder, &format!("{args} --json --out costs.npy")).json();
    assert_eq!(field["costs"], json!([[-1, -1, 0.125711], [0, 0.05, 0.1]]));
    assert_eq!(field.get("moves"), None);
    let npy = fs::read(folder.path("costs.npy")).unwrap();
    assert!(npy[10..].starts_with(b"{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3), }"));
    assert_eq!(npy[128..], *costs.map(|row| row.map(f64::to_le_bytes)).as_flattened().concat());
    run(&folder, &format!("{args} --out costs.csv"));
    assert_eq!(fs::read(folder.path("costs.csv")).unwrap(), b"-1,-1,0.125711\n0,0.05,0.1\n");

    let expected = [
        r"6 cells within a cost of 2.414214 from 1,1 (row,col from 1)",
        r"row\col |    1    2    3    4",
        r"--------+--------------------",
        r"      1 | 0.00 1.00 2.00    .",
        r"      2 | 1.00 1.41 2.41    .",
    ];
    folder.write("low.txt", "S...\n....\n");
    let table = run(&folder, "field low.txt --diagonal --shortest --max-cost 2.5").stdout;
    assert_eq!(Vec::from_iter(table.lines()), expected);
}

#[test]
fn a_table_of_many_rows_is_written_whole() {
    let folder = folder();
    folder.write("tall.txt", "...\n".repeat(30_000));
    let rows = (0..30_000).map(|row| format!("{row},{},{}\n", row + 1, row + 2));
    let expected = String::from_iter(rows);
    for flags in ["-k 1", "--shortest"] {
        run(&folder, &format!("field tall.txt --from 1,1 {flags} --out tall.csv"));
        assert!(fs::read_to_string(folder.path("tall.csv")).unwrap() == expected, "{flags}");
    }
}

#[test]
fn a_body_passes_only_a_gap_of_its_size() {
    let folder = folder();
    folder.write("door.txt", "S..#G..\n.......\n.......\n...#...\n");
    let code = |size| run(&folder, &format!("route door.txt --size {size}")).code;
    assert_eq!(["1", "2", "2x3", "3x2", "3"].map(code), [0, 0, 0, 1, 1]);
}

#[test]
fn blocked_ends_may_be_walls_in_flags_and_in_files() {
    let folder = folder();
    folder.write("units.in", "2 5 1\n#.#.#\n.....\n1 1 1 5\n");
    assert_eq!(run(&folder, "route units.in").code, 2);
    assert_eq!(run(&folder, "route units.in --blocked-ends --json").json()["moves"], 6);
    assert_eq!(run(&folder, "route units.in --blocked-ends --to 1,3 --json").json()["moves"], 2);
    let field = run(&folder, "field units.in --blocked-ends --json").json();
    assert_eq!(field["moves"][0], json!([0, 1, -1, 5, 6]));
}

#[test]
fn a_snapped_end_gets_a_note_but_not_every_one_of_many() {
    let folder = folder();
    let snapped = run(&folder, "route hall.txt --size 2 --snap --json");
    assert_eq!(snapped.json()["corners"][2], json!([2, 3]));
    let note = "the goal 3,4 (row,col from 1) is open, but --size closes it, so it moves to 2,3\n";
    assert!(snapped.stderr.ends_with(note) && snapped.stderr.lines().count() == 1, "{snapped:?}");

    folder.write("dock.txt", "SSSSSSSSS\n.........\n.........\n");
    let many = run(&folder, "field dock.txt --radius 1 --snap");
    assert!(many.stderr.lines().count() == 6 && many.stderr.contains("and so for 4 more"));
    assert!(run(&folder, "route hall.txt --snap").stderr.contains("--snap changes nothing"));
}

#[test]
fn each_rule_reaches_every_command() {
    let folder = folder();
    folder.write("ends.txt", "1 1\n3 4\n").write("pair.txt", "1 1 3 4\n");
    for (flags, cost) in [
        ("--diagonal-cost 1.5", json!(4)),
        ("--leave down --enter down --turn-cost 1", json!(7)),
        ("--min-leg 3", json!(-1)),
        ("--max-leg 1 --turn-cost 1", json!(9)),
        ("--via 3,1 --via 1,4 -k 1", json!(9)),
        ("--weight .=3", json!(13)),
        ("--weight .=3 --step-cost mean --via 1,2 --via 1,1", json!(17)),
        ("--clearance 1 --clearance-weight 3", json!(8)),
        ("--exits .=left,down", json!(-1)),
    ] {
        let json = |command: &str| run(&folder, &format!("{command} {flags} --json")).json();
        let field = json("field hall.txt");
        let costs = [
            json("route hall.txt").get("cost").unwrap_or(&json!(-1)).clone(),
            json("batch hall.txt pair.txt").get("cost").unwrap_or(&json!(-1)).clone(),
            json("matrix hall.txt ends.txt")["costs"][0][1].take(),
            field.get("costs").unwrap_or(&field["moves"])[2][3].clone(),
        ];
        assert_eq!(costs, [&cost; 4].map(Clone::clone), "{flags}");
    }
}

#[test]
fn a_picture_with_via_points_has_no_field() {
    let shown = |flags| run(&folder(), &format!("route hall.txt -k 1 --show {flags}")).stdout;
    assert!(shown("--to 3,4").contains("(4)"));
    assert!(shown("--via 3,1").contains("V via") && !shown("--via 3,1").contains("(4)"));
}

#[test]
fn shelves_back_to_back_are_a_walk_apart() {
    let folder = folder();
    folder.write("aisles.txt", "......\n#####.\n#####.\n......\n");
    let walk = run(&folder, "route aisles.txt --from 2,1 --to 3,1 -k 1 --beside --json");
    assert_eq!(walk.json()["moves"], 13);
    let tour = run(&folder, "route aisles.txt --from 2,1 --via 3,1 --to 2,2 --beside --json");
    assert_eq!((&tour.json()["status"], &tour.json()["length"]), (&json!("found"), &json!(25)));
}

#[test]
fn only_a_body_within_one_cell_goes_beside_a_wall() {
    let folder = folder();
    folder.write("pair.txt", "1,3,2,2\n").write("ends.txt", "1,3\n2,2\n");
    for command in [
        "route bend.txt --to 2,2",
        "route bend.txt --via 2,2",
        "field bend.txt --to 2,2",
        "batch bend.txt pair.txt",
        "matrix bend.txt ends.txt",
    ] {
        let with = |body| run(&folder, &format!("{command} --beside {body}"));
        for refused in ["--size 2", "--size 1x2 --weight .=2", "--radius 0.6 --snap"].map(with) {
            assert!(refused.code == 2 && refused.stderr.contains("--beside: "), "{refused:?}");
        }
        assert_eq!(with("--size 1 --radius 0.5").stdout, with("--size 1").stdout);
        assert_eq!(with("--radius 0.5").code, 0);
    }
}

#[test]
fn the_nearest_cell_comes_after_the_via_points() {
    let within = |moves| {
        let command = format!("route hall.txt -k 1 --via 1,3 --nearest --max-moves {moves} --json");
        run(&folder(), &command).json()["status"].take()
    };
    assert_eq!([1, 2].map(within), ["over-limit", "nearest"]);
}

#[test]
fn exits_that_no_step_can_take_get_a_note() {
    let folder = folder();
    folder.write("chute.txt", "S>#\n#.G\n");
    let notes = |flags| run(&folder, &format!("route chute.txt --exits >={flags}")).stderr;
    assert!(notes("down-right").contains("1,2 (row,col from 1) are all diagonal, so without --d"));
    assert_eq!(["down-right,down", "down-right --cut-corners one"].map(notes), ["", ""]);
}

#[test]
fn a_field_runs_from_the_starts_or_toward_the_goals_or_by_way_of_each_cell() {
    let folder = folder();
    folder.write("nook.txt", "S.G\n.#.\n");
    let field = |flags| run(&folder, &format!("field nook.txt -k 1 {flags}"));
    let toward = json!({
        "coords": "row-col", "goals": [[1, 3]], "moves": [[2, 1, 0], [3, -1, 1]],
        "flow": [["right", "right", null], ["up", null, "up"]],
    });
    assert_eq!(field("--to 1,3 --flow --json").json(), toward);
    assert_eq!(field("--flow --json").json(), toward);
    assert_eq!(field("--to 1,3 --json").json()["moves"], json!([[2, 1, 0], [3, -1, 1]]));
    assert_eq!(field("--json").json()["moves"], json!([[0, 1, 2], [1, -1, 3]]));
    assert_eq!(field("--from 1,1 --to 1,3 --json").json()["moves"], json!([[2, 2, 2], [4, -1, 4]]));
    assert!(field("--flow").stdout.ends_with("1 | 2→ 1→ 0\n      2 | 3↑ #  1↑\n"));
    for (flags, advice) in [
        ("--flow", "give -k 1 or --shortest\n"),
        ("--flow -k 1 --out f.csv", "--out holds only numbers"),
        ("--flow --turn-cost 1", "and no --turn-cost\n"),
        ("--flow -k 1 --via 1,2", "--via: a flow takes no via points"),
        ("--flow --weight .=2 --via 1,2", "--via: a flow takes no via points"),
        ("--weight .=2,#=3", "repeat the flag"),
        ("--exits .=left,#=right", "repeat the flag"),
        ("--flow -k 1 --from 1,1", "give --to"),
        ("--from 1,1 --to 1,3", "needs -k 1"),
    ] {
        let refused = run(&folder, &format!("field nook.txt {flags}"));
        assert!(refused.code == 2 && refused.stderr.contains(advice), "{refused:?}");
    }
}

#[test]
fn a_smooth_line_has_its_keys_and_the_poses() {
    let folder = folder();
    let found = run(&folder, "route hall.txt --to 3,1 --via 1,4 --smooth --json").json();
    assert_eq!(found["smooth"], json!([[1, 1], [1, 4], [3, 1]]));
    assert_eq!(found["smooth_distance"], 3.0 + 13_f64.sqrt());
    let text = run(&folder, "route hall.txt --smooth").stdout;
    assert!(text.ends_with("\nsmooth, 3.605551 long: 1,1 3,4\n"), "{text}");

    folder.write("yard.pgm", b"P5\n3 2\n255\n\xfe\xfe\xfe\xfe\xfe\xfe");
    let across = |flags| run(&folder, &format!("route yard.yaml {ACROSS_THE_YARD} {flags}")).json();
    let (found, yaw) = (across("--smooth --json"), 1_f64.atan2(2.0));
    assert_eq!(found["poses"], json!([[0.025, 0.025, yaw], [0.125, 0.075, yaw]]));
    assert_eq!(found["smooth_metres"], 0.111803);
    assert_eq!(across("--smooth --arrive left --json")["poses"][1][2], PI);
    for rule in ["--leave down", "--enter up", "--min-leg 2", "--max-leg 2"] {
        let refused = run(&folder, &format!("route hall.txt --smooth {rule}"));
        assert!(refused.code == 2 && refused.stderr.contains("cannot obey"), "{refused:?}");
    }
}

#[test]
fn bad_values_and_pairs_are_refused_with_their_reason() {
    let folder = folder();
    folder.write("heavy.csv", "1,999999999,0.000001,0.000001\n");
    for (args, reason) in [
        ("hall.txt --turn-cost -1", "a number from 0"),
        ("hall.txt --turn-cost nan", "a number from 0"),
        ("hall.txt --turn-cost 1000001", "to 1000000 cells"),
        ("yard.yaml --turn-cost 50001", "a cell is 0.05 m"),
        ("hall.txt --shortest --turn-cost 1", "cannot be used with"),
        ("hall.txt --shortest --max-cost -1", "a number from 0"),
        ("hall.txt --max-cost 3", "use --max-moves"),
        ("hall.txt --facing up --max-moves 3", "use --max-cost"),
        ("hall.txt --arrive NE", "up-right needs --diagonal"),
        ("hall.txt --enter NE", "--enter: the heading up-right needs --diagonal"),
        ("hall.txt --diagonal-cost 0.5", "--diagonal-cost: the cost of a diagonal step must be"),
        ("hall.txt --min-leg 3 --max-leg 2", "--max-leg: "),
        ("hall.txt --min-leg 0", "--min-leg: "),
        ("bend.txt --via 2,2", "the via point 2,2 (row,col from 1) is a wall"),
        ("hall.txt --facing forwards", "compass point"),
        ("hall.txt --cut-corners two", "one, both"),
        ("hall.txt --size 0", "--size: a body covers at least one row"),
        ("hall.txt --size -2", "whole cells from 1"),
        ("hall.txt --size 2x", "ROWSxCOLS"),
        ("hall.txt --size 1.5", "whole cells"),
        ("hall.txt --size 4", "--size closes it: it is too near a wall or the edge; --snap"),
        ("hall.txt --size 4 --snap", "--snap cannot move it"),
        ("bend.txt --from 2,2 --size 2 --snap", "is a wall"),
        ("heavy.csv --weights --clearance 3", "--clearance: it takes the weight of 1,2 (row,col"),
        (
            "heavy.csv --weights --clearance 3 --clearance-weight 0.5 --coords xy",
            "--clearance-weight: it takes the weight of 2,0 (x,y",
        ),
    ] {
        for command in ["route", "field"] {
            let run = run(&folder, &format!("{command} {args}"));
            assert!(
                run.code == 2 && run.stdout.is_empty() && run.stderr.contains(reason),
                "{run:?}"
            );
        }
    }
}
