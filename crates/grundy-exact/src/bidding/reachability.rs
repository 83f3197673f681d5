//! Bidding to bring the token to a goal.

use std::cmp::Ordering;

use grundy_core::{Budget, Result, refuse};

use super::random_turn_game;
use crate::check;
use crate::digraph::paths_to;
use crate::rational::{self, Rational, ratio};
use crate::stochastic::{self, Payoff, Vertex};

/// Max wins at a goal, and loses at any other end or if play goes on for ever.
#[derive(Clone, Debug)]
pub struct ReachabilityGame {
    /// For each vertex. Goals and other ends have none.
    pub successors: Vec<Vec<u32>>,
    /// For each vertex.
    pub is_goal: Vec<bool>,
}

/// Best play from each vertex. Amounts are shares of all the money.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thresholds<Share> {
    /// Max wins with more than this, and loses with less.
    pub thresholds: Vec<Share>,
    /// The bid at the threshold, which is 0 at an end.
    pub bids: Vec<Share>,
    /// The move of Max and that of Min on winning the auction; `None` at an end.
    pub moves: Vec<Option<[usize; 2]>>,
}

impl ReachabilityGame {
    /// The higher bid goes to the opponent. A threshold is then the chance that Max fails if a fair
    /// coin picks every mover.
    pub fn richman(&self, budget: &Budget) -> Result<Thresholds<Rational>> {
        self.check()?;
        let count = self.is_goal.len();
        let mut game = random_turn_game(&self.successors, &ratio(1, 2u8));
        (0..count).filter(|&at| self.is_goal[at]).for_each(|at| game[at] = Vertex::goal());
        let wins = stochastic::solve(&game, &Payoff::Reach, budget)?.values;
        let shares = Vec::from_iter(wins[..count].iter().map(|win| Rational::ONE - win));
        let moves =
            self.best_moves(|a, b| shares[a].cmp(&shares[b]), |a, b| shares[a] == shares[b]);
        let bid = |at: usize| {
            budget.spend(rational::steps(&shares[at]))?;
            let highest = moves[at].map_or(at, |[_, high]| self.successors[at][high] as usize);
            Ok(&shares[highest] - &shares[at])
        };
        let bids = (0..count).map(bid).collect::<Result<_>>()?;
        Ok(Thresholds { thresholds: shares, bids, moves })
    }

    /// A part `tau` of the higher bid goes to the opponent, and the rest to the bank; 0 is poorman
    /// bidding. The thresholds may be irrational, and are found to within 1e-9.
    pub fn taxman(&self, tau: f64, budget: &Budget) -> Result<Thresholds<f64>> {
        self.check()?;
        if !(0.0..=1.0).contains(&tau) {
            refuse!("tau is {tau}, but must be from 0 to 1");
        }
        let (shares, slack) = self.bracket(tau, budget)?;
        let is_near = |a: usize, b: usize| (shares[a] - shares[b]).abs() <= slack;
        let moves = self.best_moves(|a, b| shares[a].total_cmp(&shares[b]), is_near);
        let bid = |successors: &Vec<u32>| {
            let own = successors.iter().map(|&to| shares[to as usize]);
            let spread = (own.clone().fold(0.0, f64::max) - own.fold(1.0, f64::min)).max(0.0);
            spread / (1.0 + tau + (1.0 - tau) * spread)
        };
        let bids = self.successors.iter().map(bid).collect();
        Ok(Thresholds { thresholds: shares, bids, moves })
    }

    fn check(&self) -> Result<()> {
        check::graph(&self.successors)?;
        check::length(&self.is_goal, self.successors.len(), "entries in is_goal")?;
        match self.successors.iter().zip(&self.is_goal).position(|(to, &is)| is && !to.is_empty()) {
            Some(at) => refuse!("vertex {at} is a goal, so it can have no successors"),
            None => Ok(()),
        }
    }

    /// Max goes to the lowest threshold and Min to the highest. Among equals Max takes the shortest
    /// path to a goal, or he might circle for ever.
    fn best_moves(
        &self,
        order: impl Fn(usize, usize) -> Ordering,
        is_equal: impl Fn(usize, usize) -> bool,
    ) -> Vec<Option<[usize; 2]>> {
        let extremes = |to: &Vec<u32>| {
            let order = |a: usize, b: usize| order(to[a] as usize, to[b] as usize);
            Some([
                (0..to.len()).min_by(|&a, &b| order(a, b))?,
                (0..to.len()).min_by(|&a, &b| order(b, a))?,
            ])
        };
        let moves = Vec::from_iter(self.successors.iter().map(extremes));
        let paths = paths_to(&self.successors, &self.is_goal, |from, to| {
            moves[from].is_some_and(|[low, _]| is_equal(self.successors[from][low] as usize, to))
        });
        let all = moves.iter().zip(paths);
        all.map(|(own, path)| own.map(|[low, high]| [path.unwrap_or(low), high])).collect()
    }
}
