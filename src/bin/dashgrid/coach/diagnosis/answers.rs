//! Mistakes that change answers: a model must give the program's answer on every probe.

use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model};

use super::Diagnosis;
use crate::coach::cases;
use crate::coach::problem::Problem;
use crate::coach::suite::Seeded;
use crate::coach::trial::{Program, Trial, Verdict};
use crate::process::{Ending, RunError};

/// Every modelled mistake shows on a far smaller case.
const MOST_CELLS: usize = 2500;

/// The probes that a model must get wrong, just as the program does, before it is believed.
const CONFIRMATIONS: usize = 16;

pub(crate) fn diagnose(
    failure: &Trial,
    problem: Problem,
    seed: u64,
    program: &mut impl Program,
) -> Result<Option<Diagnosis>, RunError> {
    if cases::cell_count(&failure.case) > MOST_CELLS {
        return Ok(None);
    }
    let shows = |mistake: Mistake| {
        !mistake.is_only_slow() && (mistake != Mistake::StartIsGoal || problem.ends_may_coincide())
    };
    let models = Model::all().filter(|model| model.mistakes().all(shows)).collect();
    let mut suspects = Suspects { models, probes: 0 };
    suspects.compare(failure);

    // These tell the mistakes apart from each other, and from a search that errs in other places.
    let mut seeded = Seeded::new(problem, !seed);
    for &mistake in Mistake::ALL.iter().filter(|&&mistake| shows(mistake)) {
        suspects.probe(program, 3, || seeded.exposing(&Model::of(mistake)))?;
    }
    suspects.probe(program, 16, || seeded.far_apart(6..=12, 2..=5))?;

    // Each explanation that is left must now be borne out, or fall.
    let mut confirmed: Vec<Model> = Vec::new();
    while let Some(model) = suspects.unlike(&confirmed) {
        suspects.probe(program, CONFIRMATIONS, || seeded.exposing(&model))?;
        confirmed.push(model);
        confirmed.retain(|model| suspects.models.contains(model));
    }
    Ok(suspects.conclusion(failure))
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
    ) -> Result<(), RunError> {
        for _ in 0..count {
            if !self.models.is_empty() {
                self.compare(&program(&next_case())?);
            }
        }
        Ok(())
    }

    fn compare(&mut self, trial: &Trial) {
        self.probes += 1;
        self.models.retain(|model| predicts(model, trial) || resembles(model, trial));
    }

    /// A suspect whose mistakes are not those of any of `others`.
    fn unlike(&self, others: &[Model]) -> Option<Model> {
        let is_new =
            |model: &Model| others.iter().all(|other| other.mistakes().ne(model.mistakes()));
        self.models.iter().copied().find(is_new)
    }

    /// The mistake, if every model that is left blames the same one.
    fn conclusion(&self, failure: &Trial) -> Option<Diagnosis> {
        let &leader = self.models.first()?;
        if self.unlike(&[leader]).is_some() {
            return None;
        }
        let Case { start, goal, .. } = failure.case;
        let mut mistakes: Vec<Mistake> = leader.mistakes().collect();
        let shows_start = start == goal && cases::model_answer(&leader, &failure.case).is_some();
        mistakes.sort_by_key(|&mistake| (mistake == Mistake::StartIsGoal) != shows_start);
        let evidence =
            format!("A model of this mistake matches the program on {} probes.", self.probes);
        Some(Diagnosis {
            also: mistakes.get(1).copied(),
            model: self.models.iter().copied().find(|model| predicts(model, failure)),
            ..Diagnosis::new(*mistakes.first()?, evidence)
        })
    }
}

/// Whether the program did as the model does.
fn predicts(model: &Model, trial: &Trial) -> bool {
    match cases::model_answer(model, &trial.case) {
        // It misread an end, and then anything may happen.
        None => true,
        // The model's infinity stands for whatever the program prints in place of -1.
        Some(answer) if answer > cases::cell_count(&trial.case) as i64 => {
            trial.verdict == Verdict::WrongAnswer && trial.usage.ending == Ending::Success
        }
        Some(answer) => trial.printed(answer),
    }
}

/// A depth-first search can walk its rays in too many ways to model, but they all agree at k = 1.
/// With longer moves it need only find some route, wherever there is one.
fn resembles(model: &Model, trial: &Trial) -> bool {
    let is_some_route = |moves: i64| trial.printed(moves) && moves >= trial.expected;
    model.mistakes().any(|mistake| mistake == Mistake::DepthFirst)
        && trial.case.run_limit.get() > 1
        && trial.expected > 0
        && trial.got().parse().is_ok_and(is_some_route)
}
