//! The known mistakes, and their models' runs and rays.

use dashgrid::format::Case;
use dashgrid::mistakes::{Mistake, Model, Ray, Run, Stop};
use dashgrid::{Cell, Coords, Grid};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::maps::Loaded;
use crate::problem::{Problem, index_of};

/// The rays that can be stepped through: all those of an open 50×50 grid.
const MOST_RAYS: usize = 10_000;

#[wasm_bindgen]
pub fn mistakes() -> String {
    let describe = |&mistake: &Mistake| {
        json!({
            "name": mistake.name(),
            "cause": mistake.cause(),
            "mend": mistake.mend(),
            "effort": Waste::of(mistake).map(Waste::name),
            "forms": Vec::from_iter(Model::forms(mistake).into_iter().map(|(words, _)| words)),
        })
    };
    Value::from_iter(Mistake::ALL.iter().map(describe)).to_string()
}

#[wasm_bindgen]
pub fn orders() -> String {
    Value::from_iter(Model::RIGHT.in_every_order().map(|model| json!(model.order()))).to_string()
}

#[wasm_bindgen]
pub fn counterexample(mistake: &str) -> Result<Loaded, JsError> {
    let case = named(mistake)?.counterexample();
    let facts = json!({ "runLimit": case.run_limit.get() });
    Ok(Loaded::new(&case.grid, &case.query(), Coords::RowCol, facts))
}

/// A number for each cell, with -1 for none, from the mistake's search and from the mended one.
#[wasm_bindgen(getter_with_clone)]
pub struct Runs {
    /// The rest of the answer, as JSON.
    pub facts: String,
    pub wrong_layers: Vec<f32>,
    pub right_layers: Vec<f32>,
    pub wrong_efforts: Vec<f32>,
    pub right_efforts: Vec<f32>,
}

#[wasm_bindgen]
impl Problem {
    /// The two searches at their ends, and the rays at which they part.
    pub fn compare(&self, lesson: &str) -> Result<Runs, JsError> {
        let (case, Lesson { models, waste }) = (self.to_case()?, Lesson::new(lesson)?);
        let (grid, [wrong, right]) = (&case.grid, [models[0].run(&case)?, models[1].run(&case)?]);
        let [rays, right_rays] =
            [models[0].trace(&case, MOST_RAYS)?, models[1].trace(&case, MOST_RAYS)?];
        let steps = rays.len().max(right_rays.len());
        let differs = |&nth: &usize| rays.get(nth).map(deeds) != right_rays.get(nth).map(deeds);
        let first_difference = (0..steps).find(differs);

        let first_wrong = wrong.first_difference(&right);
        let culprit = first_wrong.and_then(|cell| {
            let moves = |run: &Run| run.moves(cell).unwrap_or(u32::MAX);
            let is_late = moves(&wrong) > moves(&right);
            let is_to_blame =
                |ray: &Ray| if is_late { &ray.missed } else { &ray.strays }.contains(&cell);
            let marks_it = |ray: &Ray| ray.layer + 1 == moves(&wrong) && ray.queued.contains(&cell);
            // Where no ray errs, the fault is in their order.
            rays.iter().position(is_to_blame).or_else(|| rays.iter().position(marks_it))
        });
        let ends = [wrong.origin(), wrong.target()];
        let misread = if ends == [case.start, case.goal] { &[][..] } else { &ends };
        let facts = json!({
            "wrong": outcome(&wrong, waste, grid),
            "right": outcome(&right, waste, grid),
            "firstWrong": first_wrong.map(|cell| index_of(cell, grid)),
            "misread": Vec::from_iter(misread.iter().map(|cell| [cell.row, cell.col])),
            "rays": steps,
            "hasMoreRays": steps == MOST_RAYS,
            "firstDifference": first_difference.map(|nth| nth + 1),
            "culprit": culprit.map(|nth| json!({ "step": nth + 1, "ray": last_of(&rays[..=nth], grid) })),
        });
        Ok(Runs::new(
            facts,
            [wrong, right].map(|run| {
                let layers = grid.cells().map(|cell| run.moves(cell).map_or(-1.0, |n| n as f32));
                let efforts = waste
                    .map(|waste| grid.cells().map(|cell| waste.at(&run, cell) as f32).collect());
                (layers.collect(), efforts.unwrap_or_default())
            }),
        ))
    }

    /// The two searches after so many rays.
    pub fn replay(&self, lesson: &str, rays: usize) -> Result<Runs, JsError> {
        let (case, Lesson { models, waste }) = (self.to_case()?, Lesson::new(lesson)?);
        let (grid, rays) = (&case.grid, rays.min(MOST_RAYS));
        // Even before the first ray, that ray tells where the search begins.
        let traces = [models[0].trace(&case, rays.max(1))?, models[1].trace(&case, rays.max(1))?];
        let [wrong, right] = traces
            .each_ref()
            .map(|trace| json!({ "ray": trace.get(..rays).and_then(|cast| last_of(cast, grid)) }));
        let fields = traces.map(|trace| replayed(&trace, rays, waste, grid));
        Ok(Runs::new(json!({ "wrong": wrong, "right": right }), fields))
    }

    /// The two searches' answers and work, with each cell made `scale` cells across.
    pub fn trial(&self, lesson: &str, scale: usize) -> Result<String, JsError> {
        let (small, Lesson { models, waste }) = (self.to_case()?, Lesson::new(lesson)?);
        let (rows, cols) = (small.grid.rows() * scale, small.grid.cols() * scale);
        let is_open = |Cell { row, col }| small.grid.is_open(Cell::new(row / scale, col / scale));
        let [start, goal] =
            [small.start, small.goal].map(|at| Cell::new(at.row * scale, at.col * scale));
        let case = Case::new(Grid::from_fn(rows, cols, is_open)?, small.run_limit, start, goal);
        let [wrong, right] =
            models.map(|model| model.run(&case).map(|run| outcome(&run, waste, &case.grid)));
        Ok(json!({ "wrong": wrong?, "right": right? }).to_string())
    }
}

