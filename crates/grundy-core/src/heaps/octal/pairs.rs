//! The values laid out so that both parts of successive splits are read forwards.

use std::ops::Range;

use super::values::NimValues;
use crate::budget::{Budget, Reservation};
use crate::error::Result;
use crate::heaps::simd::Words;

/// Vector kernels see a value as a cell of a table with this many columns. The xor of two values
/// has the xors of their columns, rows and pages.
pub const COLUMNS: usize = 16;
pub const ROWS_IN_PAGE: usize = 256;
pub const VALUES_IN_PAGE: usize = COLUMNS * ROWS_IN_PAGE;

/// The look-up table that gives one bit to each of the eight columns from `first`.
#[inline(always)]
pub fn column_bits(first: u32) -> [u8; COLUMNS] {
    (0x8040_2010_0804_0201u128 << (8 * first)).to_le_bytes()
}

/// A vector may be read this far past the last pair of a run.
const OVERRUN: usize = 128;

/// A sequence, and the same backwards. Forwards, it starts on a cache line.
#[derive(Default)]
pub struct Mirrored<T> {
    items: Vec<T>,
    /// Where heap 0 stands in each half.
    start: usize,
    mirrored_start: usize,
}

impl<T: Copy + Default> Mirrored<T> {
    fn with_room(heaps: usize) -> Self {
        let items = vec![T::default(); 2 * (heaps + OVERRUN)];
        let start = items.as_ptr().align_offset(64).min(64);
        Self { start, mirrored_start: items.len() - OVERRUN, items }
    }

    fn set(&mut self, heap: usize, item: T) {
        self.items[self.start + heap] = item;
        self.items[self.mirrored_start - heap] = item;
    }

    /// The items of `len` heaps from `first` on, and of the heaps that make each up to `rest`.
    #[inline(always)]
    pub fn splits(&self, rest: usize, first: usize, len: usize) -> (&[T], &[T]) {
        let (smaller, larger) = (self.start + first, self.mirrored_start - (rest - first));
        (&self.items[smaller..][..len], &self.items[larger..][..len])
    }

    #[inline(always)]
    pub fn forwards(&self) -> &[T] {
        &self.items[self.start..]
    }
}

/// The first `len` values.
#[derive(Default)]
pub struct Pairs {
    pub len: usize,
    pub values: Mirrored<u16>,
    rows: Mirrored<u8>,
    /// The column in the low four bits, and the page in the high four.
    columns: Mirrored<u8>,
    room: usize,
    _claim: Reservation,
}

/// The rows and columns of both parts, for a run of splits. Junk fills up its last vector.
pub struct Planes<'a> {
    rows: (&'a [u8], &'a [u8]),
    columns: (&'a [u8], &'a [u8]),
}

impl Planes<'_> {
    #[inline(always)]
    pub fn vectors<W: Words>(&self) -> usize {
        self.rows.0.len() / W::BYTES
    }

    /// The rows and columns of the values in one vector of splits.
    #[inline(always)]
    pub fn vector<W: Words>(&self, words: W, at: usize) -> (W::Vector, W::Vector) {
        let ((small_rows, large_rows), (small_columns, large_columns)) = (self.rows, self.columns);
        let at = at * W::BYTES..(at + 1) * W::BYTES;
        let row =
            words.xor(words.load(&small_rows[at.clone()]), words.load(&large_rows[at.clone()]));
        (row, words.xor(words.load(&small_columns[at.clone()]), words.load(&large_columns[at])))
    }
}

impl Pairs {
    /// The splits of `rest` whose smaller part is in `parts`.
    #[inline(always)]
    pub fn planes<W: Words>(&self, rest: usize, parts: &Range<usize>) -> Planes<'_> {
        let len = parts.len().div_ceil(W::BYTES) * W::BYTES;
        Planes {
            rows: self.rows.splits(rest, parts.start, len),
            columns: self.columns.splits(rest, parts.start, len),
        }
    }

    /// Copies what is new in `values`.
    pub fn catch_up(&mut self, values: &NimValues, budget: &Budget) -> Result<()> {
        if values.len() > self.room {
            let room = values.len() + values.len() / 2 + 256;
            *self = Self::default();
            *self = Self {
                _claim: budget.reserve((room + OVERRUN).saturating_mul(8))?,
                len: 0,
                values: Mirrored::with_room(room),
                rows: Mirrored::with_room(room),
                columns: Mirrored::with_room(room),
                room,
            };
        }
        for heap in self.len..values.len() {
            let value = values.get(heap);
            self.values.set(heap, value);
            self.rows.set(heap, (value >> 4) as u8);
            self.columns.set(heap, (value & 0xF | value >> 12 << 4) as u8);
        }
        self.len = values.len();
        Ok(())
    }
}
