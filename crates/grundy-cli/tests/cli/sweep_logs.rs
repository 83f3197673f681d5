//! `--log` and `--shard`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::run::{Folder, examples, games, words};

const SWEEP: &str = "period subtraction:{a},{b} --for a=1..3 --for b=a+1..5 --json";

fn logged_rows(folder: &Folder, name: &str) -> Vec<Value> {
    folder.read(name).lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_log_of_the_first_version_is_resumed_and_its_failed_row_redone() {
    let folder = Folder::new();
    folder.write("log", include_str!("../samples/sweep-1.jsonl"));
    let rows = &folder.run("solve take:{m} 7 --for m=0..3 --log log --json").json()["rows"];
    let is_old = |row: usize| rows[row].to_string().contains("From the sample.");
    assert_eq!([0, 1, 2, 3].map(is_old), [false, true, true, false]);
    assert_eq!(logged_rows(&folder, "log").len(), 5);
}

#[test]
fn rows_with_and_without_a_profile_never_share_a_log() {
    let folder = Folder::new();
    for (first, second, log) in [("", "--profile", "plain"), ("--profile", "", "full")] {
        let sweep = |flag| folder.run(&format!("random nim {{n}} --for n=1..3 --log {log} {flag}"));
        assert!(sweep(first).text().contains("3 rows"));
        sweep(second).fails(2, &["another sweep", "profile"]);
    }
}

#[test]
fn a_log_cut_anywhere_is_completed() {
    let (folder, command) = (Folder::new(), format!("{SWEEP} --log log --threads 1"));
    let answer = folder.run(&command).text();
    let whole = folder.read("log");
    let line_ends =
        whole.match_indices('\n').take(2).flat_map(|(at, _)| [at - 1, at, at + 1, at + 2]);
    for cut in line_ends.chain([0, 1, 40, whole.len() - 30, whole.len()]) {
        folder.write("log", &whole[..cut]);
        assert_eq!(folder.run(&command).text(), answer, "cut at {cut}");
        assert_eq!(folder.read("log"), whole, "cut at {cut}");
    }
}

#[test]
fn a_killed_sweep_has_logged_every_row_that_it_showed() {
    let folder = Folder::new();
    let command = "solve nim {n} 5 --for n=1..10^7 --log log --format csv";
    let mut child = folder.command(&words(command)).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(200).unwrap().unwrap().starts_with("200,N,205,"));
    #[cfg(unix)]
    folder.run(command).fails(2, &["in use"]);
    child.kill().unwrap();
    child.wait().unwrap();
    let log = folder.read("log");
    assert!((1..=200).all(|n| log.contains(&format!("\n{{\"for\":{{\"n\":{n}}},"))));
}

#[test]
fn the_logs_of_shards_are_joined_even_if_one_is_torn() {
    let (folder, mut joined) = (Folder::new(), String::new());
    let all = folder.run(SWEEP).json();
    for shard in 1..=3 {
        let own = folder.run(&format!("{SWEEP} --shard {shard}/3 --log {shard}")).json();
        let expected = all["rows"].as_array().unwrap().iter().skip(shard - 1).step_by(3);
        assert!(own["rows"].as_array().unwrap().iter().eq(expected));
        joined += &folder.read(&shard.to_string());
        joined.truncate(joined.len() - [9, 1, 0][shard - 1]);
    }
    folder.write("log", &joined);
    assert_eq!(folder.run(&format!("{SWEEP} --log log")).json(), all);
    assert_eq!(folder.read("log").strip_prefix(&joined).unwrap().lines().count(), 1);
}

#[test]
fn a_log_that_an_editor_saved_is_read() {
    let folder = Folder::new();
    let answer = folder.run(&format!("{SWEEP} --log log")).text();
    let saved = format!("\u{feff}{}\r\n", folder.read("log").replace('\n', " \r\n"));
    folder.write("log", &saved);
    assert_eq!(folder.run(&format!("{SWEEP} --log log")).text(), answer);
    assert_eq!(folder.read("log"), saved);
}

