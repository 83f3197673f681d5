//! Options and parameters that do not apply are refused.

use grundy::Request;

use crate::run::{Folder, examples, games, grundy};

#[test]
fn a_checkpoint_is_written_or_refused_in_every_family() {
    let mut refused = Vec::new();
    let has_period = |game: &_| examples(game).into_iter().find(|words| words[0] == "period");
    let named = games().iter().filter_map(has_period).map(|words| words[1].clone()).collect();
    for game in [named, vec!["nim".to_string(), "take:3".into()]].concat() {
        let folder = Folder::new();
        let run = folder.run(&format!("period '{game}' --to 20 --checkpoint saved"));
        if !folder.path("saved").exists() {
            run.fails(2, &["checkpoint"]);
            refused.push(game);
        }
    }
    assert!(refused.contains(&"take:3".into()), "{refused:?}");
}

#[test]
fn what_would_change_nothing_is_refused() {
    for (line, cause) in [
        ("solve iterated:other=1,2,3,4 all CD", "other has no meaning"),
        ("completions bash --json", "--json has no meaning"),
        ("serve --port 0 --json", "--json has no meaning"),
        ("drill --sheet --seed 1", "need a game"),
        ("play --as right", "partizan"),
    ] {
        grundy(line).fails(2, &[cause]);
    }
    assert!(Request::new(["kayles"]).to(9).summary(true).table().is_err());
}

#[test]
fn no_full_stop_follows_the_board_of_a_thermograph() {
    let text = grundy("plot toads-and-frogs T.F").text();
    assert_eq!(text.lines().next(), Some("Thermograph of toads-and-frogs T.F"));
}
