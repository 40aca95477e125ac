//! What a reader wants its user to know about an input that it accepted.

use std::fmt;

use super::error::counted;
use crate::{Advice, Message};

/// A remark on an input that was read. It prints as a sentence for people.
///
/// None of them casts doubt on the result: an input that could mean two things is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// This many lines of titles or comments were skipped.
    TitlesSkipped(usize),
    /// A list's header was skipped, and its columns were read in order.
    HeaderSkipped,
    /// A list's columns were read in the order that their names ask for.
    HeaderObeyed,
    /// A column named x was picked as the row.
    XIsRow,
    /// A file read as a map goes on after its first contest case.
    FirstCaseOnly,
    /// A table's header and first column were skipped as the labels that pandas writes.
    IndexSkipped,
    /// This line holds only empty cells, and rows follow it. It is the first such line.
    EmptyRowSkipped(u64),
    /// Every row starts with empty cells or blanks, which were skipped.
    EmptyColumnSkipped,
    /// A map of `#` walls has one `@`, which games use for the player.
    LoneAtSignIsWall,
    /// An array has several values besides 0, and all of them are walls.
    NumbersAreWalls,
    /// A ROS map's thresholds would free grey 205, which was read as unknown space.
    Grey205IsUnknown,
    /// Unknown cells were to be opened, on a map that is not a ROS map.
    NoUnknownCells,
    /// A ROS map's origin has a yaw, which parts of Nav2 ignore.
    YawApplied,
}

impl Note {
    /// The sentence, with any advice in it.
    pub fn message(self) -> Message {
        let say = Message::from;
        match self {
            Self::TitlesSkipped(lines) => {
                format!("skipped {}", counted(lines, "title line")).into()
            }
            Self::HeaderSkipped => say("skipped the header"),
            Self::HeaderObeyed => say("the columns are picked by their names in the header"),
            Self::XIsRow => {
                say("x is read as the row; if it is the column, pick it second, or give ")
                    + Advice::text("coords", "xy")
            }
            Self::FirstCaseOnly => {
                say("the file goes on after its first case, which is the one used")
            }
            Self::IndexSkipped => say(
                "the first cell is empty, so the first row and column were skipped as a pandas \
                 header and index",
            ),
            Self::EmptyRowSkipped(line) => format!(
                "skipped rows of empty cells, the first on line {line}; the rows below move up"
            )
            .into(),
            Self::EmptyColumnSkipped => {
                say("skipped the empty cells at the left; columns count from the first cell")
            }
            Self::LoneAtSignIsWall => {
                say("the one `@` is read as a wall; if it is the player, give ")
                    + Advice::text("start", "@")
            }
            Self::NumbersAreWalls => {
                say("every number but 0 is a wall; if the numbers are weights, give ")
                    + Advice::switch("weights", true)
            }
            Self::Grey205IsUnknown => {
                say("grey 205 is unknown space, though the thresholds would make it free; ")
                    + Advice::text("unknown", "open")
                    + " opens it"
            }
            Self::NoUnknownCells => {
                say("only a ROS map has unknown cells, so ")
                    + Advice::option("unknown")
                    + " changes nothing"
            }
            Self::YawApplied => {
                say("the origin's yaw turns the map here, but Nav2's costmaps ignore it")
            }
        }
    }

    pub(super) fn titles(lines: usize) -> Option<Self> {
        (lines > 0).then_some(Self::TitlesSkipped(lines))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
