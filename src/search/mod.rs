//! The solver, which checks each query, has a plan made for it and owns the working memory.

mod backend;
mod board;
mod copy_rows;
mod flow;
mod general;
mod hard_headings;
mod layers;
mod least_cost;
mod monitor;
mod nearest;
mod pair;
mod plain;
mod plan;
mod scratch;
mod subgoals;
mod sweep;
mod tile;
mod trace;

use std::fmt;

use crate::field::costs::Storage;
use crate::field::table::{CostTable, TileCosts};
use crate::field::tile_index::TileIndex;
use crate::model::{self, Model};
use crate::query::Wanted;
use crate::room::{self, Room};
use crate::{
    Cell, CostField, Diagonals, Endpoint, Field, Flow, Grid, Outcome, Query, QueryError, Route,
    Rule, RunLimit,
};
use backend::Cpu;
use general::General;
use plain::PlainSearches;
pub(crate) use plan::LabelKind;
use plan::{Plan, Search};
use scratch::cell_set::CellSet;
use scratch::per_tile::TileRecords;
pub(crate) use subgoals::whole::AllSubgoals;
use sweep::Sweep;
use tile::TileCells;
use trace::Ties;

/// Answers queries on any grid, and keeps its working memory between them.
///
/// Reuse one solver, or one for each thread: a query then costs what it explores, however large the
/// grid is. Walls may change between queries, and so may the grid.
///
/// ```
/// use dashgrid::{Cell, Grid, Query, RunLimit, Solver};
///
/// let mut grid = Grid::new(1, 10)?;
/// let query = Query::between(Cell::new(0, 0), Cell::new(0, 9)).with_run_limit(RunLimit::new(4)?);
/// let mut solver = Solver::new();
/// assert_eq!(solver.fewest_moves(&grid, &query)?, Some(3));
///
/// grid.toggle(Cell::new(0, 5))?;
/// assert_eq!(solver.fewest_moves(&grid, &query)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    cpu: Cpu,
    /// The walls that a query with blocked ends counts as open.
    opened: CellSet,
    plain: PlainSearches,
    sweep: Sweep,
    general: General,
    /// The field that is being filled.
    costs: TileRecords<TileCosts>,
}

impl Solver {
    /// A solver that uses the best instructions this processor has. It allocates nothing yet.
    pub fn new() -> Self {
        Self { cpu: Cpu::detect(), ..Self::portable() }
    }

    /// A solver that runs the same code on every processor, for tests and benchmarks. Its answers
    /// and routes are those of [`Solver::new`].
    pub fn portable() -> Self {
        let (opened, plain, sweep, general, costs) = Default::default();
        Self { cpu: Cpu::Portable, opened, plain, sweep, general, costs }
    }

    /// The fewest moves from a start to a goal, or `None` if there is no route within the query's
    /// move limit. This is much quicker than finding the route itself, and ignores the options that
    /// choose one: [`Query::with_nearest`] and [`Query::with_any_route`].
    ///
    /// Takes time linear in the cells explored, whatever the run limit is, and about three bits of
    /// memory for each cell of the grid.
    ///
    /// # Errors
    /// Those of [`Solver::cost`], and [`QueryError::NeedsFewestMoves`].
    pub fn fewest_moves(&mut self, grid: &Grid, query: &Query) -> Result<Option<u32>, QueryError> {
        counts_moves(grid, query)?;
        // The sum's low bits are the whole number, without the range checks of a cast.
        let whole = |moves: f64| (moves + 2_f64.powi(52)).to_bits() as u32;
        Ok(self.checked_cost(grid, query)?.map(whole))
    }

    /// The [cost](Route::cost) of the best route under either [`Rule`], or `None` if there is no
    /// route within the query's limit. Like [`Solver::fewest_moves`], it is quicker than finding the
    /// route, and ignores the options that choose one.
    ///
    /// # Errors
    /// If the query has no start or no goal, one is off the grid or a wall, or its
    /// [options](Query::check_options_on) do not fit each other.
    pub fn cost(&mut self, grid: &Grid, query: &Query) -> Result<Option<f64>, QueryError> {
        self.checked_cost(grid, query)
    }

