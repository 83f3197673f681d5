//! Games on boards and rows of squares.

mod amazons;
mod chomp;
mod clobber;
mod domineering;
mod flipping_coins;
mod on_board;
mod toads_and_frogs;
