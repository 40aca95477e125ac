//! Text under a legend: the clean file's map, or a refusal that names what settles it.

use dashgrid::format::Note;

use super::support::{assert_reads, assert_refused, read_with};

const HOOK: &str = "... / ##. / ...";

#[test]
fn characters_are_cells_and_short_rows_are_filled() {
    for (text, legend, expected) in [
        ("  ### / ###@# / #$ > / ##", "wall=# start=@ goal=>", "..### / ###S# / #..G. / ##..."),
        ("+-+ / |A / +B+", "open=␣ start=A goal=B", "### / #S. / #G#"),
        ("a.. / .", "open=.", "#.. / .##"),
        ("Waa; / f.,W", "wall=W", "#... / ...#"),
        (".·█ / ⬛\u{FE0F}··", "wall=█⬛\u{FE0F}", "..# / #.."),
        ("### /  / ###", "wall=# open=␣", "### / ... / ###"),
        ("0130 / 3000 / 2,00", "wall=1,3", ".##. / #... / ...."),
        ("0130 / 2400", "wall=1-3", ".##. / #..."),
        ("x. \t /  / .x", "wall=x open=.", "#. / .#"),
        (" / ## / ", "wall=#", "##"),
        ("##### / # # # / # # # / #####", "wall=#", "##### / #.#.# / #.#.# / #####"),
        ("##### / #1 2# / # 3 # / #####", "wall=#", "##### / #...# / #...# / #####"),
        ("S.k.. / ..#.G", "wall=#", "S.... / ..#.G"),
        ("WWDWW / WfffW", "wall=W", "##.## / #...#"),
        (",,#, / ,#,,", "open=,", "..#. / .#.."),
        ("S... / .##. / ~~~G", "wall=#", "S... / .##. / ...G"),
        ("S   / ##  / G  ", "wall=# open=␣ skip_cols=0", "S.. / ##. / G.."),
        ("#[1]# / #{.}#", "wall=#", "#...# / #...#"),
        ("### / #.#### / #....# / ######", "wall=#", "###... / #.#### / #....# / ######"),
        ("#### / #@.# / #.## / ###", "start=@", "#### / #S.# / #.## / ###."),
        ("S.,. / .#.G", "wall=#", "S... / .#.G"),
        ("S.,. / G.,. / .#..", "wall=#", "S... / G... / .#.."),
        ("  ### /  #. #", "open=.", "##### / ##.##"),
    ] {
        assert_reads(text, legend, expected);
    }
}

#[test]
fn what_editors_and_programs_add_changes_nothing() {
    for text in [
        "...  / xx. \t / ...   ",
        "  ... /   xx. /   ...",
        "... /  / xx. /  / ...",
        "3 3 / ... / xx. / ...",
        "3 / ... / xx. / ...",
        ". . . / x x . / . . .",
        "3 3 / . . .  / x x . / . . .",
        ".  .  . / x  x  . / .  .  .",
        ".,.,., / x,x,., / .,.,.,",
        ",, / x,x, / ,,",
        "\t\t / x\tx\t / \t\t",
        "Level one,, / .,.,. / x,x,. / .,.,. / ,,",
        ",a,b,c / 0,.,.,. / 1,x,x,. / 2,.,.,.",
        "['...', 'xx.', '...']",
        "[['.', '.', '.'], ['x', 'x', '.'], ['.', '.', '.']]",
    ] {
        assert_reads(text, "wall=x", HOOK);
    }
    assert_reads("2 3 / ..x / x..", "wall=x", "..# / #..");
    assert_reads("3 2 / ..x / x..", "wall=x", "..# / #..");
    assert_reads("x x x x / x S   x / x x", "wall=x", "#### / #S.# / ##..");
    assert_reads("x x /   x", "wall=x open=␣", "#.# / ..#");
    assert_reads("| . - / . . |", "wall=|-", "#.# / ..#");
    assert_reads("S,,,x / x,x,,x / G,,,x", "wall=x", "S..# / ##.# / G..#");
    assert_reads("2,,3 / ,, / 1,,", "wall=1,2,3", "#.# / ... / #..");
    assert_reads("1,1 / , / 1,2", "weights wall=␣", ".. / ## / .(2)");
    assert_reads("12,, / ,12, / ,,12", "wall=12", "#.. / .#. / ..#");
    assert_reads(",x,S / x,,G", "wall=x", ".#S / #.G");
    assert_eq!(read_with("  .x /   ..", "wall=x").unwrap().notes, [Note::EmptyColumnSkipped]);
}

