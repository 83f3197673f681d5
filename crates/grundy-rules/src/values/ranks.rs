//! Numbers the sorted positions of one length without gaps, so that a table over them is an array.
//!
//! Position (a, b, c, ...) gets C(a, 1) + C(b + 1, 2) + C(c + 2, 3) + ..., which counts those before
//! it when the last number is compared first. Allowing larger numbers changes no rank.

pub const LONGEST: usize = 8;

#[derive(Default)]
pub struct Ranks {
    /// How many numbers a position has.
    pub length: usize,
    /// For each number, what it adds in each place.
    terms: Vec<[usize; LONGEST]>,
}

impl Ranks {
    /// How many sorted positions of this length have all their numbers below `end`.
    pub fn count(length: usize, end: usize) -> Option<usize> {
        (0..length)
            .try_fold(1usize, |count, k| Some(count.checked_mul(end.checked_add(k)?)? / (k + 1)))
    }

    pub fn below(length: usize, end: usize) -> Self {
        let terms = |n| std::array::from_fn(|place| Self::count(place + 1, n).unwrap_or(0));
        Self { length, terms: (0..end).map(terms).collect() }
    }

    pub fn end(&self) -> usize {
        self.terms.len()
    }

    #[inline]
    pub fn of(&self, sorted: &[i64]) -> Option<usize> {
        if sorted.len() != self.length || sorted.is_empty() {
            return None;
        }
        debug_assert!(sorted.is_sorted());
        let mut numbers = sorted.iter().zip(0..LONGEST);
        numbers.try_fold(0, |rank, (&n, place)| {
            Some(rank + self.terms.get(usize::try_from(n).ok()?)?[place])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorted_positions_are_numbered_without_gaps() {
        let ranks = Ranks::below(3, 7);
        let sorted =
            (0..343).map(|n| [n % 7, n / 7 % 7, n / 49]).filter(|position| position.is_sorted());
        assert!(sorted.map(|position| ranks.of(&position)).eq((0..84).map(Some)));
        assert_eq!(
            (Ranks::count(3, 7), ranks.of(&[0, 0, 7]), ranks.of(&[0, 0])),
            (Some(84), None, None)
        );
    }
}
