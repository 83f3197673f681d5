//! Atomic weights: how many ups an all-small game is worth, beside a remote star.

use std::cmp::Ordering;

use super::{Value, Values};
use crate::values::dyadic::Dyadic;
use crate::{Budget, Result, Side};

impl Values {
    /// The atomic weight, by the atomic weight calculus. It is a game, and often an integer.
    ///
    /// `None` unless the value is all-small: in its canonical form, whenever one side has a move,
    /// so has the other.
    pub fn atomic_weight(&mut self, value: Value, budget: &Budget) -> Result<Option<Value>> {
        let mut largest_star = 0;
        for plain in self.plain_followers(value, budget)? {
            if !plain.number.is_zero() {
                return Ok(None);
            }
            largest_star = plain.star.max(largest_star);
        }
        // Beside ups, a move may change the lowest bit of a star.
        let remote_star = self.nimber((largest_star | 1).saturating_add(1), budget)?;
        let minus_two = self.number(Dyadic::new(-2, 0), budget)?;
        let of_plain = |values: &mut Self, value| {
            let ups = values.as_plain(value).map(|plain| Dyadic::new(plain.ups, 0));
            ups.map(|ups| values.number(ups, budget)).transpose()
        };
        let weight = self.fold(value, budget, of_plain, |values, value, weights| {
            let [left, right] = values.shifted(weights, minus_two, budget)?;
            let weight = values.game(&left, &right, budget)?;
            if values.as_number(weight).and_then(Dyadic::as_integer).is_none() {
                return Ok(weight);
            }
            match values.compare(value, remote_star, budget)? {
                Some(Ordering::Greater) => values.furthest_integer(Side::Left, &right, budget),
                Some(Ordering::Less) => values.furthest_integer(Side::Right, &left, budget),
                _ => Ok(Value::ZERO),
            }
        });
        weight.map(Some)
    }

    /// The integer that `side` likes best, among those that are not as good as any of `bounds`.
    fn furthest_integer(&mut self, side: Side, bounds: &[Value], budget: &Budget) -> Result<Value> {
        let own = |number: &Dyadic| if side == Side::Left { number.clone() } else { -number };
        let mut limits = Vec::new();
        for &bound in bounds {
            let floor = own(self.stop(bound, side)).scaled(0);
            let integer = self.number(own(&Dyadic::new(floor.clone(), 0)), budget)?;
            limits.push(floor - u8::from(self.is_as_good(side, integer, bound, budget)?));
        }
        let furthest = limits.into_iter().min().expect("each side has an option");
        self.number(own(&Dyadic::new(furthest, 0)), budget)
    }
}
