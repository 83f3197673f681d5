//! The vector operations on 64-bit Arm, where every processor has NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{Kernel, Lanes, Level, Words, address, instructions};

pub(super) fn levels() -> Vec<Level> {
    vec![Level::Bits128]
}

#[inline]
pub(super) fn run<K: Kernel>(_: Level, kernel: K) -> K::Output {
    kernel.vector(Neon)
}

#[derive(Clone, Copy)]
struct Neon;

impl Words for Neon {
    type Vector = uint8x16_t;

    const BYTES: usize = 16;

    instructions! {
        fn load_at(bytes: &[u8], at: usize) -> uint8x16_t { vld1q_u8(address(bytes, at, 16)) }
        fn store(vector: uint8x16_t, bytes: &mut [u8]) {
            vst1q_u8(bytes[..16].as_mut_ptr(), vector)
        }
        fn splat(byte: u8) -> uint8x16_t { vdupq_n_u8(byte) }
        fn and(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vandq_u8(a, b) }
        fn or(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vorrq_u8(a, b) }
        fn xor(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { veorq_u8(a, b) }
        fn without(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vbicq_u8(a, b) }
        fn shift_down(words: uint8x16_t, bits: u32) -> uint8x16_t {
            let left = vdupq_n_s64(-i64::from(bits));
            vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(words), left))
        }
        fn shift_up(words: uint8x16_t, bits: u32) -> uint8x16_t {
            vreinterpretq_u8_u64(vshlq_u64(vreinterpretq_u64_u8(words), vdupq_n_s64(bits.into())))
        }
        fn rotate_down(words: uint8x16_t) -> uint8x16_t { vextq_u8::<8>(words, words) }
        fn is_zero(vector: uint8x16_t) -> bool { vmaxvq_u32(vreinterpretq_u32_u8(vector)) == 0 }
    }
}

impl Lanes for Neon {
    instructions! {
        fn splat_four(bytes: u32) -> uint8x16_t { vreinterpretq_u8_u32(vdupq_n_u32(bytes)) }
        fn table(entries: &[u8; 16]) -> uint8x16_t { vld1q_u8(entries.as_ptr()) }
        fn look_up(table: uint8x16_t, indices: uint8x16_t) -> uint8x16_t {
            vqtbl1q_u8(table, vandq_u8(indices, vdupq_n_u8(0x8F)))
        }
        fn min(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vminq_u8(a, b) }
        fn max(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vmaxq_u8(a, b) }
        fn saturating_add(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vqaddq_u8(a, b) }
        fn where_equal(a: uint8x16_t, b: uint8x16_t, vector: uint8x16_t) -> uint8x16_t {
            vandq_u8(vceqq_u8(a, b), vector)
        }
        fn interleave(a: uint8x16_t, b: uint8x16_t) -> [uint8x16_t; 2] {
            [vzip1q_u8(a, b), vzip2q_u8(a, b)]
        }
        fn zeros(vector: uint8x16_t) -> u64 {
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let bits = vandq_u8(vceqzq_u8(vector), weights);
            let pairs = vzip1q_u8(bits, vextq_u8::<8>(bits, bits));
            vaddvq_u16(vreinterpretq_u16_u8(pairs)).into()
        }
    }
}
