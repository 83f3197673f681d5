//! The cycles of pure play, on which one player at a time switches to a better move.
//!
//! Near a pair of pure moves, the *depth* -ln(share) of each unused move falls at the rate by which
//! it would pay its owner more. He switches when the depth of the cycle's next move reaches 0, and
//! the move that he leaves starts from there. So a lap is a linear map of the four depths.

use std::array::from_fn;

use crate::prelude::standalone::*;

/// The first player's result: by how many places the second's move comes after his.
type RoundResult = usize;
const TIE: RoundResult = 0;
const WIN: RoundResult = 1;
const LOSS: RoundResult = 2;

/// The depths of the moves one and two places after the first player's own, and then the second's.
pub type Depths = [Rational; 4];

const HALVINGS: usize = 60;

pub struct Cycle {
    pub name: &'static str,
    results: &'static [RoundResult],
}

pub const CYCLES: [Cycle; 5] = [
    Cycle { name: "win_loss", results: &[WIN, LOSS] },
    Cycle { name: "win_tie", results: &[WIN, TIE] },
    Cycle { name: "loss_tie", results: &[LOSS, TIE] },
    Cycle { name: "win_tie_loss", results: &[WIN, TIE, LOSS] },
    Cycle { name: "win_loss_tie", results: &[WIN, LOSS, TIE] },
];

impl Cycle {
    pub fn attracts(&self, [first, second]: &[Rational; 2]) -> bool {
        let with_ties = |u: &Rational, v: &Rational| {
            let n = |number: i32| Rational::from(number);
            let bound = (n(5) - u) * v * v + (u * u + n(10) * u + n(1)) * v
                - (n(1) - u) * (n(4) + n(5) * u);
            u + v > Rational::ZERO && u < v && bound > Rational::ZERO
        };
        match self.results {
            [WIN, LOSS] => first + second < Rational::ZERO,
            [WIN, TIE] => with_ties(first, second),
            [LOSS, TIE] => with_ties(second, first),
            _ => false,
        }
    }

    /// The depths after each switch of one lap.
    pub fn lap(&self, ties: &[Rational; 2], mut depths: Depths) -> Vec<Depths> {
        let nexts = self.results.iter().cycle().skip(1);
        let switches = self.results.iter().zip(nexts).map(|(&from, &to)| {
            depths = switch(ties, from, to, &depths);
            depths.clone()
        });
        switches.collect()
    }

    /// The image of each unit vector under a lap.
    pub fn map(&self, ties: &[Rational; 2]) -> [Depths; 4] {
        let unit = |axis: usize| from_fn(|at| u8::from(at == axis).into());
        from_fn(|axis| self.lap(ties, unit(axis)).swap_remove(self.results.len() - 1))
    }

    /// The leading eigenvalue of a lap, for a cycle that attracts.
    pub fn growth(&self, ties: &[Rational; 2]) -> f64 {
        let polynomial = characteristic(&self.map(ties));
        let (mut low, mut high) = (Rational::ONE, Rational::from(2));
        while !is_past_roots(&polynomial, &high) {
            (low, high) = (high.clone(), &high + &high);
        }
        for _ in 0..HALVINGS {
            let middle = (&low + &high) / Rational::from(2);
            match is_past_roots(&polynomial, &middle) {
                true => high = middle,
                false => low = middle,
            }
        }
        to_float(&high)
    }
}

fn switch(ties: &[Rational; 2], from: RoundResult, to: RoundResult, depths: &Depths) -> Depths {
    // What a player gets if he moves on by `offset` places.
    let payoff = |player: usize, offset: usize| match ([from, 3 - from][player] + 3 - offset) % 3 {
        TIE => ties[player].clone(),
        WIN => Rational::ONE,
        _ => Rational::NEG_ONE,
    };
    let rates: Depths = from_fn(|at| payoff(at / 2, 1 + at % 2) - payoff(at / 2, 0));
    let (mover, offset) = match from == LOSS || to == WIN {
        true => (0, (from + 3 - to) % 3),
        false => (1, (to + 3 - from) % 3),
    };
    let chosen = 2 * mover + offset - 1;
    let wait = &depths[chosen] / &rates[chosen];
    let mut next: Depths = from_fn(|at| &depths[at] - &rates[at] * &wait);
    // Seen from the new move, the old one, now at depth 0, and the third change places.
    next.swap(2 * mover, 2 * mover + 1);
    next
}

/// The coefficients of det(x - matrix), the highest first, by Faddeev and LeVerrier's recurrence.
fn characteristic(matrix: &[Depths; 4]) -> Vec<Rational> {
    let (mut coefficients, mut product) = (vec![Rational::ONE], <[Depths; 4]>::default());
    let sum = |terms: Depths| terms.into_iter().fold(Rational::ZERO, |sum, term| sum + term);
    for degree in 1..=4 {
        for (at, row) in product.iter_mut().enumerate() {
            row[at] += &coefficients[degree - 1];
        }
        product = from_fn(|i| from_fn(|j| sum(from_fn(|k| &matrix[i][k] * &product[k][j]))));
        coefficients.push(-sum(from_fn(|at| product[at][at].clone())) / Rational::from(degree));
    }
    coefficients
}

/// Whether the polynomial and all its derivatives are positive at `x`. If the root of the greatest
/// size is real and positive, that is so just for the `x` above it.
fn is_past_roots(polynomial: &[Rational], x: &Rational) -> bool {
    let mut shifted = polynomial.to_vec();
    for end in (1..shifted.len()).rev() {
        for at in 1..=end {
            shifted[at] = &shifted[at - 1] * x + &shifted[at];
        }
    }
    shifted.iter().all(|coefficient| *coefficient > Rational::ZERO)
}
