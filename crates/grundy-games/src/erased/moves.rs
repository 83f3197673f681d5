//! Where the moves of an erased game go, as whole positions.

use grundy_core::{Budget, Flow, Number, Result, Stop, completed};

use crate::shapes::Position;

/// Takes the positions that moves reach, one at a time, and charges each to the budget.
pub struct MoveSink<'a> {
    /// The limits of the walk.
    pub budget: &'a Budget,
    visit: &'a mut dyn FnMut(&[Number]) -> Flow,
}

impl<'a> MoveSink<'a> {
    /// A sink that hands each position to `visit`.
    pub fn new(budget: &'a Budget, visit: &'a mut dyn FnMut(&[Number]) -> Flow) -> Self {
        Self { budget, visit }
    }

    /// A move to `position`.
    pub fn to(&mut self, position: &[Number]) -> Flow {
        self.budget.spend(1 + position.len() as u64 / 8)?;
        (self.visit)(position)
    }
}

/// The first moves of a generator, each position once.
#[derive(Debug, Default)]
pub struct MoveList {
    /// The position after each.
    pub moves: Vec<Position>,
    /// Whether the generator had no others.
    pub complete: bool,
}

impl MoveList {
    /// At most `most` of the moves of `generate`.
    pub fn of(
        most: usize,
        budget: &Budget,
        generate: impl FnOnce(&mut MoveSink) -> Flow,
    ) -> Result<Self> {
        let mut list = Self::default();
        list.fill(most, budget, generate).map(|()| list)
    }

    /// Keeps what was found even if the generator fails.
    pub fn fill(
        &mut self,
        most: usize,
        budget: &Budget,
        generate: impl FnOnce(&mut MoveSink) -> Flow,
    ) -> Result<()> {
        let mut seen = foldhash::HashSet::<Position>::default();
        let (mut claim, mut bytes) = (budget.reserve(0)?, 0);
        let flow = generate(&mut MoveSink::new(budget, &mut |to| {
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
    generate: impl FnOnce(&mut MoveSink) -> Flow,
) -> Result<Option<Position>> {
    let mut found = None;
    completed(generate(&mut MoveSink::new(budget, &mut |to| {
        if !wanted(to)? {
            return Ok(());
        }
        found = Some(to.to_vec());
        Err(Stop::Enough)
    })))?;
    Ok(found)
}

/// The first move of a generator.
pub fn first_move(
    budget: &Budget,
    generate: impl FnOnce(&mut MoveSink) -> Flow,
) -> Result<Option<Position>> {
    find_move(budget, |_| Ok(true), generate)
}
