//! The mex recurrence on bytes, many heaps at a time.
//!
//! A kernel fills `values[heaps]` from the entries before them. An amount is a move from index `i`
//! when it is at most `i`, so `values` must start at heap 0 or hold a whole window before `heaps`.
//! Values are capped, which is sound because whether a heap has value `v` depends only on which
//! heaps have values up to `v`.

mod banded;
mod narrow;

pub use banded::banded;
pub use narrow::{NARROW_CAP, narrow};

use crate::heaps::simd::Lanes;

/// Heaps in a block. A kernel may overwrite this many entries past the ones that it fills.
pub const BLOCK: usize = 64;

/// Bit `v` for `v` below 8.
const LOW_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// The low and the high four bits of each lane.
#[inline(always)]
fn halves<L: Lanes>(lanes: L, bytes: L::Vector) -> (L::Vector, L::Vector) {
    (lanes.and(bytes, lanes.splat(15)), lanes.and(lanes.shift_down(bytes, 4), lanes.splat(15)))
}
