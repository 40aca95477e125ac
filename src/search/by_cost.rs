//! Carries out a strategy whose search is for the least cost.

use super::backend::Cpu;
use super::least_cost::by_cell::ByCell;
use super::least_cost::by_tile::ByTile;
use super::least_cost::task::{Arrival, Prices, Target, Task};
use super::monitor::{GoalFlood, Monitor};
use super::pair::ends::Pair;
use super::pair::jump_points::JumpPoints;
use super::pair::jump_points::metric::Octile;
use super::pair::two_legs;
use super::plan::{Granularity, Shortcut, Strategy};
use super::scratch::cell_set::CellSet;
use super::scratch::tile_records::TileRecords;
use crate::Cell;
use crate::cost::Cost;
use crate::field::costs::TileCosts;

/// The working memory of each search. None is allocated before its first use.
#[derive(Debug, Default)]
pub(super) struct ByCost {
    searches: Searches,
    jumps: JumpPoints,
    goals: CellSet,
    flood: GoalFlood,
}

/// A strategy, with the parts of its search.
#[derive(Clone, Copy)]
pub(super) struct Priced<'a> {
    pub cpu: Cpu,
    pub strategy: Strategy<'a>,
    pub prices: Prices,
    pub granularity: Granularity,
}

/// Which search found the least cost, with what it needs to give the route.
enum Found {
    TwoLegs(Cell),
    Jumps,
    Search(Arrival),
}

impl ByCost {
    pub(super) fn cost(&mut self, priced: &Priced) -> Option<Cost> {
        Some(self.find(priced, priced.strategy.goals)?.0)
    }

    /// The corners of a route to a goal.
    pub(super) fn route(&mut self, priced: &Priced) -> Option<Vec<Cell>> {
        let Strategy { board, starts, goals, .. } = priced.strategy;
        let goals = Vec::from_iter(goals.iter().copied().filter(|&goal| board.is_open(goal)));
        let (_, found) = self.find(priced, (!goals.is_empty()).then_some(&goals)?)?;
        Some(match (found, priced.granularity) {
            (Found::TwoLegs(corner), _) => vec![starts[0], corner, goals[0]],
            (Found::Jumps, _) => self.jumps.corners.clone(),
            (Found::Search(end), Granularity::Tile) => {
                self.searches.by_tile.corners(board.tiling, end)
            }
            (Found::Search(end), Granularity::Cell) => {
                self.searches.by_cell.corners(board.tiling, end)
            }
        })
    }

    pub(super) fn field(&mut self, priced: &Priced, costs: &mut TileRecords<TileCosts>) {
        let Strategy { ref board, starts, .. } = priced.strategy;
        let monitor = &mut self.flood.monitor(priced.cpu, board, starts, &[]);
        self.searches.run(priced, Target::Field(costs), monitor);
    }

    fn find(&mut self, priced: &Priced, goals: &[Cell]) -> Option<(Cost, Found)> {
        let (
            Self { searches, jumps, flood, goals: goal_set, .. },
            &Priced { cpu, ref strategy, prices, .. },
        ) = (self, priced);
        let Strategy { ref board, starts, shortcuts, .. } = *strategy;
        if shortcuts.contains(&Shortcut::TwoLegs)
            && let Some(corner) = two_legs::corner(&strategy.pair())
        {
            let cost = cost_of_two_legs(strategy.pair(), corner, prices);
            return (cost <= prices.limit).then_some((cost, Found::TwoLegs(corner)));
        }

        let may_jump = shortcuts.contains(&Shortcut::Jumps);
        if !(may_jump && jumps.table.is_repaid(board, 0)) {
            let mut rival = |steps| jumps.table.is_repaid(board, steps);
            let rival = may_jump.then_some(&mut rival as _);
            let mut monitor = flood.monitor(cpu, board, starts, goals).with_rival(rival);
            goal_set.reset_to(board.tiling, goals);
            let only = (goals.len() == 1).then(|| goals[0]);
            let arrival =
                searches.run(priced, Target::Goals { goals: goal_set, only }, &mut monitor);
            if !monitor.handed_over {
                return arrival.map(|arrival| (arrival.cost, Found::Search(arrival)));
            }
        }
        jumps.find::<Octile>(cpu, &strategy.pair(), prices.limit.whole_steps(), flood)?;
        Some((Cost::of_lines(&jumps.corners), Found::Jumps))
            .filter(|&(cost, _)| cost <= prices.limit)
    }
}

#[derive(Debug, Default)]
struct Searches {
    by_tile: ByTile,
    by_cell: ByCell,
}

impl Searches {
    fn run(&mut self, priced: &Priced, target: Target, monitor: &mut Monitor) -> Option<Arrival> {
        let Priced { cpu, strategy: Strategy { board, starts, .. }, prices, granularity } = *priced;
        let task = Task { board, prices, starts, target };
        match granularity {
            Granularity::Tile if board.opened.is_empty() => cpu.run_plain(
                #[inline(always)]
                || self.by_tile.search(Task { board: board.without_opened(), ..task }, monitor),
            ),
            Granularity::Tile => cpu.run_plain(
                #[inline(always)]
                || self.by_tile.search(task, monitor),
            ),
            Granularity::Cell => cpu.run_plain(
                #[inline(always)]
                || self.by_cell.search(task, monitor),
            ),
        }
    }
}

fn cost_of_two_legs(Pair { start, goal, .. }: Pair, corner: Cell, prices: Prices) -> Cost {
    let (first, second) = (start.direction_to(corner), corner.direction_to(goal));
    let degrees = if corner == start || corner == goal { 0 } else { first.degrees_to(second) };
    Cost::of_lines(&[start, corner, goal]) + prices.of_turn(degrees)
}
