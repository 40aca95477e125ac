//! The results for other programs to read.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Entry, clipped};
use crate::coach::checker::Judgement;
use crate::coach::mistakes::Mistake;
use crate::coach::process::Limits;
use crate::coach::trial::Verdict;

#[derive(Serialize)]
struct Results<'a> {
    programs: Vec<Program<'a>>,
}

#[derive(Serialize)]
struct Program<'a> {
    path: Cow<'a, str>,
    verdict: Option<&'static str>,
    mistake: Option<&'static str>,
    #[serde(flatten)]
    details: Details<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Failed { message: String, input_file: Option<Cow<'a, str>>, expected: i64, got: String },
    Accepted {},
    NotCompiled { message: String },
    Unjudged { error: String },
}

pub fn write(out: &mut impl Write, entries: &[Entry], limits: Limits) -> io::Result<()> {
    let programs = entries.iter().map(|entry| program(entry, limits)).collect();
    serde_json::to_writer(&mut *out, &Results { programs })?;
    writeln!(out)
}

fn program(entry: &Entry, limits: Limits) -> Program<'_> {
    let details = match &entry.judgement {
        Ok(Judgement::Accepted(_)) => Details::Accepted {},
        Ok(Judgement::NotCompiled(complaint)) => {
            Details::NotCompiled { message: complaint.clone() }
        }
        Ok(Judgement::Rejected(rejection)) => Details::Failed {
            message: entry.summary(limits),
            input_file: entry.input_file.as_ref().map(|path| path.to_string_lossy()),
            expected: rejection.failure.expected,
            got: clipped(rejection.failure.got(), 200),
        },
        Err(halt) => Details::Unjudged { error: halt.to_string() },
    };
    Program {
        path: entry.path.to_string_lossy(),
        verdict: entry.verdict().map(Verdict::code),
        mistake: entry.mistake().map(Mistake::id),
        details,
    }
}