    /// The best route from a start to a goal, by the query's [`Rule`]. By default that is **the
    /// fewest moves; among those, the least distance; among those, the fewest turns.**
    ///
    /// Ties that remain fall the same way on every processor, but may change between releases.
    /// Takes time and memory linear in the cells explored, whatever the run limit is.
    ///
    /// ```
    /// use dashgrid::{Cell, Grid, Query, RunLimit, Solver};
    ///
    /// let grid = Grid::new(1000, 1000)?;
    /// let query = Query::between(Cell::new(0, 0), Cell::new(999, 999));
    /// let outcome = Solver::new().route(&grid, &query.with_run_limit(RunLimit::ONE))?;
    /// let route = outcome.route().expect("there are no walls");
    /// assert_eq!((route.length(), route.turns()), (1998, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Solver::cost`]. Under [`Query::with_nearest`] a goal may be a wall.
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, QueryError> {
        query.check(grid, Wanted::Route)?;
        let outcome = self.with_model(grid, query, |solver, model| {
            let model = Model { breaks_ties: !query.any_route(), ..model };
            match solver.find_route(model) {
                Some(route) => Some(Outcome::Found(route)),
                None if query.nearest() => {
                    solver.find_nearest(model, query.goals()).map(Outcome::Nearest)
                }
                None => None,
            }
        });
        let limited = query.max_moves().is_some() || query.max_cost().is_some();
        Ok(outcome.unwrap_or(if limited { Outcome::OverLimit } else { Outcome::Unreachable }))
    }

    /// The fewest moves from the starts to every cell within the query's move limit. The query's
    /// goals play no part, but for counting as open under [`Query::with_blocked_ends`].
    ///
    /// Takes time and memory linear in the cells reached.
    ///
    /// # Errors
    /// Those of [`Solver::cost_field`], and [`QueryError::NeedsFewestMoves`].
    pub fn field(&mut self, grid: &Grid, query: &Query) -> Result<Field, QueryError> {
        #[cfg(target_arch = "x86_64")]
        backend::prefetch::around(grid, query.starts());
        counts_moves(grid, query)?;
        query.check(grid, Wanted::Field)?;
        self.with_model(
            grid,
            query,
            #[inline(always)]
            |solver, model| {
                // Wrapping a small field and unwrapping it again would take a fifth of its time.
                if let Plan::Plain(ref strategy) =
                    Plan::choose(model, Wanted::Field, &mut solver.plain.subgoals)
                {
                    return Ok(solver.plain.layers(solver.cpu, strategy, model.query));
                }
                match solver.find_field(model).0 {
                    Storage::Layers(field) => Ok(field),
                    Storage::Table { .. } => Err(QueryError::NeedsFewestMoves),
                }
            },
        )
    }

    /// As [`Solver::field`], but under either [`Rule`]: what [`Solver::cost`] would give for each
    /// cell as the goal.
    ///
    /// # Errors
    /// If the query has no start, one is off the grid or a wall, or its
    /// [options](Query::check_options_on) do not fit each other.
    pub fn cost_field(&mut self, grid: &Grid, query: &Query) -> Result<CostField, QueryError> {
        query.check(grid, Wanted::Field)?;
        Ok(self.with_model(grid, query, Self::find_field))
    }

    /// What [`Solver::cost`] would give for each cell as the start. The query's starts play no
    /// part, but for counting as open under [`Query::with_blocked_ends`].
    ///
    /// # Errors
    /// Those of [`Solver::cost_field`], for the goals.
    pub fn field_toward(&mut self, grid: &Grid, query: &Query) -> Result<CostField, QueryError> {
        Ok(self.with_model(grid, &toward(grid, query)?, |solver, model| {
            solver.find_field(Model { backward: true, ..model })
        }))
    }

