//! Partizan games that need no board.

mod col;
pub mod colouring;
mod game;
mod snort;
pub mod subtraction;
