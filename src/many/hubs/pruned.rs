//! Labels by one pruned search from each node. See Akiba, Iwata and Yoshida, "Fast exact
//! shortest-path distance queries on large networks by pruned landmark labeling", 2013.
//!
//! Every node is made a hub, the most useful first. Each round samples the paths that no hub covers
//! yet, and doubles the hubs with the nodes that cover most of the sample: see Delling, Goldberg,
//! Pajor and Werneck, "Robust distance queries on massive networks", 2014.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lists::{Distance, FAR, Link, Lists, each};
use crate::many::meter::{Halt, Meter, part};
use crate::many::scattered;

/// A sample has at least so many trees, and so many branches for each node that is not yet a hub.
/// Twice as much takes twice the time and shortens labels by under a tenth.
const FEWEST_TREES: usize = 12;
const BRANCHES_A_NODE: usize = 4;

/// Each label is in the order of its hubs' numbers, and so ends with its own node.
pub(super) fn label<D: Distance>(
    edges: &Lists<D>,
    meter: &mut Meter,
) -> Result<Vec<Vec<Link<D>>>, Halt> {
    let nodes = edges.len();
    meter.begin(0.5, 0)?;
    // The sample, and as much as five branches for a node's other working memory.
    meter.claim::<[Branch; FEWEST_TREES + 5]>(nodes)?;
    let (mut search, mut forest) = (PrunedSearch::new(edges), Forest::new(nodes));
    let mut others = Vec::from_iter(0..nodes as u32);
    let mut draws = 0;
    while !others.is_empty() {
        let hubs = nodes - others.len();
        let [before, after] =
            [hubs, 2 * hubs + 1].map(|hubs| rounds(hubs.min(nodes)) / rounds(nodes));
        // A round spends about half of its time on the sample.
        let of_phase =
            |of_sample: f64, of_hubs: f64| before + (after - before) * (of_sample + of_hubs) / 2.0;

        forest.clear();
        for trees in 1..=others.len() {
            search.sample(others[scattered(draws + trees, others.len())]);
            forest.add(&search.tree);
            let done =
                part(trees, FEWEST_TREES).min(part(forest.size(), BRANCHES_A_NODE * others.len()));
            meter.count(search.work, of_phase(done, 0.0))?;
            if done >= 1.0 {
                break;
            }
        }
        draws += others.len();

        for made in 1..=hubs + 1 {
            let Some(node) = forest.take_best() else { break };
            search.make_hub(node);
            // A growing label reserves up to twice what it holds.
            meter.claim::<[Link<D>; 2]>(search.tree.len())?;
            meter.count(search.work, of_phase(1.0, part(made, hubs + 1)))?;
        }
        others.retain(|&node| !search.is_hub(node));
    }
    Ok(search.labels)
}

/// The rounds that make so many hubs.
fn rounds(hubs: usize) -> f64 {
    (hubs as f64 + 1.0).log2()
}

/// A node of a search's tree. The root comes first, and is its own parent.
#[derive(Clone, Copy)]
struct Reached {
    node: u32,
    /// A place in the tree.
    parent: u32,
}

/// Dijkstra's search, which stops wherever the labels so far already give the distance.
struct PrunedSearch<'a, D> {
    edges: &'a Lists<D>,
    /// Hubs are numbered in the order of their making, so those most used share cache lines.
    labels: Vec<Vec<Link<D>>>,
    hub_count: u32,
    root_to_hub: Vec<u64>,
    /// By node. A hub's stays 0, so that no search enters it.
    distances: Vec<u64>,
    parents: Vec<u32>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<u128>>,
    tree: Vec<Reached>,
    /// That of the last search, for the meter.
    work: usize,
}

impl<'a, D: Distance> PrunedSearch<'a, D> {
    fn new(edges: &'a Lists<D>) -> Self {
        let nodes = edges.len();
        Self {
            edges,
            labels: vec![Vec::new(); nodes],
            hub_count: 0,
            root_to_hub: vec![FAR; nodes],
            distances: vec![FAR; nodes],
            parents: vec![0; nodes],
            touched: Vec::new(),
            queue: BinaryHeap::new(),
            tree: Vec::new(),
            work: 0,
        }
    }

    fn is_hub(&self, node: u32) -> bool {
        self.distances[node as usize] == 0
    }

    /// Finds the tree of the paths from `root` that no hub covers yet.
    fn sample(&mut self, root: u32) {
        self.search(root);
        self.reset();
    }

    /// Adds `root` to the label of each node of its tree.
    fn make_hub(&mut self, root: u32) {
        self.search(root);
        for &Reached { node, .. } in &self.tree {
            self.labels[node as usize]
                .push(Link::new(self.hub_count, self.distances[node as usize]));
        }
        self.reset();
        self.hub_count += 1;
        self.distances[root as usize] = 0;
    }

