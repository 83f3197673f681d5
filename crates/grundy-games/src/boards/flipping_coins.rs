//! Flipping Coins: every position is a number, found by a reduction and ordinal sums.
//!
//! `docs/proofs/flipping-coins.md` has the proof.

use std::iter::{repeat_n, successors};

use grundy_core::values::canonical::{Value, Values};
use grundy_core::values::dyadic::Dyadic;

use super::board::Board;
use super::on_board::{BoardRules, Change, Negation};
use crate::prelude::*;
use crate::shapes::board::grid::{BACK, Cells, Connection, ROW, Symmetry};
use crate::shapes::board::{BoardShape, Gesture};

static FLIPPING_COINS: Family = Family {
    name: "flipping-coins",
    title: "Flipping Coins",
    summary: "Left turns two 1s over, and Right a 0 and a later 1",
    notation: "flipping-coins LINE...",
    parameters: &[("LINE", "coins that show `0` or `1`, such as `01011`")],
    rules: "Left turns any two 1s of a line into 0s. Right turns over a 0 and any 1 to the right \
            of it. The two coins need not be adjacent.",
    method: "A line is valued by a reduction and then ordinal sums, in time proportional to its \
             length. Every value is a number.",
    source: "Bonato, Huggan and Nowakowski, \"The game of Flipping Coins\", arXiv 2102.13225, of \
             which we read the abstract and the opening page. The rule and the algorithm are \
             recalled. The proof of the algorithm, in `docs/proofs/flipping-coins.md`, is our own.",
    findings: &[Finding {
        paper: "Bonato, Huggan and Nowakowski, arXiv 2102.13225",
        commands: &["solve flipping-coins 10011110110110111011110011"],
        shows: "A reduction and ordinal sums give a number, `10257/16384`. That every value \
                    is a number agrees with the abstract.",
        standing: Standing::FromMemory,
    }],
    opening: "flipping-coins <Coins=1011011>",
    examples: &["solve flipping-coins 01011", "solve flipping-coins 10011110110110111011110011"],
    ..Family::partizan(|_| Ok(FlippingCoins::game()))
};
register!(FLIPPING_COINS);

/// Valuing a line takes about as long for each coin as looking at this many moves.
const STEPS_A_COIN: u64 = 4;

/// The rules of Flipping Coins.
#[derive(Clone, Copy, Debug)]
pub struct FlippingCoins;

impl BoardRules for FlippingCoins {
    const SHAPE: BoardShape = BoardShape {
        letters: &["0", "1"],
        is_strip: true,
        pattern: &[],
        gesture: Gesture::Flip,
        samples: &["01011", "001111", "0001111"],
        fault: |_| None,
    };
    const RULES: [&str; 2] =
        ["Left turns any two 1s into 0s.", "Right turns over a 0 and any 1 to the right of it."];
    const CONNECTION: Connection = Connection::new(&[0, 1], ROW);
    const SYMMETRY: Symmetry = Symmetry::None;
    const NEGATION: Negation = Negation::None;
    const THEOREM: Option<&'static str> = Some("the reduction of Flipping Coins to ordinal sums");

    /// The best moves are at the right end, so they come first.
    fn moves(board: impl Cells, side: Side, mut change: impl Change) -> Flow {
        let shows = Number::from(side == Side::Left);
        let is_coin = |&cell: &usize| board.holds(cell, 0) || board.holds(cell, 1);
        for second in Vec::from_iter(board.holding(1)).into_iter().rev() {
            let line = successors(Some(second), |&coin| board.step(coin, BACK).filter(is_coin));
            for first in line.skip(1).filter(|&coin| board.holds(coin, shows)) {
                change(&[(first, shows ^ 1), (second, 0)])?;
            }
        }
        Ok(())
    }

    fn value(line: &Board, values: &mut Values, budget: &Budget) -> Result<Option<Value>> {
        line.with_grid(|line| {
            budget.spend(STEPS_A_COIN * line.cells.len() as u64)?;
            values.number(value_of_reduced(&reduced(line.cells)), budget).map(Some)
        })
    }
}

