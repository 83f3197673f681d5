//! Games on boards and rows of squares.

pub mod amazons;
pub mod board;
pub mod chomp;
pub mod clobber;
pub mod cram;
pub mod domineering;
pub mod flipping_coins;
pub mod nogo;
pub mod on_board;
pub mod toads_and_frogs;
