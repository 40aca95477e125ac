//! Memory for buffers that grow with the grid.
//!
//! When `vec!` or `push` finds no memory, the process aborts. These panic instead, which a host
//! such as Python can catch and outlive.

use std::path::Path;

use bytemuck::Zeroable;

/// The payload of the panic, a `&str`, when there is no memory for a search or its result.
pub const OUT_OF_MEMORY: &str = "there is not enough memory";

#[cold]
pub(crate) fn fail() -> ! {
    std::panic::panic_any(OUT_OF_MEMORY)
}

/// As `vec![0; len]`. The memory comes untouched from the system, so unused pages cost nothing.
pub fn zeroed<T: Zeroable>(len: usize) -> Vec<T> {
    bytemuck::try_zeroed_vec(len).unwrap_or_else(|()| fail())
}

/// As `items.to_vec()`.
pub fn copy<T: Copy>(items: &[T]) -> Vec<T> {
    let mut all = Vec::new();
    all.with_room(items.len()).extend_from_slice(items);
    all
}

/// As `Vec::from_iter(items)`.
pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let (items, mut all) = (items.into_iter(), Vec::new());
    all.with_room(items.size_hint().0);
    items.for_each(|item| all.with_room(1).push(item));
    all
}

/// Goes before work whose many buffers add up to no more than so many bytes.
pub fn expect(bytes: usize) {
    std::hint::black_box(Vec::<u8>::new().with_room(bytes));
}

/// A request for memory of this alignment only asks whether there is any, and may be refused. An
/// allocator that ends the process when memory runs out should let it fail.
pub const PROBE_ALIGNMENT: usize = align_of::<Page>();

#[repr(align(4096))]
struct Page {
    _byte: u8,
}

/// Whether the system would grant so many bytes now, for work that can be done without.
pub(crate) fn is_free(bytes: usize) -> bool {
    let mut pages = Vec::<Page>::new();
    let granted = pages.try_reserve_exact(bytes / size_of::<Page>()).is_ok();
    // Memory that is never used may otherwise never be asked for.
    std::hint::black_box(&pages);
    // Asking a container takes as long as a small job does, and any has this much to spare.
    const SPARE: usize = 8 << 20;
    let is_left =
        || left_in_container(Path::new("/sys/fs/cgroup")).is_none_or(|left| bytes as u64 <= left);
    granted && (bytes <= SPARE || is_left())
}

/// A Linux container grants memory beyond its limit, and then kills whoever uses it. Its files
/// differ between the two versions of control groups.
fn left_in_container(groups: &Path) -> Option<u64> {
    let left = |[limit, stat, in_use]: [&str; 3]| {
        let read = |name| std::fs::read_to_string(groups.join(name)).ok();
        let limit: u64 = read(limit)?.trim().parse().ok()?;
        let in_use =
            read(stat)?.lines().find_map(|line| line.strip_prefix(in_use)?.parse().ok())?;
        Some(limit.saturating_sub(in_use))
    };
    left(["memory.max", "memory.stat", "anon "])
        .or_else(|| left(["memory/memory.limit_in_bytes", "memory/memory.stat", "total_rss "]))
}

/// Goes before a call that grows a collection: `list.with_room(1).push(item)`.
pub trait Room {
    /// Makes room for so many more items.
    fn with_room(&mut self, more: usize) -> &mut Self;
}

macro_rules! with_room {
    ($($collection:ty),*) => {$(
        impl<T> Room for $collection {
            #[inline(always)]
            fn with_room(&mut self, more: usize) -> &mut Self {
                if self.capacity() - self.len() < more && self.try_reserve(more).is_err() {
                    fail();
                }
                self
            }
        }
    )*};
}

with_room!(Vec<T>, std::collections::VecDeque<T>, std::collections::BinaryHeap<T>);

#[cfg(test)]
mod tests {
    #[test]
    fn a_container_s_room_is_its_limit_less_what_cannot_be_dropped() {
        let groups = tempfile::tempdir().unwrap();
        std::fs::create_dir(groups.path().join("memory")).unwrap();
        for (name, text, left) in [
            ("memory/memory.stat", "rss 1\ntotal_cache 800\ntotal_rss 200\n", None),
            ("memory/memory.limit_in_bytes", "1000\n", Some(800)),
            ("memory/memory.limit_in_bytes", "", None),
            ("memory.stat", "anon_thp 0\nanon 300\nfile 700\n", None),
            ("memory.max", "max\n", None),
            ("memory.max", "1000\n", Some(700)),
            ("memory.max", "100\n", Some(0)),
        ] {
            std::fs::write(groups.path().join(name), text).unwrap();
            assert_eq!(super::left_in_container(groups.path()), left, "{name}: {text}");
        }
    }
}
