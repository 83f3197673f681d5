//! Random play in an impartial game that always ends.
//!
//! Whichever part of a sum is moved in, the move is uniform within that part. So the parts are
//! played out independently: their lengths add, and only the parity of the total decides.

use grundy_core::game::SearchSize;
use grundy_core::search::{Search, Store};
use grundy_core::{
    Budget, BudgetedVec, Convention, Flow, Number, Outcome, Result, Side, completed,
};
use grundy_exact::rational::{self, Rational, Total};

use super::impartial::AnyImpartial;
use super::rules::Rules;
use crate::random::{Length, Odds};
use crate::shapes::Position;

/// How a game goes when both play at random, under the normal convention.
#[derive(Clone, Debug, PartialEq)]
pub struct RandomGame {
    /// The chance that the player to move loses, less the chance that they win.
    pub bias: Rational,
    /// The mean number of moves, if it is in reach.
    pub length: Option<Rational>,
}

/// What a game knows of its own random play. Each method is about one part of a position.
pub trait RandomPlay: Send + Sync {
    /// How it goes, by a formula or by rules of the game's own.
    fn random_game(&self, _part: &[Number], _: &Budget) -> Result<Option<RandomGame>> {
        Ok(None)
    }

    /// At least how much its search must visit, if that is not as much as a misère search.
    fn search_size(&self, _part: &[Number]) -> Option<SearchSize> {
        None
    }

    /// False if random play has moves or endings that the rules do not list.
    fn joins_sums(&self) -> bool {
        true
    }
}

impl RandomGame {
    const NO_MOVES: Self = Self { bias: Rational::ONE, length: Some(Rational::ZERO) };

    /// The same for the sum of two games.
    fn plus(&self, other: &Self) -> Self {
        let length = self.length.as_ref().zip(other.length.as_ref()).map(|(a, b)| a + b);
        Self { bias: &self.bias * &other.bias, length }
    }

    pub(crate) fn odds(self, convention: Convention) -> Odds {
        let loses = (Rational::ONE + self.bias) / Rational::from(2);
        let mut wins = [Rational::ONE - &loses, loses];
        if convention == Convention::Misere {
            wins.reverse();
        }
        Odds { wins, length: self.length.map_or(Length::OutOfReach, Length::Mean) }
    }
}

/// The rules, and the results that the store's numbers point to.
type Context<'a> = (&'a Rules, &'a mut BudgetedVec<RandomGame>);

/// Adds the parts of a component to `whole`, which is `None` before the first. `search` gives
/// those that have no formula.
fn add_parts(
    rules: &Rules,
    component: &[Number],
    whole: &mut Option<RandomGame>,
    budget: &Budget,
    mut search: impl FnMut(&Position) -> Result<RandomGame>,
) -> Flow {
    rules.canonical_parts(component, &mut |part| {
        let known = rules.random.as_ref().map_or(Ok(None), |own| own.random_game(part, budget))?;
        let own = known.map_or_else(|| search(part), Ok)?;
        *whole = Some(match whole {
            Some(sum) => sum.plus(&own),
            None => own,
        });
        Ok(())
    })
}

impl AnyImpartial {
    pub(crate) fn random_game(&self, position: &[Number], budget: &Budget) -> Result<RandomGame> {
        let (mut store, mut results) = (Store::default(), BudgetedVec::default());
        let (rules, mut whole) = (&self.rules, None);
        let mut search = |part: &Position| {
            let size = rules.random.as_ref().and_then(|own| own.search_size(part));
            let in_misere =
                || self.solver.borrow().search_size(&|visit| visit(part), Convention::Misere);
            let size = size.unwrap_or_else(in_misere);
            let steps = size.positions * size.moves_each.max(1.0);
            let bytes = size.positions * size_of::<RandomGame>() as f64;
            budget.refuse_if_hopeless("random play from this position", steps, bytes)?;
            let search = Search::new(&mut store, (rules, &mut results), mean_of_options, budget);
            let index = search.watching_growth(rules.game.always_ends(), part).solve(part)?;
            Ok(results[index as usize].clone())
        };
        completed(self.shape().components(position, &mut |component| {
            add_parts(rules, component, &mut whole, budget, &mut search)
        }))?;
        Ok(whole.unwrap_or(RandomGame::NO_MOVES))
    }
}

fn mean_of_options(search: &mut Search<Position, Context>, from: &Position) -> Result<u32> {
    let (rules, budget) = (search.context.0, search.meter.budget);
    let (mut count, mut has_length) = (0u64, true);
    let (mut bias, mut length) = (Total::default(), Total::default());
    completed(rules.game.moves(from, Side::Left, budget, &mut |leaves| {
        let mut next = None;
        for leaf in leaves {
            add_parts(rules, leaf, &mut next, budget, |part| {
                search.value(part).map(|index| search.context.1[index as usize].clone())
            })?;
        }
        let next = next.unwrap_or(RandomGame::NO_MOVES);
        (count, has_length) = (count + 1, has_length && next.length.is_some());
        bias.add(&next.bias, budget)?;
        Ok(length.add(&next.length.unwrap_or_default(), budget)?)
    }))?;
    let result = match count {
        0 if rules.outcome_at_end(from, Convention::Normal) == Outcome::P => RandomGame::NO_MOVES,
        0 => RandomGame { bias: Rational::NEG_ONE, ..RandomGame::NO_MOVES },
        _ => RandomGame {
            bias: -bias.over(count),
            length: has_length.then(|| length.over(count) + Rational::ONE),
        },
    };
    let bytes = result.length.iter().chain([&result.bias]).map(rational::heap_bytes).sum();
    let results = &mut search.context.1;
    results.push_owning(result, bytes, budget).map(|()| results.len() as u32 - 1)
}
