//! NumPy's `.npy` files of two dimensions.
//!
//! The crates that read them trust the sizes that a header claims.

use std::io::{ErrorKind, Read};

use super::cells::Cells;
use super::key::{Key, Usual};
use super::loaded::{Map, MapFormat};
use super::options::MapOptions;
use crate::format::error::{ReadError, Result, counted, quoted};
use crate::{Cell, Coords, Grid};

pub(super) const SIGNATURE: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 1 << 16;
const BYTES_AT_ONCE: usize = 1 << 16;

pub(super) fn read(source: &mut dyn Read, options: &MapOptions) -> Result<Map> {
    let Header { element, rows, cols, is_by_columns } = Header::read(source)?;
    let key = Key::of_values(options, Usual::Array)?.rounded(|number| element.round(number));
    let mut cells = Cells::new(key);
    let (size, mut buffer, mut numbers) = (element.bytes, vec![0; BYTES_AT_ONCE], Vec::new());
    let mut left = (rows * cols) as u64 * size as u64;

    // No row of an array that is stored by columns is complete before the last column.
    let mut columns = Vec::new();
    while is_by_columns && left > 0 {
        let piece = &mut buffer[..left.min(BYTES_AT_ONCE as u64) as usize];
        fill(source, piece)?;
        columns.try_reserve(piece.len())?;
        columns.extend_from_slice(piece);
        left -= piece.len() as u64;
    }
    while cells.next_cell().row < rows {
        let piece = &mut buffer[..left.min(BYTES_AT_ONCE as u64) as usize];
        if is_by_columns {
            let Cell { row, col } = cells.next_cell();
            let values = columns[(col * rows + row) * size..].chunks(rows * size);
            element.decode(values.take(BYTES_AT_ONCE), &mut numbers);
        } else {
            fill(source, piece)?;
            element.decode(piece.chunks_exact(size), &mut numbers);
            left -= piece.len() as u64;
        }
        let mut rest = &numbers[..];
        while let Some(run) = rest.split_off(..rest.len().min(cols - cells.next_cell().col))
            && !run.is_empty()
        {
            cells.push_numbers(run).map_err(|error| {
                let Cell { row, col } = cells.next_cell();
                error.after(format_args!("at {row},{col} ({})", Coords::RowCol0.description()))
            })?;
            if cells.next_cell().col == cols {
                cells.end_row()?;
            }
        }
    }
    cells.into_map(MapFormat::Npy, Coords::RowCol0)
}

struct Header {
    element: Element,
    rows: usize,
    cols: usize,
    is_by_columns: bool,
}

impl Header {
    fn read(source: &mut dyn Read) -> Result<Self> {
        let (mut start, mut len) = ([0; 8], [0; 4]);
        fill(source, &mut start)?;
        match start.strip_prefix(SIGNATURE) {
            Some([1, _]) => fill(source, &mut len[..2])?,
            Some([2 | 3, _]) => fill(source, &mut len)?,
            _ => return Err(ReadError::malformed("expected a .npy file of version 1, 2 or 3")),
        }
        let len = u32::from_le_bytes(len) as usize;
        if len > MAX_HEADER_BYTES {
            return Err(ReadError::too_large("the array's header is over 64 KiB"));
        }
        let mut text = vec![0; len];
        fill(source, &mut text)?;
        Self::parse(
            &String::from_utf8_lossy(&text).replace(char::is_whitespace, "").replace('"', "'"),
        )
    }

