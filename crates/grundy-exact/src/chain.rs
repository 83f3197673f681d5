//! Absorbing Markov chains, solved exactly, one strong component at a time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use fixedbitset::FixedBitSet;
use grundy_core::{Budget, Reservation, Result, refuse};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::NodeIndex;

use crate::check;
use crate::digraph::{digraph, unconnected};
use crate::lifting::{Factored, MOST_UNKNOWNS};
use crate::profile::visits_in_one_play;
use crate::rational::{self, Rational, Total};

/// About what one step of the chain costs in the lists and maps below, besides its digits.
const BYTES_A_STEP: usize = 192;

/// Once every elimination would add this many terms, the remaining unknowns are found by lifting.
const DENSE_FILL: usize = 64;

/// Where a state leads, with which chance.
pub type Steps = Vec<(usize, Rational)>;

/// One state: what it pays on each visit, and where it goes next with which chance. Chances that
/// add up to less than 1 leave the rest for ending there.
#[derive(Clone, Debug)]
pub struct State<const REWARDS: usize> {
    /// One amount for each total that is kept.
    pub rewards: [Rational; REWARDS],
    /// The next states. One may come twice.
    pub steps: Steps,
}

/// The expected total of each reward from each state. A state from which the chain can never end
/// counts for nothing, so the chance of never ending shows as 1 less the chances of all the ends.
pub fn expected_totals<const R: usize>(
    states: &[State<R>],
    budget: &Budget,
) -> Result<Vec<[Rational; R]>> {
    check::chain(states.iter().map(|state| &state.steps))?;
    unchecked_totals(states, budget)
}

/// The same for a chain that is known to be sound, or for its transpose.
pub(crate) fn unchecked_totals<const R: usize>(
    states: &[State<R>],
    budget: &Budget,
) -> Result<Vec<[Rational; R]>> {
    let steps: usize = states.iter().map(|state| state.steps.len()).sum();
    let mut bytes = 24 * steps + (64 + size_of::<[Rational; R]>()) * states.len();
    let mut claim = budget.reserve(bytes)?;
    let graph = digraph(states.iter().map(|state| {
        state.steps.iter().filter(|(_, chance)| !chance.is_zero()).map(|&(to, _)| to)
    }));
    let mut totals = vec![[Rational::ZERO; R]; states.len()];
    // Components come with the later ones first, so every step out of one meets a known total.
    for (done, component) in kosaraju_scc(&graph).into_iter().enumerate() {
        budget.report_progress(done as u64, states.len() as u64);
        let members: Vec<usize> = component.into_iter().map(NodeIndex::index).collect();
        let solved = match (&members[..], &states[members[0]]) {
            // A single step on needs no common divisor of two long numbers.
            (&[own], State { rewards, steps }) if steps.len() == 1 && steps[0].0 != own => {
                let (later, chance) = (&totals[steps[0].0], &steps[0].1);
                budget.spend(
                    later.iter().map(|own| 8 + rational::heap_bytes(own) as u64 / 4).sum(),
                )?;
                vec![std::array::from_fn(|at| &rewards[at] + chance * &later[at])]
            }
            _ => System::of(&members, states, &totals, budget)?.solve(budget)?,
        };
        for (state, total) in members.into_iter().zip(solved) {
            bytes += total.iter().map(rational::heap_bytes).sum::<usize>();
            totals[state] = total;
        }
        claim.resize(bytes, budget)?;
    }
    Ok(totals)
}

/// How often each state is visited on average, if the chain starts in each with the weight in
/// `start`. States among which it would stay for ever are given 0.
pub fn expected_visits(
    steps: &[Steps],
    start: &[Rational],
    budget: &Budget,
) -> Result<Vec<Rational>> {
    check::chain(steps.iter())?;
    check::length(start, steps.len(), "starting weights")?;
    let count: usize = steps.iter().map(Vec::len).sum();
    let _claim = budget.reserve(2 * size_of::<(usize, Rational)>() * (count + steps.len()))?;
    // Visits obey the same equations as totals, with every step reversed.
    let state = |weight: &Rational| State { rewards: [weight.clone()], steps: Vec::new() };
    let mut reversed = Vec::from_iter(start.iter().map(state));
    for (from, steps) in steps.iter().enumerate() {
        steps.iter().for_each(|(to, chance)| reversed[*to].steps.push((from, chance.clone())));
    }
    Ok(unchecked_totals(&reversed, budget)?.into_flattened())
}

