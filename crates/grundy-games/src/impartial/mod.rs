//! Games in which both players have the same moves.

pub mod game;
pub mod lessons;
pub mod oracle;
pub mod play;
pub mod random;
mod retrograde;
pub mod search;
pub mod solver;
pub mod sum;
pub mod tabulate;
