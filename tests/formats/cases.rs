use std::io::{self, Read};

use dashgrid::format::{Case, CaseReader, Layout, Note, ReadError, ReadErrorKind};
use dashgrid::{Cell, Grid, RunLimit};

use super::support::{Trickle, assert_refused, encodings, lines, saved_forms};
use crate::common::dice::Dice;

const CODEFORCES: &str = "2 3 7\n..#\n#..\n1 2 2 3\n";
const ATCODER: &str = "2 3 7\n1 2 2 3\n..@\n@..\n";

fn sample() -> Case {
    let grid = Grid::from_rows([[true, true, false], [false, true, true]]).unwrap();
    Case::new(grid, RunLimit::new(7).unwrap(), Cell::new(0, 1), Cell::new(1, 2))
}

fn read(source: impl Read) -> Result<Vec<Case>, ReadError> {
    CaseReader::new(source).collect()
}

#[test]
fn cases_are_written_as_the_judges_write_them() {
    for (layout, text) in [(Layout::Codeforces, CODEFORCES), (Layout::AtCoder, ATCODER)] {
        let mut written = Vec::new();
        sample().write(&mut written, layout).unwrap();
        assert_eq!(written, text.as_bytes());
    }
}

#[test]
fn every_saved_form_gives_the_same_cases() {
    let text = [CODEFORCES, ATCODER, &CODEFORCES.replace('#', "@"), &ATCODER.replace('@', "#")];
    let text = text.concat();
    let mut forms = saved_forms(&text);
    forms.extend([
        ("numbers on their own lines", text.replace(' ', "\n").into()),
        ("commas", text.replace(' ', ", ").into()),
        ("full-width commas", text.replace(' ', "，").into()),
        ("spaced cells", text.replace('.', ". ").replace('#', "# ").into()),
        ("a spreadsheet", text.replace(' ', ";").replace('.', ".;").replace('\n', ";\n").into()),
        ("joined files", format!("\u{FEFF}{CODEFORCES}\x1A").repeat(4).into()),
    ]);
    for (name, bytes) in forms {
        for piece in [1, 2, 3, 7, 1000] {
            assert_eq!(read(Trickle::new(&bytes, piece)), Ok(vec![sample(); 4]), "{name}, {piece}");
        }
    }
}

#[test]
fn titles_are_skipped_with_a_note() {
    let text = format!("Sample Input 1 🙂\n\n输入\n{CODEFORCES}");
    let mut forms = encodings(&text);
    forms.push(("GBK", [b"Copy\n\xCA\xE4\xC8\xEB\n", CODEFORCES.as_bytes()].concat()));
    for (name, bytes) in forms {
        let mut reader = CaseReader::new(Trickle::new(&bytes, 1));
        assert_eq!(reader.next(), Some(Ok(sample())), "{name}");
        assert_eq!(reader.notes(), [Note::TitlesSkipped(2)], "{name}");
    }
}

#[test]
fn a_case_is_yielded_without_reading_past_its_last_line() {
    struct StillTyping;
    impl Read for StillTyping {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::WouldBlock.into())
        }
    }
    for (name, bytes) in [encodings(CODEFORCES), encodings(ATCODER)].concat() {
        let mut reader = CaseReader::new(bytes.chain(StillTyping));
        assert_eq!(reader.next(), Some(Ok(sample())), "{name}");
        let error = reader.next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::Io(io::ErrorKind::WouldBlock), "{name}");
        assert_eq!(reader.next(), None, "{name}");
    }
}

#[test]
fn any_run_limit_that_fits_64_bits_is_read() {
    let cases = read(lines("1 1 18446744073709551615 / . / 1 1 1 1").as_bytes()).unwrap();
    assert_eq!(cases[0].run_limit, RunLimit::UNLIMITED);
}

