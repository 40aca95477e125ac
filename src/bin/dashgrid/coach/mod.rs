//! The machinery behind `check`, `gen`, `suite` and `validate`.
//!
//! A [`submission`] is built by its [`toolchain`] and run in a [`process`] on the tests of the
//! [`suite`], which obey a [`problem`]'s rules. The [`checker`] has the first failed [`trial`]
//! [`shrink`] to its core, and the [`diagnosis`] compares it with the models of known [`mistakes`]
//! for the [`report`].

pub mod cases;
pub mod checker;
mod diagnosis;
mod mistakes;
pub mod problem;
pub mod process;
pub mod report;
mod shrink;
pub mod submission;
pub mod suite;
mod toolchain;
mod trial;
pub mod validator;
