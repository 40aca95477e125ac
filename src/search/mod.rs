//! The solver, which picks a way of searching for each query and owns the memory for it.

mod backend;
mod bearing;
mod bits;
mod cell_set;
mod chart;
mod corridor;
mod detour;
mod dive;
mod flight;
mod line;
mod list;
mod meet;
mod nearest;
mod pair;
mod round;
mod spread;
mod survey;
mod trace;
mod walker;
mod wave;

use std::fmt;

use crate::{Cell, Field, Grid, Outcome, Query, QueryError, Route};
use backend::Cpu;
use chart::Chart;
use detour::{Detour, GaveUp, Purpose};
use dive::{Dive, Landing};
use meet::Meet;
use pair::Pair;
use survey::Survey;
use trace::{Rounds, TraceField, TraceRounds, Tracer};
use wave::{Board, Wave, Workshop};

/// Answers queries on any grid, and keeps its working memory between them.
///
/// Reuse one solver, or one for each thread: a query then costs what it explores, however large the
/// grid is. The solver remembers nothing about a grid, so walls may change between queries.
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
    /// From the starts, and from the goals.
    waves: [Wave; 2],
    workshop: Workshop,
    chart: Chart,
    tracer: Tracer,
    landings: Vec<Landing>,
}

impl Solver {
    /// A solver that uses the best instructions this processor has. It allocates nothing yet.
    pub fn new() -> Self {
        Self { cpu: Cpu::detect(), ..Self::portable() }
    }

    /// A solver that runs the same code on every processor, for tests and benchmarks. Its answers
    /// and routes are those of [`Solver::new`].
    pub fn portable() -> Self {
        Self {
            cpu: Cpu::Portable,
            waves: Default::default(),
            workshop: Workshop::default(),
            chart: Chart::default(),
            tracer: Tracer::default(),
            landings: Vec::new(),
        }
    }

    /// The fewest moves from a start to a goal, or `None` if there is no route within the query's
    /// move limit. This is much quicker than finding the route itself, and ignores the options that
    /// choose one: [`Query::with_nearest`] and [`Query::with_any_route`].
    ///
    /// Takes time linear in the cells explored, whatever the run limit is, and about three bits of
    /// memory for each cell of the grid.
    ///
    /// # Errors
    /// If the query has no start or no goal, or one is off the grid or a wall.
    pub fn fewest_moves(&mut self, grid: &Grid, query: &Query) -> Result<Option<u32>, QueryError> {
        let board = Board::new(grid, query);
        query.check_starts(grid)?;
        query.check_goals(grid, false)?;
        if let Some(moves) = Pair::of(board, query).and_then(|pair| self.quick_count(pair)) {
            return Ok(moves);
        }
        let Self { cpu, waves, workshop, .. } = self;
        Ok(cpu.run(Meet { board, ends: [query.starts(), query.goals()], waves, workshop }))
    }

    /// The best route from a start to a goal: **the fewest moves; among those, the fewest cells
    /// stepped; among those, the fewest turns.**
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
    /// If the query has no start or no goal, or one is off the grid or a wall. Under
    /// [`Query::with_nearest`] a goal may be a wall.
    pub fn route(&mut self, grid: &Grid, query: &Query) -> Result<Outcome, QueryError> {
        let board = Board::new(grid, query);
        query.check_starts(grid)?;
        query.check_goals(grid, query.nearest)?;
        let no_route =
            if query.max_moves().is_some() { Outcome::OverLimit } else { Outcome::Unreachable };
        match Pair::of(board, query).and_then(|pair| self.quick_route(pair, query.any_route)) {
            Some(Some(route)) => return Ok(Outcome::Found(route)),
            Some(None) if !query.nearest => return Ok(no_route),
            _ => {}
        }

        let found = self.survey(board, query.starts(), query.goals());
        let field = self.chart.field();
        let ends = if found {
            Vec::from_iter(query.goals().iter().copied().filter(|&g| field.moves(g).is_some()))
        } else if query.nearest {
            nearest::cells(field, query.goals())
        } else {
            return Ok(no_route);
        };
        let route = self.cpu.run(TraceField {
            field,
            k: board.k,
            ends: &ends,
            any_route: query.any_route,
            tracer: &mut self.tracer,
        });
        Ok(if found { Outcome::Found(route) } else { Outcome::Nearest(route) })
    }

