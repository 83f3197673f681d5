//! The free-energy profile of a Markov chain: how much of its flow crosses each level of a
//! coordinate. Where little crosses, the free energy is high, and the chain has a bottleneck.

use grundy_core::{Budget, Result};

use crate::chain::{Steps, expected_visits};
use crate::check;
use crate::rational::{self, Rational, Total, to_float};

/// What a level costs besides its digits, here and in the answer that is made of it.
const BYTES_A_LEVEL: usize = 1024;

/// The stretch between two neighbouring levels of the coordinate.
#[derive(Clone, Debug, PartialEq)]
pub struct Gap {
    /// The lower level.
    pub from: Rational,
    /// The upper level.
    pub to: Rational,
    /// Half the flow along the steps that cross the gap, in either direction.
    pub cut: Rational,
    /// The same, with each step weighted by its length along the coordinate.
    pub weighted_cut: Rational,
}

impl Gap {
    /// -ln `cut`.
    pub fn free_energy(&self) -> f64 {
        // Unlike a minus sign, this never gives -0.
        0.0 - rational::ln(&self.cut)
    }
}

/// The mean number of visits to each state in one play from `start`. States from which play never
/// ends may be given none.
pub fn visits_in_one_play(steps: &[Steps], start: usize, budget: &Budget) -> Result<Vec<Rational>> {
    check::index(start, steps.len(), "state")?;
    let weights = Vec::from_iter((0..steps.len()).map(|state| u8::from(state == start).into()));
    expected_visits(steps, &weights, budget)
}

/// The gaps in rising order. The flow along a step is its chance times the weight of the state
/// that it leaves.
pub fn profile(
    steps: &[Steps],
    weights: &[Rational],
    coordinate: &[Rational],
    budget: &Budget,
) -> Result<Vec<Gap>> {
    check::chain(steps.iter())?;
    check::length(weights, steps.len(), "weights")?;
    check::length(coordinate, steps.len(), "coordinates")?;
    let used = || {
        let visited = steps.iter().enumerate().filter(|&(from, _)| !weights[from].is_zero());
        visited.flat_map(|(from, steps)| {
            let possible = steps.iter().filter(|(_, chance)| !chance.is_zero());
            possible.map(move |(to, chance)| (from, *to, chance))
        })
    };
    let mut is_met = vec![false; steps.len()];
    used().for_each(|(from, to, _)| [is_met[from], is_met[to]] = [true; 2]);
    let (levels, ranks) = levels(coordinate, &is_met, budget)?;
    let mut bytes = BYTES_A_LEVEL * levels.len();
    let mut claim = budget.reserve(bytes)?;

    // A step adds to the cuts at its lower level, and is taken off again at its upper one.
    let mut changes = Vec::from_iter(levels.iter().map(|_| <[Total; 2]>::default()));
    for (from, to, chance) in used().filter(|&(from, to, _)| ranks[from] != ranks[to]) {
        let (low, high) = (ranks[from].min(ranks[to]), ranks[from].max(ranks[to]));
        let flow = &weights[from] * chance;
        let weighted = &flow * (levels[high] - levels[low]);
        for (kind, part) in [flow, weighted].into_iter().enumerate() {
            let held = changes[low][kind].heap_bytes() + changes[high][kind].heap_bytes();
            changes[low][kind].add(&part, budget)?;
            changes[high][kind].add(&-part, budget)?;
            bytes += changes[low][kind].heap_bytes() + changes[high][kind].heap_bytes();
            bytes -= held;
        }
        claim.resize(bytes, budget)?;
    }

    let (mut gaps, mut cuts) = (Vec::new(), [Rational::ZERO; 2]);
    for (ends, changes) in levels.windows(2).zip(changes) {
        for (cut, change) in cuts.iter_mut().zip(changes) {
            *cut += change.over(2u8);
            budget.spend(2 * rational::steps(cut))?;
        }
        // Each fraction is held again as decimal digits, in the answer and in its text.
        bytes +=
            6 * cuts.iter().chain(ends.iter().copied()).map(rational::heap_bytes).sum::<usize>();
        claim.resize(bytes, budget)?;
        let [cut, weighted_cut] = cuts.clone();
        gaps.push(Gap { from: ends[0].clone(), to: ends[1].clone(), cut, weighted_cut });
    }
    Ok(gaps)
}

