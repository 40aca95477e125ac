//! `dashgrid check`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Judge, conclude};
use crate::coach::checker::Checker;
use crate::coach::limits::LimitFlags;
use crate::coach::report::files::Files;
use crate::coach::report::full::{self, Reader};
use crate::coach::report::{Entry, class};
use crate::coach::submission::{self, Found, Language};
use crate::coach::suite::{self, Plan};
use crate::exit::{Exit, Failure};
use crate::messages::{self, shown};
use crate::output::save::Drafts;
use crate::process::{self, MIB, RunError, interrupt, supervisor};

const AFTER_HELP: &str = "\
Examples:
  dashgrid check solution.cpp
  dashgrid check --problem abc170f --python pypy3 solution.py
  dashgrid check class/ --time-limit python=10 --tests hacks --reports reports --csv marks.csv

The tests are harder than the judge's own, so a program that it accepted can fail here.

This is not a sandbox: programs run with your rights, so check only code that you trust.

Exit codes: 0 all accepted, 1 some rejected, 2 some could not be judged.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A C, C++, Rust, Java or Python source file, or an executable; or a class's folder, with
    /// a file or a folder for each student
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
    #[command(flatten)]
    limits: LimitFlags,
    /// The interpreter for Python programs, such as pypy3 [default: python3]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// First try the .in files in this folder, or one file. May be repeated
    #[arg(long, value_name = "DIR")]
    tests: Vec<PathBuf>,
    /// Picks the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to save failing inputs [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Also write each program's full report here, to hand back to its student
    #[arg(long, value_name = "DIR")]
    reports: Option<PathBuf>,
    /// How many programs to check at once [default: half of the cores, or up to 3 on a small machine]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Also write the results as a table for a gradebook
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Be the process that runs programs for another `dashgrid check`
    #[arg(long, hide = true, exclusive = true)]
    supervise: bool,
}

pub(crate) fn run(args: Args) -> Result<Exit, Failure> {
    if args.supervise {
        // Whatever went wrong, the checker finds out and does the talking.
        return Ok(supervisor::serve().map_or(Exit::Bad, |()| Exit::Done));
    }
    let problem = args.judge.problem;
    let Found { programs: submissions, empty_folders } = submission::find(&args.programs)?;
    let mut given = Vec::new();
    for path in &args.tests {
        given.extend(suite::folder::read(path, problem)?);
    }
    args.csv.as_deref().map(check_gradebook).transpose()?;
    let files = Files::new(problem, args.out_dir, args.reports.as_deref(), &submissions)?;
    let checker = Checker { plan: Plan::new(problem, args.seed, given), python: args.python };
    let mut entries = Vec::from_iter(submissions.into_iter().map(|submission| Entry {
        limits: args.limits.limits(problem, submission.language),
        submission,
        judgement: Err(RunError::Interrupted),
        input_file: None,
    }));
    warn_of_platform(&entries);
    // Two threads of one core add to each other's CPU time. Where waiting for a core counts for
    // nothing, one program more keeps a slow one from starting last and running alone.
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let fewest = cores.min(2) + usize::from(process::SHORTCOMINGS.is_none());
    let threads = args.threads.map_or(fewest.max(cores / 2), NonZeroUsize::get);

    interrupt::defer().map_err(Failure::new)?;
    let exit = check_all(&checker, &mut entries, threads, files).and_then(|()| {
        if entries.iter().all(Entry::is_interrupted) {
            return Ok(Exit::Bad);
        }
        for entry in entries.iter().filter(|entry| !entry.is_interrupted()) {
            if let Err(error) = &entry.judgement {
                messages::error(format_args!("{}: {error}", entry.submission.path.display()));
            }
        }
        let out = &mut anstream::stdout().lock();
        let written = match &entries[..] {
            _ if args.json => class::write_json(out, &entries),
            [entry] => full::write(out, entry, problem, Reader::Coach),
            _ => class::write_table(out, &entries),
        };
        if let Some(path) = &args.csv {
            let mut drafts = Drafts::default();
            drafts.write(path, &|out| class::write_csv(out, &entries, &empty_folders))?;
            drafts.publish()?;
        }
        conclude(written, entries.iter().map(Entry::exit).fold(Exit::Done, Exit::max))
    })?;
    interrupt::reraise().map_err(Failure::new)?;
    Ok(exit)
}

/// Refuses a bad place before the work, and leaves what is there as it is.
fn check_gradebook(path: &Path) -> Result<(), Failure> {
    if Language::of(path).is_some() {
        return Err(Failure::at(path, "this names a program, which --csv would overwrite"));
    }
    Drafts::default().write(path, &|_| Ok(()))
}

fn warn_of_platform(entries: &[Entry]) {
    if let Some(shortcomings) = process::SHORTCOMINGS {
        messages::warning(shortcomings);
    }
    if let Some(most) = entries.iter().find_map(|entry| process::stack_shortfall(entry.limits)) {
        messages::warning(format_args!(
            "the stack cannot be raised above {} MiB here (see `ulimit -Hs`), so a deep recursion \
             that the judge accepts may crash",
            most.div_ceil(MIB)
        ));
    }
}

/// Gives each entry its judgement and its files. After Ctrl-C, those not finished stay as they are.
fn check_all(
    checker: &Checker,
    entries: &mut [Entry],
    threads: usize,
    files: Files,
) -> Result<(), Failure> {
    let count = entries.len();
    let template = if count > 1 { "{bar:24} {pos}/{len} {wide_msg}" } else { "{wide_msg}" };
    let bar = ProgressBar::new(count as u64)
        .with_style(ProgressStyle::with_template(template).expect("the template is sound"))
        .with_finish(ProgressFinish::AndClear);
    // The slowest to start go first, so that none of them is left to run alone at the end.
    let mut waiting = Vec::from_iter(entries.iter_mut().enumerate());
    waiting.sort_by_key(|(_, entry)| {
        [Language::Java, Language::Python].map(|slow| entry.submission.language != Some(slow))
    });
    let (waiting, files) = (Mutex::new(waiting.into_iter()), Mutex::new(files));
    let next = || waiting.lock().ok()?.next();
    let work = || {
        while let Some((position, entry)) = next() {
            let name = shown(&entry.submission.path);
            let progress = |stage: &str| bar.set_message(format!("{name}: {stage}"));
            entry.judgement = checker.check(&entry.submission, entry.limits, &progress);
            if !entry.is_interrupted() {
                let saved = files.lock().expect("saving does not panic").save(position, entry);
                // A failure leaves nothing for the other threads to start.
                saved.inspect_err(|_| while next().is_some() {})?;
                bar.inc(1);
            }
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads.min(count)).map(|_| scope.spawn(work)));
        workers.into_iter().try_for_each(|worker| worker.join().expect("checking does not panic"))
    })
}
