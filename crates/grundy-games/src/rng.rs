//! Random choices that a seed fixes on every machine.

use std::ops::{Deref, DerefMut, RangeBounds};

/// A [`fastrand::Rng`] whose choices do not depend on the width of `usize`, so that a seed gives the
/// same game in a browser as in a terminal. It hides each method that would.
#[derive(Clone, Debug)]
pub struct Rng(fastrand::Rng);

impl Rng {
    /// The same seed gives the same choices.
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Another, seeded by this one.
    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    /// A number of the range, which must have an end.
    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let widened = [range.start_bound(), range.end_bound()].map(|end| end.map(|&n| n as u64));
        self.0.u64((widened[0], widened[1])) as usize
    }

    /// One of the items, if there are any.
    pub fn choice<I>(&mut self, items: I) -> Option<I::Item>
    where
        I: IntoIterator<IntoIter: ExactSizeIterator>,
    {
        let mut items = items.into_iter();
        let index = (items.len() > 0).then(|| self.usize(..items.len()))?;
        items.nth(index)
    }

    /// Puts the items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.usize(..=last)));
    }

    /// So many different items, or all if there are fewer.
    pub fn choose_multiple<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        most: usize,
    ) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.shuffle(&mut items);
        items.truncate(most);
        items
    }
}

impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn an_index_is_drawn_with_64_bits_on_every_machine() {
        let (mut own, mut wide) = (Rng::with_seed(7), fastrand::Rng::with_seed(7));
        for count in 1..50 {
            assert_eq!(own.usize(..count) as u64, wide.u64(..count as u64));
            assert_eq!(own.choice(0..count), Some(wide.u64(..count as u64) as usize));
        }
    }
}
