//! The mistakes' names, causes, mends and counterexamples.

use std::fmt;

use crate::format::Case;
use crate::{Cell, Grid, RunLimit};

/// A known way to get the problem wrong.
///
/// Its texts call the scan from a cell in one direction a *ray*. Their wording may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mistake {
    /// A ray ends at any visited cell.
    StopsAtVisited,
    /// The goal is looked for only among new cells.
    StartIsGoal,
    /// Rays are not pruned, so the time grows with k.
    Rescans,
    /// A ray ends at a cell that another entered the same way.
    DirectionFlags,
    /// A cell is queued once for each best route to it.
    MarksOnPop,
    /// The ends are read as column, then row.
    SwappedCoordinates,
    /// A move runs up to k - 1 cells, or k + 1.
    KOffByOne,
    /// A move cannot end early.
    ExactlyK,
    /// A move passes over walls.
    JumpsWalls,
    /// The search is depth first, and keeps the first route that it finds.
    DepthFirst,
    /// Every route's count is one too high, or one too low.
    AnswerOffByOne,
    /// Something other than -1 is printed for no route.
    NoRouteValue,
    /// Single steps are counted and divided by k.
    StepsOverK,
    /// A ray that leaves the grid counts on to k.
    IdlesOffTheGrid,
    /// A ray runs on to the wall, however small k is.
    RaysIgnoreK,
}

impl Mistake {
    /// Every mistake, in an order for teaching: the three commonest come first.
    pub const ALL: &[Self] = &[
        Self::StopsAtVisited,
        Self::StartIsGoal,
        Self::Rescans,
        Self::DirectionFlags,
        Self::MarksOnPop,
        Self::SwappedCoordinates,
        Self::KOffByOne,
        Self::ExactlyK,
        Self::JumpsWalls,
        Self::DepthFirst,
        Self::AnswerOffByOne,
        Self::NoRouteValue,
        Self::StepsOverK,
        Self::IdlesOffTheGrid,
        Self::RaysIgnoreK,
    ];

