//! When a solver may answer from a formula that has no proof.

use crate::{Basis, Budget, Result};

#[derive(Debug, Default)]
pub(super) struct Conjectures {
    pub are_allowed: bool,
    /// The conjecture that had to be assumed. All later answers may rest on it.
    pub assumed: Option<Basis>,
}

/// A solver that tries search before it assumes a conjecture.
pub(super) trait SearchFirst: Sized {
    /// The steps that the search gets.
    const STEPS: u64;

    fn conjectures(&mut self) -> &mut Conjectures;

    /// Lets the theory use its conjectures from now on.
    fn assume(&mut self);

    /// Runs `work` without a conjecture if that is in reach, and else with the one that `find` gives.
    fn search_first<R>(
        &mut self,
        find: impl FnOnce(&Self) -> Option<Basis>,
        budget: &Budget,
        mut work: impl FnMut(&mut Self, &Budget) -> Result<R>,
    ) -> Result<R> {
        if self.conjectures().are_allowed
            && self.conjectures().assumed.is_none()
            && let Some(conjecture) = find(self)
        {
            if let Some(answer) = budget.attempt(Self::STEPS, |budget| work(self, budget))? {
                return Ok(answer);
            }
            self.conjectures().assumed = Some(conjecture);
            self.assume();
        }
        work(self, budget)
    }
}
