//! Races to clear tokens from bins that are drawn at random.

use std::collections::BTreeMap;

use dashu_base::BitTest;
use dashu_int::UBig;
use grundy_core::{Budget, BudgetedVec, Reservation, Result};
use grundy_exact::rational::{Rational, lcm, ratio};

/// By who has finished: only the first player, only the second, or both at once.
pub type Ends<T> = [T; 3];

/// A state says how often each bin was drawn, as far as that matters to anyone, in mixed radix.
pub struct Clearing<'a> {
    weights: &'a [u64],
    allocations: &'a [&'a [usize]],
    /// The most tokens in each bin.
    depths: Vec<usize>,
}

impl<'a> Clearing<'a> {
    /// One allocation or two, of which none is empty.
    pub fn new(weights: &'a [u64], allocations: &'a [&'a [usize]]) -> Self {
        let depth = |bin: usize| allocations.iter().map(|own| own[bin]).max().unwrap_or(0);
        Self { weights, allocations, depths: (0..weights.len()).map(depth).collect() }
    }

    pub fn states(&self) -> f64 {
        self.depths.iter().map(|&depth| depth as f64 + 1.0).product()
    }

    /// Lists each draw that removes a token, as its weight and the next state or the end.
    fn draws(&self, state: usize, found: &mut Vec<(u64, Result<usize, usize>)>) {
        let (mut place, mut left) = (1, [0; 2]);
        for (bin, depth) in self.depths.iter().enumerate() {
            for (left, own) in left.iter_mut().zip(self.allocations) {
                *left += own[bin].saturating_sub(state / place % (depth + 1));
            }
            place *= depth + 1;
        }
        found.clear();
        place = 1;
        for (bin, &depth) in self.depths.iter().enumerate() {
            let drawn = state / place % (depth + 1);
            if drawn < depth {
                let ends =
                    |player: usize| left[player] == 1 && self.allocations[player][bin] > drawn;
                let next = match (ends(0), ends(1)) {
                    (false, false) => Ok(state + place),
                    (first, second) => Err(usize::from(second) + usize::from(first && second)),
                };
                found.push((self.weights[bin], next));
            }
            place *= depth + 1;
        }
    }

    /// The chance of each end, and the mean number of draws.
    ///
    /// Misses are skipped, so each draw leads to the next layer of states. A layer's chances share
    /// one denominator, and no fraction is reduced before the end.
    pub fn odds(&self, budget: &Budget) -> Result<(Ends<Rational>, Rational)> {
        let (total, mut found) = (self.weights.iter().sum::<u64>(), Vec::new());
        let (mut ends, mut length, mut scale) = (Ends::<UBig>::default(), UBig::ZERO, UBig::ONE);
        let (mut layer, mut claim) = (BTreeMap::from([(0, UBig::ONE)]), Reservation::default());
        while !layer.is_empty() {
            let hits = Vec::from_iter(layer.keys().map(|&state| {
                self.draws(state, &mut found);
                found.iter().map(|(weight, _)| weight).sum::<u64>()
            }));
            let growth = lcm(hits.iter().map(|&hit| hit.into()));
            ends.iter_mut().chain([&mut length, &mut scale]).for_each(|sum| *sum *= &growth);
            let bytes = 64 + scale.bit_len() / 8;
            claim.resize(bytes.saturating_mul(3 * layer.len()), budget)?;
            for ((state, mass), hit) in std::mem::take(&mut layer).into_iter().zip(hits) {
                budget.spend((bytes * self.weights.len()) as u64)?;
                let unit = mass * (&growth / hit);
                length += &unit * total;
                self.draws(state, &mut found);
                for &(weight, next) in &found {
                    *next.map_or_else(|end| &mut ends[end], |to| layer.entry(to).or_default()) +=
                        &unit * weight;
                }
            }
        }
        Ok((ends.map(|ways| ratio(ways, scale.clone())), ratio(length, scale)))
    }

    /// For draw 1, 2, 3, ..., the chance of each end just then.
    pub fn endings(&self, budget: &Budget) -> Result<impl FnMut() -> Result<Ends<f64>>> {
        let (total, mut found) = (self.weights.iter().sum::<u64>() as f64, Vec::new());
        let mut masses = BudgetedVec::filled(0.0, self.states() as usize, budget)?;
        masses[0] = 1.0;
        Ok(move || {
            let mut ends = [0.0; 3];
            // Mass only moves up, so from the top down none moves twice.
            for state in (0..masses.len()).rev() {
                let mass = masses[state];
                budget.spend(1)?;
                if mass < 1e-30 {
                    continue;
                }
                self.draws(state, &mut found);
                for &(weight, next) in &found {
                    let moved = mass * weight as f64 / total;
                    masses[state] -= moved;
                    *next.map_or_else(|end| &mut ends[end], |to| &mut masses[to]) += moved;
                }
            }
            Ok(ends)
        })
    }
}
