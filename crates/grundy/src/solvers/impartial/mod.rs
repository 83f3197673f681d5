//! Games in which both players have the same moves.

pub mod cut;
pub mod dense;
pub mod game;
pub mod lamps;
pub mod lessons;
pub mod partitions;
pub mod period;
pub mod plane;
pub mod play;
pub mod queen;
pub mod random;
mod retrograde;
pub mod rooks;
pub mod search;
pub mod sequences;
pub mod solver;
pub mod sum;
pub mod summary;
pub mod tables;
pub mod tabulate;
pub mod trains;
pub mod turning;
pub mod two_coins;

#[cfg(test)]
pub mod oracle;
