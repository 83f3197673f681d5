//! The vector form of guessing: one heap to a lane, a block at a time.
//!
//! A band is 64 consecutive classes of common values. For each heap of the block, one word records
//! the classes of a band that its links reach. The links to heaps before the block are followed in
//! all lanes at once, and then the heaps are finished in order.

use std::array;

use super::guess::{BLOCK, GUESS_LIMIT, Link, Window};
use super::marks::Marks;
use super::pairs::column_bits;
use super::values::largest;
use crate::heaps::simd::Lanes;

const BAND: usize = 64;
const BANDS: usize = GUESS_LIMIT as usize / 2 / BAND;

/// A band is worked out in rows of this many classes, and only as far as it is needed.
const ROW: usize = 16;

/// The heaps of a block are finished in groups whose words fit in registers.
const GROUP: usize = 8;

/// In place of a high byte, this marks a heap that is rare or not yet guessed.
const NOT_COMMON: u8 = 0x80;

/// A [`Link`] with the class of its value.
#[derive(Clone, Copy)]
struct ClassLink {
    distance: usize,
    low: u8,
    high: u8,
}

pub struct Bands {
    /// The low and high bytes of the classes in the window, and of a block past its end.
    low: Vec<u8>,
    high: Vec<u8>,
    /// How many of those bytes are up to date.
    len: usize,
    links: Vec<ClassLink>,
    /// How many of the links are shorter than a block.
    near: usize,
    /// `reach[c][d]`: the classes of the first band that a heap reaches if the heap `d` before it
    /// has class `c`.
    reach: Vec<[[u8; 8]; BLOCK]>,
    /// How many rows of classes the guesses have needed.
    rows: usize,
    words: Vec<[u64; BLOCK]>,
}

impl Bands {
    pub fn new(window: &Window) -> Self {
        let (low, high, links, words) = Default::default();
        let mut bands =
            Self { low, high, len: 0, links, near: 0, reach: Vec::new(), rows: 1, words };
        bands.resume(window);
        bands
    }

    /// Follows the window after it was cut short or gained links.
    pub fn resume(&mut self, window: &Window) {
        let class_link = |&Link { distance, value }: &Link| {
            let [low, high] = window.colouring.class(value).to_le_bytes();
            ClassLink { distance, low, high }
        };
        self.len = self.len.min(window.values.len());
        self.links = window.links.iter().map(class_link).collect();
        self.rows = usize::from(window.largest) / 2 / ROW + 1;
        let near = self.links.partition_point(|link| link.distance < BLOCK);
        if self.reach.is_empty() || near != self.near {
            (self.near, self.reach) = (near, vec![[[0; 8]; BLOCK]; BAND]);
            for link in self.links[..near].iter().filter(|link| link.high == 0 && link.low < 64) {
                for (class, reach) in (0..).zip(&mut self.reach) {
                    let option = class ^ link.low;
                    reach[link.distance][usize::from(option / 8)] |= 1 << (option % 8);
                }
            }
        }
    }

    /// Follows the window after it lost its first `count` values.
    pub fn forget(&mut self, count: usize) {
        let count = count.min(self.len);
        self.low.drain(..count);
        self.high.drain(..count);
        self.len -= count;
    }

    /// Follows the window after it gained values.
    #[inline(always)]
    pub fn catch_up(&mut self, window: &Window) {
        self.len = self.len.min(window.values.len());
        self.low.truncate(self.len);
        self.high.truncate(self.len);
        for (&value, heap) in window.values[self.len..].iter().zip(window.first + self.len..) {
            let [low, high] = window.colouring.class(value).to_le_bytes();
            self.low.push(low);
            self.high.push(if window.colouring.is_rare(value, heap) { NOT_COMMON } else { high });
        }
        self.len = window.values.len();
        self.low.extend([0; BLOCK]);
        self.high.extend([NOT_COMMON; BLOCK]);
    }

