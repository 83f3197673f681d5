//! Values for use outside their store: their options, and copies in another store.

use foldhash::HashMap;

use super::{Value, Values};
use crate::{Budget, Result, Side};

impl Values {
    /// The options of one side in the canonical form.
    pub fn options(&mut self, value: Value, side: Side, budget: &Budget) -> Result<Vec<Value>> {
        if let Some(number) = self.as_plain(value).filter(|plain| plain.is_number()) {
            let option = number.option(side, 0);
            return option.into_iter().map(|option| self.plain(option, budget)).collect();
        }
        let mut options = Vec::new();
        self.push_options(value, side, &mut options, budget).map(|()| options)
    }

    /// The value that is `value` in the store `from`.
    pub fn copy(&mut self, from: &Self, value: Value, budget: &Budget) -> Result<Value> {
        let mut copies = HashMap::default();
        for follower in from.followers(value, |_| false) {
            budget.spend(1)?;
            let copy = match from.as_plain(follower) {
                Some(plain) => self.plain(plain.clone(), budget)?,
                None => {
                    let [left, right] = Side::BOTH.map(|side| {
                        Vec::from_iter(from.listed(follower, side).iter().map(|own| copies[own]))
                    });
                    self.intern([&left, &right], budget)?
                }
            };
            copies.insert(follower, copy);
        }
        Ok(copies[&value])
    }
}
