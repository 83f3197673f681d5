//! The rules of a game in which a move takes from one heap and may split the rest.

use std::ops::Range;

/// The amounts that a move may take, each list ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splitting {
    /// Amounts that may be taken if nothing is left.
    pub whole: Vec<usize>,
    /// Amounts that may be taken if one heap is left.
    pub take: Vec<usize>,
    /// Amounts, 0 among them, that may be taken if the rest is split into two heaps.
    pub split: Vec<usize>,
    /// Whether the two heaps must differ, as in Grundy's game.
    pub unequal: bool,
}

impl Splitting {
    /// The largest amount that any move takes.
    pub fn most(&self) -> usize {
        let lasts = [self.whole.last(), self.take.last(), self.split.last()];
        lasts.into_iter().flatten().copied().max().unwrap_or(0)
    }

    /// What is left of `heap` to be split, for each amount that leaves something.
    #[inline]
    pub(super) fn rests(&self, heap: usize) -> impl Iterator<Item = usize> + Clone {
        self.split.iter().take_while(move |&&amount| amount < heap).map(move |amount| heap - amount)
    }

    /// The single heaps that a move leaves of `heap`.
    #[inline]
    pub(super) fn single_heaps(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.take.iter().take_while(move |&&amount| amount < heap).map(move |amount| heap - amount)
    }

    /// The sizes of the smaller part when `rest` is split.
    #[inline]
    pub(super) fn smaller_parts(&self, rest: usize) -> Range<usize> {
        1..(rest - usize::from(self.unequal)) / 2 + 1
    }
}