#[test]
fn the_usual_marks_stay_unless_the_legend_has_its_own() {
    for (legend, expected) in [
        ("wall=#", "S.#.G.."),
        ("open=.", "S.##G##"),
        ("open=.S start=@", "..#SG##"),
        ("wall=#S goal=E", "#.#..G."),
        ("wall=# start=G goal=S", "G.#.S.."),
        ("start=@", "..#SGG."),
        ("weight=s:2", "S.##GG(2)"),
    ] {
        assert_reads("S.#@GEs", legend, expected);
    }
    let map = read_with("#+.", "wall=# start=@+ goal=.+").unwrap();
    assert_eq!((map.starts.len(), map.goals.len()), (1, 2));
}

#[test]
fn a_table_takes_values_and_ranges() {
    for (text, legend, expected) in [
        ("-1,395,−1 / -1,-1,1", "open=-1", ".#. / ..#"),
        ("0,13,1, / 3,0,2", "wall=1,␣3", "..# / #.."),
        ("1.0e+00 2.0e+00 / 3.0e+00 nan", "wall=nan start=2 goal=3", ".S / G#"),
        ("1,NA,2 / NA,1,1", "weights wall=nan", ".#(2) / #.."),
        ("S;0;7 / X;0;G", "wall=7,X", "S.# / #.G"),
        ("2,0,1 / 1,0,3", "start=2 goal=3", "S.# / #.G"),
        (",a,b / 0,5,6 / 1,6,5", "wall=5 open=6", "#. / .#"),
        ("True,False / False,False", "open=true", ".# / ##"),
        ("S,O,O / X,Y,O / G,O,O", "wall=X,Y", "S.. / ##. / G.."),
        ("#\t. / .\t#", "wall=# open=.", "#. / .#"),
        ("-1 / 395", "open=-1", ". / #"),
        ("2,1,0", "start=2 invert", "S.#"),
        ("1,2,3 / 50,80,49 / 81,5,6", "wall=50-80", HOOK),
        ("-9,-5,-4 / 0.5,1e9,-10", "wall=-9--5,1-inf", "##. / .#."),
        ("# made by NumPy / 7 8 / # end", "wall=7", "#."),
    ] {
        assert_reads(text, legend, expected);
    }
}

#[test]
fn a_flipped_tile_is_the_tile() {
    for flags in 0..16_u32 {
        let tile = flags << 28 | 5;
        let text = format!("-1,{tile},{},6,{}", tile.cast_signed(), tile + 1);
        assert_reads(&text, "wall=5", ".##..");
        assert_reads(&text, "open=4-5", "#..##");
        assert_reads(&text, "wall=0-100000000", ".####");
    }
}

#[test]
fn a_moving_ai_map_takes_characters() {
    let text = "type octile / height 2 / width 3 / map / WS@ / .WX";
    assert_reads(text, "open=W", ".## / #.#");
    assert_reads(text, "wall=@ goal=X", "..# / ..G");
    assert_reads(text, "start=X", "#.# / .#S");
    assert_reads(text, "weight=S:3 weight=X:2", "#(3)# / .#(2)");
    assert_refused(read_with(text, "wall=@ open=W."), "5:2", "found `S`");
    assert_refused(read_with(&text.replace("@", ""), "wall=@"), "5:3", "only 2");
    assert_refused(read_with(&text.replace("@", "@@"), "wall=@"), "5:4", "a longer one");
}

