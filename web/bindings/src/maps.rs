//! Grids that are read or generated.

use std::collections::HashMap;
use std::io;

use dashgrid::format::MapOptions;
use dashgrid::generate::{Family, Recipe};
use dashgrid::{Cell, Coords, Field, Grid, Query, RunLimit, Solver};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::advice::{refusal, worded};
use crate::problem::{WALL, index_of, number_of};

/// The open cells that are tried in seeking a large region.
const SAMPLES: usize = 5;

#[wasm_bindgen(getter_with_clone)]
pub struct Loaded {
    /// JSON: the page's `ReadMap`, but for the terrain.
    pub facts: String,
    pub cells: Vec<u32>,
    pub weights: Vec<f64>,
    pub exits: Vec<u8>,
}

impl Loaded {
    pub(crate) fn new(grid: &Grid, query: &Query, coords: Coords, mut facts: Value) -> Self {
        let indices = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&at| index_of(at, grid)));
        let frame = match coords {
            Coords::Metres(frame) => Some((frame.resolution(), frame.origin(), frame.yaw())),
            _ => None,
        };
        facts["map"] = json!({
            "rows": grid.rows(),
            "cols": grid.cols(),
            "starts": indices(query.starts()),
            "goals": indices(query.goals()),
            "coords": coords.name(),
            "frame": frame.map(|(resolution, [x, y], yaw)| [resolution, x, y, yaw]),
        });

        let (mut weights, mut exits) = (vec![1.0, f64::INFINITY], vec![u8::MAX; 2]);
        let mut kinds = HashMap::from([((1_f64.to_bits(), u8::MAX), 0)]);
        let kind_of = |cell: Cell| {
            if !grid.is_open(cell) {
                return WALL;
            } else if !grid.has_weights() && !grid.has_exits() {
                return 0;
            }
            let ways = grid.exits(cell).iter().fold(0, |bits, way| bits | 1 << number_of(way));
            *kinds.entry((grid.weight(cell).to_bits(), ways)).or_insert_with(|| {
                weights.push(grid.weight(cell));
                exits.push(ways);
                weights.len() as u32 - 1
            })
        };
        let cells = grid.cells().map(kind_of).collect();
        Self { facts: facts.to_string(), cells, weights, exits }
    }
}

#[wasm_bindgen]
pub fn families() -> Vec<String> {
    Family::ALL.iter().map(ToString::to_string).collect()
}

#[wasm_bindgen]
pub fn generate(family: &str, rows: usize, cols: usize, seed: u32) -> Result<Loaded, JsError> {
    let made = Recipe::new(family.parse()?, rows, cols).with_seed(seed.into()).generate()?;
    Ok(Loaded::new(&made.grid, &Query::between(made.start, made.goal), Coords::RowCol, json!({})))
}

/// Reads the map called `name`. `image` is the file that came with it, called `image_name`.
#[wasm_bindgen]
pub fn read(
    options: &str,
    most_cells: usize,
    name: &str,
    content: &[u8],
    image_name: &str,
    image: &[u8],
) -> Result<Loaded, JsError> {
    let mut is_image_elsewhere = false;
    // By way of a value, so that an error has no place in JSON that the user never saw.
    let options: MapOptions = serde_json::from_value(options.parse()?)?;
    let map = options.read_with_image(content, |path| {
        is_image_elsewhere = path.strip_prefix("./").unwrap_or(path) != image_name;
        let is_supplied = path.rsplit(['/', '\\']).next() == Some(image_name);
        let missing = || io::Error::other("open or drop this image together with the YAML");
        is_supplied.then_some(image).ok_or_else(missing)
    });
    let map = map.map_err(|error| refusal(error.with_path(name).placed()))?;
    let (grid, rows, cols) = (&map.grid, map.grid.rows(), map.grid.cols());
    if rows * cols > most_cells {
        return Err(JsError::new(&format!(
            "{name}: {rows}×{cols} is too large for this page, whose limit is {most_cells} cells; \
             the dashgrid command takes larger maps"
        )));
    }
    // Weights that are all 1 select the least cost for the command, and are no weights to the page.
    let is_even = |cell: Cell| !grid.is_open(cell) || grid.weight(cell) == 1.0;
    let facts = json!({
        "format": map.format.to_string(),
        "notes": Vec::from_iter(map.notes.iter().map(|note| worded(&note.message()))),
        "marksEnds": !map.starts.is_empty() && !map.goals.is_empty(),
        "runLimit": map.run_limit.map(RunLimit::get),
        "isForCommand": !(is_image_elsewhere || grid.has_weights() && grid.cells().all(is_even)),
    });
    let walls_alone = Grid::from_fn(rows, cols, |cell| grid.is_open(cell))?;
    Ok(Loaded::new(grid, &with_both_ends(&walls_alone, map.query())?, map.coords, facts))
}

/// `query` with any end that it lacks: far from the other, and joined to it.
fn with_both_ends(grid: &Grid, mut query: Query) -> Result<Query, JsError> {
    if query.starts().is_empty() {
        let field = match query.goals() {
            [] => large_region(grid)?,
            goals => steps_from(grid, goals)?,
        };
        query = query.with_starts(farthest(&field));
    }
    if query.goals().is_empty() {
        let field = steps_from(grid, query.starts())?;
        query = query.with_goals(farthest(&field));
    }
    Ok(query)
}

fn large_region(grid: &Grid) -> Result<Field, JsError> {
    let open = || grid.cells().filter(|&cell| grid.is_open(cell));
    let gap = open().count().div_ceil(SAMPLES).max(1);
    let fields = open().step_by(gap).filter_map(|cell| steps_from(grid, &[cell]).ok());
    fields.max_by_key(Field::reached_count).ok_or_else(|| JsError::new("every cell is a wall"))
}

fn steps_from(grid: &Grid, cells: &[Cell]) -> Result<Field, JsError> {
    let query = Query::new().with_starts(cells.iter().copied()).with_run_limit(RunLimit::ONE);
    Ok(Solver::new().field(grid, &query)?)
}

fn farthest(field: &Field) -> Option<Cell> {
    field.reached().filter(|&(_, steps)| steps == field.deepest()).map(|(cell, _)| cell).min()
}
