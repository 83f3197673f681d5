//! A vector filter that scans the splits of one heap for the least values still missing.
//!
//! Values are laid out in 16 columns, and the least few missing values of each column are watched.
//! One table look-up by column and one comparison of rows then test a whole vector of pairs
//! against 16 values. The scan goes round the pairs in a circle, and a value that is found makes
//! way for the next of its column.
//!
//! Invariant: a value stays watched until it is found. So the least missing value is no option
//! once it has been watched for a whole circle.

use std::ops::Range;

use super::marks::{Marks, VALUE_LIMIT};
use super::options::Options;
use super::pairs::{ROWS_IN_PAGE, VALUES_IN_PAGE};
use crate::heaps::simd::Lanes;

/// How many values of each column are watched.
const LAYERS: usize = 3;

/// So many pairs of each amount are scanned before the watched values are renewed.
const FIRST_STRETCH: usize = 1 << 10;
const LONGEST_STRETCH: usize = 1 << 12;

/// Hits are listed this many at a time: a few too many cost less than a branch for each.
const HITS_AT_ONCE: usize = 3;

/// The watched values: for each column of one page, the rows of its least missing values in
/// ascending order. The last row fills any place that is left.
#[derive(Clone, Copy)]
struct Watched {
    page: usize,
    layers: [[u8; 16]; LAYERS],
}

impl Watched {
    #[inline(always)]
    fn starting_at<L: Lanes>(lanes: L, least: usize, marks: &Marks) -> Self {
        let (page, first) = (least / VALUES_IN_PAGE, least / 16 % ROWS_IN_PAGE / 4 * 4);
        let rows = &marks.rows()[page * ROWS_IN_PAGE..][first..ROWS_IN_PAGE];
        let unfilled = lanes.splat(u8::MAX);
        let mut layers = [unfilled; LAYERS];
        for (four, first) in rows.as_chunks::<4>().0.iter().zip((first..).step_by(4)) {
            for (marked, offset) in four.iter().zip(0..) {
                // One step of an insertion sort in every column. Marked values fall through.
                let row = lanes.or(lanes.splat(first as u8), lanes.splat(offset));
                let mut sinking = lanes.or(lanes.table(marked), row);
                for layer in &mut layers {
                    (*layer, sinking) = (lanes.min(*layer, sinking), lanes.max(*layer, sinking));
                }
            }
            if lanes.zeros(lanes.xor(layers[LAYERS - 1], unfilled)) == 0 {
                break;
            }
        }
        let (mut watched, mut bytes) = (Self { page, layers: [[0; 16]; LAYERS] }, [0; 64]);
        for (rows, layer) in watched.layers.iter_mut().zip(layers) {
            lanes.store(layer, &mut bytes);
            rows.copy_from_slice(&bytes[..16]);
        }
        watched
    }

    /// Whether a value that is still missing was watched.
    #[inline(always)]
    fn includes(&self, missing: usize) -> bool {
        let last_row = self.layers[LAYERS - 1][missing % 16];
        missing / VALUES_IN_PAGE == self.page && missing / 16 % ROWS_IN_PAGE <= last_row.into()
    }
}

/// The pairs of one vector that have a watched value.
#[derive(Clone, Copy)]
struct Hits {
    first_pair: u16,
    lanes: u64,
}

/// The hits of one stretch.
pub struct HitList {
    vectors: Vec<Hits>,
    pairs: Vec<u16>,
}

impl HitList {
    pub fn new() -> Self {
        let vectors = vec![Hits { first_pair: 0, lanes: 0 }; LONGEST_STRETCH / 32];
        Self { vectors, pairs: vec![0; LONGEST_STRETCH + HITS_AT_ONCE] }
    }

    /// The pairs that are hit in the first so many `vectors`.
    #[inline(always)]
    fn pairs(&mut self, vectors: usize) -> &[u16] {
        let (pairs, mut count) = (self.pairs.as_mut_slice(), 0);
        for &Hits { first_pair, mut lanes } in &self.vectors[..vectors] {
            let end = count + lanes.count_ones() as usize;
            while count < end {
                for pair in &mut pairs[count..][..HITS_AT_ONCE] {
                    *pair = first_pair + lanes.trailing_zeros() as u16;
                    lanes &= lanes.wrapping_sub(1);
                }
                count += HITS_AT_ONCE;
            }
            count = end;
        }
        &pairs[..count]
    }
}

