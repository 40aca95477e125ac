//! One program's result in full.

use std::io::{self, Write};
use std::path::Path;

use dashgrid::format::Case;
use dashgrid::mistakes::{Model, Run};
use dashgrid::render::{Scene, Terminal};
use dashgrid::{Cell, Solver};

use super::Entry;
use super::prose::{
    HARDER_THAN_THE_JUDGE, WIDTH, clipped, heading, lesson, paragraph, quote, style,
};
use crate::coach::cases;
use crate::coach::diagnosis::{Diagnosis, Growth};
use crate::coach::judgement::{Judgement, Rejection};
use crate::coach::problem::Problem;
use crate::coach::trial::Trial;
use crate::messages::{printable, shown};
use crate::output::counted;

/// A case with a longer side is described, not printed.
const LONGEST_SIDE_SHOWN: usize = 20;

/// Who a report is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Coach,
    /// Is told of none of the coach's files, which may be named after other students.
    Student,
}

pub(crate) fn write(
    out: &mut dyn Write,
    entry: &Entry,
    problem: Problem,
    reader: Reader,
) -> io::Result<()> {
    let (submission, is_coach) = (&entry.submission, reader == Reader::Coach);
    let name = shown(if is_coach { &submission.path } else { &submission.name });
    let verdict = match entry.verdict() {
        Some(verdict) => verdict,
        // The coach has the reason on standard error.
        None if is_coach => return Ok(()),
        None => return writeln!(out, "{name}: not judged\n  {}", entry.summary()),
    };
    let style = style(Some(verdict));
    writeln!(out, "{name}: {style}{}{style:#} ({})", verdict.code(), verdict.in_words())?;
    if let Ok(Judgement::NotCompiled(complaint)) = &entry.judgement {
        return quote(out, complaint);
    }
    writeln!(out, "  {}", entry.summary())?;
    if entry.is_near_limit() {
        paragraph(out, "A faster or a slower machine, such as the judge's, may decide otherwise.")?;
    }
    let Some(rejection) = entry.rejection() else { return Ok(()) };
    if rejection.is_also_slow {
        paragraph(out, "It also ran out of time on another input.")?;
    }
    let stderr = rejection.failure.usage.stderr.trim();
    if !stderr.is_empty() {
        heading(out, "Standard error")?;
        quote(out, stderr)?;
    }
    write_input(out, rejection, problem, entry.input_file.as_deref().filter(|_| is_coach))?;
    if rejection.right_answers > 0 {
        heading(out, if entry.is_right_but_slow() { "Right but slow" } else { "No wrong answer" })?;
        let tests = counted(rejection.right_answers, "test");
        paragraph(out, &format!("Every answer that it gave was right ({tests} in all)."))?;
        rejection.growth.map_or(Ok(()), |growth| write_growth(out, growth))?;
    }
    if let Some(diagnosis) = &rejection.diagnosis {
        write_diagnosis(out, diagnosis, &rejection.failure)?;
    } else {
        if !entry.is_right_but_slow() {
            write_progress(out, rejection, reader)?;
        }
        entry.advice().map_or(Ok(()), |advice| paragraph(out, &advice))?;
        if !rejection.warnings.is_empty() {
            heading(out, "The compiler warned")?;
            quote(out, &rejection.warnings)?;
        }
    }
    if rejection.passed_before >= problem.samples().len() {
        writeln!(out)?;
        paragraph(out, HARDER_THAN_THE_JUDGE)?;
    }
    if !is_coach && !is_shown(&rejection.failure.case) {
        heading(out, "The input in full")?;
        out.write_all(&problem.input(&rejection.failure.case))?;
    }
    Ok(())
}

fn is_shown(case: &Case) -> bool {
    case.grid.rows().max(case.grid.cols()) <= LONGEST_SIDE_SHOWN
}

fn write_input(
    out: &mut dyn Write,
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
    if is_shown(case) {
        // Not indented, so that it can be pasted.
        out.write_all(&problem.input(case))?;
    } else {
        paragraph(out, &format!("{} The answer is {expected}.", description(case)))?;
    }
    if let Some(file) = file {
        writeln!(out, "\nSaved as {}", shown(file))?;
    }
    if is_shown(case) && rejection.minimal.is_some() {
        write_picture(out, case)?;
    }
    Ok(())
}

fn description(case: &Case) -> String {
    let Case { grid, run_limit, start, goal, .. } = case;
    let (rows, cols) = (grid.rows(), grid.cols());
    let walls = match cases::wall_count(case) {
        0 => "no walls".to_owned(),
        walls => counted(walls, "wall"),
    };
    let [start, goal] =
        [start, goal].map(|end| format!("row {}, column {}", end.row + 1, end.col + 1));
    format!("A {rows}×{cols} grid with {walls} and k = {run_limit}, from {start} to {goal}.")
}

