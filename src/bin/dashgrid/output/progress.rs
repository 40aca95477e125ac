//! The progress of a batch or a matrix, as a bar on a terminal's standard error, and the answers
//! that are printed meanwhile.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use dashgrid::{Progress, Stage};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const STEPS: u64 = 1000;

/// Clears itself when it is dropped.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg:9} {wide_bar} {percent:>3}%");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn show(&self, Progress { stage, fraction, .. }: Progress) {
        self.0.set_position((fraction * STEPS as f64) as u64);
        self.0.set_message(if stage == Stage::Indexing { "indexing" } else { "answering" });
    }
}

/// Writes to standard output, above the bar.
impl Write for &Bar {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Prints a batch's answers as they come, with a line in its place for each invalid query.
pub(crate) struct AnswerLines<'a> {
    out: BufWriter<&'a Bar>,
    /// The positions of the invalid queries that are still to come, and the line for each.
    invalid: &'a [usize],
    invalid_line: &'a [u8],
    position: usize,
    written: io::Result<()>,
}

/// The methods break once a write has failed.
impl<'a> AnswerLines<'a> {
    pub(crate) fn new(bar: &'a Bar, invalid: &'a [usize], invalid_line: &'a [u8]) -> Self {
        let out = BufWriter::with_capacity(1 << 16, bar);
        Self { out, invalid, invalid_line, position: 0, written: Ok(()) }
    }

    /// Prints the line of the next valid query.
    pub(crate) fn push(
        &mut self,
        line: impl FnOnce(&mut BufWriter<&Bar>) -> io::Result<()>,
    ) -> ControlFlow<()> {
        let written = self.catch_up().and_then(|()| line(&mut self.out));
        self.position += 1;
        self.keep(written)
    }

    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        let written = self.out.flush();
        self.keep(written)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        std::mem::replace(&mut self.written, Ok(()))?;
        self.catch_up()?;
        self.out.flush()
    }

    fn catch_up(&mut self) -> io::Result<()> {
        while let Some(rest) = self.invalid.strip_prefix(&[self.position]) {
            self.out.write_all(self.invalid_line)?;
            (self.invalid, self.position) = (rest, self.position + 1);
        }
        Ok(())
    }

    fn keep(&mut self, written: io::Result<()>) -> ControlFlow<()> {
        self.written = written;
        if self.written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}
