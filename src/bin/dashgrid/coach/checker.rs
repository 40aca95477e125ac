//! Takes a submission from its source to a judgement.

use std::cell::OnceCell;
use std::iter;
use std::time::Duration;

use dashgrid::format::Case;

use super::diagnosis::{self, Diagnosis};
use super::problem::Problem;
use super::process::{Halt, Limits, Runner};
use super::shrink::shrink;
use super::submission::{Language, Submission};
use super::suite::{self, Test};
use super::toolchain::{self, Built};
use super::trial::{Program, Trial, Verdict};

const SHRINKING_BUDGET: Duration = Duration::from_secs(15);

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

pub struct Rejection {
    pub failure: Trial,
    pub passed_before: usize,
    /// Whether the failure is minimal, if it is of a kind that is shrunk.
    pub minimal: Option<bool>,
    pub diagnosis: Option<Diagnosis>,
}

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
        let job = match toolchain::build(&mut runner, submission, self.limits)? {
            Built::Ready(job) => job,
            Built::Rejected(complaint) => return Ok(Judgement::NotCompiled(complaint)),
        };
        let mut program =
            |case: &Case| Ok(Trial::judge(case, runner.run(&job, &self.problem.input(case))?));

        let mut tally = Tally::default();
        let seeded_cases = match submission.language {
            // Their runtimes are slow to start.
            Some(Language::Java | Language::Python) => 200,
            _ => 400,
        };
        let Some(failure) = self.first_failure(&mut program, seeded_cases, &mut tally, progress)?
        else {
            return Ok(Judgement::Accepted(tally));
        };
        toolchain::check_libraries(&failure.usage.stderr)?;
        let rejection =
            Rejection { failure, passed_before: tally.passed, minimal: None, diagnosis: None };
        Ok(Judgement::Rejected(Box::new(self.explain(rejection, &mut program, progress)?)))
    }

    fn first_failure(
        &self,
        program: &mut impl Program,
        seeded_cases: usize,
        tally: &mut Tally,
        progress: &impl Fn(&str),
    ) -> Result<Option<Trial>, Halt> {
        let Self { problem, seed, .. } = *self;
        let full_size =
            iter::once_with(|| self.full_size.get_or_init(|| suite::full_size(problem)));
        let stages: [(&str, &mut dyn Iterator<Item = Test>, bool); 5] = [
            ("samples", &mut suite::samples(problem).into_iter(), false),
            ("known traps", &mut suite::traps_every_way(problem).into_iter(), false),
            ("seeded cases", &mut suite::random(problem, seed).take(seeded_cases), true),
            ("edge cases", &mut suite::edges(problem).into_iter(), false),
            ("full-size cases", &mut full_size.flatten().cloned(), false),
        ];
        for (stage, tests, may_be_cut) in stages {
            progress(stage);
            let mut spent = Duration::ZERO;
            for test in tests {
                if may_be_cut && spent > SEEDED_BUDGET {
                    break;
                }
                let trial = program(&test.case)?;
                if !trial.passed() {
                    return Ok(Some(trial));
                }
                spent += trial.usage.cpu + trial.usage.idle;
                tally.passed += 1;
                tally.cpu = tally.cpu.max(trial.usage.cpu);
                tally.peak_memory = tally.peak_memory.max(trial.usage.peak_memory);
            }
        }
        Ok(None)
    }

    fn explain(
        &self,
        mut rejection: Rejection,
        program: &mut impl Program,
        progress: &impl Fn(&str),
    ) -> Result<Rejection, Halt> {
        let Rejection { failure, minimal, diagnosis, .. } = &mut rejection;
        progress("probing");
        *diagnosis = diagnosis::growth::diagnose(failure, program)?;
        if matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            progress("shrinking");
            *minimal = Some(shrink(failure, self.problem, SHRINKING_BUDGET, program)?);
            if diagnosis.is_none() {
                progress("probing");
                *diagnosis =
                    diagnosis::answers::diagnose(failure, self.problem, self.seed, program)?;
            }
        }
        Ok(rejection)
    }
}
