//! Octal games and Grundy's game: a move takes from one heap, and may split the rest in two.
//!
//! `docs/methods.md` explains the methods. `search` looks for a period in the values that
//! `engine` computes, each from its options (`dense`) or by guessing (`sparse`).

mod anchors;
mod bands;
mod census;
mod certify;
mod dense;
mod engine;
mod guess;
mod marks;
mod mex;
mod options;
mod pairs;
mod search;
mod sieve;
mod sparse;
mod splitting;
#[cfg(test)]
mod tests;
mod values;
mod watch;

pub use splitting::Splitting;

use super::checkpoint::{Checkpoint, Computation};
use super::period::{Cycle, PeriodSearch, Periodicity, Proof};
use super::simd::Simd;
use super::summary::Summary;
use super::{Sequence, cycles};
use crate::Number;
use crate::budget::Budget;
use crate::error::{Error, Flow, Result};
use engine::{Engine, Tuning};
use search::ProofSearch;
use values::{NimValues, with_cells};

/// The kernels look at no more moves than this in the time of one of the budget's fastest steps.
const MOVES_PER_STEP: f64 = 8.0;

/// This many moves would take days at the least.
const HOPELESS_MOVES: f64 = 1e15;

/// A single value is computed with up to this many after it, since a few cost as much as one.
const LOOK_AHEAD: Number = 4096;

/// The nim values of a [`Splitting`] game.
pub struct OctalSequence(ProofSearch);

impl OctalSequence {
    /// Fails only if the variable `GRUNDY_SIMD` names no instruction set.
    pub fn new(rules: Splitting) -> Result<Self> {
        Ok(Self(ProofSearch::new(rules, Tuning::new(Simd::chosen()?))))
    }

    fn values(&self) -> &NimValues {
        &self.0.known().values
    }

    fn computation(&self) -> Computation<'_> {
        Computation::Octal(&self.0.known().rules)
    }

    /// One leg of the way to heap `to`. The way is refused if it is plainly too long, but not while
    /// the default effort may yet prove a period.
    fn step_towards(&mut self, to: Number, budget: &Budget) -> Result<()> {
        let len = self.0.known().len();
        let may_prove = !self.0.known().rules.unequal && len < self.0.default_len();
        let goal = if may_prove { (to + 1).min(self.0.default_len() as Number) } else { to + 1 };
        if !may_prove {
            let unstored = (to + 1).saturating_sub(self.values().len() as Number);
            refuse_if_hopeless(
                &self.0.engine,
                to,
                unstored as f64 * self.values().width() as f64,
                budget,
            )?;
        }
        report(len as u64, goal, budget);
        self.0.step(goal, budget)
    }

    /// Tallies the values up to `to` with an engine that forgets those it no longer needs.
    fn tally_forgetfully(
        &mut self,
        tally: &mut cycles::Tally,
        to: Number,
        budget: &Budget,
    ) -> Result<()> {
        let (rules, mut tuning) = (self.0.known().rules.clone(), self.0.known().tuning);
        let mut engine =
            std::mem::replace(&mut self.0, ProofSearch::new(rules.clone(), tuning)).engine;
        loop {
            let (next, len) = (Number::from(engine.next_heap()), engine.known.len());
            let fresh = len - next.saturating_sub(tally.next()) as usize..len;
            with_cells!(&engine.known.values.cells, cells => tally.add(&cells[fresh]));
            if next > to {
                return Ok(());
            }
            engine.forget();
            refuse_if_hopeless(&engine, to, 0.0, budget)?;
            report(engine.next_heap(), to + 1, budget);
            let count = (to + 1 - next).min(tuning.kept.min(len / 4 + 64) as Number);
            if !search::leg(&mut engine, count, budget)? {
                tuning.kept = engine.known.horizon.saturating_mul(8);
                engine = Engine::new(rules.clone(), tuning);
            }
        }
    }

    /// Searches until there is a proof or enough values, saving them now and then and at the end.
    fn search(
        &mut self,
        to: Option<Number>,
        checkpoint: Option<&dyn Checkpoint>,
        budget: &Budget,
    ) -> Result<Number> {
        let mut saved_len = 0;
        if let Some(checkpoint) = checkpoint
            && let Some(payload) = checkpoint.load(self.computation(), budget)?
        {
            let saved = NimValues::decode(payload, budget)?.ok_or_else(|| checkpoint.damaged())?;
            saved_len = saved.len();
            if saved_len > self.values().len() {
                self.0.engine.known.values = saved;
            }
        }
        loop {
            let len = to.map_or(self.0.default_len() as Number, |to| to + 1);
            let done = self.0.covers(len);
            let outcome = match to {
                _ if done => Ok(()),
                Some(to) if self.0.known().rules.unequal => self.step_towards(to, budget),
                _ => {
                    report(self.0.known().len() as u64, len, budget);
                    self.0.step(len, budget)
                }
            };
            if let Some(checkpoint) = checkpoint
                && (done || outcome.is_err() || checkpoint.is_due())
                && self.values().len() > saved_len
            {
                self.values().encode(budget, |parts| checkpoint.save(self.computation(), parts))?;
                saved_len = self.values().len();
            }
            if done || outcome.is_err() {
                return outcome.map(|()| len);
            }
        }
    }

    fn proof(&self, cycle: Cycle, outcomes: bool) -> Proof {
        let checked = cycle.preperiod.max(1)..=self.0.proof_len(cycle) - 1 - cycle.period;
        Proof::GuySmith { period: cycle.period, checked, outcomes }
    }
}

