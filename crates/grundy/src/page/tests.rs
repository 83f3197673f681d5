use std::time::Duration;

use serde_json::{Value, json};

use super::{Budget, Call};

fn reply(call: &Value, budget: &Budget) -> Value {
    serde_json::from_str(&call.to_string().parse::<Call>().unwrap().reply(budget)).unwrap()
}

#[test]
fn a_game_is_replayed_from_its_lines() {
    let call = json!({"verb": "play", "words": ["take:3", "5"], "play": {"lines": ["1"]}});
    let game = reply(&call, &Budget::new());
    assert_eq!(game["rounds"][1][0]["fields"]["verdict"], "winning");
    assert_eq!(game["view"]["position"], "3");
}

#[test]
fn a_game_beyond_reach_is_replayed_in_stages_and_its_notes_save_the_work() {
    let mut call =
        json!({"verb": "play", "words": ["grundys-game", "10^20"], "play": {"judged": true}});
    let mut game = reply(&call, &Budget::new());
    let mut lines = Vec::new();
    for _ in 0..3 {
        assert_eq!(game["view"]["moves"][0]["result"], Value::Null);
        lines.push(game["view"]["moves"][0]["line"].clone());
        (call["play"]["lines"], call["play"]["notes"]) = (json!(lines), game["notes"].take());
        game = reply(&call, &Budget::new());
    }
    call["play"]["notes"] = json!([]);
    let mut again = reply(&call, &Budget::new());
    assert_eq!(again["unfinished"], true);
    while again["unfinished"] == true {
        call["play"]["notes"] = again["notes"].take();
        again = reply(&call, &Budget::new());
    }
    assert_eq!(again, game);
    call["play"]["notes"] = again["notes"].take();
    assert_eq!(reply(&call, &Budget::new().for_steps(1_000_000)), game);
}

#[test]
fn the_time_limit_holds_for_the_whole_replay() {
    let lines = ["help"; 20_000].as_slice();
    let call = json!({"verb": "play", "words": ["take:3", "5"], "play": {"lines": lines}});
    let budget = Budget::new().time_limit(Duration::from_millis(1));
    assert_eq!(reply(&call, &budget)["limit"], true);
}

#[test]
fn a_download_is_the_text_of_the_table() {
    let call = json!({"verb": "table", "format": "csv", "words": ["nim"], "to": "1"});
    assert_eq!(reply(&call, &Budget::new()), json!({"text": "n,nim_value\n0,0\n1,1\n"}));
}

#[test]
fn a_malformed_call_names_its_fault() {
    let error = r#"{"verb": "period", "checkpoint": "c"}"#.parse::<Call>().unwrap_err();
    assert!(error.to_string().contains("unknown field `checkpoint`"), "{error}");
}

fn ask(call: Value) -> Value {
    reply(&call, &Budget::new())
}

#[test]
fn every_game_has_a_title_a_picture_and_an_opening_worth_playing() {
    let gallery = ask(json!({"verb": "gallery"}));
    let mut faults = Vec::new();
    for entry in gallery["games"].as_array().unwrap() {
        let (name, words) = (&entry["name"], &entry["words"]);
        let has = |verb: &str| entry["verbs"].as_array().unwrap().contains(&json!(verb));
        let mut require =
            |holds: bool, what: &str| faults.extend((!holds).then(|| format!("{name}: {what}")));
        require(entry["title"] != *name || name == "2048", "title");
        require(entry["picture"]["spots"].as_array().is_some_and(|all| all.len() > 1), "picture");
        if !has("play") {
            continue;
        }
        let game = ask(json!({"verb": "play", "words": words, "play": {"judged": true}}));
        require(game["prompt"].is_string() && game["view"]["scene"].is_object(), "board");
        let moves = game["view"]["moves"].as_array().cloned().unwrap_or_default();
        for result in ["win", "loss"].into_iter().filter(|_| has("drill")) {
            require(moves.iter().any(|own| own["result"] == result), result);
        }
        for winning in moves.iter().filter(|own| own["result"] == "win") {
            let play = json!({"opponent": "human", "lines": [winning["line"]]});
            let after = ask(json!({"verb": "play", "words": words, "play": play}));
            require(after["prompt"].is_string(), "won in one move");
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_game_says_which_questions_apply_to_it() {
    let about = |words: &[&str]| ask(json!({"verb": "about", "words": words}));
    let partizan = about(&["left(n) = [n - 1]; right(n) = [n - 2]", "5"]);
    assert_eq!((&partizan["partizan"], &partizan["misere"]), (&json!(true), &json!(true)));
    assert!(!partizan["verbs"].as_array().unwrap().contains(&json!("prove")));
    assert_eq!(about(&["voting:3", "2", "1"])["misere"], false);
    assert_eq!(about(&["zahlenschlacht:4", "9"])["misere"], false);
    assert_eq!(about(&["col", "grid:2,2", "left=a1"])["game_words"], json!(["col", "grid:2,2"]));
    assert_eq!(
        about(&["nim", "1", "+", "nim", "2"])["verbs"],
        json!(["play", "drill", "solve", "random"])
    );
    assert!(about(&["take:0"])["error"].as_str().unwrap().starts_with("take: "));
}

#[test]
fn a_reply_comes_with_the_board_on_which_it_was_made() {
    let call =
        json!({"verb": "play", "words": ["domineering", "3x3"], "play": {"lines": ["a1 a2"]}});
    let view = ask(call)["view"].take();
    assert_eq!(view["last"]["before"]["position"], "#../#../...");
    let pieces = view["scene"]["pieces"].as_array().unwrap();
    assert_eq!(Vec::from_iter(pieces.iter().map(|piece| &piece["look"])), ["left", "right"]);
}

#[test]
fn a_file_is_read_as_the_command_reads_it() {
    let read = |bytes: &[u8]| ask(json!({"verb": "decode", "bytes": bytes}));
    assert_eq!(read(b"caf\xe9,1\r\n")["text"], "café,1\n");
    assert!(read(b"PK\x03\x04")["error"].as_str().unwrap().contains("as CSV"));
}
