//! The values of short games. Each canonical form is stored once, so equal games have equal handles.
//!
//! Nothing here recurses on the depth of a game, and no number is ever unfolded into its options:
//! by the number avoidance theorem, a move in a number matters only when nothing else is left.

mod order;
mod plain;
mod simplify;
mod sum;
#[cfg(test)]
mod tests;
mod text;
mod thermograph;

use std::fmt;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::fast::FixedState;
use hashbrown::{HashSet, HashTable};

pub use order::Nimbers;
use order::Stop;
pub use plain::Plain;
pub use text::LONGEST_TEXT;
pub use thermograph::Thermograph;

use super::dyadic::Dyadic;
use crate::budget::{Budget, Reservation};
use crate::error::{Error, Result};
use crate::outcome::Side;
use crate::{BudgetedMap, Number};

/// The most options of one nimber that are looked at one by one. The work grows with the square.
const MOST_NIMBER_OPTIONS: usize = 1 << 12;

/// A canonical form in a store of [`Values`]. A form is younger than all its listed options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);

impl Value {
    pub const ZERO: Self = Self(0);
    /// The game that is being simplified, which has to be compared before it is canonical.
    const DRAFT: Self = Self(1);

    pub(crate) fn index(self) -> u32 {
        self.0
    }

    pub(crate) fn from_index(index: u32) -> Self {
        Self(index)
    }
}

#[derive(Clone, Copy)]
enum Form {
    /// An index into `Values::plains`.
    Plain(u32),
    /// Left's options are `pool[start..middle]`, and Right's `pool[middle..end]`.
    Listed {
        start: u32,
        middle: u32,
        end: u32,
    },
    Draft,
}

#[derive(Clone, Copy)]
struct Node {
    form: Form,
    /// The number that best play reaches when Left starts, and when Right does.
    stops: [Stop; 2],
}

/// A store of canonical forms, with what has been worked out about them.
pub struct Values {
    id: u64,
    nodes: Vec<Node>,
    plains: Vec<Plain>,
    pool: Vec<Value>,
    plain_index: BudgetedMap<Plain, Value>,
    listed_index: HashTable<Value>,
    /// The claims of `nodes`, `plains`, `pool` and `listed_index`.
    claims: [Reservation; 4],
    negatives: BudgetedMap<Value, Value>,
    sums: BudgetedMap<(Value, Value), Value>,
    order: order::Known,
    draft: [Vec<Value>; 2],
    /// Lists to work in, kept for their capacity.
    spare: [Vec<Value>; 3],
}

impl Default for Values {
    fn default() -> Self {
        let stops = [Stop::at(Value::ZERO, &Dyadic::ZERO); 2];
        static STORES_MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            id: STORES_MADE.fetch_add(1, Relaxed),
            nodes: vec![Node { form: Form::Plain(0), stops }, Node { form: Form::Draft, stops }],
            plains: vec![Plain::default()],
            pool: Vec::new(),
            plain_index: BudgetedMap::default(),
            listed_index: HashTable::new(),
            claims: Default::default(),
            negatives: BudgetedMap::default(),
            sums: BudgetedMap::default(),
            order: order::Known::default(),
            draft: Default::default(),
            spare: Default::default(),
        }
    }
}

impl fmt::Debug for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Values").field("forms", &self.nodes.len()).finish_non_exhaustive()
    }
}

