//! Best play in a binary tree whose leaves hold random pairs of payoffs.
//!
//! The mover goes to the child whose outcome pays them more, and tosses a coin if both pay the same.
//!
//! ```
//! use grundy_core::Budget;
//! use grundy_exact::rational::ratio;
//! use grundy_games::strategic::random_tree::{Feasible, Outline, solve};
//!
//! // The first player picks one of two leaves, each of which pays (0, 1) or (1, 0).
//! let budget = Budget::new();
//! let root = solve(&[1.into()], &Feasible::on_grid(Outline::Segment, 1, &budget)?, &budget)?;
//! assert_eq!(root.values, [ratio(3, 4u8), ratio(1, 4u8)]);
//! # Ok::<(), grundy_core::Error>(())
//! ```

mod distribution;
mod family;
mod feasible;
mod plot;
mod points;
#[cfg(test)]
mod tests;

use dashu_int::UBig;
use grundy_exact::rational::{self, Total};

use crate::prelude::standalone::*;
use distribution::{Distribution, Ranking, Tree};
pub use feasible::{Feasible, Outline};

const DEEPEST_EXACT: usize = 8;
const DEEPEST: usize = 100_000;

/// The distribution of the outcome at the root.
#[derive(Debug)]
pub struct RootOutcome {
    /// Each player's mean payoff.
    pub values: [Rational; 2],
    /// Their standard deviations.
    pub deviations: [f64; 2],
    /// The chance that no other point is as good for both and better for one.
    pub pareto_probability: Rational,
    /// Whether the fractions are exact, as they are to depth 8. If not, chances are within 1e-6,
    /// and means and deviations within 1e-6 of the payoffs' range.
    pub is_exact: bool,
    /// What the answer rests on.
    pub basis: Basis,
    distribution: Distribution,
}

impl RootOutcome {
    /// The chance of each point, in the order of the feasible set.
    pub fn probabilities(&self) -> impl Iterator<Item = Rational> {
        let Distribution { masses, total, .. } = &self.distribution;
        masses.iter().map(|mass| ratio(mass.clone(), total.clone()))
    }
}

/// Solves the tree. `levels` has, from the root down, the chance that a node is the first player's.
pub fn solve(levels: &[Rational], feasible: &Feasible, budget: &Budget) -> Result<RootOutcome> {
    let is_exact = at_most(levels.len() as Number, DEEPEST, "levels")? <= DEEPEST_EXACT;
    levels.iter().try_for_each(check_chance)?;
    let tree = Tree { players: &feasible.players, levels };
    let outcome = if is_exact { tree.exact(budget) } else { tree.estimate(budget) }?;
    let [a, b] = &feasible.players;
    let (a, b) = (moments(a, &outcome, budget)?, moments(b, &outcome, budget)?);
    let efficient: UBig = feasible.efficient().map(|point| &outcome.masses[point]).sum();
    Ok(RootOutcome {
        values: [a.0, b.0],
        deviations: [a.1, b.1],
        pareto_probability: ratio(efficient, outcome.total.clone()),
        is_exact,
        basis: outcome.basis.clone(),
        distribution: outcome,
    })
}

fn check_chance(p: &Rational) -> Result<()> {
    if *p < Rational::ZERO || *p > Rational::ONE {
        refuse!("p is {p}, but must be a chance from 0 to 1");
    }
    Ok(())
}

/// The mean and the standard deviation of a player's payoff.
fn moments(player: &Ranking, outcome: &Distribution, budget: &Budget) -> Result<(Rational, f64)> {
    let (mut sum, mut squares) = (Total::default(), Total::default());
    let masses = player.marginal(&outcome.masses).into_iter().zip(&player.payoffs);
    for (mass, payoff) in masses.filter(|(mass, _)| !mass.is_zero()) {
        let term = payoff * mass;
        sum.add(&term, budget)?;
        squares.add(&(term * payoff), budget)?;
    }
    let mean = sum.over(outcome.total.clone());
    let variance = squares.over(outcome.total.clone()) - &mean * &mean;
    // The variance of payoffs near 10^160 is past the range of floats, though its root is not.
    let deviation = match to_float(&variance) {
        rough if rough.is_finite() => rough.sqrt(),
        _ => (rational::ln(&variance) / 2.0).exp(),
    };
    Ok((mean, deviation))
}
