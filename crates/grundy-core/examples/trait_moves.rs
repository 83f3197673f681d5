//! The games of `benches/native_moves.rs`, with the same moves, written against the public trait.
//!
//! `trait_moves wythoff|kayles N` prints the sum of the nim values up to N.
//! `trait_moves welter SQUARE...` prints the nim value of coins on squares below 64.

use grundy_core::game::{Impartial, Moves};
use grundy_core::search::Solver;
use grundy_core::{Budget, Flow, Number, Result};

struct Wythoff;

impl Impartial for Wythoff {
    type Position = (usize, usize);

    fn moves(&self, &(x, y): &(usize, usize), moves: &mut impl Moves<(usize, usize)>) -> Flow {
        (1..x + 1).try_for_each(|k| moves.to(&(x - k, y)))?;
        (1..y + 1).try_for_each(|k| moves.to(&(x, y - k)))?;
        (1..x.min(y) + 1).try_for_each(|k| moves.to(&(x - k, y - k)))
    }
}

struct Kayles;

impl Impartial for Kayles {
    type Position = usize;

    fn moves(&self, &n: &usize, moves: &mut impl Moves<usize>) -> Flow {
        for k in 1..=n.min(2) {
            (0..n - k + 1).try_for_each(|a| moves.to_sum(&[a, n - k - a]))?;
        }
        Ok(())
    }
}

/// A position is a bit for each coin.
struct Welter;

impl Impartial for Welter {
    type Position = u64;

    fn moves(&self, &coins: &u64, moves: &mut impl Moves<u64>) -> Flow {
        let mut left = coins;
        while left != 0 {
            let from = left.trailing_zeros();
            left &= left - 1;
            for to in (0..from).filter(|to| coins >> to & 1 == 0) {
                moves.to(&(coins ^ 1 << from ^ 1 << to))?;
            }
        }
        Ok(())
    }
}

fn total<G: Impartial>(game: G, positions: impl Iterator<Item = G::Position>) -> Result<Number> {
    let (mut solver, budget) = (Solver::new(game), Budget::new());
    positions.map(|position| solver.nim_value(&[position], &budget)).sum()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let numbers = arguments.iter().skip(2).map(|word| word.parse());
    let numbers: Vec<usize> = numbers.collect::<Result<_, _>>()?;
    let sum = match (arguments.get(1).map(String::as_str), &numbers[..]) {
        (Some("wythoff"), &[to]) => {
            total(Wythoff, (0..=to).flat_map(|x| (0..=to).map(move |y| (x, y))))?
        }
        (Some("kayles"), &[to]) => total(Kayles, 0..=to)?,
        (Some("welter"), squares) => {
            total(Welter, [squares.iter().map(|square| 1 << square).sum()].into_iter())?
        }
        _ => return Err("usage: trait_moves wythoff|kayles N | welter SQUARE...".into()),
    };
    println!("sum {sum}");
    Ok(())
}