fn write_picture(out: &mut dyn Write, case: &Case) -> io::Result<()> {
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

fn write_growth(out: &mut dyn Write, growth: Growth) -> io::Result<()> {
    let Growth { side, with_long_moves, with_short_moves, when_small } = growth;
    let (trend, small) = (growth.trend().in_words(), side / 4);
    let figures = format!(
        "The time {trend}: on a {side}×{side} floor it takes {with_short_moves:.2} s with k = 1 \
         and {with_long_moves:.2} s with k = {side}, and on one of {small}×{small}, which has a \
         sixteenth of the cells, {when_small:.3} s with k = {small}."
    );
    paragraph(out, &figures)
}

fn write_progress(out: &mut dyn Write, rejection: &Rejection, reader: Reader) -> io::Result<()> {
    heading(out, "No known mistake matches")?;
    let test = match reader {
        Reader::Coach => format!(" ({})", printable(&rejection.first_failed)),
        Reader::Student => String::new(),
    };
    let progress = match rejection.passed_before {
        0 => format!("It failed its first test{test}."),
        passed => format!("It passed {} before it failed one{test}.", counted(passed, "test")),
    };
    paragraph(out, &progress)
}

fn write_diagnosis(out: &mut dyn Write, diagnosis: &Diagnosis, failure: &Trial) -> io::Result<()> {
    if let Some(model) = diagnosis.model.filter(|_| is_shown(&failure.case)) {
        write_layers(out, model, failure)?;
    }
    heading(out, &format!("Mistake: {}", diagnosis.mistake))?;
    lesson(out, diagnosis.mistake)?;
    paragraph(out, &diagnosis.evidence)?;
    if let Some(mistake) = diagnosis.also {
        heading(out, &format!("On other inputs: {mistake}"))?;
        lesson(out, mistake)?;
    }
    Ok(())
}

/// `model` stands for the program. Nothing is written if its layers are right.
fn write_layers(out: &mut dyn Write, model: Model, failure: &Trial) -> io::Result<()> {
    let case = &failure.case;
    let (Ok(right), Ok(wrong)) = (model.mended().run(case), model.run(case)) else { return Ok(()) };
    let Some(first) = wrong.first_difference(&right) else { return Ok(()) };

    heading(out, "The right layers, and the program's")?;
    let [left, beside] = [("right", &right), ("the program's", &wrong)]
        .map(|(title, run)| layer_lines(title, run, failure, first));
    let [width, other] = [&left, &beside].map(widest);
    if width + other + 6 <= WIDTH {
        for (left, beside) in left.iter().zip(&beside) {
            writeln!(out, "  {left:width$}    {}", beside.trim_end())?;
        }
    } else {
        left.iter().chain(&beside).try_for_each(|line| writeln!(out, "  {}", line.trim_end()))?;
    }
    let origin = if right.origin() == case.start { "start" } else { "goal" };
    let (row, col) = (first.row + 1, first.col + 1);
    let key = format!(
        "Each number is the moves from the {origin}, and a dot is a cell not reached. The first \
         cell that differs is in brackets: row {row}, column {col}. The program's layers are those \
         of the model that matches it."
    );
    paragraph(out, &key)
}

/// The title, then a line for each row.
fn layer_lines(title: &str, run: &Run, failure: &Trial, marked: Cell) -> Vec<String> {
    let grid = &failure.case.grid;
    let label = |cell| match run.moves(cell) {
        _ if !grid.is_open(cell) => "#".to_owned(),
        None => ".".to_owned(),
        // The model's infinity stands for what the program printed.
        Some(moves) if moves as usize > cases::cell_count(&failure.case) => {
            printable(&clipped(failure.got(), 12))
        }
        Some(moves) => moves.to_string(),
    };
    let labels: Vec<String> = grid.cells().map(label).collect();
    let column = |col| labels.iter().skip(col).step_by(grid.cols());
    let widths: Vec<usize> = (0..grid.cols()).map(|col| widest(column(col))).collect();
    let boxes = grid.cells().zip(&labels).map(|(cell, label)| {
        let width = widths[cell.col];
        if cell == marked { format!("[{label:>width$}]") } else { format!(" {label:>width$} ") }
    });
    let boxes: Vec<String> = boxes.collect();
    [format!(" {title}")].into_iter().chain(boxes.chunks(grid.cols()).map(<[_]>::concat)).collect()
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0)
}