#[test]
fn faults_are_placed_and_named_in_every_encoding() {
    for (text, place, cause) in [
        ("3 2 1 / .. / .. / . / 1 1 1 1", "4:2", "a row of 2 cells, found only 1"),
        ("3 2 1 / .. / .. / ... / 1 1 1 1", "4:3", "a row of 2 cells, found a longer one"),
        ("2 2 1 / .. .. / 1 1 1 1", "2:4", "a longer one"),
        ("3 2 1 / .. / .. / 1 1 1 1", "4:1", "row 3 of 3"),
        ("3 2 1 / 1 1 1 1 / .. / ..", "5:1", "row 3 of 3, found the end of the input"),
        ("1 2 1 / .. / .. / 1 1 1 1", "3:1", "after 1 row, found another row"),
        ("1 2 1 / 1 1 1 1 / .. / ..", "4:1", "one row too many"),
        ("2 2 1 / .. / .* / 1 1 1 1", "3:2", "found `*`"),
        ("1 3 1 / \u{3000}.。. / 1 1 1 1", "2:3", "found `。` (U+3002)"),
        ("1 2 1 / .\x1B / 1 1 1 1", "2:2", "control character U+001B"),
        ("1 1 0 / . / 1 1 1 1", "1:5", "at least 1, found 0"),
        ("1 0 1 / 1 1 1 1", "1:3", "at least 1 column"),
        ("1 1 18446744073709551616 / . / 1 1 1 1", "1:5", "below 2^64"),
        ("1 1 -1 / . / 1 1 1 1", "1:5", "found `-1`"),
        ("1 1 2.5 / . / 1 1 1 1", "1:5", "found `2.5`"),
        ("1 1 1,000 / . / 1 1 1 1", "2:1", "the start's column"),
        ("1 1 1 / . / 1 1 1", "4:1", "the goal's column, found the end of the input"),
        ("1 1 1 / . / 1 1 1 1 1", "3:9", "the end of the line"),
        ("1 2 1 / .. / 1 1 2 1", "3:5", "swapped, the pair would fit"),
        ("1 2 1 / .. / 0 1 1 1", "3:1", "count from 1"),
        ("1 2 1 / .. / 1 3 1 1", "3:1", "the start is outside the grid"),
        ("1 2 1 / #. / 1 1 1 2", "3:1", "the start on an open cell"),
        ("1 2 1 / 1 1 1 2 / .@", "2:5", "the goal on an open cell"),
        ("1 1 1 / . / 1 1 1 1 / Output / 0", "4:1", "titles go above the first case"),
        ("Input", "2:1", "`rows columns k`, found the end of the input"),
    ] {
        for (_, bytes) in encodings(&lines(text)) {
            assert_refused(read(&bytes[..]), place, cause);
            assert_refused(read(Trickle::new(&bytes, 1)), place, cause);
        }
    }
}

#[test]
fn empty_and_broken_encodings_are_refused() {
    assert_refused(read(io::empty()), "1:1", "the end of the input");
    assert_refused(read(&b"1 1 1\n\xE2\x80"[..]), "2:1", "not UTF-8");
    assert_refused(read(&b"\xFF\xFE1\0 \x001\0 \x001\0\n\0."[..]), "2:1", "row 1 of 1");
    assert_refused(read(&b"\x7FELF\x02\x01"[..]), "1:1", "binary file");
}

#[test]
fn grids_larger_than_the_buffer_come_back_whole() {
    for (rows, cols) in [(1, 150_001), (70_001, 1), (3, 70_001), (300, 301)] {
        let grid = Grid::from_fn(rows, cols, |c| (c.row * 7 + c.col * c.col) % 5 != 1).unwrap();
        let text = format!("{rows} {cols} 1\n{grid}1 1 1 1\n");
        assert_eq!(read(text.as_bytes()).unwrap()[0].grid, grid);
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}

fn any_case(dice: &mut Dice) -> Case {
    let [rows, cols] = [(); 2].map(|()| {
        let sides = dice.pick(&[1..19, 31..35, 63..67]);
        dice.within(sides)
    });
    let [start, goal] = [(); 2].map(|()| Cell::new(dice.below(rows), dice.below(cols)));
    let grid = Grid::from_fn(rows, cols, |at| dice.one_in(2) || at == start || at == goal).unwrap();
    Case::new(grid, RunLimit::new(dice.bits()).unwrap(), start, goal)
}

#[test]
fn written_cases_are_read_back() {
    let dice = &mut Dice::new(877);
    for _ in 0..256 {
        let cases = Vec::from_iter((0..dice.within(1..4)).map(|_| any_case(dice)));
        let mut text = Vec::new();
        for case in &cases {
            case.write(&mut text, dice.pick(&[Layout::AtCoder, Layout::Codeforces])).unwrap();
        }
        assert_eq!(read(Trickle::new(&text, dice.within(1..400))), Ok(cases));
    }
}
