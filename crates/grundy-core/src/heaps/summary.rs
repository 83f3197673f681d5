//! A table of nim values in four numbers.

use dashu_int::UBig;

use crate::Number;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub last: Number,
    pub largest: Number,
    /// The first index at which the largest value stands.
    pub largest_at: Number,
    pub sum: UBig,
}
