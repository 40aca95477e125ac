//! The planner: the one place that picks the searches for a model, and the labels for an index.

use super::board::Board;
use super::hard_headings::without_end_steps;
use super::least_cost::{EndPrices, Prices};
use super::pair::hadlock::Keep;
use super::pair::{Finding, Pair};
use super::subgoals::{Metric, Sample, Subgoals, Tally};
use super::sweep;
use super::trace::Ties;
use crate::cost::Cost;
use crate::model::{Model, Plain};
use crate::query::Wanted;
use crate::{Cell, Diagonals, Grid, Movement, Query, Rule, TurnCost};
use Shortcut::{GreedyProbe, Hadlock};

pub(super) enum Plan<'a> {
    /// The searches on bits.
    Plain(Strategy<'a>),
    /// Hard headings in four directions.
    PricedLoops(Strategy<'a>, Prices),
    /// In eight: the route between the end steps, or the sweep if that doubles back.
    Inner(Box<Query>, sweep::Task<'a>),
    /// Each gets a plan of its own.
    Stages(Vec<Query>),
    Sweep(sweep::Task<'a>),
    General,
    NoRoute,
}

impl<'a> Plan<'a> {
    #[inline(always)]
    pub(super) fn choose(model: Model<'a>, wanted: Wanted, subgoals: &mut [Subgoals; 4]) -> Self {
        let Some(plain) = model.plain() else { return Self::under_rules(model, wanted, subgoals) };
        if wanted != Wanted::Field && model.query.goals().is_empty() {
            return Self::NoRoute;
        }
        // With diagonals hardly two cells of a tile have the same cost, so bits gain nothing.
        if wanted == Wanted::Field
            && model.rule() == Rule::LeastCost
            && model.query.movement.diagonals != Diagonals::Off
            && model.is_memoryless()
            && let Some(model) = model.stepwise()
        {
            // In a maze one cell wide the sweep is at its worst, but no diagonal step is possible.
            let strategy @ Strategy { board, .. } = Strategy::choose(plain, wanted, subgoals);
            if model.model().limit().is_infinite() && board.is_one_cell_wide() {
                let board = Board { diagonals: Diagonals::Off, ..board };
                return Self::Plain(Strategy {
                    board,
                    search: Search::Layers(Ties::Any),
                    ..strategy
                });
            }
            return Self::Sweep(sweep::Task::new(model).in_ticks());
        }
        Self::Plain(Strategy::choose(plain, wanted, subgoals))
    }

    /// Whether the cost by way of a cell is the sum of two fields. If not, it takes the general search.
    pub(super) fn adds_fields(model: Model) -> bool {
        model.is_memoryless()
    }

    /// For a model that is not plain.
    fn under_rules(model: Model<'a>, wanted: Wanted, subgoals: &mut [Subgoals; 4]) -> Self {
        let pair = match (model.query.starts(), model.query.goals()) {
            _ if wanted == Wanted::Field => None,
            (_, []) => return Self::NoRoute,
            (&[start], &[goal]) if start != goal => Some((start, goal)),
            _ => None,
        };
        if pair.is_some_and(|(start, goal)| !model.has_first_and_last_step(start, goal)) {
            return Self::NoRoute;
        }
        let Some(task) = model.stepwise().map(sweep::Task::new) else {
            let stages = model.stages().filter(|_| wanted != Wanted::Field);
            return stages.map_or(Self::General, Self::Stages);
        };
        // Breaking ties gives free turns a price too, which the search by tile needs.
        let relaxed = pair.and(Model { breaks_ties: true, ..model }.plain_but_for_headings());
        match relaxed.map(|plain| Strategy::choose(plain, wanted, subgoals)) {
            Some(
                strategy @ Strategy { search: Search::LeastCost(prices, Granularity::Tile), .. },
            ) => Self::PricedLoops(strategy, prices),
            Some(_) => without_end_steps(model.query)
                .map_or(Self::Sweep(task), |inner| Self::Inner(Box::new(inner), task)),
            None => Self::Sweep(task),
        }
    }
}

/// The costs that the labels of an index can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelKind {
    Steps,
    Legs,
    DiagonalDistance(Diagonals),
}

impl LabelKind {
    /// The labels that give the costs between open cells under these options, if any do.
    #[inline]
    pub(crate) fn of(grid: &Grid, options: &Query) -> Option<Self> {
        let is_plain = |query: &Query| Model::new(grid, query).plain().is_some();
        let as_pair = || options.for_pair(Cell::default(), Cell::default()).with_beside(false);
        let movement = (is_plain(options) || is_plain(&as_pair())).then_some(options.movement)?;
        let longest_move = grid.rows().max(grid.cols()) as u64 - 1;
        match (movement.diagonals(), movement.price(), movement.run_limit().get()) {
            (Diagonals::Off, None, 1) | (Diagonals::Off, Some(TurnCost::ZERO), _) => {
                Some(Self::Steps)
            }
            (Diagonals::Off, None, k) if k >= longest_move => Some(Self::Legs),
            (diagonals, Some(TurnCost::ZERO), _) => Some(Self::DiagonalDistance(diagonals)),
            _ => None,
        }
    }
}

/// A try for one start and one goal, which may leave the answer undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    GreedyProbe,
    Hadlock(Keep),
    Subgoals(Ties),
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
    /// For one start and one goal: two legs are tried first, then these in order, then the search.
    pub shortcuts: Option<&'static [Shortcut]>,
    pub search: Search,
    /// For the search by tile, in place of what the headings cost.
    pub ways_out: Option<&'a EndPrices>,
}

impl<'a> Strategy<'a> {
    #[inline(always)]
    fn choose(plain: Plain<'a>, wanted: Wanted, subgoals: &mut [Subgoals; 4]) -> Self {
        let Model { grid, query, opened, breaks_ties, .. } = plain.model();
        let &Query { ref starts, ref goals, movement, max_moves, max_cost, .. } = query;
        let Movement { run_limit, diagonals, turn_cost, facing, arrive, leave, enter, .. } =
            movement;

        let (starts, goals) = (starts.as_slice(), goals.as_slice());
        let ties = if breaks_ties { Ties::Best } else { Ties::Any };
        let (straight, headed) =
            (diagonals == Diagonals::Off, facing.0 | arrive.0 | leave.0 | enter.0 != 0);
        let limit = max_cost.map_or(Cost::MAX, |bits| Cost::within(f64::from_bits(bits)));
        let (k, max_moves) = (run_limit.on_any_grid(), max_moves.unwrap_or(u32::MAX));
        let mut board = Board { opened, k, max_moves, ..Board::of(grid, diagonals) };
        if turn_cost.is_some() || headed {
            (board.k, board.max_moves) = (1, limit.whole_steps());
        }

        // Free turns only break ties, and in four directions the least rotation between free
        // headings is the fewest turns.
        let free_turns = turn_cost.is_none_or(|price| price == TurnCost::ZERO);
        let counts_moves = turn_cost.is_none() && !headed;
        let counts_steps = free_turns && straight && (ties == Ties::Any || !headed);
        let mut search = if counts_moves || counts_steps {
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

        let is_pair = match (starts, goals, wanted) {
            ([_], [_], Wanted::Cost) => true,
            // The nearest route may head for a wall.
            ([_], &[goal], Wanted::Route) => board.is_open(goal),
            _ => false,
        };
        let subgoals = &mut subgoals[diagonals as usize];
        let has_shortcuts = is_pair && (!headed || free_turns && ties == Ties::Any);
        let by_subgoals = |pays| match (pays, ties) {
            (false, _) => &[][..],
            (true, Ties::Any) => &[Shortcut::Subgoals(Ties::Any)],
            (true, Ties::Best) => &[Shortcut::Subgoals(Ties::Best)],
        };
        let shortcuts = match search {
            // Only the full searches and two legs know of walls that count as open.
            _ if !has_shortcuts || !opened.is_empty() => &[][..],
            Search::LeastCost(..) => by_subgoals(free_turns && subgoals.of(board).can_hold(board)),
            Search::Layers(_) if board.k > 1 && straight && wanted == Wanted::Cost => {
                &[GreedyProbe]
            }
            Search::Layers(_) if board.k > 1 => &[],
            Search::Layers(_) if straight => {
                search = Search::Layers(Ties::Best);
                single_steps(subgoals.of(board), board, wanted, ties)
            }
            // A count needs no tracing, so the layers keep it where walls are dense.
            Search::Layers(_) if wanted == Wanted::Cost => {
                by_subgoals(has_cells_a_subgoal(subgoals.of(board), board, 7))
            }
            Search::Layers(_) => by_subgoals(subgoals.of(board).can_hold(board)),
        };
        let shortcuts = has_shortcuts.then_some(shortcuts);
        Self { board, starts, goals, shortcuts, search, ways_out: None }
    }

    /// The ends, for the shortcuts.
    #[inline(always)]
    pub(super) fn pair(&self) -> Pair<'_> {
        Pair { board: &self.board, start: self.starts[0], goal: self.goals[0] }
    }

    /// What it means that a shortcut has found this least cost.
    #[inline(always)]
    pub(super) fn within_limit(&self, cost: Cost) -> Finding<f64> {
        match &self.search {
            Search::LeastCost(prices, _) if cost > prices.limit => Finding::NoRoute,
            _ => Finding::Found(cost.cells()),
        }
    }

    /// What the subgoals measure routes by.
    pub(super) fn metric(&self) -> Metric {
        match self.search {
            Search::LeastCost(..) => Metric::OCTILE,
            Search::Layers(_) if self.board.diagonals == Diagonals::Off => Metric::MANHATTAN,
            Search::Layers(_) => Metric::CHEBYSHEV,
        }
    }
}

/// The shortcuts for single steps in four directions.
#[inline(always)]
fn single_steps(
    subgoals: &mut Subgoals,
    board: Board,
    wanted: Wanted,
    ties: Ties,
) -> &'static [Shortcut] {
    // A first query pays for the graph, so that must be small.
    const FEW_SUBGOALS: usize = 1 << 16;
    const QUICK: Shortcut = Hadlock(Keep::OneRoute);
    let any_route = wanted == Wanted::Route && ties == Ties::Any;
    if any_route
        && subgoals.sample(board).subgoals <= FEW_SUBGOALS
        && has_cells_a_subgoal(subgoals, board, 16)
    {
        return &[QUICK, Shortcut::Subgoals(Ties::Any)];
    }
    // This is the one choice that follows earlier queries. It changes only the time, since
    // Hadlock's algorithm and the layers give the very same best route.
    match (is_repaid(subgoals, board, wanted), any_route) {
        (true, true) => &[QUICK, Shortcut::Subgoals(Ties::Best)],
        (true, false) => &[Shortcut::Subgoals(Ties::Best)],
        (false, true) => &[QUICK, Hadlock(Keep::EveryRoute)],
        _ if wanted == Wanted::Cost => &[Hadlock(Keep::Nothing)],
        _ => &[Hadlock(Keep::EveryRoute)],
    }
}

