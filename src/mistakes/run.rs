//! What a model finds on one case.

use crate::{Cell, Direction, QueryError};

/// The layer of a cell that no search has reached. It is higher than any other.
pub(super) const UNREACHED: u32 = u32::MAX;

/// Enough for every judge's largest grid.
pub(super) const MOST_CELLS: usize = 1 << 20;

/// A model's layers, answer and work on one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub(super) cols: usize,
    /// In reading order.
    pub(super) layers: Vec<u32>,
    pub(super) efforts: Vec<Effort>,
    pub(super) origin: Cell,
    pub(super) target: Cell,
    pub(super) answer: Option<i64>,
}

/// What a search that goes on to its end spends on one cell. Each count stops at `u64::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// How often a ray runs over it: at most four times in the right search.
    pub scans: u64,
    /// How often it enters the queue: at most once in the right search.
    pub queueings: u64,
    /// The steps that its own rays take off the grid: none in the right search.
    pub idle_steps: u64,
}

/// One scan from a cell in one direction: a step of a [trace](super::Model::trace).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ray {
    /// The cell being expanded.
    pub from: Cell,
    /// Its layer. The cells that the ray queues get the next.
    pub layer: u32,
    /// The way that it runs.
    pub direction: Direction,
    /// The cells that it runs over, not counting one that stops it.
    pub length: usize,
    /// Why it ends.
    pub stop: Stop,
    /// The cells that it queues, the nearest first.
    pub queued: Vec<Cell>,
    /// The cells that it leaves unreached, and a right ray from here would queue.
    pub missed: Vec<Cell>,
    /// The cells that it queues, though no move from here reaches them.
    pub strays: Vec<Cell>,
}

/// Why a [`Ray`] ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It has run as far as the search lets a move run.
    Limit,
    /// It has left the grid.
    Edge {
        /// The steps that it takes all the same.
        idle_steps: u64,
    },
    /// At this wall.
    Wall(Cell),
    /// At this open cell, for the layer or the flag that it has.
    Visited(Cell),
}

/// Why a model cannot be run on a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The start or the goal is not an open cell.
    #[error(transparent)]
    Ends(#[from] QueryError),
    /// The grid has over 2^20 cells.
    #[error("the grid is too large for a model of a mistake: the limit is {MOST_CELLS} cells")]
    TooLarge,
    /// The model's rays ran over 2^24 cells, and it gave up.
    #[error("this mistake takes too long on so large a grid: try a smaller one, or a lower k")]
    TooSlow,
}

impl Run {
    /// The number that it prints, where -1 is no route. It is `None` if the model misreads an end
    /// as a wall or as off the grid: real programs then do anything.
    pub fn answer(&self) -> Option<i64> {
        self.answer
    }

    /// The cell that the layers grow from: the start, unless the model searches from the goal or
    /// misreads it.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The cell whose layer it prints: the goal, with the same exceptions.
    pub fn target(&self) -> Cell {
        self.target
    }

    /// The moves that the model counts to `cell`, or `None` if it does not arrive.
    pub fn moves(&self, cell: Cell) -> Option<u32> {
        self.at(&self.layers, cell).filter(|&layer| layer != UNREACHED)
    }

    /// What it spends on `cell`.
    pub fn effort(&self, cell: Cell) -> Effort {
        self.at(&self.efforts, cell).unwrap_or_default()
    }

    /// The steps of all its rays, on the grid and off it, up to `u64::MAX`.
    pub fn work(&self) -> u64 {
        let steps = self.efforts.iter().flat_map(|effort| [effort.scans, effort.idle_steps]);
        steps.fold(0, u64::saturating_add)
    }

    /// Where two runs on one case first part: of the cells whose moves differ, the one that either
    /// run reaches soonest, and then the first in reading order.
    pub fn first_difference(&self, other: &Self) -> Option<Cell> {
        let pairs = self.layers.iter().zip(&other.layers).enumerate();
        let (at, _) = pairs.filter(|(_, (a, b))| a != b).min_by_key(|&(_, (a, b))| a.min(b))?;
        Some(Cell::new(at / self.cols, at % self.cols))
    }

    fn at<T: Copy>(&self, table: &[T], cell: Cell) -> Option<T> {
        table.chunks(self.cols).nth(cell.row)?.get(cell.col).copied()
    }
}
