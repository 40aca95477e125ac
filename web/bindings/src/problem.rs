//! The page's problem in the library's types, its answers, and what is saved of them.

use std::cell::{OnceCell, RefCell};

use dashgrid::format::{Case, Layout};
use dashgrid::render::Scene;
use dashgrid::report::RouteReport;
use dashgrid::{
    Cell, Coords, CostField, Direction, Directions, Flow, Frame, Grid, MapView, Options, Outcome,
    Query, QueryError, RunLimit, SmoothLine, Solver,
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::advice::refusal;

/// The kind of cell that is a wall.
pub(crate) const WALL: u32 = 1;

thread_local! {
    /// Kept, so that a drag reuses its memory.
    static SOLVER: RefCell<Solver> = RefCell::default();
}

#[derive(Deserialize)]
struct Outline {
    rows: usize,
    cols: usize,
    starts: Vec<usize>,
    goals: Vec<usize>,
    /// The resolution, the origin's x and y, and the yaw.
    frame: Option<[f64; 4]>,
    options: Options,
}

#[wasm_bindgen]
pub struct Problem {
    view: MapView,
    query: Query,
    outcome: OnceCell<Result<Outcome, QueryError>>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Route {
    pub moves: u32,
    pub length: usize,
    pub turns: usize,
    pub distance: f64,
    pub rotation: u32,
    pub cost: f64,
    pub corners: Vec<u32>,
    pub stops: Vec<u32>,
}

#[wasm_bindgen]
impl Problem {
    /// `cells` has each cell's kind, and `weights` and `exits` say what each kind is.
    #[wasm_bindgen(constructor)]
    pub fn new(
        outline: &str,
        cells: &[u32],
        weights: &[f64],
        exits: &[u8],
    ) -> Result<Self, JsError> {
        let Outline { rows, cols, starts, goals, frame, options } = serde_json::from_str(outline)?;
        let cell = |index: usize| Cell::new(index / cols, index % cols);
        let open = Vec::from_iter(cells.iter().map(|&kind| kind != WALL));
        let mut grid = Grid::from_slice(rows, cols, &open)?;
        let special = || cells.iter().enumerate().filter(|&(_, &kind)| kind > WALL);
        // Any weight selects the least cost, so kinds that no cell has must not count.
        if special().any(|(_, &kind)| weights[kind as usize] != 1.0) {
            grid = grid
                .with_weights(Vec::from_iter(cells.iter().map(|&kind| weights[kind as usize])))?;
        }
        for (index, &kind) in special().filter(|&(_, &kind)| exits[kind as usize] != u8::MAX) {
            let is_exit = |&way: &Direction| exits[kind as usize] >> number_of(way) & 1 == 1;
            grid.set_exits(
                cell(index),
                Directions::from_iter(Directions::ALL.iter().filter(is_exit)),
            )?;
        }

        let mut view = MapView::new(grid);
        if let Some([resolution, x, y, yaw]) = frame {
            view = view.with_coords(Coords::Metres(Frame::new(resolution, [x, y], yaw)?));
        }
        let view = view.with_options(&options).map_err(refusal)?;
        let query = (options.query(view.grid(), view.ruler()).map_err(refusal)?)
            .with_starts(starts.into_iter().map(cell))
            .with_goals(goals.into_iter().map(cell));
        Ok(Self { view, query, outcome: OnceCell::new() })
    }

    pub fn route(&self) -> Result<Option<Route>, JsError> {
        let outcome = self.outcome()?;
        let index = |cell: Cell| index_of(cell, self.view.grid());
        Ok(outcome.found().map(|route| Route {
            moves: route.moves(),
            length: route.length(),
            turns: route.turns(),
            distance: route.distance(),
            rotation: route.rotation(),
            cost: route.cost(),
            corners: route.corners().map(index).collect(),
            stops: route.waypoints().iter().copied().map(index).collect(),
        }))
    }

    /// Each cell's moves or cost, with -1 out of reach.
    pub fn field(&self) -> Result<Vec<f32>, JsError> {
        const ROWS_AT_ONCE: usize = 8;
        let field = self.costs()?;
        let mut numbers = vec![0.0; field.rows() * field.cols()];
        let mut costs = vec![0.0; numbers.len().min(ROWS_AT_ONCE * field.cols())];
        for (nth, numbers) in numbers.chunks_mut(costs.len()).enumerate() {
            let costs = &mut costs[..numbers.len()];
            field.copy_rows(nth * ROWS_AT_ONCE, costs);
            numbers.iter_mut().zip(costs).for_each(|(number, cost)| *number = *cost as f32);
        }
        Ok(numbers)
    }

    pub fn smooth(&self) -> Result<Vec<u32>, JsError> {
        let points = self.line()?.map(|line| line.points).unwrap_or_default();
        Ok(points.into_iter().map(|cell| index_of(cell, self.view.grid())).collect())
    }

    /// Each cell's next step, or 255 for none.
    pub fn flow(&self) -> Result<Vec<u8>, JsError> {
        let flow = self.find_flow()?;
        Ok(self.view.grid().cells().map(|at| flow.step(at).map_or(u8::MAX, number_of)).collect())
    }

    pub fn contest_case(&self) -> Result<String, JsError> {
        let mut text = Vec::new();
        self.to_case()?.write(&mut text, Layout::Codeforces)?;
        Ok(String::from_utf8(text)?)
    }

    pub fn route_json(&self, smooth: bool) -> Result<String, JsError> {
        let (outcome, line) = (self.outcome()?, self.line_if(smooth));
        let report = RouteReport::new(&self.view, outcome).with_smooth(line.as_ref());
        Ok(serde_json::to_string(&report)? + "\n")
    }

    pub fn picture(&self, smooth: bool, flow: bool) -> Result<String, JsError> {
        let (outcome, line, field) = (self.outcome()?, self.line_if(smooth), self.costs()?);
        let (grid, flow) = (self.view.map_grid(), flow.then(|| self.find_flow().ok()).flatten());
        let steps =
            Vec::from_iter(flow.iter().flat_map(|flow| grid.cells().map(|at| flow.step(at))));
        let scene = Scene::new(grid).with_frame(self.view.frame()).with_query(&self.query);
        let scene = scene.with_field(&field).with_route(outcome.route()).with_flow(&steps);
        Ok(scene.with_smooth(line.as_ref().map_or(&[], |line| &line.points)).to_svg())
    }

    /// The starts and the goals, as the command takes them.
    pub fn points(&self) -> Result<String, JsError> {
        let point = |&cell: &Cell| self.view.point(cell).to_string();
        let ends = [self.query.starts(), self.query.goals()];
        Ok(serde_json::to_string(&ends.map(|cells| Vec::from_iter(cells.iter().map(point))))?)
    }
}

impl Problem {
    /// A contest has no `inf`, so the longer side stands for it.
    pub(crate) fn to_case(&self) -> Result<Case, JsError> {
        let (grid, ends) = (self.view.map_grid(), (self.query.starts(), self.query.goals()));
        let (&[start], &[goal]) = ends else {
            let cause = "a contest case has one start and one goal, so erase the others";
            return Err(JsError::new(cause));
        };
        let run_limit = match self.query.run_limit() {
            RunLimit::UNLIMITED => RunLimit::new(grid.rows().max(grid.cols()) as u64)?,
            run_limit => run_limit,
        };
        Ok(Case::new(grid.clone(), run_limit, start, goal))
    }

    fn search<T>(
        &self,
        ask: impl FnOnce(&mut Solver, &Grid, &Query) -> Result<T, QueryError>,
    ) -> Result<T, QueryError> {
        SOLVER.with_borrow_mut(|solver| ask(solver, self.view.grid(), &self.query))
    }

    fn outcome(&self) -> Result<&Outcome, QueryError> {
        self.outcome.get_or_init(|| self.search(Solver::route)).as_ref().map_err(|error| *error)
    }

    fn costs(&self) -> Result<CostField, QueryError> {
        self.search(Solver::cost_field)
    }

    fn line(&self) -> Result<Option<SmoothLine>, JsError> {
        let outcome = self.outcome()?;
        outcome
            .route()
            .map(|route| self.view.smooth(route, &self.query).map_err(refusal))
            .transpose()
    }

    /// The line as the page shows it: not at all, where it is refused.
    fn line_if(&self, is_wanted: bool) -> Option<SmoothLine> {
        is_wanted.then(|| self.line().ok()).flatten().flatten()
    }

    fn find_flow(&self) -> Result<Flow, JsError> {
        self.search(Solver::flow).map_err(|error| match error {
            // The library's advice names rules that the page does not have.
            QueryError::NoFlow => JsError::new(
                "here the best step depends on how one came. Set k to 1 with the fewest moves, \
                 or the price of a turn to 0.",
            ),
            _ => error.into(),
        })
    }
}

/// Its place in the page's `HEADINGS`, which is also its bit among a kind's exits.
pub(crate) fn number_of(way: Direction) -> u8 {
    Direction::CLOCKWISE.iter().take_while(|&&other| other != way).count() as u8
}

pub(crate) fn index_of(cell: Cell, grid: &Grid) -> u32 {
    (cell.row * grid.cols() + cell.col) as u32
}
