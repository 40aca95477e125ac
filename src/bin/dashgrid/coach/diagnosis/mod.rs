//! Names the mistake behind a failure, from the program's behaviour alone.
//!
//! A wrong name is worse than none, so each needs evidence that other causes would not give.

pub(super) mod answers;
pub(super) mod costs;
#[cfg(test)]
mod tests;

use dashgrid::mistakes::{Mistake, Model};

pub(super) use costs::{Growth, Trend};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnosis {
    /// The mistake that explains the failure shown.
    pub(crate) mistake: Mistake,
    /// Why we think so, as a sentence.
    pub(crate) evidence: String,
    /// A second mistake that the probes revealed.
    pub(crate) also: Option<Mistake>,
    /// A model that answers as the program does, on the probes and on the failure.
    pub(crate) model: Option<Model>,
}

impl Diagnosis {
    fn new(mistake: Mistake, evidence: String) -> Self {
        Self { mistake, evidence, also: None, model: None }
    }
}