/// The stationary distribution of a chain that never ends, and in which every state can reach
/// every other. It is in proportion to the visits between two returns to the first state.
pub fn stationary(steps: &[Steps], budget: &Budget) -> Result<Vec<Rational>> {
    check::chain(steps.iter())?;
    if let Some((from, to)) = unconnected(&successors(steps)) {
        refuse!("state {from} cannot reach state {to}, but the chain must be irreducible");
    }
    for (at, own) in steps.iter().enumerate() {
        if !check::total_chance(own.iter().map(|(_, chance)| chance))?.is_one() {
            refuse!("the chain may end at state {at}, so it has no stationary distribution");
        }
    }
    let until_return = |steps: &Steps| steps.iter().filter(|(to, _)| *to != 0).cloned().collect();
    let visits = visits_in_one_play(&Vec::from_iter(steps.iter().map(until_return)), 0, budget)?;
    let total = rational::sum(&visits, budget)?;
    let share = |visits| budget.spend(rational::steps(&total)).map(|()| visits / &total);
    visits.into_iter().map(share).collect()
}

/// The graph of the steps that have a chance.
pub(crate) fn successors(steps: &[Steps]) -> Vec<Vec<u32>> {
    let possible = |(to, chance): &(usize, Rational)| (!chance.is_zero()).then_some(*to as u32);
    steps.iter().map(|own| own.iter().filter_map(possible).collect()).collect()
}

/// x = constant + the sum of weight × x over `terms`.
struct Equation<const R: usize> {
    constant: [Rational; R],
    terms: BTreeMap<usize, Rational>,
}

/// The equations of one component, numbered from 0.
struct System<const R: usize> {
    equations: Vec<Equation<R>>,
    /// For each unknown, the other equations that still have it.
    users: Vec<BTreeSet<usize>>,
}

impl<const R: usize> System<R> {
    fn of(
        members: &[usize],
        states: &[State<R>],
        totals: &[[Rational; R]],
        budget: &Budget,
    ) -> Result<Self> {
        let numbers: BTreeMap<usize, usize> = members.iter().copied().zip(0..).collect();
        let mut system =
            Self { equations: Vec::new(), users: vec![BTreeSet::new(); members.len()] };
        for (number, &member) in members.iter().enumerate() {
            let (mut sums, mut terms) = ([(); R].map(|()| Total::default()), BTreeMap::new());
            for (sum, reward) in sums.iter_mut().zip(&states[member].rewards) {
                sum.add(reward, budget)?;
            }
            for (to, chance) in &states[member].steps {
                if let Some(&unknown) = numbers.get(to) {
                    *terms.entry(unknown).or_default() += chance;
                    system.users[unknown].insert(number);
                    continue;
                }
                for (sum, total) in sums.iter_mut().zip(&totals[*to]) {
                    sum.add(&(chance * total), budget)?;
                }
            }
            system.equations.push(Equation { constant: sums.map(|sum| sum.over(1u8)), terms });
        }
        Ok(system)
    }

    /// Markowitz's measure of how many terms eliminating an unknown can add.
    fn fill(&self, unknown: usize) -> usize {
        self.users[unknown].len() * self.equations[unknown].terms.len()
    }

