use dashgrid::format::{ListOptions, Note, PointList, QueryList, ReadError};
use dashgrid::{Coords, Frame, Grid};

use super::support::{assert_refused, encodings, lines, saved_forms};

fn read(text: impl AsRef<[u8]>, coords: Coords) -> Result<QueryList, ReadError> {
    QueryList::read(text.as_ref(), &Grid::new(3, 5).unwrap(), coords, &ListOptions::default())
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
    for header in ["x1 y1 x2 y2", "x 1,y 1,x 2,y 2", "start,,goal,", "# from\tto"] {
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
    assert_eq!(points(&read("0,5;1,500;2;3", metres).unwrap()), [[[0.5, 1.5], [2.0, 3.0]]]);
    assert_refused(read("0,5;1;2", metres), "1:7", "found 3 fields");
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
        ("1,,1,1", "1:3", "an empty field"),
        ("1 1.5 1 1", "1:3", "a whole number"),
        ("version 2", "1:9", "version 1"),
        ("version 1 / 0 a.map 3 5 0 0 1 1 2", "2:9", "another size"),
        ("version 1 / 0 a.map 5 3 0 0 1 1", "2:19", "found 8 fields"),
        ("", "2:1", "the end of the input"),
    ] {
        assert_refused(read(lines(text), Coords::RowCol), place, cause);
    }
}

fn read_columns(text: impl AsRef<[u8]>, columns: &str) -> Result<QueryList, ReadError> {
    let columns = columns.split(',').map(String::from).collect();
    let options = ListOptions { columns, header: None };
    QueryList::read(text.as_ref(), &Grid::new(3, 5).unwrap(), Coords::RowCol, &options)
}

#[test]
fn columns_are_picked_by_name_or_number() {
    for (text, columns) in [
        ("id,r1,c1,r2,c2 / 7,1,2,3,4", "r1,c1,r2,c2"),
        ("id,R1,C1,R2,C2 / 7,1,2,3,4", "r1, c1,4,5"),
        ("1;3;2;4", "1,3,2,4"),
        ("A7 1 3 2 4", "2,4,3,5"),
        ("Picks / id,note,a,b,c,d,who / ,\"up, then 5\"\" left\",1,2,3,4,", "a,b,c,d"),
        ("name\tnote\ta\tb\tc\td / \t\t1\t2\t3\t4", "a,b,c,d"),
        ("name;a;b;c;d / 5\" pipe, bent;1;2;3;4", "a,b,c,d"),
        ("n,a,b,c,d / \"two / lines\",1,2,3,4", "a,b,c,d"),
        ("id,2026,a,b,c,d / 7,0,1,2,3,4", "a,b,c,d"),
        ("# a b c d / 4 3 2 1", "d,c,b,a"),
        (",0,1,2,3,4 / 0,9,1,2,3,4", "1,2,3,4"),
        ("0,1,2,3 / 1,2,3,4", "0,1,2,3"),
    ] {
        for (name, bytes) in encodings(&lines(text)) {
            let list = read_columns(bytes, columns).unwrap_or_else(|e| panic!("{text}: {e}"));
            assert_eq!(points(&list), [[[1., 2.], [3., 4.]]], "{name}: {text}");
        }
    }
}

#[test]
fn columns_that_do_not_fit_are_refused() {
    for (text, columns, place, cause) in [
        ("1,2,3,4", "1,2,3", "", "needs 4 columns"),
        ("1,2,3,4", "a,b,c,d", "", "no header"),
        ("1,2,3,4", "0,1,2,3", "", "from 1"),
        ("a,b,c,d / 1,2,3,4", "a,b,c,e", "", "the header has `a`, `b`, `c`, `d`"),
        ("x,y,x,y / 1,2,3,4", "x,y,x,y", "", "several columns"),
        ("1,2,3,4", "1,2,3,5", "1:7", "at least 5 fields"),
        ("n,a,b,c,d / 7,1,,3,4", "a,b,c,d", "2:5", "an empty field"),
        ("n,a,b,c,d / Bay 3,5,1,2,3,4", "a,b,c,d", "2:15", "as in the header"),
        ("a,b,c,d,n / 1,2,3,4,\"x / 1,2,3,4,y", "a,b,c,d", "2:1", "not closed"),
        ("1,5;2,5;3,5;4,5", "1,2,3,4", "1:1", "found `1,5`"),
    ] {
        assert_refused(read_columns(lines(text), columns), place, cause);
    }
    assert_refused(read("id,a,b,c,d\n7,1,2,3,4", Coords::Xy), "2:9", "`columns`");
}