/// Whether the grid has so many open cells to a subgoal. The graph pays for each corner of a wall,
/// and a search by tiles for each 8×8 of ground.
#[inline(always)]
fn has_cells_a_subgoal(subgoals: &mut Subgoals, board: Board, cells: usize) -> bool {
    let sample = subgoals.sample(board);
    sample.open_cells / cells >= sample.subgoals && subgoals.can_hold(board)
}

/// Hadlock's algorithm needs no preparation. So the graph waits until it would have saved what it
/// costs, which on ground strewn with small walls is never.
#[inline(always)]
fn is_repaid(subgoals: &mut Subgoals, board: Board, wanted: Wanted) -> bool {
    let (Tally { steps, ground }, tiles) = (subgoals.tally, board.open.len() as u64);
    steps >= 2 * tiles && {
        // What it takes to make the graph and to search it, in steps: for tiles, and for subgoals.
        let Sample { subgoals: count, in_a_hundred_tiles, .. } = subgoals.sample(board);
        let making = 2 * tiles + 4 * count as u64;
        // A route goes over the subgoals once more, for its turns.
        let each = if wanted == Wanted::Cost { 3 } else { 8 };
        let searching = (750 + each * in_a_hundred_tiles as u64).saturating_mul(ground) / 1000;
        steps >= making + searching && subgoals.can_hold(board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generated, Recipe};
    use crate::{Direction, RunLimit};

    fn across(family: Family) -> (Grid, Query) {
        let Generated { grid, start, goal } = Recipe::new(family, 41, 41).generate().unwrap();
        (grid, Query::between(start, goal).with_run_limit(RunLimit::ONE))
    }

    #[test]
    fn each_rule_gets_its_search() {
        let (mut grid, query) = across(Family::Open);
        let right = query.clone().with_movement(Movement::new().with_leave([Direction::Right]));
        let plan = |grid, query| {
            Plan::choose(
                Model { breaks_ties: true, ..Model::new(grid, query) },
                Wanted::Route,
                &mut Default::default(),
            )
        };
        let plain = grid.clone();
        assert!(matches!(plan(&plain, &right), Plan::PricedLoops(..)));
        for (diagonals, by) in
            [(Diagonals::Off, Granularity::Tile), (Diagonals::Clear, Granularity::Cell)]
        {
            let movement = Movement::new().with_turn_cost(TurnCost::new(2.0).ok());
            let priced = query.clone().with_movement(movement.with_diagonals(diagonals));
            let Plan::Plain(strategy) =
                Plan::choose(Model::new(&plain, &priced), Wanted::Cost, &mut Default::default())
            else {
                panic!()
            };
            assert!(matches!(strategy.search, Search::LeastCost(_, taken) if taken == by));
        }
        let slanting =
            right.clone().with_movement(right.movement().with_diagonals(Diagonals::Clear));
        assert!(matches!(plan(&plain, &slanting), Plan::Inner(..)));
        let (maze, from) = across(Family::Maze);
        let from =
            from.with_movement(slanting.movement().with_leave([]).with_turn_cost(TurnCost::ZERO));
        let field =
            |grid| Plan::choose(Model::new(grid, &from), Wanted::Field, &mut Default::default());
        assert!(matches!((field(&plain), field(&maze)), (Plan::Sweep(_), Plan::Plain(_))));
        grid.set_weight(Cell::new(1, 1), 2.0).unwrap();
        assert!([&query, &right].iter().all(|query| matches!(plan(&grid, query), Plan::Sweep(_))));
        // The property tests reach the general search in this way.
        let by_way_of_start = query.clone().with_via(query.starts().to_vec());
        assert!(matches!(plan(&plain, &by_way_of_start), Plan::General));
        let any = Model::new(&plain, &by_way_of_start);
        assert!(matches!(
            Plan::choose(any, Wanted::Route, &mut Default::default()),
            Plan::Stages(_)
        ));
    }
}