    fn solve(mut self, budget: &Budget) -> Result<Vec<[Rational; R]>> {
        let count = self.equations.len();
        let mut solution = vec![[Rational::ZERO; R]; count];
        let mut queue: BinaryHeap<_> = (0..count).map(|at| Reverse((self.fill(at), at))).collect();
        let (mut order, mut claim, mut bytes) = (Vec::new(), Reservation::default(), 0);
        let mut may_lift = true;
        while let Some(Reverse((fill, unknown))) = queue.pop() {
            if fill < self.fill(unknown) {
                queue.push(Reverse((self.fill(unknown), unknown)));
                continue;
            }
            if may_lift && self.fill(unknown) >= DENSE_FILL && queue.len() < MOST_UNKNOWNS {
                let core = queue.iter().map(|&Reverse((_, other))| other).chain([unknown]);
                if self.lift(core.collect(), &mut solution, budget)? {
                    break;
                }
                may_lift = false;
            }
            if !self.isolate(unknown) {
                return Ok(solution);
            }
            for user in std::mem::take(&mut self.users[unknown]) {
                let before = self.equations[user].bytes();
                self.substitute(unknown, user, budget)?;
                bytes = (bytes + self.equations[user].bytes()).saturating_sub(before);
                claim.resize(bytes, budget)?;
            }
            order.push(unknown);
        }
        for unknown in order.into_iter().rev() {
            let Equation { constant, terms } = &self.equations[unknown];
            for reward in 0..R {
                let mut sum = Total::default();
                sum.add(&constant[reward], budget)?;
                for (&other, weight) in terms {
                    sum.add(&(weight * &solution[other][reward]), budget)?;
                }
                solution[unknown][reward] = sum.over(1u8);
                bytes += rational::heap_bytes(&solution[unknown][reward]);
                claim.resize(bytes, budget)?;
            }
        }
        Ok(solution)
    }

    /// Solves the equations of `core`, which have no other unknowns; false if lifting declines them,
    /// as it does if the chain never leaves.
    fn lift(
        &self,
        core: Vec<usize>,
        solution: &mut [[Rational; R]],
        budget: &Budget,
    ) -> Result<bool> {
        let core = self.sparse_order(core, budget)?;
        let numbers: BTreeMap<usize, usize> = core.iter().copied().zip(0..).collect();
        let row = |unknown: &usize| {
            let terms = self.equations[*unknown].terms.iter();
            let terms = terms.map(|(other, weight)| (numbers[other], -weight));
            terms.chain([(numbers[unknown], Rational::ONE)]).collect()
        };
        let Some(factored) = Factored::new(&Vec::from_iter(core.iter().map(row)), budget)? else {
            return Ok(false);
        };
        let sides: [Vec<_>; R] = std::array::from_fn(|reward| {
            core.iter().map(|&at| &self.equations[at].constant[reward]).collect()
        });
        for (reward, sides) in sides.into_iter().enumerate() {
            for (&unknown, total) in core.iter().zip(factored.solve(&sides, budget)?) {
                solution[unknown][reward] = total;
            }
        }
        Ok(true)
    }

    /// An order of elimination that adds few terms: always the unknown with the fewest neighbours.
    fn sparse_order(&self, mut core: Vec<usize>, budget: &Budget) -> Result<Vec<usize>> {
        core.sort_unstable();
        let count = core.len();
        let _claim = budget.reserve(count * (count / 8 + 64))?;
        let neighbours = |&unknown: &usize| {
            let all = self.equations[unknown].terms.keys().chain(&self.users[unknown]);
            let mut set = FixedBitSet::with_capacity(count);
            set.extend(all.chain([&unknown]).filter_map(|other| core.binary_search(other).ok()));
            set
        };
        let mut near = Vec::from_iter(core.iter().map(neighbours));
        let mut degrees = Vec::from_iter(near.iter().map(|set| Some(set.count_ones(..))));
        let mut order = Vec::new();
        while let Some((degree, at)) = (0..count).filter_map(|at| Some((degrees[at]?, at))).min() {
            budget.spend((count + degree * count / 64) as u64)?;
            let own = std::mem::take(&mut near[at]);
            for other in own.ones().filter(|&other| other != at) {
                near[other].union_with(&own);
                near[other].remove(at);
                degrees[other] = Some(near[other].count_ones(..));
            }
            degrees[at] = None;
            order.push(core[at]);
        }
        Ok(order)
    }

    /// Takes an unknown out of its own equation; false if the chain never leaves the component.
    fn isolate(&mut self, unknown: usize) -> bool {
        let Equation { constant, terms } = &mut self.equations[unknown];
        terms.keys().for_each(|&other| _ = self.users[other].remove(&unknown));
        let Some(staying) = terms.remove(&unknown) else { return true };
        let leaving = Rational::ONE - staying;
        if !leaving.is_zero() {
            constant.iter_mut().chain(terms.values_mut()).for_each(|part| *part /= &leaving);
        }
        !leaving.is_zero()
    }

