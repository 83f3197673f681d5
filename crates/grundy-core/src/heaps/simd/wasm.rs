//! The vector operations in WebAssembly, for a build with its SIMD instructions.

#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::{Kernel, Lanes, Level, Words, address, instructions};

pub(super) fn levels() -> Vec<Level> {
    vec![Level::Bits128]
}

#[inline]
pub(super) fn run<K: Kernel>(_: Level, kernel: K) -> K::Output {
    kernel.vector(Simd128)
}

#[derive(Clone, Copy)]
struct Simd128;

impl Words for Simd128 {
    type Vector = v128;

    const BYTES: usize = 16;

    instructions! {
        fn load_at(bytes: &[u8], at: usize) -> v128 { v128_load(address(bytes, at, 16).cast()) }
        fn store(vector: v128, bytes: &mut [u8]) {
            v128_store(bytes[..16].as_mut_ptr().cast(), vector)
        }
        fn splat(byte: u8) -> v128 { u8x16_splat(byte) }
        fn and(a: v128, b: v128) -> v128 { v128_and(a, b) }
        fn or(a: v128, b: v128) -> v128 { v128_or(a, b) }
        fn xor(a: v128, b: v128) -> v128 { v128_xor(a, b) }
        fn without(a: v128, b: v128) -> v128 { v128_andnot(a, b) }
        fn shift_down(words: v128, bits: u32) -> v128 { u64x2_shr(words, bits) }
        fn shift_up(words: v128, bits: u32) -> v128 { u64x2_shl(words, bits) }
        fn rotate_down(words: v128) -> v128 { u64x2_shuffle::<1, 0>(words, words) }
        fn is_zero(vector: v128) -> bool { !v128_any_true(vector) }
    }
}

impl Lanes for Simd128 {
    instructions! {
        fn splat_four(bytes: u32) -> v128 { u32x4_splat(bytes) }
        fn table(entries: &[u8; 16]) -> v128 { v128_load(entries.as_ptr().cast()) }
        fn look_up(table: v128, indices: v128) -> v128 {
            u8x16_swizzle(table, v128_and(indices, u8x16_splat(0x8F)))
        }
        fn min(a: v128, b: v128) -> v128 { u8x16_min(a, b) }
        fn max(a: v128, b: v128) -> v128 { u8x16_max(a, b) }
        fn saturating_add(a: v128, b: v128) -> v128 { u8x16_add_sat(a, b) }
        fn where_equal(a: v128, b: v128, vector: v128) -> v128 { v128_and(u8x16_eq(a, b), vector) }
        fn interleave(a: v128, b: v128) -> [v128; 2] {
            [
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(a, b),
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(a, b),
            ]
        }
        fn zeros(vector: v128) -> u64 { u8x16_bitmask(u8x16_eq(vector, u8x16_splat(0))).into() }
    }
}
