//! Grows layers from the starts, and writes each into a field.

use super::backend::{Backend, Job};
use super::cell_set::{CellSet, Part};
use super::wave::{Board, Wave, Workshop};
use crate::field::{Index, Patch};
use crate::grid::tiling::Tiling;
use crate::{Cell, Field, RunLimit};

pub struct Survey<'a> {
    pub board: Board<'a>,
    pub starts: &'a [Cell],
    /// The survey ends with the first layer that has one of these.
    pub goals: &'a CellSet,
    pub max_moves: u32,
    pub wave: &'a mut Wave,
    pub workshop: &'a mut Workshop,
    pub chart: &'a mut Chart,
}

impl Job for Survey<'_> {
    /// Whether a goal was reached.
    type Output = bool;

    #[inline(always)]
    fn run(self, backend: impl Backend) -> bool {
        let Self { board, starts, goals, max_moves, wave, workshop, chart } = self;
        workshop.next.reset(board.open.len());
        wave.start(board.tiling, starts);
        let mut found = wave.touches(goals);
        while !wave.frontier.is_empty() {
            chart.write(&wave.frontier, wave.depth);
            if found || wave.depth == max_moves {
                break;
            }
            found = wave.advance(backend, board, workshop, goals);
        }
        found
    }
}

/// A field that is being written. Its index covers the grid, and is kept from query to query.
#[derive(Debug)]
pub struct Chart(Field);

impl Default for Chart {
    fn default() -> Self {
        Self(Field {
            tiling: Tiling::new(0, 0),
            run_limit: RunLimit::UNLIMITED,
            starts: Vec::new(),
            deepest: 0,
            patches: Vec::new(),
            index: Index::Dense(Vec::new()),
        })
    }
}

impl Chart {
    pub fn field(&self) -> &Field {
        &self.0
    }

    pub fn reset(&mut self, tiling: Tiling, run_limit: RunLimit) {
        (self.0.tiling, self.0.run_limit) = (tiling, run_limit);
        let (patches, links) = self.parts();
        patches.drain(..).for_each(|patch| links[patch.tile as usize] = 0);
        if links.len() < tiling.tile_count() {
            *links = vec![0; tiling.tile_count()];
        }
    }

    /// Records a layer, deeper than all before it.
    #[inline(always)]
    pub fn write(&mut self, parts: &[Part], layer: u32) {
        self.0.deepest = layer;
        let (patches, links) = self.parts();
        let stamp = Patch::stamp(layer);
        for &Part { tile, cells } in parts {
            let link = &mut links[tile];
            match patches.get_mut((*link as usize).wrapping_sub(1)) {
                Some(patch) if layer - patch.first_layer < Patch::SPAN => {
                    for (plane, digit) in patch.planes.iter_mut().zip(stamp) {
                        *plane |= cells & digit;
                    }
                }
                _ => {
                    let planes = stamp.map(|digit| cells & digit);
                    patches.push(Patch {
                        planes,
                        first_layer: layer,
                        tile: tile as u32,
                        older: *link,
                    });
                    *link = patches.len() as u32;
                }
            }
        }
    }

    /// Hands the field over, in time and memory that go with its size and not the grid's.
    pub fn take(&mut self, starts: &[Cell]) -> Field {
        /// A dense index of this many links is no larger than a patch.
        const TILES_PER_PATCH: usize = 16;

        let Field { tiling, run_limit, deepest, .. } = self.0;
        let (patches, links) = self.parts();
        let patches = std::mem::take(patches);
        let index = if tiling.tile_count() <= TILES_PER_PATCH * patches.len() {
            Index::Dense(links[..tiling.tile_count()].to_vec())
        } else {
            let first_visits = patches.iter().filter(|patch| patch.older == 0);
            let mut newest = Vec::from_iter(first_visits.map(|p| (p.tile, links[p.tile as usize])));
            newest.sort_unstable();
            Index::Sparse(newest)
        };
        patches.iter().for_each(|patch| links[patch.tile as usize] = 0);
        Field { tiling, run_limit, starts: starts.to_vec(), deepest, patches, index }
    }

    #[inline(always)]
    fn parts(&mut self) -> (&mut Vec<Patch>, &mut Vec<u32>) {
        match &mut self.0.index {
            Index::Dense(links) => (&mut self.0.patches, links),
            Index::Sparse(_) => unreachable!("a chart's index is dense"),
        }
    }
}
