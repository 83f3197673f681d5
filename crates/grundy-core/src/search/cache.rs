//! A small table of the answers that were needed last, in front of a slower way to them.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;

/// A cache starts small, and grows fourfold whenever it has been written as often as it has slots.
const FEWEST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 14;

/// Each key has one slot, which it takes from whichever key was there.
pub(super) struct Cache<K, V> {
    slots: Vec<Option<(K, V)>>,
    writes: usize,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), writes: 0 }
    }
}

impl<K: Hash + Eq + Clone, V: Copy> Cache<K, V> {
    #[inline(always)]
    fn slot(&self, key: &K) -> usize {
        FixedState::default().hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        let (own, value) = self.slots.get(self.slot(key))?.as_ref()?;
        (own == key).then_some(*value)
    }

    #[inline(always)]
    pub fn set(&mut self, key: &K, value: V) {
        if self.writes >= self.slots.len() && self.slots.len() < MOST_SLOTS {
            self.grow();
        }
        self.writes = self.writes.saturating_add(1);
        let slot = self.slot(key);
        self.slots[slot] = Some((key.clone(), value));
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![None; FEWEST_SLOTS.max(4 * self.slots.len())];
    }
}
