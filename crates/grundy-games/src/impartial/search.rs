//! Nim values and outcomes from the moves alone, by memoised search.

use grundy_core::key::Key;
use grundy_core::memo::{Known, Memo};
use grundy_core::moves::Moves;
use grundy_core::values::mex::Mex;
use grundy_core::{Budget, Convention, Flow, Number, Outcome, Position, Result, Stop, completed};

use super::game::Impartial;
use super::solver::outcome_by_formula;

/// The least that a position costs in a table.
const BYTES_EACH: f64 = 32.0;

#[derive(Default)]
pub struct Search {
    /// A value found by search is below the number of moves, so it fits.
    values: Memo<Key, u32>,
    /// Whether the player to move wins, for each convention.
    wins: [Memo<Key, bool>; 2],
}

/// Makes keys without allocating.
struct Keys<'a> {
    game: &'a dyn Impartial,
    convention: Convention,
    scratch: Position,
}

impl<'a> Keys<'a> {
    fn new(game: &'a dyn Impartial, convention: Convention) -> Self {
        Self { game, convention, scratch: Vec::new() }
    }

    #[inline]
    fn of(&mut self, position: &[Number]) -> Key {
        self.scratch.clear();
        self.scratch.extend_from_slice(position);
        match self.convention {
            Convention::Normal => self.game.simplify(&mut self.scratch),
            Convention::Misere => self.game.simplify_misere(&mut self.scratch),
        }
        Key::of(&self.scratch)
    }
}

/// The nim sum of `value` over the parts of a position.
#[inline]
fn sum_over_parts(
    game: &dyn Impartial,
    position: &[Number],
    mut value: impl FnMut(&[Number]) -> Result<Number>,
) -> Result<Number> {
    let mut sum = Ok(0);
    let splits = game.parts(position, &mut |part| {
        if let Ok(so_far) = sum {
            sum = value(part).map(|value| so_far ^ value);
        }
    });
    if splits { sum } else { value(position) }
}

fn foresee(
    game: &dyn Impartial,
    from: &[Number],
    convention: Convention,
    budget: &Budget,
) -> Result<()> {
    let size = game.search_size(from, convention);
    let steps = size.positions * size.moves_each.max(1.0);
    budget.foresee("a search of this position", steps, size.positions * BYTES_EACH)
}

impl Search {
    pub fn nim_value(
        &mut self,
        game: &dyn Impartial,
        root: &[Number],
        budget: &Budget,
    ) -> Result<Number> {
        let (mut keys, mut from, mut mex) =
            (Keys::new(game, Convention::Normal), Vec::new(), Mex::default());
        sum_over_parts(game, root, |part| {
            if let Some(value) = game.nim_value(part, budget)? {
                return Ok(value);
            }
            let key = keys.of(part);
            if !self.values.contains(&key) {
                foresee(game, part, Convention::Normal, budget)?;
            }
            let value = self.values.solve(&key, budget, |key, known| {
                key.unpack(&mut from);
                least_missing_value(&from, &mut keys, &mut mex, known, budget)
            })?;
            Ok(Number::from(*value))
        })
    }

    pub fn outcome(
        &mut self,
        game: &dyn Impartial,
        root: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Outcome> {
        let (mut keys, mut from) = (Keys::new(game, convention), Vec::new());
        let (memo, key) = (&mut self.wins[convention as usize], keys.of(root));
        if !memo.contains(&key) {
            foresee(game, root, convention, budget)?;
        }
        let wins = memo.solve(&key, budget, |key, known| {
            key.unpack(&mut from);
            has_winning_move(&from, &mut keys, known, budget)
        })?;
        Ok(Outcome::won_if(*wins))
    }
}

fn least_missing_value(
    from: &[Number],
    keys: &mut Keys,
    mex: &mut Mex,
    known: &mut Known<Key, u32>,
    budget: &Budget,
) -> Result<Option<u32>> {
    let (game, mut all_known) = (keys.game, true);
    let flow = game.moves(
        from,
        &mut Moves::new(budget, &mut |to| {
            mex.insert(sum_over_parts(game, to, |part| {
                Ok(game.nim_value(part, budget)?.unwrap_or_else(|| {
                    let value = known.get(keys.of(part));
                    all_known &= value.is_some();
                    value.map_or(0, |&value| value.into())
                }))
            })?);
            if known.is_full() { Err(Stop::Enough) } else { Ok(()) }
        }),
    );
    let value = mex.take();
    completed(flow)?;
    Ok(all_known.then_some(value as u32))
}

/// One move to a P-position settles it. So the promising moves come first, and unknown options
/// are asked for a few at a time.
fn has_winning_move(
    from: &[Number],
    keys: &mut Keys,
    known: &mut Known<Key, bool>,
    budget: &Budget,
) -> Result<Option<bool>> {
    let (game, convention, most_missing) =
        (keys.game, keys.convention, 1 << (known.retries / 2).min(20));
    let mut has_moves = false;
    let mut wins_among = |generate: &dyn Fn(&mut Moves) -> Flow| {
        let mut wins = Some(false);
        completed(generate(&mut Moves::new(budget, &mut |to| {
            has_moves = true;
            let opponent_wins = match outcome_by_formula(game, to, convention, budget)? {
                Some(outcome) => Some(outcome == Outcome::N),
                None if known.missing() < most_missing => known.get(keys.of(to)).copied(),
                None => known.peek(&keys.of(to)).copied(),
            };
            if opponent_wins == Some(false) {
                wins = Some(true);
                return Err(Stop::Enough);
            }
            wins = wins.filter(|_| opponent_wins.is_some());
            Ok(())
        })))
        .map(|_| wins)
    };
    let mut wins = Some(false);
    if convention == Convention::Misere {
        wins = wins_among(&|moves| game.promising_moves(from, moves))?;
    }
    if wins == Some(false) {
        wins = wins_among(&|moves| game.moves(from, moves))?;
    }
    Ok(if has_moves { wins } else { Some(game.decree(from, convention) == Outcome::N) })
}
