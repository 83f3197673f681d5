//! The committor of a Markov chain: the chance of meeting one set of states before another.

use grundy_core::{Budget, Result, refuse};

use crate::chain::{self, State, Steps};
use crate::profile::{self, Gap};
use crate::rational::{Rational, Total, heap_bytes};
use crate::stochastic::Player;
use crate::{check, digraph};

/// A chain with two sets of targets. Every state must be able to reach a target.
#[derive(Clone, Debug)]
pub struct Walk {
    /// The steps of each state. Those out of a target count only for the flow in equilibrium.
    pub steps: Vec<Steps>,
    /// For each state, the player whose target it is.
    pub targets: Vec<Option<Player>>,
}

/// The committor, and the flow along a coordinate.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landscape {
    /// For each state, the chance of meeting a target of Max before one of Min.
    pub committor: Vec<Rational>,
    /// The mean number of steps from the start to a target.
    pub expected_length: Rational,
    /// The passages from Min's targets to Max's in a step, if every state can reach every other.
    pub flux: Option<Rational>,
    /// The profile of the flow in equilibrium if there is a `flux`, and else of that of one play.
    pub profile: Vec<Gap>,
}

impl Walk {
    /// The first state that cannot reach a target.
    pub fn stranded_state(&self) -> Result<Option<usize>> {
        check::chain(self.steps.iter())?;
        check::length(&self.targets, self.steps.len(), "entries in targets")?;
        let is_target = Vec::from_iter(self.targets.iter().map(Option::is_some));
        Ok(digraph::stranded(&chain::successors(&self.steps), &is_target))
    }

    /// For each state, its committor and the mean number of steps to a target.
    pub fn committors(&self, budget: &Budget) -> Result<Vec<[Rational; 2]>> {
        if let Some(state) = self.stranded_state()? {
            refuse!("state {state} cannot reach a target, as every state must");
        }
        let state = |(target, steps): (&Option<Player>, Steps)| State {
            rewards: [*target == Some(Player::Max), target.is_none()].map(|is| u8::from(is).into()),
            steps,
        };
        let states = self.targets.iter().zip(self.stopped()).map(state);
        chain::unchecked_totals(&Vec::from_iter(states), budget)
    }

    /// The profile runs along `coordinate`, a number for each state, or else along the committor.
    pub fn landscape(
        &self,
        start: usize,
        coordinate: Option<&[Rational]>,
        budget: &Budget,
    ) -> Result<Landscape> {
        check::index(start, self.steps.len(), "state")?;
        let totals = self.committors(budget)?;
        let expected_length = totals[start][1].clone();
        let committor = Vec::from_iter(totals.into_iter().map(|[chance, _]| chance));
        let _claim = budget.reserve(committor.iter().map(heap_bytes).sum())?;
        let coordinate = coordinate.unwrap_or(&committor);
        let (flux, profile) = if digraph::unconnected(&chain::successors(&self.steps)).is_none() {
            let shares = chain::stationary(&self.steps, budget)?;
            let flux = self.flux(&shares, &committor, budget)?;
            (Some(flux), profile::profile(&self.steps, &shares, coordinate, budget)?)
        } else {
            let steps = Vec::from_iter(self.stopped());
            let visits = profile::visits_in_one_play(&steps, start, budget)?;
            (None, profile::profile(&steps, &visits, coordinate, budget)?)
        };
        Ok(Landscape { committor, expected_length, flux, profile })
    }

    /// The steps of the chain that stops at the targets.
    fn stopped(&self) -> impl Iterator<Item = Steps> {
        let all = self.targets.iter().zip(&self.steps);
        all.map(|(target, steps)| if target.is_none() { steps.clone() } else { Vec::new() })
    }

    /// The flow out of Min's targets that goes on to Max's without returning.
    fn flux(
        &self,
        shares: &[Rational],
        committor: &[Rational],
        budget: &Budget,
    ) -> Result<Rational> {
        let mut flux = Total::default();
        for from in (0..shares.len()).filter(|&from| self.targets[from] == Some(Player::Min)) {
            for (to, chance) in &self.steps[from] {
                flux.add(&(&shares[from] * chance * &committor[*to]), budget)?;
            }
        }
        Ok(flux.over(1u8))
    }
}
