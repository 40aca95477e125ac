//! Weights and exits as files give them, and ESRI grids.

use dashgrid::format::{MapFormat, Note};
use dashgrid::{Cell, Direction, Directions, Frame};

use super::support::{assert_reads, assert_refused, options, picture, read_with, saved_forms};

const ESRI: &str = "ncols 3 / nrows 2 / xllcorner 100 / yllcorner 200 / cellsize 10 / \
                    NODATA_value -1 / 1 2.5 -1 / 3 1 4";

#[test]
fn numbers_are_weights_in_every_layout() {
    for text in [
        "1,2,inf / 3,1,4",
        "12# / 314",
        "1 2 # / 3 1 4",
        "1,0;2,0;inf / 3;1;4,0",
        "2 3 / 1.0e0 2.0 Infinity / 3 1 4",
        "# weights / 1 2 inf / 3 1 4",
        ",0,1,2 / 0,1,2,inf / 1,3,1,4",
        "[[ 1.  2. inf] /  [ 3.  1.  4.]]",
    ] {
        assert_reads(text, "weights", ".(2)# / (3).(4)");
    }
    for (text, written, expected) in [
        ("S,0,0.001 / 100000,-9,G", "weights wall=0,-9", "S#(0.001) / (100000)#G"),
        ("2,nan, / 2,,3", "weights wall=nan,␣", "(2)## / (2)#(3)"),
        ("2,3", "weights wall=0", "(2)(3)"),
        ("0,3,7", "weights weight=0:5 start=7", "(5)(3)S"),
        ("2,3,70", "weights open=1-9", "(2)(3)#"),
        ("2.5 / 3", "weights", "(2.5) / (3)"),
        ("S~# / ^.G", "weight=~:3 weight=^:0.5", "S(3)# / (0.5).G"),
        ("S#@", "weight=#:4", "S(4)#"),
        ("7,12,15,30", "weight=10-20:4 weight=15:9 wall=30", ".(4)(9)#"),
    ] {
        assert_reads(text, written, expected);
    }
    assert!(read_with("..", "weight=~:3").unwrap().grid.has_weights(), "the rule is the user's");
    assert!(!read_with(".#", "wall=#").unwrap().grid.has_weights());
}

#[test]
fn a_bad_weight_is_refused_with_its_place_and_its_wall() {
    for (bad, wall) in
        [("0", "0"), ("-1", "-1"), ("nan", "\"nan\""), ("1e30", "1e30"), ("", "\" \"")]
    {
        let text = format!("1,1,1 / 1,{bad},1");
        assert_refused(read_with(&text, "weights"), "2:3", &format!("`wall: {wall}`"));
    }
    for (text, written, place, cause) in [
        ("1,1 / 2.5,9", "", "2:1", "`weights: true`"),
        ("11 / 29", "", "2:1", "`weights: true`"),
        ("1,x", "weights wall=0", "1:3", "expected a weight"),
        ("1,000\t2", "weights", "1:1", "expected a weight"),
        ("~", "weight=~:0", "", "`weight` takes a weight from"),
        ("1", "weights invert", "", "leave out `invert`"),
        ("1", "occupancy_weight=2", "", "not for this plain-text map"),
    ] {
        assert_refused(read_with(text, written), place, cause);
    }
}

#[test]
fn exits_open_a_symbol_one_way() {
    let map =
        read_with(">-# / .>7", "exits=>:right exits=-:left,right exits=7:up weight=7:2").unwrap();
    assert_eq!(picture(&map), "..# / ..(2)");
    let exits = [(0, 0), (0, 1), (1, 0), (1, 2)].map(|cell| map.grid.exits(Cell::from(cell)));
    let [right, left, up] = [Direction::Right, Direction::Left, Direction::Up];
    assert_eq!(exits, [[right].into(), [left, right].into(), Directions::ALL, [up].into()]);
}

#[test]
fn exits_add_up() {
    let map = read_with(">.", "exits=>:right exits=>:up").unwrap();
    assert_eq!(map.grid.exits(Cell::new(0, 0)), [Direction::Right, Direction::Up].into());
    assert_eq!(map.notes, []);
}

