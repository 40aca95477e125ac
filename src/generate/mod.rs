//! Seeded map families, for benchmarks and for setting tests.
//!
//! The same [`Recipe`] gives the same map on every platform and in every release.
//!
//! ```
//! use dashgrid::generate::{Family, Recipe};
//!
//! let snake = Recipe::new(Family::Snake, 3, 4).generate()?;
//! assert_eq!(snake.grid.to_string(), "....\n###.\n....\n");
//!
//! let scatter = Recipe::new(Family::Random, 50, 50).with_density(0.3).with_seed(7);
//! assert_eq!(scatter.generate()?, scatter.generate()?);
//! # Ok::<(), dashgrid::generate::RecipeError>(())
//! ```

mod layouts;

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Grid, GridError};
use layouts::{Random, START};

/// A kind of generated map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// No walls.
    Open,
    /// No walls but those that shut the goal in. A grid of one or two cells has no room for them.
    Sealed,
    /// Scattered walls. On a large map the ends have a clearing, so that a route usually exists.
    Random,
    /// Rooms of up to 32 cells a side, with one door between any two neighbours.
    Rooms,
    /// Corridors one cell wide, with exactly one way between any two cells.
    Maze,
    /// One corridor that runs along every second row in turn.
    Snake,
    /// One corridor that winds clockwise to the middle.
    Spiral,
}

/// A text that names no [`Family`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the families are {}", Family::ALL.iter().map(|f| f.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseFamilyError;

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Open,
        Self::Sealed,
        Self::Random,
        Self::Rooms,
        Self::Maze,
        Self::Snake,
        Self::Spiral,
    ];

    /// The name in lower case, as it is displayed and parsed.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Sealed => "sealed",
            Self::Random => "random",
            Self::Rooms => "rooms",
            Self::Maze => "maze",
            Self::Snake => "snake",
            Self::Spiral => "spiral",
        }
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = ParseFamilyError;

    fn from_str(text: &str) -> Result<Self, ParseFamilyError> {
        let named = Self::ALL.iter().find(|family| family.name().eq_ignore_ascii_case(text));
        named.copied().ok_or(ParseFamilyError)
    }
}

/// Everything that decides a generated map.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Recipe {
    family: Family,
    rows: usize,
    cols: usize,
    seed: u64,
    density: f64,
}

/// A generated map and its ends, which are open, and differ unless the grid is a single cell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The map.
    pub grid: Grid,
    /// The top left cell.
    pub start: Cell,
    /// The far end of the corridor in a snake or a spiral, and otherwise the bottom right cell.
    pub goal: Cell,
}

/// Why a [`Recipe`] gives no map.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// No grid can have that size.
    #[error(transparent)]
    Size(#[from] GridError),
    /// The density is not a number from 0 to 1.
    #[error("the density is the share of cells that are walls, from 0 to 1, not {0}")]
    Density(f64),
}

impl Recipe {
    /// The share of walls in a [`Family::Random`] map unless another is given.
    pub const DEFAULT_DENSITY: f64 = 0.2;

    /// A map of this family and size, with seed 0 and the default density.
    pub const fn new(family: Family, rows: usize, cols: usize) -> Self {
        Self { family, rows, cols, seed: 0, density: Self::DEFAULT_DENSITY }
    }

    /// Picks one of the family's maps. Only random, rooms and maze have more than one.
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets each cell's chance of being a wall, from 0 to 1. Only [`Family::Random`] uses it.
    pub const fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// Makes the map, in time linear in its cells.
    ///
    /// # Errors
    /// [`RecipeError::Size`] or [`RecipeError::Density`].
    pub fn generate(&self) -> Result<Generated, RecipeError> {
        let Self { family, rows, cols, seed, density } = *self;
        if !(0.0..=1.0).contains(&density) {
            return Err(RecipeError::Density(density));
        }
        Grid::checked_tiling(rows, cols)?;
        let corner = Cell::new(rows - 1, cols - 1);
        let random = &mut Random::new(seed);
        let (grid, goal) = match family {
            Family::Open => (Grid::new(rows, cols)?, corner),
            Family::Sealed => (layouts::sealed(rows, cols, corner)?, corner),
            Family::Random => (layouts::scattered(rows, cols, density, random)?, corner),
            Family::Rooms => (layouts::rooms(rows, cols, random)?, corner),
            Family::Maze => (layouts::maze(rows, cols, random)?, corner),
            Family::Snake => layouts::snake(rows, cols)?,
            Family::Spiral => layouts::spiral(rows, cols)?,
        };
        Ok(Generated { grid, start: START, goal })
    }
}
