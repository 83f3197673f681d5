//! Bidding games, stochastic games and Markov chains on graphs.

mod bidding;
mod bidding_chess;
mod bidding_mean;
mod committor;
mod discounted;
mod game_graph;
pub mod landscape;
mod stochastic;