    /// Adds a block of guesses to the window, unless one would be too large.
    #[inline(always)]
    pub fn guess_block<L: Lanes>(
        &mut self,
        lanes: L,
        window: &mut Window,
        marks: &mut Marks,
    ) -> bool {
        let mut classes = [0; BLOCK];
        loop {
            self.words.clear();
            self.add_band(lanes, window);
            if self.finish_in_first_band(lanes, &mut classes)
                || self.finish_in_any_band(lanes, window, marks, &mut classes)
            {
                break;
            }
            if self.rows * ROW == BANDS * BAND {
                return false;
            }
            self.rows += 1;
        }
        self.record(&classes, window);
        true
    }

    /// Appends a block of classes here, and their values to the window.
    #[inline(always)]
    fn record(&mut self, classes: &[u16; BLOCK], window: &mut Window) {
        let commons = [0, 1].map(|offset| window.commons[(window.end() + offset) % 2].as_slice());
        let mut values = *classes;
        for pair in values.as_chunks_mut::<2>().0 {
            *pair = [commons[0][usize::from(pair[0])], commons[1][usize::from(pair[1])]];
        }
        window.values.extend_from_slice(&values);
        let bytes = self.low[self.len..].iter_mut().zip(&mut self.high[self.len..]);
        for ((low, high), class) in bytes.zip(classes) {
            [*low, *high] = class.to_le_bytes();
        }
        self.len += BLOCK;
        self.low.extend([0; BLOCK]);
        self.high.extend([NOT_COMMON; BLOCK]);
    }

    /// Finishes the block if all its classes lie in the first band. Each heap takes the least
    /// class that it lacks, and adds to the words of the later heaps what they reach through it.
    #[inline(always)]
    fn finish_in_first_band<L: Lanes>(&self, lanes: L, classes: &mut [u16; BLOCK]) -> bool {
        if self.words[0].iter().fold(false, |any, &word| any | (word == u64::MAX)) {
            return false;
        }
        let mut words = self.words[0].map(u64::to_le_bytes);
        let reach: &[_; BAND] = self.reach[..].try_into().expect("one for each class");
        for first in (0..BLOCK).step_by(GROUP) {
            let mut group: [u64; GROUP] =
                array::from_fn(|at| u64::from_le_bytes(words[first + at]));
            let mut reached = [&reach[0]; GROUP];
            for at in 0..GROUP {
                let class = group[at].trailing_ones() as usize;
                classes[first + at] = class as u16;
                reached[at] = &reach[class % BAND];
                for later in at + 1..GROUP {
                    group[later] |= u64::from_le_bytes(reached[at][later - at]);
                }
            }
            for ahead in (GROUP..BLOCK - first).step_by(L::BYTES / 8) {
                let later = words[first + ahead..].as_flattened_mut();
                let mut more = lanes.load(later);
                for (at, reached) in reached.iter().enumerate() {
                    more = lanes.or(more, lanes.load(reached[ahead - at..].as_flattened()));
                }
                lanes.store(more, later);
            }
        }
        usize::from(largest(classes)) < (self.rows * ROW).min(BAND)
    }

    /// Finishes the block if all its classes lie in the rows in use.
    #[inline(always)]
    fn finish_in_any_band<L: Lanes>(
        &mut self,
        lanes: L,
        window: &Window,
        marks: &mut Marks,
        classes: &mut [u16; BLOCK],
    ) -> bool {
        for heap in 0..BLOCK {
            marks.clear(self.rows * ROW);
            for link in self.links[..self.near].iter().take_while(|link| link.distance <= heap) {
                let class = u16::from_le_bytes([link.low, link.high]);
                marks.mark(classes[heap - link.distance] ^ class);
            }
            let (mut band, mut missing) = (0, !self.words[0][heap]);
            classes[heap] = loop {
                let class = band * BAND + missing.trailing_zeros() as usize;
                if class >= self.rows * ROW {
                    return false;
                } else if missing == 0 {
                    band += 1;
                    if band == self.words.len() {
                        self.add_band(lanes, window);
                    }
                    missing = !self.words[band][heap];
                } else if marks.is_marked(class as u16) {
                    missing &= missing - 1;
                } else {
                    break class as u16;
                }
            };
        }
        true
    }