impl Runs {
    fn new(facts: Value, sides: [(Vec<f32>, Vec<f32>); 2]) -> Self {
        let [(wrong_layers, wrong_efforts), (right_layers, right_efforts)] = sides;
        Self { facts: facts.to_string(), wrong_layers, right_layers, wrong_efforts, right_efforts }
    }
}

struct Lesson {
    /// With the mistake, and mended.
    models: [Model; 2],
    waste: Option<Waste>,
}

impl Lesson {
    fn new(json: &str) -> Result<Self, JsError> {
        #[derive(Deserialize)]
        struct Choice {
            mistake: String,
            form: usize,
            order: usize,
        }
        let Choice { mistake, form, order } = serde_json::from_str(json)?;
        let mistake = named(&mistake)?;
        let model = Model::forms(mistake).get(form).map_or(Model::of(mistake), |form| form.1);
        let model = model.in_every_order().nth(order).unwrap_or(model);
        Ok(Self { models: [model, model.mended()], waste: Waste::of(mistake) })
    }
}

/// What a mistake that is only slow does too often.
#[derive(Clone, Copy, PartialEq)]
enum Waste {
    Scans,
    Queueings,
    /// Scans, and steps off the grid.
    Steps,
}

impl Waste {
    fn of(mistake: Mistake) -> Option<Self> {
        mistake.is_only_slow().then_some(match mistake {
            Mistake::MarksOnPop => Self::Queueings,
            Mistake::IdlesOffTheGrid => Self::Steps,
            _ => Self::Scans,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Scans => "scans",
            Self::Queueings => "queueings",
            Self::Steps => "steps",
        }
    }

    fn at(self, run: &Run, cell: Cell) -> f64 {
        let effort = run.effort(cell);
        match self {
            Self::Queueings => effort.queueings as f64,
            Self::Scans | Self::Steps => effort.scans as f64 + effort.idle_steps as f64,
        }
    }
}

fn outcome(run: &Run, waste: Option<Waste>, grid: &Grid) -> Value {
    let work = waste.map_or(0.0, |waste| grid.cells().map(|cell| waste.at(run, cell)).sum());
    json!({ "answer": run.answer(), "work": work })
}

/// Each cell's layer and effort after the first `rays` of `trace`.
fn replayed(trace: &[Ray], rays: usize, waste: Option<Waste>, grid: &Grid) -> (Vec<f32>, Vec<f32>) {
    let (cells, at) = (grid.rows() * grid.cols(), |cell| index_of(cell, grid) as usize);
    let (mut layers, mut queueings, mut steps) =
        (vec![-1.0; cells], vec![0.0; cells], vec![0.0; cells]);
    if let Some(first) = trace.first() {
        (layers[at(first.from)], queueings[at(first.from)]) = (0.0, 1.0);
    }
    for ray in trace.iter().take(rays) {
        steps[at(ray.from)] += idle_steps(ray) as f32;
        (1..=ray.length)
            .filter_map(|n| ray.from.step(ray.direction, n))
            .for_each(|cell| steps[at(cell)] += 1.0);
        for &cell in &ray.queued {
            // A recursion may queue a cell that it has yet to mark, at more moves than it will get.
            let (layer, moves) = (&mut layers[at(cell)], (ray.layer + 1) as f32);
            *layer = if *layer < 0.0 { moves } else { moves.min(*layer) };
            queueings[at(cell)] += 1.0;
        }
        layers[at(ray.from)] = ray.layer as f32;
    }
    let efforts = waste.map(|waste| if waste == Waste::Queueings { queueings } else { steps });
    (layers, efforts.unwrap_or_default())
}

/// The last of `rays`, as the page's `Ray`.
fn last_of(rays: &[Ray], grid: &Grid) -> Option<Value> {
    let (ray, earlier) = rays.split_last()?;
    let (stop, stopper) = match ray.stop {
        Stop::Wall(cell) => ("wall", Some(cell)),
        Stop::Visited(cell) => ("visited", Some(cell)),
        Stop::Edge { .. } => ("edge", None),
        _ => ("limit", None),
    };
    let layer_of = |cell| {
        let queuer = earlier.iter().find(|ray| ray.queued.contains(&cell));
        queuer.map_or(0, |ray| ray.layer + 1)
    };
    let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| index_of(cell, grid)));
    Some(json!({
        "from": index_of(ray.from, grid),
        "layer": ray.layer,
        "direction": ray.direction,
        "length": ray.length,
        "stop": stop,
        "stopper": stopper.map(|cell| index_of(cell, grid)),
        "stopperLayer": stopper.map(layer_of),
        "idleSteps": idle_steps(ray),
        "queued": indices(&ray.queued),
        "missed": indices(&ray.missed),
        "strays": indices(&ray.strays),
    }))
}

/// All that a ray does. Why it ends where it does makes no difference to the search.
fn deeds(ray: &Ray) -> impl PartialEq {
    (ray.from, ray.direction, ray.length, idle_steps(ray), &ray.queued)
}

fn idle_steps(ray: &Ray) -> u64 {
    if let Stop::Edge { idle_steps } = ray.stop { idle_steps } else { 0 }
}

fn named(name: &str) -> Result<Mistake, JsError> {
    let mistake = Mistake::ALL.iter().find(|mistake| mistake.name() == name);
    mistake.copied().ok_or_else(|| JsError::new("there is no such pitfall"))
}
