//! The solver, which picks a way of searching for each query and owns the memory for it.

mod backend;
mod bits;
mod cell_set;
mod corridor;
mod detour;
mod flight;
mod line;
mod list;
mod meet;
mod nearest;
mod probe;
mod spread;
mod survey;
mod trace;
mod wave;

use std::fmt;

use crate::{Cell, Field, Grid, Outcome, Query, QueryError, Route};
use backend::Cpu;
use detour::Detour;
use meet::Meet;
use survey::{Chart, Survey};
use trace::Tracer;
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
        query.check_starts(grid)?;
        query.check_goals(grid, false)?;
        let board = Board::new(grid, query.run_limit());
        let max_moves = query.max_moves().unwrap_or(u32::MAX);
        let Self { cpu, waves, workshop, .. } = self;

        if let (&[start], &[goal]) = (query.starts(), query.goals()) {
            let bound = probe::lower_bound(board.k, start, goal);
            if bound > max_moves {
                return Ok(None);
            }
            if probe::elbow(board, start, goal).is_some() {
                return Ok(Some(bound));
            }
            if board.k == 1 {
                let wave = &mut waves[0];
                if let Ok(moves) = cpu.run(Detour { board, start, goal, max_moves, wave, workshop })
                {
                    return Ok(moves);
                }
            }
        }
        let ends = [query.starts(), query.goals()];
        Ok(cpu.run(Meet { board, ends, max_moves, waves, workshop }))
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
        query.check_starts(grid)?;
        query.check_goals(grid, query.nearest)?;
        if let Some(route) = elbow_route(grid, query) {
            return Ok(Outcome::Found(route));
        }

        let found = self.survey(grid, query, query.goals());
        let field = self.chart.field();
        let ends = if found {
            Vec::from_iter(query.goals().iter().copied().filter(|&g| field.moves(g).is_some()))
        } else if query.nearest {
            nearest::cells(field, query.goals())
        } else if query.max_moves().is_some() {
            return Ok(Outcome::OverLimit);
        } else {
            return Ok(Outcome::Unreachable);
        };
        let layer = field.moves(ends[0]).expect("the ends were reached");
        let route = if query.any_route {
            trace::any(field, ends[0], layer)
        } else {
            self.tracer.best(field, &ends, layer)
        };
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
        query.check_starts(grid)?;
        self.survey(grid, query, &[]);
        Ok(self.chart.take(query.starts()))
    }

    /// The best route to a cell of `field`, by the rule of [`Solver::route`], or `None` if the
    /// field does not reach it.
    ///
    /// It searches only along the routes of fewest moves, and on the grid as it was when the field
    /// was made.
    pub fn route_in(&mut self, field: &Field, goal: Cell) -> Option<Route> {
        Some(self.tracer.best(field, &[goal], field.moves(goal)?))
    }

    /// Charts the layers up to the first that has one of `goals`, and tells whether any has.
    fn survey(&mut self, grid: &Grid, query: &Query, goals: &[Cell]) -> bool {
        let Self { cpu, waves: [wave, from_goals], workshop, chart, .. } = self;
        chart.reset(grid.tiling(), query.run_limit());
        from_goals.start(grid.tiling(), goals);
        cpu.run(Survey {
            board: Board::new(grid, query.run_limit()),
            starts: query.starts(),
            goals: &from_goals.seen,
            max_moves: query.max_moves().unwrap_or(u32::MAX),
            wave,
            workshop,
            chart,
        })
    }
}

/// The route of at most one turn, if the query is for one pair of cells and has such a route.
fn elbow_route(grid: &Grid, query: &Query) -> Option<Route> {
    let (&[start], &[goal]) = (query.starts(), query.goals()) else { return None };
    let board = Board::new(grid, query.run_limit());
    let bound = probe::lower_bound(board.k, start, goal);
    if !grid.is_open(goal) || query.max_moves().is_some_and(|most| most < bound) {
        return None;
    }
    let corner = probe::elbow(board, start, goal)?;
    Some(Route::through(&[start, corner, goal], board.k))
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
