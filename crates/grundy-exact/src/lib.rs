//! Exact solvers for matrix games, Markov chains, stochastic games, bidding games and Shapley values.
//!
//! Every solver takes typed input and a [`Budget`](grundy_core::Budget), and returns data or an
//! error that names what is wrong with the input. States, vertices and players count from 0.
//!
//! # A matrix game
//! ```
//! use grundy_core::Budget;
//! use grundy_exact::rational::{Rational, ratio};
//! use grundy_exact::zero_sum;
//!
//! let payoffs = [[-2, 3], [3, -4]].map(|row| row.map(Rational::from).to_vec());
//! let minimax = zero_sum::solve(&payoffs, &Budget::new())?;
//! assert_eq!(minimax.value, ratio(1, 12u8));
//! assert_eq!(minimax.mixtures[0], [ratio(7, 12u8), ratio(5, 12u8)]);
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! # A Markov chain
//! It takes six tosses on average to get two heads in a row. A state is the length of the run.
//! ```
//! # use {grundy_core::Budget, grundy_exact::rational::{Rational, ratio}};
//! use grundy_exact::chain::{State, expected_totals};
//!
//! let toss = |to: &[usize]| State {
//!     rewards: [Rational::ONE],
//!     steps: to.iter().map(|&to| (to, ratio(1, 2u8))).collect(),
//! };
//! let [tosses] = &expected_totals(&[toss(&[0, 1]), toss(&[0])], &Budget::new())?[0];
//! assert_eq!(*tosses, Rational::from(6));
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! # A stochastic game
//! ```
//! # use {grundy_core::Budget, grundy_exact::rational::ratio};
//! use grundy_exact::stochastic::{Choice, Payoff, Player, Vertex, solve};
//!
//! let game = [
//!     Vertex::choice(Player::Max, vec![3, 1]),
//!     Vertex::chance(vec![0, 2, 3], vec![ratio(1, 3u8); 3]),
//!     Vertex::goal(),
//!     Vertex::end(),
//! ];
//! let best = solve(&game, &Payoff::Reach, &Budget::new())?;
//! assert_eq!((&best.values[0], &best.strategy[0]), (&ratio(1, 2u8), &Choice::Edge(1)));
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! # A bidding game
//! On a path of three edges, one step from his goal, Max needs a third of all the money.
//! ```
//! # use {grundy_core::Budget, grundy_exact::rational::ratio};
//! let path = grundy_exact::bidding::ReachabilityGame {
//!     successors: vec![vec![], vec![0, 2], vec![1, 3], vec![]],
//!     is_goal: vec![true, false, false, false],
//! };
//! assert_eq!(path.richman(&Budget::new())?.thresholds[1], ratio(1, 3u8));
//! # Ok::<(), grundy_core::Error>(())
//! ```
//!
//! # A weighted vote
//! ```
//! # use {grundy_core::Budget, grundy_exact::rational::ratio};
//! let power = grundy_exact::shapley::voting(51, &[50, 49, 1], &Budget::new())?;
//! assert_eq!(power.shapley, [ratio(2, 3u8), ratio(1, 6u8), ratio(1, 6u8)]);
//! # Ok::<(), grundy_core::Error>(())
//! ```

pub mod bidding;
pub mod chain;
mod check;
pub mod committor;
mod digraph;
mod float_chain;
mod lifting;
pub mod linear;
pub mod profile;
pub mod rational;
pub mod shapley;
pub mod simplex;
pub mod stochastic;
pub mod zero_sum;
