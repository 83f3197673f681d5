//! Impartial games in which coins slide, turn over or are weighed.

mod coin_turning;
mod counterfeit;
mod max_welter;
mod silver_dollar;
mod silver_dollar_2d;
mod sliding_coins;
mod strip_game;
mod toggle;
mod turning_corners;
mod welter;
