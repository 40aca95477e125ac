//! Moves and costs as a table of numbers, for spreadsheets and NumPy.

use std::io::{self, Write};

use crate::grid::coords::six_decimals;
use crate::{CostField, Frame, Rule};

/// About how many numbers are taken from a field at once.
const BATCH: usize = 1 << 15;

/// Rows of moves or of costs to write, with -1 for a wall or a cell out of reach.
///
/// ```
/// use dashgrid::format::Table;
/// use dashgrid::{Frame, Rule};
///
/// let costs = [0.0, 2_f64.sqrt(), -1.0, 4.0];
/// let table = Table::of_costs(&costs, 2, Rule::LeastCost);
/// let mut csv = Vec::new();
/// table.with_frame(Frame::new(0.5, [0.0, 0.0], 0.0)?).write_csv(&mut csv)?;
/// assert_eq!(csv, b"0,0.707107\n-1,2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Table<'a> {
    source: Source<'a>,
    rows: usize,
    cols: usize,
    rule: Rule,
    frame: Option<Frame>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Field(&'a CostField),
    Slice(&'a [f64]),
}

impl<'a> Table<'a> {
    /// A field's rows, from the top.
    pub fn of_field(field: &'a CostField) -> Self {
        let (rows, cols) = (field.rows(), field.cols());
        Self { source: Source::Field(field), rows, cols, rule: field.rule(), frame: None }
    }

    /// Rows of `cols` costs each, as `rule` counts them. What does not fill a row is left out.
    pub fn of_costs(costs: &'a [f64], cols: usize, rule: Rule) -> Self {
        let rows = costs.len().checked_div(cols).unwrap_or(0);
        Self { source: Source::Slice(costs), rows, cols, rule, frame: None }
    }

    /// Puts costs in metres. Moves stay as they are.
    pub fn with_frame(self, frame: impl Into<Option<Frame>>) -> Self {
        Self { frame: frame.into(), ..self }
    }

    /// Writes a line for each row, with commas between the numbers and at most six decimals in
    /// each. The writes are buffered.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
        self.for_each_batch(|numbers| {
            text.clear();
            for row in numbers.chunks(self.cols.max(1)) {
                for &number in row {
                    match number as i64 {
                        whole if whole as f64 == number => {
                            text.extend(digits.format(whole).bytes())
                        }
                        // Millionths print three times as fast as floats do.
                        _ if (1.0..1e9).contains(&number) => {
                            let digits = digits.format((number * 1e6).round() as i64);
                            let (whole, fraction) = digits.split_at(digits.len() - 6);
                            let fraction = fraction.trim_end_matches('0');
                            let point = if fraction.is_empty() { "" } else { "." };
                            [whole, point, fraction].iter().for_each(|it| text.extend(it.bytes()));
                        }
                        _ => write!(text, "{}", six_decimals(number))?,
                    }
                    text.push(b',');
                }
                text.pop();
                text.push(b'\n');
            }
            out.write_all(&text)
        })?;
        out.flush()
    }

    /// Writes a NumPy `.npy` file of shape (rows, columns): moves as `int32`, costs as `float64`.
    /// The writes are buffered.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_npy(&self, mut out: impl Write) -> io::Result<()> {
        match self.rule {
            // A grid has at most 2³¹ cells, so its moves fit.
            Rule::FewestMoves => self.write_array(&mut out, "<i4", |n| (n as i32).to_le_bytes()),
            Rule::LeastCost => self.write_array(&mut out, "<f8", f64::to_le_bytes),
        }
    }

    fn write_array<const N: usize>(
        &self,
        out: &mut dyn Write,
        kind: &str,
        to_bytes: impl Fn(f64) -> [u8; N],
    ) -> io::Result<()> {
        const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
        /// With the ten bytes before it, a multiple of 64 as the format asks, and room for any shape.
        const HEADER_BYTES: u16 = 118;
        let shape = (self.rows, self.cols);
        let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape:?}, }}");
        let header = format!("{header:0$}\n", usize::from(HEADER_BYTES) - 1);
        out.write_all(
            &[MAGIC_AND_VERSION, &HEADER_BYTES.to_le_bytes(), header.as_bytes()].concat(),
        )?;
        self.for_each_batch(|numbers| {
            out.write_all(Vec::from_iter(numbers.iter().map(|&n| to_bytes(n))).as_flattened())
        })?;
        out.flush()
    }

    /// Gives `write` the numbers, in whole rows and in their final units.
    fn for_each_batch(&self, mut write: impl FnMut(&[f64]) -> io::Result<()>) -> io::Result<()> {
        let step = BATCH.div_ceil(self.cols.max(1));
        let mut numbers = Vec::new();
        for first in (0..self.rows).step_by(step) {
            let count = step.min(self.rows - first) * self.cols;
            numbers.resize(count, 0.0);
            match self.source {
                Source::Field(field) => field.copy_rows(first, &mut numbers),
                Source::Slice(costs) => {
                    numbers.copy_from_slice(&costs[first * self.cols..][..count])
                }
            }
            if let (Some(frame), Rule::LeastCost) = (self.frame, self.rule) {
                numbers.iter_mut().filter(|n| **n > 0.0).for_each(|n| *n = frame.metres(*n));
            }
            write(&numbers)?;
        }
        Ok(())
    }
}
