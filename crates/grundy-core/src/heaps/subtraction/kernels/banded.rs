//! Any amounts and values: the far moves of a block of heaps at once, then the near ones in order.

use std::ops::Range;

use super::{BLOCK, LOW_BIT, halves};
use crate::heaps::simd::{Kernel, Lanes, Simd};

/// Bit `v - 8` for `v` from 8.
const HIGH_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

/// For each heap of a block, the set of values that it reaches, in 64-bit words.
type Reached<const WORDS: usize> = [[u64; WORDS]; BLOCK];

/// No entry before `heaps` exceeds `largest`; returns the new such bound.
pub fn banded(
    simd: Simd,
    values: &mut [u8],
    heaps: Range<usize>,
    amounts: &[usize],
    (mut largest, cap): (u8, u8),
) -> u8 {
    for start in heaps.clone().step_by(BLOCK) {
        let block = Block::new(start..heaps.end.min(start + BLOCK), amounts, largest, cap);
        // The far moves reach nothing above `largest`, and each other move adds one value.
        let one_word = cap < 63 || usize::from(largest) + block.close_moves() < 62;
        let new = if one_word {
            simd.run(Fill::<1> { block, values })
        } else {
            simd.run(Fill::<4> { block, values })
        };
        largest = largest.max(new);
    }
    largest
}

/// Up to [`BLOCK`] heaps, and their moves by kind.
struct Block<'a> {
    heaps: Range<usize>,
    /// Amounts that may land inside the block.
    near: &'a [usize],
    /// Amounts that all its heaps have, and that land before it.
    far: &'a [usize],
    /// Larger amounts, which only its later heaps have.
    late: &'a [usize],
    largest: u8,
    cap: u8,
}

impl<'a> Block<'a> {
    fn new(heaps: Range<usize>, amounts: &'a [usize], largest: u8, cap: u8) -> Self {
        let below = |amounts: &[usize], end| match amounts.last() {
            Some(&last) if last >= end => amounts.partition_point(|&amount| amount < end),
            _ => amounts.len(),
        };
        let moves = &amounts[..below(amounts, heaps.end)];
        let (moves, late) = moves.split_at(below(moves, heaps.start + 1));
        let (near, far) = moves.split_at(below(moves, BLOCK));
        Self { heaps, near, far, late, largest, cap }
    }

    fn close_moves(&self) -> usize {
        self.near.len() + self.late.len()
    }

    /// Which of the `16 * GROUPS` values from `64 * word` on the heaps from `start` reach by far
    /// moves. Band `i` holds eight of those values, one bit each, in one lane for each heap.
    #[inline(always)]
    fn bands<L: Lanes, const GROUPS: usize>(
        &self,
        lanes: L,
        values: &[u8],
        (start, word): (usize, usize),
    ) -> [[u8; BLOCK]; 8] {
        let bit_tables = [lanes.table(&LOW_BIT), lanes.table(&HIGH_BIT)];
        // A group is the sixteen values with the same high four bits, which its selector picks out.
        let mut selectors = [lanes.splat(0); GROUPS];
        for (group, selector) in (4 * word..).zip(&mut selectors) {
            *selector = lanes.table(&(0xff_u128 << (8 * group)).to_le_bytes());
        }
        let mut groups = [[lanes.splat(0); 2]; GROUPS];
        for amount in self.far {
            let (low, high) = halves(lanes, lanes.load(&values[start - amount..]));
            let bits = [lanes.look_up(bit_tables[0], low), lanes.look_up(bit_tables[1], low)];
            for (pair, &selector) in groups.iter_mut().zip(&selectors) {
                let selected = lanes.look_up(selector, high);
                pair[0] = lanes.or(pair[0], lanes.and(bits[0], selected));
                pair[1] = lanes.or(pair[1], lanes.and(bits[1], selected));
            }
        }
        let mut bands = [[0; BLOCK]; 8];
        for (band, &vector) in bands.iter_mut().zip(groups.as_flattened()) {
            lanes.store(vector, band);
        }
        bands
    }

    /// The values that the far moves reach.
    fn gather<const WORDS: usize>(&self, values: &[u8]) -> Reached<WORDS> {
        let mut reached = [[0; WORDS]; BLOCK];
        if self.far.len() <= usize::from(self.largest).max(8) {
            self.gather_by_bits(values, &mut reached);
        } else if self.largest < 12 {
            self.gather_by_comparing(values, &mut reached);
        } else {
            self.gather_by_marking(values, &mut reached);
        }
        reached
    }

