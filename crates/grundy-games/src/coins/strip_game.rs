//! What the games on a strip share: the rules of a single step, and the size of a search.

use crate::prelude::*;
use crate::shapes::strip::{Strip, mover};

/// The coin that a typed move takes to the left, if it is otherwise sound.
pub fn moved_coin(strip: &Strip, from: &[Number], to: &[Number]) -> Result<usize> {
    if from.len() != to.len() {
        let coins = words::count(from.len(), "coin");
        refuse!("this position has {coins}, so give a place for each. {}", strip.how_to_move(from));
    }
    let Some(coin) = mover(from, to) else { refuse!("a coin must move at least one square") };
    if from.iter().zip(to).any(|(before, after)| after > before) {
        refuse!("coins only move left, to lower squares");
    }
    if to != strip.moved(from, coin, to[coin]) {
        match strip.pushes {
            true => refuse!("one coin moves, and any coin in its way ends just ahead of it"),
            false => refuse!("only one coin moves in a turn"),
        }
    }
    if !strip.pushes && from.contains(&to[coin]) {
        refuse!("square {} is taken; a coin must land on an empty square", to[coin]);
    }
    Ok(coin)
}

/// The empty squares below `end`, from right to left. `coins` is sorted.
pub fn empty_below(end: Number, coins: &[Number]) -> impl Iterator<Item = Number> {
    (0..end).rev().filter(|square| coins.binary_search(square).is_err())
}

/// A search where any coin may move meets every way to put the rightmost few further left.
pub fn search_size(strip: &Strip, position: &[Number]) -> SearchSize {
    let (mut ways, mut size) = (1.0, SearchSize::default());
    for (chosen, (below, &place)) in (1..).zip(strip.in_play(position).iter().enumerate().rev()) {
        let room = (place - below as Number) as f64;
        ways *= (room + 1.0) / f64::from(chosen);
        size.positions = size.positions.max(ways);
        size.moves_each += room / 2.0;
    }
    size
}
