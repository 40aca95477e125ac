//! How a command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use dashgrid::Message;
use dashgrid::format::ReadError;

use crate::messages;

/// The exit codes that every command shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// The answer is no: no route, a rejected program, an invalid test.
    No = 1,
    /// Bad usage or input.
    Bad = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Why a command stopped early.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Whoever read the results has gone, which ends the program quietly.
    ClosedPipe,
    /// Printed as an error, with exit code 2.
    Message(String),
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Message(messages::flags(&message))
    }
}

impl Failure {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// A failure that concerns one file or folder.
    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::Message(format!("{}: {cause}", path.display()))
    }

    /// A failure to write to standard output.
    pub(crate) fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(format!("cannot write the results: {error}")),
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        error.placed().into()
    }
}
