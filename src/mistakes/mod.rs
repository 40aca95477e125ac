//! The known ways to get the contest problem wrong, and searches that go wrong in those ways.
//!
//! A [`Mistake`] has a cause, a mend and a counterexample. A [`Model`] makes the mistake on any
//! case, and its [`Run`] can be laid beside that of the same search mended.
//!
//! ```
//! use dashgrid::Cell;
//! use dashgrid::mistakes::{Mistake, Model, Stop};
//!
//! let case = Mistake::StopsAtVisited.counterexample();
//! let model = Model::of(Mistake::StopsAtVisited);
//! let (wrong, right) = (model.run(&case)?, model.mended().run(&case)?);
//! assert_eq!((wrong.answer(), right.answer()), (Some(3), Some(2)));
//! assert_eq!(wrong.first_difference(&right), Some(Cell::new(1, 2)));
//!
//! // The trace shows which ray lost that cell, and what stopped it.
//! let rays = model.trace(&case, 100)?;
//! let culprit = rays.iter().find(|ray| ray.missed == [Cell::new(1, 2)]).unwrap();
//! assert_eq!((culprit.from, culprit.stop), (Cell::new(1, 0), Stop::Visited(Cell::new(1, 1))));
//!
//! // A slow mistake has the right layers, and shows in the work.
//! let case = Mistake::Rescans.counterexample();
//! let (slow, right) = (Model::of(Mistake::Rescans).run(&case)?, Model::RIGHT.run(&case)?);
//! assert_eq!(slow.first_difference(&right), None);
//! assert!(slow.work() > 4 * right.work());
//! # Ok::<(), dashgrid::mistakes::ModelError>(())
//! ```

mod fault;
mod mistake;
mod model;
mod run;
mod search;

pub use mistake::Mistake;
pub use model::Model;
pub use run::{Effort, ModelError, Ray, Run, Stop};
