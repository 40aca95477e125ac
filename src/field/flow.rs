//! The next step from every cell.

use super::tile_index::position;
use crate::{Cell, CostField, Direction};

/// The first step of a best route from every cell to the goals, for any number of units to follow.
///
/// ```
/// use dashgrid::{Cell, Direction, Grid, Query, RunLimit, Solver};
///
/// let grid: Grid = "..\n#.".parse()?;
/// let home = Query::new().with_goals([Cell::new(1, 1)]).with_run_limit(RunLimit::ONE);
/// let flow = Solver::new().flow(&grid, &home)?;
/// assert_eq!(flow.step(Cell::new(0, 0)), Some(Direction::Right));
/// assert_eq!(flow.step(Cell::new(1, 1)), None);
/// assert_eq!(flow.costs().cost(Cell::new(0, 0)), Some(2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Flow {
    pub(crate) costs: CostField,
    pub(crate) steps: Vec<TileSteps>,
    pub(crate) index: super::tile_index::TileIndex,
}

#[derive(Clone, Debug)]
pub(crate) struct TileSteps(pub [Option<Direction>; 64]);

impl Default for TileSteps {
    fn default() -> Self {
        Self([None; 64])
    }
}

impl Flow {
    /// The direction of the next step, or `None` where a route ends or there is none.
    #[inline]
    pub fn step(&self, cell: Cell) -> Option<Direction> {
        let tiling = self.costs.tiling();
        let (tile, bit) = tiling.contains(cell).then(|| tiling.tile_and_bit(cell))?;
        self.steps.get(position(self.index.links().of(tile)))?.0[bit as usize]
    }

    /// The cost of each cell toward the goals.
    pub fn costs(&self) -> &CostField {
        &self.costs
    }
}
