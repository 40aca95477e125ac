//! `dashgrid solve`

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::iter;
use std::path::{Path, PathBuf};

use dashgrid::Solver;
use dashgrid::format::CaseReader;

use crate::args::{input_name, open};
use crate::exit::{Exit, Failure};
use crate::{memory, messages};

const DETAILS: &str = "\
A case is `rows columns k`, rows of `.` (open) and `#` or `@` (wall), and the endpoints as `row \
col row col`, counted from 1. The endpoints follow the rows (Codeforces 877D, Baekjoon 16930) or \
precede them (AtCoder ABC170 F). Each case gets one line: its fewest moves, or -1 for no route.

Examples:
  dashgrid solve tests/*.in
  printf '2 3 2\\n..#\\n...\\n1 1 2 3\\n' | dashgrid solve";

#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// Files of one or more cases; `-` is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    memory::advise("a smaller grid would take less");
    let answers = RefCell::new(BufWriter::new(io::stdout().lock()));
    let mut solver = Solver::new();
    for path in &args.files {
        let mut source = open(path).map_err(|error| Failure::at(path, error))?;
        let solved = solve_all(&mut source, input_name(path), &mut solver, &answers);
        // A failure to flush comes first: it may be what stopped the reader.
        answers.borrow_mut().flush().map_err(Failure::output).and(solved)?;
    }
    Ok(Exit::Done)
}

fn solve_all(
    source: &mut dyn Read,
    name: &Path,
    solver: &mut Solver,
    answers: &Answers,
) -> Result<(), Failure> {
    let mut cases = CaseReader::new(FlushBeforeRead { source, answers });
    let first = memory::reading(|| cases.next());
    for note in cases.notes() {
        messages::note(format_args!("{}: {note}", name.display()));
    }
    for case in first.into_iter().chain(iter::from_fn(|| memory::reading(|| cases.next()))) {
        let case = case.map_err(|error| Failure::new(error.with_path(name)))?;
        let moves = solver.fewest_moves(&case.grid, &case.query());
        let moves = moves.map_err(|error| Failure::at(name, error))?.map_or(-1, i64::from);
        writeln!(answers.borrow_mut(), "{moves}").map_err(Failure::output)?;
    }
    Ok(())
}

/// Standard output, shared by the loop that fills its buffer and the reader that empties it.
type Answers = RefCell<BufWriter<StdoutLock<'static>>>;

/// Shows the answers so far whenever the input might keep us waiting. Someone typing sees each
/// answer at once, and a file of many cases costs one write for each buffer read.
struct FlushBeforeRead<'a> {
    source: &'a mut dyn Read,
    answers: &'a Answers,
}

impl Read for FlushBeforeRead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.borrow_mut().flush()?;
        self.source.read(buffer)
    }
}
