//! A hash table whose memory is claimed from the budget.

use std::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::budget::{Budget, Reservation};
use crate::error::Result;

pub struct Cache<K, V> {
    entries: HashMap<K, V, FixedState>,
    /// What the keys and values own elsewhere.
    owned_bytes: usize,
    claim: Reservation,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::default(), owned_bytes: 0, claim: Reservation::default() }
    }
}

impl<K: Hash + Eq, V> Cache<K, V> {
    #[inline]
    pub fn get<Q: Hash + hashbrown::Equivalent<K> + ?Sized>(&self, key: &Q) -> Option<&V> {
        self.entries.get(key)
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V, budget: &Budget) -> Result<()> {
        self.insert_owning(key, value, 0, budget)
    }

    /// Inserts an entry that owns `bytes` beyond its own size.
    #[inline]
    pub fn insert_owning(&mut self, key: K, value: V, bytes: usize, budget: &Budget) -> Result<()> {
        let is_full = self.entries.len() == self.entries.capacity();
        if is_full || bytes > 0 {
            // While the table doubles, the old one is still there.
            let table = self.entries.allocation_size() * if is_full { 3 } else { 1 };
            self.claim.resize(table + self.owned_bytes + bytes, budget)?;
            self.owned_bytes += bytes;
            self.entries.reserve(1);
            self.claim.resize(self.entries.allocation_size() + self.owned_bytes, budget)?;
        }
        self.entries.insert(key, value);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}
