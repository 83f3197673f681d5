//! Bidding games, stochastic games and Markov chains on graphs.
//!
//! The families here read a graph in DOT, and [`grundy_exact`] has their solvers for typed input.

mod bidding;
pub mod bidding_chess;
pub mod bidding_mean;
mod committor;
mod discounted;
mod game_graph;
mod stochastic;
