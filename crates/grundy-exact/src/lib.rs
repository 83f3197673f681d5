//! Exact methods on rationals: linear systems, Markov chains, linear programs, flows, stochastic
//! games and Shapley values.

#![allow(missing_docs)]

pub mod bidding;
pub mod chain;
pub mod digraph;
pub mod float_chain;
pub mod flow;
pub mod lifting;
pub mod linear;
pub mod profile;
pub mod rational;
pub mod shapley;
pub mod simplex;
pub mod stochastic;
pub mod zero_sum;
