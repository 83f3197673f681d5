//! Sums of large parts: their canonical order, and the tables of who wins them.

use std::cmp::Reverse;

use super::table::{Table, Verdicts, hash_of};
use crate::game::{Partizan, Position};
use crate::{Budget, Side};

/// A large part of a sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Term<P> {
    pub part: P,
    /// Whose moves the player to move has in it.
    pub side: Side,
    /// Its longest play.
    pub length: u32,
}

impl<P: Position> Term<P> {
    #[inline(always)]
    fn make_canonical(&mut self, game: &impl Partizan<Position = P>) {
        match game.negative(&self.part) {
            Some(negative) => {
                if std::mem::replace(&mut self.side, Side::Left) == Side::Right {
                    self.part = negative;
                }
                game.canonical(&mut self.part);
            }
            None if game.canonical_up_to_sign(&mut self.part) => self.side = self.side.other(),
            None => {}
        }
    }
}

/// Makes the terms from `start` on canonical, drops each pair of a game and its negative, and sorts
/// the others, the longest first.
#[inline(always)]
pub(super) fn make_canonical<G: Partizan>(
    game: &G,
    terms: &mut Vec<Term<G::Position>>,
    start: usize,
) {
    terms[start..].iter_mut().for_each(|term| term.make_canonical(game));
    if terms.len() > start + 1 {
        cancel_and_sort(game, terms, start);
    }
}

#[inline(never)]
fn cancel_and_sort<G: Partizan>(game: &G, terms: &mut Vec<Term<G::Position>>, start: usize) {
    let mut index = start;
    while let Some((term, later)) = terms[index..].split_first() {
        let opposite = later.iter().any(|other| other.length == term.length).then(|| {
            let mut negative = Term { side: term.side.other(), ..term.clone() };
            negative.make_canonical(game);
            later.iter().position(|other| *other == negative)
        });
        match opposite.flatten() {
            Some(offset) => {
                [index + 1 + offset, index].into_iter().for_each(|at| _ = terms.remove(at))
            }
            None => index += 1,
        }
    }
    terms[start..].sort_unstable_by(|a, b| {
        Reverse(a.length).cmp(&Reverse(b.length)).then_with(|| hash_of(a, 0).cmp(&hash_of(b, 0)))
    });
}

/// What is known of the sums that were searched. Most have one term, and so need no list.
pub(super) struct Sums<P> {
    single: Table<P>,
    several: Table<Box<[Term<P>]>>,
}

/// The tag of a single term also tells whose moves the player has.
#[inline(always)]
fn sided<P>(term: &Term<P>, tag: u32) -> u32 {
    tag << 1 | term.side as u32
}

impl<P: Position> Sums<P> {
    pub fn new(bytes: u64) -> Self {
        Self { single: Table::new(bytes), several: Table::new(bytes / 2) }
    }

    #[inline(always)]
    pub fn hash(terms: &[Term<P>], tag: u32) -> u64 {
        match terms {
            [term] => hash_of(&term.part, sided(term, tag)),
            _ => hash_of(terms, tag),
        }
    }

    #[inline(always)]
    pub fn get(&self, terms: &[Term<P>], hash: u64, tag: u32) -> Verdicts {
        match terms {
            [term] => self.single.get(hash, sided(term, tag), |part| *part == term.part),
            _ => self.several.get(hash, tag, |own| **own == *terms),
        }
    }

    #[inline(always)]
    pub fn add(
        &self,
        terms: &[Term<P>],
        hash: u64,
        (tag, verdicts): (u32, Verdicts),
        steps: u64,
        budget: &Budget,
    ) {
        let owned: usize = terms.iter().map(|term| term.part.heap_bytes()).sum();
        if let [term] = terms {
            let key = (term.part.clone(), owned);
            self.single.add(hash, key, (sided(term, tag), verdicts), steps, budget);
        } else {
            let key = (terms.into(), owned + size_of_val(terms));
            self.several.add(hash, key, (tag, verdicts), steps, budget);
        }
    }
}
