//! The birthday of a value: the depth of its canonical form.

use dashu_int::UBig;

use super::{Plain, Value, Values};
use crate::{Budget, Result};

impl Values {
    /// The first day on which the value is born: 0 for 0, and else one more than its latest option.
    pub fn birthday(&mut self, value: Value, budget: &Budget) -> Result<UBig> {
        self.fold(
            value,
            budget,
            |values, value| Ok(values.as_plain(value).map(of_plain)),
            |_, _, days| Ok(days.into_iter().flatten().max().unwrap_or_default() + 1u8),
        )
    }
}

/// The longest play uses up the ups, each of which changes the star by 1, then the nimber, and
/// then the number.
fn of_plain(plain: &Plain) -> UBig {
    let ups = plain.ups.unsigned_abs();
    let last_star = match plain.star ^ (ups & 1) {
        // The last up is then ^* = {0,*|0}.
        0 if ups > 0 => 1,
        star => star,
    };
    plain.number.birthday() + ups + last_star
}
