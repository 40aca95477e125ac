//! Mistakes that change answers: a model must give the program's answer on every probe.

use dashgrid::format::Case;

use super::Diagnosis;
use crate::coach::cases;
use crate::coach::mistakes::{Coinciding, Fault, Mistake, Model};
use crate::coach::problem::Problem;
use crate::coach::process::Halt;
use crate::coach::suite::seeded::Seeded;
use crate::coach::trial::{Program, Trial};

/// Every modelled mistake shows on a far smaller case.
const MOST_CELLS: usize = 2500;

/// The probes that a model must get wrong, just as the program does, before it is believed.
const CONFIRMATIONS: usize = 16;

pub fn diagnose(
    failure: &Trial,
    problem: Problem,
    seed: u64,
    program: &mut impl Program,
) -> Result<Option<Diagnosis>, Halt> {
    if cases::cell_count(&failure.case) > MOST_CELLS {
        return Ok(None);
    }
    let mut suspects = Suspects { models: Model::all(problem.ends_may_coincide()), probes: 0 };
    suspects.compare(failure);

    // These tell the mistakes apart from each other, and from a search that errs in other places.
    let mut seeded = Seeded::new(problem, !seed);
    for fault in Fault::SUBTLE.into_iter().chain(Fault::BLUNT) {
        suspects.probe(program, 2, || seeded.exposing(&Model::with_fault(fault)))?;
    }
    suspects.probe(program, 16, || seeded.far_apart(6..=12, 2..=5))?;
    if problem.ends_may_coincide() {
        suspects.probe(program, 6, || seeded.coinciding())?;
    }

    while let Some(&leader) = suspects.models.first() {
        if leader.fault.is_some() {
            suspects.probe(program, CONFIRMATIONS, || seeded.exposing(&leader))?;
        }
        if suspects.models.first() == Some(&leader) {
            break;
        }
    }
    Ok(suspects.conclusion(&failure.case))
}

/// The models that have agreed with the program so far.
struct Suspects {
    models: Vec<Model>,
    probes: usize,
}

impl Suspects {
    fn probe(
        &mut self,
        program: &mut impl Program,
        count: usize,
        mut next_case: impl FnMut() -> Case,
    ) -> Result<(), Halt> {
        for _ in 0..count {
            if !self.models.is_empty() {
                self.compare(&program(&next_case())?);
            }
        }
        Ok(())
    }

    fn compare(&mut self, trial: &Trial) {
        self.probes += 1;
        self.models.retain(|model| model.answer(&trial.case).is_none_or(|a| trial.printed(a)));
    }

    /// The mistake, if every model that is left blames the same one.
    fn conclusion(&self, failed: &Case) -> Option<Diagnosis> {
        let blame = |model: &Model| {
            let in_search = model.fault.map(Fault::mistake);
            let in_ends = (model.coinciding != Coinciding::Zero).then_some(Mistake::StartIsGoal);
            if failed.start == failed.goal && in_ends.is_some() && model.answer(failed).is_some() {
                (in_ends, in_search)
            } else {
                (in_search, in_ends)
            }
        };
        let (mistake, also) = blame(self.models.first()?);
        let evidence =
            format!("A model of this mistake matches the program on {} probes.", self.probes);
        let unanimous = self.models.iter().all(|model| blame(model) == (mistake, also));
        mistake.filter(|_| unanimous).map(|mistake| Diagnosis { mistake, evidence, also })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::suite;
    use crate::coach::trial::acting_as;

    fn diagnosis(problem: Problem, mut program: impl Program) -> Option<Diagnosis> {
        let trials = suite::traps_every_way(problem).into_iter().map(|test| program(&test.case));
        let failure = trials.map(Result::unwrap).find(|trial| !trial.passed()).unwrap();
        diagnose(&failure, problem, 0, &mut program).unwrap()
    }

    #[test]
    fn a_model_is_diagnosed_as_itself() {
        let all = Model::all(true);
        let subtle = |model: &&Model| model.fault.is_some_and(|f| Fault::SUBTLE.contains(&f));
        let others = all.iter().filter(|model| !subtle(model));
        for model in others.chain(all.iter().filter(subtle).step_by(37)) {
            let found = diagnosis(Problem::Cf877d, acting_as(*model));
            let found = found.unwrap_or_else(|| panic!("{model:?} was not recognised"));
            let mut named = [Some(found.mistake), found.also];
            let in_ends = (model.coinciding != Coinciding::Zero).then_some(Mistake::StartIsGoal);
            let mut present = [model.fault.map(Fault::mistake), in_ends];
            named.sort();
            present.sort();
            assert_eq!(named, present, "{model:?}");
        }
    }

    #[test]
    fn a_likeness_on_some_cases_is_not_enough() {
        for fault in Fault::SUBTLE.into_iter().chain(Fault::BLUNT) {
            let narrow_only = |case: &Case| {
                let narrow = case.grid.cols() <= 5;
                acting_as(if narrow { Model::with_fault(fault) } else { Model::SOUND })(case)
            };
            assert_eq!(diagnosis(Problem::Boj16930, narrow_only), None, "{fault:?}");
        }
    }
}
