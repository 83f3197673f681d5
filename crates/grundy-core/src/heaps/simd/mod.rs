//! Which vector instructions the kernels may use, and one way to write a kernel for all of them.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
#[path = "neon.rs"]
mod native;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[path = "wasm.rs"]
mod native;
#[cfg(target_arch = "x86_64")]
#[path = "x86.rs"]
mod native;
#[cfg(not(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
    target_arch = "x86_64",
)))]
mod native {
    use super::{Kernel, Level};

    pub fn levels() -> Vec<Level> {
        Vec::new()
    }

    pub fn run<K: Kernel>(_: Level, kernel: K) -> K::Output {
        kernel.scalar()
    }
}

mod lanes;
#[cfg(test)]
mod model;

pub use lanes::{Kernel, Lanes, Portable, Words, column_bits};

use crate::error::Result;
use crate::refuse;

/// An instruction set. It can be had only from [`Simd::chosen`] or, in tests, from a list, so
/// holding one shows that the processor has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd(Level);

/// The instruction sets, by the size of their vectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Scalar,
    /// NEON, or WebAssembly's SIMD.
    Bits128,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Also AVX-512 F, BW, DQ and VL.
    Avx512,
    /// Vectors of so many bytes, made of plain loops.
    #[cfg(test)]
    Model(usize),
}

impl Simd {
    /// The best that the processor has, capped by `GRUNDY_SIMD`.
    pub fn chosen() -> Result<Self> {
        let setting = std::env::var_os("GRUNDY_SIMD").unwrap_or_default();
        let cap = match setting.to_string_lossy().trim().to_ascii_lowercase().as_str() {
            "scalar" => Level::Scalar,
            "neon" => Level::Bits128,
            "avx2" => Level::Avx2,
            "avx512" | "" => Level::Avx512,
            other => refuse!("GRUNDY_SIMD is '{other}'; it may be scalar, neon, avx2 or avx512"),
        };
        let allowed = native::levels().into_iter().filter(|&level| level <= cap);
        Ok(Self(allowed.max().unwrap_or(Level::Scalar)))
    }

    /// Every set that the processor has, for comparing the kernels with their scalar twins.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        [Level::Scalar].into_iter().chain(native::levels()).map(Self)
    }

    /// Those, and slow models of the shortest and the longest vectors that any processor has.
    #[cfg(test)]
    pub fn available_or_modelled() -> impl Iterator<Item = Self> {
        Self::available().chain([16, 64].map(|bytes| Self(Level::Model(bytes))))
    }

    /// Runs the form of `kernel` that is compiled for this instruction set.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Level::Scalar => kernel.scalar(),
            #[cfg(test)]
            Level::Model(bytes) => model::run(bytes, kernel),
            level => native::run(level, kernel),
        }
    }

    /// Runs plain loops, which the compiler may turn into these instructions. `work`, and all that
    /// it calls, must be `#[inline(always)]`.
    #[inline]
    pub fn run_loops<R>(self, work: impl FnOnce() -> R) -> R {
        self.run(Loops(work))
    }
}

struct Loops<F>(F);

impl<R, F: FnOnce() -> R> Kernel for Loops<F> {
    type Output = R;

    fn scalar(self) -> R {
        self.0()
    }

    #[inline(always)]
    fn vector<L: Lanes>(self, _: L) -> R {
        self.0()
    }
}

/// Where `bytes[at..at + size]` starts. Panics if that is out of bounds.
#[allow(dead_code, reason = "some processors have no vectors")]
#[inline(always)]
fn address(bytes: &[u8], at: usize, size: usize) -> *const u8 {
    assert!(at < bytes.len().saturating_sub(size - 1));
    bytes.as_ptr().wrapping_add(at)
}

/// Defines methods of a token, each by the instructions that it stands for.
#[allow(unused_macros, reason = "some processors have no vectors")]
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "some instructions are safe to call")]
        fn $name(self, $($argument: $kind),*) $(-> $output)? {
            // SAFETY: a token is made only where its instructions are known to exist. Every load
            // and store is checked to lie within a slice or array.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "some processors have no vectors")]
use instructions;
