//! Carries out the planner's strategy for a plain model, and owns its searches' working memory.

use super::backend::Cpu;
use super::layers::field_builder::FieldBuilder;
use super::layers::{Bidirectional, FillField, LayerSearch, NextLayer};
use super::least_cost::by_cell::ByCell;
use super::least_cost::by_tile::ByTile;
use super::least_cost::{Arrival, Prices, Target, Task};
use super::monitor::GoalFlood;
use super::pair::greedy_probe::GreedyProbe;
use super::pair::hadlock::{CountSteps, Hadlock, Keep};
use super::pair::{Finding, Pair, two_legs};
use super::plan::{Granularity, Search, Shortcut, Strategy};
use super::scratch::cell_set::CellSet;
use super::scratch::per_tile::TileRecords;
use super::subgoals::Subgoals;
use super::trace::{Rounds, Tracer};
use crate::field::table::TileCosts;
use crate::grid::tiling::SIDE;
use crate::room;
use crate::{Cell, Field, Query};

/// No search allocates before its first use.
#[derive(Debug, Default)]
pub(super) struct PlainSearches {
    /// For each rule for diagonals.
    pub subgoals: [Subgoals; 4],
    pub tracer: Tracer,
    goals: CellSet,
    flood: GoalFlood,
    from_starts: LayerSearch,
    from_goals: LayerSearch,
    next: NextLayer,
    field: FieldBuilder,
    probe: GreedyProbe,
    hadlock: Hadlock,
    by_tile: ByTile,
    by_cell: ByCell,
}

impl PlainSearches {
    #[inline(always)]
    pub(super) fn cost(&mut self, cpu: Cpu, strategy: &Strategy) -> Option<f64> {
        match (self.try_shortcuts(cpu, strategy, None), &strategy.search) {
            (Finding::Found(cost), _) => Some(cost),
            (Finding::NoRoute, _) => None,
            (Finding::Undecided, Search::Layers(_)) => {
                let Self { from_starts, from_goals, next, .. } = self;
                let (board, ends) = (strategy.board, [strategy.starts, strategy.goals]);
                let searches = [&mut *from_starts, from_goals];
                let moves = cpu.run(Bidirectional { board, ends, searches, next });
                let tiles = from_starts.seen.occupied_tiles() + from_goals.seen.occupied_tiles();
                self.count_layers(strategy, tiles);
                moves.map(f64::from)
            }
            (Finding::Undecided, &Search::LeastCost(prices, by)) => {
                Some(self.least_cost(cpu, strategy, (prices, by), None)?.cost.cells())
            }
        }
    }

    /// Cells from a start to a goal, with straight lines between them.
    pub(super) fn route(&mut self, cpu: Cpu, strategy: &Strategy) -> Option<Vec<Cell>> {
        let mut corners = Vec::new();
        match self.try_shortcuts(cpu, strategy, Some(&mut corners)) {
            Finding::Found(_) => return Some(corners),
            Finding::NoRoute => return None,
            Finding::Undecided => {}
        }
        let (board, mut goals) = (strategy.board, room::copy(strategy.goals));
        goals.retain(|&goal| board.is_open(goal));
        let strategy = &Strategy { goals: (!goals.is_empty()).then_some(&goals)?, ..*strategy };
        match strategy.search {
            Search::Layers(ties) => {
                let found = self.fill_field(cpu, strategy, &goals);
                self.count_layers(strategy, self.from_starts.seen.occupied_tiles());
                let field = self.field.view(board.tiling);
                goals.retain(|&goal| field.moves(goal).is_some());
                found.then(|| self.tracer.through_field(cpu, field, board.k, &goals, ties))
            }
            Search::LeastCost(prices, by) => {
                let end = self.least_cost(cpu, strategy, (prices, by), None)?;
                Some(match by {
                    Granularity::Tile => self.by_tile.corners(board.tiling, end),
                    Granularity::Cell => self.by_cell.corners(board.tiling, end),
                })
            }
        }
    }

    #[inline(always)]
    pub(super) fn layers(&mut self, cpu: Cpu, strategy: &Strategy, query: &Query) -> Field {
        self.fill_field(cpu, strategy, &[]);
        self.field.take(strategy.board.tiling, query)
    }

    /// Searches for the cheapest goal or, given a table, fills that with the cost of every cell.
    pub(super) fn least_cost(
        &mut self,
        cpu: Cpu,
        &Strategy { ref board, starts, goals, ways_out, .. }: &Strategy,
        (prices, granularity): (Prices, Granularity),
        table: Option<&mut TileRecords<TileCosts>>,
    ) -> Option<Arrival> {
        let goals = if table.is_some() { &[] } else { goals };
        let monitor = &mut self.flood.monitor(cpu, board, starts, goals);
        let target = table.map(Target::Field).unwrap_or_else(|| {
            self.goals.reset_to(board.tiling, goals);
            Target::Goals { goals: &self.goals, only: (goals.len() == 1).then(|| goals[0]) }
        });
        let task = Task { board: *board, prices, ways_out, starts, target };
        match granularity {
            Granularity::Tile if board.opened.is_empty() => cpu.run_scalar(
                #[inline(always)]
                || self.by_tile.search(Task { board: board.without_opened(), ..task }, monitor),
            ),
            Granularity::Tile => cpu.run_scalar(
                #[inline(always)]
                || self.by_tile.search(task, monitor),
            ),
            Granularity::Cell => cpu.run_scalar(
                #[inline(always)]
                || self.by_cell.search(task, monitor),
            ),
        }
    }

