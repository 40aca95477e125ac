//! The forms that the mistakes take in real programs.

use super::mistake::Mistake;
use super::run::UNREACHED;

/// One form of a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Fault {
    StopsAtVisited,
    FlagsDirections(Recall),
    FlagsAxes(Recall),
    NeverPrunes,
    /// `<` for `<=`.
    PrunesAtLowerLayers,
    QueuesAgain,
    Idles,
    /// With no pruning either.
    IgnoresK,
    IgnoresKButPrunes,
    SwapsCoordinates,
    RunsOneLess,
    RunsOneMore,
    /// Moves only where all k cells are open.
    RunsAllK,
    /// Moves k cells, or up to a wall.
    SlidesK,
    /// Moves k cells, whatever lies between.
    LeapsK,
    JumpsWalls,
    DepthFirst(Flood),
    Miscounts(Miscount),
    PrintsInfinity,
    DividesRoundingUp,
    DividesRoundingDown,
}

/// Which of the rays that entered a cell it keeps a flag for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Recall {
    Every,
    First,
    Last,
}

/// How a depth-first search is written. One that *improves* visits a cell again by a better route,
/// and would be right if it did not return on meeting the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Flood {
    Recursion,
    ImprovingRecursion,
    Stack,
    ImprovingStack,
    /// Returns when the goal leaves the stack, not when it enters.
    ImprovingStackUntilPop,
}

/// An answer that is off by one, and the special cases that escape it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Miscount {
    pub(super) by: i32,
    pub(super) spares_start: bool,
    pub(super) spares_no_route: bool,
}

/// What a search that misses it answers when the start is the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MissedStart {
    NeverArrives,
    LeavesAndReturns,
    /// Arrives by a move of no cells.
    CountsAMove,
}

impl MissedStart {
    pub(super) const ALL: [Self; 3] =
        [Self::NeverArrives, Self::LeavesAndReturns, Self::CountsAMove];
}

impl Fault {
    /// Every form, with the most usual of each mistake ahead of its others.
    pub(super) fn all() -> Vec<Self> {
        let recalls = [Recall::Every, Recall::First, Recall::Last];
        let floods = [
            Flood::Recursion,
            Flood::ImprovingRecursion,
            Flood::Stack,
            Flood::ImprovingStack,
            Flood::ImprovingStackUntilPop,
        ];
        let mut all = vec![
            Self::StopsAtVisited,
            Self::NeverPrunes,
            Self::PrunesAtLowerLayers,
            Self::QueuesAgain,
            Self::Idles,
            Self::IgnoresK,
            Self::IgnoresKButPrunes,
            Self::SwapsCoordinates,
            Self::RunsOneLess,
            Self::RunsOneMore,
            Self::RunsAllK,
            Self::SlidesK,
            Self::LeapsK,
            Self::JumpsWalls,
            Self::PrintsInfinity,
            Self::DividesRoundingUp,
            Self::DividesRoundingDown,
        ];
        all.extend(recalls.map(Self::FlagsDirections));
        all.extend(recalls.map(Self::FlagsAxes));
        all.extend(floods.map(Self::DepthFirst));
        for (spares_start, spares_no_route) in
            [(false, true), (true, true), (false, false), (true, false)]
        {
            all.extend(
                [1, -1].map(|by| Self::Miscounts(Miscount { by, spares_start, spares_no_route })),
            );
        }
        all
    }

    pub(super) fn mistake(self) -> Mistake {
        match self {
            Self::StopsAtVisited => Mistake::StopsAtVisited,
            Self::FlagsDirections(_) | Self::FlagsAxes(_) => Mistake::DirectionFlags,
            Self::NeverPrunes | Self::PrunesAtLowerLayers => Mistake::Rescans,
            Self::QueuesAgain => Mistake::MarksOnPop,
            Self::Idles => Mistake::IdlesOffTheGrid,
            Self::IgnoresK | Self::IgnoresKButPrunes => Mistake::RaysIgnoreK,
            Self::SwapsCoordinates => Mistake::SwappedCoordinates,
            Self::RunsOneLess | Self::RunsOneMore => Mistake::KOffByOne,
            Self::RunsAllK | Self::SlidesK | Self::LeapsK => Mistake::ExactlyK,
            Self::JumpsWalls => Mistake::JumpsWalls,
            Self::DepthFirst(_) => Mistake::DepthFirst,
            Self::Miscounts(_) => Mistake::AnswerOffByOne,
            Self::PrintsInfinity => Mistake::NoRouteValue,
            Self::DividesRoundingUp | Self::DividesRoundingDown => Mistake::StepsOverK,
        }
    }

    /// Whether its answers depend on the order in which cells are reached.
    pub(super) fn depends_on_order(self) -> bool {
        use Mistake::{DepthFirst, DirectionFlags, StopsAtVisited};
        matches!(self.mistake(), StopsAtVisited | DirectionFlags | DepthFirst)
    }

    /// A few words that tell it from the other forms of its mistake, where a lesson shows several.
    pub(super) fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::NeverPrunes | Self::IgnoresK => "with no pruning",
            Self::PrunesAtLowerLayers => "pruning with < for <=",
            Self::IgnoresKButPrunes => "with pruning",
            Self::RunsOneLess => "up to k - 1 cells",
            Self::RunsOneMore => "up to k + 1 cells",
            _ => return None,
        })
    }

    /// Whether its rays end at a cell of this layer, when they come from one of layer `origin`.
    pub(super) fn prunes(fault: Option<Self>, layer: u32, origin: u32) -> bool {
        match fault {
            Some(Self::StopsAtVisited) => layer != UNREACHED,
            Some(Self::PrunesAtLowerLayers) => layer < origin,
            Some(Self::NeverPrunes | Self::IgnoresK | Self::DepthFirst(_)) => false,
            Some(Self::RunsAllK | Self::SlidesK | Self::LeapsK) => false,
            _ => layer <= origin,
        }
    }

    /// The longest move that it makes under a run limit of `k`.
    pub(super) fn reach(self, k: u64) -> u64 {
        match self {
            Self::RunsOneLess => k - 1,
            Self::RunsOneMore => k.saturating_add(1),
            Self::DividesRoundingUp | Self::DividesRoundingDown => 1,
            _ => k,
        }
    }
}
