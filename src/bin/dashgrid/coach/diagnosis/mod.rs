//! Names the mistake behind a failure, from the program's behaviour alone.
//!
//! A wrong name is worse than none, so each needs evidence that other causes would not give.

pub mod answers;
pub mod growth;

use super::mistakes::Mistake;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// The mistake that explains the failure shown.
    pub mistake: Mistake,
    /// Why we think so, as a sentence.
    pub evidence: String,
    /// A second mistake that the probes revealed.
    pub also: Option<Mistake>,
}