impl Values {
    /// A number that no other store has. A [`Value`] has a meaning only in the store that made it.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn plain(&mut self, plain: Plain, budget: &Budget) -> Result<Value> {
        if plain.is_number() && plain.number.is_zero() {
            return Ok(Value::ZERO);
        }
        if let Some(&value) = self.plain_index.get(&plain) {
            return Ok(value);
        }
        let number = match plain.is_number() {
            true => Value(handle(self.nodes.len())?),
            false => self.number(plain.number.clone(), budget)?,
        };
        let digits = plain.number.heap_bytes();
        budget.spend(1 + digits as u64 / 8)?;
        let stops = [Stop::at(number, &plain.number); 2];
        let form = Form::Plain(handle(self.plains.len())?);
        self.claims[1].make_room(&mut self.plains, 1, budget)?;
        let value = self.next_value(budget)?;
        self.plain_index.insert_owning(plain.clone(), value, 2 * digits, budget)?;
        self.plains.push(plain);
        self.nodes.push(Node { form, stops });
        Ok(value)
    }

    pub fn number(&mut self, number: Dyadic, budget: &Budget) -> Result<Value> {
        self.plain(Plain::number(number), budget)
    }

    pub fn nimber(&mut self, star: Number, budget: &Budget) -> Result<Value> {
        self.plain(Plain::nimber(star), budget)
    }

    /// The parts of a value that is a number plus ups plus a nimber.
    pub fn as_plain(&self, value: Value) -> Option<&Plain> {
        match self.node(value).form {
            Form::Plain(index) => Some(&self.plains[index as usize]),
            _ => None,
        }
    }

    pub fn is_number(&self, value: Value) -> bool {
        value != Value::DRAFT && self.node(value).stops[0].number == value
    }

    fn node(&self, value: Value) -> &Node {
        &self.nodes[value.0 as usize]
    }

    /// The options of a value that is not plain.
    fn listed(&self, value: Value, side: Side) -> &[Value] {
        match self.node(value).form {
            Form::Draft => &self.draft[side as usize],
            form => lists(form, &self.pool)[side as usize],
        }
    }

    /// The options of any value, numbered from 0. A number counts as having none.
    #[inline]
    fn option(
        &mut self,
        value: Value,
        side: Side,
        index: usize,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        let Some(plain) = self.as_plain(value) else {
            return Ok(self.listed(value, side).get(index).copied());
        };
        if plain.is_number() {
            return Ok(None);
        }
        if index == MOST_NIMBER_OPTIONS && plain.star > index as Number {
            return Err(Error::out_of_reach(format!(
                "this value needs every option of *{}, and the limit is *{MOST_NIMBER_OPTIONS}",
                plain.star
            )));
        }
        plain.option(side, index as Number).map(|option| self.plain(option, budget)).transpose()
    }

    /// Appends the options of any value but a number to `options`.
    fn push_options(
        &mut self,
        value: Value,
        side: Side,
        options: &mut Vec<Value>,
        budget: &Budget,
    ) -> Result<()> {
        let start = options.len();
        while let Some(option) = self.option(value, side, options.len() - start, budget)? {
            options.push(option);
        }
        Ok(())
    }

    /// The stored form with exactly these options, each list in the order of `sort_options`.
    fn find(&self, options: [&[Value]; 2]) -> Option<Value> {
        let is_same = |&known: &Value| lists(self.node(known).form, &self.pool) == options;
        self.listed_index.find(hash(options), is_same).copied()
    }

    /// Stores a form that is known to be canonical and not plain.
    fn intern(&mut self, options: [&[Value]; 2], budget: &Budget) -> Result<Value> {
        if let Some(known) = self.find(options) {
            return Ok(known);
        }
        let [left, right] = options;
        let stops = Side::BOTH.map(|side| {
            self.best_stop(side, options[side as usize]).expect("with a side empty it is a number")
        });
        let start = self.pool.len();
        let end = handle(start + left.len() + right.len())?;
        let form = Form::Listed { start: start as u32, middle: (start + left.len()) as u32, end };
        let value = self.next_value(budget)?;
        self.claims[2].make_room(&mut self.pool, left.len() + right.len(), budget)?;
        if self.listed_index.len() == self.listed_index.capacity() {
            self.claims[3].resize(3 * self.listed_index.allocation_size(), budget)?;
        }
        self.pool.extend(left.iter().chain(right));
        self.nodes.push(Node { form, stops });
        let rehash = |known: &Value| hash(lists(self.nodes[known.0 as usize].form, &self.pool));
        self.listed_index.insert_unique(hash(options), value, rehash);
        Ok(value)
    }

    /// Makes room for one more node, and gives the handle that it will have.
    fn next_value(&mut self, budget: &Budget) -> Result<Value> {
        self.claims[0].make_room(&mut self.nodes, 1, budget)?;
        handle(self.nodes.len()).map(Value)
    }

    /// `value` and all that its listed options lead to, short of what `is_done`; options first.
    fn followers(&self, value: Value, is_done: impl Fn(Value) -> bool) -> Vec<Value> {
        let mut seen = HashSet::with_hasher(FixedState::default());
        let (mut found, mut waiting) = (Vec::new(), vec![value]);
        while let Some(value) = waiting.pop() {
            if !is_done(value) && seen.insert(value) {
                found.push(value);
                waiting.extend(Side::BOTH.iter().flat_map(|&side| self.listed(value, side)));
            }
        }
        found.sort_unstable();
        found
    }
}

fn lists(form: Form, pool: &[Value]) -> [&[Value]; 2] {
    match form {
        Form::Listed { start, middle, end } => {
            [&pool[start as usize..middle as usize], &pool[middle as usize..end as usize]]
        }
        _ => [&[], &[]],
    }
}

fn hash(options: [&[Value]; 2]) -> u64 {
    FixedState::default().hash_one(options)
}

fn handle(index: usize) -> Result<u32> {
    u32::try_from(index).map_err(|_| Error::out_of_reach("this needs more than 2^32 game values"))
}
