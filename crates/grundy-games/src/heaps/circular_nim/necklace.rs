//! A shrinking circle in one word, on which the shared search is many times faster than on a list.

use grundy_core::bits::members;
use grundy_core::game::{self, Key};

use super::theory::circles_with;
use crate::prelude::*;

/// One bit for each coin round the circle, below a leading 1. The bit of each heap's first coin is
/// set, and a heap starts at bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Necklace(u128);

impl game::Position for Necklace {
    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::of([self.0].into_iter()))
    }
}

impl Necklace {
    /// `None` if there are more than 127 coins.
    pub fn of(heaps: &[Number]) -> Option<Self> {
        let fits = heaps.iter().sum::<Number>() < u128::BITS.into();
        fits.then(|| Self(heaps.iter().fold(1, |bits, &heap| bits << heap | 1)))
    }

    fn coins(self) -> u32 {
        self.0.ilog2()
    }

    /// The same circle, read from the heap whose first coin is at this bit.
    #[inline]
    fn turned(self, start: u32) -> Self {
        // The leading 1 of the later heaps falls on the first coin of the earlier ones.
        let earlier = self.0 & ((1 << start) - 1) | 1 << start;
        Self(self.0 >> start | earlier << (self.coins() - start))
    }

    /// The readings from each heap, in one direction.
    #[inline]
    fn turns(self) -> impl Iterator<Item = Self> {
        members(self.0 ^ 1 << self.coins()).map(move |start| self.turned(start as u32))
    }

    /// The heap at bit 0, and the circle without it. There must be one.
    #[inline]
    fn split_first(self) -> (u32, Self) {
        let heap = (self.0 ^ 1).trailing_zeros();
        (heap, Self(self.0 >> heap))
    }
}

/// Shrinking circular Nim on necklaces.
pub struct NecklaceNim {
    pub reach: u32,
}

impl NecklaceNim {
    fn is_one_heap(&self, circle: Necklace) -> bool {
        circle.0.count_ones() - 1 <= self.reach
    }
}

/// Sends the circles made of `done` and then `rest`, whose first `reach` heaps may be lowered.
/// The first of them loses at least `least` coins.
fn lower(
    done: Necklace,
    rest: Necklace,
    reach: u32,
    least: u32,
    moves: &mut impl Moves<Necklace>,
) -> Flow {
    let joined = |rest: Necklace| Necklace(done.0 | rest.0 << done.coins());
    if reach == 0 || rest.coins() == 0 {
        return moves.to(&joined(rest));
    }
    let (heap, rest) = rest.split_first();
    (0..=heap - least)
        .try_for_each(|left| lower(joined(Necklace(1 << left | 1)), rest, reach - 1, 0, moves))
}

impl Impartial for NecklaceNim {
    type Position = Necklace;

    /// Every move lies in an arc whose first heap it lowers.
    fn moves(&self, from: &Necklace, moves: &mut impl Moves<Necklace>) -> Flow {
        from.turns().try_for_each(|circle| lower(Necklace(1), circle, self.reach, 1, moves))
    }

    #[inline]
    fn canonical(&self, circle: &mut Necklace) {
        let mirrored = Necklace(circle.0.reverse_bits() >> circle.0.leading_zeros());
        let least = |way: Necklace| way.turns().fold(way.0, |least, turn| least.min(turn.0));
        *circle = Necklace(least(*circle).min(least(mirrored)));
    }
}

/// A circle whose heaps one move can all touch is one heap of Nim.
pub struct OneHeap;

impl Theory<NecklaceNim> for OneHeap {
    fn basis(&self, _: &NecklaceNim, _: &Necklace, _: Measure) -> Basis {
        Basis::Search
    }

    fn nim_value(
        &mut self,
        game: &NecklaceNim,
        &at: &Necklace,
        _: &Budget,
    ) -> Result<Option<Number>> {
        Ok(game.is_one_heap(at).then(|| at.coins().into()))
    }

    fn nim_heaps(
        &mut self,
        game: &NecklaceNim,
        &at: &Necklace,
        _: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        Ok(game.is_one_heap(at).then(|| vec![at.coins().into()]))
    }

    fn search_size(&self, _: &NecklaceNim, at: &Necklace, _: Convention) -> SearchSize {
        circles_with(
            members(at.0).zip(members(at.0).skip(1)).map(|(start, end)| (end - start) as Number),
        )
    }
}