/// The distinct values at the states that are met, in rising order, and each such state's place.
fn levels<'a>(
    coordinate: &'a [Rational],
    is_met: &[bool],
    budget: &Budget,
) -> Result<(Vec<&'a Rational>, Vec<usize>)> {
    // Rounding keeps the order, so floats settle nearly every comparison.
    let mut order = Vec::new();
    for (state, value) in coordinate.iter().enumerate().filter(|&(state, _)| is_met[state]) {
        budget.spend(rational::steps(value))?;
        order.push((to_float(value), value, state));
    }
    order.sort_by(|a, b| a.0.total_cmp(&b.0).then_with(|| a.1.cmp(b.1)));
    let (mut levels, mut ranks) = (Vec::new(), vec![0; coordinate.len()]);
    for (_, value, state) in order {
        if levels.last() != Some(&value) {
            levels.push(value);
        }
        ranks[state] = levels.len() - 1;
    }
    Ok((levels, ranks))
}

/// The rate of passages from the lowest level to the highest, if the chain were a diffusion along
/// its coordinate: the gaps are then resistances in series. `None` if there is no gap.
pub fn model_flux(gaps: &[Gap], budget: &Budget) -> Result<Option<Rational>> {
    let mut resistance = Total::default();
    for Gap { from, to, weighted_cut, .. } in gaps {
        if weighted_cut.is_zero() {
            return Ok(Some(Rational::ZERO));
        }
        resistance.add(&((to - from) / weighted_cut), budget)?;
    }
    let resistance = resistance.over(1u8);
    Ok((!resistance.is_zero()).then(|| Rational::ONE / resistance))
}

#[cfg(test)]
mod tests {
    use dashu_base::Abs;

    use super::*;
    use crate::chain::stationary;
    use crate::rational::ratio;

    /// A ring with more steps at random, so that it is strongly connected.
    fn random_chain(rng: &mut fastrand::Rng) -> Vec<Steps> {
        let count = rng.usize(1..9);
        let steps = |from| [(from + 1) % count, rng.usize(..count), rng.usize(..count)];
        let thirds = |steps: [usize; 3]| steps.map(|to| (to, ratio(1, 3u8))).to_vec();
        (0..count).map(steps).map(thirds).collect()
    }

    #[test]
    fn a_step_leaves_the_stationary_distribution_as_it_is() {
        let (rng, budget) = (&mut fastrand::Rng::with_seed(1), &Budget::new());
        for _ in 0..50 {
            let steps = random_chain(rng);
            let shares = stationary(&steps, budget).unwrap();
            let mut after = vec![Rational::ZERO; steps.len()];
            for (share, steps) in shares.iter().zip(&steps) {
                steps.iter().for_each(|(to, chance)| after[*to] += share * chance);
            }
            assert_eq!(after, shares);
            assert_eq!(rational::sum(&shares, budget), Ok(Rational::ONE));
        }
    }

    #[test]
    fn each_cut_is_half_the_sum_over_the_steps_that_cross_it() {
        let (rng, budget) = (&mut fastrand::Rng::with_seed(2), &Budget::new());
        for _ in 0..50 {
            let steps = random_chain(rng);
            let weights = stationary(&steps, budget).unwrap();
            let places = Vec::from_iter(steps.iter().map(|_| ratio(rng.i8(-3..4), 2u8)));
            let gaps = profile(&steps, &weights, &places, budget).unwrap();
            assert_eq!(gaps.len() + 1, std::collections::BTreeSet::from_iter(&places).len());
            for gap in gaps {
                let (mut cut, mut weighted_cut) = (Rational::ZERO, Rational::ZERO);
                for (from, steps) in steps.iter().enumerate() {
                    for (to, chance) in steps {
                        if (places[from] < gap.to) != (places[*to] < gap.to) {
                            let half = &weights[from] * chance * ratio(1, 2u8);
                            weighted_cut += &half * (&places[from] - &places[*to]).abs();
                            cut += half;
                        }
                    }
                }
                assert_eq!((gap.cut, gap.weighted_cut), (cut, weighted_cut));
            }
        }
    }
}
