//! Fractions whose denominator is a power of two: the numbers among short games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// `numerator / 2^exponent` in lowest terms. Numerators of up to 128 bits are stored inline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dyadic {
    numerator: IBig,
    exponent: usize,
}

impl Dyadic {
    /// The number 0.
    pub const ZERO: Self = Self { numerator: IBig::ZERO, exponent: 0 };

    /// The number `numerator / 2^exponent`.
    pub fn new(numerator: impl Into<IBig>, exponent: usize) -> Self {
        let numerator = numerator.into();
        let twos = numerator.trailing_zeros().map_or(exponent, |twos| twos.min(exponent));
        Self { numerator: numerator >> twos, exponent: exponent - twos }
    }

    /// The number with this sign expansion, `true` being plus: whole steps until the first change
    /// of sign, and from there each step is half of the one before.
    pub fn from_signs(signs: &[bool]) -> Self {
        let Some(&first) = signs.first() else { return Self::ZERO };
        let whole = signs.iter().take_while(|&&sign| sign == first).count();
        let halvings = signs.len() - whole;
        let mut onwards = UBig::ZERO;
        for (place, _) in signs[whole..].iter().rev().enumerate().filter(|(_, s)| **s == first) {
            onwards.set_bit(place + 1);
        }
        let size = Self::new((UBig::from(whole - 1) << halvings) + onwards + 1u8, halvings);
        if first { size } else { -&size }
    }

    /// The same number as a general fraction.
    pub fn to_rational(&self) -> RBig {
        RBig::from_parts(self.numerator.clone(), self.denominator())
    }

    fn denominator(&self) -> UBig {
        UBig::ONE << self.exponent
    }

    /// Whether the number is 0.
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    /// The power of two in the denominator.
    pub fn exponent(&self) -> usize {
        self.exponent
    }

    /// The number, if it is an integer.
    pub fn as_integer(&self) -> Option<&IBig> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The day on which the number is born, which is the length of its sign expansion.
    pub fn birthday(&self) -> UBig {
        let whole = (&self.numerator).unsigned_abs() >> self.exponent;
        whole + self.exponent + u8::from(self.exponent > 0)
    }

    /// The number divided by 2.
    pub fn half(&self) -> Self {
        Self::new(self.numerator.clone(), self.exponent + 1)
    }

    /// What the digits take up beyond the number's own size.
    pub fn heap_bytes(&self) -> usize {
        Some(self.numerator.bit_len() / 8).filter(|&bytes| bytes >= 16).unwrap_or(0)
    }

    /// The floor of the number times `2^exponent`.
    pub fn scaled(&self, exponent: usize) -> IBig {
        match exponent.checked_sub(self.exponent) {
            Some(shift) => &self.numerator << shift,
            None => &self.numerator >> (self.exponent - exponent),
        }
    }

    /// The moves of the number's canonical form: to a lower number for Left, a higher for Right.
    pub fn options(&self) -> [Option<Self>; 2] {
        [-1, 1].map(|step| {
            let towards_zero = self.numerator.signum() == IBig::from(-step);
            (self.exponent > 0 || towards_zero)
                .then(|| Self::new(&self.numerator + step, self.exponent))
        })
    }

    /// The simplest number in a range: the integer nearest to zero, or else the fraction with the
    /// least denominator. `None` if the range is empty.
    pub fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        if (low, high).contains(&Self::ZERO) {
            return Some(Self::ZERO);
        }
        // The multiple of 2^-exponent that is nearest to an end, on the side of `inwards`.
        let nearest = |end: &Self, inwards: i8, exponent: usize| {
            let outside = if inwards > 0 { end.scaled(exponent) } else { -(-end).scaled(exponent) };
            let candidates = [0, inwards].into_iter().map(|k| Self::new(&outside + k, exponent));
            candidates.into_iter().find(|candidate| (low, high).contains(candidate))
        };
        let ends = [low, high].map(|end| match end {
            Bound::Included(end) | Bound::Excluded(end) => Some(end),
            Bound::Unbounded => None,
        });
        let (end, inwards) = match ends {
            [Some(low), _] if *low >= Self::ZERO => (low, 1),
            [_, high] => (high?, -1),
        };
        let (mut coarsest, mut finest) = (0, 1 + ends.iter().flatten().map(|e| e.exponent).max()?);
        while coarsest < finest {
            let middle = coarsest.midpoint(finest);
            match nearest(end, inwards, middle) {
                Some(_) => finest = middle,
                None => coarsest = middle + 1,
            }
        }
        nearest(end, inwards, finest)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.exponent.cmp(&other.exponent) {
            Ordering::Less => self.scaled(other.exponent).cmp(&other.numerator),
            Ordering::Equal => self.numerator.cmp(&other.numerator),
            Ordering::Greater => self.numerator.cmp(&other.scaled(self.exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent {
            0 => write!(f, "{}", self.numerator),
            _ => write!(f, "{}/{}", self.numerator, self.denominator()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::Bound::{Excluded, Included, Unbounded};

    use super::*;

    /// Every number born by day `last`, the earliest first.
    fn by_birthday(last: usize) -> Vec<Dyadic> {
        let signs = |day: usize, bits: u32| Vec::from_iter((0..day).map(|at| bits >> at & 1 == 1));
        let days = (0..=last).flat_map(|day| (0..1 << day).map(move |bits| (day, bits)));
        days.map(|(day, bits)| Dyadic::from_signs(&signs(day, bits))).collect()
    }

    #[test]
    fn sign_expansions_name_the_numbers_in_order_of_birth() {
        let texts: Vec<String> = by_birthday(3).iter().map(Dyadic::to_string).collect();
        assert_eq!(texts.join(" "), "0 -1 1 -2 1/2 -1/2 2 -3 1/4 -3/4 3/2 -3/2 3/4 -1/4 3");
    }

    #[test]
    fn the_simplest_number_is_the_first_born() {
        let (numbers, ends) = (by_birthday(5), by_birthday(4));
        let bounds = || ends.iter().flat_map(|e| [Included(e), Excluded(e)]).chain([Unbounded]);
        for (low, high) in bounds().flat_map(|low| bounds().map(move |high| (low, high))) {
            let first = numbers.iter().find(|&number| (low, high).contains(number));
            assert_eq!(Dyadic::simplest(low, high).as_ref(), first, "{low:?} {high:?}");
        }
    }

    #[test]
    fn a_number_is_the_simplest_between_its_options() {
        let huge = [Dyadic::new(UBig::from(3u8).pow(500), 700), Dyadic::new(-1, 5000)];
        for number in by_birthday(6).into_iter().chain(huge) {
            let options = number.options();
            let [low, high] =
                options.each_ref().map(|end| end.as_ref().map_or(Unbounded, Excluded));
            assert_eq!(Dyadic::simplest(low, high), Some(number));
        }
    }

    #[test]
    fn arithmetic_keeps_lowest_terms() {
        let (a, b) = (Dyadic::new(6, 3), Dyadic::new(-5, 2));
        assert_eq!([&a + &b, &a - &b, b.half()].map(|x| x.to_string()), ["-1/2", "2", "-5/8"]);
        assert_eq!(&a - &a, Dyadic::ZERO);
        assert!(b < a);
    }
}
