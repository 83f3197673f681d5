//! Who wins, where nim values do not tell: in misère play, and in games with an ending of their own.

use std::slice;

use super::misere_sums::{MisereSums, misere_nim};
use super::nim_values::NimValues;
use super::recursion::Search;
use super::solver::no_sums;
use super::store::Store;
use crate::game::{Impartial, Position, Theory, Visitor};
use crate::{Budget, Convention, Flow, Outcome, Result, Stop, completed};

/// One pass over the options of a position, in search of one that the opponent loses. A store
/// holds 1 for a position that the player to move wins, and 0 for one that they lose.
pub(super) struct Pass {
    /// How many unknown options this pass may still work out.
    descents: u64,
    has_moves: bool,
    has_unknown: bool,
}

impl Pass {
    /// Ends the pass if the opponent loses an option whose outcome is at hand.
    #[inline(always)]
    pub fn note(&mut self, opponent_wins: bool) -> Flow {
        self.has_moves = true;
        if opponent_wins { Ok(()) } else { Err(Stop::Enough) }
    }

    /// Ends the pass if the opponent loses a canonical option.
    #[inline(always)]
    pub fn try_option<P: Position, C>(&mut self, search: &mut Search<P, C>, option: &P) -> Flow {
        let opponent_wins = match search.known(option) {
            Some(wins) => wins != 0,
            None if self.descents > 0 => {
                self.descents -= 1;
                search.value(option)? != 0
            }
            None => {
                self.has_unknown = true;
                true
            }
        };
        self.note(opponent_wins)
    }
}

/// Whether one of the options that `visit` hands to its [`Pass`] is lost; `None` if there are none.
///
/// The first pass only looks options up. Each later one works out four times as many unknown ones
/// as the one before, since the search of one option often settles another.
#[inline(always)]
pub(super) fn has_winning_move(mut visit: impl FnMut(&mut Pass) -> Flow) -> Result<Option<bool>> {
    let mut descents = 0;
    loop {
        let mut pass = Pass { descents, has_moves: false, has_unknown: false };
        if !completed(visit(&mut pass))? {
            return Ok(Some(true));
        }
        if !pass.has_unknown {
            return Ok(pass.has_moves.then_some(false));
        }
        descents = descents.saturating_mul(4).max(1);
    }
}

/// The outcomes found so far.
pub(super) struct Outcomes<P> {
    /// Of single components, for each convention.
    components: [Store<P>; 2],
    sums: MisereSums<P>,
}

impl<P> Default for Outcomes<P> {
    fn default() -> Self {
        Self { components: Default::default(), sums: MisereSums::default() }
    }
}

struct Context<'a, G: Impartial, T> {
    game: &'a G,
    values: &'a mut NimValues<G, T>,
    sums: &'a mut MisereSums<G::Position>,
    convention: Convention,
}

/// The outcome of one component, if the theory gives it.
#[inline(always)]
pub(super) fn by_theory<G: Impartial>(
    game: &G,
    theory: &mut impl Theory<G>,
    position: &G::Position,
    convention: Convention,
    budget: &Budget,
) -> Result<Option<Outcome>> {
    match (theory.outcome(game, position, convention, budget)?, convention) {
        (None, Convention::Misere) => {
            Ok(theory.nim_heaps(game, position, budget)?.map(|heaps| misere_nim(&heaps)))
        }
        (outcome, _) => Ok(outcome),
    }
}

impl<P: Position> Outcomes<P> {
    /// Whether the player to move wins a sum. It is misère play, or else one position of a game
    /// with its own ending.
    pub fn wins<G: Impartial<Position = P>, T: Theory<G>>(
        &mut self,
        values: &mut NimValues<G, T>,
        sum: &[P],
        convention: Convention,
        budget: &Budget,
    ) -> Result<bool> {
        let (game, sums) = (&*values.game.clone(), &mut self.sums);
        let Some(mut root) = sum.first().cloned() else { return sums.wins(values, sum, budget) };
        if !is_one_part(game, sum, &mut root)? {
            return sums.wins(values, sum, budget);
        }
        let store = &mut self.components[convention as usize];
        if store.get(&root).is_none() {
            let size = values.theory.search_size(game, &sum[0], convention);
            size.refuse_if_hopeless(Store::<P>::LEAST_BYTES_EACH, budget)?;
        }
        let context = Context { game, values, sums, convention };
        Ok(Search::new(store, context, mover_wins, budget).solve(&root)? != 0)
    }
}

/// Whether a sum has exactly one part. If so, `canonical` is made its canonical form.
#[inline(always)]
fn is_one_part<G: Impartial>(
    game: &G,
    sum: &[G::Position],
    canonical: &mut G::Position,
) -> Result<bool> {
    let [position] = sum else { return Ok(false) };
    let mut count = 0;
    let mut keep = |part: &G::Position| {
        count += 1;
        canonical.clone_from(part);
        Ok(())
    };
    completed(if game.has_own_ending() { keep(position) } else { game.parts(position, keep) })?;
    if count == 1 {
        game.canonical(canonical);
    }
    Ok(count == 1)
}

fn mover_wins<G: Impartial, T: Theory<G>>(
    search: &mut Search<G::Position, Context<G, T>>,
    from: &G::Position,
) -> Result<u32> {
    let (Context { game, convention, .. }, budget) = (&search.context, search.meter.budget);
    let (game, convention, mut canonical, mut splits) = (*game, *convention, from.clone(), false);
    let wins = has_winning_move(|pass| {
        Visitor::run(
            budget,
            |moves| game.moves(from, moves),
            #[inline(always)]
            |option: &[G::Position]| {
                search.meter.count_move(option)?;
                let theory = &mut search.context.values.theory;
                if let [position] = option
                    && let Some(outcome) = by_theory(game, theory, position, convention, budget)?
                {
                    return pass.note(outcome == Outcome::N);
                }
                if !is_one_part(game, option, &mut canonical)? {
                    splits = true;
                    return Err(Stop::Enough);
                }
                pass.try_option(search, &canonical)
            },
        )
    })?;
    if splits {
        if game.has_own_ending() {
            return Err(no_sums());
        }
        let Context { values, sums, .. } = &mut search.context;
        return sums.wins(values, slice::from_ref(from), budget).map(u32::from);
    }
    Ok(wins.unwrap_or_else(|| game.outcome_at_end(from, convention) == Outcome::N).into())
}
