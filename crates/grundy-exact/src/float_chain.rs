//! Absorbing Markov chains in floats, for guesses that are then checked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_core::{Budget, Reservation, Result};

/// A term of an equation and its entry among the users, with room to grow.
const BYTES_A_TERM: usize = 2 * (size_of::<(usize, f64)>() + size_of::<usize>());

/// x = constant + the sum of weight × x over `terms`. The weights and `leak` add up to 1.
#[derive(Default)]
pub struct FloatEquation {
    pub constant: f64,
    pub leak: f64,
    pub terms: Vec<(usize, f64)>,
}

/// Sparse elimination in Markowitz's order. The chance of leaving a state is found by adding, and
/// never as 1 less that of staying, so a leak of 10^-9 keeps all its digits (Grassmann, Taksar and
/// Heyman). A state that is never left counts for nothing.
pub fn totals(mut equations: Vec<FloatEquation>, budget: &Budget) -> Result<Vec<f64>> {
    let count = equations.len();
    let mut users = vec![Vec::new(); count];
    for (at, equation) in equations.iter().enumerate() {
        equation.terms.iter().for_each(|&(to, _)| users[to].push(at));
    }
    let mut uses = Vec::from_iter(users.iter().map(Vec::len));
    let fills = (0..count).map(|at| Reverse((uses[at] * equations[at].terms.len(), at)));
    let mut queue = BinaryHeap::from_iter(fills);
    let (mut is_done, mut order) = (vec![false; count], Vec::with_capacity(count));
    let (mut slots, mut claim, mut added) = (vec![0; count], Reservation::default(), 0);
    while let Some(Reverse((fill, at))) = queue.pop() {
        if is_done[at] {
            continue;
        } else if fill < uses[at] * equations[at].terms.len() {
            queue.push(Reverse((uses[at] * equations[at].terms.len(), at)));
            continue;
        }
        is_done[at] = true;
        let source = std::mem::take(&mut equations[at]).isolated(at);
        budget.spend(8 + fill as u64)?;
        for user in std::mem::take(&mut users[at]).into_iter().filter(|&user| !is_done[user]) {
            let target = &mut equations[user];
            budget.spend(target.terms.len() as u64)?;
            let weight: f64 = target.terms.extract_if(.., |term| term.0 == at).map(|t| t.1).sum();
            target.constant += weight * source.constant;
            target.leak += weight * source.leak;
            target.terms.iter().enumerate().for_each(|(slot, &(to, _))| slots[to] = slot);
            for &(to, part) in &source.terms {
                match target.terms.get_mut(slots[to]).filter(|term| term.0 == to) {
                    Some(term) => term.1 += weight * part,
                    None => {
                        slots[to] = target.terms.len();
                        target.terms.push((to, weight * part));
                        users[to].push(user);
                        uses[to] += 1;
                        added += 1;
                    }
                }
            }
            if source.terms.is_empty() {
                queue.push(Reverse((uses[user] * target.terms.len(), user)));
            }
        }
        for &(to, _) in &source.terms {
            uses[to] -= 1;
            queue.extend((uses[to] == 0).then_some(Reverse((0, to))));
        }
        if fill > 1 {
            claim.resize(BYTES_A_TERM * added, budget)?;
        }
        order.push((at, source));
    }
    let mut values = vec![0.0; count];
    for (at, FloatEquation { constant, terms, .. }) in order.into_iter().rev() {
        values[at] = terms.iter().fold(constant, |sum, &(to, weight)| sum + weight * values[to]);
    }
    Ok(values)
}

impl FloatEquation {
    /// The same without its own unknown, `at`.
    fn isolated(mut self, at: usize) -> Self {
        self.terms.retain(|&(to, _)| to != at);
        let leaving = self.terms.iter().fold(self.leak, |sum, term| sum + term.1);
        if leaving == 0.0 {
            return Self { leak: 1.0, ..Self::default() };
        }
        self.terms.iter_mut().for_each(|term| term.1 /= leaving);
        Self { constant: self.constant / leaving, leak: self.leak / leaving, terms: self.terms }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tiny_leak_keeps_its_digits() {
        let (mut rng, leak) = (fastrand::Rng::with_seed(1), 1e-13);
        let equation = |_| {
            let terms = (0..3).map(|_| (rng.usize(..50), (1.0 - leak) / 3.0)).collect();
            FloatEquation { constant: 1.0, leak, terms }
        };
        let lengths = totals((0..50).map(equation).collect(), &Budget::new()).unwrap();
        assert!(lengths.iter().all(|length| (length * leak - 1.0).abs() < 1e-13));
    }
}
