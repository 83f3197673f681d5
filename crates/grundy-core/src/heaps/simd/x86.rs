//! The vector operations on x86-64, with AVX2 and with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Level, Words, address, instructions};

pub(super) fn levels() -> Vec<Level> {
    use std::is_x86_feature_detected as has;
    if !(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")) {
        Vec::new()
    } else if has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl") {
        vec![Level::Avx2, Level::Avx512]
    } else {
        vec![Level::Avx2]
    }
}

/// `level` is that of a `Simd`, and so one of [`levels`].
#[inline]
pub(super) fn run<K: Kernel>(level: Level, kernel: K) -> K::Output {
    match level {
        // SAFETY: all the features of this level were detected.
        Level::Avx512 => unsafe {
            with_avx512(
                #[inline(always)]
                || kernel.vector(Avx512),
            )
        },
        // SAFETY: as above.
        _ => unsafe {
            with_avx2(
                #[inline(always)]
                || kernel.vector(Avx2),
            )
        },
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline(never)]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[inline(never)]
fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[derive(Clone, Copy)]
struct Avx2;

#[derive(Clone, Copy)]
struct Avx512;

impl Words for Avx2 {
    type Vector = __m256i;

    const BYTES: usize = 32;

    #[inline(always)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: a token is made only where its instructions are known to exist.
        unsafe { with_avx2(work) }
    }

    instructions! {
        fn load_at(bytes: &[u8], at: usize) -> __m256i {
            _mm256_loadu_si256(address(bytes, at, 32).cast())
        }
        fn store(vector: __m256i, bytes: &mut [u8]) {
            _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), vector)
        }
        fn splat(byte: u8) -> __m256i { _mm256_set1_epi8(byte as i8) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn shift_down(words: __m256i, bits: u32) -> __m256i {
            _mm256_srlv_epi64(words, _mm256_set1_epi64x(bits.into()))
        }
        fn shift_up(words: __m256i, bits: u32) -> __m256i {
            _mm256_sllv_epi64(words, _mm256_set1_epi64x(bits.into()))
        }
        fn rotate_down(words: __m256i) -> __m256i {
            _mm256_permute4x64_epi64::<0b00_11_10_01>(words)
        }
        fn is_zero(vector: __m256i) -> bool { _mm256_testz_si256(vector, vector) != 0 }
    }
}

impl Lanes for Avx2 {
    instructions! {
        fn splat_four(bytes: u32) -> __m256i { _mm256_set1_epi32(bytes as i32) }
        fn table(entries: &[u8; 16]) -> __m256i {
            _mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast()))
        }
        fn look_up(table: __m256i, indices: __m256i) -> __m256i {
            _mm256_shuffle_epi8(table, indices)
        }
        fn min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu8(a, b) }
        fn max(a: __m256i, b: __m256i) -> __m256i { _mm256_max_epu8(a, b) }
        fn saturating_add(a: __m256i, b: __m256i) -> __m256i { _mm256_adds_epu8(a, b) }
        fn interleave(a: __m256i, b: __m256i) -> [__m256i; 2] {
            let (low, high) = (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b));
            [
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            ]
        }
        fn where_equal(a: __m256i, b: __m256i, vector: __m256i) -> __m256i {
            _mm256_and_si256(_mm256_cmpeq_epi8(a, b), vector)
        }
        fn zeros(vector: __m256i) -> u64 {
            (_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, _mm256_setzero_si256())) as u32).into()
        }
    }
}

impl Words for Avx512 {
    type Vector = __m512i;

    const BYTES: usize = 64;

    #[inline(always)]
    fn apart<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: a token is made only where its instructions are known to exist.
        unsafe { with_avx512(work) }
    }

    instructions! {
        fn load_at(bytes: &[u8], at: usize) -> __m512i {
            _mm512_loadu_si512(address(bytes, at, 64).cast())
        }
        fn store(vector: __m512i, bytes: &mut [u8]) {
            _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), vector)
        }
        fn splat(byte: u8) -> __m512i { _mm512_set1_epi8(byte as i8) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn shift_down(words: __m512i, bits: u32) -> __m512i {
            _mm512_srlv_epi64(words, _mm512_set1_epi64(bits.into()))
        }
        fn shift_up(words: __m512i, bits: u32) -> __m512i {
            _mm512_sllv_epi64(words, _mm512_set1_epi64(bits.into()))
        }
        fn rotate_down(words: __m512i) -> __m512i { _mm512_alignr_epi64::<1>(words, words) }
        fn is_zero(vector: __m512i) -> bool { _mm512_test_epi64_mask(vector, vector) == 0 }
    }
}

impl Lanes for Avx512 {
    instructions! {
        fn splat_four(bytes: u32) -> __m512i { _mm512_set1_epi32(bytes as i32) }
        fn table(entries: &[u8; 16]) -> __m512i {
            _mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast()))
        }
        fn look_up(table: __m512i, indices: __m512i) -> __m512i {
            _mm512_shuffle_epi8(table, indices)
        }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu8(a, b) }
        fn max(a: __m512i, b: __m512i) -> __m512i { _mm512_max_epu8(a, b) }
        fn saturating_add(a: __m512i, b: __m512i) -> __m512i { _mm512_adds_epu8(a, b) }
        fn interleave(a: __m512i, b: __m512i) -> [__m512i; 2] {
            let (low, high) = (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b));
            [
                _mm512_permutex2var_epi64(low, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), high),
                _mm512_permutex2var_epi64(low, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), high),
            ]
        }
        fn where_equal(a: __m512i, b: __m512i, vector: __m512i) -> __m512i {
            _mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask(a, b), vector)
        }
        fn zeros(vector: __m512i) -> u64 { _mm512_testn_epi8_mask(vector, vector) }
    }
}
