//! The least value that no option has, for a few consecutive heaps at a time.
//!
//! The vector form first marks the splits that are most likely to bring a new value, and then
//! filters them all. The heaps take turns, so that they read the same pairs while those are cached.

use super::census::RareHeap;
use super::marks::{ABREAST, MarkMemory};
use super::options::Options;
use super::watch::{Hits, Watch};
use crate::heaps::simd::{Kernel, Lanes};

/// After those with a rare part, so many splits are marked for each value of the game.
const MARKS_PER_VALUE: usize = 8;

/// The working memory of one thread.
pub struct Scratch {
    marks: MarkMemory,
    watches: [Watch; ABREAST],
    hits: Hits,
    /// The parts of the splits that the filter found to be the first with a value below the mex.
    pub useful: Vec<usize>,
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            marks: MarkMemory::new(),
            watches: Default::default(),
            hits: Hits::new(),
            useful: Vec::new(),
        }
    }
}

/// Fills `least` for the heap of `options` and those after it, [`ABREAST`] at most.
pub struct BlockMex<'a> {
    pub options: Options<'a>,
    /// The parts to mark first, if the rare heaps are too many for that.
    pub helpers: Option<&'a [RareHeap]>,
    pub scratch: &'a mut Scratch,
    pub least: &'a mut [usize],
}

impl Kernel for BlockMex<'_> {
    type Output = ();

    fn scalar(self) {
        let mut sets = self.scratch.marks.sets();
        let (sets, rare) = (&mut sets[..self.least.len()], &self.options.census.rare);
        let commons_settled = 4 * rare.len() <= self.options.heap;
        self.options.start_marks(if commons_settled { rare } else { &[] }, sets);
        for ((least, marks), options) in self.least.iter_mut().zip(sets).zip(self.options.onwards())
        {
            *least = options.least_missing(commons_settled, marks);
        }
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        let Scratch { marks, watches, hits, useful } = self.scratch;
        let mut sets = marks.sets();
        let (sets, watches) = (&mut sets[..self.least.len()], &mut watches[..self.least.len()]);
        let commons_settled = self.helpers.is_none();
        self.options.start_marks(self.helpers.unwrap_or(&self.options.census.rare), sets);
        // Rare values are reached so often that the first splits are best marked one by one.
        let wanted = MARKS_PER_VALUE * usize::from(self.options.census.largest)
            / self.options.rules.split.len();
        let first = if commons_settled { (wanted + 1).next_multiple_of(64) } else { 0 };
        for ((marks, watch), options) in
            sets.iter_mut().zip(&mut *watches).zip(self.options.onwards())
        {
            options.mark_splits(&(1..first), marks);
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
            useful.extend(watch.useful_parts());
        }
    }
}
