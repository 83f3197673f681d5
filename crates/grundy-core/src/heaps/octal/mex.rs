//! The least value that no option has, for a few consecutive heaps at a time.
//!
//! The vector forms first mark some pairs one by one, while most of them bring a new value, and
//! filter the rest. The heaps take turns, so that they read the same pairs while those are cached.

use super::engine::Tuning;
use super::marks::{ABREAST, Marks};
use super::options::Options;
use super::pairs::VALUES_IN_PAGE;
use super::sieve::{LONGEST_SIFT, SplitSieve};
use super::watch::{HitList, Watch};
use crate::heaps::simd::{Kernel, Lanes, Permutes, PermutingKernel};

/// The working memory of one thread.
pub struct Scratch {
    marks: Vec<Marks>,
    watches: [Watch; ABREAST],
    hits: HitList,
    sieve: SplitSieve,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            marks: Vec::new(),
            watches: Default::default(),
            hits: HitList::new(),
            sieve: SplitSieve::new(),
        }
    }
}

/// Fills `least` for the heap of `options` and those after it, [`ABREAST`] at most.
pub struct BlockMex<'a> {
    pub options: Options<'a>,
    pub tuning: Tuning,
    pub scratch: &'a mut Scratch,
    pub least: &'a mut [usize],
}

impl BlockMex<'_> {
    pub fn run(self) {
        let simd = self.tuning.simd;
        Marks::make_room(&mut self.scratch.marks, self.least.len());
        if usize::from(self.options.census.largest) < VALUES_IN_PAGE {
            simd.run_permuting(self);
        } else {
            simd.run(self);
        }
    }
}

/// Marks about `per_value` splits for each value of the game, and returns the next smaller part,
/// which starts a cache line.
#[inline(always)]
fn premark(options: Options, tuning: Tuning, per_value: usize, sets: &mut [Marks]) -> usize {
    let wanted = per_value * usize::from(options.census.largest) / options.rules.split.len();
    let end = if tuning.premark { (wanted + 1).next_multiple_of(64) } else { 1 };
    for (marks, options) in sets.iter_mut().zip(options.onwards()) {
        options.mark_splits(&(1..end), marks);
    }
    end
}

impl Kernel for BlockMex<'_> {
    type Output = ();

    fn scalar(self) {
        let sets = &mut self.scratch.marks[..self.least.len()];
        let commons_settled = self.options.start_marks(2, sets);
        for ((least, marks), options) in self.least.iter_mut().zip(sets).zip(self.options.onwards())
        {
            *least = options.least_missing(commons_settled, marks);
        }
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        let Scratch { marks, watches, hits, .. } = self.scratch;
        let (sets, watches) = (&mut marks[..self.least.len()], &mut watches[..self.least.len()]);
        let commons_settled = self.options.start_marks(4, sets);
        let first = premark(self.options, self.tuning, if commons_settled { 4 } else { 10 }, sets);
        for ((marks, watch), options) in sets.iter().zip(&mut *watches).zip(self.options.onwards())
        {
            watch.begin(lanes, &options, first..options.all_parts().end, commons_settled, marks);
        }
        while !watches.iter().all(Watch::is_done) {
            let heaps = sets.iter_mut().zip(&mut *watches).zip(self.options.onwards());
            for ((marks, watch), options) in heaps {
                if !watch.is_done() {
                    watch.scan_stretch(lanes, &options, marks, hits);
                }
            }
        }
        for (least, watch) in self.least.iter_mut().zip(watches) {
            *least = watch.least();
        }
    }
}

impl PermutingKernel for BlockMex<'_> {
    #[inline(always)]
    fn permuting<P: Permutes>(self, lanes: P) {
        let Scratch { marks, sieve, .. } = self.scratch;
        let sets = &mut marks[..self.least.len()];
        let commons_settled = self.options.start_marks(5, sets);
        let mut parts = 1..premark(self.options, self.tuning, 3, sets);
        // A value seldom exceeds all earlier ones by much; if it does, the scalar form finds it.
        let limit =
            usize::from(self.options.census.largest + 16).next_multiple_of(64).min(VALUES_IN_PAGE);
        self.least.fill(0);
        let mut busy = true;
        while std::mem::take(&mut busy) {
            parts = parts.end..parts.end + parts.end.clamp(64, LONGEST_SIFT);
            let heaps = self.least.iter_mut().zip(&mut *sets).zip(self.options.onwards());
            for ((least, marks), options) in heaps {
                *least = marks.least_missing(*least);
                let settled = commons_settled && options.is_common(*least);
                if !settled && *least < limit && parts.start < options.all_parts().end {
                    sieve.sift(lanes, &options, &parts, limit, marks);
                    busy = true;
                }
            }
        }
        for ((least, marks), options) in self.least.iter_mut().zip(sets).zip(self.options.onwards())
        {
            if *least >= limit {
                *least = options.least_missing(commons_settled, marks);
            }
        }
    }
}