#[test]
fn a_log_whose_keys_were_sorted_is_read() {
    let folder = Folder::new();
    let sweep = "random take:{m} {k} --for m=1..3 --for k=1..3 --log log --format csv";
    let answer = folder.run(sweep).text();
    let sorted = |line: &str| {
        let mut fields: Value = line.parse().unwrap();
        fields.sort_all_objects();
        format!("{fields}\n")
    };
    let saved: String = folder.read("log").lines().map(sorted).collect();
    folder.write("log", &saved);
    assert_eq!((folder.run(sweep).text(), folder.read("log")), (answer, saved));
}

#[test]
fn a_log_belongs_to_the_text_of_every_rule_that_its_rows_read() {
    let (folder, sweep) = (Folder::new(), "solve r{k}.game 9 --for k=1..2 --log log");
    folder.write("r1.game", "moves(n) = [n - 1]");
    folder.write("r2.game", "moves(n) = [n - 2]");
    assert_eq!(folder.run(sweep).text(), folder.run(sweep).text());
    folder.write("r2.game", "moves(n) = [n - 3]");
    folder.run(sweep).fails(2, &["another sweep", "has changed"]);
}

#[test]
fn any_other_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run(&format!("{SWEEP} --log log")).text();
    let torn = folder.read("log") + "{\"for";
    let cases = [
        (&*torn, "--outcomes", "another sweep"),
        (&torn, "--to 500", "'to'"),
        (&torn, "--where a>1", "'where'"),
        (&torn.replace("\"version\":1", "\"version\":2"), "", "version 2"),
        (&format!("{torn}{}", torn.replace("1..3", "1..4")), "", "'loops'"),
        ("my notes", "", "line 1"),
        ("{\"a\": 1", "", "line 1"),
    ];
    for (text, option, message) in cases {
        folder.write("log", text);
        folder.run(&format!("{SWEEP} --log log {option}")).fails(2, &[message]);
        assert_eq!(folder.read("log"), text);
    }
}

fn looping(reward: u32) -> String {
    format!("digraph{{a->a[reward={reward}]}}")
}

/// The value of the graph's one vertex in each row; null in a row that failed.
fn values(folder: &Folder, sweep: &str) -> Value {
    let answer = folder.run(&format!("{sweep} --json")).json();
    answer["rows"].as_array().unwrap().iter().map(|row| row["values"]["a"].clone()).collect()
}

#[test]
fn a_log_belongs_to_the_text_of_its_graph() {
    let (folder, sweep) = (Folder::new(), "solve discounted:1/{i} g.dot --for i=2..3 --log log");
    folder.write("g.dot", looping(1));
    assert_eq!(values(&folder, sweep), json!(["2", "3/2"]));
    let log = folder.read("log");
    assert_eq!((values(&folder, sweep), folder.read("log")), (json!(["2", "3/2"]), log.clone()));
    folder.write("g.dot", looping(7));
    folder.run(sweep).fails(2, &["'g.dot'", "has changed"]);
    assert_eq!(folder.read("log"), log);
}

#[test]
fn every_family_has_its_files_in_the_log() {
    let mut files_seen = 0;
    let games = games();
    for example in games.iter().flat_map(examples).filter(|example| example[0] == "solve") {
        let (folder, mut files) = (Folder::new(), serde_json::Map::new());
        let mut on_disk = |word: &String| {
            let Some(rest) = word.strip_prefix("example:") else { return word.clone() };
            let name = rest.split(':').next().unwrap();
            let text = games.iter().find_map(|game| game["files"][name].as_str()).unwrap();
            folder.write(&format!("1{name}"), text);
            files.insert(format!("1{name}"), text.into());
            format!("{{row}}{rest}")
        };
        let question = example.iter().take_while(|word| *word != "--format");
        let line = Vec::from_iter(question.map(|word| format!("'{}'", on_disk(word)))).join(" ");
        if !files.is_empty() {
            folder.run(&format!("{line} --for row=1 --log log")).text();
            let header: Value = folder.read("log").lines().next().unwrap().parse().unwrap();
            files_seen += files.len();
            assert_eq!(header["files"], Value::Object(files), "{line}");
        }
    }
    assert!(files_seen > 10);
}

