//! Follows the replicator equations, for as long as floats can.
//!
//! The equations are polynomials in the shares, so their Taylor series come from a recurrence, and
//! a step is right to the last digit of a float. What is stored is the logarithm of each share,
//! which neither leaves the simplex nor underflows near its edges.

use std::array::from_fn;

use grundy_exact::rational::{Rational, to_float};

use crate::prelude::*;

/// Each player's shares of Rock, Scissors and Paper.
pub type Mixtures = [[f64; 3]; 2];

const TERMS: usize = 16;

/// The two runs are compared after each stretch, which one takes in two steps and the other in three.
const LONGEST_STRETCH: f64 = 0.25;
/// Enough for a smooth picture.
const FEWEST_STRETCHES: f64 = 1000.0;
const STEPS_OF_A_STRETCH: u64 = 5000;

/// The second run starts this far off, and its ties differ in the last digit. That is more than the
/// input lost in becoming floats.
const NUDGE: Mixtures = [[1e-14, 0.0, -0.7e-14], [-0.4e-14, 0.9e-14, 0.0]];

/// How far the runs' logarithms may differ: a hundredth of the error that an answer may have.
const AGREEMENT: f64 = 1e-7;

pub struct Orbit {
    run: Run,
    check: Run,
    time: f64,
}

impl Orbit {
    pub fn new(ties: &[Rational; 2], start: &[[Rational; 3]; 2]) -> Self {
        // Floats keep an exact symmetry, however unstable it is, so the nudge keeps it too.
        let is_centre = start.as_flattened().iter().all(|share| *share == start[0][0]);
        let nudge = match ties[0] == ties[1] && start[0] == start[1] {
            _ if is_centre => Mixtures::default(),
            true => [NUDGE[0]; 2],
            false => NUDGE,
        };
        let logs = from_fn(|player| from_fn(|at| to_float(&start[player][at]).ln()));
        let run = Run { ties: ties.each_ref().map(to_float), logs, earned: [0.0; 2] };
        let logs = from_fn(|player| from_fn(|at| logs[player][at] + nudge[player][at]));
        let ties = run.ties.map(|tie| tie + tie.abs() * f64::EPSILON);
        Self { run, check: Run { ties, logs, ..run }, time: 0.0 }
    }

    /// Goes from the start to `time`, visiting many points on the way. Returns false if it had to
    /// stop early, because the runs parted.
    pub fn follow(
        &mut self,
        time: f64,
        budget: &Budget,
        mut visit: impl FnMut(&Self),
    ) -> Result<bool> {
        let stretches = (time / LONGEST_STRETCH).ceil().max(FEWEST_STRETCHES);
        budget.refuse_if_hopeless(
            "so long an orbit",
            stretches * STEPS_OF_A_STRETCH as f64,
            0.0,
        )?;
        let stretch = time / stretches;
        for done in 1..=stretches as u64 {
            budget.spend(STEPS_OF_A_STRETCH)?;
            budget.report_progress(done, stretches as u64);
            (0..2).for_each(|_| self.run.step(stretch / 2.0));
            (0..3).for_each(|_| self.check.step(stretch / 3.0));
            let mut pairs = self.run.logs.as_flattened().iter().zip(self.check.logs.as_flattened());
            if !pairs.all(|(own, other)| (own - other).abs() <= AGREEMENT) {
                return Ok(false);
            }
            self.time = done as f64 * stretch;
            visit(self);
        }
        Ok(true)
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn mixtures(&self) -> Mixtures {
        self.run.mixtures()
    }

    pub fn energy(&self) -> f64 {
        -self.run.logs.as_flattened().iter().sum::<f64>() / 3.0
    }

    pub fn mean_payoffs(&self) -> [f64; 2] {
        self.run.earned.map(|total| total / self.time)
    }
}

#[derive(Clone, Copy)]
struct Run {
    ties: [f64; 2],
    logs: Mixtures,
    /// The integral of each player's payoff.
    earned: [f64; 2],
}

impl Run {
    fn mixtures(&self) -> Mixtures {
        self.logs.map(|own| own.map(f64::exp))
    }

    fn step(&mut self, length: f64) {
        // Taylor terms of the shares, of each move's payoff, and of its excess over the mixture's.
        let [mut shares, mut payoffs, mut excess] = [[Mixtures::default(); TERMS + 1]; 3];
        let (mut gained, mut earned) = (Mixtures::default(), [0.0; 2]);
        shares[0] = self.mixtures();
        for term in 0..TERMS {
            let integral = length / (term + 1) as f64;
            for player in 0..2 {
                let other = shares[term][1 - player];
                payoffs[term][player] = from_fn(|at| {
                    self.ties[player] * other[at] + other[(at + 1) % 3] - other[(at + 2) % 3]
                });
                let times_share = |series: &[Mixtures], at: usize| -> f64 {
                    (0..=term).map(|k| shares[k][player][at] * series[term - k][player][at]).sum()
                };
                let mean: f64 = (0..3).map(|at| times_share(&payoffs, at)).sum();
                excess[term][player] = payoffs[term][player].map(|payoff| payoff - mean);
                shares[term + 1][player] = from_fn(|at| integral * times_share(&excess, at));
                earned[player] += integral * mean;
                for (gain, rate) in gained[player].iter_mut().zip(excess[term][player]) {
                    *gain += integral * rate;
                }
            }
        }
        for player in 0..2 {
            let logs: [f64; 3] = from_fn(|at| self.logs[player][at] + gained[player][at]);
            let drift = logs.map(f64::exp).iter().sum::<f64>().ln();
            self.logs[player] = logs.map(|log| log - drift);
            self.earned[player] += earned[player];
        }
    }
}
