//! A class's results: as a table grouped by mistake, as CSV for a gradebook, and as JSON.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use dashgrid::mistakes::Mistake;
use serde_json::{Value, json};

use super::Entry;
use super::prose::{BOLD, HARDER_THAN_THE_JUDGE, clipped, lesson, paragraph, style};
use crate::coach::diagnosis::Trend;
use crate::coach::judgement::Judgement;
use crate::coach::submission::NO_PROGRAMS;
use crate::coach::trial::Verdict;
use crate::messages::shown;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Group {
    Accepted,
    RightButSlow,
    Named(Mistake),
    Unnamed,
    NotCompiled,
    Unjudged,
}

impl Group {
    /// In the order shown.
    fn all() -> impl Iterator<Item = Self> {
        let named = Mistake::ALL.iter().copied().map(Self::Named);
        let last = [Self::Unnamed, Self::NotCompiled, Self::Unjudged];
        [Self::Accepted, Self::RightButSlow].into_iter().chain(named).chain(last)
    }

    fn of(entry: &Entry) -> Self {
        match entry.verdict() {
            Some(Verdict::Accepted) => Self::Accepted,
            Some(Verdict::CompileError) => Self::NotCompiled,
            Some(_) => match entry.mistake() {
                Some(mistake) => Self::Named(mistake),
                None if entry.is_right_but_slow() => Self::RightButSlow,
                None => Self::Unnamed,
            },
            None => Self::Unjudged,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::RightButSlow => "right but slow",
            Self::Named(mistake) => mistake.name(),
            Self::Unnamed => "no known mistake matches",
            Self::NotCompiled => "not compiled",
            Self::Unjudged => "not judged",
        }
    }
}

pub(crate) fn write_table(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    let members = |group| entries.iter().filter(move |entry| Group::of(entry) == group);
    let width_of = |entry: &Entry| shown(&entry.submission.path).chars().count();
    let width = entries.iter().map(width_of).max().unwrap_or(0);
    for group in Group::all().filter(|&group| members(group).next().is_some()) {
        writeln!(out, "{BOLD}{}{BOLD:#} ({})", group.title(), members(group).count())?;
        for entry in members(group) {
            let code = entry.verdict().map_or("-", Verdict::code);
            let code = format!("{code}{}", if entry.is_near_limit() { "?" } else { "" });
            let (style, name) = (style(entry.verdict()), shown(&entry.submission.path));
            let trend = entry.trend().filter(|_| group == Group::RightButSlow);
            let trend = trend.map(|trend| format!("; the time {}", trend.in_words()));
            let (summary, trend) = (entry.summary(), trend.unwrap_or_default());
            writeln!(out, "  {style}{code:4}{style:#} {name:width$}  {summary}{trend}")?;
        }
        if let Group::Named(mistake) = group {
            lesson(out, mistake)?;
        }
        writeln!(out)?;
    }

    let accepted = members(Group::Accepted).count();
    writeln!(out, "{accepted} of {} accepted.", entries.len())?;
    if let Some(folder) = entries.iter().find_map(|entry| entry.input_file.as_ref()?.parent()) {
        writeln!(out, "The failing inputs, named after the programs, are in {}", shown(folder))?;
        writeln!(
            out,
            "With --reports DIR, each student gets a report with the input and a picture.\n"
        )?;
        paragraph(out, HARDER_THAN_THE_JUDGE)?;
    }
    Ok(())
}

/// A row for each program, and then for each student who has none.
pub(crate) fn write_csv(
    out: &mut dyn Write,
    entries: &[Entry],
    empty_folders: &[PathBuf],
) -> io::Result<()> {
    const COLUMNS: &str =
        "student path verdict mistake answers_right message input_file near_limit advice";
    let absent = empty_folders.iter().map(|folder| {
        let name = shown(folder.file_name().unwrap_or_default().as_ref());
        [&name, &name, "", "", "", NO_PROGRAMS, "", "", ""].map(String::from)
    });
    let rows = Vec::from_iter(entries.iter().map(row).chain(absent));
    // Without a byte order mark, Excel reads any other letters in the system's code page.
    if !rows.iter().flatten().all(|field| field.is_ascii()) {
        write!(out, "\u{feff}")?;
    }
    let mut table = csv::Writer::from_writer(out);
    table.write_record(COLUMNS.split(' '))?;
    for row in rows {
        table.write_record(row.map(as_text))?;
    }
    table.flush()
}

fn row(entry: &Entry) -> [String; 9] {
    let submission = &entry.submission;
    let input_file = entry
        .input_file
        .as_deref()
        .map(|file| shown(relative(file, submission.class()).as_deref().unwrap_or(file)));
    [
        shown(submission.student().as_ref()),
        shown(&submission.name),
        entry.verdict().map_or("", Verdict::code).to_owned(),
        entry.mistake().map_or("", Mistake::name).to_owned(),
        entry.answers_right().map(|right| right.to_string()).unwrap_or_default(),
        entry.summary(),
        input_file.unwrap_or_default(),
        entry.is_near_limit().to_string(),
        entry.advice().unwrap_or_default(),
    ]
}

/// The way to `file` from `folder`, unless they are on different drives.
fn relative(file: &Path, folder: &Path) -> Option<PathBuf> {
    let (file, folder) = (file.canonicalize().ok()?, folder.join(".").canonicalize().ok()?);
    let rest = |(ups, above)| Some((ups, file.strip_prefix(above).ok()?));
    let (ups, rest) = folder.ancestors().enumerate().find_map(rest)?;
    Some(PathBuf::from_iter(vec![".."; ups]).join(rest))
}

/// Keeps a spreadsheet from running the field as a formula.
fn as_text(field: String) -> String {
    if field.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{field}") } else { field }
}

pub(crate) fn write_json(out: &mut dyn Write, entries: &[Entry]) -> io::Result<()> {
    writeln!(out, "{}", json!({ "programs": Vec::from_iter(entries.iter().map(program)) }))
}

fn program(entry: &Entry) -> Value {
    let trend = entry.trend().map(|trend| match trend {
        Trend::RunLimit => "k",
        Trend::Side => "side",
        Trend::Cells => "cells",
    });
    let mut program = json!({
        "path": entry.submission.path.to_string_lossy(),
        "verdict": entry.verdict().map(Verdict::code),
        "mistake": entry.mistake().map(Mistake::name),
        "answers_right": entry.answers_right(),
        "time_grows_with": trend,
        "near_limit": entry.is_near_limit(),
        "advice": entry.advice(),
    });
    match &entry.judgement {
        Ok(Judgement::Accepted(_)) => {}
        Ok(Judgement::NotCompiled(complaint)) => program["message"] = json!(complaint),
        Ok(Judgement::Rejected(rejection)) => {
            program["message"] = json!(entry.summary());
            program["input_file"] = json!(entry.input_file.as_deref().map(Path::to_string_lossy));
            program["expected"] = json!(rejection.failure.expected);
            program["got"] = json!(clipped(rejection.failure.got(), 200));
        }
        Err(error) => program["error"] = json!(error.to_string()),
    }
    program
}