    /// The cost that the first shortcut to decide has found. It writes the route's `corners`.
    #[inline(always)]
    fn try_shortcuts(
        &mut self,
        cpu: Cpu,
        strategy: &Strategy,
        mut corners: Option<&mut Vec<Cell>>,
    ) -> Finding<f64> {
        let Some(shortcuts) = strategy.shortcuts else { return Finding::Undecided };
        let pair @ Pair { board, start, goal } = strategy.pair();
        let bound = pair.lower_bound();
        if bound > board.max_moves {
            return Finding::NoRoute;
        } else if let Some(corner) = two_legs(&pair) {
            corners.into_iter().for_each(|corners| *corners = vec![start, corner, goal]);
            return match &strategy.search {
                Search::Layers(_) => Finding::Found(bound.into()),
                Search::LeastCost(prices, _) => {
                    strategy.within_limit(prices.of_two_legs([start, corner, goal]))
                }
            };
        }
        for &shortcut in shortcuts {
            match self.try_shortcut(cpu, strategy, shortcut, corners.as_deref_mut()) {
                Finding::Undecided => {}
                finding => return finding,
            }
        }
        Finding::Undecided
    }

    /// If it were inlined, every query would set up every shortcut.
    #[inline(never)]
    fn try_shortcut(
        &mut self,
        cpu: Cpu,
        strategy: &Strategy,
        shortcut: Shortcut,
        corners: Option<&mut Vec<Cell>>,
    ) -> Finding<f64> {
        let pair = strategy.pair();
        match shortcut {
            Shortcut::GreedyProbe => {
                let moves = cpu.run_scalar(
                    #[inline(always)]
                    || self.probe.moves(pair, &mut self.from_starts.seen),
                );
                moves.map_or(Finding::Undecided, |moves| Finding::Found(moves.into()))
            }
            Shortcut::Hadlock(keep) => self.count_detours(cpu, pair, keep, corners),
            Shortcut::Subgoals(ties) => self.subgoals[pair.board.diagonals as usize]
                .find(cpu, (pair, strategy.metric(), ties), &mut self.flood, corners)
                .and_then(|cost| strategy.within_limit(cost)),
        }
    }

    #[inline(always)]
    fn count_detours(
        &mut self,
        cpu: Cpu,
        pair @ Pair { board, start, goal }: Pair,
        keep: Keep,
        corners: Option<&mut Vec<Cell>>,
    ) -> Finding<f64> {
        let (starts, goals) = ([start], [goal]);
        let monitor = &mut self.flood.monitor(cpu, board, &starts, &goals);
        let finding = cpu.run(CountSteps { pair, keep, monitor, memory: &mut self.hadlock });
        if keep != Keep::OneRoute {
            let tally = &mut self.subgoals[board.diagonals as usize].tally;
            tally.steps += monitor.steps as u64;
            tally.ground += self.hadlock.seen.occupied_tiles() as u64;
        }
        finding.and_then(|steps| {
            if let Some(corners) = corners {
                let (seen, odd) = (self.hadlock.seen.tiles(), self.hadlock.odd_rounds.tiles());
                let rounds = Rounds { tiling: board.tiling, start, goal, seen, odd };
                *corners = self.tracer.through_rounds(cpu, rounds);
            }
            Finding::Found(steps.into())
        })
    }

    /// Counts the tiles of layers that were grown because Hadlock's algorithm gave up.
    fn count_layers(&mut self, strategy: &Strategy, tiles: usize) {
        if let Some([.., Shortcut::Hadlock(_)]) = strategy.shortcuts {
            // At k = 1, so many layers cross each tile.
            self.subgoals[strategy.board.diagonals as usize].tally.steps += (SIDE * tiles) as u64;
        }
    }

    /// Records the layers up to the first that has one of `until`, and tells whether any has.
    fn fill_field(&mut self, cpu: Cpu, strategy: &Strategy, until: &[Cell]) -> bool {
        let Self { from_starts: search, next, goals, flood, field, .. } = self;
        let Strategy { board, starts, .. } = *strategy;
        let monitor = flood.monitor(cpu, &board, starts, until);
        let goals = (!until.is_empty()).then(|| {
            goals.reset_to(board.tiling, until);
            &*goals
        });
        cpu.run(FillField { board, starts, goals, monitor, search, next, field })
    }
}
