//! The recurrence under way: the latest values, in a buffer that slides along the heaps.

use std::ops::Range;

use super::kernels::{self, BLOCK};
use super::recurrence::{Method, PARTS_PER_STEP, Recurrence};
use super::sieve::Sieve;
use super::values::{HeapValues, Run, SATURATED};
use crate::budget::{Budget, Reservation};
use crate::error::Result;

/// The buffer holds two windows and this many values more, which suits the processor's cache.
const SPARE: usize = 1 << 18;

const MOVES_BETWEEN_CHECKS: usize = 1 << 24;

/// It holds every heap so far, or at least a window before the latest segment.
#[derive(Debug, Default)]
pub struct Cursor {
    first: u64,
    len: usize,
    /// Its bytes go on past `len`, where the kernels may scribble.
    values: HeapValues,
    /// No byte held exceeds this.
    largest: u8,
    sieve: Option<Sieve>,
    memory: Reservation,
}

impl Cursor {
    /// Goes on from `tail`, the values just before heap `end`.
    pub fn resuming(tail: Run, end: u64, budget: &Budget) -> Result<Self> {
        Ok(Self {
            memory: budget.reserve(tail.size())?,
            first: end - tail.len() as u64,
            len: tail.len(),
            values: tail.to_values(),
            largest: tail.bytes.iter().copied().max().unwrap_or(0),
            sieve: None,
        })
    }

    pub fn held(&self) -> Range<u64> {
        self.first..self.end()
    }

    /// The heap that comes next.
    pub fn end(&self) -> u64 {
        self.first + self.len as u64
    }

    /// The values of some heaps that are held.
    pub fn run(&self, heaps: Range<u64>) -> Run<'_> {
        self.values.part((heaps.start - self.first) as usize..(heaps.end - self.first) as usize)
    }

    /// The values that fix all those to come.
    pub fn tail(&self, window: usize) -> Run<'_> {
        self.values.part(self.len.saturating_sub(window)..self.len)
    }

    /// Computes `count` more values, or fails without any. Returns the steps that it took.
    pub fn advance(&mut self, rule: &Recurrence, count: usize, budget: &Budget) -> Result<u64> {
        self.make_room(rule.window(), count, budget)?;
        let (from, to) = (self.len, self.len + count);
        let seeded = rule.seed.len.saturating_sub(self.end()).min(count as u64) as usize;
        for index in from..from + seeded {
            self.values.bytes[index] = rule.seed.value(self.first + index as u64);
            self.largest = 1;
        }

        let (heaps, amounts) = (from + seeded..to, &rule.amounts);
        let sieved = rule.method == Method::BandedOrSieve
            && Sieve::pays(&self.values.bytes[..heaps.start], self.sieve.is_some());
        let mut steps = if sieved {
            let sieve = self.sieve.get_or_insert_default();
            sieve.fill((self.first, &mut self.values.bytes), heaps, amounts, budget)?
        } else {
            self.sieve = None;
            self.run_kernel(rule, heaps, budget)?
        };
        if self.largest == SATURATED || !self.values.wide.is_empty() {
            steps += self.widen(from..to, amounts, budget)?;
        }
        self.len = to;
        Ok(steps)
    }

    fn run_kernel(
        &mut self,
        rule: &Recurrence,
        heaps: Range<usize>,
        budget: &Budget,
    ) -> Result<u64> {
        let (bytes, amounts) = (&mut self.values.bytes, &rule.amounts);
        let moves = amounts.partition_point(|&amount| amount < heaps.end);
        let steps = rule.parts_per_heap(moves) * heaps.len() as u64 / PARTS_PER_STEP;
        if amounts.is_empty() {
            bytes[heaps].fill(rule.moveless);
        } else if rule.method == Method::Narrow {
            kernels::narrow(rule.simd, bytes, heaps, amounts, rule.cap);
        } else {
            let piece = (MOVES_BETWEEN_CHECKS / (moves + 1) + 1).next_multiple_of(BLOCK);
            for start in heaps.clone().step_by(piece) {
                budget.check()?;
                let (part, bounds) =
                    (start..heaps.end.min(start + piece), (self.largest, rule.cap));
                self.largest = kernels::banded(rule.simd, bytes, part, amounts, bounds);
            }
        }
        Ok(steps)
    }

    fn make_room(&mut self, window: usize, count: usize, budget: &Budget) -> Result<()> {
        let HeapValues { bytes, wide } = &mut self.values;
        let longest = 2 * window + SPARE;
        if self.len + count > longest {
            let dropped = self.len - window;
            bytes.copy_within(dropped..self.len, 0);
            wide.drain(..dropped.min(wide.len()));
            (self.first, self.len) = (self.first + dropped as u64, window);
        }
        let needed = self.len + count + BLOCK;
        if needed > bytes.capacity() {
            let capacity = (needed + needed / 4).min(longest + BLOCK).max(needed);
            self.memory
                .resize(capacity.saturating_mul(if wide.is_empty() { 1 } else { 5 }), budget)?;
            bytes.reserve_exact(capacity - bytes.len());
        }
        bytes.resize(needed.max(bytes.len()), 0);
        Ok(())
    }

    /// Extends the wide copy over `heaps`, taking the plain mex wherever the byte is saturated.
    fn widen(&mut self, heaps: Range<usize>, amounts: &[usize], budget: &Budget) -> Result<u64> {
        let HeapValues { bytes, wide } = &mut self.values;
        self.memory.resize(bytes.capacity().saturating_mul(5), budget)?;
        wide.truncate(heaps.start);
        wide.reserve_exact(bytes.capacity() - wide.len());
        wide.extend(bytes[wide.len()..heaps.end].iter().map(|&byte| u32::from(byte)));
        let (mut reached, mut steps) = (Vec::new(), 0);
        for heap in heaps.filter(|&heap| bytes[heap] == SATURATED) {
            let moves = &amounts[..amounts.partition_point(|&amount| amount <= heap)];
            budget.check()?;
            reached.clear();
            reached.resize(moves.len(), false);
            for amount in moves {
                if let Some(value) = reached.get_mut(wide[heap - amount] as usize) {
                    *value = true;
                }
            }
            wide[heap] = reached.iter().take_while(|&&reached| reached).count() as u32;
            steps += moves.len() as u64;
        }
        Ok(steps)
    }
}
