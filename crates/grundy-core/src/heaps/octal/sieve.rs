//! A vector filter that tests the splits of one heap against all the values still missing.
//!
//! With byte permutes, a table of one bit for each value fits in registers. The pairs that pass
//! are packed together and marked, and the table is made again, so later pairs seldom pass.
//!
//! Invariant: of the values below the limit, every one that a sifted pair has is marked.

use std::ops::Range;

use super::marks::Marks;
use super::options::Options;
use super::pairs::{COLUMNS, ROWS_IN_PAGE, column_bits};
use crate::heaps::simd::Permutes;

/// The most pairs of one amount that are sifted with one table.
pub const LONGEST_SIFT: usize = 1 << 12;

/// One permute looks up this many rows.
const ROWS_AT_ONCE: usize = 128;

/// For the low and the high eight columns, a byte for each row with the bits of its missing values.
type PageMask = [[u8; ROWS_IN_PAGE]; 2];

/// The rows and columns of the pairs that passed.
pub struct SplitSieve {
    rows: Vec<u8>,
    columns: Vec<u8>,
}

impl SplitSieve {
    pub fn new() -> Self {
        Self { rows: vec![0; LONGEST_SIFT + 64], columns: vec![0; LONGEST_SIFT + 64] }
    }

    /// Marks the values below `limit` of the splits whose smaller part is in `parts`. All values
    /// must lie in the first page.
    #[inline(always)]
    pub fn sift<P: Permutes>(
        &mut self,
        lanes: P,
        options: &Options,
        parts: &Range<usize>,
        limit: usize,
        marks: &mut Marks,
    ) {
        for rest in options.rules.rests(options.heap) {
            let Some(parts) = options.known_parts(rest, parts) else { continue };
            let table = missing_below(lanes, limit, marks);
            let passed = if usize::from(options.census.largest) < ROWS_AT_ONCE * COLUMNS {
                self.filter::<P, false>(lanes, &table, options, rest, parts)
            } else {
                self.filter::<P, true>(lanes, &table, options, rest, parts)
            };
            for (&row, &column) in self.rows[..passed].iter().zip(&self.columns) {
                marks.mark(u16::from(row) * COLUMNS as u16 + u16::from(column));
            }
        }
    }

    /// Keeps the splits of `rest` whose value is in the table, and returns their number. Unless
    /// the values are `TALL`, one permute covers their rows.
    #[inline(always)]
    fn filter<P: Permutes, const TALL: bool>(
        &mut self,
        lanes: P,
        table: &PageMask,
        options: &Options,
        rest: usize,
        parts: Range<usize>,
    ) -> usize {
        let bits = [lanes.table(&column_bits(0)), lanes.table(&column_bits(8))];
        let mut tables = [[[lanes.splat(0); 2]; 2]; 2];
        for (vector, bytes) in tables
            .as_flattened_mut()
            .as_flattened_mut()
            .iter_mut()
            .zip(table.as_flattened().chunks(64))
        {
            *vector = lanes.load(bytes);
        }
        let (mut hits, mut hit_vectors) = ([0; LONGEST_SIFT / 64], 0u64);
        let planes = options.pairs.planes::<P>(rest, &parts);
        for (at, hits) in hits[..planes.vectors::<P>()].iter_mut().enumerate() {
            let (row, column) = planes.vector(lanes, at);
            let mut missing = lanes.splat(0);
            for (table, bits) in tables.into_iter().zip(bits) {
                let mut byte = lanes.look_up_128(table[0], row);
                if TALL {
                    byte = lanes.choose(row, byte, lanes.look_up_128(table[1], row));
                }
                missing = lanes.or(missing, lanes.and(byte, lanes.look_up(bits, column)));
            }
            *hits = !lanes.zeros(missing);
            hit_vectors |= u64::from(*hits != 0) << at;
        }
        // The last vector may reach past the last pair.
        hits[(parts.len() - 1) / 64] &= u64::MAX >> (63 - (parts.len() - 1) % 64);
        let (rows, columns, mut passed) =
            (self.rows.as_mut_slice(), self.columns.as_mut_slice(), 0);
        while hit_vectors != 0 {
            let at = hit_vectors.trailing_zeros() as usize;
            hit_vectors &= hit_vectors - 1;
            let (row, column) = planes.vector(lanes, at);
            lanes.store(lanes.compress(row, hits[at]), &mut rows[passed..passed + 64]);
            lanes.store(lanes.compress(column, hits[at]), &mut columns[passed..passed + 64]);
            passed += hits[at].count_ones() as usize;
        }
        passed
    }
}

#[inline(always)]
fn missing_below<P: Permutes>(lanes: P, limit: usize, marks: &Marks) -> PageMask {
    let mut words = [[0; 8]; ROWS_IN_PAGE / 4];
    let fours = marks.rows().as_flattened()[..limit].chunks_exact(4 * COLUMNS);
    for (word, four_rows) in words.iter_mut().zip(fours) {
        *word = lanes.zeros(lanes.load(four_rows)).to_le_bytes();
    }
    let mut table = [[0; ROWS_IN_PAGE]; 2];
    for (row, &bytes) in words.as_flattened().as_chunks::<2>().0.iter().enumerate() {
        [table[0][row], table[1][row]] = bytes;
    }
    table
}
