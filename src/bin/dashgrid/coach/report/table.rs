//! A class's results, grouped by mistake.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::{BOLD, Entry, shown, style, write_advice};
use crate::coach::mistakes::Mistake;
use crate::coach::process::Limits;
use crate::coach::trial::Verdict;

/// In the order shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Accepted,
    Named(Mistake),
    Unnamed,
    NotCompiled,
    Unjudged,
}

impl Group {
    fn of(entry: &Entry) -> Self {
        match entry.verdict() {
            Some(Verdict::Accepted) => Self::Accepted,
            Some(Verdict::CompileError) => Self::NotCompiled,
            Some(_) => entry.mistake().map_or(Self::Unnamed, Self::Named),
            None => Self::Unjudged,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Named(mistake) => mistake.id(),
            Self::Unnamed => "no known mistake matches",
            Self::NotCompiled => "not compiled",
            Self::Unjudged => "not judged",
        }
    }
}

pub fn write(out: &mut impl Write, entries: &[Entry], limits: Limits) -> io::Result<()> {
    let mut groups = BTreeMap::<_, Vec<&Entry>>::new();
    for entry in entries {
        groups.entry(Group::of(entry)).or_default().push(entry);
    }
    let width = entries.iter().map(|entry| shown(&entry.path).chars().count()).max().unwrap_or(0);
    for (group, members) in &groups {
        writeln!(out, "{BOLD}{}{BOLD:#} ({})", group.title(), members.len())?;
        for entry in members {
            let (style, code) =
                (style(entry.verdict()), entry.verdict().map_or("-", Verdict::code));
            let (name, summary) = (shown(&entry.path), entry.summary(limits));
            writeln!(out, "  {style}{code:3}{style:#}  {name:width$}  {summary}")?;
        }
        if let Group::Named(mistake) = group {
            write_advice(out, *mistake)?;
        }
        writeln!(out)?;
    }

    let accepted = groups.get(&Group::Accepted).map_or(0, Vec::len);
    writeln!(out, "{accepted} of {} accepted.", entries.len())?;
    if let Some(folder) = entries.iter().find_map(|entry| entry.input_file.as_ref()?.parent()) {
        writeln!(out, "The failing inputs, named after the programs, are in {}", shown(folder))?;
        writeln!(out, "Check one program alone to see its input and a picture.")?;
    }
    Ok(())
}
