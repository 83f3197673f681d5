//! The two envelopes: one holds a multiple of the other. Look in yours, and then keep it or switch.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_games::chance::two_envelopes::{Deal, solve};
//!
//! let answer = solve(&[(10.into(), 1.into())], &2.into(), Deal::Shuffle, &Budget::new())?;
//! assert_eq!((answer.keep_value, answer.value), (15.into(), 20.into()));
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod family;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use grundy_exact::rational::sum;

use crate::prelude::standalone::*;

const MOST_AMOUNTS: usize = 1000;

/// How the envelopes are filled, from an amount X and the ratio r.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    /// They hold X and rX, and you get either.
    Shuffle,
    /// Yours holds X, and a fair coin puts rX or X/r in the other.
    MineFirst,
    /// The other holds X, and a fair coin puts rX or X/r in yours.
    OtherFirst,
}

/// What each way of choosing is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Envelopes {
    /// The mean if you always keep.
    pub keep_value: Rational,
    /// The mean if you always switch.
    pub switch_value: Rational,
    /// The mean if you look, and switch when that gains.
    pub value: Rational,
    /// Each amount that can be seen, rising.
    pub looks: Vec<Look>,
    /// What the answer rests on.
    pub basis: Basis,
}

/// What follows from seeing one amount.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The amount in your envelope.
    pub amount: Rational,
    /// The chance of seeing it.
    pub chance: Rational,
    /// The chance that the other then holds more.
    pub other_larger: Rational,
    /// The mean gain from switching then.
    pub gain: Rational,
}

/// Solves the game for a prior of up to 1000 amounts X, each with its weight, and the ratio `r`.
pub fn solve(
    prior: &[(Rational, Rational)],
    r: &Rational,
    deal: Deal,
    budget: &Budget,
) -> Result<Envelopes> {
    at_most(prior.len() as Number, MOST_AMOUNTS, "amounts")?;
    if prior.is_empty()
        || prior.iter().any(|(amount, weight)| *amount.min(weight) <= Rational::ZERO)
    {
        refuse!("a prior is one or more amounts with weights, all above 0");
    } else if *r <= Rational::ONE {
        refuse!("ratio is {r}; it must be above 1");
    }
    // What yours holds, in units of X, when the other is larger and when it is smaller.
    let yours = match deal {
        Deal::Shuffle => [Rational::ONE, r.clone()],
        Deal::MineFirst => [Rational::ONE, Rational::ONE],
        Deal::OtherFirst => [Rational::ONE / r, r.clone()],
    };
    let weights = Vec::from_iter(prior.iter().map(|(_, weight)| weight + weight));
    let (total, mut seen) = (sum(&weights, budget)?, BTreeMap::<_, [Rational; 2]>::new());
    for (amount, weight) in prior {
        for (case, factor) in yours.iter().enumerate() {
            seen.entry(amount * factor).or_default()[case] += weight / &total;
        }
    }
    let look = |(amount, [up, down]): (Rational, [Rational; 2])| {
        let chance = &up + &down;
        let gain = &amount * (&up * r + down / r) / &chance - &amount;
        Look { amount, other_larger: up / &chance, chance, gain }
    };
    let looks = Vec::from_iter(seen.into_iter().map(look));
    let mean = |switches: fn(&Look) -> bool| {
        let part = |look: &Look| match switches(look) {
            true => (&look.amount + &look.gain) * &look.chance,
            false => &look.amount * &look.chance,
        };
        sum(&Vec::from_iter(looks.iter().map(part)), budget)
    };
    let (keep_value, switch_value) = (mean(|_| false)?, mean(|_| true)?);
    let value = mean(|look| look.gain > Rational::ZERO)?;
    Ok(Envelopes { keep_value, switch_value, value, looks, basis: Basis::Search })
}