#[test]
fn a_file_that_comes_later_adds_its_rows_and_is_watched_too() {
    let (folder, sweep) = (Folder::new(), "solve discounted:1/2 g{i}.dot --for i=1..3 --log log");
    folder.write("g2.dot", looping(2));
    folder.write("g3.dot", looping(3));
    assert_eq!(values(&folder, sweep), json!([null, "4", "6"]));
    folder.write("g1.dot", looping(1));
    for _ in 0..2 {
        assert_eq!(values(&folder, sweep), json!(["2", "4", "6"]));
        assert_eq!(folder.read("log").matches("{\"for\"").count(), 4);
    }
    folder.write("g1.dot", looping(7));
    folder.run(sweep).fails(2, &["'g1.dot'", "has changed"]);
}

#[test]
fn a_file_that_only_shares_its_name_with_a_position_is_no_input() {
    let (folder, sweep) = (Folder::new(), "solve voting:2 1 {n} --for n=1..3 --log 2");
    assert_eq!(folder.run(sweep).text(), folder.run(sweep).text());
    assert_eq!(logged_rows(&folder, "2").len(), 3);
}

#[test]
fn the_rows_of_a_log_without_its_file_are_done_again_once() {
    let (folder, old) = (Folder::new(), include_str!("../samples/sweep-1-without-file.jsonl"));
    let sweep = "solve discounted:1/{i} g.dot --for i=2..3";
    folder.write("g.dot", looping(7));
    folder.write("log", old);
    for _ in 0..2 {
        assert_eq!(values(&folder, &format!("{sweep} --log log")), json!(["14", "21/2"]));
        assert_eq!(folder.read("log").strip_prefix(old).unwrap().lines().count(), 3);
    }
    folder.run(&format!("{sweep} --shard 1/2 --log shard")).text();
    folder.write("joined", folder.read("shard") + old);
    assert_eq!(values(&folder, &format!("{sweep} --log joined")), json!(["14", "21/2"]));
}

#[test]
fn an_early_row_is_done_again_where_its_answer_may_go_beyond_what_is_known() {
    for (sweep, early) in [
        ("solve circular-nim:2 1 2 3 {n}", r#""outcome":"N""#),
        ("check take:{n} P --to 3", r#""holds":true"#),
        ("period take:{n}", r#""period":4096,"status":"observed""#),
    ] {
        let (folder, sweep) = (Folder::new(), format!("{sweep} --for n=1 --log log --json"));
        let answer = folder.run(&sweep).out;
        let header = folder.read("log").lines().next().unwrap().to_string();
        folder.write("log", format!("{header}\n{{\"for\":{{\"n\":1}},{early}}}\n"));
        assert_eq!(folder.run(&sweep).out, answer);
    }
}

#[test]
fn a_claim_takes_no_logged_row_that_may_be_a_conjecture() {
    let (folder, old) = (Folder::new(), include_str!("../samples/sweep-1.jsonl"));
    let sweep = "solve take:{m} 7 --for m=0..3 --shard 2/4 --log log";
    folder.write("log", old);
    let answer = folder.run(&format!("{sweep} --claim nim_value==1 --json")).text();
    assert!(answer.contains("\"holds\":true") && !answer.contains("From the sample."));

    for (basis, status) in [("theorem", 0), ("conjecture", 3)] {
        folder.write("log", old.replace("\"why\"", &format!("\"basis\":\"{basis}\",\"why\"")));
        let run = folder.run(&format!("{sweep} --claim nim_value==1"));
        assert_eq!((run.status, run.err.contains("conjecture")), (Some(status), status == 3));
        for format in ["text", "latex"] {
            let table = folder.run(&format!("{sweep} --format {format}")).text();
            assert_eq!(table.contains("basis"), status == 3, "{table}");
        }
    }
}