    /// Works out the words of the next band from the heaps before the block.
    #[inline(always)]
    fn add_band<L: Lanes>(&mut self, lanes: L, window: &Window) {
        let words = match self.rows - self.words.len() * (BAND / ROW) {
            1 => self.band::<L, 1>(lanes, window),
            2 => self.band::<L, 2>(lanes, window),
            _ => self.band::<L, 4>(lanes, window),
        };
        self.words.push(words);
    }

    #[inline(always)]
    fn band<L: Lanes, const ROWS: usize>(&self, lanes: L, window: &Window) -> [u64; BLOCK] {
        // Between these links every partner is common, and a single byte tells its class.
        let plain = if self.rows * ROW <= 256 {
            let clear_of_rare = window.end() - window.last_rare;
            let end = self.links.partition_point(|link| link.distance < clear_of_rare);
            self.near..end.max(self.near)
        } else {
            0..0
        };
        let mut bytes = [[[0; BLOCK]; 2]; ROWS];
        for lane in (0..BLOCK).step_by(L::BYTES) {
            let mut seen = [[lanes.splat(0); 2]; ROWS];
            self.follow::<L, ROWS, true>(lanes, &self.links[..plain.start], lane, &mut seen);
            self.follow::<L, ROWS, false>(lanes, &self.links[plain.clone()], lane, &mut seen);
            self.follow::<L, ROWS, true>(lanes, &self.links[plain.end..], lane, &mut seen);
            for (seen, bytes) in seen.as_flattened().iter().zip(bytes.as_flattened_mut()) {
                lanes.store(*seen, &mut bytes[lane..]);
            }
        }
        let mut words = [0; BLOCK];
        for (bytes, shift) in bytes.as_flattened().iter().zip((0..).step_by(8)) {
            for (word, &byte) in words.iter_mut().zip(bytes) {
                *word |= u64::from(byte) << shift;
            }
        }
        words
    }

    /// Sets the bit of each class that `links` reach from the heaps at `lane` and after. Every row
    /// has two vectors, of eight classes each. Unless `CHECKED`, every partner must be common.
    #[inline(always)]
    fn follow<L: Lanes, const ROWS: usize, const CHECKED: bool>(
        &self,
        lanes: L,
        links: &[ClassLink],
        lane: usize,
        seen: &mut [[L::Vector; 2]; ROWS],
    ) {
        let [first_low, first_high] = ((self.words.len() * BAND) as u16).to_le_bytes();
        let halves = [lanes.table(&column_bits(0)), lanes.table(&column_bits(8))];
        let mut rows = [lanes.splat(0); ROWS];
        for (table, row) in rows.iter_mut().zip(usize::from(first_low) / ROW..) {
            *table = lanes.table(&(0xFFu128 << (8 * row)).to_le_bytes());
        }
        let (nibble, at) = (lanes.splat(0xF), self.len + lane);
        for link in links {
            let partners = lanes.load(&self.low[at - link.distance..]);
            let low = lanes.xor(partners, lanes.splat(link.low));
            let column = lanes.and(low, nibble);
            let row = lanes.and(lanes.shift_down(low, 4), nibble);
            let mut bits = [lanes.look_up(halves[0], column), lanes.look_up(halves[1], column)];
            if CHECKED {
                let high = lanes.load(&self.high[at - link.distance..]);
                let wanted = lanes.splat(link.high ^ first_high);
                for bits in &mut bits {
                    *bits = lanes.where_equal(high, wanted, *bits);
                }
            }
            for (seen, table) in seen.iter_mut().zip(rows) {
                let in_row = lanes.look_up(table, row);
                for (seen, bits) in seen.iter_mut().zip(bits) {
                    *seen = lanes.or(*seen, lanes.and(bits, in_row));
                }
            }
        }
    }
}
