//! Games of simultaneous choice, and cooperative games.

mod airport;
pub mod assignment;
mod bankruptcy;
mod cooperative;
pub mod iterated;
mod linear;
mod matrix;
pub mod pennies;
pub mod random_tree;
pub mod rsp;
pub mod voting;
