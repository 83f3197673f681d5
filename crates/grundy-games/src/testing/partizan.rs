//! Short ways for tests to ask about partizan games.

use grundy_report::files::Files;

use super::{built, request, solve};
use crate::erased::AnyGame;
pub use crate::erased::oracle::PartizanOracle as Oracle;

fn oracle(game: AnyGame) -> Oracle {
    let AnyGame::Partizan(game) = game else { panic!("the game is impartial") };
    Oracle::new(*game)
}

impl Oracle {
    /// The oracle of GAME.
    pub fn of(game: &str) -> Self {
        oracle(built(game, &Files::default()).0)
    }
}

pub fn value(line: &str) -> String {
    solve(line).value().unwrap_or_else(|| panic!("{line} has no value")).into()
}

/// `pairs` is a position and its value, then the next position, and so on.
pub fn assert_values(game: &str, pairs: &str) {
    for pair in Vec::from_iter(pairs.split_whitespace()).chunks(2) {
        assert_eq!(value(&format!("{game} {}", pair[0])), pair[1], "{game} {}", pair[0]);
    }
}

/// The value of the blank graph with these edges, which plain search confirms if it is small.
pub fn value_on_graph(game: &str, edges: &str) -> String {
    let (line, graph) = (format!("{game} g.dot"), format!("graph {{ {edges} }}"));
    let mut files = Files::default();
    files.give("g.dot".into(), graph.as_bytes());
    let (game, position) = built(&line, &files);
    let position = position.unwrap();
    if position[2] < 1 << 8 {
        oracle(game).check(&position, 20);
    }
    request(&line).file("g.dot", graph).solve().unwrap().value().unwrap().into()
}

/// Holds a position, and many that can follow it, to plain search.
pub fn assert_agrees_with_search(line: &str) {
    let (game, position) = built(line, &Files::default());
    oracle(game).check(&position.unwrap(), 200);
}
