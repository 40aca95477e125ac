use dashgrid::format::{Map, MapFormat, MapOptions, Note, OwnEnds, ReadError, ReadErrorKind};
use dashgrid::{Cell, Coords, Grid, RunLimit};

use super::support::{
    assert_reads, assert_refused, encodings, lines, options, picture, read_with, saved_forms,
};

const ROWS: &str = "..#\n#..\n";
const MOVING_AI: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

fn read(text: &str) -> Result<Map, ReadError> {
    Map::read(lines(text).as_bytes())
}

#[test]
fn each_format_is_recognised_in_every_saved_form() {
    for (text, format, coords, rows) in [
        ("2 3 5\n..#\n#..\n1 1 2 3\n", MapFormat::Contest, Coords::RowCol, ROWS),
        ("2 3 5\n1 1 2 3\n..@\n@..\n", MapFormat::Contest, Coords::RowCol, ROWS),
        ("1 1 1\n.\n1 1 1 1\n", MapFormat::Contest, Coords::RowCol, ".\n"),
        ("1 1 1\n0 1 1\n", MapFormat::Text, Coords::RowCol, "###\n.##\n"),
        ("S.@\n@.G\n", MapFormat::Text, Coords::RowCol, ROWS),
        ("S . #\n# . G\n", MapFormat::Text, Coords::RowCol, ROWS),
        ("001\n100\n", MapFormat::Text, Coords::RowCol, ROWS),
        (MOVING_AI, MapFormat::MovingAi, Coords::Xy, "...#\n###.\n"),
    ] {
        for (name, bytes) in saved_forms(text) {
            let map = Map::read(&bytes[..]).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!((map.format, map.coords), (format, coords), "{name}: {text}");
            assert_eq!((map.grid.to_string().as_str(), map.notes), (rows, vec![]), "{name}");
        }
    }
}

#[test]
fn a_field_is_one_cell_however_it_is_spelt() {
    for text in [
        "0,0,1 / 1,0,0",
        "0; 0; 1; / ;; / 1; 0; 0;",
        "FALSE,False,true / TRUE,false,FALSE",
        "0e0 0E0 1e0 / 1E+0 0 0",
        ",0,0,1 / ,1,0,0",
        r#""S","0","1" / "1","0","G""#,
        "0.0 -0.0 1.0 / 1. 0. 0.",
        "0.000000000000000000e+00,0e0,1.000000000000000000e+00 / 1e0,0,0",
        "0,0;0,0;1,0 / 1,0;0,0;0,0",
        "sep=; / 0;0;1 / 1;0;0",
        "sep=| / 0|0|1 / 1|0|0",
        "2 3 / 0 0 1 / 1 0 0",
        "3,2 / 0,0,1 / 1,0,0",
        "2 3 / ..# / #..",
        "3 2 / 001 / 100",
        "\"..#\", / \"#..\",",
    ] {
        assert_eq!(read(text).unwrap().grid.to_string(), ROWS, "{text}");
    }
    assert_eq!(read("1.0 / 0.0").unwrap().grid.to_string(), "#\n.\n");
}

#[test]
fn titles_and_comments_are_told_from_rows() {
    for title in [
        "Level 1",
        "Level 1,,",
        "Level\t1",
        "Floor plan - v2",
        "# x y",
        "V1 V2 col",
        "地图",
        "# saved by NumPy",
        "P1 map",
        "BMX",
        "Source image: floor.png",
        "# 20 30 40",
        "# 1",
    ] {
        let map = read(&format!("{title} / 0 0 1 / 1 0 0")).unwrap();
        assert_eq!(map.grid.to_string(), ROWS, "{title}");
        assert_eq!(map.notes[0], Note::TitlesSkipped(1), "{title}");
    }
    for (first_row, rows) in [("S", ".\n"), ("SG", "..\n"), ("# S #", "#.#\n"), ("G,1.0", ".#\n")] {
        assert_eq!(read(first_row).unwrap().grid.to_string(), rows);
    }
    let map = read(&format!("The arena / type of map / {MOVING_AI}")).unwrap();
    assert_eq!((map.format, map.notes), (MapFormat::MovingAi, vec![Note::TitlesSkipped(2)]));
}

