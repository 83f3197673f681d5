//! The nim values of three coins on a strip that push each other off its end.
//!
//! With the other two fixed, a coin has all the moves that it had one square further left, and one
//! more. So a bit set gathers their values along each line of the table, and only a coin that
//! touches its neighbour has its moves listed.

use grundy_core::bits::{insert_bit, least_missing_bit};
use grundy_core::{Budget, Number, Reservation, Result};

use crate::shapes::strip::{OFF, shove};

/// The places of the coins from left to right, as a strip holds them.
pub type Train = [Number; 3];

pub struct TrainTable {
    /// The last place of each coin.
    pub last: Train,
    values: Vec<u32>,
    _claim: Reservation,
}

impl TrainTable {
    /// Refuses a table that plainly does not fit. Gives the words of a set of values, the steps for
    /// a cell, and the bytes in all.
    pub fn foresee(last: Train, budget: &Budget) -> Result<[f64; 3]> {
        let [a, b, c] = last.map(|last| last as f64);
        // No value exceeds the number of moves, or twice the last place with two coins.
        let words = (a + b + 2.0 * c) / 64.0 + 2.0;
        let (cells, steps_each) = (a * b * c, 1.0 + words / 4.0);
        let bytes = 4.0 * cells + 8.0 * words * (a * b + a + 1.0);
        budget.foresee("a table of three coins", cells * steps_each, bytes)?;
        Ok([words, steps_each, bytes])
    }

    /// `without_first` gives the value once the left coin is off.
    pub fn new(
        last: Train,
        without_first: impl Fn(&Train) -> Number,
        budget: &Budget,
    ) -> Result<Self> {
        let [words, steps_each, bytes] = Self::foresee(last, budget)?;
        let (cells, _claim) = (last.iter().product::<Number>(), budget.reserve(bytes as usize)?);
        let mut table = Self { last, values: vec![0; cells as usize], _claim };

        let ([lefts, middles, rights], words) = (last.map(|last| last as usize), words as usize);
        let [mut by_left, mut by_middle, mut by_right] =
            [1, lefts, lefts * middles].map(|lines| vec![0u64; lines * words]);
        for (c, b) in (3..=rights).flat_map(|c| (2..=middles.min(c - 1)).map(move |b| (c, b))) {
            budget.spend((lefts.min(b) as f64 * steps_each) as u64)?;
            budget.report_progress(c as u64, rights as u64);
            for a in 1..=lefts.min(b - 1) {
                let train = [a, b, c].map(|place| place as Number);
                let lines = [
                    &mut by_left[..],
                    &mut by_middle[(a - 1) * words..][..words],
                    &mut by_right[((b - 1) * lefts + a - 1) * words..][..words],
                ];
                for coin in (0..3).filter(|&coin| [a, b - a, c - b][coin] == 1) {
                    lines[coin].fill(0);
                    let mut to = train;
                    for place in (OFF..train[coin]).rev() {
                        shove(&mut to, &[0, 1, 2][..=coin], place);
                        let value = if to[0] == OFF { without_first(&to) } else { table.value(to) };
                        insert_bit(lines[coin], value as usize);
                    }
                }
                let all = (0..words).map(|word| lines[0][word] | lines[1][word] | lines[2][word]);
                let (value, index) = (least_missing_bit(all), table.index(train));
                table.values[index] = value as u32;
                lines.into_iter().for_each(|line| insert_bit(line, value));
            }
        }
        Ok(table)
    }

    pub fn covers(&self, train: Train) -> bool {
        train.iter().zip(&self.last).all(|(own, last)| own <= last)
    }

    fn index(&self, [a, b, c]: Train) -> usize {
        (((c - 1) * self.last[1] + b - 1) * self.last[0] + a - 1) as usize
    }

    pub fn value(&self, train: Train) -> Number {
        self.values[self.index(train)].into()
    }
}