#[test]
fn a_doubtful_edge_is_refused_with_the_option_that_settles_it() {
    for (text, legend, option, count) in [
        ("Level 1 / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("Map / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("; 1 /  / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("# a comment / # and more / ... / ##. / ...", "wall=#", "skip_rows", 2),
        ("=== Level one === / ... / ##. / ...", "open=.", "skip_rows", 1),
        ("Hall / 3 3 / ... / ##. / ...", "wall=#", "skip_rows", 2),
        ("Hall / ===== / ... / ##. / ...", "wall=#", "skip_rows", 2),
        ("Hall #1 / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("aa bb / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("----- / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("2024-01-02 / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("1,0,0,0 / 2,1,1,0 / 3,0,0,0", "wall=1", "skip_cols", 1),
        ("3 4 / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("0,1,2 / 0,0,0 / 1,1,0 / 0,0,0", "wall=1", "skip_rows", 1),
        ("A,B,C / 0,0,0 / 1,1,0 / 0,0,0", "wall=1", "skip_rows", 1),
        ("0,0,0,0 / 1,1,1,0 / 2,0,0,0", "wall=1", "skip_cols", 1),
        ("=== / ... / ##. / ...", "wall=#", "skip_rows", 1),
        ("1,2,3 / 0,0,0 / 1,1,0 / 0,0,0", "wall=1", "skip_rows", 1),
        ("10,20,30 / 0,0,0 / 1,1,0 / 0,0,0", "wall=1", "skip_rows", 1),
        ("0,0,0,0 / 2,1,1,0 / 3,0,0,0", "wall=1", "skip_cols", 1),
        ("7,0,0,0 / 0,1,1,0 / 4,0,0,0", "wall=1", "skip_cols", 1),
        ("r1,0,0,0 / r2,1,1,0 / r3,0,0,0", "wall=1", "skip_cols", 1),
        ("north,0,0,0 / hall,1,1,0 / south,0,0,0", "", "skip_cols", 1),
        ("a,0,0,0 / b,1,1,0 / c,0,0,0", "wall=1", "skip_cols", 1),
        ("1 ... / 2 ##. / 3 ...", "wall=#", "skip_cols", 2),
    ] {
        let error = read_with(text, legend).expect_err(text).to_string();
        assert!(error.contains(&format!("`{option}: {count}`")), "{text}: {error}");
        assert_reads(text, &format!("{legend} {option}={count}"), HOOK);
    }
    assert_reads("Map / ##.", "wall=# skip_rows=0", "... / ##.");
    assert_reads("0,1,2 / 0,1,0", "wall=1 skip_rows=0", ".#. / .#.");
    assert_reads("0,0 / 1,1 / 2,0", "wall=1 skip_cols=0", ".. / ## / ..");
    assert_reads("Aisle 1,1,0 / Aisle 2,0,1", "wall=1 skip_cols=1", "#. / .#");
    assert_refused(read_with("  # # /   ###", "wall=#"), "1:1", "`skip_cols: 2`");
    assert_reads("  # # /   ###", "wall=# skip_cols=0", "..#.# / ..###");
    assert_refused(read_with("2 2 / 5 1 / 1 5", "wall=5"), "1:1", "the map's size");
}

#[test]
fn labels_rise_or_outnumber_the_other_symbols() {
    for (text, legend, option) in [
        ("0,.,.,x / 1,x,.,.", "wall=x", "skip_cols"),
        ("0,5,5,7 / 1,7,5,5", "wall=7", "skip_cols"),
        ("0,0.0,1.0 / 1,1.0,0.0", "", "skip_cols"),
        ("0,False,True / 1,True,False", "", "skip_cols"),
        ("0,3,3 / 1,4,1", "weights wall=0", "skip_cols"),
        ("2,1,5,3 / 5,2,2,8 / 9,4,1,1", "weights", "skip_cols"),
        ("2,0,3 / 0,1,2 / 3,0,0 / 1,3,1", "wall=1,3", "skip_cols"),
        ("7,1.0,2.5 / 3,2.0,1.0", "weights", "skip_cols"),
        ("3,0,0 / 5,0,1", "wall=1", "skip_cols"),
        ("9,1,2 / 2,1,1 / 5,2,1", "weights", "skip_cols"),
        ("1,2,3 / 5,8,2.5 / 7,4,9 / 6,10,11", "weights", "skip_rows"),
        ("1,2,3 / 50,80,49 / 81,5,5", "wall=50-80", "skip_rows"),
        (",A,B,C / 2,,x,1 / 5,x,2,", "wall=x", "skip_rows"),
    ] {
        assert_refused(read_with(text, legend), "1:1", &format!("`{option}: 1`"));
    }
    for legend in ["", "wall=1"] {
        assert_reads("0,0,1 / 1,0,G", legend, "..# / #.G");
        assert_reads("0,1 / 0,0 / 1,0", legend, ".# / .. / #.");
    }
    assert_reads("1,2,3 / 4,6,5", "weights", ".(2)(3) / (4)(6)(5)");
    assert_reads("1,2,3,4 / 5,6,7,8 / 9,10,11,12", "wall=6-7", ".... / .##. / ....");
    assert_reads("2,1 / 3.5,1 / 4,2 / 4,1", "weights", "(2). / (3.5). / (4)(2) / (4).");
}

#[test]
fn what_a_legend_leaves_unclear_is_refused() {
    for (text, legend, place, cause) in [
        ("#.+", "wall=# open=.", "1:3", "found `+`"),
        ("## .", "wall=# open=.", "1:3", "found a blank"),
        ("#.. / #", "wall=# open=.", "2:2", "add the blank"),
        ("S.. / ## / G..", "wall=#", "2:3", "add the blank"),
        ("#$@", "start=@", "1:2", "`wall`"),
        ("#\x01", "wall=#", "1:2", "control character"),
        ("#\t.. / ####", "wall=#", "1:2", "control character"),
        ("0,1,3", "wall=1 open=0", "1:5", "found `3`"),
        ("1,0 / 1", "wall=1", "2:2", "only 1"),
        ("0,1", "wall=1␣3", "", "commas between"),
        ("0,1", "wall=9-1", "", "lower end first"),
        ("#.", "wall=# start=#", "", "both a wall and open"),
        ("5,6", "wall=1-9 weight=5:2", "", "`5` both a wall and open"),
        ("1 1 1 / . / 1 1 1 1", "wall=#", "", "contest case"),
        ("", "wall=#", "2:1", "the end of the input"),
        ("0,1", "wall=1 invert", "", "leave out `invert`"),
        ("... / xx.", "wall=X", "", "`wall` matches no cell"),
        ("S.x / ..G", "open=o", "", "`open` matches no cell"),
        ("1,0 / 1,0", "wall=#", "", "matches no cell"),
        ("S#. / .#G /  / ... / ...", "wall=#", "3:1", "several levels"),
        ("S#  / # G /  / # #", "wall=#", "3:1", "several levels"),
        ("1,0 / 1,0 /  / 0,0 / 1,1", "wall=1", "3:1", "several levels"),
        ("S#. / .#G / ##. / Author: me", "wall=#", "4:1", "a caption"),
        ("S#. / .#G / 1 1 2 3", "wall=#", "3:1", "a caption"),
        ("S.#.. / ..#.G / Level", "wall=#", "3:1", "a caption"),
        ("S.#.. / ..#.G / # end", "wall=#", "3:1", "a caption"),
        ("S.... / ##### / Level", "wall=#", "3:1", "a caption"),
        ("S#. / === / .#G", "wall=#", "2:1", "a caption"),
        ("## / S.. / G..", "wall=#", "1:3", "add the blank"),
        ("0,1 / 5,5 / 7,5", "wall=7", "1:1", "a header"),
        ("2,3, / ,, / 3,,2", "wall=1,2,3", "1:1", "the map's size"),
        ("2,,3 / 4,5,6 / 1,1,1", "weights", "1:3", "found a blank"),
        ("1,1,1 / ,, / 1,1,1", "weights", "2:1", "add the blank"),
        ("0,0,1 / ,, / 1,0,0", "wall=1", "2:1", "add the blank"),
        ("~", "weight=~:2 weight=~:3", "", "`~` both 2 and 3"),
        ("5,6", "weight=5:2 weight=1-9:3", "", "before its exceptions"),
        ("S#. / ; 2 / .#G", "wall=#", "2:1", "a caption"),
        ("\"V1\" \"V2\" / \"1\" 0 0 / \"2\" 1 0", "wall=1", "1:2", "`skip_rows: 1`"),
        ("1,NA,0 / NA,0,1", "wall=1", "1:3", "found `NA`"),
        ("wall,floor / floor,wall", "wall=w", "3:1", "lines of words"),
        (".;. / S#G", "wall=#", "2:1", "if ';' is a cell"),
        ("gf#w / #wgf / end of file", "wall=#", "3:1", "a caption"),
        ("; 12 / 0010 / 1001", "wall=1", "1:1", "a title"),
        ("#1 / #### / #SG# / ####", "wall=#", "1:1", "a title"),
        ("# 3 4 / #### / #SG# / ####", "wall=#", "1:1", "a title"),
        ("1,NA,1 / 1,1,1", "weights", "1:3", "would make it a wall"),
        ("1-,1-,5 / 7,1-,1-", "open=-1", "1:1", "found `1-`"),
        ("1 NA 0 / 0 NA 1", "open=0", "1:3", "found `NA`"),
        ("Hall,, / ,, / S,,x / x,,G", "wall=x", "2:1", "`skip_rows: 2`"),
        ("S.#, / .#G,", "wall=#", "1:1", "ends in `,`"),
    ] {
        assert_refused(read_with(text, legend), place, cause);
    }
    assert_reads("S.. / ..G", "wall=#", "S.. / ..G");
    assert_reads("S~~ / .#. / ~~~", "wall=# open=.~", "S.. / .#. / ...");
    assert_reads("___ / ### / ___", "wall=#", "... / ### / ...");
    assert_reads("1,2,3 / 1,2,3 / 1,2,3", "weights", ".(2)(3) / .(2)(3) / .(2)(3)");
    assert_reads("1,1 / 2,2 / 3,3", "weights", ".. / (2)(2) / (3)(3)");
    assert_reads("S.x / ..G", "wall=# open=.x", "S.. / ..G");
}