    fn search(&mut self, root: u32) {
        let Self { edges, labels, root_to_hub, distances, parents, touched, queue, tree, .. } =
            self;
        let label = |node: usize| each(&labels[node]);
        label(root as usize).for_each(|(hub, distance)| root_to_hub[hub] = distance);
        (distances[root as usize], parents[root as usize]) = (0, 0);
        touched.push(root);
        tree.clear();
        self.work = 0;
        queue.push(Reverse(root.into()));
        while let Some(Reverse(key)) = queue.pop() {
            let (distance, node) = ((key >> 64) as u64, key as u32 as usize);
            self.work += 50 + labels[node].len() / 4;
            // The newest hubs are the nearest, and the likeliest to cover the path.
            if distance != distances[node]
                || label(node).rev().any(|(hub, rest)| root_to_hub[hub] + rest <= distance)
            {
                continue;
            }
            self.work += 40 + labels[node].len() + 2 * edges.get(node).len();
            for (next, length) in each(edges.get(node)) {
                if distance + length < distances[next] {
                    (distances[next], parents[next]) = (distance + length, tree.len() as u32);
                    touched.push(next as u32);
                    queue.push(Reverse(u128::from(distance + length) << 64 | next as u128));
                }
            }
            tree.push(Reached { node: node as u32, parent: parents[node] });
        }
        label(root as usize).for_each(|(hub, _)| root_to_hub[hub] = FAR);
    }

    fn reset(&mut self) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = FAR);
    }
}

const NONE: u32 = u32::MAX;

/// A node in one tree. All but `paths` are places in the forest.
#[derive(Clone, Copy)]
struct Branch {
    /// The paths from the root that pass here and are not covered.
    paths: u32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The same node in an earlier tree.
    earlier: u32,
}

/// A sample of the shortest paths that no hub covers yet.
struct Forest {
    branches: Vec<Branch>,
    /// By node, its branch in the latest tree that has it.
    latest: Vec<u32>,
    /// Each node with a score that it once had. Scores only fall.
    candidates: BinaryHeap<(u64, u32)>,
    unscored: Vec<u32>,
    stack: Vec<u32>,
}

impl Forest {
    fn new(nodes: usize) -> Self {
        let (latest, candidates) = (vec![NONE; nodes], BinaryHeap::new());
        Self { branches: vec![], latest, candidates, unscored: vec![], stack: vec![] }
    }

    fn size(&self) -> usize {
        self.branches.len()
    }

    fn clear(&mut self) {
        self.branches.clear();
        self.latest.fill(NONE);
        self.candidates.clear();
    }

    fn add(&mut self, tree: &[Reached]) {
        let root = self.branches.len();
        for &Reached { node, parent } in tree {
            let place = self.branches.len() as u32;
            let earlier = std::mem::replace(&mut self.latest[node as usize], place);
            if earlier == NONE {
                self.unscored.push(node);
            }
            let parent = if place as usize == root { NONE } else { root as u32 + parent };
            let next_sibling = self
                .branches
                .get_mut(parent as usize)
                .map_or(NONE, |parent| std::mem::replace(&mut parent.first_child, place));
            self.branches.push(Branch {
                paths: 1,
                parent,
                first_child: NONE,
                next_sibling,
                earlier,
            });
        }
        for place in (root + 1..self.branches.len()).rev() {
            let Branch { paths, parent, .. } = self.branches[place];
            self.branches[parent as usize].paths += paths;
        }
    }

    /// Takes the node that covers the most paths, unless the sample is used up.
    fn take_best(&mut self) -> Option<u32> {
        let unscored = std::mem::take(&mut self.unscored);
        let scored = Vec::from_iter(unscored.into_iter().map(|node| (self.score(node), node)));
        self.candidates.extend(scored);
        loop {
            let (old_score, node) = self.candidates.pop()?;
            match self.score(node) {
                0 => {}
                score if score < old_score => self.candidates.push((score, node)),
                _ => {
                    self.cover(node);
                    return Some(node);
                }
            }
        }
    }

    /// The paths that a node covers. A root covers its whole tree by the chance of being drawn, so
    /// the node's best tree only breaks ties.
    fn score(&self, node: u32) -> u64 {
        let (mut place, mut sum, mut most) = (self.latest[node as usize], 0, 0);
        while let Some(branch) = self.branches.get(place as usize) {
            (place, sum, most) = (branch.earlier, sum + branch.paths, most.max(branch.paths));
        }
        u64::from(sum - most) << 32 | u64::from(sum)
    }

    fn cover(&mut self, node: u32) {
        let mut place = self.latest[node as usize];
        while let Some(&Branch { paths, mut parent, earlier, .. }) =
            self.branches.get(place as usize)
        {
            if paths > 0 {
                while let Some(ancestor) = self.branches.get_mut(parent as usize) {
                    ancestor.paths -= paths;
                    parent = ancestor.parent;
                }
                self.cover_below(place);
            }
            place = earlier;
        }
    }

    fn cover_below(&mut self, top: u32) {
        self.branches[top as usize].paths = 0;
        self.stack.push(self.branches[top as usize].first_child);
        while let Some(place) = self.stack.pop() {
            if let Some(branch) = self.branches.get_mut(place as usize) {
                self.stack.push(branch.next_sibling);
                if std::mem::take(&mut branch.paths) > 0 {
                    self.stack.push(branch.first_child);
                }
            }
        }
    }
}
