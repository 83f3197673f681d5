//! The transposition table: bounded, shared between threads, and with whole keys.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::{Budget, Reservation};

/// Each shard has its own lock, and grows or is thinned by itself.
const SHARDS: usize = 256;

/// What is known of one sum beside each of eight related values, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdicts {
    /// Where the player to move wins.
    pub won: u8,
    /// Where that player loses.
    pub lost: u8,
}

struct Entry<K> {
    key: K,
    tag: u32,
    verdicts: Verdicts,
    /// The logarithm of the steps that it took. The cheapest entries are dropped first.
    work: u8,
}

/// Aligned so that two locks never share a cache line.
#[repr(align(64))]
struct Shard<K> {
    entries: HashTable<Entry<K>>,
    claim: Reservation,
}

/// Verdicts by a key and a tag. An entry may be dropped at any time, but is never confused.
pub(super) struct Table<K> {
    shards: Box<[Mutex<Shard<K>>]>,
    bytes_per_shard: usize,
}

/// The hash that a table expects with a key. Whatever hashes as the key does will serve.
#[inline(always)]
pub(super) fn hash_of(key: &(impl Hash + ?Sized), tag: u32) -> u64 {
    FixedState::default().hash_one((key, tag))
}

impl<K: Hash + Eq> Table<K> {
    /// An empty table that grows to at most `bytes`.
    pub fn new(bytes: u64) -> Self {
        let shard = |_| Mutex::new(Shard { entries: HashTable::new(), claim: Default::default() });
        let bytes_per_shard = (bytes / SHARDS as u64) as usize;
        Self { shards: (0..SHARDS).map(shard).collect(), bytes_per_shard }
    }

    /// A hash table looks at the lowest and the highest bits, of 32 or of 64.
    #[inline(always)]
    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard<K>> {
        self.shards[(hash >> 40) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn get(&self, hash: u64, tag: u32, is_key: impl Fn(&K) -> bool) -> Verdicts {
        let shard = self.shard(hash);
        let found = shard.entries.find(hash, |entry| entry.tag == tag && is_key(&entry.key));
        found.map_or_else(Verdicts::default, |entry| entry.verdicts)
    }

    /// Adds to what is known of a key, which owns `heap_bytes`.
    #[inline(always)]
    pub fn add(
        &self,
        hash: u64,
        (key, heap_bytes): (K, usize),
        (tag, verdicts): (u32, Verdicts),
        steps: u64,
        budget: &Budget,
    ) {
        let (mut shard, work) = (self.shard(hash), (steps | 1).ilog2() as u8);
        if let Some(old) = shard.entries.find_mut(hash, |old| old.tag == tag && old.key == key) {
            old.verdicts.won |= verdicts.won;
            old.verdicts.lost |= verdicts.lost;
            old.work = old.work.max(work);
            return;
        }
        if shard.entries.len() < shard.entries.capacity()
            || shard.make_room(heap_bytes, self.bytes_per_shard, budget)
        {
            shard.entries.insert_unique(hash, Entry { key, tag, verdicts, work }, Entry::hash);
        }
    }
}

impl<K: Hash> Entry<K> {
    fn hash(&self) -> u64 {
        hash_of(&self.key, self.tag)
    }
}

impl<K: Hash> Shard<K> {
    /// Doubles a full shard, or else drops its cheaper half. False if it can hold nothing at all.
    #[cold]
    fn make_room(&mut self, heap_bytes_each: usize, most_bytes: usize, budget: &Budget) -> bool {
        let count = self.entries.len();
        // A hash table has 8 slots for 7 entries, and a byte beside each.
        let slots = (count + 1).next_power_of_two().max(2) * 2;
        let bytes = slots.saturating_mul(size_of::<Entry<K>>() + 1 + heap_bytes_each);
        if bytes <= most_bytes
            && bytes as u64 <= budget.free_bytes() / 2
            && self.claim.resize(bytes, budget).is_ok()
            && self.entries.try_reserve(1, Entry::hash).is_ok()
        {
            return true;
        }
        let mut kept = Vec::from_iter(self.entries.drain());
        if count > 0 {
            kept.select_nth_unstable_by_key(count / 2, |entry| std::cmp::Reverse(entry.work));
        }
        for entry in kept.into_iter().take(count / 2) {
            self.entries.insert_unique(entry.hash(), entry, Entry::hash);
        }
        count > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_its_costly_entries_within_its_memory() {
        let (table, budget) = (Table::new(1 << 20), Budget::new().memory_limit(1 << 30));
        let is_costly = |key: u64| key.is_multiple_of(1000);
        for key in 0..1_000_000 {
            let verdicts = Verdicts { won: key as u8 | 1, lost: 0 };
            let steps = if is_costly(key) { 1000 } else { 1 };
            table.add(hash_of(&key, 7), (key, 0), (7, verdicts), steps, &budget);
        }
        for key in 0..1_000_000 {
            let won = table.get(hash_of(&key, 7), 7, |&own| own == key).won;
            assert!(won == key as u8 | 1 || won == 0 && !is_costly(key));
        }
        assert!((1 << 30) - budget.free_bytes() <= 1 << 20);
    }
}
