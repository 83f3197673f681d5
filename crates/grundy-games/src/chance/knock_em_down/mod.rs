//! Knock 'em Down: share tokens among bins that are drawn at random, and be the first to clear them.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_exact::rational::ratio;
//! use grundy_games::chance::knock_em_down::KnockEmDown;
//!
//! let finish = KnockEmDown::new(vec![1, 2])?.finish(&[&[1, 0], &[0, 1]], &Budget::new())?;
//! assert_eq!(finish.win_probabilities, [ratio(1, 3u8), ratio(2, 3u8)]);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod bins;
mod family;
#[cfg(test)]
mod tests;

use grundy_exact::zero_sum::symmetric_optimum;

use crate::prelude::standalone::*;
use bins::Clearing;

const MOST_BINS: usize = 100;
const MOST_TOKENS: usize = 2000;
const MOST_STATES: f64 = 2e6;
const MOST_ALLOCATIONS: f64 = 1500.0;

/// The bins. An allocation says how many tokens a player puts in each.
#[derive(Clone, Debug)]
pub struct KnockEmDown {
    weights: Vec<u64>,
}

/// How a race between allocations ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Finish {
    /// Each player's chance to finish before the other.
    pub win_probabilities: [Rational; 2],
    /// The chance that they finish together.
    pub draw_probability: Rational,
    /// The first player's chance less the second's.
    pub value: Rational,
    /// The mean number of draws to the first finish.
    pub expected_length: Rational,
    /// What the answer rests on.
    pub basis: Basis,
}

/// The best ways to share some tokens.
#[derive(Clone, Debug, PartialEq)]
pub struct BestAllocations {
    /// A mixture that no allocation beats: allocations with their chances.
    pub strategy: Vec<(Vec<usize>, Rational)>,
    /// The allocations that are cleared soonest on average, when played alone.
    pub fastest: Vec<Vec<usize>>,
    /// Their mean number of draws.
    pub fastest_length: Rational,
    /// What the answer rests on.
    pub basis: Basis,
}

impl KnockEmDown {
    /// Up to 100 bins, which are drawn by these weights.
    pub fn new(weights: Vec<u64>) -> Result<Self> {
        if at_most(weights.len() as Number, MOST_BINS, "bins")? == 0 {
            refuse!("there must be at least one bin");
        }
        weights.iter().try_for_each(|&weight| super::weight(weight.into()).map(drop))?;
        Ok(Self { weights })
    }

    /// Races two allocations, or one against nobody.
    pub fn finish(&self, allocations: &[&[usize]], budget: &Budget) -> Result<Finish> {
        let ([first, second, draw_probability], expected_length) =
            self.clearing(allocations)?.odds(budget)?;
        let (value, win_probabilities) = (&first - &second, [first, second]);
        Ok(Finish {
            win_probabilities,
            draw_probability,
            value,
            expected_length,
            basis: Basis::Search,
        })
    }

    /// Solves the zero-sum game in which each player shares `tokens` in secret.
    pub fn best_allocations(&self, tokens: usize, budget: &Budget) -> Result<BestAllocations> {
        let (tokens, bins) = (token_count(tokens as Number)?, self.weights.len());
        // Sharing among twice the bins counts the states of all the allocations together.
        if count_of_allocations(tokens, bins) > MOST_ALLOCATIONS
            || count_of_allocations(tokens, 2 * bins) > MOST_STATES
        {
            return Err(Error::out_of_reach(format!(
                "{tokens} tokens in {bins} bins are past the limit of 1500 allocations with two \
                 million states in all"
            )));
        }
        let all = all_allocations(tokens, bins);
        let odds = |players: &[&[usize]]| Clearing::new(&self.weights, players).odds(budget);
        let lengths = all.iter().map(|own| Ok(odds(&[own])?.1)).collect::<Result<Vec<_>>>()?;
        let least = lengths.iter().fold(&lengths[0], Ord::min);
        let fastest = Vec::from_iter((0..all.len()).filter(|&at| lengths[at] == *least));
        let payoff =
            |a: usize, b: usize| odds(&[&all[a], &all[b]]).map(|([won, lost, _], _)| won - lost);
        let mixture = symmetric_optimum(all.len(), fastest[0], payoff, budget)?;
        Ok(BestAllocations {
            strategy: mixture.into_iter().map(|(at, chance)| (all[at].clone(), chance)).collect(),
            fastest: fastest.into_iter().map(|at| all[at].clone()).collect(),
            fastest_length: least.clone(),
            basis: Basis::Search,
        })
    }

    fn clearing<'a>(&'a self, allocations: &'a [&'a [usize]]) -> Result<Clearing<'a>> {
        if !(1..=2).contains(&allocations.len()) {
            refuse!("a race has one allocation or two, not {}", allocations.len());
        }
        for counts in allocations {
            let (shown, bins) =
                (words::quoted(&name(counts)), words::count(self.weights.len(), "bin"));
            if counts.len() != self.weights.len() {
                refuse!(
                    "{shown} does not fit {bins}; write a count for each, with commas and no spaces"
                );
            }
            if at_most(counts.iter().map(|&count| count as Number).sum(), MOST_TOKENS, "tokens")?
                == 0
            {
                refuse!("{shown} has no tokens; it needs at least one");
            }
        }
        let race = Clearing::new(&self.weights, allocations);
        if race.states() > MOST_STATES {
            return Err(Error::out_of_reach("these tokens make more than two million states"));
        }
        Ok(race)
    }
}

fn token_count(tokens: Number) -> Result<usize> {
    if tokens == 0 {
        refuse!("tokens is 0; it must be at least 1");
    }
    at_most(tokens, MOST_TOKENS, "tokens")
}

fn name(allocation: &[usize]) -> String {
    words::joined(allocation, ",")
}

/// Every way to share the tokens, in dictionary order.
fn all_allocations(tokens: usize, bins: usize) -> Vec<Vec<usize>> {
    if bins == 1 {
        return vec![vec![tokens]];
    }
    let starting = |first: usize| {
        all_allocations(tokens - first, bins - 1)
            .into_iter()
            .map(move |rest| [vec![first], rest].concat())
    };
    (0..=tokens).flat_map(starting).collect()
}

fn count_of_allocations(tokens: usize, bins: usize) -> f64 {
    (1..bins).fold(1.0, |count, bin| count * (tokens + bin) as f64 / bin as f64)
}