#[test]
fn a_line_that_may_be_a_row_never_passes_for_a_title() {
    let wide = format!("{}. / {}", "X".repeat(299), ".".repeat(300));
    for text in [
        "Soxo. / .....",
        "Maze / ....",
        "Level 1 / .......",
        "Map1 / 0000",
        "x y / 0 1",
        "a,b,c / 0,0,0",
        "NaN NaN 0 0 / 0 0 0 0",
        "O..O / ....",
        "S__X_ / .....",
        "S  X_ / .....",
        "S,_,X / 0,0,0",
        "start,0,goal / 0,0,0",
        "S..x.. / ....",
        "XXXX / ....",
        "Eggs / .....",
        "0,1,2 / 0,0,0",
        "4 4 / ...",
        &wide,
    ] {
        let error = read(text).expect_err(text).to_string();
        assert!(error.contains("`skip_rows: 1`"), "{text}: {error}");
        assert_eq!(read_with(text, "skip_rows=1").unwrap().grid.rows(), 1);
    }
    assert_refused(read("The hall / X.XX / ...."), "2:1", "`skip_rows: 2`");
    assert_refused(read("0 0 0 / # 0 1 / 0 0 0"), "2:1", "`#`");
    assert_refused(read_with("Level one / ..", "skip_rows=0"), "1:1", "`L`");
}

#[test]
fn rows_are_skipped_before_the_format_is_recognised() {
    let map = read_with(&format!("== 1 == /  / {MOVING_AI}"), "skip_rows=1").unwrap();
    assert_eq!(map.format, MapFormat::MovingAi);
    assert_reads("1 2 3 / 4 .# / 5 #.", "skip_rows=1 skip_cols=2", ".# / #.");
    assert_refused(read_with("? / .. / .x", "skip_rows=1"), "3:2", "`x`");
    assert_refused(read_with("..", "skip_rows=9"), "2:1", "the end of the input");
    assert_refused(read_with(MOVING_AI, "skip_cols=1"), "", "not for this Moving AI map");
}

#[test]
fn a_list_is_read_as_programs_print_it() {
    for text in [
        "[[0, 0, 1], [1, 0, 0]]",
        "[[0 0 1] /  [1 0 0]]",
        "[[0. 0. /   1.] /  [1. 0. /   0.]]",
        "array([[0, 0, 1], /        [1, 0, 0]], /       dtype=uint8)",
        "[[False False  True] /  [ True False False]]",
        "maze = [ /   [ 0, 0, 1 ], /   [ 1, 0, 0 ], / ]",
        "int maze[2][3] = {{0,0,1}, / {1,0,0}};",
        "[0, 0, 1] / [1, 0, 0]",
        "((0, 0, 1), (1, 0, 0))",
        "[(0, 0, 1), (np.int64(1), 0, 0)]",
        "[[np.int64(0), np.False_, 1], [1, 0, 0]]",
        "The floor / [\"..#\", /  \"#..\"]",
        "['001', '100']",
    ] {
        assert_reads(text, "", "..# / #..");
    }
    for (text, place, cause) in [
        ("[[0 0 ... 1] /  [1 0 ... 0]]", "1:7", "cut short"),
        ("[[0 0] /  ... /  [1 0]]", "2:2", "cut short"),
        ("[[0, 0], [1]]", "1:12", "only 1"),
        ("[[0, 0], [1, 0]", "2:1", "a closing bracket"),
        ("[[[0], [0]], [[1], [0]]]", "1:3", "2 dimensions"),
        ("[[0, 0]] / [[1, 0]]", "2:1", "one map"),
        ("[0, 0, /  1, 0]", "1:1", "where its rows end"),
        ("[0 0; 1 0]", "1:1", "where its rows end"),
        ("[[0, 0], 1]", "1:10", "a row in brackets"),
    ] {
        assert_refused(read(text), place, cause);
    }
    assert_reads("Floor [2] / 0,1,0", "", ".#.");
}

#[test]
fn utf_16_without_its_mark_is_to_be_saved_again() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = Vec::from_iter(ROWS.encode_utf16().flat_map(unit));
        assert!(Map::read(&bytes[..]).unwrap_err().to_string().contains("save it as UTF-8"));
    }
}

