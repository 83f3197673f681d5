//! The least number missing from a set.

use crate::Number;
use crate::bits::least_missing_bit;

/// Values below this are bits; the few above it are listed.
const SMALL: Number = 1 << 20;

/// A set of nim values, to be filled and cleared many times.
#[derive(Clone, Debug, Default)]
pub struct Mex {
    /// The values below 64, which are often all.
    first: u64,
    bits: Vec<u64>,
    large: Vec<Number>,
}

impl Mex {
    /// Adds a value, which may be in the set already.
    #[inline]
    pub fn insert(&mut self, value: Number) {
        if value < 64 {
            self.first |= 1 << value as u32;
        } else {
            self.insert_large(value);
        }
    }

    fn insert_large(&mut self, value: Number) {
        if value >= SMALL {
            return self.large.push(value);
        }
        let word = value as usize / 64 - 1;
        if word >= self.bits.len() {
            self.bits.resize(word + 1, 0);
        }
        self.bits[word] |= 1 << (value as u32 % 64);
    }

    /// The least missing value. The set is left empty.
    pub fn take(&mut self) -> Number {
        let small = least_missing_bit(
            [std::mem::take(&mut self.first)].into_iter().chain(self.bits.iter().copied()),
        ) as Number;
        self.bits.clear();
        self.large.sort_unstable();
        self.large.drain(..).fold(small, |least, value| least + Number::from(value == least))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_missing_value_is_found_among_small_and_large() {
        let mut mex = Mex::default();
        for missing in [0, 1, 63, 64, 65, SMALL, SMALL + 3] {
            (0..missing).rev().chain([missing + 1, 1 << 100]).for_each(|value| mex.insert(value));
            assert_eq!(mex.take(), missing);
        }
    }
}