/// The scan for one heap.
#[derive(Default)]
pub struct Watch {
    /// The smaller parts of the splits that were not marked beforehand.
    circle: Range<usize>,
    /// Whether a missing common value is known to be no option.
    commons_settled: bool,
    least: usize,
    /// How far the scan has gone round the circle, and how far it must go for the least value.
    scanned: usize,
    due: usize,
    /// What has been watched, each with the reading of `scanned` at which that began.
    history: Vec<(usize, Watched)>,
}

impl Watch {
    #[inline(always)]
    pub fn begin<L: Lanes>(
        &mut self,
        lanes: L,
        options: &Options,
        circle: Range<usize>,
        commons_settled: bool,
        marks: &Marks,
    ) {
        (self.circle, self.commons_settled) = (circle, commons_settled);
        (self.least, self.scanned) = (0, 0);
        self.history.clear();
        self.renew(lanes, options, marks);
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.scanned >= self.due
    }

    /// The least value that has not been found; once the scan is done, it is no option.
    pub fn least(&self) -> usize {
        self.least
    }

    /// Scans some more of the circle. Stretches start short, while values are found often.
    #[inline(always)]
    pub fn scan_stretch<L: Lanes>(
        &mut self,
        lanes: L,
        options: &Options,
        marks: &mut Marks,
        hits: &mut HitList,
    ) {
        let wanted = (FIRST_STRETCH + self.scanned / 2).min(self.due - self.scanned);
        let first = self.circle.start + self.scanned % self.circle.len();
        let stretch = wanted.next_multiple_of(64).min(LONGEST_STRETCH);
        let parts = first..self.circle.end.min(first + stretch);
        let mut found = false;
        for rest in options.rules.rests(options.heap) {
            let Some(parts) = options.known_parts(rest, &parts) else { continue };
            let vectors = if usize::from(options.census.largest) < VALUES_IN_PAGE {
                self.filter::<L, false>(lanes, options, rest, &parts, &mut hits.vectors)
            } else {
                self.filter::<L, true>(lanes, options, rest, &parts, &mut hits.vectors)
            };
            let (smaller, larger) = options.pairs.values.splits(rest, parts.start, parts.len());
            for pair in hits.pairs(vectors).iter().map(|&pair| usize::from(pair)) {
                // The last vector may reach past the last pair.
                if let (Some(small), Some(large)) = (smaller.get(pair), larger.get(pair)) {
                    marks.mark(small ^ large);
                }
            }
            found |= vectors > 0;
        }
        self.scanned += parts.len();
        if found {
            self.renew(lanes, options, marks);
        }
    }

    /// Watches the values that are now the least missing ones.
    #[inline(always)]
    fn renew<L: Lanes>(&mut self, lanes: L, options: &Options, marks: &Marks) {
        let least = marks.least_missing(self.least);
        (self.least, self.due) = (least, 0);
        let settled = self.commons_settled && options.is_common(least);
        if !settled && !self.circle.is_empty() && least < VALUE_LIMIT {
            self.history.push((self.scanned, Watched::starting_at(lanes, least, marks)));
            let watches = self.history.iter().rev().take_while(|(_, old)| old.includes(least));
            self.due = watches.last().map_or(self.scanned, |watch| watch.0) + self.circle.len();
        }
    }

    /// Queues the vectors of pairs that hold a watched value, and returns their number.
    #[inline(always)]
    fn filter<L: Lanes, const PAGED: bool>(
        &self,
        lanes: L,
        options: &Options,
        rest: usize,
        parts: &Range<usize>,
        queue: &mut [Hits],
    ) -> usize {
        let watched = &self.history[self.history.len() - 1].1;
        let mut layers = [lanes.splat(0); LAYERS];
        for (table, rows) in layers.iter_mut().zip(&watched.layers) {
            *table = lanes.table(rows);
        }
        let (page, page_bits) = (lanes.splat((watched.page << 4) as u8), lanes.splat(0xF0));
        let mut queued = 0;
        let planes = options.pairs.planes::<L>(rest, parts);
        for vector in 0..planes.vectors::<L>() {
            let (row, mut column) = planes.vector(lanes, vector);
            if PAGED {
                column = lanes.xor(column, page);
            }
            let mut mismatch = lanes.splat(u8::MAX);
            for layer in layers {
                mismatch = lanes.min(mismatch, lanes.xor(lanes.look_up(layer, column), row));
            }
            if PAGED {
                mismatch = lanes.or(mismatch, lanes.and(column, page_bits));
            }
            let hits = lanes.zeros(mismatch);
            queue[queued] = Hits { first_pair: (vector * L::BYTES) as u16, lanes: hits };
            queued += usize::from(hits != 0);
        }
        queued
    }
}
