//! Turns a submission into a command, with the tools on PATH and the flags that judges use.
//!
//! The source is copied into the scratch folder under a plain name, so its own name never reaches
//! a tool's command line.

mod java;
mod native;
mod python;
mod tools;

use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use super::problem::Problem;
use super::submission::{Language, Submission};
use crate::process::{Invocation, Limits, MIB, RunError, Runner};

pub(super) use tools::{Built, check_libraries};

/// `python` is the interpreter, if one was chosen.
pub(super) fn build(
    runner: &mut Runner,
    submission: &Submission,
    problem: Problem,
    limits: Limits,
    python: Option<&Path>,
) -> Result<Built, RunError> {
    let source = || read_source(&submission.path);
    let mut built = match submission.language {
        None => Built::ready(Invocation::new(path::absolute(&submission.path)?, &[], limits)),
        Some(Language::C) => native::C.build(runner, &source()?, problem, limits)?,
        Some(Language::Cpp) => native::CPP.build(runner, &source()?, problem, limits)?,
        Some(Language::Rust) => native::RUST.build(runner, &source()?, problem, limits)?,
        Some(Language::Java) => java::build(runner, &source()?, problem, limits)?,
        Some(Language::Python) => python::build(runner, &source()?, python, limits)?,
    };
    if let Built::Ready { invocation, .. } = &mut built {
        invocation.env.extend(tools::environment(problem));
    }
    Ok(built)
}

const MOST_MIB: u64 = 16;

/// The file's text as editors save it, without a byte order mark.
fn read_source(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_MIB * MIB {
        return Err(io::Error::other(format!("the source is over {MOST_MIB} MiB")));
    }
    decode(file)
}

fn decode(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    encoding_rs_io::DecodeReaderBytes::new(source).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned();
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(text);
    }
    // What a program has in a code page is its comments. Blanked out, they suit every tool,
    // whatever encoding the file declares. In GBK and Shift JIS a character's second byte can be
    // a backslash, which at the end of a comment would swallow the next line.
    Ok(text.replace("\u{fffd}\\", "_").replace(|c: char| !c.is_ascii(), "_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_survives_every_encoding() {
        for (bytes, text) in [
            ("a // é".as_bytes(), "a // é"),
            (b"\xef\xbb\xbfa", "a"),
            (b"\xff\xfea\0\xe9\0", "aé"),
            (b"\xfe\xff\0a\0\xe9", "aé"),
            (b"/* caf\xe9*/ a", "/* caf_*/ a"),
            (b"// \xb9\xe3\x95\\\na", "// __\na"),
        ] {
            assert_eq!(decode(bytes).unwrap(), text);
        }
    }
}
