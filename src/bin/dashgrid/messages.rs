//! Errors, warnings and notes on standard error.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anstyle::AnsiColor;
use dashgrid::{Message, Setting};

pub(crate) fn error(message: impl Display) {
    print("error", AnsiColor::Red, &message);
}

pub(crate) fn warning(message: impl Display) {
    print("warning", AnsiColor::Yellow, &message);
}

pub(crate) fn note(message: impl Display) {
    print("note", AnsiColor::Cyan, &message);
}

/// A message of the library, with its advice as flags.
pub(crate) fn flags(message: &Message) -> String {
    message.worded(|advice| {
        let dashes = if advice.option.len() == 1 { "-" } else { "--" };
        let flag = format!("{dashes}{}", advice.option.replace('_', "-"));
        match &advice.value {
            Setting::Any | Setting::Switch(true) => flag,
            Setting::Switch(false) => format!("--no-{}", &flag[dashes.len()..]),
            Setting::Number(number) => format!("{flag} {number}"),
            Setting::Text(text) => format!("{flag} '{}'", text.replace('\'', r"'\''")),
        }
    })
}

/// `text` with its control characters escaped, so that a file's name or a program's output cannot
/// drive the terminal, or pass for a line of ours.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A path that is [`printable`].
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn print(label: &str, colour: AnsiColor, message: &dyn Display) {
    let style = colour.on_default().bold();
    let line = format!("{style}{label}:{style:#} {}\n", printable(&message.to_string()));
    // There is nowhere left to report a failure to write here.
    let _ = anstream::stderr().write_all(line.as_bytes());
}
