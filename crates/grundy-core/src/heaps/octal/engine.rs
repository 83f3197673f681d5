//! Computing the values in order, by whichever method suits the values so far.

use super::Splitting;
use super::census::{Census, RareHeap};
use super::dense::{Dense, narrowed};
use super::guess::{BLOCK, GUESS_LIMIT};
use super::marks::Marks;
use super::sparse::Sparse;
use super::values::{NimValues, with_cells, xor_bound};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::heaps::simd::Simd;
use crate::threads::Threads;

/// Guessing starts once the last four rare heaps, and the heaps since, are this many.
const QUIET_SPAN: usize = 256;

/// From this value on, there are so many to certify that filtering each heap's splits is faster.
const TOO_MANY_TO_GUESS: u16 = 800;

/// Choices that affect only speed and memory. Tests change them to reach every stage early.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub simd: Simd,
    /// Whether to guess wherever that is correct, and not only where it is likely to pay.
    pub eager: bool,
    /// Whether to mark the first splits of a heap one by one, before the rest are filtered.
    pub premark: bool,
    /// A thread is started for no less than this many steps.
    pub least_share: u64,
    /// How many of the first values, and of the last, a long summary keeps at first.
    pub kept: usize,
}

impl Tuning {
    pub fn new(simd: Simd) -> Self {
        Self { simd, eager: false, premark: true, least_share: 1 << 21, kept: 1 << 20 }
    }

    pub fn threads_for(&self, steps: u64, budget: &Budget) -> usize {
        (steps / self.least_share).clamp(1, budget.thread_count() as u64) as usize
    }
}

/// A game and the values that are certain so far. `values` may hold more: guesses, or the rest of
/// a checkpoint.
pub struct Known {
    pub rules: Splitting,
    pub tuning: Tuning,
    pub values: NimValues,
    pub census: Census,
    /// Once values are forgotten, no move may take and split off more than this in all.
    pub horizon: usize,
    claim: Reservation,
}

impl Known {
    #[inline]
    pub fn len(&self) -> usize {
        self.census.len
    }

    pub fn push(&mut self, value: u16, budget: &Budget) -> Result<()> {
        self.values.append(&[value], budget)?;
        self.take_in(self.values.len(), budget)
    }

    fn take_in(&mut self, len: usize, budget: &Budget) -> Result<()> {
        if self.rules.split.is_empty() {
            self.census.pass_common(len - self.len(), self.values.largest(self.len()..len));
            return Ok(());
        }
        let room = self.census.rare.capacity();
        with_cells!(&self.values.cells, cells => self.census.take_in(&cells[..len]));
        match self.census.rare.capacity() {
            same if same == room => Ok(()),
            room => self.claim.resize(room * size_of::<RareHeap>(), budget),
        }
    }

    /// An estimate of the moves that the scalar method looks at for the next heap. It depends only
    /// on the values, so it can measure effort.
    pub fn steps_per_heap(&self) -> u64 {
        let (splits, half) = (self.rules.split.len() as u64, self.len() as u64 / 2);
        // With more values, the scan for the scarcest of them goes deeper.
        let largest = u64::from(self.census.largest);
        let sparse = splits * self.census.rare.len() as u64 + largest * (largest / 48).max(2);
        sparse.min(splits * half) + self.rules.take.len() as u64 + 32
    }

    /// Whether the next heap may be guessed, and whether that is likely to pay.
    fn is_sparse(&self) -> bool {
        let (rare, largest) = (&self.census.rare, self.census.largest);
        let fourth_last = rare.len().checked_sub(4).map_or(0, |at| rare[at].size);
        let allowed = self.len() > BLOCK.max(self.census.last_rare() + self.rules.most())
            && largest < GUESS_LIMIT;
        let quiet = self.len() - fourth_last >= QUIET_SPAN;
        // A guess costs the links times the classes; a filter, the pairs and then the values.
        let values = usize::from(largest);
        let cheaper = rare.len() * (values + 64) / 128 <= self.len() + 64 * values;
        allowed && (self.tuning.eager || quiet && cheaper && largest < TOO_MANY_TO_GUESS)
    }
}

pub struct Engine {
    pub known: Known,
    dense: Dense,
    sparse: Option<Sparse>,
    /// How many values have been cut out of the middle.
    forgotten: u64,
}

impl Engine {
    pub fn new(rules: Splitting, tuning: Tuning) -> Self {
        let (values, census, claim) =
            (NimValues::new(), Census::new(&rules), Reservation::default());
        let known = Known { rules, tuning, values, census, horizon: usize::MAX, claim };
        Self { known, dense: Dense::default(), sparse: None, forgotten: 0 }
    }

    /// The heap that comes next.
    pub fn next_heap(&self) -> u64 {
        self.forgotten + self.known.len() as u64
    }

    /// Adds `count` heaps; false if one of them needs a value that was forgotten.
    pub fn advance(&mut self, count: usize, budget: &Budget) -> Result<bool> {
        let known = &mut self.known;
        let len = known.len() + count;
        known.take_in(len.min(known.values.len()), budget)?;
        if known.rules.split.is_empty() {
            return add_unsplit(known, len, budget).map(|()| true);
        }
        let pool = &mut Threads::default();
        while known.len() < len {
            budget.check()?;
            if self.forgotten > 0 || known.is_sparse() {
                if known.census.last_rare() < known.len() / 4 {
                    self.dense = Dense::default();
                }
                let sparse = self.sparse.get_or_insert_with(|| Sparse::new(known));
                let finished = sparse.advance(known, len, pool, budget)?;
                if finished || self.forgotten > 0 {
                    return Ok(finished);
                }
            }
            self.dense.advance(known, len, pool, budget)?;
        }
        Ok(true)
    }

    /// Cuts out all but the first and last values, if the rare heaps are among the first and the
    /// cut is worth it. A later heap can then be certified only by splitting off a small one.
    pub fn forget(&mut self) {
        let known = &mut self.known;
        let deepest_link = known.census.last_rare() + known.rules.most();
        let kept = known.tuning.kept.max(4 * deepest_link);
        let Some(sparse) = self.sparse.as_mut().filter(|_| known.len() >= 3 * kept) else { return };
        if known.values.len() == known.len() {
            // An even cut keeps the colour of every heap.
            let cut = (known.len() - 2 * kept) / 2 * 2;
            known.values.remove(kept..kept + cut);
            known.census.len -= cut;
            known.horizon = kept - known.rules.most();
            self.forgotten += cut as u64;
            sparse.renumber(known);
        }
    }
}

/// The plain recurrence, for a game without splits.
fn add_unsplit(known: &mut Known, len: usize, budget: &Budget) -> Result<()> {
    let mut sets = Vec::new();
    Marks::make_room(&mut sets, 1);
    let marks = &mut sets[0];
    for heap in known.len()..len {
        marks.clear(xor_bound(known.census.largest));
        if known.rules.whole.binary_search(&heap).is_ok() {
            marks.mark(0);
        }
        known.rules.single_heaps(heap).for_each(|left| marks.mark(known.values.get(left)));
        known.push(narrowed(marks.least_missing(0))?, budget)?;
    }
    Ok(())
}
