//! Carries out a strategy whose search is by layers.

use super::backend::Cpu;
use super::layers::bidirectional::Bidirectional;
use super::layers::field_builder::FieldBuilder;
use super::layers::fill_field::FillField;
use super::layers::search::{LayerSearch, NextLayer};
use super::monitor::GoalFlood;
use super::nearest;
use super::pair::ends::{Finding, Pair};
use super::pair::greedy_probe::GreedyProbe;
use super::pair::hadlock::{CountSteps, Hadlock, Keep};
use super::pair::jump_points::JumpPoints;
use super::pair::jump_points::metric::{Chebyshev, Manhattan};
use super::pair::two_legs;
use super::plan::{Shortcut, Strategy};
use super::scratch::cell_set::CellSet;
use super::tile::TileCells;
use super::trace::{Rounds, Ties, Tracer};
use crate::grid::tiling::SIDE;
use crate::{Cell, Field, Movement};

/// The working memory of each search. None is allocated before its first use.
#[derive(Debug, Default)]
pub(super) struct ByMoves {
    from_starts: LayerSearch,
    from_goals: LayerSearch,
    next: NextLayer,
    goals: CellSet,
    flood: GoalFlood,
    field: FieldBuilder,
    probe: GreedyProbe,
    hadlock: Hadlock,
    jumps: JumpPoints,
    pub tracer: Tracer,
}

/// Which search found the fewest single steps.
enum Counted {
    ByRounds,
    ByJumps,
}

impl ByMoves {
    #[inline]
    pub(super) fn count(&mut self, cpu: Cpu, strategy: &Strategy) -> Option<u32> {
        for &shortcut in strategy.shortcuts {
            match self.try_count(cpu, shortcut, &strategy.pair()) {
                Finding::Found(moves) => return Some(moves),
                Finding::NoRoute => return None,
                Finding::Undecided => {}
            }
        }
        let Self { from_starts, from_goals, next, .. } = self;
        let (board, ends) = (strategy.board, [strategy.starts, strategy.goals]);
        let moves =
            cpu.run(Bidirectional { board, ends, searches: [from_starts, from_goals], next });
        let tiles = from_starts.seen.occupied_tiles() + from_goals.seen.occupied_tiles();
        self.count_towards_jumps(strategy, tiles);
        moves
    }

    /// Cells from a start to a goal, or to the nearest cell, with straight lines between them.
    pub(super) fn route(&mut self, cpu: Cpu, strategy: &Strategy, ties: Ties) -> Option<Vec<Cell>> {
        for &shortcut in strategy.shortcuts {
            match self.try_route(cpu, shortcut, &strategy.pair(), ties) {
                Finding::Found(stops) => return Some(stops),
                Finding::NoRoute if !strategy.nearest => return None,
                Finding::NoRoute | Finding::Undecided => {}
            }
        }
        let Strategy { board, goals, .. } = *strategy;
        let found = self.fill_field(cpu, strategy, Some(goals));
        self.count_towards_jumps(strategy, self.from_starts.seen.occupied_tiles());
        let field = self.field.view(board.tiling);
        let ends = if found {
            Vec::from_iter(goals.iter().copied().filter(|&goal| field.moves(goal).is_some()))
        } else if strategy.nearest {
            let reached: Vec<TileCells> = self.from_starts.seen.by_tile().collect();
            let mut closest = nearest::cells(board.tiling, reached, goals);
            let fewest = closest.iter().map(|&cell| field.moves(cell)).min()?;
            closest.retain(|&cell| field.moves(cell) == fewest);
            closest
        } else {
            return None;
        };
        Some(self.tracer.through_field(cpu, field, board.k, &ends, ties))
    }

    pub(super) fn field(&mut self, cpu: Cpu, strategy: &Strategy, movement: Movement) -> Field {
        self.fill_field(cpu, strategy, None);
        self.field.take(strategy.board.tiling, strategy.starts, movement)
    }

