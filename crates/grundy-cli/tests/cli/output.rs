use std::io::Read;

use serde_json::json;

use crate::run::{Folder, grundy, words};

#[test]
fn text_gives_the_answer_first_and_states_the_convention() {
    let text = grundy("--misere solve TAKE:3 14").text();
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines[0], "TAKE:3 14: the player to move wins (an N-position).");
    assert!(lines[1].starts_with("Misère play") && text.contains("13  (take 1)"));
    assert!(!text.contains('\u{1b}'));
}

#[test]
fn a_long_list_of_winning_moves_is_cut_and_says_so() {
    let answer = grundy("solve kayles 10^9 --json").json();
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), 1000);
    assert_eq!(answer["winning_moves_complete"], false);
}

#[test]
fn tables_come_in_every_format() {
    let table = |options: &str| grundy(&format!("table take:2 --from 1 --to 3 {options}")).text();
    assert_eq!(table("--format bfile"), "1 1\n2 2\n3 0\n");
    assert_eq!(table("--format csv --misere"), "n,outcome\n1,P\n2,N\n3,N\n");
    assert!(table("--format latex").contains("1 & 1 & 2 & 0 \\\\"));
    assert!(table("").ends_with("1 │  1  2  0\n"));
}

#[test]
fn a_summary_of_a_periodic_game_reaches_30_digits() {
    for game in ["take:2", "subtraction:1,2", "octal:0.33"] {
        let summary =
            grundy(&format!("table {game} --from 10^29+2 --to 10^30 --summary --json")).text();
        let expected = r#"{"last":1,"largest":2,"largest_at":100000000000000000000000000004,"sum":899999999999999999999999999998,"basis":"theorem","#;
        assert!(summary.starts_with(expected), "{game}: {summary}");
    }
}

#[test]
fn a_period_has_a_status() {
    let fields = |line: &str| {
        let answer = grundy(&format!("period {line} --json")).json();
        json!([answer["status"], answer["period"], answer["saltus"], answer.get("proof").is_some()])
    };
    assert_eq!(fields("nim"), json!(["proved", 1, 1, true]));
    assert_eq!(fields("kayles --to 150"), json!(["none", null, null, false]));
    assert_eq!(fields("officers --to 1000"), json!(["none", null, null, false]));
}

#[test]
fn an_output_file_is_replaced_only_when_the_new_one_is_whole() {
    let folder = Folder::new();
    folder.write("t.csv", "old");
    folder.run("table nim --to 10^9 -o t.csv --time-limit 0.1").fails(3, &["--time-limit"]);
    assert_eq!(folder.read("t.csv"), "old");
    folder.run("table nim --to 1 -o t.csv").text();
    assert_eq!(folder.read("t.csv"), "n,nim_value\n0,0\n1,1\n");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    folder.run("table nim --to 1 -o no/t.csv").fails(2, &["no/t.csv"]);
}

#[test]
fn a_long_table_streams_and_a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let mut child =
        folder.command(&words("table kayles --to 10^15 --format bfile")).spawn().unwrap();
    let mut start = [0; 8];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&start, output.status.code(), output.stderr.len()), (b"0 0\n1 1\n", Some(0), 0));
}
