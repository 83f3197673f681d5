//! Impartial games in which coins slide, turn over or are weighed.

mod coin_turning;
pub mod counterfeit;
pub mod max_welter;
mod misere_turning;
pub mod silver_dollar;
pub mod silver_dollar_2d;
pub mod sliding_coins;
mod strip_game;
mod toggle;
mod turning_corners;
pub mod welter;
