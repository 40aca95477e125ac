//! A list that is appended to without a branch.
//!
//! Whether a tile has anything to add is as good as random, and a wrong guess costs more than the
//! tile itself. So the item is always written, and the length grows by 0 or 1.

use crate::room::Room;
use std::ops::{Deref, DerefMut};

#[derive(Debug, Default)]
pub(crate) struct List<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> List<T> {
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) {
        self.appender(1).push_if(true, item);
    }

    /// Replaces the list with `items`.
    #[inline(always)]
    pub(crate) fn refill(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.len = items.len();
        if self.slots.len() < self.len {
            self.grow(0);
        }
        for (item, slot) in items.zip(&mut self.slots[..self.len]) {
            *slot = item;
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    /// Empties the list, and lends out what it held.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.len)]
    }

    /// Makes room for `most` calls of [`Appender::push_if`].
    #[inline(always)]
    pub(crate) fn appender(&mut self, most: usize) -> Appender<'_, T> {
        if self.slots.len() < self.len + most {
            self.grow(most);
        }
        Appender { slots: &mut self.slots, len: self.len, list_len: &mut self.len }
    }

    /// Replaces each item with what `update` makes of it, and keeps it if `update` says so.
    #[inline(always)]
    pub(crate) fn update_and_retain(&mut self, mut update: impl FnMut(T) -> (T, bool)) {
        let items = &mut self.slots[..self.len];
        let mut kept = 0;
        for at in 0..items.len() {
            let (item, keep) = update(items[at]);
            items[kept] = item;
            kept += usize::from(keep);
        }
        self.len = kept;
    }

    #[cold]
    fn grow(&mut self, most: usize) {
        const SLACK: usize = 64;
        let len = self.len + most + SLACK;
        let more = len - self.slots.len();
        self.slots.with_room(more).resize(len, T::default());
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.slots[..self.len]
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }
}

/// The end of a [`List`], held apart from it so that the length can stay in a register.
pub(crate) struct Appender<'a, T> {
    slots: &'a mut [T],
    len: usize,
    list_len: &'a mut usize,
}

impl<T> Appender<'_, T> {
    /// Lets `write` fill up to `N` slots, and keeps as many as it says.
    #[inline(always)]
    pub(crate) fn push_some<const N: usize>(&mut self, write: impl FnOnce(&mut [T; N]) -> usize) {
        let slots = self.slots[self.len..].first_chunk_mut().expect("room was made");
        self.len += write(slots);
    }

    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(wanted);
    }
}

impl<T> Drop for Appender<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.list_len = self.len;
    }
}
