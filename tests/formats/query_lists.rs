use dashgrid::format::{Note, QueryList, ReadError};
use dashgrid::{Coords, Frame, Grid};

use crate::support::{assert_refused, lines, saved_forms};

fn read(text: impl AsRef<[u8]>, coords: Coords) -> Result<QueryList, ReadError> {
    QueryList::read(text.as_ref(), &Grid::new(3, 5).unwrap(), coords)
}

fn points(list: &QueryList) -> Vec<[[f64; 2]; 2]> {
    list.queries.iter().map(|query| [query.start, query.goal]).collect()
}

#[test]
fn every_form_gives_the_same_queries() {
    for (text, coords) in [
        ("1 2 3 4\n0 -1 99 2\n", Coords::RowCol),
        ("start row, start col, goal row, goal col\n1,2,3,4\n,,,\n0,-1,99,2,\n", Coords::RowCol),
        (
            "sep=;\n\"r1\";\"c1\";\"r2\";\"c2\"\n\"1\";\"2\";\"3\";\"4\"\n0;-1;99;2\n",
            Coords::RowCol,
        ),
        ("1,2 3,4\n0.0e0 -1.0 9.9e1 2.0\n", Coords::RowCol),
        ("version 1\n0 a.map 5 3 1 2 3 4 2.8\n7 my maps/a.map 5 3 0 -1 99 2 0\n", Coords::Xy),
        ("version 1.0\n0 a.map 5 3 1 2 3 4 2.8\n7 a.map 5 3 0 -1 99 2 0\n", Coords::Xy),
    ] {
        for (name, bytes) in saved_forms(text) {
            let list = read(bytes, Coords::RowCol).unwrap_or_else(|e| panic!("{name}: {e}"));
            assert_eq!(list.coords, coords, "{name}: {text}");
            assert_eq!(points(&list), [[[1., 2.], [3., 4.]], [[0., -1.], [99., 2.]]], "{name}");
        }
    }
}

#[test]
fn queries_know_their_lines() {
    let list = read("a b c d\r\n1 1 1 1\r\n\r\n1 1 1 1", Coords::RowCol).unwrap();
    assert_eq!(Vec::from_iter(list.queries.iter().map(|query| query.line)), [2, 4]);
}

#[test]
fn a_header_alone_is_an_empty_list() {
    for text in ["a,b,c,d", "version 1", "sep=,"] {
        assert_eq!(read(text, Coords::Xy).unwrap().queries, []);
    }
}

#[test]
fn a_header_is_skipped_with_a_note() {
    for header in ["x1 y1 x2 y2", "row 1,col 1,row 2,col 2", "start,,goal,", "# from\tto"] {
        let list = read(format!("{header}\n1,2,3,4"), Coords::Xy).unwrap();
        assert_eq!(points(&list), [[[1., 2.], [3., 4.]]], "{header}");
        assert_eq!(list.notes, [Note::HeaderSkipped], "{header}");
    }
    assert_eq!(read("sep=,\n1,2,3,4", Coords::Xy).unwrap().notes, []);
}

#[test]
fn metres_may_have_fractions() {
    let metres = Coords::Metres(Frame::new(1.0, [0.0, 0.0], 0.0).unwrap());
    assert_eq!(points(&read("−0.5,1,2.25,.5", metres).unwrap()), [[[-0.5, 1.0], [2.25, 0.5]]]);
    assert_refused(read("0,5;1,5;2;3", metres), "1:9", "decimal comma");
    assert_refused(read("nan nan nan nan", metres), "1:1", "found `nan`");
}

#[test]
fn no_malformed_line_is_passed_over() {
    for (text, place, cause) in [
        ("l,1,3,1 / 1,1,3,1", "1:1", "found `l`"),
        ("l 1 3 1,", "1:1", "found `l`"),
        ("(1,1) (3,1)", "1:1", "found `(1`"),
        ("１,１,３,１", "1:1", "found `１`"),
        ("a,b,c,d / e,f,g,h", "2:1", "found `e`"),
        ("1 1 1 1 / 1 1 1", "2:5", "found 3 fields"),
        ("1 1 1 1 1", "1:9", "found 5 fields"),
        ("1,,1,1,1", "1:2", "an empty one"),
        ("1 1.5 1 1", "1:3", "a whole number"),
        ("version 2", "1:9", "version 1"),
        ("version 1 / 0 a.map 3 5 0 0 1 1 2", "2:9", "another size"),
        ("version 1 / 0 a.map 5 3 0 0 1 1", "2:19", "found 8 fields"),
        ("", "2:1", "the end of the input"),
    ] {
        assert_refused(read(lines(text), Coords::RowCol), place, cause);
    }
}
