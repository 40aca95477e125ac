//! The machinery behind `check`, `gen`, `suite` and `validate`.
//!
//! A [`submission`] is built by its [`toolchain`] into a [`program`], and run on the tests of the
//! [`suite`], which obey a [`problem`]'s rules. The [`checker`] has the first failed [`trial`]
//! [`shrink`] to its core, and the [`diagnosis`] compares it with the library's models of known
//! mistakes for the [`report`]. The [`package`] wraps the same tests for a judge.

mod cases;
pub(crate) mod checker;
mod diagnosis;
mod judgement;
pub(crate) mod limits;
pub(crate) mod package;
pub(crate) mod problem;
mod program;
pub(crate) mod report;
mod shrink;
pub(crate) mod submission;
pub(crate) mod suite;
mod toolchain;
mod trial;
pub(crate) mod validator;
