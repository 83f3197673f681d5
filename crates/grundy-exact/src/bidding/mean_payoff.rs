//! Bidding for ever, for the best mean reward.

use grundy_core::{Budget, Result, refuse};

use super::random_turn_game;
use crate::rational::{self, Rational, ratio};
use crate::stochastic::{self, Choice, Payoff};
use crate::{check, digraph};

/// A strongly connected graph, on which Max wants a high mean reward a step.
///
/// Bidding on it is worth as much as letting a coin pick each mover, with a bias that depends on
/// the auction's rule and the budgets: 1/2 for Richman bidding, and Max's share for poorman.
#[derive(Clone, Debug)]
pub struct MeanPayoffGame {
    /// For each vertex. Each has at least one.
    pub successors: Vec<Vec<u32>>,
    /// What each of those moves pays Max.
    pub rewards: Vec<Vec<Rational>>,
}

/// Best play when a coin picks each mover.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomTurnPlay {
    /// The mean reward a step, from any vertex.
    pub mean: Rational,
    /// At each vertex, the move of Max and that of Min.
    pub moves: Vec<[usize; 2]>,
    /// At each vertex, how much more reward Max's move brings than Min's in all.
    pub stakes: Vec<Rational>,
}

impl MeanPayoffGame {
    /// A vertex, and one that it cannot reach.
    pub fn unconnected_pair(&self) -> Result<Option<(usize, usize)>> {
        check::graph(&self.successors)?;
        Ok(digraph::unconnected(&self.successors))
    }

    /// Solves the game in which Max gets each move with chance `bias`.
    pub fn random_turn(&self, bias: &Rational, budget: &Budget) -> Result<RandomTurnPlay> {
        self.check(bias)?;
        let (count, mut game) = (self.rewards.len(), random_turn_game(&self.successors, bias));
        // A toss and a move are two steps of this game, so each move pays double.
        for (vertex, rewards) in game[count..].iter_mut().zip(self.rewards.iter().cycle()) {
            vertex.rewards = rewards.iter().map(|reward| reward + reward).collect();
        }
        let mut best = stochastic::solve(&game, &Payoff::Mean, budget)?;
        let choosers = (0..count).map(|at| [count + at, 2 * count + at]);
        let edge = |chooser: usize| match best.strategy[chooser] {
            Choice::Edge(edge) => edge,
            _ => unreachable!("every vertex has a successor"),
        };
        let stake = |both: [usize; 2]| {
            let [max, min] = both.map(|chooser| &best.biases[chooser]);
            budget.spend(rational::steps(max)).map(|()| (max - min) * ratio(1, 2u8))
        };
        Ok(RandomTurnPlay {
            moves: choosers.clone().map(|both| both.map(edge)).collect(),
            stakes: choosers.map(stake).collect::<Result<_>>()?,
            mean: best.values.swap_remove(0),
        })
    }

    fn check(&self, bias: &Rational) -> Result<()> {
        if let Some((from, to)) = self.unconnected_pair()? {
            refuse!("vertex {from} cannot reach {to}, but the graph must be strongly connected");
        } else if self.successors.iter().all(Vec::is_empty) {
            refuse!("the graph has no edges");
        } else if !(Rational::ZERO..=Rational::ONE).contains(bias) {
            refuse!("the bias is {bias}, but must be from 0 to 1");
        }
        check::length(&self.rewards, self.successors.len(), "lists of rewards")?;
        let mut both = self.rewards.iter().zip(&self.successors);
        both.try_for_each(|(rewards, to)| check::length(rewards, to.len(), "rewards at a vertex"))
    }
}
