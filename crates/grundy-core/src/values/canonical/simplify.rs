//! From options to the canonical form: drop those that are dominated, bypass those that reverse.

use std::mem::take;
use std::ops::Bound;

use super::order::StopValue;
use super::{Plain, Value, Values};
use crate::Number;
use crate::budget::Budget;
use crate::error::Result;
use crate::outcome::Side;
use crate::values::dyadic::Dyadic;

impl Values {
    /// The value of the game {left | right}.
    pub fn game(&mut self, left: &[Value], right: &[Value], budget: &Budget) -> Result<Value> {
        budget.spend(1 + (left.len() + right.len()) as u64)?;
        let mut lists = take(&mut self.spare);
        self.list_contenders(Side::Left, left, &mut lists[0]);
        self.list_contenders(Side::Right, right, &mut lists[1]);
        let value = self.simplify(&mut lists, budget);
        self.spare = lists;
        value
    }

    /// The value of the game whose options are the first two lists. The third is to work in.
    fn simplify(
        &mut self,
        [lefts, rights, waiting]: &mut [Vec<Value>; 3],
        budget: &Budget,
    ) -> Result<Value> {
        let stops = [self.best_stop(Side::Left, lefts), self.best_stop(Side::Right, rights)];
        if let Some(number) = self.number_between([lefts, rights], stops, budget)? {
            return self.number(number, budget);
        }
        for (side, kept) in [(Side::Left, &mut *lefts), (Side::Right, &mut *rights)] {
            waiting.clear();
            std::mem::swap(kept, waiting);
            for &option in &*waiting {
                self.keep_if_undominated(side, option, kept, budget)?;
            }
            self.sort_options(kept);
        }
        if let Some(value) = self.recognise([lefts, rights], budget)? {
            return Ok(value);
        }
        let stops = stops.map(|stop| stop.expect("with a side empty it is a number"));
        self.set_draft([lefts, rights], stops);
        self.bypass_reversible(Side::Left, lefts, waiting, budget)?;
        self.bypass_reversible(Side::Right, rights, waiting, budget)?;
        match self.plain_with([lefts, rights]) {
            Some(plain) => self.plain(plain, budget),
            None => self.intern([lefts, rights], budget),
        }
    }

    /// The simplicity theorem: a game is the simplest number, if there is one, that no option of
    /// either side is as good as.
    fn number_between(
        &mut self,
        options: [&[Value]; 2],
        stops: [Option<StopValue>; 2],
        budget: &Budget,
    ) -> Result<Option<Dyadic>> {
        if let [Some(left), Some(right)] = stops
            && self.rank(Side::Left, left, right).is_gt()
        {
            return Ok(None);
        }
        let mut is_reached = [false; 2];
        for side in Side::BOTH {
            let Some(stop) = stops[side as usize] else { continue };
            for &option in options[side as usize] {
                is_reached[side as usize] = is_reached[side as usize]
                    || self.is_as_good(side, option, stop.number, budget)?;
            }
        }
        let [low, high] = [0, 1].map(|side| match stops[side] {
            None => Bound::Unbounded,
            Some(stop) if is_reached[side] => Bound::Excluded(self.exact(stop)),
            Some(stop) => Bound::Included(self.exact(stop)),
        });
        Ok(Dyadic::simplest(low, high))
    }

    /// Adds `option` to `kept`, where no option is as good as another, and keeps that so.
    fn keep_if_undominated(
        &mut self,
        side: Side,
        option: Value,
        kept: &mut Vec<Value>,
        budget: &Budget,
    ) -> Result<()> {
        if kept.contains(&option) {
            return Ok(());
        }
        if kept.len() > 8 {
            budget.spend(kept.len() as u64)?;
        }
        let mut at = 0;
        while let Some(&rival) = kept.get(at) {
            if self.is_as_good(side, rival, option, budget)? {
                // An option that dominates one is likely to dominate the next.
                kept.swap(0, at);
                return Ok(());
            } else if self.is_as_good(side, option, rival, budget)? {
                kept.swap_remove(at);
            } else {
                at += 1;
            }
        }
        kept.push(option);
        Ok(())
    }

    /// The value with these sorted options, if they are a canonical form that is already known.
    fn recognise(&mut self, options: [&[Value]; 2], budget: &Budget) -> Result<Option<Value>> {
        match self.find(options) {
            Some(known) => Ok(Some(known)),
            None => self.plain_with(options).map(|plain| self.plain(plain, budget)).transpose(),
        }
    }

    /// The plain value, other than a number, whose canonical form has these sorted options.
    fn plain_with(&self, [left, right]: [&[Value]; 2]) -> Option<Plain> {
        let (first, reply) = (self.as_plain(left[0])?, self.as_plain(right[0])?);
        let number = || first.number.clone();
        let candidate = if left == right {
            Plain { number: number(), ups: 0, star: left.len() as Number }
        } else if first.is_number() && right.len() == 1 {
            Plain { number: number(), ups: reply.ups + 1, star: reply.star ^ 1 }
        } else {
            Plain { number: number(), ups: first.ups - 1, star: first.star ^ 1 }
        };
        let has_options = |side, options: &[Value]| {
            let expected = (0..).map_while(|index| candidate.option(side, index));
            expected.map(Some).eq(options.iter().map(|&option| self.as_plain(option).cloned()))
        };
        (has_options(Side::Left, left) && has_options(Side::Right, right)).then_some(candidate)
    }

    fn set_draft(&mut self, options: [&[Value]; 2], stops: [StopValue; 2]) {
        self.nodes[Value::DRAFT.0 as usize].stops = stops;
        self.order.of_draft.clear();
        for (draft, options) in self.draft.iter_mut().zip(options) {
            options.clone_into(draft);
        }
    }

    /// Makes one side's options of the draft canonical and sorted.
    fn bypass_reversible(
        &mut self,
        side: Side,
        options: &mut Vec<Value>,
        waiting: &mut Vec<Value>,
        budget: &Budget,
    ) -> Result<()> {
        waiting.clear();
        std::mem::swap(options, waiting);
        let mut further = Vec::new();
        while let Some(option) = waiting.pop() {
            let Some(reply) = self.reversal(side, option, budget)? else {
                self.keep_if_undominated(side, option, options, budget)?;
                continue;
            };
            // If the reply is a number, its options are worse than the stop, and so dominated.
            self.push_options(reply, side, &mut further, budget)?;
            for option in further.drain(..) {
                self.keep_if_undominated(side, option, waiting, budget)?;
            }
        }
        self.sort_options(options);
        Ok(())
    }

    /// A reply to `option` that leaves the opponent at least as well off as in the draft.
    fn reversal(&mut self, side: Side, option: Value, budget: &Budget) -> Result<Option<Value>> {
        let opponent = side.other();
        let stop_of = |value| self.node(value).stops[opponent as usize];
        // No reply leaves the opponent a better stop than the option's own.
        if self.as_plain(option).is_some()
            && self.rank(opponent, stop_of(option), stop_of(Value::DRAFT)).is_lt()
        {
            return Ok(None);
        }
        let mut index = 0;
        while let Some(reply) = self.option(option, opponent, index, budget)? {
            if self.is_as_good(opponent, reply, Value::DRAFT, budget)? {
                return Ok(Some(reply));
            }
            index += 1;
        }
        Ok(None)
    }
}
