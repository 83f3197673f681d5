//! Games on graphs: Node Kayles, tokens, bidding games, stochastic games and Markov chains.
//!
//! For all but the first two, [`grundy_exact`] has the solvers for typed input.

mod bidding;
pub mod bidding_chess;
pub mod bidding_mean;
mod committor;
mod discounted;
mod game_graph;
pub mod node_kayles;
mod stochastic;
pub mod token;
