//! Misère outcomes of partizan sums. Values say nothing of them, so the whole sum is searched.

use super::components::{Components, distinct, replace};
use super::growth::Growth;
use super::outcomes::has_winning_move;
use super::recursion::Search;
use super::store::Store;
use crate::game::{Partizan, Position};
use crate::{Budget, Result, Side, completed};

pub(super) struct MisereTurns<P> {
    components: Components<P>,
    /// Whether the side to move wins. A key is the sorted components, and then that side.
    wins: Store<Vec<u32>>,
}

struct Context<'a, G: Partizan> {
    game: &'a G,
    components: &'a mut Components<G::Position>,
    growth: Growth,
}

impl<P> Default for MisereTurns<P> {
    fn default() -> Self {
        Self { components: Components::default(), wins: Store::default() }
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
        let mut growth = Growth::from_size(sum.iter().map(P::size).max().unwrap_or(0));
        let (components, mut root) = (&mut self.components, Vec::new());
        number_parts(game, &mut growth, components, sum, &mut root, budget)?;
        root.sort_unstable();
        root.push(side as u32);
        let search =
            Search::new(&mut self.wins, Context { game, components, growth }, mover_wins, budget);
        Ok(search.watching_growth(game.always_ends(), &root).solve(&root)? != 0)
    }
}

/// Appends the number of each part of a sum.
fn number_parts<G: Partizan>(
    game: &G,
    growth: &mut Growth,
    components: &mut Components<G::Position>,
    sum: &[G::Position],
    numbers: &mut Vec<u32>,
    budget: &Budget,
) -> Result<()> {
    let mut add = |part: &G::Position| {
        let mut part = part.clone();
        game.canonical(&mut part);
        if !game.always_ends() {
            growth.note(part.size(), 1)?;
        }
        numbers.push(components.number(&part, budget)?);
        Ok(())
    };
    completed(sum.iter().try_for_each(|position| game.parts(position, &mut add))).map(drop)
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
            let Context { game, components, growth } = &mut search.context;
            let options = components.options(
                (from[place], side),
                budget,
                |position, moves| game.moves(position, side, moves),
                |components, sum, numbers| {
                    number_parts(*game, growth, components, sum, numbers, budget)
                },
            )?;
            for leaves in options.iter() {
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
