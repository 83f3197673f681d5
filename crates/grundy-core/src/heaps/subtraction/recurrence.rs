//! A finite set of amounts, and the choice of the method that computes its values.

use super::kernels::{BLOCK, NARROW_CAP};
use super::values::SATURATED;
use crate::heaps::simd::Simd;

/// The narrow kernel needs this many independent heaps to beat taking them one by one.
const NARROW_LEAST_LANES: usize = 4;

/// From this many amounts on, outcomes may be sieved.
const SIEVE_LEAST_AMOUNTS: usize = 100;

/// The parts of a step in which costs are reckoned: about what one move costs in a vector lane.
pub const PARTS_PER_STEP: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Narrow,
    Banded,
    /// The sieve wherever P-positions are rare.
    BandedOrSieve,
}

/// The outcomes given for the first heaps, as 0 for P and 1 for N.
#[derive(Clone, Debug, Default)]
pub struct Seed {
    pub len: u64,
    /// Heaps of the seed past the end of this word are N.
    pub word: Vec<bool>,
}

impl Seed {
    pub fn value(&self, heap: u64) -> u8 {
        let given = usize::try_from(heap).ok().and_then(|heap| self.word.get(heap));
        given.map_or(1, |&next_wins| next_wins.into())
    }
}

#[derive(Debug)]
pub struct Recurrence {
    pub amounts: Vec<usize>,
    pub seed: Seed,
    /// No byte exceeds this.
    pub cap: u8,
    /// The value of every heap past the seed, if there are no amounts.
    pub moveless: u8,
    pub method: Method,
    pub simd: Simd,
}

impl Recurrence {
    /// With a seed, even an empty one, the values are outcomes.
    pub fn new(amounts: Vec<usize>, seed: Option<Seed>, simd: Simd) -> Self {
        let cap = if seed.is_some() { 1 } else { amounts.len().min(SATURATED.into()) as u8 };
        let lanes = amounts.first().map_or(BLOCK, |&least| least);
        let method = if seed.is_some() && amounts.len() >= SIEVE_LEAST_AMOUNTS {
            Method::BandedOrSieve
        } else if cap <= NARROW_CAP && lanes >= NARROW_LEAST_LANES {
            Method::Narrow
        } else {
            Method::Banded
        };
        Self { amounts, seed: seed.unwrap_or_default(), cap, moveless: 0, method, simd }
    }

    /// How many values fix all later ones: the largest amount.
    pub fn window(&self) -> usize {
        self.amounts.last().map_or(1, |&most| most)
    }

    /// What a heap with this many moves costs the kernels, in parts of a step.
    pub fn parts_per_heap(&self, moves: usize) -> u64 {
        let parts = match (self.method, self.amounts.first()) {
            (Method::Narrow, Some(&least)) => (moves + 4) * BLOCK / least.min(BLOCK),
            _ => {
                let near = self.amounts[..moves].partition_point(|&amount| amount < BLOCK);
                moves + (near + 2) * PARTS_PER_STEP as usize
            }
        };
        parts as u64
    }

    /// How many heaps are computed at a time. A power of two.
    pub fn longest_segment(&self) -> u64 {
        if self.method == Method::BandedOrSieve { 1 << 16 } else { 1 << 14 }
    }
}
