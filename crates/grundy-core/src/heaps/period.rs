//! What a search for a period is asked, and what it finds.

use std::ops::RangeInclusive;

use super::checkpoint::Checkpoint;
use crate::{Error, Number, Reason, Result};

/// Which period to look for, and how far.
#[derive(Clone, Copy, Debug, Default)]
pub struct PeriodSearch<'a> {
    /// Search until a proof or this heap; `None` is the default, fixed amount of work.
    pub to: Option<Number>,
    /// The period of the P/N pattern, in place of that of the nim values.
    pub outcomes: bool,
    /// Where a long run is saved and resumed.
    pub checkpoint: Option<&'a dyn Checkpoint>,
}

impl PeriodSearch<'_> {
    /// Fails if there is a checkpoint. A method that cannot save its work calls this first.
    pub fn refuse_checkpoint(&self) -> Result<()> {
        if self.checkpoint.is_some() {
            return Err(Error::new(Reason::NothingToSave));
        }
        Ok(())
    }
}

/// A period is observed only if this many whole ones were seen.
const LEAST_REPEATS: Number = 4;

/// `g(n + period) = g(n) + saltus` for every `n >= preperiod`, along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first index from which the equation holds.
    pub preperiod: Number,
    /// The distance after which the values repeat; at least 1.
    pub period: Number,
    /// How much the values rise in each period.
    pub saltus: Number,
}

/// Why a cycle goes on for ever: a theorem, with the range in which its premise was checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Guy and Smith's periodicity theorem for octal games.
    GuySmith {
        /// The period of the nim values, which may be a multiple of that of the outcomes.
        period: Number,
        /// The heaps n for which `g(n + period) = g(n)` was checked.
        checked: RangeInclusive<Number>,
        /// Whether the cycle is one of outcomes, which follow from the nim values.
        outcomes: bool,
    },
    /// In a sparse octal game, each value follows from the first values and a window of the latest,
    /// as long as splits within that window certify it. So the values repeat once a window does.
    CertifiedWindow {
        /// The distance between the two equal windows; every heap between them was so certified.
        period: Number,
        /// The heaps of the later one.
        window: RangeInclusive<Number>,
        /// The last heap with a rare value.
        last_rare: Number,
    },
    /// In a subtraction game, a window of as many values as the largest amount fixes all later
    /// values. So they repeat as soon as one window does.
    RepeatedWindow {
        /// The distance between the two equal windows.
        period: Number,
        /// The heaps of the later one.
        window: RangeInclusive<Number>,
    },
    /// In a transfer game, each line across one axis repeats within itself, and a window of such
    /// lines fixes all later lines.
    RepeatedLines {
        /// The heap that is fixed along a line: 0 for the first, 1 for the second.
        axis: usize,
        /// After how many cells each line repeats.
        line_period: Number,
        /// The distance between the two equal windows.
        period: Number,
        /// The lines of the later one.
        window: RangeInclusive<Number>,
    },
    /// The periodic table of a vector game obeys the game's recurrence, which has one solution.
    Recurrence {
        /// The last cell checked. The equation of any later cell is a copy of a checked one.
        checked_to: [Number; 2],
        /// Whether the cells hold outcomes, and not nim values.
        outcomes: bool,
    },
    /// An argument that belongs to one game, in that game's words.
    Stated(String),
}

/// What a search for a period found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodicity {
    /// The least period and then the least preperiod, for each axis; empty if none was seen.
    pub cycles: Vec<Cycle>,
    /// The last heap that the answer rests on. The same on any threads and instruction set.
    pub searched_to: Number,
    /// The theorem applied and the range that it needed. Without one, the cycles were only
    /// observed.
    pub proof: Option<Proof>,
}

impl Periodicity {
    /// A cycle that follows from a formula, with no search at all.
    pub fn by_formula(cycle: Cycle, proof: String) -> Self {
        Self { cycles: vec![cycle], searched_to: 0, proof: Some(Proof::Stated(proof)) }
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
