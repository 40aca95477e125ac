//! The problem and its answer, as the command writes them.

use dashgrid::format::Layout;
use dashgrid::render::Scene;
use dashgrid::report::RouteReport;
use dashgrid::{Cell, Solver};
use wasm_bindgen::prelude::*;

use crate::problem::Problem;

#[wasm_bindgen]
pub fn contest_case(settings: &str, walls: &[u8]) -> Result<String, JsError> {
    let mut text = Vec::new();
    Problem::new(settings, walls)?.to_case()?.write(&mut text, Layout::Codeforces)?;
    Ok(String::from_utf8(text)?)
}

#[wasm_bindgen]
pub fn route_json(settings: &str, walls: &[u8]) -> Result<String, JsError> {
    let Problem { view, query } = Problem::new(settings, walls)?;
    let outcome = Solver::new().route(view.grid(), &query)?;
    Ok(serde_json::to_string(&RouteReport::new(&view, &outcome))? + "\n")
}

#[wasm_bindgen]
pub fn picture(settings: &str, walls: &[u8]) -> Result<String, JsError> {
    let Problem { view, query } = Problem::new(settings, walls)?;
    let mut solver = Solver::new();
    let outcome = solver.route(view.grid(), &query)?;
    let field = solver.cost_field(view.grid(), &query)?;
    let scene = Scene::new(view.grid()).with_frame(view.frame()).with_query(&query);
    Ok(scene.with_field(&field).with_route(outcome.route()).to_svg())
}

/// The starts and the goals as points, and the grid as a text map.
#[wasm_bindgen]
pub fn command_parts(settings: &str, walls: &[u8]) -> Result<String, JsError> {
    let Problem { view, query } = Problem::new(settings, walls)?;
    let points =
        |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| view.point(cell).to_string()));
    let parts = (points(query.starts()), points(query.goals()), view.grid().to_string());
    Ok(serde_json::to_string(&parts)?)
}
