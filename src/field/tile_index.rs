//! Finds a tile's record in a list.

use crate::room;

/// Links from tiles to records. A *link* is a record's position plus one, or 0 for none.
#[derive(Clone, Debug)]
pub(crate) enum TileIndex {
    /// A link for every tile of the grid.
    Dense(Vec<u32>),
    /// The tiles that have a record, in order, each with its link.
    Sparse(Vec<(u32, u32)>),
}

/// So many links are no larger than a record.
const TILES_PER_RECORD: usize = 16;

impl TileIndex {
    /// A copy of `links`, in time and memory that go with the records and not with the grid.
    /// `tiles` gives the tile of each record.
    pub(crate) fn copy_of(links: &[u32], tiles: impl ExactSizeIterator<Item = u32>) -> Self {
        if links.len() <= TILES_PER_RECORD * tiles.len() {
            return Self::Dense(room::copy(links));
        }
        Self::sorted(tiles.map(|tile| (tile, links[tile as usize])).collect())
    }

    /// The same from some of so many tiles, with their links.
    pub(crate) fn of_links(count: usize, linked: Vec<(u32, u32)>) -> Self {
        if count > TILES_PER_RECORD * linked.len() {
            return Self::sorted(linked);
        }
        let mut links = room::zeroed(count);
        linked.into_iter().for_each(|(tile, link)| links[tile as usize] = link);
        Self::Dense(links)
    }

    fn sorted(mut linked: Vec<(u32, u32)>) -> Self {
        linked.sort_unstable_by_key(|&(tile, _)| tile);
        linked.dedup();
        Self::Sparse(linked)
    }

    #[inline(always)]
    pub(crate) fn links(&self) -> Links<'_> {
        match self {
            Self::Dense(links) => Links::Dense(links),
            Self::Sparse(links) => Links::Sparse(links),
        }
    }
}

/// A borrowed [`TileIndex`], or the dense links of a search that is still going on.
#[derive(Clone, Copy)]
pub(crate) enum Links<'a> {
    Dense(&'a [u32]),
    Sparse(&'a [(u32, u32)]),
}

impl Links<'_> {
    #[inline(always)]
    pub(crate) fn of(self, tile: usize) -> u32 {
        match self {
            Self::Dense(links) => links[tile],
            Self::Sparse(links) => {
                links.binary_search_by_key(&tile, |&(t, _)| t as usize).map_or(0, |at| links[at].1)
            }
        }
    }
}

/// The position that a link leads to. For no link it is beyond the end of any list.
#[inline(always)]
pub(crate) fn position(link: u32) -> usize {
    (link as usize).wrapping_sub(1)
}
