//! Recursion with memory and without the call stack, for any keys and values.

use std::hash::Hash;

use crate::budget::{Budget, Reservation};
use crate::error::{Error, Result};

/// Something kept in a [`Memo`], which counts it against the memory limit.
pub trait Stored {
    /// The bytes that it owns beyond its own size.
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Stored for bool {}
impl Stored for u32 {}
impl Stored for u64 {}
impl Stored for u128 {}

/// The error of a recursion that comes round to a key that it is still working on.
pub fn repetition() -> Error {
    Error::input(
        "a position of this game can repeat, so play need not end, and a partizan game must end; \
 make every move bring the end nearer",
    )
}

/// `None` marks a key on the current line of play, whose value is being worked out.
type Table<K, V> = hashbrown::HashMap<K, Option<V>, foldhash::fast::RandomState>;

pub struct Memo<K, V> {
    table: Table<K, V>,
    owned_bytes: usize,
    claimed_bytes: usize,
    claim: Reservation,
}

/// What one step of the recursion sees. It asks for the values that it needs; those that are
/// missing are worked out, and then the step is run again.
pub struct Known<'a, K, V> {
    table: &'a Table<K, V>,
    missing: &'a mut Vec<K>,
    /// How often this step has been run for this key before.
    pub retries: u32,
    repeats: bool,
}

impl<'a, K: Hash + Eq, V> Known<'a, K, V> {
    /// The value if it is known, without asking for it.
    #[inline]
    pub fn peek(&self, key: &K) -> Option<&'a V> {
        self.table.get(key)?.as_ref()
    }

    #[inline]
    pub fn get(&mut self, key: K) -> Option<&'a V> {
        let entry = self.table.get(&key);
        match entry {
            Some(value) => self.repeats |= value.is_none(),
            None => self.missing.push(key),
        }
        entry?.as_ref()
    }

    /// How many keys were asked for and are missing. The last is worked out first.
    pub fn missing(&self) -> usize {
        self.missing.len()
    }

    /// Whether so many are missing that the step should give up for now.
    pub fn is_full(&self) -> bool {
        self.missing.len() >= 1 << (12 + self.retries).min(22)
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        let (table, claim) = Default::default();
        Self { table, owned_bytes: 0, claimed_bytes: 0, claim }
    }
}

impl<K: Hash + Eq + Clone + Stored, V: Stored> Memo<K, V> {
    pub fn contains(&self, key: &K) -> bool {
        self.table.contains_key(key)
    }

    /// The value of `root`. `step` gives the value of one key from those of others, or `None` if
    /// some that it needs are missing. What was found before an error is kept.
    pub fn solve(
        &mut self,
        root: &K,
        budget: &Budget,
        step: impl FnMut(&K, &mut Known<K, V>) -> Result<Option<V>>,
    ) -> Result<&V> {
        if !self.contains(root) {
            let mut stack = Vec::new();
            if let Err(error) = self.descend(root, &mut stack, budget, step) {
                for (key, _) in stack.iter().filter(|(_, retries)| *retries > 0) {
                    self.table.remove(key);
                }
                return Err(error);
            }
        }
        Ok(self.table[root].as_ref().expect("a finished search leaves no key open"))
    }

    fn descend(
        &mut self,
        root: &K,
        stack: &mut Vec<(K, u32)>,
        budget: &Budget,
        mut step: impl FnMut(&K, &mut Known<K, V>) -> Result<Option<V>>,
    ) -> Result<()> {
        let (mut stack_claim, mut missing) = (Reservation::default(), vec![root.clone()]);
        loop {
            stack_claim.make_room(stack, missing.len(), budget)?;
            self.owned_bytes += missing.iter().map(K::heap_bytes).sum::<usize>();
            stack.extend(missing.drain(..).map(|key| (key, 0)));
            let Some((key, retries)) = stack.last_mut() else { return Ok(()) };
            if *retries > 0 || !self.table.contains_key(key) {
                budget.spend(4)?;
                self.make_room(budget)?;
                let (table, missing) = (&self.table, &mut missing);
                let mut known = Known { table, missing, retries: *retries, repeats: false };
                let value = step(key, &mut known)?;
                if value.is_none() && (known.repeats || missing.is_empty()) {
                    return Err(repetition());
                }
                let is_open = value.is_none();
                self.owned_bytes += value.as_ref().map_or(0, V::heap_bytes);
                if *retries == 0 {
                    self.owned_bytes += key.heap_bytes();
                    budget.count_positions(1);
                }
                self.table.insert(key.clone(), value);
                *retries += 1;
                if is_open {
                    continue;
                }
                missing.clear();
            }
            self.owned_bytes -= stack.pop().map_or(0, |(key, _)| key.heap_bytes());
        }
    }

    /// Claims the memory for one more entry. While the table doubles, the old one is there too.
    #[inline]
    fn make_room(&mut self, budget: &Budget) -> Result<()> {
        let will_double = self.table.len() == self.table.capacity();
        if will_double || self.table.allocation_size() + self.owned_bytes > self.claimed_bytes {
            let owned = self.owned_bytes + self.owned_bytes / 16;
            if will_double {
                self.claim.resize(3 * self.table.allocation_size() + owned, budget)?;
                self.table.reserve(1);
            }
            self.claim.resize(self.table.allocation_size() + owned, budget)?;
            self.claimed_bytes = self.table.allocation_size() + owned;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    fn depth(&n: &u32, known: &mut Known<u32, u32>) -> Result<Option<u32>> {
        Ok(if n == 0 { Some(0) } else { known.get(n - 1).map(|below| below + 1) })
    }

    #[test]
    fn a_million_levels_do_not_overflow_the_stack() {
        assert_eq!(Memo::default().solve(&1_000_000, &Budget::new(), depth), Ok(&1_000_000));
    }

    #[test]
    fn the_table_is_usable_after_the_memory_limit() {
        let (mut memo, tight) = (Memo::default(), Budget::new().memory_limit(100_000));
        assert_eq!(memo.solve(&50_000, &tight, depth).unwrap_err().kind(), ErrorKind::MemoryLimit);
        assert_eq!(memo.solve(&50_001, &Budget::new(), depth), Ok(&50_001));
    }

    #[test]
    fn a_loop_is_an_error() {
        let circle = |&n: &u32, known: &mut Known<u32, u32>| Ok(known.get((n + 1) % 5).copied());
        let error = Memo::default().solve(&0, &Budget::new(), circle).unwrap_err();
        assert!(error.to_string().contains("repeat"));
    }
}
