//! Partizan games that need no board.

mod col;
pub mod colouring;
mod game;
pub mod hackenbush;
pub(crate) mod outcomes;
mod period;
mod snort;
pub mod subtraction;
