//! Takes a submission from its source to a judgement.

use std::path::PathBuf;
use std::time::Duration;

use dashgrid::format::Case;

use super::cases::cell_count;
use super::diagnosis::{answers, costs};
use super::judgement::{Judgement, Rejection, Tally};
use super::problem::Problem;
use super::program::BuiltProgram;
use super::shrink::shrink;
use super::submission::{Language, Submission};
use super::suite::{Group, Plan};
use super::toolchain::{self, Built};
use super::trial::Verdict;
use crate::process::{Ending, Limits, MIB, RunError, Runner, interrupt};

const SHRINKING_BUDGET: Duration = Duration::from_secs(15);

/// The seeded cases are cut short for a program that has spent this long on them.
const SEEDED_BUDGET: Duration = Duration::from_secs(40);

/// Testing ends when this many tests, each smaller than the last, have run out of time.
const MOST_TIMEOUTS: usize = 3;

pub(crate) struct Checker {
    pub(crate) plan: Plan,
    /// The interpreter, if one was chosen.
    pub(crate) python: Option<PathBuf>,
}

impl Checker {
    /// Calls `progress` with the name of each stage as it begins.
    pub(crate) fn check(
        &self,
        submission: &Submission,
        limits: Limits,
        progress: &impl Fn(&str),
    ) -> Result<Judgement, RunError> {
        interrupt::check()?;
        progress("building");
        let (problem, python) = (self.plan.problem, self.python.as_deref());
        let mut runner = Runner::start()?;
        let built = toolchain::build(&mut runner, submission, problem, limits, python)?;
        let (mut invocation, warnings) = match built {
            Built::Ready { invocation, warnings } => (invocation, warnings),
            Built::Rejected(complaint) => return Ok(Judgement::NotCompiled(complaint)),
        };
        let is_pypy = invocation.program.to_string_lossy().contains("pypy");
        let execute = &mut |case: &Case, layout: Problem, cpu, is_alone| {
            (invocation.limits.cpu, invocation.is_alone) = (cpu, is_alone);
            runner.run(&invocation, &layout.input(case))
        };
        let program = &mut BuiltProgram::new(execute, problem, limits.cpu);
        let has_runtime = matches!(submission.language, Some(Language::Java | Language::Python));
        let mut judgement = self.judge(program, has_runtime, progress)?;
        if let Judgement::Rejected(rejection) = &mut judgement {
            (rejection.warnings, rejection.is_pypy) = (warnings, is_pypy);
        }
        Ok(judgement)
    }

    pub(super) fn judge(
        &self,
        program: &mut BuiltProgram,
        has_runtime: bool,
        progress: &impl Fn(&str),
    ) -> Result<Judgement, RunError> {
        let Plan { problem, seed, .. } = self.plan;
        let (tally, rejection) = self.run_tests(program, has_runtime, progress)?;
        let Some(mut rejection) = rejection else { return Ok(Judgement::Accepted(tally)) };
        toolchain::check_libraries(&rejection.failure.usage.stderr)?;

        progress("probing");
        if rejection.first_failed == "sample" && program.suits(problem.in_other_layout())? {
            rejection.written_for = Some(problem.in_other_layout());
        }
        let timed_out = rejection.failure.verdict == Verdict::TimeLimit;
        if program.first_error.is_none() || !timed_out {
            (rejection.diagnosis, rejection.growth) =
                costs::diagnose(&mut rejection.failure, problem, tally.least_cpu, program)?;
        }
        // An error is an error on any machine, so it outranks running out of time.
        if timed_out && rejection.failure.verdict == Verdict::TimeLimit {
            match program.first_error.take() {
                Some(failure) => {
                    let (diagnosis, growth, is_also_slow) = (None, None, true);
                    rejection = Rejection { failure, diagnosis, growth, is_also_slow, ..rejection };
                }
                None => rejection.right_answers = program.right_answers,
            }
        }
        if rejection.failure.verdict.is_error() {
            let (failure, run) = (&mut rejection.failure, &mut |case: &Case| program.run(case));
            progress("shrinking");
            rejection.minimal = Some(shrink(failure, problem, SHRINKING_BUDGET, run)?);
            if rejection.diagnosis.is_none() {
                progress("probing");
                rejection.diagnosis = answers::diagnose(failure, problem, seed, run)?;
            }
        }
        Ok(Judgement::Rejected(Box::new(rejection)))
    }

    /// Runs the tests until one fails. If that ran out of time, the smaller ones that remain are
    /// still tried, for their answers.
    fn run_tests(
        &self,
        program: &mut BuiltProgram,
        has_runtime: bool,
        progress: &impl Fn(&str),
    ) -> Result<(Tally, Option<Rejection>), RunError> {
        let (mut tally, mut rejection) = (Tally::default(), None);
        let (mut timeouts, mut too_many_cells) = (0, usize::MAX);
        for group in Group::ALL {
            if group == if timeouts > 0 { Group::FullSize } else { Group::ScaledDown } {
                continue;
            }
            progress(group.name());
            let seeded_cases = seeded_cases(has_runtime, tally.peak_memory);
            let mut spent = Duration::ZERO;
            for test in self.plan.tests(group, seeded_cases).iter() {
                let is_over_budget = group == Group::Seeded && spent > SEEDED_BUDGET;
                if is_over_budget || cell_count(&test.case) >= too_many_cells {
                    continue;
                }
                let run = if timeouts == 0 { BuiltProgram::test } else { BuiltProgram::run };
                let trial = run(program, &test.case)?;
                spent += trial.usage.cpu + trial.usage.idle;
                if trial.passed() {
                    tally.add(&trial.usage);
                    continue;
                }
                let is_slow =
                    trial.verdict == Verdict::TimeLimit && trial.usage.ending != Ending::Stalled;
                rejection.get_or_insert_with(|| Rejection::new(trial, &test.name, tally.passed));
                (timeouts, too_many_cells) = (timeouts + 1, cell_count(&test.case));
                if !is_slow || timeouts == MOST_TIMEOUTS {
                    return Ok((tally, rejection));
                }
            }
        }
        Ok((tally, rejection))
    }
}

/// Fewer for a program that spends most of a small case on starting its runtime or clearing its
/// arrays. Its memory on the tests so far tells that as well as time does, on every run alike.
fn seeded_cases(has_runtime: bool, peak_memory: u64) -> usize {
    match peak_memory / MIB {
        ..12 if !has_runtime => 400,
        ..128 => 150,
        _ => 40,
    }
}
