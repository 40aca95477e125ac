//! The known ways to get the problem wrong.

mod model;
#[cfg(test)]
pub mod work;

pub use model::{Coinciding, Fault, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mistake {
    StopsAtVisited,
    StartIsGoal,
    Rescans,
    DirectionFlags,
    MarksOnPop,
    SwappedCoordinates,
    KOffByOne,
    ExactlyK,
    JumpsWalls,
}

impl Mistake {
    /// The name in reports and in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::StopsAtVisited => "stops-at-visited",
            Self::StartIsGoal => "start-is-goal",
            Self::Rescans => "rescans",
            Self::DirectionFlags => "direction-flags",
            Self::MarksOnPop => "marks-on-pop",
            Self::SwappedCoordinates => "swapped-coordinates",
            Self::KOffByOne => "k-off-by-one",
            Self::ExactlyK => "exactly-k",
            Self::JumpsWalls => "jumps-walls",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::StopsAtVisited => {
                "A ray (the scan from a cell in one direction) ends at the first visited cell, as \
                 if that were a wall. When that cell is in the layer being built, what lies \
                 behind it is reached a move late."
            }
            Self::StartIsGoal => {
                "The goal is recognised only when a move lands on it, so a start that is already \
                 the goal is missed."
            }
            Self::Rescans => {
                "The time grows with k on the same grid: a ray (the scan from a cell in one \
                 direction) runs again over cells that others have covered, up to k steps from \
                 every cell."
            }
            Self::DirectionFlags => {
                "A ray (the scan from a cell in one direction) ends at a cell that another has \
                 entered in the same direction, or along the same axis. That other ray may have \
                 run out sooner than this one would."
            }
            Self::MarksOnPop => {
                "A cell is marked only when it leaves the queue, so it enters once for every best \
                 route to it, and those multiply with each layer."
            }
            Self::SwappedCoordinates => "The start and the goal are read as column, then row.",
            Self::KOffByOne => "The longest move is one cell shorter, or one longer, than k.",
            Self::ExactlyK => "Every move runs its full length, but a move may end sooner.",
            Self::JumpsWalls => "A move passes over a wall and carries on behind it.",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::StopsAtVisited | Self::DirectionFlags => {
                "Keep only each cell's layer (its moves from the start). End a ray from layer L \
                 at a wall or at a cell of layer L or lower, and let it pass over cells of layer \
                 L + 1."
            }
            Self::StartIsGoal => {
                "Give the start distance 0 and print the goal's distance, or compare the two \
                 cells before searching."
            }
            Self::Rescans => {
                "End a ray (break, not continue) at the first cell that takes no more moves than \
                 the ray's origin (<=, not <). That cell's own ray reaches further."
            }
            Self::MarksOnPop => "Mark a cell as it enters the queue, and never queue it again.",
            Self::SwappedCoordinates => {
                "In each pair the first number is the row, even where the statement calls it x."
            }
            Self::KOffByOne => "Try the lengths from 1 to k, both included.",
            Self::ExactlyK => "Queue every new cell along the move, not only the last.",
            Self::JumpsWalls => "End the scan (break, not continue) at a wall.",
        }
    }
}