    /// The name that `dashgrid check` reports, such as `stops-at-visited`. It never changes.
    pub const fn name(self) -> &'static str {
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
            Self::DepthFirst => "depth-first",
            Self::AnswerOffByOne => "answer-off-by-one",
            Self::NoRouteValue => "no-route-value",
            Self::StepsOverK => "steps-over-k",
            Self::IdlesOffTheGrid => "idles-off-the-grid",
            Self::RaysIgnoreK => "rays-ignore-k",
        }
    }

    /// Whether the answers stay right, so that the mistake shows only in the
    /// [work](super::Run::work).
    pub const fn is_only_slow(self) -> bool {
        matches!(self, Self::Rescans | Self::MarksOnPop | Self::IdlesOffTheGrid | Self::RaysIgnoreK)
    }

    /// What goes wrong, in a sentence or two.
    pub const fn cause(self) -> &'static str {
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
                "A cell enters the queue once for every best route to it, and those multiply with \
                 each layer. Either it is marked only when it leaves the queue, or it is queued \
                 again when a route merely equals its best."
            }
            Self::SwappedCoordinates => {
                "The start and the goal are read as column, then row. So the search begins and \
                 ends at their mirror images in the diagonal, which may be walls or off the grid."
            }
            Self::KOffByOne => "The longest move is one cell shorter, or one longer, than k.",
            Self::ExactlyK => "Every move runs its full length, but a move may end sooner.",
            Self::JumpsWalls => "A move passes over a wall and carries on behind it.",
            Self::DepthFirst => {
                "The search goes on from the newest cell, by recursion or with a stack, and keeps \
                 the first route that it finds. That need not be the best."
            }
            Self::AnswerOffByOne => {
                "The search is right, but wherever there is a route the number printed is one too \
                 high, or one too low."
            }
            Self::NoRouteValue => {
                "The search is right, but with no route it prints something other than -1, such as \
                 the value that stands for \"not reached\"."
            }
            Self::StepsOverK => {
                "Single steps are counted and divided by k, as if a move could bend. Every turn \
                 begins a new move, and the shortest route need not have the fewest moves."
            }
            Self::IdlesOffTheGrid => {
                "A ray (the scan from a cell in one direction) that leaves the grid goes on \
                 counting to k. On a thin grid every cell is beside the edge, and wastes k steps."
            }
            Self::RaysIgnoreK => {
                "A ray (the scan from a cell in one direction) runs on to the wall, and k only \
                 decides which of its cells count. So even at k = 1 each cell scans its whole row \
                 and column."
            }
        }
    }

    /// How to put it right, in a sentence or two.
    pub const fn mend(self) -> &'static str {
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
            Self::MarksOnPop => {
                "Mark a cell as it enters the queue, and queue only cells that have no mark. A ray \
                 passes over a marked cell of the next layer without queueing it."
            }
            Self::SwappedCoordinates => {
                "In each pair the first number is the row, even where the statement calls it x."
            }
            Self::KOffByOne => "Try the lengths from 1 to k, both included.",
            Self::ExactlyK => "Queue every new cell along the move, not only the last.",
            Self::JumpsWalls => "End the scan (break, not continue) at a wall.",
            Self::DepthFirst => {
                "Search breadth first: keep the cells in a queue and take the oldest, so that each \
                 layer is finished before the next."
            }
            Self::AnswerOffByOne => {
                "Count moves, not cells: the start takes 0. If 1 marks the start as visited, take \
                 1 off when printing, and only then."
            }
            Self::NoRouteValue => "Print -1 when the search ends without reaching the goal.",
            Self::StepsOverK => {
                "Search over moves: from each cell, queue every cell up to k away in a straight \
                 line, at one move more."
            }
            Self::IdlesOffTheGrid => {
                "End the ray (break, not continue) at the first step off the grid: it never comes \
                 back."
            }
            Self::RaysIgnoreK => {
                "Test k in the loop's condition, so that a ray ends after k cells. End it also at \
                 the first cell that takes no more moves than the ray's origin."
            }
        }
    }

    /// A case on which [`Model::of`](super::Model::of) this mistake, and each of its other
    /// [forms](super::Model::forms), gives a wrong number. It has as few cells as any whose ends
    /// differ. For a mistake that [is only slow](Self::is_only_slow), it is a small case on which
    /// they do several times the work.
    pub fn counterexample(self) -> Case {
        match self {
            Self::StopsAtVisited => case("..# ...", 2, (0, 0), (1, 2)),
            Self::StartIsGoal => case(".", 1, (0, 0), (0, 0)),
            Self::Rescans => {
                let rows = "........ ".repeat(6) + ".......# ......#.";
                case(&rows, 8, (0, 0), (7, 7))
            }
            Self::DirectionFlags => case("...#. #....", 2, (0, 0), (0, 4)),
            Self::MarksOnPop => case(&"...... ".repeat(6), 1, (0, 0), (5, 5)),
            Self::SwappedCoordinates => case(".#. ... ...", 1, (0, 2), (0, 0)),
            Self::KOffByOne => case("...", 1, (0, 0), (0, 2)),
            Self::AnswerOffByOne => case("..", 1, (0, 0), (0, 1)),
            Self::ExactlyK => case("..", 2, (0, 0), (0, 1)),
            Self::JumpsWalls => case(".#.", 2, (0, 0), (0, 2)),
            Self::DepthFirst => case("...", 2, (0, 0), (0, 2)),
            Self::NoRouteValue => case(".#.", 1, (0, 0), (0, 2)),
            Self::StepsOverK => case(".. ..", 2, (0, 0), (1, 1)),
            Self::IdlesOffTheGrid => case("........", 20, (0, 0), (0, 7)),
            Self::RaysIgnoreK => case(&"......... ".repeat(9), 1, (0, 0), (8, 8)),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn case(rows: &str, k: u64, start: (usize, usize), goal: (usize, usize)) -> Case {
    let rows = rows.split_whitespace().map(|row| Vec::from_iter(row.chars().map(|c| c == '.')));
    let grid = Grid::from_rows(rows).expect("the rows are equally long");
    let [start, goal] = [start, goal].map(|(row, col)| Cell::new(row, col));
    Case::new(grid, RunLimit::new(k).expect("k is at least 1"), start, goal)
}