#[test]
fn what_a_table_has_around_its_cells_is_noted() {
    use Note::{EmptyColumnSkipped, EmptyRowSkipped, IndexSkipped, TitlesSkipped};
    for (text, notes) in [
        (",0,1,2 / 0,0,0,1 / 1,1,0,0", &[IndexSkipped][..]),
        ("\ta\tb\tc / Aisle 1\t0\t0\t1 / Aisle 2\t1\t0\t0", &[IndexSkipped]),
        (r#""";"V1";"V2";"V3" / "a;b";0;0;1 / "c";1;0;0"#, &[IndexSkipped]),
        ("XXX / ,0,1,2 / 0,.,.,# / 1,#,.,.", &[TitlesSkipped(1), IndexSkipped]),
        (",Floor,, / 0,0,1 / 1,0,0", &[TitlesSkipped(1)]),
        ("0,0,1 / ,, / ,, / 1,0,0", &[EmptyRowSkipped(2)]),
        ("0\t0\t1 / \t\t / 1\t0\t0", &[EmptyRowSkipped(2)]),
        (",,, / ,0,0,1 / ,1,0,0", &[EmptyRowSkipped(1), EmptyColumnSkipped]),
        ("0,0,1,, /  / 1,0,0,, / ,,,, / ,,,,", &[]),
        ("..@ / #..", &[Note::LoneAtSignIsWall]),
        (". . # / @ . .", &[Note::LoneAtSignIsWall]),
        ("..@ / @..", &[]),
    ] {
        for (name, bytes) in encodings(&lines(text)) {
            let map = Map::read(&bytes[..]).unwrap_or_else(|e| panic!("{name}: {text}: {e}"));
            assert_eq!((&*map.grid.to_string(), &*map.notes), (ROWS, notes), "{name}: {text}");
        }
    }
}

#[test]
fn level_editors_files_are_named() {
    for (text, editor) in [
        (
            r#"<?xml version="1.0"?> / <map tiledversion="1.10.2"> / <image source="a.png"/>"#,
            "Tiled",
        ),
        (r#"{ "compressionlevel":-1, / "tilesets":[{"image":"a.png"}]}"#, "Tiled"),
        (r#"{ / "__header__": {"fileType": "LDtk Project JSON", "app": "LDtk"}"#, "LDtk"),
    ] {
        for (name, bytes) in encodings(&lines(text)) {
            let error = Map::read(&bytes[..]).unwrap_err();
            assert_eq!(error.kind(), ReadErrorKind::Unsupported, "{name}: {error}");
            assert!([editor, "CSV"].iter().all(|word| error.to_string().contains(word)), "{error}");
        }
    }
}

#[test]
fn numpy_s_headers_and_footers_are_skipped() {
    let text = lines("# floor map / #  / # made today / 0 0 1 / 1 0 0 / # end / #  / # 12");
    for (name, bytes) in saved_forms(&text) {
        let map = Map::read(&bytes[..]).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!((map.grid.to_string(), map.notes), (ROWS.into(), vec![Note::TitlesSkipped(6)]));
    }
}

#[test]
fn marks_become_starts_and_goals() {
    let map = read("S..#.G / .#..S.").unwrap();
    assert_eq!(map.query().starts(), [Cell::new(0, 0), Cell::new(1, 4)]);
    assert_eq!(map.query().goals(), [Cell::new(0, 5)]);
    assert_eq!(map.run_limit, None);
    for (text, expected) in [
        ("s..g / e..E", "S..G / G..G"),
        ("se / ..", "SG / .."),
        ("1E11 / 0s00", "#G## / .S.."),
        ("s,1,e / 0,0,0", "S#G / ..."),
    ] {
        assert_eq!(picture(&read(text).unwrap()), expected);
    }
    assert!(Map::read(MOVING_AI.as_bytes()).unwrap().starts.is_empty(), "there, S is swamp");
}

#[test]
fn the_first_of_several_cases_is_the_map() {
    let map = read("Case # 1 / 1 2 5 / .. / 1 2 1 1 / 1 1 1 / . / 1 1 1 1").unwrap();
    assert_eq!((map.starts, map.goals), (vec![Cell::new(0, 1)], vec![Cell::new(0, 0)]));
    assert_eq!(map.run_limit, RunLimit::new(5).ok());
    assert_eq!(map.notes, [Note::TitlesSkipped(1), Note::FirstCaseOnly]);
}

#[test]
fn an_endpoint_on_a_wall_is_kept_only_on_request() {
    let text = "1 2 1\n.#\n1 1 1 2\n".as_bytes();
    assert_refused(Map::read(text), "3:5", "a wall");
    let options = MapOptions { own_goals: OwnEnds::OpenOrWall, ..MapOptions::new() };
    let map = options.read(text).unwrap();
    assert_eq!(map.goals, [Cell::new(0, 1)]);
}

#[test]
fn ends_that_are_left_out_need_not_be_valid() {
    let no_goals = MapOptions { own_goals: OwnEnds::Ignored, ..MapOptions::new() };
    for text in ["1 2 1 / .# / 1 1 1 2", "1 2 1 / .# / 1 1 0 9", "SG"] {
        let map = no_goals.read(lines(text).as_bytes()).unwrap();
        assert_eq!((map.starts, map.goals), (vec![Cell::new(0, 0)], vec![]), "{text}");
    }
    let no_starts = MapOptions { own_starts: OwnEnds::Ignored, ..MapOptions::new() };
    assert_refused(no_starts.read(lines("1 2 1 / .# / 0 0 1 2").as_bytes()), "3:5", "a wall");
}

#[test]
fn only_digits_are_inverted() {
    let invert = options("invert");
    for text in ["S10\n01G\n", "S 1 0\n0 1 G\n"] {
        assert_eq!(invert.read(text.as_bytes()).unwrap().grid.to_string(), ROWS);
    }
    for (text, written, advised) in [("01", "", true), ("10", "invert", false), (".#", "", false)] {
        let why = read_with(text, written).unwrap().why_closed.of(Cell::new(0, 1));
        assert_eq!(why.advice().any(|advice| advice.option == "invert"), advised, "{text}");
    }
    for text in [ROWS, MOVING_AI, "1 1 1\n.\n1 1 1 1\n"] {
        assert_eq!(invert.read(text.as_bytes()).unwrap_err().kind(), ReadErrorKind::Unsupported);
    }
}

#[test]
fn a_named_format_is_not_second_guessed() {
    let read_as = |format, text: &str| {
        MapOptions { map_format: Some(format), ..options("") }.read(text.as_bytes())
    };
    assert_refused(read_as(MapFormat::Contest, ROWS), "1:1", "the number of rows");
    assert_refused(read_as(MapFormat::MovingAi, ROWS), "1:1", "type octile");
    assert_eq!(read_as(MapFormat::Text, "image: hall\n.#\n").unwrap().grid.to_string(), ".#\n");
}

#[test]
fn faults_are_placed_and_named() {
    for (text, place, cause) in [
        ("... / .. / ...", "2:3", "a row of 3 cells, found only 2"),
        ("... / .....", "2:4", "a longer one"),
        ("0 0 / 0 0 1", "2:5", "a longer one"),
        ("..x / ...", "1:3", "found `x`"),
        ("x... / ....", "1:1", "found `x`"),
        ("NaN,NaN,0 / 0,0,1", "1:1", "found `nan`"),
        ("S..x / ....", "1:4", "found `x`"),
        ("# x x # / . . . .", "1:3", "found `x`"),
        ("..# / .10", "2:2", "found `1`"),
        ("0,2 / 0,0", "1:3", "found `2`"),
        ("0 0.5", "1:3", "found `0.5`"),
        (".. ..", "1:3", "found a blank"),
        ("##### / #S  #", "2:3", "found a blank; name the symbols with `wall`"),
        ("0,,1 / 1,,0", "1:3", "found a blank"),
        ("0,0,0 / 0,0;1 / 0,0,0", "2:3", "found `0;1`"),
        ("yes,no / no,yes", "3:1", "found only 2 lines of words; name the symbols"),
        ("..+ / ...", "1:3", "`wall`, `open`, `start` and `goal`"),
        ("-1,7 / 7,7", "1:1", "`wall`"),
        (",0,0,1 / 1,0,0,1", "1:1", "found a blank"),
        (",a,b / 0,1,1 / 1", "3:2", "only 0"),
        ("type octile-corner / height 1 / width 2 / map / ..", "1:6", "`octile-corner`"),
        ("2 2 1 / S. / .. / 1 1 2 2", "2:1", "found `S`"),
        ("type octile / height 1 / width 2 / map / .X", "5:2", "found `X`"),
        ("type octile / width 2 / height 1 / map / .. / ..", "6:1", "after 1 row"),
        ("type octile / height 2 / width 2 / map / ..", "6:1", "row 2 of 2"),
        ("type octile / height 1 / map / ..", "3:1", "`width`"),
    ] {
        assert_refused(read(text), place, cause);
    }
}

#[test]
fn a_grid_parses_from_plain_text() {
    assert_eq!("S#\n.G".parse(), Ok(Grid::from_rows([[true, false], [true, true]]).unwrap()));
    assert_refused("A.B\n...".parse::<Grid>(), "1:1", "found `A`");
    assert_refused("".parse::<Grid>(), "1:1", "the end of the input");
}
