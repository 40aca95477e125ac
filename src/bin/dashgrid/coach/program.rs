//! A built submission, and the timing of its runs.

use std::time::Duration;

use dashgrid::format::Case;

use super::limits::NEAR;
use super::problem::Problem;
use super::trial::{Trial, Verdict};
use crate::process::{RunError, Usage};

/// Runs a program on a case in a judge's layout, within some CPU time, and perhaps alone.
type Execute<'a> = &'a mut dyn FnMut(&Case, Problem, Duration, bool) -> Result<Usage, RunError>;

/// Remembers what its answers were worth, whoever asked for them.
pub(super) struct BuiltProgram<'a> {
    execute: Execute<'a>,
    problem: Problem,
    pub(super) time_limit: Duration,
    pub(super) right_answers: usize,
    /// The first run that gave a wrong answer or crashed.
    pub(super) first_error: Option<Trial>,
}

impl<'a> BuiltProgram<'a> {
    pub(super) fn new(execute: Execute<'a>, problem: Problem, time_limit: Duration) -> Self {
        Self { execute, problem, time_limit, right_answers: 0, first_error: None }
    }

    /// One run, under the time limit.
    pub(super) fn run(&mut self, case: &Case) -> Result<Trial, RunError> {
        self.run_within(case, self.time_limit, false)
    }

    /// One run that only measures, and so may take some seconds however low the time limit is.
    pub(super) fn measure(&mut self, case: &Case) -> Result<Trial, RunError> {
        self.run_within(case, self.time_limit.max(Duration::from_secs(5)), false)
    }

    /// A run that decides a verdict. Other work on the machine only ever adds to a time, so one
    /// that is just late gets a second chance, alone.
    pub(super) fn test(&mut self, case: &Case) -> Result<Trial, RunError> {
        let limit = self.time_limit;
        let first = self.run_within(case, limit.mul_f64(NEAR), false)?;
        if !first.passed() || first.usage.cpu <= limit {
            return Ok(first);
        }
        Ok(match self.run_within(case, limit, true)? {
            Trial { verdict: verdict @ Verdict::TimeLimit, .. } => Trial { verdict, ..first },
            again => again,
        })
    }

    /// Whether it gets another judge's samples right. Those runs are not remembered.
    pub(super) fn suits(&mut self, other: Problem) -> Result<bool, RunError> {
        for case in other.samples() {
            let usage = (self.execute)(&case, other, self.time_limit, false)?;
            if !Trial::judge(&case, usage).passed() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run_within(&mut self, case: &Case, cpu: Duration, alone: bool) -> Result<Trial, RunError> {
        let trial = Trial::judge(case, (self.execute)(case, self.problem, cpu, alone)?);
        self.right_answers += usize::from(trial.passed());
        if trial.verdict.is_error() {
            self.first_error.get_or_insert_with(|| trial.clone());
        }
        Ok(trial)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::trial::costing;

    #[test]
    fn only_a_time_just_over_the_limit_is_measured_again() {
        let [case, ..] = Problem::Cf877d.samples();
        for (times, verdict, near) in [
            (&[900][..], Verdict::Accepted, false),
            (&[1400, 900], Verdict::Accepted, false),
            (&[1100, 1600], Verdict::TimeLimit, true),
            (&[1400, 1100], Verdict::TimeLimit, true),
            (&[1600], Verdict::TimeLimit, false),
        ] {
            let mut left = times.iter().map(|&time| Duration::from_millis(time));
            let execute = &mut |case: &Case, _, limit, alone| {
                assert_eq!(alone, left.len() < times.len());
                Ok(costing(case, left.next().unwrap(), limit))
            };
            let mut program = BuiltProgram::new(execute, Problem::Cf877d, Duration::from_secs(1));
            let best = program.test(&case).unwrap();
            assert_eq!((best.verdict, best.ended_just_late(), left.len()), (verdict, near, 0));
        }
    }
}