    /// For each cell, the cost of the best route from a start to a goal by way of it. The cells at
    /// the least cost are those on some best route, and those a little above are a corridor.
    ///
    /// # Errors
    /// Those of [`Solver::cost`], and [`QueryError::NoCostsThrough`].
    pub fn field_through(&mut self, grid: &Grid, query: &Query) -> Result<CostField, QueryError> {
        query.check(grid, Wanted::Cost)?;
        if query.rule_on(grid) == Rule::FewestMoves && query.run_limit() != RunLimit::ONE {
            return Err(QueryError::NoCostsThrough);
        }
        Ok(self.with_model(grid, query, |solver, out| {
            let mut reversed = model::reversed(out.query).with_initial_costs([]);
            if !query.initial_costs.is_empty() {
                // One below 0 leaves more than the limit for the rest.
                reversed = reversed.with_max_cost(None).with_max_moves(None);
            }
            let back = Model { query: &reversed, backward: true, ..out };
            let halves =
                Plan::adds_fields(out).then(|| [out, back].map(|half| solver.find_field(half)));
            solver.fill_table(out, |_, costs| {
                let Some([there, rest]) = halves else {
                    return General::field_through(out, back, costs);
                };
                for (cell, cost) in there.reached() {
                    let sum =
                        rest.cost(cell).map(|rest| cost + rest).filter(|&sum| sum <= out.limit());
                    sum.into_iter().for_each(|sum| general::lower(costs, out, cell, sum));
                }
            })
        }))
    }

    /// The first step of a best route from each cell to the goals, with the
    /// [field toward them](Solver::field_toward).
    ///
    /// # Errors
    /// Those of that field, [`QueryError::FlowWithVia`] and [`QueryError::NoFlow`].
    pub fn flow(&mut self, grid: &Grid, query: &Query) -> Result<Flow, QueryError> {
        self.with_model(grid, &toward(grid, query)?, |solver, model| {
            let back = Model { backward: true, ..model };
            query.via.is_empty().then_some(()).ok_or(QueryError::FlowWithVia)?;
            back.is_memoryless().then_some(()).ok_or(QueryError::NoFlow)?;
            let (costs, Query { movement, max_moves, .. }) = (solver.find_field(back), back.query);
            let steps = if costs.as_moves().is_some() && movement.diagonals != Diagonals::Off {
                // Among the fewest moves, a trace more for each diagonal gives the least distance.
                let shortest = (back.query.clone().with_max_moves(None))
                    .with_movement(movement.with_diagonal_cost(1.0 + 0.5_f64.powi(26)))
                    .with_max_cost(max_moves.map(|moves| f64::from(moves) + 0.5));
                let back = Model { query: &shortest, ..back };
                flow::steps(back, &solver.find_field(back))
            } else {
                flow::steps(back, &costs)
            };
            let linked = room::collect(steps.tiles.into_iter().zip(1..));
            let index = TileIndex::of_links(grid.tiling().tile_count(), linked);
            Ok(Flow { costs, steps: steps.records, index })
        })
    }

    /// The best route from the [starts](Field::starts) of `field` to one of its cells, by the rule
    /// of [`Solver::route`], or `None` if the field does not reach it.
    ///
    /// It searches on the grid as it was when the field was made and, without exits or via points,
    /// only along the routes of fewest moves.
    pub fn route_in(&mut self, field: &Field, goal: Cell) -> Option<Route> {
        field.moves(goal)?;
        if let Some((grid, query)) = field.ground.as_deref() {
            return self.route(grid, &query.clone().with_goals([goal])).ok()?.into_found();
        }
        let (k, tracer) = (field.run_limit().on_any_grid(), &mut self.plain.tracer);
        let points = tracer.through_field(self.cpu, field.view(), k, &[goal], Ties::Best);
        Some(Route::through(points, field.movement))
    }

    /// Does some work on the model of a checked query.
    #[inline(always)]
    fn with_model<T>(
        &mut self,
        grid: &Grid,
        query: &Query,
        work: impl FnOnce(&mut Self, Model) -> T,
    ) -> T {
        let ends =
            (query.beside || query.blocked_ends).then(|| self.resolve_ends(grid, query)).flatten();
        let (query, opened) = ends.as_deref().map_or((query, &[][..]), |(query, opened)| {
            (query, opened.as_ref().map_or(&[][..], CellSet::tiles))
        });
        let result = work(self, Model { opened, ..Model::new(grid, query) });
        if let Some(opened) = ends.and_then(|ends| ends.1) {
            self.opened = opened;
        }
        result
    }

