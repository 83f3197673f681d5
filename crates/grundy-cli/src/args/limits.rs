//! The options that limit time, memory and threads.

use std::time::Duration;

use grundy::Budget;

use super::with;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up after this long [default: none]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Give up past this much, such as 500M [default: half of the memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory_limit: Option<u64>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let budget = with(Budget::new(), self.memory_limit, Budget::memory_limit);
        let budget = with(budget, self.threads.map(usize::from), Budget::threads);
        with(budget, self.time_limit, Budget::time_limit)
    }
}

/// A positive number, and the letters after it in lower case.
fn measured(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    let amount: f64 = number.trim().replace('_', "").parse().ok()?;
    (amount > 0.0).then(|| (amount, text[number.len()..].to_lowercase()))
}

/// Reads the value of `--time-limit`.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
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
    read().ok_or("write a positive number of seconds, such as 30 or 0.5")
}

/// Reads the value of `--memory-limit`.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    let read = || {
        let (amount, unit) = measured(text)?;
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|&own| own == prefix)?;
        Some((amount * 1024f64.powi(power as i32)) as u64)
    };
    read().ok_or("write a positive size, such as 500M or 2G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_times_are_read_with_their_units() {
        assert_eq!(["500M", "1.5 GiB", "4096"].map(bytes), [Ok(500 << 20), Ok(3 << 29), Ok(4096)]);
        assert_eq!(["0.5", "2m"].map(seconds), [500, 120_000].map(Duration::from_millis).map(Ok));
        assert!(
            ["0", "-1", "nan", "5 parsecs", ""]
                .iter()
                .all(|t| bytes(t).is_err() && seconds(t).is_err())
        );
    }
}
