//! Hub labels on any graph whose distances are the same both ways.
//!
//! Each node has a *label*: a short list of hubs with its distance to each. Some shortest path
//! between any two nodes passes a hub that both list, so their distance is the least sum over the
//! hubs that they share.
//!
//! Searching for the hubs of every node is slow. So the nodes with few neighbours are first
//! *contracted*: taken out, with shortcuts in place of the paths through them. Only the *core* that
//! remains is searched, and each contracted node then merges the labels of its neighbours. See
//! Abraham, Delling, Goldberg and Werneck, "Hierarchical hub labelings for shortest paths", 2012.

mod lists;
mod pruned;

use super::meter::{Halt, Meter, part};
pub(super) use lists::{Distance, FAR, Link, Lists, each};

/// A node is contracted if it has at most so many neighbours, and takes at most so many shortcuts
/// more than that. Beyond these the labels grow, and the build is no quicker.
const MOST_NEIGHBOURS: usize = 20;
const MORE_SHORTCUTS: usize = 6;
/// A core this small is quickly searched, which gives shorter labels.
const SMALL_CORE: usize = 1000;

/// By node, its neighbours.
type Graph<D> = Vec<Vec<Link<D>>>;

/// `edges` lists the neighbours of a node, with the distance to each.
pub(super) fn label<D: Distance>(
    nodes: usize,
    edges: impl Fn(usize, &mut Vec<(usize, u64)>),
    meter: &mut Meter,
) -> Result<Lists<D>, Halt> {
    // No graph takes less for a node, all told.
    meter.begin(0.05, 700 * nodes)?;
    // With the working memory of the phases below.
    meter.claim::<(Vec<Link<D>>, [u64; 4])>(nodes)?;
    let (mut graph, mut found): (Graph<D>, _) = (vec![Vec::new(); nodes], Vec::new());
    for node in 0..nodes {
        edges(node, &mut found);
        meter.claim::<[Link<D>; 3]>(found.len())?;
        meter.count(50 + 90 * found.len(), part(node + 1, nodes))?;
        for (next, length) in found.drain(..) {
            graph[node].push(Link::new(next as u32, length));
            graph[next].push(Link::new(node as u32, length));
        }
    }
    for links in &mut graph {
        links.sort_unstable_by_key(|link| link.get());
        links.dedup_by_key(|link| link.node);
    }

    let (contracted, core) = contract(&mut graph, meter)?;
    let (mut core_edges, mut place_of) = (Lists::new(core.len(), meter)?, vec![0; nodes]);
    core.iter().zip(0..).for_each(|(&node, place)| place_of[node] = place);
    for (place, &node) in core.iter().enumerate() {
        let mut links = std::mem::take(&mut graph[node]);
        links.iter_mut().for_each(|link| link.node = place_of[link.node as usize]);
        core_edges.set(place, &links, meter)?;
    }
    let (mut labels, mut hub_nodes) = (Lists::new(nodes, meter)?, vec![0; core.len()]);
    for (label, node) in pruned::label(&core_edges, meter)?.into_iter().zip(core) {
        hub_nodes[label[label.len() - 1].node as usize] = node;
        labels.set(node, &label, meter)?;
    }
    merge(&graph, &contracted, hub_nodes, &mut labels, meter)?;
    labels.shrink_to_fit();
    Ok(labels)
}