    /// The query with the cells that its ends stand for, and the walls that count as open, unless
    /// it will do as it is.
    #[cold]
    fn resolve_ends(
        &mut self,
        grid: &Grid,
        query: &Query,
    ) -> Option<Box<(Query, Option<CellSet>)>> {
        let (query, walls) = if query.beside {
            (model::without_beside(grid, query), Vec::new())
        } else {
            let walls = Some(walled_ends(grid, query)).filter(|walls| !walls.is_empty())?;
            (query.clone(), walls)
        };
        let opened = (!walls.is_empty()).then(|| {
            self.opened.reset_to(grid.tiling(), &walls);
            std::mem::take(&mut self.opened)
        });
        Some(Box::new((query, opened)))
    }

    /// A count of moves gets a copy of its own, which knows of no prices.
    #[inline(always)]
    fn checked_cost(&mut self, grid: &Grid, query: &Query) -> Result<Option<f64>, QueryError> {
        query.check(grid, Wanted::Cost)?;
        Ok(self.with_model(
            grid,
            query,
            #[inline(always)]
            |solver, model| solver.find_cost(model),
        ))
    }

    #[inline(always)]
    fn find_cost(&mut self, model: Model) -> Option<f64> {
        let cpu = self.cpu;
        match Plan::choose(model, Wanted::Cost, &mut self.plain.subgoals) {
            Plan::Plain(ref strategy) => self.plain.cost(cpu, strategy),
            Plan::Sweep(task) => self.sweep.cost(cpu, task),
            Plan::General => Some(self.general.route(model)?.0),
            _ => Some(self.find_route(model)?.cost()),
        }
    }

    fn find_route(&mut self, model: Model) -> Option<Route> {
        let cpu = self.cpu;
        let within_limit = |corners| {
            Some(model.route(corners, None)).filter(|route| route.cost() <= model.limit())
        };
        let corners = match Plan::choose(model, Wanted::Route, &mut self.plain.subgoals) {
            Plan::Plain(ref strategy) => {
                return Some(Route::through(
                    self.plain.route(cpu, strategy)?,
                    model.query.movement,
                ));
            }
            Plan::PricedLoops(strategy, prices) => {
                let searches = (cpu, &mut self.plain, &mut self.sweep);
                hard_headings::with_loops(searches, model, strategy, prices)
            }
            Plan::Inner(query, task) => {
                let inner = self.find_route(Model { query: &query, ..model })?;
                let corners = hard_headings::with_end_steps(model.query, &inner);
                return within_limit(corners.or_else(|| Some(self.sweep.route(cpu, task)?.1))?);
            }
            Plan::Stages(stages) => {
                let mut corners = Vec::new();
                for query in &stages {
                    let stage = self.find_route(Model { query, ..model })?;
                    corners.with_room(stage.waypoints().len()).extend(stage.corners());
                }
                return within_limit(corners);
            }
            Plan::Sweep(task) => {
                let (cost, corners) = self.sweep.route(cpu, task)?;
                return Some(model.route(corners, Some(cost)));
            }
            Plan::General => self.general.route(model).map(|(_, corners)| corners),
            Plan::NoRoute => None,
        };
        Some(model.route(corners?, None))
    }