    fn substitute(&mut self, unknown: usize, user: usize, budget: &Budget) -> Result<()> {
        let [source, target] =
            self.equations.get_disjoint_mut([unknown, user]).expect("it was isolated");
        let weight = target.terms.remove(&unknown).unwrap_or_default();
        for (own, part) in target.constant.iter_mut().zip(&source.constant) {
            *own += &weight * part;
        }
        for (&other, part) in &source.terms {
            budget.spend(2 * rational::steps(part))?;
            *target.terms.entry(other).or_default() += &weight * part;
            self.users[other].insert(user);
        }
        Ok(())
    }
}

impl<const R: usize> Equation<R> {
    fn bytes(&self) -> usize {
        let digits = self.constant.iter().chain(self.terms.values()).map(rational::heap_bytes);
        digits.sum::<usize>() + BYTES_A_STEP * self.terms.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rational::ratio;

    #[test]
    fn the_gamblers_ruin_has_its_classical_odds_and_length() {
        let state = |k: usize| State {
            rewards: [u8::from(k == 500).into(), u8::from(!k.is_multiple_of(500)).into()],
            steps: Vec::from_iter(
                (!k.is_multiple_of(500))
                    .then(|| [k - 1, k + 1].map(|to| (to, ratio(1, 2u8))))
                    .into_iter()
                    .flatten(),
            ),
        };
        let totals =
            expected_totals(&Vec::from_iter((0..=500).map(state)), &Budget::new()).unwrap();
        for (k, total) in totals.into_iter().enumerate() {
            assert_eq!(total, [ratio(k, 500u32), (k * (500 - k)).into()]);
        }
    }

    #[test]
    fn the_totals_of_random_chains_obey_their_equations() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let count = rng.usize(1..12);
            let state = |_| State {
                rewards: [rng.i8(..).into()],
                steps: (0..rng.usize(0..4))
                    .map(|_| (rng.usize(..count), ratio(rng.u8(..3), 7u8)))
                    .collect(),
            };
            let states = Vec::from_iter((0..count).map(state));
            let totals = expected_totals(&states, &Budget::new()).unwrap();
            for (State { rewards: [reward], steps }, [total]) in states.into_iter().zip(&totals) {
                let next = steps.into_iter().map(|(to, chance)| chance * &totals[to][0]);
                assert_eq!(&next.fold(reward, |sum, term| sum + term), total);
            }
        }
    }

    #[test]
    fn a_dense_chain_obeys_its_equations_unless_it_is_a_trap() {
        let mut rng = fastrand::Rng::with_seed(2);
        for (count, parts) in [(20, 13u8), (80, 13), (20, 12)] {
            let state = |_| State {
                rewards: [ratio(rng.i8(..), rng.u8(1..)), Rational::ONE],
                steps: (0..12).map(|_| (rng.usize(..count), ratio(1, parts))).collect(),
            };
            let states = Vec::from_iter((0..count).map(state));
            let totals = expected_totals(&states, &Budget::new()).unwrap();
            for (State { rewards: [reward, _], steps }, total) in states.into_iter().zip(&totals) {
                let next = steps.into_iter().map(|(to, chance)| chance * &totals[to][0]);
                let expected = [next.fold(reward, |sum, term| sum + term), 13.into()];
                assert_eq!(*total, if parts == 13 { expected } else { Default::default() });
            }
        }
    }

    #[test]
    fn a_trap_counts_for_nothing() {
        let state = |steps: &[(usize, u8)]| State {
            rewards: [Rational::ONE],
            steps: steps.iter().map(|&(to, halves)| (to, ratio(halves, 2u8))).collect(),
        };
        let states = [state(&[(1, 1), (3, 1)]), state(&[(2, 2)]), state(&[(1, 2)]), state(&[])];
        let totals = expected_totals(&states, &Budget::new()).unwrap().concat();
        assert_eq!(totals, [ratio(3, 2u8), Rational::ZERO, Rational::ZERO, Rational::ONE]);
    }
}
