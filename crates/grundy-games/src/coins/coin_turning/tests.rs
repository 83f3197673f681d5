use crate::testing::{refusal, refused_move, solve, values};

#[test]
fn long_rows_and_large_posets_are_solved_without_search() {
    let row = format!("H{}H", "T".repeat(4094));
    assert_eq!(solve(&format!("ruler {row}")).nim_value(), Some(4097));
    assert_eq!(solve(&format!("turning-turtles {row}")).winning_moves().unwrap().len(), 1);
    let by_size = (0..1024u32).fold(0, |sum, mask| sum ^ u128::from(1 + mask.count_ones() % 3));
    assert_eq!(solve("coin-turning:ruler:subsets=10").nim_value(), Some(by_size));
    assert_eq!(values("ruler --from 2^100", "2^100"), [1 << 100]);
    assert!(refusal("table ruler --misere --from 2^100 --to 2^100").is_limit());
}

#[test]
fn misere_play_reaches_twenty_coins() {
    let solution = solve(&format!("ruler {} --misere", "H".repeat(20)));
    assert!(solution.winning_moves().unwrap().contains(&format!("H{}", "T".repeat(19))));
    assert!(solution.winning_moves_complete());
    // A lone head this far up is searched, and any head wins by leaving only the lowest.
    let far = solve(&format!("turning-turtles {}H --misere", "T".repeat(39)));
    assert_eq!(far.winning_moves().unwrap(), [format!("H{}", "T".repeat(39))]);
}

#[test]
fn bad_games_and_positions_are_refused() {
    for (line, cause) in [
        ("coin-turning HT", "RULE"),
        ("coin-turning:rulers HT", "not a rule"),
        ("coin-turning:ruler:divisors=0", "at least 1"),
        ("coin-turning:ruler:asm=1", "at least 2"),
        ("coin-turning:ruler:subsets=99", "at most 16384"),
        ("coin-turning:ruler:subsets=2:asm=3", "not expected"),
        ("coin-turning:ruler:subsets=2 HHH", "needs 4 letters"),
        ("coin-turning:ruler example:house.dot", "digraph"),
        ("ruler HXH", "H for heads"),
        ("ruler", "missing"),
    ] {
        let message = refusal(&format!("solve {line}")).to_string();
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn an_illegal_move_is_refused_with_the_rule_that_it_breaks() {
    for (game, phrase, cause) in [
        ("turning-turtles THHTH", "turn 4", "coin 4 shows tails"),
        ("turning-turtles THHTH", "1 2 3", "at most two"),
        ("mock-turtles THHTH", "flip 2-5", "at most three"),
        ("mock-turtles THHTH", "turn 5 and 5", "twice"),
        ("ruler THHTH", "turn 2 and 5", "'turn 2 to 5'"),
        ("ruler THHTH", "turn 6", "no coin 6"),
        ("ruler THHTH", "to THHT", "all of them"),
        ("coin-turning:ideal THHTH", "turn 1 and 3", "every coin below"),
        ("coin-turning:turtles:divisors=12", "turn 4, 6", "above all the others"),
        ("coin-turning:ruler:subsets=2", "turn {1} to { 2 }", "neither is below"),
    ] {
        let message = refused_move(game, phrase);
        assert!(message.contains(cause), "{game}, {phrase}: {message}");
    }
}
