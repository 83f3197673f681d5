//! Limits and shards, read as the command reads them. An error says what to write.
//!
//! ```
//! use grundy::{Budget, parse};
//!
//! let budget = Budget::new().time_limit(parse::duration("2m")?).memory_limit(parse::size("1G")?);
//! assert_eq!(parse::shard("2/8")?, (2, 8));
//! # Ok::<(), grundy::Error>(())
//! ```

use std::ops::RangeInclusive;
use std::time::Duration;

use grundy_core::{Error, Number, Result};
use grundy_report::numbers;

/// A positive number, and the letters after it in lower case.
fn measured(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let amount: f64 = number.trim().replace('_', "").parse().ok()?;
    (amount > 0.0).then(|| (amount, text[number.len()..].to_lowercase()))
}

/// Reads a time above 0: seconds, or a number with `ms`, `s`, `m`, `min` or `h`.
pub fn duration(text: &str) -> Result<Duration> {
    let read = || {
        let (amount, unit) = measured(text)?;
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "" | "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        Some(Duration::try_from_secs_f64(amount * seconds).unwrap_or(Duration::MAX))
    };
    read().ok_or_else(|| Error::input("write a positive number of seconds, such as 30 or 0.5"))
}

/// Reads a size above 0, in bytes. `500M`, `500MB` and `500 MiB` are all 500 × 2^20.
pub fn size(text: &str) -> Result<u64> {
    let read = || {
        let (amount, unit) = measured(text)?;
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&own| own == prefix)?;
        Some((amount * 1024f64.powi(power as i32)) as u64)
    };
    read().ok_or_else(|| Error::input("write a positive size, such as 500M or 2G"))
}

/// Reads `I/N` as the two arguments of [`Sweep::shard`](crate::Sweep::shard).
pub fn shard(text: &str) -> Result<(u64, u64)> {
    let numbers = text.split_once('/').map(|(first, step)| (first.trim(), step.trim()));
    let read = numbers.and_then(|(first, step)| first.parse().ok().zip(step.parse().ok()));
    read.ok_or_else(|| Error::input("write two whole numbers, such as 1/4"))
}

/// The sizes `5..20`, or the one size `7`.
pub fn sizes(text: &str) -> Result<RangeInclusive<Number>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let read =
        numbers::whole(least.trim()).and_then(|least| Ok(least..=numbers::whole(most.trim())?));
    read.map_err(|_| Error::input("write the least and the greatest size, such as 5..20"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_with_their_units() {
        assert_eq!(
            ["500M", "1.5 GiB", "4096"].map(|text| size(text).unwrap()),
            [500 << 20, 3 << 29, 4096]
        );
        assert_eq!(["0.5", "2m"].map(|text| duration(text).unwrap().as_millis()), [500, 120_000]);
        assert!(
            ["0", "-1", "nan", "5 parsecs", ""]
                .iter()
                .all(|t| size(t).is_err() && duration(t).is_err())
        );
    }
}
