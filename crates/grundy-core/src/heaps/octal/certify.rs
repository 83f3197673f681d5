//! Certifying guesses: showing that every rare value below a guess is an option of its heap.
//!
//! There is one bitmap of heaps for each value. The heaps that an anchor takes to its target are
//! the bitmap of its partner, shifted, so one load serves a whole vector of heaps. A heap that no
//! anchor serves has its own splits scanned.
//!
//! Invariant: every option that is found is a legal move to earlier heaps. So by induction, all
//! guesses before the first failure are right.

use std::ops::Range;

use super::anchors::{Anchors, Round};
use super::engine::Known;
use super::values::{Cell, largest};
use crate::heaps::simd::{Kernel, Lanes, Portable, Words};

/// A scan compares this many pairs before it branches, or turns to the next amount.
const SCAN_STEP: usize = 256;

/// Finds the first of `heaps` that is not seen to reach every rare value below its guess.
pub struct Certify<'a, T> {
    pub known: &'a Known,
    pub anchors: &'a Anchors,
    /// The known values and the guesses after them.
    pub values: &'a [T],
    /// No longer than the anchors' piece.
    pub heaps: Range<usize>,
    pub bitmaps: &'a mut Vec<u8>,
}

impl<T: Cell> Kernel for Certify<'_, T> {
    type Output = Option<usize>;

    fn scalar(self) -> Option<usize> {
        self.first_failure(Portable)
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) -> Option<usize> {
        self.first_failure(lanes)
    }
}

impl<T: Cell> Certify<'_, T> {
    #[inline(always)]
    fn first_failure<W: Words>(mut self, words: W) -> Option<usize> {
        self.draw_bitmaps();
        // A shifted vector lacks some bits of its last byte, so a block is a byte short.
        let block_bytes = W::BYTES - 1;
        let mut mask = [u8::MAX; 64];
        mask[block_bytes] = 0;
        // For each block, the heaps whose guess is above the target.
        let mut above = vec![words.splat(0); self.heaps.len().div_ceil(8 * block_bytes)];
        let mut end = self.heaps.end;
        for target in (0..largest(&self.values[self.heaps.clone()])).rev() {
            let next =
                (usize::from(target) + 1) * self.anchors.bitmap_bytes() + self.anchors.depth / 8;
            let rare_heaps = self.rare_heaps(target);
            let concerned = words.and(words.load(&mask), words.splat(rare_heaps));
            let rounds =
                self.anchors.rounds.get(usize::from(target)).map_or(&[][..], Vec::as_slice);
            for (above, byte) in above.iter_mut().zip((0..).step_by(block_bytes)) {
                let (bitmaps, first) = (&self.bitmaps[byte..], self.heaps.start + 8 * byte);
                *above = words.or(*above, words.load(&bitmaps[next..]));
                if rare_heaps == 0 || first >= end {
                    continue;
                }
                let unserved = unserved(words, words.and(*above, concerned), bitmaps, rounds);
                if !words.is_zero(unserved) {
                    let mut bits = [0; 64];
                    words.store(unserved, &mut bits);
                    end = self.scan_each(&bits, first..end, target);
                }
            }
        }
        (end < self.heaps.end).then_some(end)
    }

    /// The bits of a byte of heaps for which `value` is rare.
    #[inline(always)]
    fn rare_heaps(&self, value: u16) -> u8 {
        let is_rare = |offset| self.anchors.colouring.is_rare(value, self.heaps.start + offset);
        0x55 * u8::from(is_rare(0)) + 0xAA * u8::from(is_rare(1))
    }

    /// Bit `i` of bitmap `v` tells whether the heap `i` after `heaps.start - depth` has value `v`.
    #[inline(always)]
    fn draw_bitmaps(&mut self) {
        let values = &self.values[self.heaps.start - self.anchors.depth..self.heaps.end];
        let bitmaps = self.anchors.rounds.len().max(usize::from(largest(values)) + 1);
        let (stride, used) = (self.anchors.bitmap_bytes(), values.len().div_ceil(8) + 64);
        self.bitmaps.resize(bitmaps * stride, 0);
        for bitmap in self.bitmaps.chunks_exact_mut(stride) {
            bitmap[..used].fill(0);
        }
        let bitmaps = self.bitmaps.as_mut_slice();
        let (eights, rest) = values.as_chunks::<8>();
        let mut draw = |byte: usize, cells: &[T]| {
            for (bit, cell) in cells.iter().enumerate() {
                bitmaps[usize::from(cell.value()) * stride + byte] |= 1 << bit;
            }
        };
        eights.iter().enumerate().for_each(|(byte, eight)| draw(byte, eight));
        draw(eights.len(), rest);
    }

    /// The first of `heaps` that has its bit set and does not reach `target`, or else their end.
    #[inline(always)]
    fn scan_each(&self, bits: &[u8; 64], heaps: Range<usize>, target: u16) -> usize {
        for (&word, first) in bits.as_chunks().0.iter().zip(heaps.clone().step_by(64)) {
            let mut word = u64::from_le_bytes(word);
            while word != 0 {
                let heap = first + word.trailing_zeros() as usize;
                if heap >= heaps.end || !self.reaches(heap, target) {
                    return heap.min(heaps.end);
                }
                word &= word - 1;
            }
        }
        heaps.end
    }

    /// Whether `heap` has an option of value `target` within the horizon.
    #[inline(always)]
    fn reaches(&self, heap: usize, target: u16) -> bool {
        let (rules, values) = (&self.known.rules, self.values);
        let Ok(target) = T::try_from(target) else { return false };
        if rules.single_heaps(heap).any(|left| values[left] == target) {
            return true;
        }
        let horizon = self.known.horizon.min(heap / 2 + 1);
        for first in (1..horizon).step_by(SCAN_STEP) {
            for rest in rules.rests(heap) {
                let end = rules.smaller_parts(rest).end.min(horizon);
                let any = if first + SCAN_STEP <= end {
                    any_split(values, rest, first, SCAN_STEP, target)
                } else {
                    first < end && any_split(values, rest, first, end - first, target)
                };
                if any {
                    return true;
                }
            }
        }
        false
    }
}

/// Those of `heaps` that no anchor takes to the target.
#[inline(always)]
fn unserved<W: Words>(
    words: W,
    mut heaps: W::Vector,
    bitmaps: &[u8],
    rounds: &[Round],
) -> W::Vector {
    for round in rounds {
        if words.is_zero(heaps) {
            break;
        }
        let mut served = words.splat(0);
        for byte in round.bytes {
            served =
                words.or(served, words.load(&bitmaps[byte as usize..byte as usize + W::BYTES]));
        }
        let (bit, next_words) = (round.bit % 8, words.rotate_down(served));
        let carried = words.shift_up(words.shift_up(next_words, 1), 63 - bit);
        heaps = words.without(heaps, words.or(words.shift_down(served, bit), carried));
    }
    heaps
}

/// Whether one of `count` splits of `rest`, from the smaller part `first` on, has value `target`.
#[inline(always)]
fn any_split<T: Cell>(values: &[T], rest: usize, first: usize, count: usize, target: T) -> bool {
    let (smaller, larger) =
        (&values[first..][..count], &values[rest - first + 1 - count..][..count]);
    let mut any = false;
    for at in 0..count {
        any |= smaller[at] ^ larger[count - 1 - at] == target;
    }
    any
}
