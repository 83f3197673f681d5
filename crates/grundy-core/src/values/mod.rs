//! The values that a position may have, and their arithmetic.

pub mod canonical;
pub mod dyadic;
pub mod loopy;
pub mod mex;
