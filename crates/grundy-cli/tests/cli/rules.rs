//! Users' rules and `check`, as the command shows them.

use crate::run::{Folder, grundy, typing};

#[test]
fn an_error_in_a_file_names_its_line_and_column() {
    let folder = Folder::new();
    folder.write("half.game", "# halves\r\nmoves(n) = [n / 2]\r\n");
    folder.run("solve half.game 5").fails(2, &["half.game:2:15", "^", "`//`"]);
    folder.run("solve missing.game 5").fails(2, &["missing.game"]);
}

#[test]
fn a_counterexample_is_an_answer_with_status_1() {
    let run = grundy("check nim 'g == x + y' --to 9,9");
    assert!(run.status == Some(1) && run.out.contains("x + y is 2"), "{run:?}");
    assert!(grundy("check nim 'g == n' --to 9").text().contains("not a proof"));
}

#[test]
fn a_rule_that_never_ends_is_stopped_with_no_limit_given() {
    grundy("solve 'moves(n) = [n + 1]' 5").fails(3, &["keep growing"]);
}

#[test]
fn a_drawn_game_ends_when_a_position_comes_round_again() {
    let game = "play 'moves(n) = [3 - n] if 1 <= n <= 2 else []' 1 --json";
    let events = typing(game, &"to 2\n".repeat(5)).text();
    assert!(events.contains(r#""verdict":"drawing""#), "{events}");
    assert!(
        events.trim_end().ends_with(r#"{"event":"end","seat":null,"winner":null}"#),
        "{events}"
    );
}
