//! Poorman bidding against a budget that Max does not know.

use super::Circuit;
use crate::prelude::direct::*;

/// The scan tries this many wallets, before the peaks are refined with up to `MOST_TRIED`.
const SCANNED: usize = 64;
const MOST_TRIED: usize = 1000;

/// Values closer than this need not be told apart.
const CLOSE: f64 = 1e-7;

pub struct Hidden {
    pub max: Rational,
    /// The smaller first.
    pub min: [Rational; 2],
    /// They total 1.
    pub odds: [Rational; 2],
}

/// A wallet, and what each of Min's budgets adds to its expected mean. As the wallet grows, the
/// first part rises and the second falls.
struct Trial {
    wallet: Rational,
    parts: [f64; 2],
}

impl Trial {
    fn value(&self) -> f64 {
        self.parts[0] + self.parts[1]
    }
}

impl Hidden {
    /// The biases while Min spends her first C1, and after that.
    fn biases(&self, wallet: &Rational) -> [Rational; 2] {
        let (rest, [small, large]) = (&self.max - wallet, &self.min);
        [wallet / (wallet + small), &rest / (&rest + large - small)]
    }

    fn best(&self, circuit: &Circuit, budget: &Budget) -> Result<Trial> {
        let trial = |wallet: Rational| -> Result<Trial> {
            let biases = self.biases(&wallet);
            let part = |at: usize| {
                circuit.mean(&biases[at], budget).map(|mean| to_float(&(mean * &self.odds[at])))
            };
            Ok(Trial { parts: [part(0)?, part(1)?], wallet })
        };
        let least = &self.max * &self.min[0] / &self.min[1];
        let mut trials = vec![trial(least)?, trial(self.max.clone())?];
        while let Some(gap) = most_promising(&trials) {
            if trials.len() == MOST_TRIED {
                return Err(Error::out_of_reach(
                    "the best wallet could not be found to within 1e-6",
                ));
            }
            // A short fraction near the middle keeps the exact games quick.
            let (low, high) = (&trials[gap].wallet, &trials[gap + 1].wallet);
            let margin = (high - low) * ratio(2, 5u8);
            trials.insert(gap + 1, trial(Rational::simplest_in(low + &margin, high - margin))?);
        }
        Ok(trials
            .into_iter()
            .max_by(|a, b| a.value().total_cmp(&b.value()))
            .expect("two were tried"))
    }
}

/// The gap between trials with the highest ceiling. After the scan, only one beside a peak that is
/// still steep.
fn most_promising(trials: &[Trial]) -> Option<usize> {
    let best = trials.iter().map(Trial::value).fold(f64::MIN, f64::max);
    let close = CLOSE.max(8.0 * f64::EPSILON * best.abs());
    let ceiling = |gap: usize| trials[gap + 1].parts[0] + trials[gap].parts[1];
    let is_steep_peak = |at: usize| {
        let near = &trials[at.saturating_sub(1)..trials.len().min(at + 2)];
        let drops = || near.iter().map(|other| trials[at].value() - other.value());
        drops().all(|drop| drop >= 0.0) && drops().any(|drop| drop > close)
    };
    let is_open = |&gap: &usize| {
        ceiling(gap) > best + close
            && (trials.len() < SCANNED || is_steep_peak(gap) || is_steep_peak(gap + 1))
    };
    (0..trials.len() - 1).filter(is_open).max_by(|&a, &b| ceiling(a).total_cmp(&ceiling(b)))
}

impl Direct for Hidden {
    fn solve(&self, question: Question) -> Result<Report> {
        let (circuit, budget) = (Circuit::read(question)?, question.budget);
        let mut informed = Rational::ZERO;
        for (min, odds) in self.min.iter().zip(&self.odds) {
            informed += odds * circuit.mean(&(&self.max / (&self.max + min)), budget)?;
        }
        let best = self.best(&circuit, budget)?;
        let (wallet, mut report) = (to_float(&best.wallet), Report::default());
        report.set("value", best.value()).set("informed_value", &informed).set("wallet", wallet);
        let (title, value) = (heading(question), roughly(best.value(), 6));
        report
            .prose
            .headline(format!("{title}: Max can expect a mean reward of {value} per step."));
        report.prose.say("This is a float, not an exact fraction.").gap().columns(vec![
            row("If he knew Min's budget", with_decimal(&informed)),
            row("His first wallet", roughly(wallet, 4)),
        ]);
        let stages = [("", "Until"), ("later_", "Once")].into_iter().zip(self.biases(&best.wallet));
        for ((prefix, when), bias) in stages {
            report.prose.gap().say(format!("{when} Min has spent more than {}:", self.min[0]));
            circuit.add_plan(&mut report, prefix, &circuit.plan(&bias, budget)?, budget)?;
        }
        Ok(report)
    }

    /// The moves with the first wallet.
    fn dot(&self, question: Question) -> Result<String> {
        let circuit = Circuit::read(question)?;
        let [bias, _] = self.biases(&self.best(&circuit, question.budget)?.wallet);
        circuit.drawn(&bias, question.budget)
    }

    /// The tests have only the bowtie.
    fn basis(&self, _: &Report) -> Basis {
        Basis::conjecture(2, "vertices, against recalled figures")
    }
}
