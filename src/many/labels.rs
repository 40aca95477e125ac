//! Costs between cells, from hub labels on the network that suits a way of moving.

use super::hubs::{self, Distance, FAR, Link, Lists, each};
use super::meter::{Halt, Meter};
use super::networks::{Crossings, Forks, Network, SubgoalGraph};
use crate::cost::Cost;
use crate::room::Room;
use crate::search::LabelKind;
use crate::{Cell, Grid, work};

pub(super) fn build(
    kind: LabelKind,
    grid: &Grid,
    meter: &mut Meter,
) -> Result<Box<dyn Labels>, Halt> {
    match kind {
        LabelKind::Steps => Labelled::build(Forks::new(grid, meter)?, meter),
        LabelKind::Legs => Labelled::build(Crossings::new(grid, meter)?, meter),
        LabelKind::DiagonalDistance(rule) => {
            Labelled::build(SubgoalGraph::new(grid, rule, meter)?, meter)
        }
    }
}

/// The cells given to these methods are open.
pub(super) trait Labels: Send + Sync {
    fn cost(&self, start: Cell, goal: Cell, scratch: &mut Scratch) -> Option<Cost>;

    /// Finds the hubs of each cell, once for many rows.
    fn targets(&self, cells: Vec<Cell>, meter: &mut Meter) -> Result<Targets, Halt>;

    /// The least cost from any of `starts` to each target.
    fn row(
        &self,
        starts: &mut dyn Iterator<Item = Cell>,
        targets: &Targets,
        scratch: &mut Scratch,
    ) -> Vec<Option<Cost>>;

    /// The bytes held.
    fn memory(&self) -> usize;
}

pub(super) struct Targets {
    cells: Vec<Cell>,
    hubs: Lists<u64>,
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The distance from the start to each hub. All are [`FAR`] between queries.
    to_hub: Vec<u64>,
    /// Entrances, with the distance to each.
    of_start: Vec<(usize, u64)>,
    of_goal: Vec<(usize, u64)>,
}

struct Labelled<N: Network> {
    network: N,
    labels: Lists<N::Distance>,
}

impl<N: Network> Labelled<N> {
    fn build(network: N, meter: &mut Meter) -> Result<Box<dyn Labels>, Halt> {
        let edges = |node, list: &mut Vec<_>| network.edges(node, |to, far| list.push((to, far)));
        Ok(Box::new(Self { labels: hubs::label(network.node_count(), edges, meter)?, network }))
    }

    /// The entrances are listed before any label is read, so that the labels' cache misses overlap.
    #[inline]
    fn find_entrances(&self, cell: Cell, entrances: &mut Vec<(usize, u64)>) {
        entrances.clear();
        self.network.entrances(cell, |node, offset| entrances.push((node, offset)));
        let links = entrances.iter().map(|&(node, _)| 20 + self.labels.get(node).len());
        work::count(links.sum(), 2);
    }

    #[inline]
    fn start_at(&self, cell: Cell, Scratch { to_hub, of_start, .. }: &mut Scratch) {
        if to_hub.is_empty() {
            to_hub.with_room(self.labels.len()).resize(self.labels.len(), FAR);
        }
        let to_hub = &mut to_hub[..];
        self.find_entrances(cell, of_start);
        for &(node, offset) in &*of_start {
            for (hub, distance) in each(self.labels.get(node)) {
                to_hub[hub] = to_hub[hub].min(offset + distance);
            }
        }
    }

    /// Leaves the scratch clean, and visits each hub of the start. A second visit has [`FAR`].
    #[inline]
    fn finish(&self, scratch: &mut Scratch, mut visit: impl FnMut(usize, u64)) {
        let to_hub = &mut scratch.to_hub[..];
        for &(node, _) in &scratch.of_start {
            for (hub, _) in each(self.labels.get(node)) {
                visit(hub, std::mem::replace(&mut to_hub[hub], FAR));
            }
        }
    }
}

impl<N: Network> Labels for Labelled<N> {
    fn cost(&self, start: Cell, goal: Cell, scratch: &mut Scratch) -> Option<Cost> {
        self.network.cost([start, goal], || {
            self.start_at(start, scratch);
            let mut least = FAR;
            self.find_entrances(goal, &mut scratch.of_goal);
            for &(node, offset) in &scratch.of_goal {
                least = least.min(offset + least_sum(&scratch.to_hub, self.labels.get(node)));
            }
            self.finish(scratch, |_, _| {});
            (least < FAR).then_some(least)
        })
    }

    fn targets(&self, cells: Vec<Cell>, meter: &mut Meter) -> Result<Targets, Halt> {
        let (mut hubs, mut list, mut scratch) =
            (Lists::new(cells.len(), meter)?, vec![], Scratch::default());
        for (nth, &cell) in cells.iter().enumerate() {
            list.clear();
            self.start_at(cell, &mut scratch);
            self.finish(&mut scratch, |hub, distance| {
                list.extend((distance < FAR).then(|| Link::new(hub as u32, distance)));
            });
            hubs.set(nth, &list, meter)?;
        }
        Ok(Targets { cells, hubs })
    }

    fn row(
        &self,
        starts: &mut dyn Iterator<Item = Cell>,
        targets: &Targets,
        scratch: &mut Scratch,
    ) -> Vec<Option<Cost>> {
        let mut row = Vec::new();
        row.with_room(targets.cells.len()).resize(targets.cells.len(), None);
        for start in starts {
            self.start_at(start, scratch);
            for (nth, (&target, least)) in targets.cells.iter().zip(&mut row).enumerate() {
                let sum = || least_sum(&scratch.to_hub, targets.hubs.get(nth));
                let cost =
                    self.network.cost([start, target], || Some(sum()).filter(|&sum| sum < FAR));
                *least = cost.into_iter().chain(*least).min();
            }
            self.finish(scratch, |_, _| {});
            work::count(40 * row.len() + targets.hubs.link_count(), 1);
        }
        row
    }

    fn memory(&self) -> usize {
        self.network.memory() + self.labels.memory()
    }
}

#[inline(always)]
fn least_sum(to_hub: &[u64], label: &[Link<impl Distance>]) -> u64 {
    let mut least = FAR;
    for (hub, distance) in each(label) {
        least = least.min(to_hub[hub] + distance);
    }
    least
}
