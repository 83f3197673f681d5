//! What a search for a period is asked, and what it finds.

use std::path::Path;

use crate::error::Result;
use crate::{Number, refuse};

#[derive(Clone, Copy, Debug, Default)]
pub struct PeriodSearch<'a> {
    /// Search until a proof or this heap; `None` is the default, fixed amount of work.
    pub to: Option<Number>,
    /// The period of the P/N pattern, in place of that of the nim values.
    pub outcomes: bool,
    /// Where a long run is saved and resumed.
    pub checkpoint: Option<&'a Path>,
}

impl PeriodSearch<'_> {
    /// For a method that cannot save its work.
    pub fn refuse_checkpoint(&self) -> Result<()> {
        if self.checkpoint.is_some() {
            refuse!("--checkpoint needs a subtraction game, an octal game or Grundy's game");
        }
        Ok(())
    }
}

/// A period is observed only if this many whole ones were seen.
const LEAST_REPEATS: Number = 4;

/// `g(n + period) = g(n) + saltus` for every `n >= preperiod`, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub preperiod: Number,
    pub period: Number,
    pub saltus: Number,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodicity {
    /// The least period and then the least preperiod, for each axis; empty if none was seen.
    pub cycles: Vec<Cycle>,
    /// The last heap that the answer rests on. The same on any threads and instruction set.
    pub searched_to: Number,
    /// The theorem applied and the range that it needed, in a sentence. Without one, the cycles
    /// were only observed.
    pub proof: Option<String>,
}

impl Periodicity {
    /// A cycle that follows from a formula, with no search at all.
    pub fn by_formula(cycle: Cycle, proof: String) -> Self {
        Self { cycles: vec![cycle], searched_to: 0, proof: Some(proof) }
    }

    /// How many whole periods of `cycle` lie within the search.
    pub fn repeats(&self, cycle: &Cycle) -> Number {
        (self.searched_to + 1).saturating_sub(cycle.preperiod) / cycle.period
    }

    /// Drops unproved cycles, unless on every axis enough whole periods fill three quarters of the
    /// search. Less is met by chance where values change at ever longer intervals.
    pub fn without_coincidences(mut self) -> Self {
        let length = self.searched_to + 1;
        let is_observed = |cycle: &Cycle| {
            let repeats = self.repeats(cycle);
            repeats >= LEAST_REPEATS && repeats * cycle.period >= length - length / 4
        };
        if self.proof.is_none() && !self.cycles.iter().all(is_observed) {
            self.cycles.clear();
        }
        self
    }
}
