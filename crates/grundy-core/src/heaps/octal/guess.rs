//! Guessing values on the assumption that no new heap is rare.
//!
//! Every common option of a heap then comes from a fixed list of [`Link`]s, and the guess is the
//! least common value that they miss.
//!
//! Invariant: if all earlier values are right, the guess is no option. So it is the heap's value
//! exactly when every smaller rare value is an option, which is left to be certified.

use super::bands::Bands;
use super::census::Colouring;
use super::engine::Known;
use super::marks::{ABREAST, Marks, mark_abreast};
use super::values::xor_bound;
use crate::heaps::simd::{Kernel, Lanes};

/// Heaps are guessed in blocks of this many.
pub const BLOCK: usize = 64;

/// No value is guessed that is this large.
pub const GUESS_LIMIT: u16 = 1 << 11;

/// A move that every large heap `n` has, to a position of value `g(n - distance) ^ value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub distance: usize,
    pub value: u16,
}

/// What guesses follow from: the links in ascending order, and the latest values.
pub struct Window {
    pub colouring: Colouring,
    /// The common values in ascending order, at even heaps and at odd ones.
    pub commons: [Vec<u16>; 2],
    pub links: Vec<Link>,
    pub last_rare: usize,
    /// The heap that `values` starts with.
    pub first: usize,
    pub values: Vec<u16>,
    /// At least the largest of the values.
    pub largest: u16,
}

impl Window {
    /// The heap that comes next.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.first + self.values.len()
    }

    fn depth(&self) -> usize {
        self.links.last().map_or(0, |link| link.distance)
    }
}

pub struct Guesser {
    window: Window,
    /// How many rare heaps the links were made from.
    linked: usize,
    /// The guesses below this heap are known to be right.
    trusted: usize,
    marks: Vec<Marks>,
    bands: Option<Bands>,
}

impl Guesser {
    pub fn new(known: &Known) -> Self {
        let colouring = known.census.colouring;
        // Where the size counts, taking an odd amount from a common heap gives a rare option.
        let keeps_colour = |amount: &&usize| colouring.parity.is_none() || amount.is_multiple_of(2);
        let takes = known.rules.take.iter().filter(keeps_colour);
        let links = takes.map(|&distance| Link { distance, value: 0 }).collect();
        let (first, values) = (known.len(), Vec::new());
        let commons = [0, 1].map(|heap| {
            (0..GUESS_LIMIT / 2).map(|class| colouring.common_value(class, heap)).collect()
        });
        let window = Window { colouring, commons, links, last_rare: 0, first, values, largest: 0 };
        Self { window, linked: 0, trusted: first, marks: Vec::new(), bands: None }
    }

    pub fn colouring(&self) -> Colouring {
        self.window.colouring
    }

    /// Drops the guesses from `heap` on.
    pub fn distrust(&mut self, heap: usize) {
        self.trusted = heap;
    }

    /// Prepares to guess the heap after the known ones, which must be further from the last rare
    /// heap than any move takes.
    pub fn resume(&mut self, known: &Known) {
        let window = &mut self.window;
        let fresh = &known.census.rare[self.linked..];
        for rare in fresh {
            let link = |amount| Link { distance: rare.size + amount, value: rare.value };
            window.links.extend(known.rules.split.iter().map(link));
        }
        window.links.sort();
        window.links.dedup();
        self.linked = known.census.rare.len();
        (window.last_rare, window.largest) = (known.census.last_rare(), known.census.largest);
        let needed = known.len() - window.depth();
        if !(window.first..=self.trusted).contains(&needed) {
            // Rare heaps that are still coming will soon need the earlier values too.
            window.first = needed.saturating_sub(window.depth());
            self.trusted = window.first;
        }
        // Dropped guesses may have left marks above the bound of the values that stand.
        self.marks.iter_mut().for_each(|marks| marks.clear(GUESS_LIMIT.into()));
        window.values.truncate(self.trusted - window.first);
        if let Some(bands) = &mut self.bands {
            bands.resume(window);
        }
        known.values.copy_to(window.end()..known.len(), &mut window.values);
    }

    /// The guesses for the next `count` heaps, or for fewer if one would be too large.
    pub fn guess(&mut self, count: usize, known: &Known) -> &[u16] {
        let window = &mut self.window;
        let spare = window.values.len() - window.depth();
        if spare > 2 * window.depth() {
            window.values.drain(..spare);
            window.first += spare;
            self.bands.iter_mut().for_each(|bands| bands.forget(spare));
        }
        let start = window.values.len();
        known.tuning.simd.run(Guess(self, start + count));
        self.window.values.truncate(start + count);
        self.trusted = self.window.end();
        &self.window.values[start..]
    }
}

/// Lengthens the window to at least this many values, unless a guess would be too large.
struct Guess<'a>(&'a mut Guesser, usize);

impl Kernel for Guess<'_> {
    type Output = ();

    fn scalar(self) {
        let Self(Guesser { window, marks, .. }, len) = self;
        Marks::make_room(marks, ABREAST);
        let sets: &mut [Marks; ABREAST] = marks.as_mut_slice().try_into().expect("just made");
        let (near, far) =
            window.links.split_at(window.links.partition_point(|link| link.distance < ABREAST));
        while window.values.len() < len {
            let (bound, first) = (xor_bound(window.largest), window.values.len());
            sets.iter_mut().for_each(|marks| marks.clear(bound));
            for link in far {
                mark_abreast(sets, link.value, &window.values[first - link.distance..]);
            }
            for marks in &mut *sets {
                let at = window.values.len();
                near.iter()
                    .for_each(|link| marks.mark(window.values[at - link.distance] ^ link.value));
                let commons = &window.commons[(window.first + at) % 2];
                let Some(&guess) = commons.iter().find(|&&value| !marks.is_marked(value)) else {
                    return;
                };
                window.values.push(guess);
                window.largest = window.largest.max(guess);
            }
        }
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        let Self(Guesser { window, bands, marks, .. }, len) = self;
        let bands = bands.get_or_insert_with(|| Bands::new(window));
        bands.catch_up(window);
        Marks::make_room(marks, 1);
        while window.values.len() < len && bands.guess_block(lanes, window, &mut marks[0]) {}
    }
}
