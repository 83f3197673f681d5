//! Penney's game with the relative order of random numbers in place of tosses.
//!
//! Each player has a different permutation of 0..k, with the same k from 2 to 5. `[0, 2, 1]` wins
//! when the last three draws are the smallest, the largest and the middle one of them.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_games::chance::permutation_penney::odds;
//!
//! let first_rise = odds(&[vec![0, 1]], &Budget::new())?;
//! assert!((first_rise.mean - std::f64::consts::E).abs() < 1e-9);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod family;
mod ranks;
#[cfg(test)]
mod tests;

pub use super::patterns::{BestReplies, Pattern};
use crate::prelude::standalone::*;
pub use ranks::Estimate;
use ranks::{CONVERGENCE, LONGEST, Orders, estimate, permutations};

/// Replies whose chances are this close count as equal.
const TIE: f64 = 1e-7;

/// Each player's chance, and the mean number of draws.
pub fn odds(patterns: &[Pattern], budget: &Budget) -> Result<Estimate> {
    check(patterns, &names(patterns))?;
    estimate(patterns, budget)
}

/// For draw 0 to `last`, each player's exact chance to win just then.
pub fn wins_by_length(
    patterns: &[Pattern],
    last: usize,
    budget: &Budget,
) -> Result<Vec<Vec<Rational>>> {
    at_most(last as Number, most_draws(check(patterns, &names(patterns))?), "draws")?;
    ranks::wins_by_length(patterns, last, budget)
}

/// The permutations for one more player whose chances are within 1e-7 of the best.
pub fn best_replies(given: &[Pattern], budget: &Budget) -> Result<BestReplies<f64>> {
    let k = check(given, &names(given))?;
    let replies = Vec::from_iter(permutations(k).filter(|own| !given.contains(own)));
    let mut chances = Vec::new();
    for reply in &replies {
        budget.report_progress(chances.len() as u64, replies.len() as u64);
        let all = [given, std::slice::from_ref(reply)].concat();
        chances.push(estimate(&all, budget)?.wins[given.len()]);
    }
    let Some(value) = chances.iter().copied().reduce(f64::max) else {
        refuse!("there is no reply, as every permutation is taken")
    };
    let best = replies.into_iter().zip(chances).filter(|&(_, chance)| chance >= value - TIE);
    Ok(BestReplies { value, patterns: best.map(|(reply, _)| reply).collect(), basis: CONVERGENCE })
}

/// The length of the permutations. A refusal calls one by its entry in `names`.
fn check(patterns: &[Pattern], names: &[impl AsRef<str>]) -> Result<usize> {
    let Some(k) = patterns.first().map(Vec::len) else {
        refuse!("a permutation is missing; give one for each player, such as 123 213")
    };
    for (at, (pattern, name)) in patterns.iter().zip(names).enumerate() {
        let (own, shown) = (pattern.len(), words::quoted(name.as_ref()));
        if !(2..=LONGEST).contains(&own) || !permutations(own).any(|order| order == *pattern) {
            refuse!("{shown} is not an order of the digits 1 to k, such as 132, for k from 2 to 5");
        } else if own != k {
            refuse!("{shown} has {own} entries, but the first permutation has {k}");
        } else if patterns[..at].contains(pattern) {
            refuse!("{shown} is given twice; each player needs a different permutation");
        }
    }
    Ok(k)
}

fn names(patterns: &[Pattern]) -> Vec<String> {
    patterns.iter().map(|own| words::joined(own.iter().map(|&at| u16::from(at) + 1), "")).collect()
}

fn most_draws(k: usize) -> usize {
    [300, 100, 30][k.saturating_sub(3)]
}
