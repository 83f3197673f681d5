//! Which vector instructions the kernels may use, and one way to write a kernel for all of them.

mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use lanes::{Kernel, Lanes, Permutes, PermutingKernel, Portable, Words};

use crate::error::Result;
use crate::refuse;

/// An instruction set. A level above `Scalar` can be had only from [`Simd::chosen`] or
/// [`Simd::available`], so holding one shows that the processor has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simd {
    level: Level,
    /// Whether AVX-512 comes with VBMI and VBMI2, which many processors lack.
    permutes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Scalar,
    /// AVX2 with BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Also AVX-512 F, BW, DQ and VL.
    Avx512,
}

impl Simd {
    /// The best that the processor has, capped by `GRUNDY_SIMD`.
    pub fn chosen() -> Result<Self> {
        let setting = std::env::var_os("GRUNDY_SIMD").unwrap_or_default();
        let cap = match setting.to_string_lossy().trim().to_ascii_lowercase().as_str() {
            "scalar" => Level::Scalar,
            "avx2" => Level::Avx2,
            "avx512" | "" => Level::Avx512,
            other => refuse!("GRUNDY_SIMD is '{other}'; it may be scalar, avx2 or avx512"),
        };
        let level = detected().min(cap);
        Ok(Self { level, permutes: level == Level::Avx512 && permutes_detected() })
    }

    /// Every set that the processor has, for comparing the kernels with their scalar twins.
    #[cfg(test)]
    pub fn available() -> impl Iterator<Item = Self> {
        let levels = [Level::Scalar, Level::Avx2, Level::Avx512];
        let plain = levels.into_iter().filter(|&level| level <= detected());
        let best = Self { level: Level::Avx512, permutes: true };
        plain
            .map(|level| Self { level, permutes: false })
            .chain(permutes_detected().then_some(best))
    }

    #[cfg(target_arch = "x86_64")]
    pub fn level(self) -> Level {
        self.level
    }

    /// Runs the form of `kernel` that is compiled for this instruction set.
    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        return x86::run(self, kernel);
        #[cfg(not(target_arch = "x86_64"))]
        kernel.scalar()
    }

    /// The same, for a kernel that has a further form.
    #[inline]
    pub fn run_permuting<K: PermutingKernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        return x86::run_permuting(self, kernel);
        #[cfg(not(target_arch = "x86_64"))]
        kernel.scalar()
    }
}

#[cfg(target_arch = "x86_64")]
fn detected() -> Level {
    use std::is_x86_feature_detected as has;
    if !(has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")) {
        Level::Scalar
    } else if has!("avx512f") && has!("avx512bw") && has!("avx512dq") && has!("avx512vl") {
        Level::Avx512
    } else {
        Level::Avx2
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn detected() -> Level {
    Level::Scalar
}

fn permutes_detected() -> bool {
    #[cfg(target_arch = "x86_64")]
    return detected() == Level::Avx512
        && std::is_x86_feature_detected!("avx512vbmi")
        && std::is_x86_feature_detected!("avx512vbmi2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
