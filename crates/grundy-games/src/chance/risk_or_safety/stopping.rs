//! When to stop tossing in a race for points, where tails loses those of the turn.

use grundy_core::{Budget, Reservation, Result};
use grundy_exact::rational::{self, Rational, to_float};

/// A choice that floats put this far behind the best is worse in exact numbers too.
const FLOAT_MARGIN: f64 = 1e-12;

/// An exact chance with the nearest float.
#[derive(Clone, Default)]
struct Chance(Rational, f64);

impl From<Rational> for Chance {
    fn from(exact: Rational) -> Self {
        let float = to_float(&exact);
        Self(exact, float)
    }
}

/// Best play for all needs up to a size. Tables are by the mover's need, and then the other's.
pub struct BestPlay {
    /// The chance of k heads running.
    runs: Vec<Chance>,
    /// The mover's chance to lose, at the start of a turn.
    losses: Vec<Vec<Chance>>,
    /// How many heads to go for; the fewest, if several numbers are best.
    pub heads: Vec<Vec<usize>>,
    claim: Reservation,
}

/// The x with x = a + (1 - p) y and y = b + (1 - q) x.
fn cycle((a, p): (&Rational, &Rational), (b, q): (&Rational, &Rational)) -> Rational {
    (a + (Rational::ONE - p) * b) / (p + q - p * q)
}

/// The pairs of needs `mover >= other`, each after all that it can lead to.
fn pairs(size: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=size).flat_map(|mover| (1..=mover).map(move |other| (mover, other)))
}

impl BestPlay {
    pub fn new(size: usize, heads: &Rational, budget: &Budget) -> Result<Self> {
        let runs = std::iter::successors(Some(Rational::ONE), |run| Some(run * heads));
        let mut play = Self {
            runs: runs.take(size + 1).map(Chance::from).collect(),
            losses: vec![vec![Rational::ONE.into(); size + 1]; size + 1],
            heads: vec![vec![1; size + 1]; size + 1],
            claim: Reservation::default(),
        };
        let mut bytes = 0;
        for (i, j) in pairs(size) {
            budget.report_progress(i as u64, size as u64);
            play.settle(i, j, budget)?;
            // The lengths, which are about as long, are claimed with the chances.
            bytes += 4 * (size_of::<Chance>() + rational::heap_bytes(&play.losses[i][j].0));
            play.claim.resize(bytes, budget)?;
        }
        Ok(play)
    }

    /// Strategy iteration on the two positions that tails leads between. The second player's choice
    /// is improved to the end before the first's is, so the iteration cannot cycle.
    fn settle(&mut self, i: usize, j: usize, budget: &Budget) -> Result<()> {
        let (mut k, mut l) = (self.heads[i - 1][j], self.heads[j][i - 1].min(j));
        loop {
            let (p, q) = (&self.runs[k].0, &self.runs[l].0);
            // The first player's chances by way of each player's run of heads.
            let by_own = p * &self.losses[j][i - k].0;
            let by_other = q * (Rational::ONE - &self.losses[i][j - l].0);
            let win = cycle((&by_own, p), (&by_other, q));
            budget.spend(20 * rational::steps(&win))?;
            let other_loss = Chance::from(by_other + (Rational::ONE - q) * &win);
            let loss = Chance::from(Rational::ONE - win);
            let reply = self.best_run(j, i, 0, &loss).0;
            if reply != l {
                l = reply;
                continue;
            }
            let own = self.best_run(i, j, 0, &other_loss).0;
            if own == k {
                (self.heads[i][j], self.heads[j][i]) = (k, l);
                (self.losses[i][j], self.losses[j][i]) = (loss, other_loss);
                return Ok(());
            }
            k = own;
        }
    }

    /// How many more heads to go for with `open` points, and the chance to win so, if tails leaves
    /// the chance `wiped`.
    fn best_run(
        &self,
        need: usize,
        other: usize,
        open: usize,
        wiped: &Chance,
    ) -> (usize, Rational) {
        let outcome = |k: usize| (&self.runs[k], &self.losses[other][need - open - k]);
        let rough = |k: usize| outcome(k).0.1 * (outcome(k).1.1 - wiped.1);
        let most = (1..=need - open).map(rough).fold(f64::MIN, f64::max);
        let close = (1..=need - open).filter(|&k| rough(k) >= most - FLOAT_MARGIN);
        let gains = close.rev().map(|k| (k, &outcome(k).0.0 * (&outcome(k).1.0 - &wiped.0)));
        let (k, gain) = gains.max_by(|a, b| a.1.cmp(&b.1)).expect("a point is still needed");
        (k, gain + &wiped.0)
    }

    /// The mover's chance after another toss, with best play from then on.
    pub fn tossing(&self, need: usize, other: usize, open: usize) -> Rational {
        self.best_run(need, other, open, &self.losses[other][need]).1
    }

    /// The mover's chance after saving the open points.
    pub fn stopping(&self, need: usize, other: usize, open: usize) -> Rational {
        self.losses[other][need - open].0.clone()
    }

    /// The mean number of tosses when both players need the most, and follow `heads`.
    pub fn mean_length(&self, budget: &Budget) -> Result<Rational> {
        let size = self.heads.len() - 1;
        let tails = Rational::ONE - &self.runs[1].0;
        let mut lengths = vec![vec![Rational::ZERO; size + 1]; size + 1];
        for (i, j) in pairs(size) {
            let [(a, p), (b, q)] = [(i, j), (j, i)].map(|(need, other)| {
                let k = self.heads[need][other];
                let run = &self.runs[k].0;
                ((Rational::ONE - run) / &tails + run * &lengths[other][need - k], run)
            });
            budget.spend(10 * rational::steps(&a))?;
            lengths[i][j] = cycle((&a, p), (&b, q));
            lengths[j][i] = b + (Rational::ONE - q) * &lengths[i][j];
        }
        Ok(std::mem::take(&mut lengths[size][size]))
    }
}
