//! The options that limit time, memory and threads.

use std::time::Duration;

use grundy::{Budget, parse};

use super::with;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Give up after this long [default: none]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse::duration)]
    pub time_limit: Option<Duration>,
    /// Give up past this much, such as 500M [default: half of the memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse::size)]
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
