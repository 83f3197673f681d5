//! The thresholds of poorman and taxman bidding, bracketed in floats.

use grundy_core::{Budget, Error, Result};

use super::ReachabilityGame;
use crate::digraph::paths_to;
use crate::float_chain::{self, FloatEquation};

/// Thresholds are bracketed this tightly, and more so where that comes cheaply.
const WIDEST_BRACKET: f64 = 1e-9;
const NARROW_BRACKET: f64 = 1e-14;

/// Newton's method misses its equation on purpose, to land on a known side of the solution: by a
/// fixed amount and a share of the successors' spread, which is more than rounding can undo.
const OVERSHOOT: (f64, f64) = (1e-22, 2e-15);

const MOST_NEWTON_STEPS: usize = 60;
const FIRST_SWEEPS: usize = 1 << 9;
const MOST_SWEEPS: usize = 1 << 20;

impl ReachabilityGame {
    /// The thresholds when a part `tau` of each bid goes to the opponent, and how far any two of
    /// them that are truly equal may differ.
    ///
    /// The equation is monotone, and has one solution once the thresholds of 0 and 1 are fixed. So
    /// bounds can be swept towards it from both sides, and any point that the equation would only
    /// raise, or only lower, is a bound too.
    pub(super) fn bracket(&self, tau: f64, budget: &Budget) -> Result<(Vec<f64>, f64)> {
        let may_win = paths_to(&self.successors, &self.is_goal, |_, _| true);
        let is_lost = Vec::from_iter(may_win.iter().map(Option::is_none));
        let may_lose = paths_to(&self.successors, &is_lost, |_, _| true);
        let open = (0..is_lost.len()).filter(|&at| !is_lost[at] && may_lose[at].is_some());
        let equations =
            ThresholdEquations { successors: &self.successors, open: open.collect(), tau };
        let mut lower = Vec::from_iter(is_lost.iter().map(|&is| f64::from(u8::from(is))));
        let mut upper =
            Vec::from_iter(may_lose.iter().map(|way| f64::from(u8::from(way.is_some()))));
        let width = |lower: &[f64], upper: &[f64]| {
            lower.iter().zip(upper).fold(0.0, |most, (low, high)| f64::max(most, high - low))
        };
        let middle = |lower: &[f64], upper: &[f64]| {
            Vec::from_iter(lower.iter().zip(upper).map(|(low, high)| low.midpoint(*high)))
        };
        let steps: u64 = self.successors.iter().map(|to| 4 + to.len() as u64).sum();
        for sweeps in 1..=MOST_SWEEPS {
            budget.spend(4 * steps)?;
            let has_moved =
                equations.sweep(&mut lower, f64::max) | equations.sweep(&mut upper, f64::min);
            let is_pause = !has_moved || (sweeps >= FIRST_SWEEPS && sweeps.is_power_of_two());
            if is_pause && width(&lower, &upper) > WIDEST_BRACKET {
                for side in [-1.0, 1.0] {
                    let (guess, effort) =
                        (middle(&lower, &upper), 8 * steps * sweeps.max(FIRST_SWEEPS) as u64);
                    let found =
                        budget.attempt(effort, |budget| equations.bound(guess, side, budget))?;
                    let bounds = if side < 0.0 { &mut lower } else { &mut upper };
                    for (old, new) in bounds.iter_mut().zip(found.into_iter().flatten().flatten()) {
                        *old = if side < 0.0 { old.max(new) } else { old.min(new) };
                    }
                }
            }
            let width = width(&lower, &upper);
            if width <= if is_pause { WIDEST_BRACKET } else { NARROW_BRACKET } {
                return Ok((middle(&lower, &upper), width.max(NARROW_BRACKET)));
            } else if !has_moved {
                break;
            }
        }
        Err(Error::out_of_reach(
            "floats cannot bracket the thresholds of this graph to within 1e-9",
        ))
    }
}

struct ThresholdEquations<'a> {
    successors: &'a [Vec<u32>],
    /// The vertices whose thresholds lie strictly between 0 and 1.
    open: Vec<usize>,
    tau: f64,
}