    /// From a Python dictionary without its blanks: `{'descr':'<f8','fortran_order':False,…}`.
    fn parse(text: &str) -> Result<Self> {
        let damaged = || ReadError::malformed("the array's header is damaged");
        let after = |key: &str| Ok::<_, ReadError>(text.split_once(key).ok_or_else(damaged)?.1);
        let descr = after("'descr':")?;
        let name = descr.split('\'').nth(1).filter(|_| descr.starts_with('\''));
        let element = name.and_then(Element::named).ok_or_else(|| {
            let found = name.map_or("records".into(), quoted);
            let expected = "booleans, integers or floats of up to 64 bits";
            ReadError::unsupported(format_args!("expected an array of {expected}, found {found}"))
        })?;
        let is_by_columns = match after("'fortran_order':")?.split([',', '}']).next() {
            Some("True") => true,
            Some("False") => false,
            _ => return Err(damaged()),
        };

        let (shape, _) = after("'shape':(")?.split_once(')').ok_or_else(damaged)?;
        // Python 2 wrote `3L`.
        let sides = shape.split_terminator(',').map(|side| side.trim_end_matches('L').parse());
        let sides: Vec<u64> = sides.collect::<Result<_, _>>().map_err(|_| damaged())?;
        // Images and tensors keep a last dimension for their one channel.
        let ([rows, cols] | [rows, cols, 1]) = sides[..] else {
            let found = counted(sides.len(), "dimension");
            return Err(ReadError::malformed(format!(
                "expected an array of 2 dimensions, found {found}"
            )));
        };
        let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        if rows == 0 || cols == 0 {
            return Err(ReadError::malformed("the array has no cells"));
        }
        Grid::checked_tiling(rows, cols).map_err(ReadError::too_large)?;
        Ok(Self { element, rows, cols, is_by_columns })
    }
}

/// How one value is stored.
#[derive(Clone, Copy)]
struct Element {
    /// NumPy's letter: `b`, `i`, `u` or `f`.
    kind: u8,
    bytes: usize,
    is_big_endian: bool,
}

impl Element {
    fn named(name: &str) -> Option<Self> {
        let &[order @ (b'<' | b'>' | b'|' | b'='), kind, digit] = name.as_bytes() else {
            return None;
        };
        let bytes = usize::from(digit.wrapping_sub(b'0'));
        let exists =
            matches!((kind, bytes), (b'b', 1) | (b'i' | b'u', 1 | 2 | 4 | 8) | (b'f', 2 | 4 | 8));
        exists.then_some(Self { kind, bytes, is_big_endian: order == b'>' })
    }

    /// Replaces `numbers` with the value that each of these slices starts with.
    fn decode<'a>(self, values: impl Iterator<Item = &'a [u8]>, numbers: &mut Vec<f64>) {
        numbers.clear();
        // A loop for each type, so that none has a branch.
        macro_rules! decode {
            ($type:ty, $to_number:expr) => {{
                let bytes = values.map(|bytes| *bytes.first_chunk().expect("a whole value"));
                match self.is_big_endian {
                    true => numbers.extend(bytes.map(<$type>::from_be_bytes).map($to_number)),
                    false => numbers.extend(bytes.map(<$type>::from_le_bytes).map($to_number)),
                }
            }};
        }
        match (self.kind, self.bytes) {
            (b'f', 2) => decode!(u16, half_float),
            (b'f', 4) => decode!(f32, f64::from),
            (b'f', _) => decode!(f64, f64::from),
            (b'i', 1) => decode!(i8, f64::from),
            (b'i', 2) => decode!(i16, f64::from),
            (b'i', 4) => decode!(i32, f64::from),
            (b'i', _) => decode!(i64, |whole| whole as f64),
            // Some libraries write True as 255.
            (b'b', _) => decode!(u8, |byte| f64::from(byte.min(1))),
            (_, 1) => decode!(u8, f64::from),
            (_, 2) => decode!(u16, f64::from),
            (_, 4) => decode!(u32, f64::from),
            _ => decode!(u64, |whole| whole as f64),
        }
    }

    /// The stored value nearest to `number`.
    fn round(self, number: f64) -> f64 {
        let distance = |value: &f64| (value - number).abs();
        match (self.kind, self.bytes) {
            (b'f', 4) => (number as f32).into(),
            (b'f', 2) if number.is_finite() => (0..=u16::MAX)
                .map(half_float)
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap_or(number),
            _ => number,
        }
    }
}

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

fn fill(source: &mut dyn Read, buffer: &mut [u8]) -> Result<()> {
    source.read_exact(buffer).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => ReadError::malformed("the array is cut short"),
        _ => error.into(),
    })
}
