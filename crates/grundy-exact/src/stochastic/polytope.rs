//! Sets of distributions that linear constraints cut out, and their best corners.

use grundy_core::{Budget, Result, refuse};

use super::Choice;
use crate::check;
use crate::rational::{self, Rational};
use crate::simplex::{self, Constraint, Maximum};

/// Distributions on some of the edges of one vertex.
#[derive(Clone, Debug, Default)]
pub struct Polytope {
    /// In rising order.
    pub edges: Vec<usize>,
    /// The least and the greatest probability of each of them.
    pub ranges: Vec<(Rational, Rational)>,
    /// With one coefficient for each of them.
    pub constraints: Vec<Constraint>,
}

/// For each aim in order of importance, the worth of every edge of the vertex.
pub type Aims = [Vec<Rational>];

/// The best distribution in any of `polytopes`, and its score.
pub fn best(
    polytopes: &[Polytope],
    aims: &Aims,
    budget: &Budget,
) -> Result<(Vec<Rational>, Choice)> {
    let mut best = (Vec::new(), Choice::None);
    for polytope in polytopes {
        let Some(chances) = polytope.corner(aims, budget)? else { continue };
        let steps = polytope.edges.iter().copied().zip(chances);
        let mix = Vec::from_iter(steps.filter(|(_, chance)| !chance.is_zero()));
        let score = score(&mix, aims, budget)?;
        if score > best.0 {
            best = (score, Choice::Mix(mix));
        }
    }
    Ok(best)
}

/// What a distribution is worth for each aim.
pub fn score(mix: &[(usize, Rational)], aims: &Aims, budget: &Budget) -> Result<Vec<Rational>> {
    let mean = |worths: &Vec<Rational>| {
        let terms = Vec::from_iter(mix.iter().map(|(edge, chance)| chance * &worths[*edge]));
        rational::sum(&terms, budget)
    };
    aims.iter().map(mean).collect()
}

impl Polytope {
    /// Whether no distribution meets the ranges and the constraints.
    pub fn is_empty(&self, budget: &Budget) -> Result<bool> {
        let count = self.edges.len();
        check::length(&self.ranges, count, "ranges")?;
        if !self.edges.is_sorted_by(|a, b| a < b) {
            refuse!("the edges of a polytope must be in rising order");
        }
        for (least, most) in &self.ranges {
            if ![&Rational::ZERO, least, most, &Rational::ONE].is_sorted() {
                refuse!("{least} to {most} is not a range of probabilities");
            }
        }
        let renumbered = Self { edges: (0..count).collect(), ..self.clone() };
        Ok(renumbered.corner(&[vec![Rational::ZERO; count]], budget)?.is_none())
    }

    fn corner(&self, aims: &Aims, budget: &Budget) -> Result<Option<Vec<Rational>>> {
        budget.spend(16 * self.edges.len() as u64)?;
        if self.constraints.is_empty() { Ok(self.fill(aims)) } else { self.program(aims, budget) }
    }

    /// With ranges alone, each edge gets its least, and the best edges get what is left.
    fn fill(&self, aims: &Aims) -> Option<Vec<Rational>> {
        let mut chances = Vec::from_iter(self.ranges.iter().map(|(least, _)| least.clone()));
        let mut left = chances.iter().fold(Rational::ONE, |left, least| left - least);
        if left < Rational::ZERO {
            return None;
        }
        let worths = |at: usize| aims.iter().map(move |worths| &worths[self.edges[at]]);
        let mut order = Vec::from_iter(0..chances.len());
        order.sort_by(|&a, &b| worths(b).cmp(worths(a)));
        for at in order {
            let more = (&self.ranges[at].1 - &chances[at]).min(left.clone());
            left -= &more;
            chances[at] += more;
        }
        left.is_zero().then_some(chances)
    }

    /// One linear program for each aim, which must keep what the earlier ones gained.
    fn program(&self, aims: &Aims, budget: &Budget) -> Result<Option<Vec<Rational>>> {
        let count = self.edges.len();
        let cells = (2 * count + self.constraints.len()) * count;
        let _claim = budget.reserve(2 * cells * size_of::<Rational>())?;
        let whole = Constraint { coefficients: vec![Rational::ONE; count], bound: Rational::ONE };
        let mut rows = [&self.constraints[..], &[whole.reversed(), whole]].concat();
        for (at, (least, most)) in self.ranges.iter().enumerate() {
            let at_most = |bound: &Rational| Constraint {
                coefficients: (0..count).map(|own| u8::from(own == at).into()).collect(),
                bound: bound.clone(),
            };
            rows.extend((!least.is_zero()).then(|| at_most(least).reversed()));
            rows.extend((!most.is_one()).then(|| at_most(most)));
        }
        let mut corner = None;
        for worths in aims {
            let coefficients = Vec::from_iter(self.edges.iter().map(|&edge| worths[edge].clone()));
            let Maximum::Optimal { value, point, .. } =
                simplex::maximise(&coefficients, &rows, budget)?
            else {
                return Ok(None);
            };
            rows.push(Constraint { coefficients, bound: value }.reversed());
            corner = Some(point);
        }
        Ok(corner)
    }
}
