//! Ordinal sums.

use super::{Value, Values};
use crate::budget::Budget;
use crate::error::Result;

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
        self.fold(
            top,
            budget,
            |_, _| Ok(None),
            |values, _, [left, right]| {
                values.game(&[base[0], &left].concat(), &[base[1], &right].concat(), budget)
            },
        )
    }
}
