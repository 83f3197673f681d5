//! Definitions by recursion on the options of a canonical form, on an explicit stack.

use super::{Value, Values};
use crate::{Budget, BudgetedMap, BudgetedVec, Result, Side};

impl Values {
    /// The result for `root`. That of a game is `base`, where this gives one, and else `step` of
    /// the results for Left's options and Right's. Each follower is worked out once.
    pub(super) fn fold<T: Clone>(
        &mut self,
        root: Value,
        budget: &Budget,
        mut base: impl FnMut(&mut Self, Value) -> Result<Option<T>>,
        mut step: impl FnMut(&mut Self, Value, [Vec<T>; 2]) -> Result<T>,
    ) -> Result<T> {
        let mut known: BudgetedMap<Value, T> = BudgetedMap::default();
        let mut waiting = BudgetedVec::from([root]);
        while let Some(&value) = waiting.last() {
            if known.get(&value).is_some() {
                waiting.pop();
                continue;
            }
            if let Some(result) = base(self, value)? {
                known.insert(value, result, budget)?;
                continue;
            }
            let (asked, mut results) = (waiting.len(), [Vec::new(), Vec::new()]);
            for side in Side::BOTH {
                let options = self.options(value, side, budget)?;
                budget.spend(1 + options.len() as u64)?;
                for option in options {
                    match known.get(&option) {
                        Some(result) => results[side as usize].push(result.clone()),
                        None => waiting.push(option, budget)?,
                    }
                }
            }
            if waiting.len() == asked {
                known.insert(value, step(self, value, results)?, budget)?;
            }
        }
        Ok(known.get(&root).expect("the root is the last to be settled").clone())
    }

    /// Left's options with `gain` added, and Right's with it taken away.
    pub(super) fn shifted(
        &mut self,
        mut options: [Vec<Value>; 2],
        gain: Value,
        budget: &Budget,
    ) -> Result<[Vec<Value>; 2]> {
        for (list, gain) in options.iter_mut().zip([gain, self.negative(gain, budget)?]) {
            for option in list {
                *option = self.sum(*option, gain, budget)?;
            }
        }
        Ok(options)
    }
}
