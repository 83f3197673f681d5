//! Misère outcomes of partizan sums. Values say nothing of them, so the whole sum is searched.

use std::sync::Arc;

use super::components::{Components, distinct, may_keep, next_number, replace};
use super::growth::Growth;
use super::outcomes::has_winning_move;
use super::recursion::Search;
use super::store::Store;
use crate::budgeted::BudgetedVec;
use crate::game::{Partizan, Position, visit_options};
use crate::{Budget, Result, Side, completed};

pub(super) struct MisereTurns<P> {
    catalogue: Catalogue<P>,
    /// Whether the side to move wins. A key is the sorted components, and then that side.
    wins: Store<Vec<u32>>,
}

struct Catalogue<P> {
    components: Components<P>,
    /// The options of each side in each component.
    options: BudgetedVec<[Option<Arc<Options>>; 2]>,
    numbers_kept: usize,
}

/// For each option, how many components it leaves and then their numbers.
type Options = BudgetedVec<u32>;

struct Context<'a, G: Partizan> {
    game: &'a G,
    catalogue: &'a mut Catalogue<G::Position>,
    growth: Growth,
}

impl<P> Default for MisereTurns<P> {
    fn default() -> Self {
        let (components, options, numbers_kept, wins) = Default::default();
        Self { catalogue: Catalogue { components, options, numbers_kept }, wins }
    }
}

impl<P: Position> MisereTurns<P> {
    pub fn wins_first(
        &mut self,
        game: &impl Partizan<Position = P>,
        sum: &[P],
        side: Side,
        budget: &Budget,
    ) -> Result<bool> {
        let growth = Growth::from_size(sum.iter().map(P::size).max().unwrap_or(0));
        let (mut context, mut root) =
            (Context { game, catalogue: &mut self.catalogue, growth }, vec![]);
        context.number(sum, &mut root, budget)?;
        root.sort_unstable();
        root.push(side as u32);
        let search = Search::new(&mut self.wins, context, mover_wins, budget);
        Ok(search.watching_growth(game.always_ends(), &root).solve(&root)? != 0)
    }
}

impl<G: Partizan> Context<'_, G> {
    /// Appends the number of each part of a sum.
    fn number(
        &mut self,
        sum: &[G::Position],
        numbers: &mut Vec<u32>,
        budget: &Budget,
    ) -> Result<()> {
        let Self { game, catalogue, growth } = self;
        let mut add = |part: &G::Position| {
            let mut part = part.clone();
            game.canonical(&mut part);
            if !game.always_ends() {
                growth.note(part.size(), 1)?;
            }
            numbers.push(catalogue.components.number(&part, budget)?);
            Ok(())
        };
        completed(sum.iter().try_for_each(|position| game.parts(position, &mut add))).map(drop)
    }

    fn options(&mut self, number: usize, side: Side, budget: &Budget) -> Result<Arc<Options>> {
        let kept =
            self.catalogue.options.get(number).and_then(|sides| sides[side as usize].clone());
        if let Some(options) = kept {
            return Ok(options);
        }
        let (game, from) = (self.game, self.catalogue.components.positions[number].clone());
        let (mut options, mut leaves) = (Options::default(), Vec::new());
        let add = |option: &[G::Position]| {
            leaves.clear();
            self.number(option, &mut leaves, budget)?;
            options.push(next_number(leaves.len())?, budget)?;
            Ok(options.extend_from_slice(&leaves, budget)?)
        };
        completed(visit_options(budget, |moves| game.moves(&from, side, moves), add))?;

        let (options, catalogue) = (Arc::new(options), &mut *self.catalogue);
        let numbers = options.len() + size_of::<Options>() / size_of::<u32>();
        if may_keep(catalogue.numbers_kept + numbers, budget) {
            let length = catalogue.options.len().max(number + 1);
            catalogue.options.resize(length, [None, None], budget)?;
            catalogue.options[number][side as usize] = Some(Arc::clone(&options));
            catalogue.numbers_kept += numbers;
        }
        Ok(options)
    }
}

#[expect(clippy::ptr_arg, reason = "a search hands over its own type of position")]
fn mover_wins<G: Partizan>(
    search: &mut Search<Vec<u32>, Context<G>>,
    turn: &Vec<u32>,
) -> Result<u32> {
    let (from, side) = (&turn[..turn.len() - 1], Side::BOTH[turn[turn.len() - 1] as usize]);
    let (budget, mut to) = (search.meter.budget, Vec::with_capacity(turn.len() + 2));
    let wins = has_winning_move(|pass| {
        for place in distinct(from) {
            let options = search.context.options(from[place] as usize, side, budget)?;
            let mut rest = &options[..];
            while let Some((&count, numbers)) = rest.split_first() {
                let leaves;
                (leaves, rest) = numbers.split_at(count as usize);
                replace(from, place, leaves, &mut to);
                to.push(side.other() as u32);
                search.meter.spend(1 + to.len() as u64 / 8)?;
                pass.try_option(search, &to)?;
            }
        }
        Ok(())
    })?;
    // A player who cannot move has won.
    Ok(wins.unwrap_or(true).into())
}
