//! Typed positions as lists of numbers.

use grundy_core::game::Position;
use grundy_core::{Error, Number, Result};
use grundy_report::words::{excerpt, joined};

/// A position that can be written as whole numbers, which a shape then prints and draws. Unsigned
/// numbers, and tuples, arrays and vectors of them, have it already.
pub trait Numbers: Position {
    /// The position that these numbers name, if they name one.
    fn read(numbers: &[Number]) -> Option<Self>;

    /// Like [`read`](Self::read), into the memory of this position. After `false` it may hold
    /// anything, and `read` is asked.
    fn read_in_place(&mut self, _numbers: &[Number]) -> bool {
        false
    }

    /// Appends the numbers that [`read`](Self::read) turns back into this position.
    fn write(&self, numbers: &mut Vec<Number>);

    /// The same numbers as a new list.
    fn to_numbers(&self) -> Vec<Number> {
        let mut numbers = Vec::new();
        self.write(&mut numbers);
        numbers
    }
}

/// Like [`Numbers::read`], with an error for numbers that the game's type cannot hold.
pub(super) fn read<P: Numbers>(numbers: &[Number]) -> Result<P> {
    P::read(numbers).ok_or_else(|| {
        let typed = excerpt(&joined(numbers, " "), 60);
        Error::input(format!("{typed} does not fit in this game's type of position"))
    })
}

/// Writes each of `positions` into one of `lists`, whose memory is used again.
pub(super) fn write_each<'a, P: Numbers>(
    positions: &[P],
    lists: &'a mut Vec<Vec<Number>>,
) -> &'a [Vec<Number>] {
    lists.resize_with(lists.len().max(positions.len()), Vec::new);
    for (position, list) in positions.iter().zip(&mut *lists) {
        list.clear();
        position.write(list);
    }
    &lists[..positions.len()]
}

macro_rules! whole_numbers {
    ($($whole:ty),*) => {$(
        impl Numbers for $whole {
            #[inline]
            fn read(numbers: &[Number]) -> Option<Self> {
                let &[number] = numbers else { return None };
                number.try_into().ok()
            }

            #[inline(always)]
            fn read_in_place(&mut self, numbers: &[Number]) -> bool {
                Self::read(numbers).map(|number| *self = number).is_some()
            }

            fn write(&self, numbers: &mut Vec<Number>) {
                numbers.push(*self as Number);
            }
        }

        impl Numbers for Vec<$whole> {
            fn read(numbers: &[Number]) -> Option<Self> {
                numbers.chunks(1).map(Numbers::read).collect()
            }

            fn read_in_place(&mut self, numbers: &[Number]) -> bool {
                self.clear();
                self.extend(numbers.chunks(1).map_while(<$whole>::read));
                self.len() == numbers.len()
            }

            fn write(&self, numbers: &mut Vec<Number>) {
                numbers.extend(self.iter().map(|&number| number as Number));
            }
        }

        impl<const N: usize> Numbers for [$whole; N] {
            fn read(numbers: &[Number]) -> Option<Self> {
                let mut read = [0; N];
                for (own, number) in read.iter_mut().zip(<&[Number; N]>::try_from(numbers).ok()?) {
                    *own = Numbers::read(&[*number])?;
                }
                Some(read)
            }

            fn write(&self, numbers: &mut Vec<Number>) {
                numbers.extend(self.map(|number| number as Number));
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, u128, usize);

macro_rules! tuples {
    ($(($($member:ident $place:tt),*))*) => {$(
        /// Each member is one number.
        impl<$($member: Numbers),*> Numbers for ($($member),*) {
            fn read(numbers: &[Number]) -> Option<Self> {
                (numbers.len() == [$($place),*].len()).then_some(())?;
                Some(($($member::read(&numbers[$place..=$place])?),*))
            }

            fn write(&self, numbers: &mut Vec<Number>) {
                $(self.$place.write(numbers);)*
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
