//! Misère outcomes of all positions of the lowest coins, by a sieve.
//!
//! With the coins numbered upwards, a move lowers a position's bit mask. So the least mask not yet
//! known to be won is lost, and every position that can move to it is won. Few are lost.

use fixedbitset::FixedBitSet;
use grundy_core::{Budget, Reservation, Result, completed};

use super::{Rule, each_set};
use crate::coins::coin_turning::poset::Order;

/// So many coins are always sieved. More are only if a third show heads, as few are soon searched.
const FEW_COINS: usize = 20;
const MOST_COINS: usize = 28;

pub struct MisereSieve {
    rule: Rule,
    order: Order,
    /// The lowest coins, each after those below it.
    upwards: Vec<usize>,
    /// By the bit mask of the heads.
    wins: FixedBitSet,
    claim: Reservation,
}

impl MisereSieve {
    pub fn new(rule: Rule, order: &Order) -> Self {
        let upwards = match order {
            Order::Chain => (0..MOST_COINS).collect(),
            Order::Poset(poset) => poset.upwards().into_iter().take(MOST_COINS).collect(),
        };
        Self {
            rule,
            order: order.clone(),
            upwards,
            wins: FixedBitSet::new(),
            claim: Reservation::default(),
        }
    }

    /// Whether the player to move wins; `None` if search will do better.
    pub fn wins(
        &mut self,
        heads: impl Iterator<Item = usize>,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Some(mask) = self.mask(heads) else { return Ok(None) };
        if mask >= self.wins.len() {
            let coins = mask.checked_ilog2().map_or(0, |top| top as usize + 1);
            if coins > FEW_COINS.max(3 * mask.count_ones() as usize) {
                return Ok(None);
            }
            self.claim.resize((self.wins.len() + (1 << coins)) / 8, budget)?;
            self.wins = self.sieve(coins, budget)?;
        }
        Ok(Some(self.wins[mask]))
    }

    fn mask(&self, mut coins: impl Iterator<Item = usize>) -> Option<usize> {
        coins.try_fold(0, |mask, coin| {
            Some(mask | 1 << self.upwards.iter().position(|&own| own == coin)?)
        })
    }

    fn sieve(&self, coins: usize, budget: &Budget) -> Result<FixedBitSet> {
        let mut sets = vec![Vec::new(); coins];
        for (top, sets) in sets.iter_mut().enumerate() {
            completed(each_set(self.rule, &self.order, self.upwards[top], &mut |others| {
                sets.extend(self.mask(others.iter().copied()).map(|mask| mask | 1 << top));
                Ok(())
            }))?;
        }
        let mut wins = FixedBitSet::with_capacity(1 << coins);
        // With no head there is no move, and that wins.
        wins.insert(0);
        for mask in 1..1 << coins {
            if wins[mask] {
                continue;
            }
            budget.report_progress(mask as u64, 1 << coins);
            for (_, sets) in sets.iter().enumerate().filter(|(top, _)| mask >> top & 1 == 0) {
                budget.spend(1 + sets.len() as u64 / 4)?;
                sets.iter().for_each(|set| wins.insert(mask ^ set));
            }
        }
        Ok(wins)
    }
}
