//! The vector operations on x86-64, with AVX2 and with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Kernel, Lanes, Level, Permutes, PermutingKernel, Simd, Words};

#[inline]
pub fn run<K: Kernel>(simd: Simd, kernel: K) -> K::Output {
    match simd.level() {
        Level::Scalar => kernel.scalar(),
        // SAFETY: a `Simd` has a level only if all the features of that level were detected.
        Level::Avx2 => unsafe { with_avx2(kernel) },
        // SAFETY: as above.
        Level::Avx512 => unsafe { with_avx512(kernel) },
    }
}

#[inline]
pub fn run_permuting<K: PermutingKernel>(simd: Simd, kernel: K) -> K::Output {
    // SAFETY: `permutes` is set only if VBMI, VBMI2 and the level of AVX-512 were detected.
    if simd.permutes { unsafe { with_vbmi(kernel) } } else { run(simd, kernel) }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector(Avx2)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
fn with_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.vector(Avx512::<false>)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vbmi,avx512vbmi2")]
fn with_vbmi<K: PermutingKernel>(kernel: K) -> K::Output {
    kernel.permuting(Avx512::<true>)
}

#[derive(Clone, Copy)]
struct Avx2;

#[derive(Clone, Copy)]
struct Avx512<const VBMI: bool>;

/// Defines methods of a token, each by the instructions that it stands for.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $kind),*) $(-> $output)? {
            // SAFETY: a token is made only in the function that enables its features. Every load
            // and store goes through a slice or array that is as long as the access.
            unsafe { $body }
        }
    )*};
}

impl Words for Avx2 {
    type Vector = __m256i;

    const BYTES: usize = 32;

    instructions! {
        fn load(bytes: &[u8]) -> __m256i { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) }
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
        fn table(entries: &[u8; 16]) -> __m256i {
            _mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast()))
        }
        fn look_up(table: __m256i, indices: __m256i) -> __m256i {
            _mm256_shuffle_epi8(table, indices)
        }
        fn min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu8(a, b) }
        fn max(a: __m256i, b: __m256i) -> __m256i { _mm256_max_epu8(a, b) }
        fn where_equal(a: __m256i, b: __m256i, vector: __m256i) -> __m256i {
            _mm256_and_si256(_mm256_cmpeq_epi8(a, b), vector)
        }
        fn zeros(vector: __m256i) -> u64 {
            (_mm256_movemask_epi8(_mm256_cmpeq_epi8(vector, _mm256_setzero_si256())) as u32).into()
        }
    }
}

impl<const VBMI: bool> Words for Avx512<VBMI> {
    type Vector = __m512i;

    const BYTES: usize = 64;

    instructions! {
        fn load(bytes: &[u8]) -> __m512i { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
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

impl<const VBMI: bool> Lanes for Avx512<VBMI> {
    instructions! {
        fn table(entries: &[u8; 16]) -> __m512i {
            _mm512_broadcast_i32x4(_mm_loadu_si128(entries.as_ptr().cast()))
        }
        fn look_up(table: __m512i, indices: __m512i) -> __m512i {
            _mm512_shuffle_epi8(table, indices)
        }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu8(a, b) }
        fn max(a: __m512i, b: __m512i) -> __m512i { _mm512_max_epu8(a, b) }
        fn where_equal(a: __m512i, b: __m512i, vector: __m512i) -> __m512i {
            _mm512_maskz_mov_epi8(_mm512_cmpeq_epi8_mask(a, b), vector)
        }
        fn zeros(vector: __m512i) -> u64 { _mm512_testn_epi8_mask(vector, vector) }
    }
}

impl Permutes for Avx512<true> {
    instructions! {
        fn look_up_128(table: [__m512i; 2], indices: __m512i) -> __m512i {
            _mm512_permutex2var_epi8(table[0], indices, table[1])
        }
        fn choose(chooser: __m512i, clear: __m512i, set: __m512i) -> __m512i {
            _mm512_mask_blend_epi8(_mm512_movepi8_mask(chooser), clear, set)
        }
        fn compress(vector: __m512i, kept: u64) -> __m512i {
            _mm512_mask_compress_epi8(vector, kept, vector)
        }
    }
}
