//! A position packed small, as the key of a table.

use super::memo::Stored;
use crate::{Number, Position};

/// The low bits of a short key hold the width of its numbers.
const WIDTH_BITS: u32 = 7;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A one, then each number in a field of the same width, then that width.
    Short(u64, u64),
    /// Seven bits a byte; the high bit says that the number goes on.
    Long(Box<[u8]>),
}

impl Key {
    #[inline]
    pub fn of(position: &[Number]) -> Self {
        Self::of_numbers(position.iter().copied())
    }

    #[inline]
    pub fn of_numbers(position: impl ExactSizeIterator<Item = Number> + Clone) -> Self {
        let width =
            Number::BITS - position.clone().fold(1, |all, number| all | number).leading_zeros();
        if position.len() * width as usize >= (Number::BITS - WIDTH_BITS) as usize {
            return Self::long(position);
        }
        let fields = position.fold(1, |fields, number| fields << width | number);
        let packed = fields << WIDTH_BITS | Number::from(width);
        Self::Short((packed >> 64) as u64, packed as u64)
    }

    fn long(position: impl ExactSizeIterator<Item = Number>) -> Self {
        let mut bytes = Vec::with_capacity(position.len());
        for mut number in position {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
        Self::Long(bytes.into())
    }

    pub fn unpack(&self, position: &mut Position) {
        position.clear();
        match self {
            &Self::Short(high, low) => {
                let width = low as u32 % (1 << WIDTH_BITS);
                let mut fields = (Number::from(high) << 64 | Number::from(low)) >> WIDTH_BITS;
                while fields > 1 {
                    position.push(fields & ((1 << width) - 1));
                    fields >>= width;
                }
                position.reverse();
            }
            Self::Long(bytes) => {
                position.extend(bytes.split_inclusive(|&byte| byte < 0x80).map(|digits| {
                    digits.iter().rfold(0, |number, &byte| number << 7 | Number::from(byte & 0x7f))
                }));
            }
        }
    }
}

impl Stored for Key {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Short(..) => 0,
            Self::Long(bytes) => (bytes.len() + 8).next_multiple_of(16).max(32),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_of_every_length_and_width_survive_packing() {
        let (mut rng, mut unpacked) = (fastrand::Rng::with_seed(1), Vec::new());
        for (length, width) in (0..130).flat_map(|length| (1..=128).map(move |w| (length, w))) {
            let position: Position = (0..length).map(|_| rng.u128(..) >> (128 - width)).collect();
            Key::of(&position).unpack(&mut unpacked);
            assert_eq!(unpacked, position);
        }
    }
}
