//! The losing pairs of Wythoff's game, in which play stops once at most `terminal` coins are left.

use std::iter::successors;
use std::ops::Range;

use grundy_core::{Budget, Number, Reservation, Result};

/// The lengths of the finite Fibonacci words 0, 1, 10, 101, 10110, ..., each with its count of 1s.
fn fibonacci_words() -> impl Iterator<Item = (Number, Number)> {
    successors(Some((1, 0)), |&(length, ones): &(Number, Number)| Some((length + ones, length)))
}

/// The 1s among the first letters of the Fibonacci word 1011010110...
fn ones_in_fibonacci_word(mut letters: Number) -> Number {
    let long_enough = fibonacci_words().find(|&(length, _)| length > letters);
    let ((mut length, mut ones), mut total) = (long_enough.unwrap_or_default(), 0);
    while letters > 0 {
        if length <= letters {
            (letters, total) = (letters - length, total + ones);
        }
        (length, ones) = (ones, length - ones);
    }
    total
}

fn only(heap: Number) -> Range<Number> {
    heap..heap + 1
}

/// The pairs of normal play, at any size. Pair n >= 1 has the difference `terminal` + n, and its
/// smaller heap is the least number above `terminal` that is in no earlier pair.
#[derive(Clone, Copy)]
pub struct Pairs {
    pub terminal: Number,
}

impl Pairs {
    const CLASSIC: Self = Self { terminal: 0 };

    /// How many pairs have a smaller heap of at most `heap`.
    ///
    /// Write 1 for each number that is a smaller heap and 0 for the others. Smaller heaps n and
    /// n + 1 are two apart if n is itself one, and otherwise adjacent. So the word is `terminal`
    /// zeros and then its own image under 0 -> 1, 1 -> 10: each finite Fibonacci word in turn,
    /// `terminal` times over.
    fn count(self, heap: Number) -> Number {
        let (mut letters, mut total) = (heap, 0);
        for (length, ones) in fibonacci_words().take_while(|_| self.terminal > 0) {
            let copies = self.terminal.min(letters / length);
            (letters, total) = (letters - copies * length, total + copies * ones);
            if copies < self.terminal {
                break;
            }
        }
        total + ones_in_fibonacci_word(letters)
    }

    /// The smaller heap of pair `n` >= 1.
    pub fn smaller(self, n: Number) -> Number {
        self.terminal + n + self.count(n - 1)
    }

    /// The heaps that make a P-position with `heap`.
    pub fn partners(self, heap: Number) -> Range<Number> {
        if heap <= self.terminal {
            return 0..self.terminal - heap + 1;
        }
        match self.count(heap) {
            n if self.smaller(n) == heap => only(heap + self.terminal + n),
            n => only(self.smaller(heap - self.terminal - n)),
        }
    }

    /// The smaller heaps of the P-positions with this difference.
    pub fn with_difference(self, difference: Number) -> Range<Number> {
        match self.terminal.checked_sub(difference) {
            Some(spare) => 0..spare / 2 + 1,
            None => only(self.smaller(difference - self.terminal)),
        }
    }
}

/// The pairs of misère play. All with `terminal` + 1 coins are lost. Each later one has the least
/// number and the least difference that no earlier one has, and they are listed as far as needed.
#[derive(Default)]
pub struct MiserePairs {
    terminal: Number,
    /// The smaller heaps, the larger heaps and the differences all increase.
    listed: Vec<[Number; 2]>,
    /// How many of the larger heaps the smaller ones have passed.
    passed: usize,
    claim: Reservation,
}

impl MiserePairs {
    /// With a terminal sum of 0 or 2, the pairs are the classic ones from this heap on.
    const SETTLED_HEAP: Number = 8;
    const SETTLED_DIFFERENCE: Number = 4;

    pub fn new(terminal: Number) -> Self {
        Self { terminal, ..Self::default() }
    }

    fn settles(&self) -> bool {
        matches!(self.terminal, 0 | 2)
    }