    /// The best route to a cell that is as near to one of `goals` as any in reach.
    fn find_nearest(&mut self, model: Model, goals: &[Cell]) -> Option<Route> {
        let (tiling, query) = (model.grid.tiling(), model.query);
        let goals = if query.goals().is_empty() { goals } else { query.goals() };
        let field = self.find_field(Model { breaks_ties: false, ..model });
        let reached =
            field.reached_by_tile().into_iter().map(|(tile, cells)| (tile as usize, cells));
        // Staying is in reach, even where the last rotation alone is over the limit.
        let stays = room::collect(
            model.beginnings().filter(|trip| model.finish(trip).is_some()).map(|trip| trip.cell),
        );
        let reached = reached.chain(stays.iter().map(|&cell| tiling.locate(cell)));
        let reached = room::collect(reached.map(|(tile, cells)| TileCells { tile, cells }));
        let ends = nearest::cells(tiling, reached, goals);
        let mut query = query.clone().with_goals(ends.iter().copied()).with_nearest(false);
        self.find_route(Model { query: &query, ..model }).or_else(|| {
            let stay = stays.into_iter().find(|start| ends.contains(start))?;
            query.movement = query.movement.with_turn_cost(query.movement.price()).with_arrive([]);
            Some(Model { query: &query, ..model }.route(vec![stay], None))
        })
    }

    fn find_field(&mut self, model: Model) -> CostField {
        let cpu = self.cpu;
        match Plan::choose(model, Wanted::Field, &mut self.plain.subgoals) {
            Plan::Plain(strategy) => match strategy.search {
                Search::Layers(_) => self.plain.layers(cpu, &strategy, model.query).into(),
                Search::LeastCost(prices, granularity) => {
                    self.fill_table(model, |solver, costs| {
                        solver.plain.least_cost(cpu, &strategy, (prices, granularity), Some(costs));
                    })
                }
            },
            Plan::Sweep(task) => field_of(model, self.sweep.field(cpu, task)),
            _ => self.fill_table(model, |solver, costs| solver.general.field(model, costs)),
        }
    }

    /// The field of the costs that `fill` writes.
    fn fill_table(
        &mut self,
        model: Model,
        fill: impl FnOnce(&mut Self, &mut TileRecords<TileCosts>),
    ) -> CostField {
        let (tiling, mut costs) = (model.grid.tiling(), std::mem::take(&mut self.costs));
        costs.reset(tiling, model.query.starts().first().copied().unwrap_or_default());
        fill(self, &mut costs);
        let table = CostTable::of_tiles(tiling, &costs.tiles, std::mem::take(&mut costs.records));
        self.costs = costs;
        field_of(model, table)
    }
}

fn field_of(model @ Model { grid, query, .. }: Model, table: CostTable) -> CostField {
    let (rule, starts) = (model.rule(), query.starts.clone());
    if rule == Rule::LeastCost || !query.initial_costs.is_empty() {
        return CostField(Storage::Table { table, rule, starts });
    }
    let mut grid = grid.clone();
    let walls = if query.blocked_ends() { walled_ends(&grid, query) } else { Vec::new() };
    walls.into_iter().for_each(|wall| grid.set_open(wall, true).expect("it is on the grid"));
    // A via point that is still a wall stands for the cells beside it.
    let beside = query.via.iter().any(|&via| !grid.is_open(via));
    let ground = Some(Box::new((grid, query.clone().with_beside(beside).with_nearest(false))));
    Field { ground, ..Field::of_table(&table, starts, query.movement) }.into()
}

/// Checks a query for a search from its goals, and reverses it.
fn toward(grid: &Grid, query: &Query) -> Result<Query, QueryError> {
    query.check_options_on(grid)?;
    query.check_ends(grid, Endpoint::Goal, query.goals(), false)?;
    query.check_initial_costs(query.goals())?;
    Ok(model::reversed(query))
}

#[inline(always)]
fn counts_moves(grid: &Grid, query: &Query) -> Result<(), QueryError> {
    let counts_moves = query.rule_on(grid) == Rule::FewestMoves && query.initial_costs.is_empty();
    counts_moves.then_some(()).ok_or(QueryError::NeedsFewestMoves)
}

/// The starts, goals and via points that are walls.
fn walled_ends(grid: &Grid, query: &Query) -> Vec<Cell> {
    let ends = query.starts().iter().chain(query.goals()).chain(query.via()).copied();
    ends.filter(|&cell| grid.contains(cell) && !grid.is_open(cell)).collect()
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("cpu", &self.cpu).finish_non_exhaustive()
    }
}
