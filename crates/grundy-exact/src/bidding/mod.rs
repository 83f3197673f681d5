//! Games in which the players bid for every move of a token on a graph.
//!
//! A graph is the list of each vertex's successors, and a move is a place in that list.

mod mean_payoff;
mod reachability;
mod taxman;

pub use mean_payoff::{MeanPayoffGame, RandomTurnPlay};
pub use reachability::{ReachabilityGame, Thresholds};

use crate::rational::Rational;
use crate::stochastic::{Player, Vertex};

/// The game in which a coin gives each move to Max with chance `bias`. With n vertices, the coin of
/// vertex v is v, Max's choice there is n + v, and Min's 2n + v.
pub(crate) fn random_turn_game(successors: &[Vec<u32>], bias: &Rational) -> Vec<Vertex> {
    let count = successors.len() as u32;
    let coin = |at| {
        Vertex::chance(vec![count + at, 2 * count + at], vec![bias.clone(), Rational::ONE - bias])
    };
    let choices = |player| successors.iter().map(move |to| Vertex::choice(player, to.clone()));
    (0..count).map(coin).chain(choices(Player::Max)).chain(choices(Player::Min)).collect()
}