    /// Makes sure of every pair whose smaller heap is at most `heap`. Others may be missed.
    pub fn reach(&mut self, heap: Number, budget: &Budget) -> Result<()> {
        let terminal = self.terminal;
        let heap = if self.settles() { Self::SETTLED_HEAP } else { heap };
        let last = |listed: &[[Number; 2]]| listed.last().map_or(terminal + 1, |pair| pair[0]);
        if last(&self.listed) < heap {
            let pairs = (heap - last(&self.listed)) as f64 / 2.0;
            let bytes = pairs * size_of::<[Number; 2]>() as f64;
            budget.refuse_if_hopeless("a list of the losing pairs of this game", pairs, bytes)?;
        }
        while last(&self.listed) < heap {
            budget.spend(1)?;
            self.claim.make_little_room(&mut self.listed, 1, budget)?;
            let mut smaller = last(&self.listed) + 1;
            while let Some(&[_, larger]) = self.listed.get(self.passed).filter(|p| p[1] <= smaller)
            {
                smaller += Number::from(larger == smaller);
                self.passed += 1;
            }
            // The pairs with `terminal` + 1 coins have used every other small difference.
            let difference = match self.listed.last().map(|[smaller, larger]| larger - smaller) {
                None => terminal % 2,
                Some(last) => last + if last <= terminal { 2 } else { 1 },
            };
            self.listed.push([smaller, smaller + difference]);
        }
        Ok(())
    }

    fn find(&self, wanted: Number, key: fn(&[Number; 2]) -> Number) -> Option<[Number; 2]> {
        self.listed.binary_search_by_key(&wanted, key).ok().map(|index| self.listed[index])
    }

    /// As [`Pairs::partners`].
    pub fn partners(&self, heap: Number) -> Range<Number> {
        if self.settles() && heap >= Self::SETTLED_HEAP {
            return Pairs::CLASSIC.partners(heap);
        }
        let listed = || self.find(heap, |pair| pair[0]).or(self.find(heap, |pair| pair[1]));
        let total = if heap <= self.terminal + 1 {
            Some(self.terminal + 1)
        } else {
            listed().map(|[smaller, larger]| smaller + larger)
        };
        total.map_or(0..0, |total| only(total - heap))
    }

    /// As [`Pairs::with_difference`].
    pub fn with_difference(&self, difference: Number) -> Range<Number> {
        if self.settles() && difference >= Self::SETTLED_DIFFERENCE {
            return Pairs::CLASSIC.with_difference(difference);
        }
        match (self.terminal + 1).checked_sub(difference) {
            Some(spare) if spare % 2 == 0 => only(spare / 2),
            _ => self.find(difference, |[a, b]| b - a).map_or(0..0, |[smaller, _]| only(smaller)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dashu_int::UBig;
    use dashu_int::ops::SquareRoot;

    use super::*;

    fn times_phi(n: Number) -> Number {
        let n = UBig::from(n);
        (((&n * &n * 5u8).sqrt() + n) / 2u8).try_into().unwrap()
    }

    #[test]
    fn the_classic_pairs_follow_the_golden_ratio() {
        let fibonacci = fibonacci_words().skip(3).take(168).flat_map(|(n, _)| [n - 1, n, n + 1]);
        for n in (1..300).chain(fibonacci) {
            let (smaller, larger) = (times_phi(n), times_phi(n) + n);
            assert_eq!(Pairs::CLASSIC.with_difference(n), only(smaller));
            assert_eq!(Pairs::CLASSIC.partners(smaller), only(larger));
            assert_eq!(Pairs::CLASSIC.partners(larger), only(smaller));
        }
    }

    #[test]
    fn each_pair_starts_with_the_least_unused_number() {
        for terminal in (0..=8).chain([25, 100, 1000]) {
            let (pairs, mut larger_heaps) = (Pairs { terminal }, HashSet::new());
            let mut smaller = terminal;
            for n in 1..=5000 {
                smaller = (smaller + 1..).find(|heap| !larger_heaps.contains(heap)).unwrap();
                let larger = smaller + n + terminal;
                larger_heaps.insert(larger);
                assert_eq!(pairs.partners(smaller), only(larger));
                assert_eq!(pairs.partners(larger), only(smaller));
            }
        }
    }

    #[test]
    fn the_terminal_sum_2_follows_hofstadters_sequence() {
        let (mut h, mut f) = (vec![0, 1], vec![1, 0]);
        for n in 2..=20_000 {
            h.push(n - h[h[n - 1]]);
            f.push(if h[n - 2] < h[n - 1] { 1 - f[h[n - 1]] } else { 1 });
            let (n, f) = (n as Number, f[n]);
            let smaller = times_phi(n) + f - 1;
            assert_eq!(Pairs { terminal: 2 }.partners(smaller), only(smaller + n + 1), "{n}");
        }
    }
}
