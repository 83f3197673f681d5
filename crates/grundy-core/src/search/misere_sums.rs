//! Misère outcomes of sums. No value of the components decides them, so the whole sum is searched,
//! as a multiset of numbered components.
//!
//! Three facts keep that search small. A component without moves is dropped. Two that each last
//! exactly one move cancel, as G + * + * has the misère outcome of G. And far from the end most
//! misère P-positions have the nim value 0, so the moves to that value are tried first.

use std::sync::Arc;

use super::components::{Components, distinct, may_keep, next_number, replace};
use super::nim_values::{NimValues, nim_sum};
use super::outcomes::has_winning_move;
use super::recursion::Search;
use super::store::Store;
use crate::budgeted::BudgetedVec;
use crate::game::{Impartial, Position, Theory, visit_options};
use crate::{Budget, Convention, Flow, Number, Outcome, Reservation, Result, Stop, completed};

/// Bouton's rule for misère Nim: as in normal play, unless no heap is larger than 1.
pub fn misere_nim(heaps: &[Number]) -> Outcome {
    let losing_sum = Number::from(heaps.iter().all(|&heap| heap <= 1));
    Outcome::won_if(nim_sum(heaps) != losing_sum)
}

pub(super) struct MisereSums<P> {
    catalogue: Catalogue<P>,
    wins: Store<Vec<u32>>,
}

/// What is known of each component.
struct Catalogue<P> {
    components: Components<P>,
    /// For each of `components`, its index in `live`, or `None` if it has no move. All that last
    /// exactly one move share the index `star`.
    indices: BudgetedVec<Option<u32>>,
    live: BudgetedVec<Live>,
    star: Option<u32>,
    options_kept: usize,
}

struct Live {
    /// Its number among the components.
    number: u32,
    nim_value: Number,
    /// If it plays as some Nim heaps do, whether none of them is larger than 1.
    tame: Option<bool>,
    options: Option<Arc<Options>>,
}

/// The options of one component, each once, in the order of their nim values.
#[derive(Default)]
struct Options {
    /// The low bits of each option's nim value, which only order the search, and the stretch of
    /// `parts` that it leaves.
    list: Vec<(u32, u32, u32)>,
    parts: BudgetedVec<u32>,
    claim: Reservation,
}

impl Options {
    fn sort_and_dedup(&mut self) {
        let parts = &self.parts;
        let key =
            |&(value, start, end): &(_, u32, u32)| (value, &parts[start as usize..end as usize]);
        self.list.sort_unstable_by_key(key);
        self.list.dedup_by_key(|option| key(option));
    }
}

struct Context<'a, G: Impartial, T> {
    values: &'a mut NimValues<G, T>,
    catalogue: &'a mut Catalogue<G::Position>,
}

impl<P> Default for MisereSums<P> {
    fn default() -> Self {
        let (components, indices, live, star, options_kept) = Default::default();
        let catalogue = Catalogue { components, indices, live, star, options_kept };
        Self { catalogue, wins: Store::default() }
    }
}

impl<P: Position> MisereSums<P> {
    /// Whether the player to move wins.
    pub fn wins<G: Impartial<Position = P>, T: Theory<G>>(
        &mut self,
        values: &mut NimValues<G, T>,
        sum: &[P],
        budget: &Budget,
    ) -> Result<bool> {
        for position in sum {
            let size = values.theory.search_size(&values.game, position, Convention::Misere);
            size.refuse_if_hopeless(Store::<Vec<u32>>::LEAST_BYTES_EACH, budget)?;
        }
        let mut context = Context { values, catalogue: &mut self.catalogue };
        let mut root = Vec::new();
        context.number(sum, &mut root, budget)?;
        root.sort_unstable();
        context.catalogue.cancel_stars(&mut root);
        Ok(Search::new(&mut self.wins, context, mover_wins, budget).solve(&root)? != 0)
    }
}

impl<P> Catalogue<P> {
    #[inline]
    fn cancel_stars(&self, sum: &mut Vec<u32>) {
        let Some(star) = self.star else { return };
        let count = sum.iter().filter(|&&part| part == star).count();
        if count >= 2 {
            let first = sum.partition_point(|&part| part < star);
            sum.drain(first..first + count / 2 * 2);
        }
    }
}

