//! Takes a submission from its source to a judgement.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::time::Duration;

use dashgrid::format::Case;

use super::diagnosis::{self, Diagnosis};
use super::problem::Problem;
use super::process::{Halt, Limits, MIB, Runner, Usage};
use super::shrink::shrink;
use super::submission::{Language, Submission};
use super::suite::{self, Test};
use super::toolchain::{self, Built};
use super::trial::{Program, Trial, Verdict};

const SHRINKING_BUDGET: Duration = Duration::from_secs(15);

const SEEDED_CASES: usize = 400;

/// For a program that spends most of a small case on starting its runtime or clearing its arrays.
const SEEDED_CASES_IF_SLOW_TO_START: usize = 150;

/// Memory tells such a program as well as time does, and is the same on every run.
const SLOW_TO_START_MEMORY: u64 = 12 * MIB;

/// The seeded cases are cut short for a program that has dawdled this long over them.
const SEEDED_BUDGET: Duration = Duration::from_secs(40);

pub enum Judgement {
    Accepted(Tally),
    /// What the compiler said.
    NotCompiled(String),
    Rejected(Box<Rejection>),
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Accepted(_) => Verdict::Accepted,
            Self::NotCompiled(_) => Verdict::CompileError,
            Self::Rejected(rejection) => rejection.failure.verdict,
        }
    }
}

/// The tests that a program has passed, and the most that one of them took.
#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub cpu: Duration,
    pub peak_memory: u64,
}

impl Tally {
    fn add(&mut self, usage: &Usage) {
        self.passed += 1;
        self.cpu = self.cpu.max(usage.cpu);
        self.peak_memory = self.peak_memory.max(usage.peak_memory);
    }
}

pub struct Rejection {
    pub failure: Trial,
    pub passed_before: usize,
    /// Whether the failure is minimal, if it is of a kind that is shrunk.
    pub minimal: Option<bool>,
    pub diagnosis: Option<Diagnosis>,
    /// What the compiler warned of, a line each.
    pub warnings: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Samples,
    Traps,
    Seeded,
    Edges,
    FullSize,
}

/// In the order tried, with their names in the progress bar.
const STAGES: [(Stage, &str); 5] = [
    (Stage::Samples, "samples"),
    (Stage::Traps, "known traps"),
    (Stage::Seeded, "seeded cases"),
    (Stage::Edges, "edge cases"),
    (Stage::FullSize, "full-size cases"),
];

pub struct Checker {
    pub problem: Problem,
    pub limits: Limits,
    pub seed: u64,
    /// Many programs never get this far, and a class shares them.
    full_size: OnceCell<Vec<Test>>,
}

impl Checker {
    pub fn new(problem: Problem, limits: Limits, seed: u64) -> Self {
        Self { problem, limits, seed, full_size: OnceCell::new() }
    }

    /// Calls `progress` with the name of each stage as it begins.
    pub fn check(
        &self,
        submission: &Submission,
        progress: &impl Fn(&str),
    ) -> Result<Judgement, Halt> {
        progress("building");
        let mut runner = Runner::start()?;
        let (job, warnings) = match toolchain::build(&mut runner, submission, self.limits)? {
            Built::Ready { job, warnings } => (job, warnings),
            Built::Rejected(complaint) => return Ok(Judgement::NotCompiled(complaint)),
        };
        let mut program =
            |case: &Case| Ok(Trial::judge(case, runner.run(&job, &self.problem.input(case))?));

        let mut tally = Tally::default();
        let Some(mut failure) =
            self.first_failure(submission, &mut program, &mut tally, progress)?
        else {
            return Ok(Judgement::Accepted(tally));
        };
        toolchain::check_libraries(&failure.usage.stderr)?;

        progress("probing");
        let mut diagnosis = diagnosis::growth::diagnose(&mut failure, &mut program)?;
        let mut minimal = None;
        if matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            progress("shrinking");
            minimal = Some(shrink(&mut failure, self.problem, SHRINKING_BUDGET, &mut program)?);
            if diagnosis.is_none() {
                progress("probing");
                diagnosis =
                    diagnosis::answers::diagnose(&failure, self.problem, self.seed, &mut program)?;
            }
        }
        let passed_before = tally.passed;
        let rejection = Rejection { failure, passed_before, minimal, diagnosis, warnings };
        Ok(Judgement::Rejected(Box::new(rejection)))
    }

    fn first_failure(
        &self,
        submission: &Submission,
        program: &mut impl Program,
        tally: &mut Tally,
        progress: &impl Fn(&str),
    ) -> Result<Option<Trial>, Halt> {
        let has_runtime = matches!(submission.language, Some(Language::Java | Language::Python));
        for (stage, name) in STAGES {
            progress(name);
            let is_slow_to_start = has_runtime || tally.peak_memory > SLOW_TO_START_MEMORY;
            let mut spent = Duration::ZERO;
            for test in self.tests(stage, is_slow_to_start).iter() {
                let trial = program(&test.case)?;
                if !trial.passed() {
                    return Ok(Some(trial));
                }
                tally.add(&trial.usage);
                spent += trial.usage.cpu + trial.usage.idle;
                if stage == Stage::Seeded && spent > SEEDED_BUDGET {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn tests(&self, stage: Stage, is_slow_to_start: bool) -> Cow<'_, [Test]> {
        let Self { problem, seed, .. } = *self;
        let count = if is_slow_to_start { SEEDED_CASES_IF_SLOW_TO_START } else { SEEDED_CASES };
        match stage {
            Stage::Samples => suite::samples(problem).into(),
            Stage::Traps => suite::traps_every_way(problem).into(),
            Stage::Seeded => suite::random(problem, seed)
                .take(count)
                .chain(suite::tangles(problem, seed))
                .collect(),
            Stage::Edges => suite::edges(problem).into(),
            Stage::FullSize => self.full_size.get_or_init(|| suite::full_size(problem)).into(),
        }
    }
}
