//! Sets of small numbers, with one bit for each.

/// The places of the ones in `set`, rising.
#[inline]
pub fn members(mut set: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// Sets one bit in a run of words, the lowest bits first.
#[inline]
pub fn insert_bit(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// The first 0 in a run of words, or the bit just after them.
#[inline]
pub fn least_missing_bit(words: impl IntoIterator<Item = u64>) -> usize {
    let mut passed = 0;
    for word in words {
        if word != u64::MAX {
            return passed + word.trailing_ones() as usize;
        }
        passed += 64;
    }
    passed
}
