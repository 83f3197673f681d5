//! The iterated prisoner's dilemma, and any other repeated game of two moves each.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_games::strategic::iterated::{Iterated, Opponent, Policy};
//!
//! let dilemma = Iterated { payoffs: [[3, 0, 5, 1].map(Into::into), [3, 0, 5, 1].map(Into::into)] };
//! let defector = Opponent::Policy(Policy::read("D")?);
//! let long_run = dilemma.long_run(&Policy::read("CD")?, &defector, &Budget::new())?;
//! assert_eq!(long_run.values, [1.into(), 1.into()]);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod family;
mod policy;
#[cfg(test)]
mod tests;

use std::fmt::Display;

use crate::prelude::standalone::*;
use policy::Outcomes;
pub use policy::Policy;

const MOST_MEMORY_OF_ALL: usize = 4;

/// A game in which both players choose C or D, round after round.
#[derive(Clone, Debug, PartialEq)]
pub struct Iterated {
    /// Each player's R, S, T and P: the payoffs for their own and the other's CC, CD, DC and DD.
    pub payoffs: [[Rational; 4]; 2],
}

/// The second player.
#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    /// Plays C with this chance, whatever has happened.
    Rate(Rational),
    /// Follows this policy.
    Policy(Policy),
}

/// The means a round in the long run. Two policies are averaged over all their starting memories.
#[derive(Clone, Debug, PartialEq)]
pub struct LongRun {
    /// Each player's payoff.
    pub values: [Rational; 2],
    /// How often each plays C.
    pub cooperation: [Rational; 2],
    /// Against a policy, the payoffs if both start by remembering only C.
    pub nice_values: Option<[Rational; 2]>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// The best of all the policies with one length of memory.
#[derive(Clone, Debug, PartialEq)]
pub struct BestPolicies {
    /// How many were tried.
    pub tried: usize,
    /// How many of those are generalised tit-for-tats.
    pub tit_for_tats: usize,
    /// The first player's best payoff a round.
    pub value: Rational,
    /// The policies that attain it, in dictionary order.
    pub policies: Vec<Policy>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// A refusal calls the rate `word`.
fn check_rate(rate: &Rational, word: &dyn Display) -> Result<()> {
    if *rate < Rational::ZERO || *rate > Rational::ONE {
        refuse!(
            "{} cannot be the chance of playing C, which is from 0 to 1",
            words::quoted(&word.to_string())
        );
    }
    Ok(())
}

fn checked_memory(memory: Number) -> Result<usize> {
    if memory > MOST_MEMORY_OF_ALL as Number {
        refuse!("memory is {memory}, but can be at most {MOST_MEMORY_OF_ALL}")
    }
    Ok(memory as usize)
}

impl Opponent {
    fn meet(&self, policy: &Policy, budget: &Budget) -> Result<Outcomes> {
        match self {
            Self::Rate(rate) => {
                check_rate(rate, rate).and_then(|()| policy.against_rate(rate, budget))
            }
            Self::Policy(other) => policy.against(other, budget),
        }
    }
}

impl Iterated {
    /// What comes of the first player's `policy`.
    pub fn long_run(
        &self,
        policy: &Policy,
        opponent: &Opponent,
        budget: &Budget,
    ) -> Result<LongRun> {
        let values = |outcomes: &Outcomes| [0, 1].map(|player| self.value(player, outcomes));
        let outcomes = opponent.meet(policy, budget)?;
        let [both, first_only, second_only, _] = &outcomes;
        let cooperation = [both + first_only, both + second_only];
        let nice_values = match opponent {
            Opponent::Policy(other) => Some(values(&policy.after_nice_start(other, budget)?)),
            Opponent::Rate(_) => None,
        };
        Ok(LongRun { values: values(&outcomes), cooperation, nice_values, basis: Basis::Search })
    }

    /// Tries for the first player every policy that remembers `memory` moves, at most 4.
    pub fn best_policies(
        &self,
        memory: usize,
        opponent: &Opponent,
        budget: &Budget,
    ) -> Result<BestPolicies> {
        let (mut most, mut best, mut tit_for_tats) = (None, Vec::new(), 0usize);
        let policies = Policy::all(checked_memory(memory as Number)?);
        let count = policies.len();
        for (done, policy) in policies.enumerate() {
            budget.report_progress(done as u64, count as u64);
            tit_for_tats += usize::from(policy.is_tit_for_tat());
            let value = Some(self.value(0, &opponent.meet(&policy, budget)?));
            if value > most {
                (most, best) = (value, vec![policy]);
            } else if value == most {
                best.push(policy);
            }
        }
        let value = most.unwrap_or_default();
        Ok(BestPolicies { tried: count, tit_for_tats, value, policies: best, basis: Basis::Search })
    }

    fn value(&self, player: usize, outcomes: &Outcomes) -> Rational {
        // The first player's CD is the second's DC.
        let [r, s, t, p] = &self.payoffs[player];
        let terms = if player == 0 { [r, s, t, p] } else { [r, t, s, p] }.into_iter().zip(outcomes);
        terms.fold(Rational::ZERO, |sum, (payoff, share)| sum + payoff * share)
    }
}
