//! Puzzles for one person.

mod coin_moving;
mod coin_removal;
mod no_flippancy;
mod solitaire;
mod twenty_forty_eight;
