//! One program's result in full.

use std::io::{self, Write};
use std::path::Path;

use dashgrid::Solver;
use dashgrid::format::Case;
use dashgrid::render::{Scene, Terminal};

use super::{BOLD, Entry, clipped, paragraph, shown, style, write_advice};
use crate::coach::cases;
use crate::coach::checker::{Checker, Judgement, Rejection};
use crate::coach::problem::Problem;
use crate::coach::trial::{Trial, Verdict};
use crate::messages::printable;

/// A case with a longer side is described, not printed.
const LONGEST_SIDE_SHOWN: usize = 20;

/// Of a compiler's or a program's messages.
const MOST_LINES: usize = 12;

pub fn write(out: &mut impl Write, entry: &Entry, checker: &Checker) -> io::Result<()> {
    // Why there is no judgement has gone to standard error.
    let Ok(judgement) = &entry.judgement else { return Ok(()) };
    let (name, verdict) = (shown(&entry.path), judgement.verdict());
    let style = style(Some(verdict));
    writeln!(out, "{name}: {style}{}{style:#} ({})", verdict.code(), verdict.in_words())?;
    if let Judgement::NotCompiled(complaint) = judgement {
        return quote(out, complaint);
    }
    writeln!(out, "  {}", entry.summary(checker.limits))?;
    if let Judgement::Rejected(rejection) = judgement {
        let stderr = rejection.failure.usage.stderr.trim();
        if !stderr.is_empty() {
            heading(out, "Standard error")?;
            quote(out, stderr)?;
        }
        write_input(out, rejection, checker.problem, entry.input_file.as_deref())?;
        write_diagnosis(out, rejection)?;
    }
    Ok(())
}

fn write_input(
    out: &mut impl Write,
    rejection: &Rejection,
    problem: Problem,
    file: Option<&Path>,
) -> io::Result<()> {
    let Trial { case, expected, .. } = &rejection.failure;
    let origin = match rejection.minimal {
        Some(true) => ", shrunk until no step makes it smaller",
        Some(false) => ", shrunk until the time for that ran out",
        None => "",
    };
    heading(out, &format!("Input{origin}"))?;
    let is_small = case.grid.rows().max(case.grid.cols()) <= LONGEST_SIDE_SHOWN;
    if is_small {
        // Not indented, so that it can be pasted.
        out.write_all(&problem.input(case))?;
    } else {
        paragraph(out, &format!("{} The answer is {expected}.", description(case)))?;
    }
    if let Some(file) = file {
        writeln!(out, "\nSaved as {}", shown(file))?;
    }
    if is_small && rejection.minimal.is_some() {
        write_picture(out, case)?;
    }
    Ok(())
}

fn description(case: &Case) -> String {
    let Case { grid, run_limit, start, goal, .. } = case;
    let (rows, cols) = (grid.rows(), grid.cols());
    let walls = match cases::wall_count(case) {
        0 => "no walls".to_owned(),
        1 => "1 wall".to_owned(),
        walls => format!("{walls} walls"),
    };
    let [start, goal] =
        [start, goal].map(|end| format!("row {}, column {}", end.row + 1, end.col + 1));
    format!("A {rows}×{cols} grid with {walls} and k = {run_limit}, from {start} to {goal}.")
}

fn write_picture(out: &mut impl Write, case: &Case) -> io::Result<()> {
    let (mut solver, query) = (Solver::new(), case.query());
    let field = solver.field(&case.grid, &query).expect("the start is open");
    let outcome = solver.route(&case.grid, &query).expect("the ends are open");
    let title = if outcome.route().is_some() { "and a best route" } else { "and no route" };
    heading(out, &format!("The layers, {title}"))?;
    let scene = Scene::new(&case.grid).with_query(&query).with_field(&field);
    // Room for every cell's number, on the largest grid that is shown.
    let room = Terminal::new(7 * LONGEST_SIDE_SHOWN, 3 * LONGEST_SIDE_SHOWN);
    out.write_all(scene.with_route(outcome.route()).to_text(room).as_bytes())
}

fn write_diagnosis(out: &mut impl Write, rejection: &Rejection) -> io::Result<()> {
    let Some(diagnosis) = &rejection.diagnosis else {
        return write_clues(out, rejection);
    };
    heading(out, &format!("Mistake: {}", diagnosis.mistake.id()))?;
    write_advice(out, diagnosis.mistake)?;
    paragraph(out, &diagnosis.evidence)?;
    if let Some(mistake) = diagnosis.also {
        heading(out, &format!("On other inputs: {}", mistake.id()))?;
        write_advice(out, mistake)?;
    }
    Ok(())
}

/// What there is to go on without a diagnosis.
fn write_clues(out: &mut impl Write, rejection: &Rejection) -> io::Result<()> {
    heading(out, "No known mistake matches")?;
    let progress = match rejection.passed_before {
        0 => "It failed the first sample.".to_owned(),
        1 => "It passed 1 test before it failed.".to_owned(),
        tests => format!("It passed {tests} tests before it failed."),
    };
    paragraph(out, &progress)?;
    if let Some(hint) = hint(rejection) {
        paragraph(out, hint)?;
    }
    if !rejection.warnings.is_empty() {
        heading(out, "The compiler warned")?;
        quote(out, &rejection.warnings)?;
    }
    Ok(())
}

/// Where to look, going by the symptom alone.
fn hint(rejection: &Rejection) -> Option<&'static str> {
    let failure = &rejection.failure;
    let Trial { case, expected, usage, verdict } = failure;
    let is_large = case.grid.rows().max(case.grid.cols()) >= 100;
    Some(match verdict {
        Verdict::RuntimeError if failure.got() == expected.to_string() => {
            "It printed the right answer and failed afterwards. In C and C++, see that main \
             returns 0."
        }
        Verdict::WrongAnswer if usage.stdout.is_empty() => {
            "It must read standard input and write standard output: look for a freopen, or for a \
             way out that prints nothing."
        }
        Verdict::WrongAnswer if failure.got().parse::<i64>().is_err() => {
            "It must print one integer and nothing else. Send other messages to standard error."
        }
        Verdict::WrongAnswer | Verdict::RuntimeError if is_large => {
            "It takes a large input to fail, so look at array sizes, integer widths, the value \
             used for infinity and the depth of recursion."
        }
        Verdict::TimeLimit if cases::cell_count(case) > 100_000 => {
            "If the language is merely slow, a higher --time-limit lets the rest run."
        }
        Verdict::MemoryLimit if !is_large => {
            "The input is small, so look for huge arrays, or for a queue or a recursion that \
             never ends."
        }
        _ if rejection.passed_before == 0 && rejection.warnings.is_empty() => {
            "If it was written for another judge, say which with --problem."
        }
        _ => return None,
    })
}

fn heading(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{text}{BOLD:#}")
}

/// Writes somebody else's text, without its middle if it is long.
fn quote(out: &mut impl Write, text: &str) -> io::Result<()> {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2..lines.len() - MOST_LINES / 2, ["[...]"]);
    }
    for line in lines {
        writeln!(out, "  | {}", printable(&clipped(line, 200).replace('\t', "    ")))?;
    }
    Ok(())
}