/// Replaces 01111 by 101, and 0111 by 10 where an even number of 1s follows, while either is there.
fn reduced(line: &[Number]) -> Vec<u8> {
    let mut unread: Vec<u8> = line.iter().rev().map(|&coin| coin as u8).collect();
    let mut ones_unread = unread.iter().filter(|&&coin| coin == 1).count();
    let mut read = Vec::with_capacity(line.len());
    while let Some(coin) = unread.pop() {
        read.push(coin);
        ones_unread -= usize::from(coin);
        let (length, replacement): (usize, &[u8]) = match read[..] {
            [.., 0, 1, 1, 1, 1] => (5, &[1, 0, 1]),
            [.., 0, 1, 1, 1] if ones_unread % 2 == 0 => (4, &[1, 0]),
            _ => continue,
        };
        read.truncate(read.len() - length);
        unread.extend(replacement.iter().rev());
        ones_unread += length - 3;
    }
    read
}

/// An ordinal sum joins sign expansions, and that of 1/2^k is a plus and then k minuses.
fn value_of_reduced(line: &[u8]) -> Dyadic {
    let mut zeros_before: Vec<usize> = line.split(|&coin| coin == 1).map(<[u8]>::len).collect();
    zeros_before.pop();
    let ones = zeros_before.len();
    // The line is a base, with no 0 before its last two 1s but theirs, and then pairs of 1s.
    let longest_base = ones.min(zeros_before.iter().take_while(|&&zeros| zeros == 0).count() + 2);
    let (base, pairs) = zeros_before.split_at(longest_base - (ones - longest_base) % 2);
    let run = |pluses, minuses| repeat_n(true, pluses).chain(repeat_n(false, minuses));
    let base = match *base {
        [] => run(0, 0),
        [zeros] => run(0, zeros),
        [.., p, q] => run(base.len() / 2, 2 * p + q),
    };
    let pairs = pairs.chunks(2).flat_map(|pair| run(1, 2 * pair[0] + pair[1] - 1));
    Dyadic::from_signs(&base.chain(pairs).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use std::ops::Bound::{Excluded, Unbounded};

    use grundy_core::search::{Search, Store};

    use super::*;
    use crate::testing::partizan::{Oracle, assert_values, value};

    /// Every line of this length is held to its canonical form.
    const COINS_CHECKED: u32 = 12;

    /// The simplest number between Left's turning the last two 1s, and Right's turning the last 01.
    fn by_best_moves(line: &[Number]) -> Dyadic {
        let (mut store, mut values, budget) = (Store::default(), Vec::new(), Budget::new());
        let evaluate = |search: &mut Search<Position, &mut Vec<Dyadic>>, line: &Position| {
            let ones: Vec<usize> = (0..line.len()).filter(|&coin| line[coin] == 1).collect();
            let right =
                line.windows(2).rposition(|pair| pair == [0, 1]).map(|zero| [zero, zero + 1]);
            let [low, high] = [ones.last_chunk().copied(), right].map(|coins| -> Result<_> {
                let Some(coins) = coins else { return Ok(Unbounded) };
                let mut to = line.clone();
                coins.iter().for_each(|&coin| to[coin] ^= 1);
                Ok(Excluded(search.value(&to)? as usize))
            });
            let [low, high] = [low?, high?].map(|bound| bound.map(|at| &search.context[at]));
            let value = Dyadic::simplest(low, high).unwrap();
            search.context.push(value);
            Ok(search.context.len() as u32 - 1)
        };
        let at = Search::new(&mut store, &mut values, evaluate, &budget).solve(&line.to_vec());
        values.swap_remove(at.unwrap() as usize)
    }

    #[test]
    fn every_short_line_has_the_value_of_its_canonical_form() {
        let mut oracle = Oracle::of("flipping-coins");
        for bits in 0..1 << COINS_CHECKED {
            let line: Vec<Number> = (0..COINS_CHECKED).map(|coin| bits >> coin & 1).collect();
            let expected = oracle.text(&[&line[..], &[COINS_CHECKED.into()]].concat());
            assert_eq!(value_of_reduced(&reduced(&line)).to_string(), expected, "{line:?}");
            assert_eq!(by_best_moves(&line).to_string(), expected);
        }
    }

    #[test]
    fn long_lines_agree_with_the_best_moves() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in (13..60).chain([120]) {
            let ones = rng.f32();
            let line: Vec<Number> = (0..length).map(|_| Number::from(rng.f32() < ones)).collect();
            assert_eq!(value_of_reduced(&reduced(&line)), by_best_moves(&line));
        }
    }

    #[test]
    fn known_lines_and_thousands_of_coins() {
        assert_values(
            "flipping-coins",
            "0011 1/16  0111 0  10011110110110111011110011 10257/16384",
        );
        let line = format!("{}11", "0".repeat(5000));
        assert_eq!(value(&format!("flipping-coins {line}")), Dyadic::new(1, 10_000).to_string());
    }
}
