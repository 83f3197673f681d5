//! Where a game sends its moves.

use crate::budget::Budget;
use crate::error::{Flow, Result, Stop, completed};
use crate::{Number, Position};

/// The result of an optional faster method: `Ok(false)` if it does not apply, and sent nothing.
pub type Shortcut = Result<bool, Stop>;

/// Takes the positions that moves reach, one at a time and without allocating, and charges each to
/// the budget. So a game with 10^30 moves needs no care of its own: `?` ends its loop.
pub struct Moves<'a> {
    pub budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[Number]) -> Flow,
}

impl<'a> Moves<'a> {
    pub fn new(budget: &'a Budget, visit: &'a mut dyn FnMut(&[Number]) -> Flow) -> Self {
        Self { budget, visit }
    }

    #[inline]
    pub fn to(&mut self, position: &[Number]) -> Flow {
        self.budget.spend(1 + position.len() as u64 / 8)?;
        (self.visit)(position)
    }

    /// Sends `position` with one number changed, and leaves it as it was.
    #[inline]
    pub fn change(&mut self, position: &mut [Number], index: usize, new: Number) -> Flow {
        let old = std::mem::replace(&mut position[index], new);
        let flow = self.to(position);
        position[index] = old;
        flow
    }

    /// Passes on those moves of `generate` that `keep` accepts.
    pub fn only<T>(
        &mut self,
        mut keep: impl FnMut(&[Number]) -> Result<bool>,
        generate: impl FnOnce(&mut Moves) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let visit = &mut self.visit;
        generate(&mut Moves::new(self.budget, &mut |to| if keep(to)? { visit(to) } else { Ok(()) }))
    }
}

/// The first moves of a generator, each position once.
#[derive(Debug, Default)]
pub struct MoveList {
    pub moves: Vec<Position>,
    /// Whether the generator had no others.
    pub complete: bool,
}

impl MoveList {
    pub fn of(
        most: usize,
        budget: &Budget,
        generate: impl FnOnce(&mut Moves) -> Flow,
    ) -> Result<Self> {
        let mut list = Self::default();
        list.fill(most, budget, generate).map(|()| list)
    }

    /// Keeps what was found even if the generator fails.
    pub fn fill(
        &mut self,
        most: usize,
        budget: &Budget,
        generate: impl FnOnce(&mut Moves) -> Flow,
    ) -> Result<()> {
        let mut seen = foldhash::HashSet::<Position>::default();
        let (mut claim, mut bytes) = (budget.reserve(0)?, 0);
        let flow = generate(&mut Moves::new(budget, &mut |to| {
            if !seen.contains(to) {
                if self.moves.len() == most {
                    return Err(Stop::Enough);
                }
                bytes += 2 * (size_of_val(to) + size_of::<Position>());
                claim.resize(bytes, budget)?;
                seen.insert(to.to_vec());
                self.moves.push(to.to_vec());
            }
            Ok(())
        }));
        self.complete = completed(flow)?;
        Ok(())
    }
}

/// The first move of a generator that `wanted` accepts.
pub fn find_move(
    budget: &Budget,
    mut wanted: impl FnMut(&[Number]) -> Result<bool>,
    generate: impl FnOnce(&mut Moves) -> Flow,
) -> Result<Option<Position>> {
    let mut found = None;
    completed(generate(&mut Moves::new(budget, &mut |to| {
        if !wanted(to)? {
            return Ok(());
        }
        found = Some(to.to_vec());
        Err(Stop::Enough)
    })))?;
    Ok(found)
}

pub fn first_move(
    budget: &Budget,
    generate: impl FnOnce(&mut Moves) -> Flow,
) -> Result<Option<Position>> {
    find_move(budget, |_| Ok(true), generate)
}
