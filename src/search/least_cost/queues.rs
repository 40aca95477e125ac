//! A priority queue made of a few queues that are each sorted by themselves.

use std::collections::VecDeque;

use crate::cost::Cost;
use crate::room::Room;

#[derive(Debug)]
pub(super) struct SortedQueues<T, const N: usize> {
    queues: [VecDeque<(Cost, T)>; N],
    /// The cost at the front of each, or [`Cost::MAX`] if it is empty.
    fronts: [Cost; N],
}

impl<T, const N: usize> Default for SortedQueues<T, N> {
    fn default() -> Self {
        Self { queues: std::array::from_fn(|_| VecDeque::new()), fronts: [Cost::MAX; N] }
    }
}

impl<T, const N: usize> SortedQueues<T, N> {
    pub(super) fn clear(&mut self) {
        self.queues.iter_mut().for_each(VecDeque::clear);
        self.fronts = [Cost::MAX; N];
    }

    /// `cost` is no less than any before it in that queue, unless [`Self::sort`] follows.
    #[inline(always)]
    pub(super) fn push(&mut self, queue: usize, cost: Cost, item: T) {
        self.fronts[queue] = self.fronts[queue].min(cost);
        self.queues[queue].with_room(1).push_back((cost, item));
    }

    pub(super) fn sort(&mut self, queue: usize) {
        self.queues[queue].make_contiguous().sort_by_key(|&(cost, _)| cost);
    }

    /// The least cost, or [`Cost::MAX`], and the first queue that has it.
    #[inline(always)]
    pub(super) fn least(&self) -> (Cost, usize) {
        (1..N).fold((self.fronts[0], 0), |least, queue| {
            let front = self.fronts[queue];
            std::hint::select_unpredictable(front < least.0, (front, queue), least)
        })
    }

    /// The front of one queue, if it has this cost.
    #[inline(always)]
    pub(super) fn pop_at(&mut self, queue: usize, cost: Cost) -> Option<T> {
        if self.fronts[queue] != cost {
            return None;
        }
        let (_, item) = self.queues[queue].pop_front()?;
        self.fronts[queue] = self.queues[queue].front().map_or(Cost::MAX, |&(cost, _)| cost);
        Some(item)
    }
}
