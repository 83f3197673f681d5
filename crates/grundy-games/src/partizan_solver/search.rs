//! Values from the moves alone, by memoised search of each independent part.

use grundy_core::key::Key;
use grundy_core::memo::{Known, Memo};
use grundy_core::moves::Moves;
use grundy_core::values::canonical::{Value, Values};
use grundy_core::{Basis, Budget, Convention, Number, Position, Result, Side, Stop, completed};

use super::game::Partizan;

/// The least that a position costs in a table.
const BYTES_EACH: f64 = 16.0;

/// The steps that a search gets before a conjecture answers in its place. They are divided by the
/// length of the part, as each move is split and simplified anew.
const STEPS_BEFORE_CONJECTURE: u64 = 50_000_000;

/// The values of the parts that have been searched.
#[derive(Default)]
pub struct Search {
    known: Memo<Key, Value>,
    /// What all the values given so far rest on.
    pub basis: Basis,
}

/// Visits each part of a position, simplified in `scratch`.
pub fn each_part(
    game: &dyn Partizan,
    position: &[Number],
    scratch: &mut Position,
    mut visit: impl FnMut(&[Number]) -> Result<()>,
) -> Result<()> {
    let mut result = Ok(());
    let mut simplified = |part: &[Number]| {
        if result.is_ok() {
            part.clone_into(scratch);
            game.simplify(scratch);
            result = visit(scratch);
        }
    };
    if !game.parts(position, &mut simplified) {
        simplified(position);
    }
    result
}

pub fn foresee(
    game: &dyn Partizan,
    part: &[Number],
    convention: Convention,
    budget: &Budget,
) -> Result<()> {
    let positions = game.least_positions(part, convention);
    budget.foresee("a search of this position", positions, positions * BYTES_EACH)
}

impl Search {
    /// The value of each part of a position.
    pub fn values(
        &mut self,
        game: &dyn Partizan,
        position: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        let mut found = Vec::new();
        each_part(game, position, &mut Vec::new(), |part| {
            foresee(game, part, Convention::Normal, budget)?;
            if let Some(conjecture) = game.conjecture().filter(|_| !self.basis.is_conjecture()) {
                let search = |budget: &Budget| self.value(game, part, false, values, budget);
                match budget.attempt(STEPS_BEFORE_CONJECTURE / part.len().max(1) as u64, search)? {
                    Some(value) => {
                        found.push(value);
                        return Ok(());
                    }
                    None => self.basis = conjecture,
                }
            }
            found.push(self.value(game, part, true, values, budget)?);
            self.basis = std::mem::take(&mut self.basis).weakest(game.basis(part));
            Ok(())
        })?;
        Ok(found)
    }

    fn value(
        &mut self,
        game: &dyn Partizan,
        part: &[Number],
        uses_shortcut: bool,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        if uses_shortcut && let Some(value) = game.value(part, values, budget)? {
            return Ok(value);
        }
        let mut from = Vec::new();
        let value = self.known.solve(&Key::of(part), budget, |key, known| {
            key.unpack(&mut from);
            from_options(game, &from, uses_shortcut, known, values, budget)
        });
        value.copied()
    }
}

fn from_options(
    game: &dyn Partizan,
    from: &[Number],
    uses_shortcut: bool,
    known: &mut Known<Key, Value>,
    values: &mut Values,
    budget: &Budget,
) -> Result<Option<Value>> {
    let (mut options, mut scratch, mut all_known) = ([Vec::new(), Vec::new()], Vec::new(), true);
    let mut claims = [budget.reserve(0)?, budget.reserve(0)?];
    for side in Side::BOTH {
        let (options, claim) = (&mut options[side as usize], &mut claims[side as usize]);
        let mut add_option = |to: &[Number]| {
            let mut total = Value::ZERO;
            each_part(game, to, &mut scratch, |part| {
                let own = if uses_shortcut { game.value(part, values, budget)? } else { None };
                match own.or_else(|| known.get(Key::of(part)).copied()) {
                    Some(value) if all_known => total = values.sum(total, value, budget)?,
                    _ => all_known = false,
                }
                Ok(())
            })?;
            claim.make_room(options, 1, budget)?;
            options.push(total);
            if known.is_full() { Err(Stop::Enough) } else { Ok(()) }
        };
        completed(game.moves(from, side, &mut Moves::new(budget, &mut add_option)))?;
    }
    all_known.then(|| values.game(&options[0], &options[1], budget)).transpose()
}