/// Gives the contracted nodes in their order, and the core. A contracted node keeps the neighbours
/// that it had at the time.
fn contract<D: Distance>(
    graph: &mut Graph<D>,
    meter: &mut Meter,
) -> Result<(Vec<usize>, Vec<usize>), Halt> {
    meter.begin(0.1, 0)?;
    let (mut contracted, mut core) = (Vec::new(), Vec::from_iter(0..graph.len()));
    let (mut near, mut shortcuts, mut tried) = (vec![FAR; graph.len()], Vec::new(), 0);
    while core.len() > SMALL_CORE {
        core.sort_by_key(|&node| graph[node].len());
        // No two neighbours go in one round, so that the graph thins out evenly.
        let (round, mut must_wait) = (std::mem::take(&mut core), vec![false; graph.len()]);
        for &node in &round {
            let neighbours = graph[node].len();
            if must_wait[node] || neighbours > MOST_NEIGHBOURS {
                core.push(node);
                continue;
            }
            let work = find_shortcuts(graph, node, &mut near, &mut shortcuts);
            tried += 1;
            meter.count(work, part(tried, graph.len()))?;
            if shortcuts.len() > neighbours + MORE_SHORTCUTS {
                core.push(node);
                continue;
            }
            for nth in 0..neighbours {
                let next = graph[node][nth].node as usize;
                graph[next].retain(|link| link.node as usize != node);
                must_wait[next] = true;
            }
            meter.claim::<[Link<D>; 2]>(shortcuts.len())?;
            for (from, to, length) in shortcuts.iter().flat_map(|&(a, b, n)| [(a, b, n), (b, a, n)])
            {
                graph[from].retain(|link| link.node as usize != to);
                graph[from].push(Link::new(to as u32, length));
            }
            contracted.push(node);
        }
        if 32 * (round.len() - core.len()) < round.len() {
            break;
        }
    }
    core.sort_unstable();
    Ok((contracted, core))
}

/// Lists the pairs of a node's neighbours that no other path of one or two edges joins as closely,
/// and gives the work that took. `near` is all [`FAR`], before and after.
fn find_shortcuts<D: Distance>(
    graph: &Graph<D>,
    node: usize,
    near: &mut [u64],
    shortcuts: &mut Vec<(usize, usize, u64)>,
) -> usize {
    shortcuts.clear();
    let mut work = 200;
    for (nth, (a, to_a)) in each(&graph[node]).enumerate().skip(1) {
        each(&graph[a]).for_each(|(next, length)| near[next] = length);
        (near[a], near[node]) = (0, FAR);
        for (b, to_b) in each(&graph[node][..nth]) {
            if each(&graph[b]).all(|(next, length)| near[next] + length > to_a + to_b) {
                shortcuts.push((a, b, to_a + to_b));
            }
            work += 30 + graph[b].len();
        }
        each(&graph[a]).chain([(a, 0)]).for_each(|(next, _)| near[next] = FAR);
    }
    work
}

/// Labels the contracted nodes, the last first. `hub_nodes` has the node of each hub so far.
fn merge<D: Distance>(
    graph: &Graph<D>,
    contracted: &[usize],
    mut hub_nodes: Vec<usize>,
    labels: &mut Lists<D>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    meter.begin(1.0, 0)?;
    // By hub, the distance to it through a neighbour, and how many neighbours list it.
    let (mut to_hub, mut listed_by) = (vec![FAR; graph.len()], vec![0_u8; graph.len()]);
    let (mut hubs, mut label) = (Vec::new(), Vec::new());
    for (done, &node) in contracted.iter().rev().enumerate() {
        let mut work = 100;
        for (next, length) in each(&graph[node]) {
            for (hub, distance) in each(labels.get(next)) {
                if listed_by[hub] == 0 {
                    hubs.push(hub);
                }
                listed_by[hub] += 1;
                to_hub[hub] = to_hub[hub].min(length + distance);
            }
            work += 50 + 3 * labels.get(next).len();
        }
        label.clear();
        for &hub in &hubs {
            // A hub is needless if an earlier one lies on a shortest path to it. It is then so for
            // a neighbour too, which does not list it.
            let is_doubtful = usize::from(listed_by[hub]) < graph[node].len();
            let earlier = if is_doubtful { labels.get(hub_nodes[hub]) } else { &[] };
            if each(earlier).rev().skip(1).all(|(other, rest)| to_hub[other] + rest > to_hub[hub]) {
                label.push(Link::new(hub as u32, to_hub[hub]));
            }
            work += 20 + earlier.len();
        }
        hubs.drain(..).for_each(|hub| (to_hub[hub], listed_by[hub]) = (FAR, 0));
        label.push(Link::new(hub_nodes.len() as u32, 0));
        hub_nodes.push(node);
        labels.set(node, &label, meter)?;
        meter.count(work, part(done + 1, contracted.len()))?;
    }
    Ok(())
}
