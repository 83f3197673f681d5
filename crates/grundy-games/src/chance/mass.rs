//! The numbers that a chain can be followed in.

use std::ops::{AddAssign, Mul, Sub};

/// What is carried through a chain: exact counts of ways, or floats.
pub trait Mass:
    Clone + Default + From<u8> + AddAssign + Sub<Output = Self> + Mul<Output = Self>
{
}

impl Mass for f64 {}
impl Mass for dashu_int::UBig {}
