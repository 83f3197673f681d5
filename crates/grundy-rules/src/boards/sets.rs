//! Sets of cells, with one bit for each.

use std::array::from_fn;
use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use grundy_core::bits::{insert_bit, members};

use super::{BLOCKED, Content, Planes};

/// A set of cells or vertices, which are numbered from 0.
pub trait Set:
    Copy
    + Debug
    + Eq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// No cell.
    const NONE: Self;

    /// The set of one cell.
    fn only(cell: usize) -> Self;

    /// The lowest member, as a set.
    fn lowest(self) -> Self;

    /// The number of the lowest member, of which there must be one.
    fn first(self) -> usize;

    /// How many members it has.
    fn count(self) -> u32;

    /// Whether it has a member.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// Each member as a set, rising.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = self.any().then(|| self.lowest())?;
            self = self ^ lowest;
            Some(lowest)
        })
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Set for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn only(cell: usize) -> Self {
                1 << cell
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
        }
    )*};
}
words!(u64, u128);

const WORDS: usize = 16;

/// A set of up to 1024 cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LargeSet([u64; WORDS]);

/// A set that holds a board of any width.
pub trait WideSet: Set {
    /// How many cells there can be.
    const CELLS: usize;

    /// Those of the first `count` cells that are wanted.
    fn such_that(count: usize, wanted: impl Fn(usize) -> bool) -> Self;

    /// The cells whose number is `by` more than a member's.
    fn shifted(self, by: isize) -> Self;

    /// Its members, rising.
    fn members(self) -> impl Iterator<Item = usize>;
}

impl WideSet for u128 {
    const CELLS: usize = 128;

    fn such_that(count: usize, wanted: impl Fn(usize) -> bool) -> Self {
        (0..count).rfold(0, |set, cell| set << 1 | Self::from(wanted(cell)))
    }

    #[inline]
    fn shifted(self, by: isize) -> Self {
        let bits = by.unsigned_abs().min(128) as u32;
        if by < 0 { self.unbounded_shr(bits) } else { self.unbounded_shl(bits) }
    }

    fn members(self) -> impl Iterator<Item = usize> {
        members(self)
    }
}

impl WideSet for LargeSet {
    const CELLS: usize = 64 * WORDS;

    fn such_that(count: usize, wanted: impl Fn(usize) -> bool) -> Self {
        let mut words = [0; WORDS];
        (0..count).filter(|&cell| wanted(cell)).for_each(|cell| insert_bit(&mut words, cell));
        Self(words)
    }

    fn shifted(self, by: isize) -> Self {
        let (words, bits) = (by.div_euclid(64), by.rem_euclid(64) as u32);
        let word = |at: isize| self.0.get(at as usize).copied().unwrap_or(0);
        Self(from_fn(|to| {
            let from = to as isize - words;
            word(from) << bits | word(from - 1).unbounded_shr(64 - bits)
        }))
    }

    fn members(self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(at, word)| word.singles().map(move |bit| 64 * at + bit.first()))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for LargeSet {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|at| self.0[at].$method(other.0[at])))
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for LargeSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Set for LargeSet {
    const NONE: Self = Self([0; WORDS]);

    fn only(cell: usize) -> Self {
        Self(from_fn(|at| u64::from(at == cell / 64) << (cell % 64)))
    }

    fn lowest(self) -> Self {
        Self::only(self.first())
    }

    fn first(self) -> usize {
        let at = self.0.iter().position(|&word| word != 0);
        at.map_or(Self::CELLS, |at| 64 * at + self.0[at].first())
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// The planes, with a fourth that takes the cells that a move blocks.
#[derive(Clone, Copy)]
pub struct Cells<S>([S; 4]);

impl<S: Set> Cells<S> {
    #[inline(always)]
    pub fn of([empty, left, right]: Planes<S>) -> Self {
        Self([empty, left, right, S::NONE])
    }

    #[inline(always)]
    pub fn planes(&self) -> Planes<S> {
        [self.0[0], self.0[1], self.0[2]]
    }

    #[inline(always)]
    pub fn holding(&self, content: Content) -> S {
        self.0[content & BLOCKED]
    }

    #[inline(always)]
    pub fn add(&mut self, content: Content, cells: S) {
        self.0[content & BLOCKED] = self.holding(content) | cells;
    }

    /// The cells must hold `before`.
    #[inline(always)]
    pub fn change(&mut self, cells: S, before: Content, after: Content) {
        self.0[before & BLOCKED] = self.holding(before) ^ cells;
        self.add(after, cells);
    }
}

/// The members of `within` that are joined to `seed`, which is among them.
#[inline(always)]
pub fn flood<S: Set>(seed: S, within: S, around: impl Fn(S) -> S) -> S {
    let (mut reached, mut new) = (seed, seed);
    while new.any() && reached != within {
        new = around(new) & within & !reached;
        reached = reached | new;
    }
    reached
}
