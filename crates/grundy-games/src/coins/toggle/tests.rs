use super::*;
use crate::erased::oracle::Oracle;
use crate::testing::{
    assert_all_below_agree_with_search, impartial, refusal, refused_move, request, solve, values,
};

fn assert_every_pattern_agrees(game: &str, rows: Number, columns: Number) {
    let solver = impartial(&format!("toggle:{game}")).0;
    let mut oracle = Oracle::new(&solver);
    for mask in 0..1 << (rows * columns) {
        let lit = (0..rows * columns).filter(|lamp| mask >> lamp & 1 == 1);
        oracle.check(&coins::turned(&coins::all_tails(rows, columns), lit), game);
    }
}

#[test]
fn every_pattern_on_a_short_line_agrees_with_plain_search() {
    for (game, len) in
        [("path", 1), ("path", 2), ("path", 11), ("cycle", 3), ("cycle", 4), ("cycle", 11)]
    {
        assert_every_pattern_agrees(game, 1, len);
    }
}

/// No run is long, so the plain search is short, but the lines are too long for a mask.
#[test]
fn long_lines_are_solved_in_parts() {
    let row = ["HHTHHH", "HTTHHTHTH", "HHH"].join(&"T".repeat(70));
    for game in ["path", "cycle"] {
        assert_all_below_agree_with_search(&format!("toggle:{game} {row}"));
    }
}

#[test]
fn lit_paths_and_cycles_follow_their_octal_games() {
    let paths = values("toggle:path", 2000);
    assert_eq!(paths[1..=16], [1, 1, 1, 2, 2, 0, 3, 1, 1, 2, 2, 3, 3, 4, 4, 0]);
    assert_eq!(paths[2..], values("octal:0.1337", 1999)[1..]);
    for game in ["toggle:path", "toggle:cycle"] {
        let solver = impartial(game).0;
        let mut oracle = Oracle::new(&solver);
        for lit in (3..=20).map(|len| coins::all_heads(1, len)) {
            let truth = oracle.truth(&lit, &Budget::new()).unwrap();
            assert_eq!(solver.nim_value(&lit, &Budget::new()), Ok(truth.nim_value));
        }
    }
}

#[test]
fn grids_have_their_known_values() {
    assert_eq!(values("toggle:grid --from 2,0", "2,16"), values("dawsons-chess", 16));
    let rows = [[1, 2, 1, 1, 3, 0], [2, 0, 1, 0, 1, 0], [2, 3, 3, 1, 2, 0]];
    assert_eq!(values("toggle:grid --from 3,1", "5,6"), rows.concat());
}

#[test]
fn symmetric_copies_share_their_values() {
    for (game, rows, columns) in
        [("grid", 3, 3), ("grid", 2, 4), ("petersen", 2, 4), ("petersen:step=3", 2, 5)]
    {
        assert_every_pattern_agrees(game, rows, columns);
    }
}

#[test]
fn the_published_sequences_are_met() {
    let is_won = |line: String| request(&line).solve().unwrap().outcome() == Outcome::N;
    let rings = (3..=28)
        .filter(|&n| is_won(format!("toggle:petersen {} {}", "H".repeat(n), "T".repeat(n))));
    let rings: Vec<usize> = rings.collect();
    assert_eq!(rings, [3, 4, 5, 11, 17, 27]);
    let zeros = (5..).zip(values("octal:0.11337", 50)).filter(|&(_, value)| value == 0);
    assert!(zeros.map(|(n, _)| n).take(7).eq([5, 11, 17, 27, 35, 37, 49]));
    let lost = (1..=38).filter(|&k| !is_won(format!("toggle:path {}TH", "H".repeat(k))));
    assert_eq!(Vec::from_iter(lost), [1, 6, 7, 12, 13, 18, 23, 24, 38]);
}

#[test]
fn sizes_out_of_range_are_refused() {
    for (line, cause) in [
        ("toggle 7", "graph is missing"),
        ("toggle:cycle 2", "at least 3"),
        ("toggle:cycle HH", "at least 3"),
        ("toggle:petersen:step=5 5", "more lamps than the step"),
        ("toggle:petersen HHH", "two words"),
        ("toggle:grid 3", "rows and its columns"),
        ("toggle:path 10^18", "at most 100000"),
        ("toggle example:pentagon.dot", "undirected"),
    ] {
        assert!(refusal(&format!("solve {line}")).to_string().contains(cause), "{line}");
    }
    assert!(refusal("solve toggle:grid 100,100").is_limit());
    assert_eq!(solve("toggle:grid 0,5").outcome(), Outcome::P);
}

#[test]
fn an_illegal_press_is_refused_with_the_rule_that_it_breaks() {
    for (game, phrase, cause) in [
        ("toggle:path HHTHT", "3", "lamp 3 is dark"),
        ("toggle:path HHTHT", "press 4", "put out 1 lamp and light 2"),
        ("toggle:path HHTHT", "to THTHT", "all its neighbours"),
        ("toggle:grid HHT HHH", "column 3, row 1", "lamp 1,3 is dark"),
        ("toggle:grid HHT HHH", "3,1", "no row 3"),
        ("toggle:petersen HHH HTH", "press inner 2", "inner 2 is dark"),
        ("toggle example:house.dot", "press g", "no lamp 'g'"),
    ] {
        assert!(refused_move(game, phrase).contains(cause), "{phrase}");
    }
}

#[test]
fn lamps_and_posets_refuse_arrows_that_their_edges_do_not_have() {
    let solve = |line, text| crate::testing::with_files(line, &[("g.dot", text)]);
    let (lamps, poset) = ("solve toggle g.dot", "solve turning-turtles g.dot HH");
    for (line, text) in
        [(lamps, "graph { a -- b [dir=forward] }"), (poset, "digraph { a -> b [DIR=back] }")]
    {
        assert!(solve(line, text).unwrap_err().to_string().contains("only the drawing"));
    }
    solve(lamps, "graph { a -- b [dir=both] }").unwrap();
    solve(poset, "digraph { a -> b [dir=none] }").unwrap();
}

#[test]
fn a_graph_by_name_is_the_same_game() {
    use crate::testing::{refusal, solve};
    for (named, other) in [
        ("toggle grid:3,5", "toggle:grid 3,5"),
        ("toggle petersen:7,3", "toggle:petersen:step=3 7"),
        ("toggle cycle:5 HHTHH", "toggle:cycle HHTHH"),
        ("toggle path:300", "toggle:path 300"),
        ("toggle complete:3", "toggle:cycle 3"),
    ] {
        assert_eq!(solve(named).nim_value(), solve(other).nim_value(), "{named}");
        assert_eq!(solve(named).winning_moves(), solve(other).winning_moves(), "{named}");
    }
    assert!(refusal("solve toggle grid:2,3 HH HH").to_string().contains("2 rows of 3 lamps"));
}
