//! Runs other people's programs under limits, and leaves nothing of them behind.
//!
//! The checker never starts a program itself. It starts a second copy of this executable, the
//! *supervisor*, and sends it one [`Invocation`] at a time as a line of JSON. That buys two things:
//!
//! - The kernel counts the memory of the process that forked a program towards the program's peak.
//!   The supervisor stays tiny, whatever the checker holds.
//! - However the checker ends, the supervisor's input closes. It then kills what is running and
//!   removes the scratch folder.

mod capture;
#[cfg(target_os = "linux")]
mod descendants;
pub(crate) mod interrupt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod platform;
mod protocol;
mod runner;
pub(crate) mod supervisor;

pub(crate) use platform::{SHORTCOMINGS, stack_shortfall};
pub(crate) use protocol::{Ending, Invocation, Limits, MIB, RunError, Usage};
pub(crate) use runner::Runner;
