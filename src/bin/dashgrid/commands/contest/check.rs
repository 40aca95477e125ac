//! `dashgrid check`

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Judge;
use crate::coach::checker::Checker;
use crate::coach::process::{self, Halt, Limits, MIB, interrupt, supervisor};
use crate::coach::report::{self, Archive, Entry};
use crate::coach::submission::{self, Submission};
use crate::exit::{Exit, Failure};
use crate::messages::{self, printable};

const AFTER_HELP: &str = "\
Examples:
  dashgrid check solution.cpp
  dashgrid check --problem abc170f --time-limit 10 solution.py
  dashgrid check submissions/ --out-dir failures --json

This is not a sandbox: programs run with your rights, so check only code that you would run yourself.

Exit codes: 0 all accepted, 1 some rejected, 2 some could not be judged.";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A C, C++, Rust, Java or Python source file, an executable, or a folder of them
    #[arg(value_name = "PROGRAM", required = true)]
    programs: Vec<PathBuf>,
    #[command(flatten)]
    judge: Judge,
    /// The CPU time for one case [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory for one case [default: the problem's]
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
    /// Picks the random cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to save failing inputs [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Be the process that runs programs for another `dashgrid check`
    #[arg(long, hide = true, exclusive = true)]
    supervise: bool,
}

pub fn run(args: Args) -> Result<Exit, Failure> {
    if args.supervise {
        // Whatever went wrong, the checker finds out and does the talking.
        return Ok(supervisor::serve().map_or(Exit::Bad, |()| Exit::Done));
    }
    let submissions = submission::find(&args.programs)?;
    let mut archive = Archive::new(args.out_dir)?;
    let usual = args.judge.problem.limits();
    let limits = Limits {
        cpu: args.time_limit.unwrap_or(usual.cpu),
        memory: args.memory_limit.map_or(usual.memory, |mib| mib * MIB),
    };
    let checker = Checker::new(args.judge.problem, limits, args.seed);
    if let Some(shortcomings) = process::SHORTCOMINGS {
        messages::warning(shortcomings);
    }

    interrupt::defer().map_err(Failure::new)?;
    let entries = check_all(&checker, submissions, &mut archive);
    interrupt::obey().map_err(Failure::new)?;
    let entries = entries?;

    for Entry { path, judgement, .. } in &entries {
        if let Err(halt) = judgement {
            messages::error(format_args!("{}: {halt}", path.display()));
        }
    }
    let out = &mut anstream::stdout().lock();
    let written = match &entries[..] {
        _ if args.json => report::json::write(out, &entries, limits),
        [entry] => report::single::write(out, entry, &checker),
        _ => report::table::write(out, &entries, limits),
    };
    super::conclude(written, entries.iter().map(Entry::exit).fold(Exit::Done, Exit::max))
}

fn check_all(
    checker: &Checker,
    submissions: Vec<Submission>,
    archive: &mut Archive,
) -> Result<Vec<Entry>, Failure> {
    let template =
        if submissions.len() > 1 { "{bar:24} {pos}/{len} {wide_msg}" } else { "{wide_msg}" };
    let bar = ProgressBar::new(submissions.len() as u64)
        .with_style(ProgressStyle::with_template(template).expect("the template is sound"))
        .with_finish(ProgressFinish::AndClear);
    let mut entries = Vec::new();
    for submission in submissions {
        let name = printable(&submission.path.to_string_lossy());
        let progress = |stage: &str| bar.set_message(format!("{name}: {stage}"));
        let judgement = checker.check(&submission, &progress);
        if let Err(halt @ Halt::Interrupted) = judgement {
            return Err(Failure::new(halt));
        }
        let mut entry = Entry { path: submission.path, judgement, input_file: None };
        archive.save(&mut entry, checker.problem)?;
        entries.push(entry);
        bar.inc(1);
    }
    Ok(entries)
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 3600")
}