    #[inline]
    fn try_count(&mut self, cpu: Cpu, shortcut: Shortcut, pair: &Pair) -> Finding<u32> {
        let bound = pair.lower_bound();
        match shortcut {
            _ if bound > pair.board.max_moves => Finding::NoRoute,
            Shortcut::TwoLegs => {
                Finding::or_undecided(two_legs::corner_of_fewest_moves(pair).map(|_| bound))
            }
            Shortcut::GreedyProbe => cpu.run_plain(
                #[inline(always)]
                || {
                    let meets = self.probe.meets_lower_bound(*pair, &mut self.from_starts.seen);
                    Finding::or_undecided(meets.then_some(bound))
                },
            ),
            _ => self.single_steps(cpu, shortcut, pair, Keep::Nothing).map(|(steps, _)| steps),
        }
    }

    fn try_route(
        &mut self,
        cpu: Cpu,
        shortcut: Shortcut,
        pair: &Pair,
        ties: Ties,
    ) -> Finding<Vec<Cell>> {
        let keep = if ties == Ties::Any { Keep::OneRoute } else { Keep::EveryRoute };
        match shortcut {
            _ if pair.lower_bound() > pair.board.max_moves => Finding::NoRoute,
            Shortcut::TwoLegs => Finding::or_undecided(two_legs::corner_of_fewest_moves(pair))
                .map(|corner| vec![pair.start, corner, pair.goal]),
            _ => self.single_steps(cpu, shortcut, pair, keep).map(|(_, by)| match by {
                Counted::ByJumps => self.jumps.corners.clone(),
                Counted::ByRounds => {
                    let (seen, odd) = (self.hadlock.seen.tiles(), self.hadlock.odd_rounds.tiles());
                    let (tiling, Pair { start, goal, .. }) = (pair.board.tiling, *pair);
                    self.tracer.through_rounds(cpu, Rounds { tiling, start, goal, seen, odd })
                }
            }),
        }
    }

    fn single_steps(
        &mut self,
        cpu: Cpu,
        shortcut: Shortcut,
        pair: &Pair,
        keep: Keep,
    ) -> Finding<(u32, Counted)> {
        let (Self { flood, hadlock, jumps, .. }, ends) = (self, ([pair.start], [pair.goal]));
        let by_jumps = |steps: Option<u32>| {
            steps.map_or(Finding::NoRoute, |steps| Finding::Found((steps, Counted::ByJumps)))
        };
        if shortcut == Shortcut::Jumps {
            return match jumps.table.beats_tiles(pair.board, 0) {
                true => by_jumps(jumps.find::<Chebyshev>(cpu, pair, pair.board.max_moves, flood)),
                false => Finding::Undecided,
            };
        }
        let mut rival = |steps| jumps.table.beats_tiles(pair.board, steps);
        let rival = (shortcut == Shortcut::HadlockOrJumps).then_some(&mut rival as _);
        let mut monitor = flood.monitor(cpu, pair.board, &ends.0, &ends.1).with_rival(rival);
        let finding =
            cpu.run(CountSteps { pair: *pair, keep, monitor: &mut monitor, memory: hadlock });
        if !monitor.handed_over {
            return finding.map(|steps| (steps, Counted::ByRounds));
        }
        by_jumps(jumps.find::<Manhattan>(cpu, pair, pair.board.max_moves, flood))
    }

    /// Counts the layers just grown towards the table of jump points, if that could have served.
    fn count_towards_jumps(&mut self, strategy: &Strategy, tiles: usize) {
        let jumping = [Shortcut::HadlockOrJumps, Shortcut::Jumps];
        if strategy.shortcuts.iter().any(|shortcut| jumping.contains(shortcut)) {
            // At k = 1, so many layers cross each tile.
            self.jumps.table.is_repaid(&strategy.board, SIDE * tiles);
        }
    }

    /// Records the layers up to the first that has one of `until`, and tells whether any has.
    fn fill_field(&mut self, cpu: Cpu, strategy: &Strategy, until: Option<&[Cell]>) -> bool {
        let Self { from_starts: search, next, goals, flood, field, .. } = self;
        let Strategy { board, starts, nearest, .. } = *strategy;
        let monitor = flood.monitor(cpu, &board, starts, until.filter(|_| !nearest).unwrap_or(&[]));
        let goals = until.map(|cells| {
            goals.reset_to(board.tiling, cells);
            &*goals
        });
        cpu.run(FillField { board, starts, goals, monitor, search, next, field })
    }
}

#[cfg(test)]
mod tests;