impl<G: Impartial, T: Theory<G>> Context<'_, G, T> {
    /// Appends the index in `live` of each part of a sum that has a move.
    fn number(&mut self, sum: &[G::Position], live: &mut Vec<u32>, budget: &Budget) -> Result<()> {
        let game = Arc::clone(&self.values.game);
        let mut add = |part: &G::Position| {
            let mut part = part.clone();
            game.canonical(&mut part);
            let number = self.catalogue.components.number(&part, budget)? as usize;
            // An earlier error may have left components numbered but not described.
            for next in self.catalogue.indices.len()..=number {
                let index = self.describe(next, budget)?;
                self.catalogue.indices.push(index, budget)?;
            }
            live.extend(self.catalogue.indices[number]);
            Ok(())
        };
        completed(sum.iter().try_for_each(|position| game.parts(position, &mut add))).map(drop)
    }

    fn describe(&mut self, number: usize, budget: &Budget) -> Result<Option<u32>> {
        let (game, Self { values, catalogue }) = (Arc::clone(&self.values.game), self);
        let position = &catalogue.components.positions[number];
        let all_options = |of: &G::Position, visit: &mut dyn FnMut(&[G::Position]) -> Flow| {
            visit_options(budget, |moves| game.moves(of, moves), visit)
        };
        let has_no_move = |part: &G::Position| all_options(part, &mut |_| Err(Stop::Enough));
        if completed(has_no_move(position))? {
            return Ok(None);
        }
        let is_star =
            completed(all_options(position, &mut |to| to.iter().try_for_each(has_no_move)))?;
        if is_star && catalogue.star.is_some() {
            return Ok(catalogue.star);
        }
        let heaps = values.theory.nim_heaps(&game, position, budget)?;
        let tame =
            heaps.map(|heaps| heaps.iter().all(|&heap| heap <= 1)).or(is_star.then_some(true));
        let (nim_value, number) = (values.of(position, budget)?, number as u32);
        let index = next_number(catalogue.live.len())?;
        catalogue.live.push(Live { number, nim_value, tame, options: None }, budget)?;
        catalogue.star = catalogue.star.or(is_star.then_some(index));
        Ok(Some(index))
    }

    #[inline]
    fn options(&mut self, index: u32, budget: &Budget) -> Result<Arc<Options>> {
        match &self.catalogue.live[index as usize].options {
            Some(options) => Ok(Arc::clone(options)),
            None => self.list_options(index, budget),
        }
    }

    fn list_options(&mut self, index: u32, budget: &Budget) -> Result<Arc<Options>> {
        let (game, number) = (Arc::clone(&self.values.game), self.live(index).number);
        let from = self.catalogue.components.positions[number as usize].clone();
        let (mut options, mut leaves) = (Options::default(), Vec::new());
        let Options { list, parts, claim } = &mut options;
        let add = |option: &[G::Position]| {
            leaves.clear();
            self.number(option, &mut leaves, budget)?;
            leaves.sort_unstable();
            let start = next_number(parts.len())?;
            parts.extend_from_slice(&leaves, budget)?;
            claim.make_room(list, 1, budget)?;
            list.push((self.nim_value(&leaves) as u32, start, next_number(parts.len())?));
            Ok(())
        };
        completed(visit_options(budget, |moves| game.moves(&from, moves), add))?;
        options.sort_and_dedup();

        let (options, catalogue) = (Arc::new(options), &mut *self.catalogue);
        if may_keep(catalogue.options_kept + options.list.len(), budget) {
            catalogue.options_kept += options.list.len();
            catalogue.live[index as usize].options = Some(Arc::clone(&options));
        }
        Ok(options)
    }

    #[inline]
    fn live(&self, index: u32) -> &Live {
        &self.catalogue.live[index as usize]
    }

    #[inline]
    fn nim_value(&self, sum: &[u32]) -> Number {
        sum.iter().fold(0, |total, &index| total ^ self.live(index).nim_value)
    }

    /// Whether the player to move wins, if Bouton's rule or the theory tells.
    fn wins_by_theory(&mut self, sum: &[u32], budget: &Budget) -> Result<Option<bool>> {
        let mut parts = sum.iter().map(|&index| self.live(index).tame);
        if let Some(are_small) = parts.try_fold(true, |all, tame| Some(all & tame?)) {
            return Ok(Some(self.nim_value(sum) != Number::from(are_small)));
        }
        let &[only] = sum else { return Ok(None) };
        let position = &self.catalogue.components.positions[self.live(only).number as usize];
        let NimValues { game, theory, .. } = self.values;
        let outcome = theory.outcome(game, position, Convention::Misere, budget)?;
        Ok(outcome.map(|outcome| outcome == Outcome::N))
    }
}

#[expect(clippy::ptr_arg, reason = "a search hands over its own type of position")]
fn mover_wins<G: Impartial, T: Theory<G>>(
    search: &mut Search<Vec<u32>, Context<G, T>>,
    from: &Vec<u32>,
) -> Result<u32> {
    let budget = search.meter.budget;
    if let Some(wins) = search.context.wins_by_theory(from, budget)? {
        return Ok(wins.into());
    }
    let (total, mut to) = (search.context.nim_value(from), Vec::with_capacity(from.len() + 2));
    for only_to_zero in [true, false] {
        let wins = has_winning_move(|pass| {
            for place in distinct(from) {
                let options = search.context.options(from[place], budget)?;
                let mut list = &options.list[..];
                if only_to_zero {
                    let wanted = (total ^ search.context.live(from[place]).nim_value) as u32;
                    list = &list[list.partition_point(|option| option.0 < wanted)..];
                    list = &list[..list.iter().take_while(|option| option.0 == wanted).count()];
                }
                search.meter.spend((1 + list.len() * (1 + from.len() / 8)) as u64)?;
                for &(_, start, end) in list {
                    replace(from, place, &options.parts[start as usize..end as usize], &mut to);
                    search.context.catalogue.cancel_stars(&mut to);
                    pass.try_option(search, &to)?;
                }
            }
            Ok(())
        })?;
        if wins == Some(true) {
            return Ok(1);
        }
    }
    Ok(0)
}
