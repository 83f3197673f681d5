//! Methods that many games share.

pub mod basis;
pub mod bidding;
pub mod chain;
pub mod chance;
pub mod float_chain;
pub mod flow;
pub mod growth;
pub mod impartial;
pub mod key;
pub mod layouts;
pub mod memo;
pub mod moves;
pub mod outcome;
pub mod partizan;
pub mod playable;
pub mod profile;
pub mod random;
pub mod random_tree;
pub mod replies;
pub mod shapley;
pub mod shortest;
pub mod simd;
pub mod simplex;
pub mod standing;
pub mod stochastic;
pub mod zero_sum;
