//! Games of simultaneous choice, and cooperative games.

mod airport;
mod assignment;
mod bankruptcy;
mod cooperative;
pub mod iterated;
mod linear;
mod matrix;
pub mod pennies;
pub mod random_tree;
pub mod rsp;
mod voting;
