use crate::run::typing;

#[test]
fn json_play_prints_one_event_a_line_and_prompts_elsewhere() {
    let run = typing("play --json", "5\r\n3\r\nyes\r\nwin\r\n7\r\n2\r\n");
    assert!(run.err.contains("How many coins"));
    let expected = [
        r#"{"event":"refused","reason":"You cannot take 7: the heap has only 5 left."}"#,
        r#"{"event":"move","seat":1,"player":"human","from":"5","to":"3","verdict":"mistake"}"#,
        r#"{"event":"move","seat":2,"player":"computer","from":"3","to":"0","verdict":"winning"}"#,
        r#"{"event":"review","mistakes":[1]}"#,
        r#"{"event":"end","seat":2,"winner":"computer"}"#,
    ];
    assert_eq!(run.text().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_end_of_input_leaves_the_game_unfinished() {
    for line in ["play --json", "play nim 3 4 --json"] {
        assert!(
            typing(line, "")
                .text()
                .ends_with("{\"event\":\"end\",\"seat\":null,\"winner\":null}\n")
        );
    }
    assert!(typing("drill nim", "").text().contains("Score: 0 of 0"));
}

#[test]
fn a_board_beyond_reach_is_played_without_verdicts() {
    let text = typing("play domineering 12x12 --json --seed 1", "a1\n").text();
    let events: Vec<&str> = text.lines().collect();
    assert!(events[0].starts_with(r#"{"event":"reach","exact":false"#), "{text}");
    assert!(events[2].contains(r#""player":"computer""#) && !text.contains(r#""verdict""#));
    assert_eq!(events[3], r#"{"event":"review","mistakes":[],"unjudged":[1,2]}"#);
}

#[test]
fn a_seed_fixes_the_random_opponent() {
    let game = |seed| {
        typing(&format!("play nim 99 98 --first computer --opponent random --seed {seed}"), "")
            .text()
    };
    assert!(game(1) == game(1) && game(1) != game(2));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_cleanly_with_status_130() {
    use std::io::{BufRead, BufReader};
    use std::process::Command;

    let folder = crate::run::Folder::new();
    let mut child =
        folder.command(&["play", "take:3", "12", "--first", "computer", "--json"]).spawn().unwrap();
    let _open = child.stdin.take();
    let mut events = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(events.next().unwrap().contains("already-lost"));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert!(events.last().unwrap().contains("\"end\""));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