#[test]
fn what_stands_above_the_queries_is_noted() {
    use Note::{HeaderSkipped, IndexSkipped, TitlesSkipped};
    for (text, notes) in [
        (",0,1,2,3 / 0,1,2,3,4", &[IndexSkipped][..]),
        ("\ta\tb\tc\td / Dock A\t1\t2\t3\t4", &[IndexSkipped]),
        (r#""","a","b","c","d" / "1",1,2,3,4"#, &[IndexSkipped]),
        (",1,2,3,4", &[]),
        ("Picks for next Monday / r1,c1,r2,c2 / 1,2,3,4", &[TitlesSkipped(1), HeaderSkipped]),
        ("Run 3,,, / 2026-05-01 / a b c d / 1 2 3 4", &[TitlesSkipped(2), HeaderSkipped]),
    ] {
        let list = read(lines(text), Coords::RowCol).unwrap_or_else(|e| panic!("{text}: {e}"));
        assert_eq!((points(&list), &list.notes[..]), (vec![[[1., 2.], [3., 4.]]], notes), "{text}");
    }
    assert_refused(read("a b c d\n1 1 1\noops\n1 1 1 1", Coords::Xy), "2:5", "3 fields");
}

#[test]
fn a_header_is_obeyed_or_refused() {
    for (text, coords) in [
        ("start_row,goal_row,start_col,goal_col / 1,3,2,4", Coords::RowCol),
        ("r2,c2,r1,c1 / 3,4,1,2", Coords::RowCol),
        ("col,row,col,row / 2,1,4,3", Coords::RowCol0),
        ("sj,si,tj,ti / 2,1,4,3", Coords::RowCol),
        ("x1 x2 y1 y2 / 1 3 2 4", Coords::Xy),
        (",GoalX,GoalY,X,Y / 0,3,4,1,2", Coords::Xy),
        ("gy,gx,sy,sx / 4,3,2,1", Coords::Xy),
        ("starty,startx,endy,endx / 2,1,4,3", Coords::Xy),
        ("lat1,lon1,lat2,lon2 / 2,1,4,3", Coords::Xy),
        ("to_a,to_b,from_a,from_b / 3,4,1,2", Coords::Xy),
        ("goal,,start, / 3,4,1,2", Coords::Xy),
    ] {
        let list = read(lines(text), coords).unwrap_or_else(|e| panic!("{text}: {e}"));
        assert_eq!(points(&list), [[[1., 2.], [3., 4.]]], "{text}");
        assert!(list.notes.contains(&Note::HeaderObeyed), "{text}");
    }
    for header in ["robot_x,robot_y,gx,gy", "px,py,sx,sy", "a,b,c,d", "x0,y0,x1,y1"] {
        let list = read(format!("{header}\n1,2,3,4"), Coords::Xy).unwrap();
        assert_eq!(list.notes, [Note::HeaderSkipped], "{header}");
    }
    for (header, coords, cause) in [
        ("x1,y1,x2,y2", Coords::RowCol, "`coords: \"xy\"`"),
        ("r1,c1,r2,c2", Coords::Xy, "`coords"),
        ("col,row,a,b", Coords::RowCol, "`columns`"),
        ("id,row,col,k", Coords::RowCol, "`columns`"),
        ("r1,r2,r3,c1", Coords::RowCol, "`columns`"),
    ] {
        assert_refused(read(format!("{header}\n1,2,3,4"), coords), "1:1", cause);
    }
}

#[test]
fn a_first_line_that_counts_needs_to_be_told_what_it_is() {
    let lines_read = |text: &str, header| {
        let (grid, options) = (Grid::new(3, 5).unwrap(), ListOptions { header, columns: vec![] });
        let list = QueryList::read(lines(text).as_bytes(), &grid, Coords::Xy, &options)?;
        Ok(Vec::from_iter(list.queries.iter().map(|query| query.line)))
    };
    assert_refused(lines_read("0,1,2,3 / 1,1,3,1", None), "1:1", "`header: true`");
    assert_refused(lines_read("0 1 2 3 / 1 1 3 1", None), "1:1", "`header: true`");
    assert_refused(lines_read("Picks / 0,1,2,3 / 1,1,3,1", None), "2:1", "`header: false`");
    assert_refused(lines_read("a,b,c,d / 1,1,3,1", Some(false)), "1:1", "found `a`");
    for (text, header, expected) in [
        ("0,1,2,3 / 1,1,3,1", Some(true), &[2][..]),
        ("0,1,2,3 / 1,1,3,1", Some(false), &[1, 2]),
        ("Picks / 0,1,2,3 / 1,1,3,1", Some(true), &[3]),
        ("Picks / 0,1,2,3 / 1,1,3,1", Some(false), &[2, 3]),
        ("a,b,c,d / 0,1,2,3", None, &[2]),
        ("0 1 2 3", Some(false), &[1]),
    ] {
        assert_eq!(lines_read(text, header).unwrap(), expected, "{text}");
    }
}

#[test]
fn points_are_read_as_queries_are() {
    for text in ["1 2\n3 4\n", "All docks\nx1,y1\n1,2\n3,4,\n", ",x,y\n0,1,2\n1,3,4\n"] {
        for (name, bytes) in saved_forms(text) {
            let list = PointList::read(&bytes[..], Coords::Xy, &ListOptions::default()).unwrap();
            let points = Vec::from_iter(list.points.iter().map(|listed| listed.point));
            assert_eq!(points, [[1., 2.], [3., 4.]], "{name}: {text}");
        }
    }
    let read = |text: &str| PointList::read(text.as_bytes(), Coords::Xy, &ListOptions::default());
    assert_eq!(read("x y\n\n5 6").unwrap().points[0].line, 3);
    assert_refused(read("1 2 3 4"), "1:5", "2 numbers (a point)");
    assert_refused(read("version 1"), "1:1", "found `version`");
}
