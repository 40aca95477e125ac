//! Inputs without end, and sizes that are only claimed. Each test would hang if a limit were lost.

use std::io::{self, Read};

use dashgrid::format::{CaseReader, ListOptions, Map, QueryList, ReadError, ReadErrorKind};
use dashgrid::{Coords, Grid};

use super::support::{assert_refused, options};

/// `start`, and then `pattern` for ever.
fn endless(start: &'static str, pattern: &str) -> impl Read {
    struct Cycle(io::Cursor<String>);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            if self.0.position() == self.0.get_ref().len() as u64 {
                self.0.set_position(0);
            }
            self.0.read(buffer)
        }
    }
    start.as_bytes().chain(Cycle(io::Cursor::new(pattern.repeat(4096))))
}

fn case_error(source: impl Read) -> ReadError {
    CaseReader::new(source).next().unwrap().unwrap_err()
}

#[track_caller]
fn assert_says(error: ReadError, cause: &str) {
    assert!(error.position().is_some() && error.to_string().contains(cause), "{error}");
    assert!(error.to_string().len() < 200, "{error}");
}

#[test]
fn endless_cases_are_refused() {
    for (start, pattern, cause) in [
        ("", "0", "4096 bytes in the word"),
        ("", "title", "characters in a line"),
        ("", "title\n", "1000 title lines"),
        ("", "\0", "binary file"),
        ("1 1", " ,\n", "blanks and separators"),
        ("1 9 1\n", ".", "a longer one"),
        ("1 1 1\n.\n", "1 ", "the end of the line"),
    ] {
        assert_says(case_error(endless(start, pattern)), cause);
    }
}

#[test]
fn endless_maps_are_refused() {
    for (start, pattern, cause) in [
        ("", ".", "characters in a line"),
        ("", "SSSSSSSSSSSSSSSS\n", "cells marked as starts"),
        ("0,0\n", "# more\n", "1000 comments"),
        ("", "\0", "binary file"),
        ("type octile\nheight 1\nwidth 9\nmap\n", "T", "a longer one"),
        #[cfg(feature = "image")]
        ("image: ", "[", "characters of YAML"),
    ] {
        assert_says(Map::read(endless(start, pattern)).unwrap_err(), cause);
    }
}

#[test]
fn endless_drawings_are_refused() {
    let options = options("wall=# start=@");
    assert_says(options.read(endless("#", "\n")).unwrap_err(), "blanks and separators");
    let wide_then_tall = endless("", "#").take(1 << 20).chain(endless("", "\n#"));
    assert_says(options.read(wide_then_tall).unwrap_err(), "2^31 cells");
}

#[test]
fn endless_query_lines_are_refused() {
    let (grid, options) = (Grid::new(1, 1).unwrap(), ListOptions::default());
    for (pattern, cause) in [("1 ", "in a line"), ("\u{200B}", "in a line"), ("\0", "binary file")]
    {
        let list = QueryList::read(endless("", pattern), &grid, Coords::Xy, &options);
        assert_says(list.unwrap_err(), cause);
    }
}

#[test]
fn sizes_over_the_limits_are_refused_at_the_header() {
    for size in ["16777217 1", "1 16777217", "65536 32769", "18446744073709551615 2"] {
        let error = case_error(format!("{size} 1\n").as_bytes());
        assert_eq!((error.kind(), error.position().unwrap().line), (ReadErrorKind::TooLarge, 1));
    }
    for size in ["16777216 1", "1 16777216", "65536 32768"] {
        assert_says(case_error(format!("{size} 1\n").as_bytes()), "row 1 of");
    }
    let map = "type octile\nheight 99999\nwidth 99999\nmap\n";
    assert_refused(Map::read(map.as_bytes()), "2:8", "too large");
}

#[test]
fn a_folder_or_a_missing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("gone")] {
        let grid = Grid::new(1, 1).unwrap();
        let errors = [
            Map::open(&path).err(),
            QueryList::open(&path, &grid, Coords::Xy, &ListOptions::default()).err(),
        ];
        for error in errors.map(Option::unwrap) {
            assert!(matches!(error.kind(), ReadErrorKind::Io(_)), "{error}");
            assert_eq!(error.path(), Some(&*path));
        }
    }
}
