//! What a reader wants its user to know about an input that it accepted.

use std::fmt;

use super::error::counted;

/// A remark on an input that was read. It prints as a sentence for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Note {
    /// This many lines of titles or comments were skipped.
    TitlesSkipped(usize),
    /// A query list's first line was skipped as a header. The names in it play no part.
    HeaderSkipped,
    /// A file read as a map goes on after its first contest case.
    FirstCaseOnly,
    /// A ROS map's thresholds make grey 205, which mapping tools write for unknown space, free.
    UnknownGreyIsFree,
}

impl Note {
    /// Whether the input probably does not mean what its author intended.
    pub fn is_warning(self) -> bool {
        self == Self::UnknownGreyIsFree
    }

    pub(super) fn titles(lines: usize) -> Option<Self> {
        (lines > 0).then_some(Self::TitlesSkipped(lines))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TitlesSkipped(lines) => write!(f, "skipped {}", counted(lines, "title line")),
            Self::HeaderSkipped => {
                f.write_str("skipped the header; whatever it says, a line is a start, then a goal")
            }
            Self::FirstCaseOnly => {
                f.write_str("the file goes on after its first case, which is the one used")
            }
            Self::UnknownGreyIsFree => f.write_str(
                "these thresholds read grey 205, the usual mark of unknown space, as free; \
                 `free_thresh: 0.196` with `negate: 0` keeps it unknown",
            ),
        }
    }
}
