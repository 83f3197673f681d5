//! The method for games in which rare heaps have stopped coming: guess a chunk, then certify it.
//!
//! With threads, one guesses the next chunk while the others certify the last, then joins them.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::anchors::Anchors;
use super::certify::Certify;
use super::engine::Known;
use super::guess::{BLOCK, Guesser};
use super::marks::{ABREAST, VALUE_LIMIT};
use super::values::{with_cells, xor_bound};
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::threads::Threads;

const SHORTEST_CHUNK: usize = 8 * BLOCK;

/// The longest chunk has this many pieces for each thread.
const PIECES_PER_THREAD: usize = 8;

pub struct Sparse {
    guesser: Guesser,
    anchors: Anchors,
    /// The bitmaps of each thread.
    workers: Vec<Vec<u8>>,
    claim: Reservation,
}

impl Sparse {
    pub fn new(known: &Known) -> Self {
        let (guesser, anchors) = (Guesser::new(known), Anchors::choose(known));
        Self { guesser, anchors, workers: Vec::new(), claim: Reservation::default() }
    }

    /// Follows the values after some have been forgotten.
    pub fn renumber(&mut self, known: &Known) {
        self.guesser = Guesser::new(known);
    }

    /// Adds common heaps until there are `len` heaps; false if one cannot be certified before that.
    pub fn advance(
        &mut self,
        known: &mut Known,
        len: usize,
        pool: &mut Threads,
        budget: &Budget,
    ) -> Result<bool> {
        if self.guesser.colouring() != known.census.colouring {
            self.guesser = Guesser::new(known);
        }
        if self.anchors.are_stale(known) {
            self.anchors = Anchors::choose(known);
        }
        self.guesser.resume(known);
        let outcome = self.guess_and_certify(known, len, pool, budget);
        known.values.remove(known.len()..known.values.len());
        self.guesser.distrust(known.len());
        outcome
    }

    fn guess_and_certify(
        &mut self,
        known: &mut Known,
        len: usize,
        pool: &mut Threads,
        budget: &Budget,
    ) -> Result<bool> {
        while known.len() < len {
            budget.check()?;
            let (chunk, threads) = self.plan(known, budget)?;
            if known.values.len() == known.len() {
                // No thread can help with the first chunk, so chunks start short and double.
                let count = chunk.min(self.anchors.piece).min(len - known.len());
                let guesses = self.guesser.guess(count, known);
                known.values.append(guesses, budget)?;
            }
            let pending = known.len()..known.values.len();
            let ahead =
                if threads > 1 { chunk.min(2 * pending.len()).min(len - pending.end) } else { 0 };
            let (guesser, workers) = (&mut self.guesser, &mut self.workers[..threads]);
            let (right, guesses) =
                certified_end(known, &self.anchors, &pending, workers, pool, || {
                    guesser.guess(ahead, known)
                });
            let certified = pending.start..right;
            known.census.pass_common(certified.len(), known.values.largest(certified));
            if right < pending.end || pending.is_empty() {
                return Ok(false);
            }
            known.values.append(guesses, budget)?;
        }
        Ok(true)
    }

    /// The length of the next chunk and its number of threads, with their memory claimed. A chunk
    /// is short soon after a rare heap, since the guesses after another one are wasted.
    fn plan(&mut self, known: &Known, budget: &Budget) -> Result<(usize, usize)> {
        let quiet = known.len() - known.census.last_rare();
        let longest = (quiet / 4).max(SHORTEST_CHUNK).next_multiple_of(BLOCK);
        let per_thread = PIECES_PER_THREAD * self.anchors.piece;
        let steps = longest.min(per_thread) as u64 * known.steps_per_heap();
        let threads =
            known.tuning.threads_for(steps, budget).min(longest.div_ceil(self.anchors.piece));
        let chunk =
            longest.min(if threads > 1 { threads * per_thread } else { self.anchors.piece });
        let bitmaps = xor_bound(known.census.largest) * self.anchors.bitmap_bytes();
        let guesser = (ABREAST + 1) * VALUE_LIMIT + 8 * (3 * known.census.last_rare() + chunk);
        self.workers.resize_with(threads.max(self.workers.len()), Vec::new);
        self.claim.resize(self.workers.len() * bitmaps + guesser, budget)?;
        Ok((chunk, threads))
    }
}

/// The first of the guessed `heaps` that fails, or else their end; and the result of `own_task`.
fn certified_end<R>(
    known: &Known,
    anchors: &Anchors,
    heaps: &Range<usize>,
    workers: &mut [Vec<u8>],
    pool: &mut Threads,
    own_task: impl FnOnce() -> R,
) -> (usize, R) {
    let end = AtomicUsize::new(heaps.end);
    let pieces = heaps.clone().step_by(anchors.piece);
    let result = pool.share(workers, pieces, own_task, |bitmaps, first| {
        let heaps = first..end.load(Relaxed).min(first + anchors.piece);
        if !heaps.is_empty() {
            let failure = with_cells!(&known.values.cells, values => {
                known.tuning.simd.run(Certify { known, anchors, values, heaps, bitmaps })
            });
            end.fetch_min(failure.unwrap_or(usize::MAX), Relaxed);
        }
    });
    (end.into_inner(), result)
}