impl ThresholdEquations<'_> {
    /// The equation at one vertex, made linear: its value should change by the number given, and by
    /// the weighted changes at its lowest and its highest successor. `gap` is one value less another,
    /// which keeps a small change accurate.
    fn linear(
        &self,
        at: usize,
        own: f64,
        gap: impl Fn(usize, usize) -> f64,
    ) -> (f64, [(usize, f64); 2]) {
        let first = self.successors[at][0] as usize;
        let (low, high) = self.successors[at].iter().fold((first, first), |(low, high), &to| {
            let to = to as usize;
            (if gap(to, low) < 0.0 { to } else { low }, if gap(to, high) > 0.0 { to } else { high })
        });
        let kept = 1.0 - self.tau;
        let scale = 1.0 + self.tau + kept * gap(high, low);
        let (down, up) = ((self.tau + kept * own) / scale, (1.0 - kept * own) / scale);
        (up * gap(high, at) - down * gap(at, low), [(low, down), (high, up)])
    }

    /// Forwards and backwards; true if a bound moved.
    fn sweep(&self, bounds: &mut [f64], tighter: fn(f64, f64) -> f64) -> bool {
        let mut has_moved = false;
        for &at in self.open.iter().chain(self.open.iter().rev()) {
            let (change, _) = self.linear(at, bounds[at], |a, b| bounds[a] - bounds[b]);
            let new = tighter(bounds[at], bounds[at] + change);
            has_moved |= std::mem::replace(&mut bounds[at], new) != new;
        }
        has_moved
    }

    /// A lower bound if `side` is -1 and an upper one if it is 1, by Newton's method. Each value has
    /// a second float for its later digits, as a long game multiplies the rounding by its length.
    fn bound(&self, mut values: Vec<f64>, side: f64, budget: &Budget) -> Result<Option<Vec<f64>>> {
        let (mut tails, mut best) = (vec![0.0; values.len()], None);
        for _ in 0..MOST_NEWTON_STEPS {
            let gap = |a: usize, b: usize| (values[a] - values[b]) + (tails[a] - tails[b]);
            let fixed = |_| FloatEquation { leak: 1.0, ..FloatEquation::default() };
            let (mut equations, mut is_bound) = (Vec::from_iter(values.iter().map(fixed)), true);
            for &at in &self.open {
                let (change, terms @ [(low, down), (high, up)]) = self.linear(at, values[at], gap);
                is_bound &= side * change <= 0.0;
                let constant = change + side * (OVERSHOOT.0 + OVERSHOOT.1 * gap(high, low));
                let leak = (1.0 - down - up).max(0.0);
                equations[at] = FloatEquation { constant, leak, terms: terms.into() };
            }
            if is_bound {
                best = Some(values.clone());
            }
            let changes = float_chain::totals(equations, budget)?;
            if is_bound && changes.iter().all(|change| change.abs() < WIDEST_BRACKET / 100.0) {
                break;
            }
            for &at in self.open.iter().filter(|&&at| changes[at].is_finite()) {
                let (old, more) = (values[at], tails[at] + changes[at]);
                values[at] = (old + more).clamp(0.0, 1.0);
                tails[at] = if values[at] == old + more { more - (values[at] - old) } else { 0.0 };
            }
        }
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn newton_brackets_a_path_that_sweeps_would_take_hours_over() {
        let path = (0..=6000).map(|at| if at % 6000 == 0 { vec![] } else { vec![at - 1, at + 1] });
        let game = ReachabilityGame {
            successors: path.collect(),
            is_goal: (0..=6000).map(|at| at == 0).collect(),
        };
        let thresholds = |budget: &Budget| game.bracket(0.0, budget);
        let (shares, _) = Budget::new().attempt(400_000_000, thresholds).unwrap().unwrap();
        // The two halves mirror each other.
        assert!(shares.iter().zip(shares.iter().rev()).all(|(a, b)| (a + b - 1.0).abs() < 1e-9));
    }
}