    fn gather_by_bits<const WORDS: usize>(&self, values: &[u8], reached: &mut Reached<WORDS>) {
        for amount in self.far {
            let options = &values[self.heaps.start - amount..][..BLOCK];
            reached.iter_mut().zip(options).for_each(|(set, &value)| insert(set, value));
        }
    }

    /// One pass for each value, in a loop that compilers turn into vector code.
    fn gather_by_comparing<const WORDS: usize>(&self, values: &[u8], reached: &mut Reached<WORDS>) {
        for value in 0..=self.largest {
            let mut least = [u8::MAX; BLOCK];
            for amount in self.far {
                let options = &values[self.heaps.start - amount..][..BLOCK];
                for lane in 0..BLOCK {
                    least[lane] = least[lane].min(options[lane] ^ value);
                }
            }
            for (set, least) in reached.iter_mut().zip(least) {
                set[0] |= u64::from(least == 0) << value;
            }
        }
    }

    /// Storing a byte needs no read, unlike setting a bit. The marks are then packed into bits.
    fn gather_by_marking<const WORDS: usize>(&self, values: &[u8], reached: &mut Reached<WORDS>) {
        let mut marks = [[0u8; 256]; 8];
        for (sets, start) in reached.chunks_exact_mut(8).zip((self.heaps.start..).step_by(8)) {
            for amount in self.far {
                let options = &values[start - amount..][..8];
                marks.iter_mut().zip(options).for_each(|(row, &value)| row[usize::from(value)] = 1);
            }
            for (set, row) in sets.iter_mut().zip(&mut marks) {
                let bands =
                    row.as_chunks_mut().0.iter_mut().take(usize::from(self.largest / 8) + 1);
                for (band, bytes) in bands.enumerate() {
                    // The product has the low bit of each of the eight bytes in its top byte.
                    let bits = u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                    set[band / 8 % WORDS] |= bits << (band % 8 * 8);
                    *bytes = [0; 8];
                }
            }
        }
    }

    /// Takes the heaps in order, adding the other moves. Returns the largest value.
    #[inline(always)]
    fn finish<const WORDS: usize>(&self, reached: &Reached<WORDS>, values: &mut [u8]) -> u8 {
        let mut largest = 0;
        for (heap, &(mut set)) in self.heaps.clone().zip(reached) {
            for amount in self.late.iter().take_while(|&&amount| amount <= heap) {
                insert(&mut set, values[heap - amount]);
            }
            // The nearest option comes last, as it is the one that the processor waits for.
            for amount in self.near.iter().rev() {
                insert(&mut set, values[heap - amount]);
            }
            let full = set[..WORDS - 1].iter().take_while(|&&word| word == u64::MAX).count();
            let mex = 64 * full as u32 + set[full].trailing_ones();
            values[heap] = mex.min(self.cap.into()) as u8;
            largest = largest.max(values[heap]);
        }
        largest
    }
}

/// Fills a block whose values are below `64 * WORDS`, and returns the largest.
struct Fill<'a, const WORDS: usize> {
    block: Block<'a>,
    values: &'a mut [u8],
}

impl<const WORDS: usize> Kernel for Fill<'_, WORDS> {
    type Output = u8;

    fn scalar(self) -> u8 {
        self.block.finish(&self.block.gather::<WORDS>(self.values), self.values)
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) -> u8 {
        let Self { block, values } = self;
        let (mut reached, largest) = ([[0; WORDS]; BLOCK], usize::from(block.largest));
        let words = if block.far.is_empty() { 0 } else { WORDS.min(largest / 64 + 1) };
        let starts = (block.heaps.start..).step_by(L::BYTES);
        for (sets, start) in reached.chunks_exact_mut(L::BYTES).zip(starts) {
            for word in 0..words {
                let bands = match (largest - 64 * word) / 16 {
                    0 => block.bands::<L, 1>(lanes, values, (start, word)),
                    1 => block.bands::<L, 2>(lanes, values, (start, word)),
                    2 => block.bands::<L, 3>(lanes, values, (start, word)),
                    _ => block.bands::<L, 4>(lanes, values, (start, word)),
                };
                for (lane, set) in sets.iter_mut().enumerate() {
                    set[word] = u64::from_le_bytes(std::array::from_fn(|band| bands[band][lane]));
                }
            }
        }
        block.finish(&reached, values)
    }
}

#[inline(always)]
fn insert<const WORDS: usize>(set: &mut [u64; WORDS], value: u8) {
    set[usize::from(value / 64) % WORDS] |= 1 << (value % 64);
}
