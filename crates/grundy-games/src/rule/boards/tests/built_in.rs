//! Rules for built-in games agree with them.

use crate::Rng;
use grundy_report::words::joined;

use super::{AMAZONS, COL, TOADS, example};
use crate::testing::{report, request};

/// The whole answer, but for the name of the game.
fn answer(game: &str, position: &str, options: &str) -> Vec<Option<String>> {
    let report = report(&format!("solve {game} {position} {options}"));
    let field = |name| report.fields().get(name).map(ToString::to_string);
    ["outcome", "value", "nim_value"].map(field).into()
}

fn assert_same(rule: &str, built_in: &str, position: &str) {
    for options in ["", "--misere"] {
        let [own, expected] = [rule, built_in].map(|game| answer(game, position, options));
        assert!(expected[0].is_some());
        assert_eq!(own, expected, "{built_in} {position} {options}");
    }
}

fn random_board([rows, columns]: [usize; 2], letters: &str, rng: &mut Rng) -> String {
    let row = |_| {
        String::from_iter((0..columns).map(|_| *rng.choice(letters.as_bytes()).unwrap() as char))
    };
    format!("'{}'", joined(Vec::from_iter((0..rows).map(row)), "/"))
}

#[test]
fn boards_have_the_values_and_outcomes_of_the_built_in_games() {
    let rng = &mut Rng::with_seed(1);
    for (rule, built_in, size, letters) in [
        (example("cram"), "cram", [4, 4], "....#"),
        (example("domineering"), "domineering", [4, 4], "....#"),
        (example("domineering"), "domineering", [9, 2], "....#"),
        (example("clobber"), "clobber", [3, 4], "xxoo."),
        (example("nogo"), "nogo", [3, 3], "....xo#"),
        (AMAZONS.into(), "amazons", [2, 4], "...xo#"),
        (TOADS.into(), "toads-and-frogs", [1, 9], "TF."),
    ] {
        for _ in 0..12 {
            let board = random_board(size, letters, rng);
            match request(&format!("{built_in} {board}")).solve() {
                Ok(_) => assert_same(&rule, built_in, &board),
                Err(_) => assert!(request(&format!("{rule} {board}")).solve().is_err(), "{board}"),
            }
        }
    }
}

#[test]
fn boards_are_filled_from_their_size() {
    for (name, board) in
        [("cram", "3x5 2x3"), ("domineering", "3x4"), ("clobber", "2x4"), ("nogo", "1x7")]
    {
        assert_same(&example(name), name, board);
    }
}

#[test]
fn the_search_for_who_wins_agrees() {
    for (name, board) in
        [("cram", "4x6"), ("domineering", "6x6"), ("clobber", "3x5"), ("nogo", "3x4")]
    {
        let [own, expected] = [&example(name), name].map(|game| answer(game, board, "--outcomes"));
        assert_eq!(own, expected, "{name}");
    }
}

#[test]
fn graphs_have_the_values_and_outcomes_of_the_built_in_games() {
    for graph in ["path:17", "cycle:11", "grid:3,5", "petersen:5,2", "grid:4,4 removed=b2,d1"] {
        assert_same(&example("node-kayles"), "node-kayles", graph);
    }
    let [own, expected] =
        [&example("node-kayles"), "node-kayles"].map(|it| answer(it, "cycle:70", ""));
    assert_eq!(own, expected);
    for graph in ["path:7 left=2", "grid:3,3 left=a1 right=c2", "cycle:5"] {
        assert_same(COL, "col", graph);
    }
}
