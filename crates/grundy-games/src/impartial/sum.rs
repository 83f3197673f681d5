//! A sum of impartial games, which is one itself.

use grundy_core::heaps::tables::Measure;
use grundy_core::moves::{Moves, Shortcut, first_move};
use grundy_core::words::excerpt;
use grundy_core::{Basis, Budget, Convention, Flow, Number, Position, Result, Stop, refuse};
use grundy_report::prose::wrapped;

use super::game::{Impartial, SearchSize, Working};
use super::lessons;
use super::random::{Course, course};
use super::solver::{Solver, nim_sum};
use crate::playable::Lesson;
use crate::shapes::Shape;
use crate::shapes::sum::{self, SumShape, Summand};

/// The steps spent on the third hint, before it names only a place.
const STEPS_TO_NUDGE: u64 = 1_000_000;

pub struct Sum(pub SumShape<Solver>);

/// Sends on the moves that `generate` finds in each part, as moves of the whole sum.
pub fn moves_in_each_part<T: Summand>(
    shape: &SumShape<T>,
    from: &[Number],
    moves: &mut Moves,
    mut generate: impl FnMut(usize, &T, &[Number], &mut Moves) -> Flow,
) -> Flow {
    let mut whole = Vec::new();
    shape.split(from).enumerate().try_for_each(|(index, (game, part))| {
        generate(
            index,
            game,
            part,
            &mut Moves::new(moves.budget, &mut |to| {
                sum::replace_part(from, index, to, &mut whole);
                moves.to(&whole)
            }),
        )
    })
}

impl Sum {
    fn values(&self, position: &[Number], budget: &Budget) -> Result<Vec<Number>> {
        self.0.split(position).map(|(solver, part)| solver.nim_value(part, budget)).collect()
    }

    /// The part in which the first winning move is made, and the value that it leaves there.
    fn nudge(&self, from: &[Number], budget: &Budget) -> Result<String> {
        let values = self.values(from, budget)?;
        let to = match nim_sum(&values) {
            0 => None,
            _ => first_move(budget, |moves| self.moves_to_value(from, 0, moves).map(drop))?,
        };
        let Some((index, ..)) = to.as_ref().and_then(|to| sum::changed_part(from, to)) else {
            return Ok(String::new());
        };
        Ok(format!(
            "Game {} has the value {}. Find a move there that leaves it the value {}, which makes \
             every column even.",
            sum::letter(index),
            values[index],
            values[index] ^ nim_sum(&values)
        ))
    }

    /// Adds each game's formula to the idea, and its use to the picture.
    fn show_workings(&self, position: &[Number], lesson: &mut Lesson) {
        let (mut methods, mut lines) = (Vec::new(), Vec::new());
        for (index, (own, part)) in self.0.split(position).enumerate() {
            let Some(Working { method, steps }) = own.game.working(part) else { continue };
            if !methods.contains(&method) {
                methods.push(method);
                lesson.idea += &format!(" For {}: {method}", excerpt(&self.0.names[index], 40));
            }
            lines.extend(wrapped(&format!("{}: {}", sum::letter(index), excerpt(&steps, 300)), 74));
        }
        if !lines.is_empty() && !lesson.picture.is_empty() {
            lesson.picture.splice(..0, lines.into_iter().chain([String::new()]));
        }
    }
}

impl Impartial for Sum {
    fn shape(&self) -> &dyn Shape {
        &self.0
    }

    fn rule(&self) -> String {
        self.0.rule(|own| own.game.rule())
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        moves_in_each_part(&self.0, from, moves, |_, own, part, moves| own.game.moves(part, moves))
    }

    fn basis(&self, position: &[Number], measure: Measure) -> Basis {
        let needed = match measure.convention() {
            Convention::Normal => Measure::NimValue,
            Convention::Misere => measure,
        };
        self.0.split(position).map(|(own, part)| own.basis(part, needed)).collect()
    }

    fn simplify(&self, position: &mut Position) {
        self.0.change_parts(position, |own, part| own.game.simplify(part));
    }

    fn can_repeat(&self, position: &[Number], budget: &Budget) -> Result<bool> {
        let mut parts = self.0.split(position);
        parts.try_fold(false, |found, (own, part)| Ok(found || own.game.can_repeat(part, budget)?))
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        Ok(Some(nim_sum(&self.values(position, budget)?)))
    }

    fn moves_to_value(&self, from: &[Number], value: Number, moves: &mut Moves) -> Shortcut {
        let values = self.values(from, moves.budget)?;
        let change = nim_sum(&values) ^ value;
        // A part whose moves are out of reach must not hide those of the others.
        let mut missed = None;
        moves_in_each_part(&self.0, from, moves, |index, solver, part, moves| {
            match solver.moves_to_value(part, values[index] ^ change, moves) {
                Err(Stop::Failed(error)) if error.is_limit() => {
                    missed.get_or_insert(error);
                    Ok(moves.budget.check()?)
                }
                flow => flow,
            }
        })?;
        missed.map_or(Ok(true), |error| Err(error.into()))
    }

    fn nim_heaps(&self, position: &[Number], budget: &Budget) -> Result<Option<Vec<Number>>> {
        let each = self.0.split(position).map(|(own, part)| own.nim_heaps(part, budget));
        Ok(each.collect::<Result<Option<Vec<_>>>>()?.map(|heaps| heaps.concat()))
    }

    fn search_size(&self, position: &[Number], convention: Convention) -> SearchSize {
        let sizes =
            self.0.split(position).map(|(own, part)| own.game.search_size(part, convention));
        sizes.fold(SearchSize { positions: 1.0, moves_each: 0.0 }, |all, part| SearchSize {
            positions: all.positions * part.positions.max(1.0),
            moves_each: all.moves_each.max(part.moves_each),
        })
    }

    fn random_course(&self, position: &[Number], budget: &Budget) -> Result<Option<Course>> {
        let mut parts = self.0.split(position).map(|(own, part)| course(&*own.game, part, budget));
        parts.try_fold(Course::NO_MOVES, |whole, part| Ok(whole.plus(&part?))).map(Some)
    }

    fn check_move(&self, from: &[Number], to: &[Number], budget: &Budget) -> Result<bool> {
        let Some((index, old, new)) = sum::changed_part(from, to) else {
            refuse!("a move changes exactly one of the games");
        };
        self.0.games[index].check_move(old, new, budget).map(|()| true)
    }

    fn lesson(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        if convention == Convention::Misere {
            let (mut labels, mut heaps) = (Vec::new(), Vec::new());
            for (index, (own, part)) in self.0.split(at).enumerate() {
                let Some(own) = own.nim_heaps(part, budget)? else { return Ok(None) };
                labels.extend(own.iter().map(|_| self.0.label(index)));
                heaps.extend(own);
            }
            let mut lesson = lessons::by_nim_values("heap", labels, &heaps, convention);
            lesson.idea = format!(
                "Even in misère play, each of these games plays like the Nim heaps that stand \
                 beside its letter. {}",
                lessons::nim_idea(convention)
            );
            self.show_workings(at, &mut lesson);
            return Ok(Some(lesson));
        }
        let labels = (0..self.0.games.len()).map(|index| self.0.label(index)).collect();
        let values = self.values(at, budget)?;
        let mut lesson = lessons::by_nim_values("game", labels, &values, convention);
        lesson.nudge = budget.attempt(STEPS_TO_NUDGE, |b| self.nudge(at, b))?.unwrap_or_default();
        self.show_workings(at, &mut lesson);
        Ok(Some(lesson))
    }
}
