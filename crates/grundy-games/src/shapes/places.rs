//! Sets of the places in a position of a few heaps.

use grundy_core::bits::members;
use grundy_core::game::Moves;
use grundy_core::search::nim_sum;
use grundy_core::{Flow, Number, Result, refuse};

/// One bit for each place.
pub type Places = u128;

/// So many heaps fit [`Places`], and their coins add up without overflow.
pub const MOST_PLACES: usize = 100;

/// The set of these places.
pub fn places_of(each: impl IntoIterator<Item = usize>) -> Places {
    each.into_iter().fold(0, |places, place| places | 1 << place)
}

/// The heaps that hold coins.
pub fn filled_places(heaps: &[Number]) -> Places {
    places_of((0..heaps.len()).filter(|&place| heaps[place] > 0))
}

/// Sends the moves of Nim that give these heaps the nim sum `value`.
pub fn nim_moves(heaps: &[Number], value: Number, moves: &mut impl Moves<Vec<Number>>) -> Flow {
    let (change, mut to) = (nim_sum(heaps) ^ value, heaps.to_vec());
    let mut lowered = heaps.iter().enumerate().filter(|&(_, &heap)| heap ^ change < heap);
    lowered.try_for_each(|(place, heap)| moves.change(&mut to, place, heap ^ change))
}

/// The heaps that a typed move changes. It must change some, and keep every heap's place.
pub fn changed_places(from: &[Number], to: &[Number]) -> Result<Places> {
    if from.len() != to.len() {
        refuse!("every heap keeps its place, so give all {}, with 0 for an empty one", from.len());
    }
    match places_of((0..from.len()).filter(|&place| from[place] != to[place])) {
        0 => refuse!("that changes nothing, and you may not pass"),
        changed => Ok(changed),
    }
}

/// Like [`changed_places`], in a game where no heap grows.
pub fn lowered_places(from: &[Number], to: &[Number]) -> Result<Places> {
    let changed = changed_places(from, to)?;
    if members(changed).any(|place| to[place] > from[place]) {
        refuse!("a move only takes coins away, so no heap can grow");
    }
    Ok(changed)
}