/// Refuses at once if the heaps up to `to` plainly cannot be computed. No heap is cheaper than the
/// one before it, since the list of rare heaps only grows.
fn refuse_if_hopeless(engine: &Engine, to: Number, bytes: f64, budget: &Budget) -> Result<()> {
    let heaps = (to + 1).saturating_sub(engine.next_heap().into());
    let moves = heaps as f64 * engine.known.steps_per_heap() as f64;
    let what = format!("without a proved period, computing every heap up to {to}");
    if moves > HOPELESS_MOVES {
        return Err(Error::out_of_reach(format!(
            "{what} would take far too long, past any time limit"
        )));
    }
    budget.refuse_if_hopeless(&what, moves / MOVES_PER_STEP, bytes)
}

fn report(done: u64, total: Number, budget: &Budget) {
    budget.report_heap(done, total.try_into().unwrap_or(u64::MAX));
}

impl Sequence for OctalSequence {
    fn value(&mut self, heap: Number, budget: &Budget) -> Result<u32> {
        while !self.0.covers(heap + 1) {
            let len = self.0.known().len() as Number;
            self.step_towards(heap.max(len + LOOK_AHEAD.min(len / 16)), budget)?;
        }
        let stored = self.0.cycle.map_or(heap as usize, |cycle| cycles::fold(heap, cycle));
        Ok(self.values().get(stored).into())
    }

    fn stream(
        &mut self,
        mut from: Number,
        to: Number,
        budget: &Budget,
        emit: &mut dyn FnMut(&[u32]) -> Flow,
    ) -> Flow {
        // Nothing is emitted for a table that is then refused as too long.
        while self.0.known().len() <= self.0.default_len() && !self.0.covers(to + 1) {
            self.step_towards(to, budget)?;
        }
        while from <= to {
            let (cells, len) = (&self.values().cells, self.0.known().len() as Number);
            if let Some(cycle) = self.0.cycle {
                return with_cells!(cells, cells => cycles::stream(cells, cycle, (from, to), emit));
            } else if from < len {
                let heaps = from as usize..len.min(to + 1) as usize;
                with_cells!(cells, cells => cycles::emit_stored(&cells[heaps], emit))?;
                from = len;
            } else {
                self.step_towards(to, budget)?;
            }
        }
        Ok(())
    }

    fn summary(&mut self, from: Number, to: Number, budget: &Budget) -> Result<Summary> {
        // All values are kept only while they may prove a period by default, and fit with ease.
        let hopeful = |search: &ProofSearch| {
            let known = search.known();
            let fits = (known.len() * known.values.width()) as u64 <= budget.free_bytes();
            !known.rules.unequal && known.len() < search.default_len() && fits
        };
        while !self.0.covers(to + 1) && hopeful(&self.0) {
            self.step_towards(to, budget)?;
        }
        let (cells, mut tally) = (&self.values().cells, cycles::Tally::starting_at(from));
        if let Some(cycle) = self.0.cycle {
            return Ok(with_cells!(cells, cells => cycles::summary(cells, cycle, (from, to))));
        } else if self.0.covers(to + 1) {
            with_cells!(cells, cells => tally.add(&cells[from.min(to + 1) as usize..=to as usize]));
        } else {
            self.tally_forgetfully(&mut tally, to, budget)?;
        }
        Ok(tally.summary())
    }

    fn period(&mut self, search: PeriodSearch, budget: &Budget) -> Result<Periodicity> {
        let len = self.search(search.to, search.checkpoint, budget)?;
        let proved = self.0.cycle.filter(|&cycle| self.0.proof_len(cycle) <= len);
        let cycle = with_cells!(&self.values().cells, cells => match (proved, search.outcomes) {
            (Some(cycle), false) => Some(cycle),
            (Some(cycle), true) => Some(cycles::shrunk(cells, cycle, |value| value == 0)),
            (None, false) => cycles::observed(&cells[..len as usize], |value| value),
            (None, true) => cycles::observed(&cells[..len as usize], |value| value == 0),
        });
        Ok(Periodicity {
            cycles: Vec::from_iter(cycle),
            searched_to: proved.map_or(len, |cycle| self.0.proof_len(cycle)) - 1,
            proof: proved.map(|cycle| self.proof(cycle, search.outcomes)),
        })
    }

    fn proved_cycle(&self) -> Option<Cycle> {
        self.0.cycle
    }
}
