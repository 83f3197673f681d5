//! Zero-sum games in which both players choose at once.

use std::collections::BTreeMap;

use grundy_core::{Budget, Reservation, Result};

use super::simplex::{Constraint, Solution, maximise};
use crate::rational::{self, Rational, Total};

/// What best play gives the row player, and a mixture for the row and the column player.
pub fn solve(payoffs: &[Vec<Rational>], budget: &Budget) -> Result<(Rational, [Vec<Rational>; 2])> {
    // With all payoffs raised above 0, a mixture divided by the value is a point of the program.
    let lift = Rational::ONE - payoffs.iter().flatten().min().expect("both players have a choice");
    let constraints = Vec::from_iter(payoffs.iter().map(|row| Constraint {
        coefficients: row.iter().map(|payoff| payoff + &lift).collect(),
        bound: Rational::ONE,
    }));
    let objective = vec![Rational::ONE; payoffs[0].len()];
    let Solution::Optimal { value, point, prices } = maximise(&objective, &constraints, budget)?
    else {
        unreachable!("positive payoffs bound the program, and 0 is a point of it")
    };
    let mixtures = [prices, point].map(|parts| parts.iter().map(|part| part / &value).collect());
    Ok((Rational::ONE / value - lift, mixtures))
}

/// An optimal mixture of a symmetric game of `count` choices, as the positive chances by choice.
///
/// The game is solved on a few choices, starting from `first`, and the best response among all is
/// added until none gains. So `payoff(a, b)`, what a wins from b, is asked only where b was added.
pub fn symmetric_optimum(
    count: usize,
    first: usize,
    payoff: impl Fn(usize, usize) -> Result<Rational>,
    budget: &Budget,
) -> Result<BTreeMap<usize, Rational>> {
    let mut against: BTreeMap<usize, Vec<Rational>> = BTreeMap::new();
    let (mut added, mut claim, mut bytes) = (first, Reservation::default(), 0);
    loop {
        let column = (0..count).map(|own| payoff(own, added)).collect::<Result<Vec<_>>>()?;
        bytes += size_of_val(&*column) + column.iter().map(rational::heap_bytes).sum::<usize>();
        claim.resize(bytes, budget)?;
        against.insert(added, column);
        let row = |&own: &usize| against.values().map(|column| column[own].clone()).collect();
        let (_, [_, mixture]) = solve(&Vec::from_iter(against.keys().map(row)), budget)?;
        let mut mixture: BTreeMap<_, _> = against.keys().copied().zip(mixture).collect();
        mixture.retain(|_, chance| !chance.is_zero());
        // Over a common denominator the chances are whole, which keeps the sums short.
        let scale = rational::lcm(mixture.values().map(|chance| chance.denominator().clone()));
        let terms =
            Vec::from_iter(mixture.iter().map(|(at, chance)| (&against[at], chance * &scale)));
        let mut most = Rational::ZERO;
        for response in 0..count {
            let mut gain = Total::default();
            for (column, weight) in &terms {
                gain.add(&(&column[response] * weight), budget)?;
            }
            let gain = gain.over(1u8);
            if gain > most {
                (added, most) = (response, gain);
            }
        }
        if most.is_zero() {
            return Ok(mixture);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rational::ratio;

    #[test]
    fn two_finger_morra_favours_one_side() {
        let payoffs = [[-2, 3], [3, -4]].map(|row| row.map(Rational::from).to_vec());
        let mixture = vec![ratio(7, 12u8), ratio(5, 12u8)];
        let expected = (ratio(1, 12u8), [mixture.clone(), mixture]);
        assert_eq!(solve(&payoffs, &Budget::new()), Ok(expected));
    }

    #[test]
    fn a_well_replaces_the_rock() {
        let payoffs = [[0, -1, 1, -1], [1, 0, -1, 1], [-1, 1, 0, -1], [1, -1, 1, 0]];
        let payoff = |a: usize, b: usize| Ok(Rational::from(payoffs[a][b]));
        let expected = [1, 2, 3].map(|choice| (choice, ratio(1, 3u8)));
        assert_eq!(symmetric_optimum(4, 0, payoff, &Budget::new()), Ok(expected.into()));
    }
}
