//! A vector and a map that claim their memory from a [`Budget`] before they grow.

use std::hash::Hash;
use std::ops::{Deref, DerefMut};

use foldhash::fast::FixedState;
use hashbrown::{Equivalent, HashMap};

use crate::{Budget, Reservation, Result};

/// The claim for what the items of a collection own on the heap.
#[derive(Debug, Default)]
struct Owned {
    bytes: usize,
    claimed: usize,
    claim: Reservation,
}

impl Owned {
    /// Claims a little ahead, so that most calls leave the shared counter alone.
    #[inline]
    fn add(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        let needed = self.bytes.saturating_add(bytes);
        if needed > self.claimed {
            let ahead = needed.saturating_add(needed / 32);
            self.claim.resize(ahead, budget)?;
            self.claimed = ahead;
        }
        self.bytes = needed;
        Ok(())
    }
}

/// A vector that fails, and stays as it was, where growing would pass the memory limit.
#[derive(Debug)]
pub struct BudgetedVec<T> {
    items: Vec<T>,
    claim: Reservation,
    owned: Owned,
}

impl<T> Default for BudgetedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), claim: Reservation::default(), owned: Owned::default() }
    }
}

/// A few first items, whose memory is claimed when the vector first grows.
impl<T, const N: usize> From<[T; N]> for BudgetedVec<T> {
    fn from(items: [T; N]) -> Self {
        Self { items: items.into(), ..Self::default() }
    }
}

impl<T> BudgetedVec<T> {
    /// `length` copies of `item`.
    pub fn filled(item: T, length: usize, budget: &Budget) -> Result<Self>
    where
        T: Clone,
    {
        let mut filled = Self::default();
        filled.resize(length, item, budget)?;
        Ok(filled)
    }

    /// Adds an item at the end.
    #[inline]
    pub fn push(&mut self, item: T, budget: &Budget) -> Result<()> {
        self.push_owning(item, 0, budget)
    }

    /// Adds an item that owns `bytes` on the heap.
    #[inline]
    pub fn push_owning(&mut self, item: T, bytes: usize, budget: &Budget) -> Result<()> {
        self.claim.make_room(&mut self.items, 1, budget)?;
        self.owned.add(bytes, budget)?;
        self.items.push(item);
        Ok(())
    }

    /// Adds copies of `items` at the end.
    #[inline]
    pub fn extend_from_slice(&mut self, items: &[T], budget: &Budget) -> Result<()>
    where
        T: Clone,
    {
        self.claim.make_room(&mut self.items, items.len(), budget)?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Cuts the vector to `length`, or fills it up to that with copies of `item`.
    pub fn resize(&mut self, length: usize, item: T, budget: &Budget) -> Result<()>
    where
        T: Clone,
    {
        let more = length.saturating_sub(self.items.len());
        self.claim.make_little_room(&mut self.items, more, budget)?;
        self.items.resize(length, item);
        Ok(())
    }

    /// Removes the last item.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.items.pop()
    }

    /// Removes the last item, which was added as owning `bytes(item)`.
    #[inline]
    pub fn pop_owning(&mut self, bytes: impl FnOnce(&T) -> usize) -> Option<T> {
        let item = self.items.pop()?;
        self.owned.bytes = self.owned.bytes.saturating_sub(bytes(&item));
        Some(item)
    }

    /// Empties a vector that has had room for many more than `length` items, and frees its memory.
    pub(crate) fn release_if_longer(&mut self, length: usize) {
        if self.items.capacity() > 2 * length {
            *self = Self::default();
        }
    }

    /// Keeps the first `length` items, and the capacity.
    #[inline]
    pub fn truncate(&mut self, length: usize) {
        self.items.truncate(length);
        if length == 0 {
            self.owned.bytes = 0;
        }
    }
}

impl<T> Deref for BudgetedVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for BudgetedVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// A hash map that fails, and stays as it was, where growing would pass the memory limit. It has
/// no iterator, so no answer can depend on its order.
#[derive(Debug)]
pub struct BudgetedMap<K, V> {
    entries: HashMap<K, V, FixedState>,
    claim: Reservation,
    owned: Owned,
}

impl<K, V> Default for BudgetedMap<K, V> {
    fn default() -> Self {
        Self { entries: HashMap::default(), claim: Reservation::default(), owned: Owned::default() }
    }
}

impl<K: Hash + Eq, V> BudgetedMap<K, V> {
    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is no entry.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The value of `key`.
    #[inline]
    pub fn get<Q: Hash + Equivalent<K> + ?Sized>(&self, key: &Q) -> Option<&V> {
        self.entries.get(key)
    }

    /// The value of `key`, to be changed.
    #[inline]
    pub fn get_mut<Q: Hash + Equivalent<K> + ?Sized>(&mut self, key: &Q) -> Option<&mut V> {
        self.entries.get_mut(key)
    }

    /// Sets the value of `key`.
    #[inline]
    pub fn insert(&mut self, key: K, value: V, budget: &Budget) -> Result<()> {
        self.insert_owning(key, value, 0, budget)
    }

    /// Sets the value of `key`, where the two own `bytes` on the heap. An entry that is replaced
    /// is taken to have owned as much.
    #[inline]
    pub fn insert_owning(&mut self, key: K, value: V, bytes: usize, budget: &Budget) -> Result<()> {
        if self.entries.len() == self.entries.capacity() {
            self.double(budget)?;
        }
        self.owned.add(bytes, budget)?;
        if self.entries.insert(key, value).is_some() {
            self.owned.bytes -= bytes;
        }
        Ok(())
    }

    /// Keeps the entries that `keep` accepts, which sees them in no fixed order.
    pub fn retain(&mut self, keep: impl FnMut(&K, &mut V) -> bool) {
        self.entries.retain(keep);
    }

    /// Removes every entry, and keeps the capacity.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.owned.bytes = 0;
    }

    /// While the entries move, the old table and the new one, of twice its size, both exist.
    #[cold]
    fn double(&mut self, budget: &Budget) -> Result<()> {
        self.claim.resize(self.entries.allocation_size().saturating_mul(3), budget)?;
        self.entries.reserve(1);
        self.claim.resize(self.entries.allocation_size(), budget)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn a_full_collection_keeps_its_items_and_frees_its_claim_when_dropped() {
        let budget = Budget::new().memory_limit(10_000);
        let (mut list, mut map) = (BudgetedVec::default(), BudgetedMap::default());
        let error = (0..10_000u64).try_for_each(|n| list.push(n, &budget)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit);
        assert!(list.len() > 500 && list.iter().copied().eq(0..list.len() as u64));
        drop(list);

        let error = (0..100u8).try_for_each(|n| map.insert_owning(n, n, 1000, &budget));
        assert_eq!(error.unwrap_err().kind(), ErrorKind::MemoryLimit);
        assert_eq!((map.len(), map.get(&3)), (9, Some(&3)));
        drop(map);
        assert_eq!(budget.free_bytes(), 10_000);
    }

    #[test]
    fn an_entry_that_is_replaced_is_claimed_once() {
        let (mut map, budget) = (BudgetedMap::default(), Budget::new().memory_limit(10_000));
        (0..100).try_for_each(|n| map.insert_owning("key", n, 1000, &budget)).unwrap();
        assert_eq!(map.get("key"), Some(&99));
    }
}
