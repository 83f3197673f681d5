//! The pairs of payoffs that a leaf may draw.

use grundy_core::Reservation;

use super::distribution::Ranking;
use crate::prelude::standalone::*;

const MOST_POINTS: usize = 1_000_000_000;

/// A set of points (i/N, j/N) of a grid, for i and j from 0 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    /// All of them.
    Square,
    /// Those with i + j at most N.
    Triangle,
    /// Those with i + j equal to N.
    Segment,
}

/// The pairs of payoffs, of which each leaf draws one uniformly.
#[derive(Debug)]
pub struct Feasible {
    pub(super) players: [Ranking; 2],
    /// `None` if the points were listed.
    pub(super) shape: Option<Outline>,
    _claim: Reservation,
}

impl Feasible {
    /// The listed payoffs of the first and the second player. A repeated point is the likelier.
    pub fn listed(points: &[[Rational; 2]], budget: &Budget) -> Result<Self> {
        if at_most(points.len() as Number, MOST_POINTS, "points")? == 0 {
            refuse!("there must be at least one point");
        }
        let claim = budget.reserve(size_of_val(points))?;
        let ranking = |player: usize| {
            Ranking::of(&Vec::from_iter(points.iter().map(|point| &point[player])), budget)
        };
        Ok(Self { players: [ranking(0)?, ranking(1)?], shape: None, _claim: claim })
    }

    /// The points of a shape with N equal to `grid`, in order of i and then of j.
    pub fn on_grid(shape: Outline, grid: Number, budget: &Budget) -> Result<Self> {
        if grid == 0 {
            refuse!("grid must be at least 1");
        }
        let side = at_most(grid, MOST_POINTS, "steps of a grid")? as Number + 1;
        let points = match shape {
            Outline::Square => side * side,
            Outline::Triangle => side * (side + 1) / 2,
            Outline::Segment => side,
        };
        let (points, last) = (at_most(points, MOST_POINTS, "points")?, grid as u32);
        let bytes = 8 * points as Number + 2 * side * size_of::<Rational>() as Number;
        let claim = budget.reserve(bytes.try_into().unwrap_or(usize::MAX))?;
        let (mut ranks, mut payoffs) = ([(); 2].map(|()| Vec::with_capacity(points)), Vec::new());
        for first in 0..=last {
            let seconds = match shape {
                Outline::Square => 0..last + 1,
                Outline::Triangle => 0..last - first + 1,
                Outline::Segment => last - first..last - first + 1,
            };
            budget.spend(16 + seconds.len() as u64)?;
            ranks[0].extend(seconds.clone().map(|_| first));
            ranks[1].extend(seconds);
            payoffs.push(ratio(first, last));
        }
        let [a, b] = ranks;
        let players =
            [Ranking { payoffs: payoffs.clone(), ranks: a }, Ranking { payoffs, ranks: b }];
        Ok(Self { players, shape: Some(shape), _claim: claim })
    }

    /// "3, 5".
    pub(super) fn name(&self, point: usize) -> String {
        words::joined(self.players.iter().map(|own| &own.payoffs[own.ranks[point] as usize]), ", ")
    }

    /// The points that no other betters for one player without harming the other.
    pub(super) fn efficient(&self) -> impl Iterator<Item = usize> {
        let [a, b] = &self.players;
        let pairs = || a.ranks.iter().zip(&b.ranks).map(|(&a, &b)| (a as usize, Some(b)));
        // The most that b can get while a gets at least each payoff.
        let mut most = vec![None; a.payoffs.len() + 1];
        pairs().for_each(|(a, b)| most[a] = most[a].max(b));
        (0..a.payoffs.len()).rev().for_each(|a| most[a] = most[a].max(most[a + 1]));
        let is_efficient = move |(a, b): (usize, _)| b == most[a] && b > most[a + 1];
        pairs().enumerate().filter(move |&(_, pair)| is_efficient(pair)).map(|(point, _)| point)
    }
}
