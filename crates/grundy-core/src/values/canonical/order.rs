//! Comparing games. G <= H unless H <= some Left option of G, or some Right option of H <= G.

use std::cmp::Ordering;

use super::{Plain, Value, Values};
use crate::budget::Budget;
use crate::error::Result;
use crate::outcome::Side;
use crate::values::dyadic::Dyadic;
use crate::{BudgetedMap, BudgetedVec, Number};

/// Stops are kept to this many binary places beside their exact value.
const ROUGH_PLACES: usize = 14;

/// A number at which play stops. Two are `==` if their numbers are.
///
/// Conway's Left section of a game lies just below or just above its Left stop, and the numbers
/// beyond it are those that are at least the game. Likewise the numbers short of its Right section
/// are those that are at most the game.
#[derive(Clone, Copy)]
pub(super) struct StopValue {
    /// Where these differ, they give the order of the sections. It is four times the rounded number,
    /// plus 1 for a section above it; or plus 2 for either section if the rounding changed it.
    rough: i32,
    pub number: Value,
}

impl PartialEq for StopValue {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl StopValue {
    /// Both stops of a plain value, whose number has the handle `number`.
    pub fn of_plain(plain: &Plain, number: Value) -> [Self; 2] {
        let scaled = i32::try_from(plain.number.scaled(ROUGH_PLACES + 2)).ok();
        let alone = Plain::number(plain.number.clone());
        [!plain.at_most(&alone), alone.at_most(plain)].map(|is_above| {
            let rough = match scaled {
                Some(scaled) if plain.number.exponent() <= ROUGH_PLACES && scaled != i32::MIN => {
                    scaled + i32::from(is_above)
                }
                Some(scaled) => scaled & !3 | 2,
                None if plain.number < Dyadic::ZERO => i32::MIN | 2,
                None => i32::MAX - 1,
            };
            Self { rough, number }
        })
    }
}

/// Which nimbers pass a test; see [`Values::nimbers_reaching`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nimbers {
    /// No nimber does.
    None,
    /// This one does, and no other.
    Only(Number),
    /// Each has to be compared.
    Unknown,
}

/// The comparisons that took a search.
#[derive(Default)]
pub(super) struct Comparisons {
    lasting: BudgetedMap<(Value, Value), bool>,
    /// Those that involve the draft, and hold only until the next one.
    pub of_draft: BudgetedMap<(Value, Value), bool>,
    stack: BudgetedVec<Question>,
}

impl Comparisons {
    #[inline]
    fn table(&mut self, low: Value, high: Value) -> &mut BudgetedMap<(Value, Value), bool> {
        let is_passing = low == Value::DRAFT || high == Value::DRAFT;
        if is_passing { &mut self.of_draft } else { &mut self.lasting }
    }
}

/// Whether `low <= high`, with the next option that might show otherwise.
#[derive(Clone, Copy)]
struct Question {
    low: Value,
    high: Value,
    side: Side,
    is_last_side: bool,
    index: usize,
}

