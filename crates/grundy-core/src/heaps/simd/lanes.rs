//! The vector operations that kernels are written in.
//!
//! A value of a type with these traits is a token: it exists only on a processor that has the
//! instructions, so the operations are safe to call.

/// A computation with a vector form and a scalar twin, which give the same output.
pub trait Kernel {
    type Output;

    fn scalar(self) -> Self::Output;

    /// This, and all that it calls with `lanes`, closures too, must be `#[inline(always)]`:
    /// only then is it compiled for the instruction set.
    #[allow(dead_code, reason = "some processors have no vectors")]
    fn vector<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// Operations on a vector of little-endian 64-bit words.
pub trait Words: Copy {
    type Vector: Copy;

    /// The size of a vector: 16, 32 or 64.
    const BYTES: usize;

    /// The first [`BYTES`](Self::BYTES) of `bytes`. Panics if there are fewer.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        self.load_at(bytes, 0)
    }
    /// The same from index `at` on, at the price of one comparison.
    fn load_at(self, bytes: &[u8], at: usize) -> Self::Vector;
    /// Runs `work`, which must be `#[inline(always)]`, as a function of its own. A hot loop then
    /// has the registers to itself.
    #[inline(never)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
    fn store(self, vector: Self::Vector, bytes: &mut [u8]);
    /// One byte in every place.
    fn splat(self, byte: u8) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `word >> bits` for each word, where `bits < 64`.
    fn shift_down(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// `word << bits` for each word, where `bits < 64`.
    fn shift_up(self, words: Self::Vector, bits: u32) -> Self::Vector;
    /// Each word moved down one place, and the first to the top.
    fn rotate_down(self, words: Self::Vector) -> Self::Vector;
    fn is_zero(self, vector: Self::Vector) -> bool;
}

/// Operations on the bytes of a vector, each in a lane of its own.
pub trait Lanes: Words {
    /// Four bytes over and over. From memory, this is faster than [`splat`](Words::splat).
    fn splat_four(self, bytes: u32) -> Self::Vector;
    /// A table for [`look_up`](Self::look_up).
    fn table(self, entries: &[u8; 16]) -> Self::Vector;
    /// The entry at the low four bits of each lane, or 0 if its top bit is set.
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The lanes of `a` and of `b` in turn.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// The lanes of `vector` where `a` and `b` are equal, and 0 elsewhere.
    fn where_equal(self, a: Self::Vector, b: Self::Vector, vector: Self::Vector) -> Self::Vector;
    /// One bit for each lane, set if the lane is 0.
    fn zeros(self, vector: Self::Vector) -> u64;
}

/// The table that gives one bit to each of the eight values from `first` on, and 0 to the others.
#[inline(always)]
pub fn column_bits(first: u32) -> [u8; 16] {
    (0x8040_2010_0804_0201u128 << (8 * first)).to_le_bytes()
}

/// Vectors of plain integers, for any processor.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

#[inline(always)]
fn each_word(a: [u64; 4], b: [u64; 4], join: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])]
}

impl Words for Portable {
    type Vector = [u64; 4];

    const BYTES: usize = 32;

    #[inline(always)]
    fn load_at(self, bytes: &[u8], at: usize) -> [u64; 4] {
        let words = bytes[at..at + Self::BYTES].as_chunks().0;
        [words[0], words[1], words[2], words[3]].map(u64::from_le_bytes)
    }

    #[inline(always)]
    fn store(self, vector: [u64; 4], bytes: &mut [u8]) {
        bytes[..Self::BYTES].copy_from_slice(vector.map(u64::to_le_bytes).as_flattened());
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> [u64; 4] {
        [u64::from_le_bytes([byte; 8]); 4]
    }

    #[inline(always)]
    fn and(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each_word(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each_word(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each_word(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        each_word(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_down(self, words: [u64; 4], bits: u32) -> [u64; 4] {
        each_word(words, words, |word, _| word >> bits)
    }

    #[inline(always)]
    fn shift_up(self, words: [u64; 4], bits: u32) -> [u64; 4] {
        each_word(words, words, |word, _| word << bits)
    }

    #[inline(always)]
    fn rotate_down(self, [a, b, c, d]: [u64; 4]) -> [u64; 4] {
        [b, c, d, a]
    }

    #[inline(always)]
    fn is_zero(self, vector: [u64; 4]) -> bool {
        vector[0] | vector[1] | vector[2] | vector[3] == 0
    }
}
