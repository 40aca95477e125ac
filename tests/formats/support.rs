use std::fmt::Debug;
use std::io::{self, Read};

use dashgrid::format::{Map, MapFormat, MapOptions, ReadError, Unknown};
use dashgrid::{Cell, Named};

/// Lines written on one, with ` / ` between them.
pub(crate) fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

/// Options written as `wall=# skip_rows=1 weight=~:3 invert`, with `␣` for a blank.
pub(crate) fn options(written: &str) -> MapOptions {
    let mut options = MapOptions::new();
    for option in written.split_whitespace().map(|option| option.replace('␣', " ")) {
        let (name, value) = option.split_once('=').unwrap_or((&option, ""));
        let (symbols, role) = value.rsplit_once(':').unwrap_or_default();
        match name {
            "format" => options.map_format = MapFormat::named(value),
            "skip_rows" => options.skip_rows = value.parse().ok(),
            "skip_cols" => options.skip_cols = value.parse().ok(),
            "invert" => options.invert = true,
            "threshold" => options.threshold = value.parse().ok(),
            "unknown" => options.unknown = Unknown::Open,
            "wall" => options.wall = value.into(),
            "open" => options.open = value.into(),
            "start" => options.start = value.into(),
            "goal" => options.goal = value.into(),
            "weights" => options.weights = true,
            "weight" => options.weight.push((symbols.into(), role.parse().unwrap())),
            "occupancy_weight" => options.occupancy_weight = value.parse().ok(),
            "exits" => {
                let ways = role.split(',').map(|way| way.parse().unwrap());
                options.exits.push((symbols.into(), ways.collect()));
            }
            _ => panic!("no option is called {name}"),
        }
    }
    options
}

/// Reads [`lines`] with [`options`].
pub(crate) fn read_with(text: &str, written: &str) -> Result<Map, ReadError> {
    options(written).read(lines(text).as_bytes())
}

/// The rows on one line, with `S` on the starts, `G` on the goals, and any weight but 1.
pub(crate) fn picture(map: &Map) -> String {
    let symbol = |cell: Cell| match map.grid.weight(cell) {
        f64::INFINITY => "#".into(),
        1.0 if map.starts.contains(&cell) => "S".into(),
        1.0 if map.goals.contains(&cell) => "G".into(),
        1.0 => ".".into(),
        weight => format!("({weight})"),
    };
    let row = |row| String::from_iter((0..map.grid.cols()).map(|col| symbol(Cell::new(row, col))));
    Vec::from_iter((0..map.grid.rows()).map(row)).join(" / ")
}

/// Asserts the [`picture`] of `text` in all its [`encodings`].
#[track_caller]
pub(crate) fn assert_reads(text: &str, written: &str, expected: &str) {
    for (name, bytes) in encodings(&lines(text)) {
        let map = options(written).read(&bytes[..]);
        let map = map.unwrap_or_else(|error| panic!("{name}: {text} with {written}: {error}"));
        assert_eq!(picture(&map), expected, "{name}: {text} with {written}");
    }
}

/// Asserts an error at `line:column` whose message holds `cause`.
#[track_caller]
pub(crate) fn assert_refused<T: Debug>(result: Result<T, ReadError>, place: &str, cause: &str) {
    let error = result.expect_err(cause);
    let found = error.position().map_or(String::new(), |at| at.to_string());
    assert!(
        found == place && error.message().to_string().contains(cause),
        "not {place}: {cause}: {error}"
    );
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

/// `text` in each encoding and with each kind of line end. Its lines and columns stay the same.
pub(crate) fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let mut ends = ["\r\n", "\n", "\r"].into_iter().cycle();
    let mixed: String = text.lines().flat_map(|line| [line, ends.next().unwrap()]).collect();
    vec![
        ("clean", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("mixed line ends", mixed.into()),
        ("UTF-8 with a BOM", windows.clone().into()),
        ("UTF-16LE", utf16(&windows, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&windows, u16::to_be_bytes)),
        ("UTF-16 and Ctrl-Z", [utf16(&windows, u16::to_le_bytes), vec![0x1A]].concat()),
    ]
}

/// The ASCII `text` in every form that must mean the same in every text format.
pub(crate) fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let code_page = text.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte });
    let mut forms = encodings(text);
    forms.extend([
        ("no final line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\x1A").into()),
        ("Ctrl-Z on the last line", format!("{}\x1A", text.trim_end()).into()),
        ("blank lines", format!("\n \n{}", text.replace('\n', "\n\n\t\n")).into()),
        ("blanks around lines", format!("  {}", text.replace('\n', " \t\n  ")).into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("no-break spaces", text.replace(' ', "\u{A0}").into()),
        ("no-break spaces of a code page", code_page.collect()),
        ("full-width spaces", text.replace(' ', "\u{3000}").into()),
    ]);
    forms
}

/// Gives its bytes a few at a time, with an interruption before each piece.
pub(crate) struct Trickle<'a> {
    bytes: &'a [u8],
    piece: usize,
    interrupted: bool,
}

impl<'a> Trickle<'a> {
    pub(crate) fn new(bytes: &'a [u8], piece: usize) -> Self {
        Self { bytes, piece, interrupted: false }
    }
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        (&mut self.bytes).take(self.piece as u64).read(buffer)
    }
}
