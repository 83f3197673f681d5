//! The verbs of partizan games, where they differ from those of impartial ones.

mod facts;
mod plot;
mod solve;
pub mod table;
