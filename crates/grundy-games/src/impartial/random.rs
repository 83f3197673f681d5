//! Random play in an impartial game that always ends.
//!
//! Whichever part of a sum is moved in, the move is uniform within that part. So the parts run
//! their courses independently: their lengths add, and only the parity of the total decides.

use grundy_core::key::Key;
use grundy_core::memo::{Memo, Stored};
use grundy_core::moves::Moves;
use grundy_core::{Budget, Convention, Number, Outcome, Result, Stop, completed};
use grundy_exact::rational::{self, Rational, Total};

use super::game::Impartial;
use crate::random::{Length, Odds};

/// How random play goes under the normal convention.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    /// The chance that the player to move loses, less the chance that they win.
    pub bias: Rational,
    /// The mean number of moves, if it is in reach.
    pub length: Option<Rational>,
}

impl Stored for Course {
    fn heap_bytes(&self) -> usize {
        self.length.iter().chain([&self.bias]).map(rational::heap_bytes).sum()
    }
}

impl Course {
    pub const NO_MOVES: Self = Self { bias: Rational::ONE, length: Some(Rational::ZERO) };

    /// The course of the sum of two games.
    pub fn plus(&self, other: &Self) -> Self {
        let length = self.length.as_ref().zip(other.length.as_ref()).map(|(a, b)| a + b);
        Self { bias: &self.bias * &other.bias, length }
    }

    pub fn odds(self, convention: Convention) -> Odds {
        let loses = (Rational::ONE + self.bias) / Rational::from(2);
        let mut wins = [Rational::ONE - &loses, loses];
        if convention == Convention::Misere {
            wins.reverse();
        }
        Odds { wins, length: self.length.map_or(Length::OutOfReach, Length::Mean) }
    }
}

/// The course of a position from those of its parts; `None` if `look_up` lacks one.
fn course_of_parts(
    game: &dyn Impartial,
    position: &[Number],
    budget: &Budget,
    mut look_up: impl FnMut(&[Number], Key) -> Result<Option<Course>>,
) -> Result<Option<Course>> {
    let mut parts = Vec::new();
    if !game.parts(position, &mut |part| parts.push(part.to_vec())) {
        parts.push(position.to_vec());
    }
    let mut whole = Some(Course::NO_MOVES);
    for mut part in parts {
        let mut course = game.random_course(&part, budget)?;
        if course.is_none() {
            game.simplify(&mut part);
            course = look_up(&part, Key::of(&part))?;
        }
        whole = whole.zip(course).map(|(whole, part)| whole.plus(&part));
    }
    Ok(whole)
}

pub fn course(game: &dyn Impartial, position: &[Number], budget: &Budget) -> Result<Course> {
    let (mut memo, mut from) = (Memo::<Key, Course>::default(), Vec::new());
    let whole = course_of_parts(game, position, budget, |part, root| {
        let size = game.random_search_size(part);
        let steps = size.positions * size.moves_each.max(1.0);
        budget.foresee("random play from this position", steps, size.positions * 128.0)?;
        let found = memo.solve(&root, budget, |key, known| {
            key.unpack(&mut from);
            let (mut count, mut totals) = (0u64, Some([Total::default(), Total::default()]));
            let mut has_length = true;
            completed(game.moves(
                &from,
                &mut Moves::new(budget, &mut |to| {
                    count += 1;
                    let next =
                        course_of_parts(game, to, budget, |_, key| Ok(known.get(key).cloned()))?;
                    if let (Some(next), Some([bias, length])) = (next, &mut totals) {
                        has_length &= next.length.is_some();
                        bias.add(&next.bias, budget)?;
                        return Ok(length.add(&next.length.unwrap_or_default(), budget)?);
                    }
                    totals = None;
                    if known.is_full() { Err(Stop::Enough) } else { Ok(()) }
                }),
            ))?;
            Ok(totals.map(|[bias, length]| match count {
                0 if game.decree(&from, Convention::Normal) == Outcome::P => Course::NO_MOVES,
                0 => Course { bias: Rational::NEG_ONE, ..Course::NO_MOVES },
                _ => Course {
                    bias: -bias.over(count),
                    length: has_length.then(|| length.over(count) + Rational::ONE),
                },
            }))
        });
        found.cloned().map(Some)
    })?;
    Ok(whole.expect("the search gives every part"))
}
