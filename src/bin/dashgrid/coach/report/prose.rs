//! Headings, paragraphs and quotations.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use dashgrid::mistakes::Mistake;

use crate::coach::trial::Verdict;
use crate::messages::printable;

pub(super) const BOLD: Style = Style::new().bold();

pub(super) const WIDTH: usize = 78;

pub(super) const HARDER_THAN_THE_JUDGE: &str = "\
    These tests are harder than the judge's own, so a program that it accepted can fail here. The \
    failing input keeps to the problem's constraints.";

pub(super) fn style(verdict: Option<Verdict>) -> Style {
    match verdict {
        Some(Verdict::Accepted) => AnsiColor::Green.on_default().bold(),
        Some(_) => AnsiColor::Red.on_default().bold(),
        None => AnsiColor::Yellow.on_default().bold(),
    }
}

pub(super) fn clipped(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub(super) fn heading(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{text}{BOLD:#}")
}

/// Writes our own prose, indented and wrapped.
pub(super) fn paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    let options = textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  ");
    // Flags and file names stay whole.
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    writeln!(out, "{}", textwrap::fill(text, options))
}

pub(super) fn lesson(out: &mut dyn Write, mistake: Mistake) -> io::Result<()> {
    paragraph(out, mistake.cause())?;
    paragraph(out, &format!("To mend it: {}", mistake.mend()))
}

/// Writes somebody else's text, without its middle if it is long.
pub(super) fn quote(out: &mut dyn Write, text: &str) -> io::Result<()> {
    const MOST_LINES: usize = 12;
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["[...]"]);
    }
    for line in lines {
        writeln!(out, "  | {}", printable(&clipped(line, 200).replace('\t', "    ")))?;
    }
    Ok(())
}
