//! Ranges of integers, with the arithmetic that solves for one term of an equation.

use std::ops::{Add, BitAnd, RangeInclusive, Sub};

/// The integers from `least` to `most`; none if `least` is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub least: i128,
    pub most: i128,
}

impl Span {
    const EMPTY: Self = Self::new(1, 0);

    pub const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn has(self, number: i128) -> bool {
        self.least <= number && number <= self.most
    }

    pub fn at_least(self, least: i128) -> Self {
        Self::new(self.least.max(least), self.most)
    }

    pub fn at_most(self, most: i128) -> Self {
        Self::new(self.least, self.most.min(most))
    }

    /// The numbers that lie in the span when multiplied by `factor`, which is positive.
    pub fn over(self, factor: i128) -> Self {
        Self::new(-(-self.least).div_euclid(factor), self.most.div_euclid(factor))
    }
}

impl From<i128> for Span {
    fn from(only: i128) -> Self {
        Self::new(only, only)
    }
}

impl IntoIterator for Span {
    type Item = i128;
    type IntoIter = RangeInclusive<i128>;

    fn into_iter(self) -> Self::IntoIter {
        self.least..=self.most
    }
}

impl BitAnd for Span {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.at_least(other.least).at_most(other.most)
    }
}

impl<T: Into<Self>> Add<T> for Span {
    type Output = Self;

    fn add(self, other: T) -> Self {
        match other.into() {
            other if self.is_empty() || other.is_empty() => Self::EMPTY,
            other => Self::new(self.least + other.least, self.most + other.most),
        }
    }
}

impl<T: Into<Self>> Sub<T> for Span {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        let other = other.into();
        self + Self::new(-other.most, -other.least)
    }
}

impl Sub<Span> for i128 {
    type Output = Span;

    fn sub(self, other: Span) -> Span {
        Span::from(self) - other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_span_stays_empty_and_division_rounds_inwards() {
        assert!((Span::new(3, 2) + Span::new(0, 9)).is_empty());
        assert_eq!(10 - Span::new(1, 4), Span::new(6, 9));
        assert_eq!(Span::new(-5, 7).over(3), Span::new(-1, 2));
        assert!(Span::from(5).over(2).is_empty());
    }
}
