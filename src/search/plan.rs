//! The planner: the one place that picks the searches for a model.

use super::board::Board;
use super::least_cost::task::Prices;
use super::pair::ends::Pair;
use super::sweep;
use super::trace::Ties;
use crate::cost::Cost;
use crate::model::{Model, Plain};
use crate::{Cell, Diagonals, Movement, Query, Rule, TurnCost};

pub(super) enum Plan<'a> {
    /// The searches on bits.
    Plain(Strategy<'a>),
    Sweep(sweep::Task<'a>),
    General,
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub(super) fn choose(model: Model<'a>, wanted: Wanted) -> Self {
        if wanted != Wanted::Field && model.query.goals().is_empty() {
            return Self::General;
        }
        let Some(plain) = model.plain() else {
            return model
                .stepwise()
                .map_or(Self::General, |model| Self::Sweep(sweep::Task::new(model)));
        };
        // With diagonals hardly two cells of a tile have the same cost, so bits gain nothing.
        if wanted == Wanted::Field
            && model.rule() == Rule::LeastCost
            && model.query.movement.diagonals != Diagonals::Off
            && model.is_memoryless()
            && let Some(model) = model.stepwise()
        {
            return Self::Sweep(sweep::Task::new(model).in_ticks());
        }
        Self::Plain(Strategy::choose(plain, wanted))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Cost,
    Route,
    Field,
}

/// A try for one start and one goal, which may leave the answer undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    TwoLegs,
    GreedyProbe,
    Hadlock,
    /// As `Hadlock`, handing over to jump points where those pay.
    HadlockOrJumps,
    /// Jump points with diagonals, once the search has repaid their table.
    Jumps,
}

/// A search that always gives the answer.
#[derive(Clone, Copy, Debug)]
pub(super) enum Search {
    /// The cost is the number of a layer.
    Layers(Ties),
    LeastCost(Prices, Granularity),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Granularity {
    Tile,
    Cell,
}

#[derive(Clone, Copy)]
pub(super) struct Strategy<'a> {
    pub board: Board<'a>,
    pub starts: &'a [Cell],
    pub goals: &'a [Cell],
    /// Tried in order, before the search. There are some only if the ends make a [`Pair`].
    pub shortcuts: &'static [Shortcut],
    pub search: Search,
    /// Whether a route may end short of the goals.
    pub nearest: bool,
}

impl<'a> Strategy<'a> {
    #[inline(always)]
    pub(super) fn choose(plain: Plain<'a>, wanted: Wanted) -> Self {
        use Shortcut::{GreedyProbe, Hadlock, HadlockOrJumps, Jumps, TwoLegs};

        let Model { grid, query, opened, breaks_ties, .. } = plain.model();
        let &Query { ref starts, ref goals, movement, max_moves, max_cost, nearest, .. } = query;
        let Movement { run_limit, diagonals, turn_cost, facing, arrive, .. } = movement;

        let (starts, goals) = (starts.as_slice(), goals.as_slice());
        let ties = if breaks_ties { Ties::Best } else { Ties::Any };
        let (straight, headed) =
            (diagonals == Diagonals::Off, !facing.is_empty() || !arrive.is_empty());
        let limit = max_cost.map_or(Cost::MAX, |bits| Cost::within(f64::from_bits(bits)));
        let mut board = Board {
            tiling: grid.tiling(),
            open: grid.tiles(),
            stamp: grid.stamp(),
            opened,
            diagonals,
            k: run_limit.on_any_grid(),
            max_moves: max_moves.unwrap_or(u32::MAX),
        };

        // Free turns only break ties, and in four directions the least rotation between free
        // headings is the fewest turns.
        let free_turns = turn_cost.is_none_or(|price| price == TurnCost::ZERO);
        let search = if turn_cost.is_none() && !headed {
            Search::Layers(ties)
        } else if free_turns && straight && (ties == Ties::Any || !headed) {
            (board.k, board.max_moves) = (1, limit.whole_steps());
            Search::Layers(ties)
        } else {
            let eighth_turn = match ties {
                Ties::Best if free_turns => Prices::TIE_BREAK,
                _ => Cost::of_turn(turn_cost.unwrap_or_default(), 45),
            };
            let by_tile = straight && (wanted != Wanted::Field || arrive.is_empty());
            let granularity = if by_tile { Granularity::Tile } else { Granularity::Cell };
            Search::LeastCost(Prices { eighth_turn, facing, arrive, limit }, granularity)
        };

        let is_pair = matches!((starts, goals), ([_], &[goal]) if wanted != Wanted::Field && board.is_open(goal));
        // Only the full searches and two legs know of walls that count as open.
        let plain = straight && board.opened.is_empty();
        let single_steps = plain && board.k == 1;
        let uncut = diagonals == Diagonals::Clear && board.opened.is_empty();
        let shortcuts: &[Shortcut] = match search {
            _ if !is_pair => &[],
            Search::Layers(Ties::Any) if single_steps => &[TwoLegs, HadlockOrJumps],
            Search::Layers(Ties::Best) if single_steps => &[TwoLegs, Hadlock],
            Search::Layers(_) if plain && wanted == Wanted::Cost => &[TwoLegs, GreedyProbe],
            Search::Layers(Ties::Any) if uncut && board.k == 1 => &[TwoLegs, Jumps],
            Search::Layers(_) => &[TwoLegs],
            Search::LeastCost(..) if uncut && free_turns && ties == Ties::Any => &[TwoLegs, Jumps],
            Search::LeastCost(..) if headed => &[],
            Search::LeastCost(..) => &[TwoLegs],
        };
        Self {
            board,
            starts,
            goals,
            shortcuts,
            search,
            nearest: nearest && wanted == Wanted::Route,
        }
    }

    /// The ends, for a shortcut.
    #[inline]
    pub(super) fn pair(&self) -> Pair<'_> {
        Pair { board: &self.board, start: self.starts[0], goal: self.goals[0] }
    }
}