#[test]
fn a_symbol_that_no_cell_has_is_refused_if_another_can_have_been_meant() {
    for (text, written, cause) in [
        (
            "S~# / ..G",
            "wall=# weight=-:3",
            "names `-`, which no cell has, and nothing names the map's `~`",
        ),
        ("~^# / ...", "open=. weight=~v:3", "`v`"),
        ("S># / ..G", "wall=# exits=<:left", "`exits` names `<`"),
        ("7,7 / 12,-1", "open=-1 weight=21:2", "`21`"),
        ("type octile / height 1 / width 2 / map / .S", "weight=s:3", "`S`"),
    ] {
        assert_refused(read_with(text, written), "", cause);
    }
    assert_reads("S~# / .@G", "weight=~^:2 exits=>:up", "S(2)# / .#G");
    assert_reads("#  # / #### ", "wall=# weight=~:2", "#..# / ####");
    assert_reads("0,1 / 0,0", "weight=2:2", ".# / ..");
    assert_reads("S~# / ..G", "wall=# open=.~ weight=-:3", "S.# / ..G");
}

#[test]
fn an_esri_grid_is_read_by_its_header() {
    let clean = read_with(ESRI, "weights").unwrap();
    assert_eq!((clean.format, picture(&clean).as_str()), (MapFormat::Esri, ".(2.5)# / (3).(4)"));
    assert_eq!(clean.frame(), Frame::new(10.0, [100.0, 200.0], 0.0).ok());
    assert_eq!(clean.coords.cell([125.0, 205.0], &clean.grid), Ok(Cell::new(1, 2)));
    for (name, bytes) in saved_forms(&crate::formats::support::lines(ESRI)) {
        assert_eq!(options("weights").read(&bytes[..]).as_ref(), Ok(&clean), "{name}");
    }
    for text in [
        ESRI.to_uppercase(),
        ESRI.replace(" / ", " "),
        ESRI.replace("-1 / 3 1", "/ -1 3 / 1"),
        ESRI.replace("NODATA_value -1 / ", "").replace("-1", "-9999"),
        ESRI.replace("-1", "nan"),
        ESRI.replace("corner 100", "center 105").replace("corner 200", "center 205"),
        ESRI.replace("ncols 3 / nrows 2", "nrows 2 / ncols 3"),
        ESRI.replace("cellsize 10", "dx 10 / dy 10"),
        ESRI.replace("2.5", "2,5"),
    ] {
        assert_eq!(read_with(&text, "weights").as_ref(), Ok(&clean), "{text}");
    }
}

#[test]
fn an_esri_grid_without_weights_is_an_array_with_no_data() {
    let text = &ESRI.replace("1 2.5 -1 / 3 1 4", "0 1 -1 / 1 0 0");
    for (written, expected) in [
        ("", ".## / #.."),
        ("invert", "#.# / .##"),
        ("wall=0", "#.# / .##"),
        ("open=0,-1", ".#. / #.."),
        ("weight=1:3", ".(3)# / (3).."),
    ] {
        assert_reads(text, written, expected);
    }
    assert_eq!(read_with(ESRI, "").unwrap().notes, [Note::NumbersAreWalls]);
}

#[test]
fn an_esri_grid_s_faults_are_placed_and_named() {
    for (right, wrong, place, cause) in [
        (" 4", "", "9:1", "only 5 of the 6 values"),
        (" 4", " 4 5", "8:7", "after 2 rows"),
        (" 4", " x", "8:5", "a number"),
        (" 4", " 0", "8:5", "`wall: 0`"),
        ("ncols 3", "ncols 2.5", "1:7", "a whole number"),
        ("ncols 3", "ncols 0", "1:7", "at least 1"),
        ("ncols 3", "ncols 1e12", "1:7", "too large"),
        ("cellsize 10", "cellsize 0", "5:10", "resolution"),
        ("cellsize 10", "cellsize", "5:9", "a number"),
        ("cellsize 10", "dx 1 / dy 2", "5:4", "not square"),
        ("cellsize 10", "size 10", "5:1", "a keyword"),
        ("cellsize 10", "nrows 2", "5:1", "`nrows` once"),
        ("cellsize 10 / ", "", "6:1", "`cellsize`"),
        ("cellsize", "xllcenter 1 / cellsize", "5:11", "both"),
    ] {
        assert_refused(read_with(&ESRI.replace(right, wrong), "weights"), place, cause);
    }
}
