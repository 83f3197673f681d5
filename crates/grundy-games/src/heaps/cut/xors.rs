//! The nim sums that a heap can have once it is cut into so many parts.
//!
//! Let X(k, n) be the set of nim sums of n cut into k parts. It is the union, over the smallest
//! part a, of g(a) xor X(k - 1, n - a), so no partition is ever listed.

use grundy_core::bits::insert_bit;
use grundy_core::{Budget, Reservation, Result};

/// The sets X(k, n) as bit sets, filled on demand.
#[derive(Default)]
pub struct XorSets {
    /// `spans[k - 2][n - k]` says where X(k, n) lies in `words`.
    spans: Vec<Vec<(usize, usize)>>,
    words: Vec<u64>,
    span_count: usize,
    word_memory: Reservation,
    span_memory: Reservation,
}

impl XorSets {
    /// Makes X(parts, heap) known, with the sets for fewer parts and no greater `heap - parts`.
    /// Only parts whose values stand in `values` are used; every call must allow the same ones, or
    /// all that fit.
    pub fn fill(
        &mut self,
        parts: usize,
        heap: usize,
        values: &[u32],
        budget: &Budget,
    ) -> Result<()> {
        let spare = heap - parts;
        let width = width(values);
        let mut shifted = vec![0; 64 * width];
        for k in 2..=parts {
            let filled = self.spans.get(k - 2).map_or(0, Vec::len);
            for n in k + filled..=k + spare {
                budget.spend((1 + (n / k).min(values.len()) * (1 + width / 8)) as u64)?;
                self.push(k, &self.union(k, n, values, &mut shifted), budget)?;
            }
        }
        Ok(())
    }

    /// Adds the next set for so many parts.
    pub fn push(&mut self, parts: usize, set: &[u64], budget: &Budget) -> Result<()> {
        self.word_memory.make_room(&mut self.words, set.len(), budget)?;
        if self.span_count.is_multiple_of(1 << 10) {
            // Twice the size, as the vectors grow by doubling.
            let bytes = 2 * (self.span_count + (1 << 10)) * size_of::<(usize, usize)>();
            self.span_memory.resize(bytes, budget)?;
        }
        self.spans.resize(self.spans.len().max(parts - 1), Vec::new());
        self.spans[parts - 2].push((self.words.len(), set.len()));
        self.words.extend(set);
        self.span_count += 1;
        Ok(())
    }

    /// Every set with its number of parts, in the order in which they can be pushed.
    pub fn all(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.spans.iter().zip(2..).flat_map(move |(spans, parts)| {
            spans.iter().map(move |&(start, len)| (parts, &self.words[start..start + len]))
        })
    }

    /// X(parts, heap), for two parts or more, once it is filled.
    pub fn set(&self, parts: usize, heap: usize) -> &[u64] {
        let (start, len) = self.spans[parts - 2][heap - parts];
        &self.words[start..start + len]
    }

    pub fn contains(&self, parts: usize, heap: usize, xor: u32, values: &[u32]) -> bool {
        if parts == 1 {
            return values.get(heap) == Some(&xor);
        }
        let word = self.set(parts, heap).get(xor as usize / 64);
        word.is_some_and(|word| word >> (xor % 64) & 1 == 1)
    }

    /// `shifted` is 64 cleared sets, and is left so. An xor moves whole words by its high bits and
    /// shuffles each word by its low six, so sets with the same low bits are shuffled together.
    fn union(&self, parts: usize, heap: usize, values: &[u32], shifted: &mut [u64]) -> Vec<u64> {
        let width = shifted.len() / 64;
        let (mut set, mut used) = (vec![0u64; width], 0u64);
        for (part, &value) in values.iter().enumerate().take(heap / parts + 1).skip(1) {
            if parts > 2 {
                let (high, low) = (value as usize / 64, value as usize % 64);
                let target = &mut shifted[low * width..][..width];
                for (i, &word) in self.set(parts - 1, heap - part).iter().enumerate() {
                    target[i ^ high] |= word;
                }
                used |= 1 << low;
            } else if let Some(other) = values.get(heap - part) {
                insert_bit(&mut set, (value ^ other) as usize);
            }
        }
        while used != 0 {
            let low = used.trailing_zeros() as usize;
            used &= used - 1;
            for (word, source) in set.iter_mut().zip(&mut shifted[low * width..]) {
                *word |= shuffled(std::mem::take(source), low);
            }
        }
        set.truncate(set.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        set
    }
}

/// The most words in a set of nim sums of these values.
pub fn width(values: &[u32]) -> usize {
    values.iter().max().map_or(1, |&most| (most as usize / 64 + 1).next_power_of_two())
}

/// Moves bit i of `word` to bit `i ^ xor`.
fn shuffled(word: u64, xor: usize) -> u64 {
    (0..6).filter(|bit| xor >> bit & 1 == 1).fold(word, |word, bit| {
        let distance = 1u32 << bit;
        let lower = LOWER_HALVES[bit];
        (word & lower) << distance | (word >> distance) & lower
    })
}

/// The places whose bit 0, 1, ... 5 is clear.
const LOWER_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];
