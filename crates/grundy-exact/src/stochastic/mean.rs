//! The exact long-run means that a pair of strategies earns, on any number of closed classes.
//!
//! As the discount λ rises to 1, a value is (g/ρ + h + ρ·w + ...)/λ with ρ = (1 - λ)/λ. Choices are
//! compared by the gain g and then by the bias h; if neither player can improve on these, both
//! strategies are optimal. Before Max switches, Min also compares by w, which makes the bias of her
//! reply the least (Veinott). Every switch is then a strict improvement for all λ near 1, so the
//! rounds cannot cycle.

use grundy_core::{Budget, Reservation, Result};
use petgraph::algo::kosaraju_scc;

use super::game::Arena;
use super::worths::{self, Layer};
use super::{Choice, Evaluator};
use crate::chain::{self, State};
use crate::digraph::digraph;
use crate::rational::{self, Rational};

pub struct Means<'a> {
    arena: &'a Arena<'a>,
    chain: Classes,
    /// The gain, the bias and perhaps the next term.
    layers: Vec<Layer>,
    claim: Reservation,
}

impl<'a> Means<'a> {
    pub fn new(arena: &'a Arena<'a>) -> Self {
        Self { arena, chain: Classes::default(), layers: Vec::new(), claim: Reservation::default() }
    }

    /// The gains and the biases.
    pub fn into_terms(self) -> [Vec<Rational>; 2] {
        let mut terms = self.layers.into_iter().map(Layer::into_values);
        [(); 2].map(|()| terms.next().unwrap_or_default())
    }

    fn push(&mut self, values: Vec<Rational>, discount: Option<Rational>) -> Result<()> {
        self.layers.push(Layer::new(values, discount));
        let digits = self.layers.iter().flat_map(Layer::values).map(rational::heap_bytes);
        self.claim.resize(digits.sum(), self.arena.budget)
    }
}

impl Evaluator for Means<'_> {
    fn evaluate(&mut self, strategy: &[Choice]) -> Result<()> {
        let Arena { game, budget, .. } = *self.arena;
        let (mut steps, mut incomes) = (Vec::new(), Vec::new());
        for (vertex, choice) in game.iter().zip(strategy) {
            let step =
                |(edge, chance): (usize, &Rational)| (vertex.to[edge] as usize, chance.clone());
            steps.push(vertex.steps(choice).map(step).collect());
            incomes.push(if vertex.to.is_empty() { Rational::ZERO } else { vertex.income(choice) });
        }
        self.chain = Classes::new(steps);
        self.layers.clear();
        let [gains, biases] = self.chain.split(&incomes, budget)?;
        self.push(gains, None)?;
        self.push(biases, Some(Rational::ONE))
    }

    fn better(&self, at: usize, current: &Choice) -> Result<Option<Choice>> {
        worths::better(&self.layers, &self.arena.game[at], current, self.arena.budget)
    }

    fn refine(&mut self) -> Result<bool> {
        let losses = Vec::from_iter(self.layers[1].values().iter().map(|bias| -bias));
        let [_, next] = self.chain.split(&losses, self.arena.budget)?;
        self.push(next, None).map(|()| true)
    }
}

/// A chain that is cut off on arrival at one root in each closed class. An end is such a class.
#[derive(Default)]
struct Classes {
    steps: Vec<Vec<(usize, Rational)>>,
    is_root: Vec<bool>,
}

impl Classes {
    fn new(steps: Vec<Vec<(usize, Rational)>>) -> Self {
        let graph = digraph(steps.iter().map(|steps| steps.iter().map(|&(to, _)| to)));
        let (mut class, mut is_root) = (vec![None; steps.len()], vec![false; steps.len()]);
        for members in kosaraju_scc(&graph) {
            members.iter().for_each(|member| class[member.index()] = Some(members[0]));
            let mut exits = members.iter().flat_map(|member| &steps[member.index()]);
            is_root[members[0].index()] = exits.all(|&(to, _)| class[to] == Some(members[0]));
        }
        Self { steps, is_root }
    }

    /// The long-run mean of `incomes` from each state, and the total by which they exceed it. With
    /// only one class the totals are all off by one constant, which no comparison sees.
    fn split(&self, incomes: &[Rational], budget: &Budget) -> Result<[Vec<Rational>; 2]> {
        let trips = self.trips(incomes, budget)?;
        let means = self.means(&trips, budget)?;
        if self.roots().count() == 1 {
            let excess = |[total, length]: &[Rational; 2]| {
                budget.spend(4 * rational::steps(total)).map(|()| total - length * &means[0])
            };
            let excesses = trips.iter().map(excess).collect::<Result<_>>()?;
            return Ok([means, excesses]);
        }
        let less = |a: &[Rational], b: &[Rational]| -> Result<Vec<_>> {
            a.iter().zip(b).map(|(a, b)| budget.spend(rational::steps(a)).map(|()| a - b)).collect()
        };
        let gaps = less(incomes, &means)?;
        let totals = self.until_root(|at| [gaps[at].clone()], budget)?.into_flattened();
        let offsets = self.means(&self.trips(&totals, budget)?, budget)?;
        Ok([means, less(&totals, &offsets)?])
    }

    /// The income and the length of the way to the next root.
    fn trips(&self, incomes: &[Rational], budget: &Budget) -> Result<Vec<[Rational; 2]>> {
        self.until_root(|at| [incomes[at].clone(), Rational::ONE], budget)
    }

    /// A class has the mean of a round trip, and any other state the average of the classes ahead.
    fn means(&self, trips: &[[Rational; 2]], budget: &Budget) -> Result<Vec<Rational>> {
        let mut means = vec![Rational::ZERO; trips.len()];
        self.roots().for_each(|root| means[root] = &trips[root][0] / &trips[root][1]);
        if let [only] = Vec::from_iter(self.roots())[..] {
            return Ok(vec![means[only].clone(); trips.len()]);
        }
        let arrival = |at: usize| {
            let terms = self.steps[at].iter().map(|(to, chance)| chance * &means[*to]);
            [terms.fold(Rational::ZERO, |sum, term| sum + term)]
        };
        Ok(self.until_root(arrival, budget)?.into_flattened())
    }

    fn roots(&self) -> impl Iterator<Item = usize> {
        (0..self.steps.len()).filter(|&at| self.is_root[at])
    }

    fn until_root<const R: usize>(
        &self,
        rewards: impl Fn(usize) -> [Rational; R],
        budget: &Budget,
    ) -> Result<Vec<[Rational; R]>> {
        let state = |at: usize| State {
            rewards: rewards(at),
            steps: self.steps[at].iter().filter(|&&(to, _)| !self.is_root[to]).cloned().collect(),
        };
        chain::unchecked_totals(&Vec::from_iter((0..self.steps.len()).map(state)), budget)
    }
}
