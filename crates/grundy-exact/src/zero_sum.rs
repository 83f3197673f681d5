//! Zero-sum games in which both players choose at once.

use std::collections::BTreeMap;

use grundy_core::{Budget, BudgetedVec, Result, refuse};

use crate::check;
use crate::rational::{self, Rational, Total};
use crate::simplex::{Constraint, Maximum, maximise};

/// Best play in a matrix game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Minimax {
    /// What the row player wins on average.
    pub value: Rational,
    /// Optimal chances of the rows, and of the columns. Where several are optimal, this is one.
    pub mixtures: [Vec<Rational>; 2],
    /// The greatest row minimum and the least column maximum, which are equal at a saddle point.
    pub pure_bounds: [Rational; 2],
}

/// Solves the game in which the column player pays the row player `payoffs[row][column]`.
pub fn solve(payoffs: &[Vec<Rational>], budget: &Budget) -> Result<Minimax> {
    let width = payoffs.first().map_or(0, Vec::len);
    payoffs.iter().try_for_each(|row| check::length(row, width, "payoffs in a row"))?;
    let floor = payoffs.iter().filter_map(|row| row.iter().min()).max();
    let ceiling = (0..width).filter_map(|at| payoffs.iter().map(|row| &row[at]).max()).min();
    let (Some(floor), Some(ceiling)) = (floor, ceiling) else {
        refuse!("the matrix has no payoffs")
    };
    let _claim = budget.reserve(payoffs.len() * (width + 4) * 2 * size_of::<Rational>())?;
    // With all payoffs raised above 0, a mixture divided by the value is a point of the program.
    let lift = Rational::ONE - payoffs.iter().flatten().min().expect("both players have a choice");
    let constraints = Vec::from_iter(payoffs.iter().map(|row| Constraint {
        coefficients: row.iter().map(|payoff| payoff + &lift).collect(),
        bound: Rational::ONE,
    }));
    let objective = vec![Rational::ONE; width];
    let Maximum::Optimal { value, point, prices } = maximise(&objective, &constraints, budget)?
    else {
        unreachable!("positive payoffs bound the program, and 0 is a point of it")
    };
    let mixtures = [prices, point].map(|parts| parts.iter().map(|part| part / &value).collect());
    let pure_bounds = [floor.clone(), ceiling.clone()];
    Ok(Minimax { value: Rational::ONE / value - lift, mixtures, pure_bounds })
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
    check::index(first, count, "choice")?;
    // Each choice so far, with the place of its column of payoffs.
    let (mut chosen, mut columns) = (BTreeMap::new(), BudgetedVec::<Vec<Rational>>::default());
    let mut added = first;
    loop {
        let column = (0..count).map(|own| payoff(own, added)).collect::<Result<Vec<_>>>()?;
        let bytes = size_of_val(&*column) + column.iter().map(rational::heap_bytes).sum::<usize>();
        chosen.insert(added, columns.len());
        columns.push_owning(column, bytes, budget)?;
        let row = |&own: &usize| chosen.values().map(|&at| columns[at][own].clone()).collect();
        let Minimax { value, mixtures: [_, mixture], .. } =
            solve(&Vec::from_iter(chosen.keys().map(row)), budget)?;
        if !value.is_zero() {
            refuse!("the game is not symmetric: payoff(a, b) must be -payoff(b, a)");
        }
        let mut mixture: BTreeMap<_, _> = chosen.keys().copied().zip(mixture).collect();
        mixture.retain(|_, chance| !chance.is_zero());
        // Over a common denominator the chances are whole, which keeps the sums short.
        let scale = rational::lcm(mixture.values().map(|chance| chance.denominator().clone()));
        let terms = Vec::from_iter(
            mixture.iter().map(|(at, chance)| (&columns[chosen[at]], chance * &scale)),
        );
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
        let (mixtures, pure_bounds) = ([mixture.clone(), mixture], [-2, 3].map(Rational::from));
        let expected = Minimax { value: ratio(1, 12u8), mixtures, pure_bounds };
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
