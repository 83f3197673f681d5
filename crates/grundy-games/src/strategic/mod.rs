//! Games of simultaneous choice, and cooperative games.

mod airport;
mod assignment;
mod bankruptcy;
mod cooperative;
mod iterated;
mod linear;
mod matrix;
mod pennies;
mod random_tree;
mod rsp;
mod voting;
