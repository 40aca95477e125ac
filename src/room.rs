//! Memory for buffers that grow with the grid.
//!
//! When `vec!` or `push` finds no memory, the process aborts. These panic instead, which a host
//! such as Python can catch and outlive.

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
    granted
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