impl Values {
    /// The order of two games; `None` if they are confused, so that whoever starts wins `a - b`.
    pub fn compare(&mut self, a: Value, b: Value, budget: &Budget) -> Result<Option<Ordering>> {
        Ok(if a == b {
            Some(Ordering::Equal)
        } else if self.at_most(a, b, budget)? {
            Some(Ordering::Less)
        } else {
            self.at_most(b, a, budget)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `low <= high`: Left, moving second, wins `high - low`.
    #[inline]
    pub fn at_most(&mut self, low: Value, high: Value, budget: &Budget) -> Result<bool> {
        match self.known_at_most(low, high) {
            Some(answer) => Ok(answer),
            None => self.search_at_most(low, high, budget),
        }
    }

    /// Whether `side` likes `value` at least as well as `other`.
    #[inline]
    pub fn is_as_good(
        &mut self,
        side: Side,
        value: Value,
        other: Value,
        budget: &Budget,
    ) -> Result<bool> {
        match side {
            Side::Left => self.at_most(other, value, budget),
            Side::Right => self.at_most(value, other, budget),
        }
    }

    /// Whether `side` wins `value` when it moves first.
    pub fn wins_first(&mut self, side: Side, value: Value, budget: &Budget) -> Result<bool> {
        Ok(!self.is_as_good(side.other(), value, Value::ZERO, budget)?)
    }

    /// Which nimbers `side` likes at least as well as `goal`, as far as its stops and ups show.
    pub fn nimbers_reaching(&self, side: Side, goal: Value) -> Nimbers {
        let plain = self.as_plain(goal);
        if let Some(plain) = plain.filter(|plain| plain.number.is_zero() && plain.ups == 0) {
            return Nimbers::Only(plain.star);
        }
        let ups = plain.map_or(0, |plain| plain.ups);
        let by_ups = if side == Side::Left { ups.cmp(&0) } else { 0.cmp(&ups) };
        let stop_of = |value| self.node(value).stops[side as usize];
        match self.rank(side, stop_of(goal), stop_of(Value::ZERO)).then(by_ups) {
            Ordering::Greater => Nimbers::None,
            _ => Nimbers::Unknown,
        }
    }

    /// The number that best play reaches when `side` starts.
    pub fn stop(&self, value: Value, side: Side) -> &Dyadic {
        self.exact(self.node(value).stops[side as usize])
    }

    pub(super) fn exact(&self, stop: StopValue) -> &Dyadic {
        &self.as_plain(stop.number).expect("a stop is a number").number
    }

    #[cold]
    fn exact_order(&self, a: StopValue, b: StopValue) -> Ordering {
        self.exact(a).cmp(self.exact(b))
    }

    /// How `side` likes the stop `a`, against `b`.
    #[inline(always)]
    pub(super) fn rank(&self, side: Side, a: StopValue, b: StopValue) -> Ordering {
        if a == b { Ordering::Equal } else { self.rank_sections(side, a, b) }
    }

    /// The same, but of equal stops it prefers the better section, if the rough values tell.
    #[inline(always)]
    fn rank_sections(&self, side: Side, a: StopValue, b: StopValue) -> Ordering {
        let order = match a.rough.cmp(&b.rough) {
            Ordering::Equal if a != b => self.exact_order(a, b),
            order => order,
        };
        if side == Side::Left { order } else { order.reverse() }
    }

    /// The best stop that `side` can have by moving to one of `options`.
    pub(super) fn best_stop(&self, side: Side, options: &[Value]) -> Option<StopValue> {
        let replies = options.iter().map(|&option| self.node(option).stops[side.other() as usize]);
        replies.max_by(|&a, &b| self.rank_sections(side, a, b))
    }

    /// Lists each option once, but for those that the rough sections already show to be dominated:
    /// whoever starts, `side` does worse in them than it does in some other when it moves second.
    #[inline(always)]
    pub(super) fn list_contenders(&self, side: Side, options: &[Value], into: &mut Vec<Value>) {
        let score = |option: Value, starter: Side| {
            let rough = self.node(option).stops[starter as usize].rough;
            if side == Side::Left { rough } else { !rough }
        };
        let sure = options.iter().fold(i32::MIN, |best, &own| best.max(score(own, side.other())));
        options.clone_into(into);
        // Unlike `retain`, this has no branch for the processor to guess.
        let mut count = 0;
        for &option in options {
            into[count] = option;
            count += usize::from(score(option, side).max(score(option, side.other())) >= sure);
        }
        into.truncate(count);
        // Many moves have the same value, and the older values tend to be the simpler.
        into.sort_unstable();
        into.dedup();
    }

    /// Sorts options by what they are, whenever they were stored, so that a value has one text.
    pub(super) fn sort_options(&self, options: &mut [Value]) {
        options.sort_unstable_by(|&a, &b| self.listing_order(a, b));
    }

    fn listing_order(&self, mut a: Value, mut b: Value) -> Ordering {
        let outline = |value| match self.as_plain(value) {
            Some(plain) => (None, plain.ups.unsigned_abs(), plain.ups < 0, plain.star),
            None => (Some(Side::BOTH.map(|side| self.listed(value, side).len())), 0, false, 0),
        };
        let options = |value| Side::BOTH.into_iter().flat_map(move |side| self.listed(value, side));
        loop {
            let (of_a, of_b) = (self.node(a).stops, self.node(b).stops);
            let order = (self.as_plain(a).is_none().cmp(&self.as_plain(b).is_none()))
                .then_with(|| self.rank(Side::Right, of_a[0], of_b[0]))
                .then_with(|| self.rank(Side::Right, of_a[1], of_b[1]))
                .then_with(|| outline(a).cmp(&outline(b)));
            match options(a).zip(options(b)).find(|(a, b)| order.is_eq() && a != b) {
                Some((&next_a, &next_b)) => (a, b) = (next_a, next_b),
                None => return order,
            }
        }
    }

    /// The answer, if it takes no search. The sections settle most comparisons.
    #[inline(always)]
    fn known_at_most(&mut self, low: Value, high: Value) -> Option<bool> {
        let (below, above) = (self.node(low).stops, self.node(high).stops);
        let exceeds = |a, b| self.rank_sections(Side::Left, a, b).is_gt();
        if exceeds(below[0], above[0]) || exceeds(below[1], above[1]) {
            return Some(false);
        }
        if low == high || exceeds(above[1], below[0]) {
            return Some(true);
        }
        self.recall_at_most(low, high)
    }

    fn recall_at_most(&mut self, low: Value, high: Value) -> Option<bool> {
        if let (Some(low), Some(high)) = (self.as_plain(low), self.as_plain(high)) {
            return Some(low.at_most(high));
        }
        self.order.table(low, high).get(&(low, high)).copied()
    }

    fn search_at_most(&mut self, low: Value, high: Value, budget: &Budget) -> Result<bool> {
        self.order.stack.truncate(0);
        let mut question = self.ask(low, high);
        loop {
            let mut holds = match self.next_objection(&mut question, budget)? {
                None => true,
                Some((low, high)) => match self.known_at_most(low, high) {
                    Some(true) => false,
                    Some(false) => continue,
                    None => {
                        self.order.stack.push(question, budget)?;
                        question = self.ask(low, high);
                        continue;
                    }
                },
            };
            // An objection that holds settles the question above it too.
            loop {
                let Question { low, high, index, .. } = question;
                budget.spend(1 + index as u64)?;
                self.order.table(low, high).insert((low, high), holds, budget)?;
                let Some(above) = self.order.stack.pop() else { return Ok(holds) };
                question = above;
                if !std::mem::take(&mut holds) {
                    break;
                }
            }
        }
    }

    /// A nimber may have very many options, so those of the other game are tried first.
    fn ask(&self, low: Value, high: Value) -> Question {
        let side = if self.as_plain(low).is_some() { Side::Right } else { Side::Left };
        Question { low, high, side, is_last_side: false, index: 0 }
    }

    /// The next pair whose order would refute the question.
    #[inline]
    fn next_objection(
        &mut self,
        question: &mut Question,
        budget: &Budget,
    ) -> Result<Option<(Value, Value)>> {
        loop {
            let Question { low, high, side, is_last_side, index } = *question;
            let (moved, other) = if side == Side::Left { (low, high) } else { (high, low) };
            // The options of a plain value share its stops, so with other stops none objects.
            let may_object =
                self.as_plain(moved).is_none() || self.node(moved).stops == self.node(other).stops;
            if may_object && let Some(option) = self.option(moved, side, index, budget)? {
                question.index += 1;
                return Ok(Some(if side == Side::Left { (high, option) } else { (option, low) }));
            }
            if is_last_side {
                return Ok(None);
            }
            *question = Question { low, high, side: side.other(), is_last_side: true, index: 0 };
        }
    }
}
