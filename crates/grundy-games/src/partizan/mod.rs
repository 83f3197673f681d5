//! Partizan games that need no board.

mod col;
mod colouring;
mod game;
mod snort;
mod subtraction;
