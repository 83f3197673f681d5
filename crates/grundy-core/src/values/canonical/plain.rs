//! Values that are a number plus ups plus a nimber. They add part by part.

use std::fmt;

use crate::Number;
use crate::error::{Error, Result};
use crate::outcome::Side;
use crate::values::dyadic::Dyadic;

/// A number plus a multiple of up plus a nimber, such as `1/2^3*`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plain {
    /// The number.
    pub number: Dyadic,
    /// How many ups; negative for downs.
    pub ups: i128,
    /// The n of the nimber `*n`.
    pub star: Number,
}

impl Plain {
    /// A number alone.
    pub fn number(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    /// The nimber `*star` alone.
    pub fn nimber(star: Number) -> Self {
        Self { star, ..Self::default() }
    }

    /// Whether there are no ups and no nimber.
    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    /// The negative. A nimber is its own.
    pub fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -self.ups, star: self.star }
    }

    /// The sum. Fails if it has 2^126 ups or downs, or more.
    pub fn plus(&self, other: &Self) -> Result<Self> {
        // Half of the range is kept free, so that negating or adding one up cannot overflow.
        let ups = self.ups.checked_add(other.ups).filter(|ups| ups.unsigned_abs() < 1 << 126);
        let ups = ups.ok_or_else(|| Error::out_of_reach("the sum has more than 2^126 ups"))?;
        Ok(Self { number: &self.number + &other.number, ups, star: self.star ^ other.star })
    }

    /// Whether `self <= other`. One up outweighs every nimber but `*`, and two outweigh all.
    pub fn at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match other.ups.saturating_sub(self.ups) {
            ..0 => false,
            0 => self.star == other.star,
            1 => self.star ^ other.star != 1,
            _ => true,
        }
    }

    /// The options of the canonical form, numbered from 0.
    pub fn option(&self, side: Side, index: Number) -> Option<Self> {
        let beside = |ups, star| Self { number: self.number.clone(), ups, star };
        if self.is_number() {
            let option = self.number.options().into_iter().nth(side as usize).flatten();
            return option.filter(|_| index == 0).map(Self::number);
        }
        if self.ups == 0 {
            return (index < self.star).then(|| beside(0, index));
        }
        let is_ahead = (self.ups > 0) == (side == Side::Left);
        if is_ahead {
            // Only ^* = {0,*|0} has a second option.
            let count = if self.ups.abs() == 1 && self.star == 1 { 2 } else { 1 };
            (index < count).then(|| beside(0, index))
        } else {
            (index == 0).then(|| beside(self.ups - self.ups.signum(), self.star ^ 1))
        }
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.number.is_zero() || self.is_number() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        for (symbol, count) in [(arrow, self.ups.unsigned_abs()), ('*', self.star)] {
            match count {
                0 => {}
                1 => write!(f, "{symbol}")?,
                _ => write!(f, "{symbol}{count}")?,
            }
        }
        Ok(())
    }
}
