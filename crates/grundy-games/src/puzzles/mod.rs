//! Puzzles for one person. Each module solves from typed input to a typed answer.

pub mod coin_moving;
pub mod coin_removal;
pub mod no_flippancy;
mod solitaire;
pub mod twenty_forty_eight;
