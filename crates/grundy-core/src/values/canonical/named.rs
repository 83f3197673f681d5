//! The infinitesimals that have names, beyond the sums of ups and a nimber.

use super::{Plain, Value, Values};
use crate::values::dyadic::Dyadic;
use crate::{Budget, Result, Side};

/// A positive infinitesimal with a name of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infinitesimal {
    /// Tiny G, which is `{0|{0|-G}}`, for a G whose stops are positive. Its negative is miny G.
    Tiny(Value),
    /// Up-second, up-third and so on, which CGSuite writes `^<n>`.
    PowerOfUp(usize),
    /// The sum of the first n powers of up, from 2 on, which CGSuite writes `^[n]`.
    SumOfPowers(usize),
}

impl Values {
    /// The named infinitesimal by which a value differs from its stops, and the side that this
    /// favours. `None` if it is hot or plain, or has no such name.
    pub fn named_part(
        &mut self,
        value: Value,
        budget: &Budget,
    ) -> Result<Option<(Side, Infinitesimal)>> {
        let [left, right] = self.node(value).stops;
        if left != right || self.as_plain(value).is_some() {
            return Ok(None);
        }
        // In each of these forms, either side has one option.
        if Side::BOTH.into_iter().any(|side| self.listed(value, side).len() > 1) {
            return Ok(None);
        }
        let rest = self.difference(value, left.number, budget)?;
        for (side, positive) in Side::BOTH.into_iter().zip([rest, self.negative(rest, budget)?]) {
            if let Some(name) = self.named_positive(positive, budget)? {
                return Ok(Some((side, name)));
            }
        }
        Ok(None)
    }

    fn named_positive(&mut self, value: Value, budget: &Budget) -> Result<Option<Infinitesimal>> {
        let mut plain = |ups, star| self.plain(Plain { number: Dyadic::ZERO, ups, star }, budget);
        let (star, up, down_star) = (plain(0, 1)?, plain(1, 0)?, plain(-1, 1)?);
        let sides = |value| Side::BOTH.map(|side| self.listed(value, side));
        // The length of the chain from `start`, if its last game is `end`.
        let length = |start, end, next: &dyn Fn(Value) -> Option<Value>| {
            std::iter::successors(Some(start), |&own| next(own)).position(|own| own == end)
        };
        let [&[Value::ZERO], &[reply]] = sides(value) else {
            // ^[n] is {^[n-1] | *}.
            let lower = |own| match sides(own) {
                [&[lower], &[reply]] if reply == star => Some(lower),
                _ => None,
            };
            return Ok(length(value, up, &lower).map(|n| Infinitesimal::SumOfPowers(n + 1)));
        };
        if let [&[Value::ZERO], &[threat]] = sides(reply)
            && *self.stop(threat, Side::Left) < Dyadic::ZERO
        {
            return Ok(Some(Infinitesimal::Tiny(self.negative(threat, budget)?)));
        }
        // ^<n> is {0 | v[n-1]*}, and v[n]* is {0 | 0, v[n-1]*}.
        let lower = |own| match sides(own) {
            [&[Value::ZERO], &[Value::ZERO, lower]] => Some(lower),
            _ => None,
        };
        Ok(length(reply, down_star, &lower).map(|n| Infinitesimal::PowerOfUp(n + 2)))
    }
}