    /// The fewest moves from the starts to every cell within the query's move limit. The query's
    /// goals play no part.
    ///
    /// Takes time and memory linear in the cells reached.
    ///
    /// # Errors
    /// If the query has no start, or one is off the grid or a wall.
    pub fn field(&mut self, grid: &Grid, query: &Query) -> Result<Field, QueryError> {
        let board = Board::new(grid, query);
        query.check_starts(grid)?;
        self.survey(board, query.starts(), &[]);
        Ok(self.chart.take(query))
    }

    /// The best route to a cell of `field`, by the rule of [`Solver::route`], or `None` if the
    /// field does not reach it.
    ///
    /// It searches only along the routes of fewest moves, and on the grid as it was when the field
    /// was made.
    pub fn route_in(&mut self, field: &Field, goal: Cell) -> Option<Route> {
        field.moves(goal)?;
        let k = wave::longest_run(field.run_limit());
        Some(self.cpu.run(TraceField {
            field,
            k,
            ends: &[goal],
            any_route: false,
            tracer: &mut self.tracer,
        }))
    }

    /// The answer for one pair of cells, if it can be had without growing layers.
    fn quick_count(&mut self, pair: Pair) -> Option<Option<u32>> {
        let bound = pair.lower_bound();
        if bound > pair.board.max_moves {
            Some(None)
        } else if pair.elbow().is_some() {
            Some(Some(bound))
        } else if pair.board.k > 1 {
            let Self { cpu, waves: [wave, _], landings, .. } = self;
            cpu.run(Dive { pair, seen: &mut wave.seen, stack: landings }).then_some(Some(bound))
        } else {
            // A glance from the goal finds out at once if it is walled in.
            match self.detour(pair.reversed(), Purpose::Glance) {
                Err(GaveUp::SawEnough) => self.detour(pair, Purpose::Count).ok(),
                outcome => outcome.ok(),
            }
        }
    }

    /// The route between one pair of cells, or that there is none, if that can be had without
    /// growing layers.
    fn quick_route(&mut self, pair: Pair, any_route: bool) -> Option<Option<Route>> {
        if pair.lower_bound() > pair.board.max_moves {
            Some(None)
        } else if let Some(corner) = pair.elbow() {
            Some(Some(Route::through(vec![pair.start, corner, pair.goal], pair.board.k)))
        } else if pair.board.k > 1 {
            None
        } else {
            let purpose = if any_route { Purpose::OneRoute } else { Purpose::EveryRoute };
            let moves = self.detour(pair, purpose).ok()?;
            let Self { cpu, waves: [wave, odd_rounds], tracer, .. } = self;
            let rounds = Rounds { pair, seen: wave.seen.tiles(), odd: odd_rounds.seen.tiles() };
            Some(moves.map(|_| cpu.run(TraceRounds { rounds, tracer })))
        }
    }

    fn detour(&mut self, pair: Pair, purpose: Purpose) -> Result<Option<u32>, GaveUp> {
        let Self { cpu, waves: [wave, spare], workshop, .. } = self;
        cpu.run(Detour { pair, purpose, wave, odd_rounds: &mut spare.seen, workshop })
    }

    /// Charts the layers up to the first that has one of `goals`, and tells whether any has.
    fn survey(&mut self, board: Board, starts: &[Cell], goals: &[Cell]) -> bool {
        let Self { cpu, waves: [wave, from_goals], workshop, chart, .. } = self;
        let goals = (!goals.is_empty()).then(|| {
            from_goals.start(board.tiling, goals);
            &from_goals.seen
        });
        cpu.run(Survey { board, starts, goals, wave, workshop, chart })
    }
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
