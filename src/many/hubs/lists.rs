//! Lists of nodes with distances: the edges of a graph, or its labels.

use crate::many::meter::{Halt, Meter};

/// Beyond any real distance, and still safe to add to one.
pub(crate) const FAR: u64 = 1 << 62;

/// A type that is wide enough to store a graph's distances. They are added as `u64`.
pub(crate) trait Distance: Copy + Into<u64> + TryFrom<u64> + Send + Sync + 'static {}

impl Distance for u32 {}
impl Distance for u64 {}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<D> {
    pub node: u32,
    pub distance: D,
}

impl<D: Distance> Link<D> {
    #[inline]
    pub(crate) fn new(node: u32, distance: u64) -> Self {
        let distance = distance.try_into().ok().expect("a network's type holds its distances");
        Self { node, distance }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> (usize, u64) {
        (self.node as usize, self.distance.into())
    }
}

/// Numbered lists of links, in one array.
pub(crate) struct Lists<D> {
    /// Where each begins and ends.
    ranges: Vec<[u32; 2]>,
    links: Vec<Link<D>>,
}

impl<D: Distance> Lists<D> {
    /// So many empty lists.
    pub(crate) fn new(count: usize, meter: &mut Meter) -> Result<Self, Halt> {
        meter.claim::<[u32; 2]>(count)?;
        Ok(Self { ranges: vec![[0; 2]; count], links: Vec::new() })
    }

    pub(crate) fn set(
        &mut self,
        list: usize,
        links: &[Link<D>],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.claim::<Link<D>>(links.len())?;
        let end = u32::try_from(self.links.len() + links.len()).map_err(|_| Halt::OverCap)?;
        self.ranges[list] = [self.links.len() as u32, end];
        self.links.extend_from_slice(links);
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.ranges.len()
    }

    pub(crate) fn link_count(&self) -> usize {
        self.links.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[Link<D>] {
        let [begin, end] = self.ranges[list];
        &self.links[begin as usize..end as usize]
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.links.shrink_to_fit();
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.ranges[..]) + size_of_val(&self.links[..])
    }
}

/// The node and the distance of each link.
#[inline(always)]
pub(crate) fn each<D: Distance>(
    links: &[Link<D>],
) -> impl DoubleEndedIterator<Item = (usize, u64)> {
    links.iter().map(|link| link.get())
}
