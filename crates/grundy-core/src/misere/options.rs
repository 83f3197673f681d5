//! The moves of the heaps that a quotient has taken in.

use crate::{Budget, BudgetedVec, Result};

/// Follows the heaps that one move leaves.
const END: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Options {
    leaves: BudgetedVec<u32>,
    /// Where the moves of each heap end.
    ends: BudgetedVec<usize>,
}

impl Options {
    /// Adds a move of the next heap.
    pub fn push(&mut self, leaves: &[u32], budget: &Budget) -> Result<()> {
        self.leaves.extend_from_slice(leaves, budget)?;
        self.leaves.push(END, budget)
    }

    pub fn end_heap(&mut self, budget: &Budget) -> Result<()> {
        self.ends.push(self.leaves.len(), budget)
    }

    pub fn keep_heaps(&mut self, count: usize) {
        self.ends.truncate(count);
        self.leaves.truncate(self.ends.last().copied().unwrap_or(0));
    }

    fn leaves_of(&self, heap: usize) -> &[u32] {
        &self.leaves[heap.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[heap]]
    }

    pub fn has_moves(&self, heap: usize) -> bool {
        !self.leaves_of(heap).is_empty()
    }

    /// The different images of a heap's options, from those of the heaps. The default is the identity.
    pub fn images<E: Copy + Default + Ord>(
        &self,
        heap: usize,
        (of_heaps, product): (&[E], impl Fn(E, E) -> E),
        budget: &Budget,
    ) -> Result<Vec<E>> {
        budget.spend(1 + self.leaves_of(heap).len() as u64)?;
        let (mut images, mut image) = (Vec::new(), E::default());
        for &leaf in self.leaves_of(heap) {
            match leaf {
                END => images.push(std::mem::take(&mut image)),
                _ => image = product(image, of_heaps[leaf as usize]),
            }
        }
        images.sort_unstable();
        images.dedup();
        Ok(images)
    }
}
