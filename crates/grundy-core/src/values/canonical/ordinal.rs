//! Ordinal sums.

use super::{Value, Values};
use crate::budget::Budget;
use crate::error::Result;
use crate::outcome::Side;
use crate::{BudgetedMap, BudgetedVec};

impl Values {
    /// The ordinal sum G:H, in which a move in G does away with H. It depends on the form of G, so
    /// G is given as Left's options and Right's. Of H only the value matters (the colon principle).
    ///
    /// The work grows with the birthday of H, even if it is a number.
    pub fn ordinal_sum(
        &mut self,
        base: [&[Value]; 2],
        top: Value,
        budget: &Budget,
    ) -> Result<Value> {
        let (mut known, mut waiting) = (BudgetedMap::default(), BudgetedVec::from([top]));
        while let Some(&value) = waiting.last() {
            if known.get(&value).is_some() {
                waiting.pop();
                continue;
            }
            let (asked, mut options) = (waiting.len(), base.map(<[Value]>::to_vec));
            for side in Side::BOTH {
                for option in self.canonical_options(value, side, budget)? {
                    match known.get(&option) {
                        Some(&sum) => options[side as usize].push(sum),
                        None => waiting.push(option, budget)?,
                    }
                }
            }
            if waiting.len() == asked {
                known.insert(value, self.game(&options[0], &options[1], budget)?, budget)?;
            }
        }
        Ok(*known.get(&top).expect("the top is the last to be settled"))
    }

    /// The options of any canonical form, a number's included.
    fn canonical_options(
        &mut self,
        value: Value,
        side: Side,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        let mut options = Vec::new();
        match self.as_plain(value).filter(|plain| plain.is_number()) {
            Some(number) => {
                let option = number.option(side, 0);
                options.extend(option.map(|option| self.plain(option, budget)).transpose()?);
            }
            None => self.push_options(value, side, &mut options, budget)?,
        }
        budget.spend(1 + options.len() as u64).map(|()| options)
    }
}
