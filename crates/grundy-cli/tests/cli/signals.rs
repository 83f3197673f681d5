//! Runs that are ended from outside, or that meet another run.

use std::io::Write;
use std::process::{Child, Command};
use std::time::Duration;

use crate::run::{Folder, Run, grundy};

const SIGNALS: [(&str, i32); 3] = [("INT", 130), ("TERM", 143), ("HUP", 129)];
const LONG_TABLE: &str = "table kayles --to 10^11 --format bfile -o t";
const LONG_SEARCH: &str = "period officers --to 10^9 --checkpoint saved";

/// Starts a run, and waits until it has made the file `sign`. The time limit ends it if a test fails.
fn start(folder: &Folder, launcher: &str, line: &str, sign: &str) -> Child {
    // The tests themselves may run with SIGHUP ignored.
    let script = format!(r#"exec env --default-signal {launcher} "$0" {line} --time-limit 120"#);
    let mut child = folder.shell(&script).spawn().unwrap();
    while !folder.path(sign).exists() {
        assert_eq!(child.try_wait().unwrap(), None, "{line}");
        std::thread::sleep(Duration::from_millis(5));
    }
    child
}

fn stop(mut child: Child, signals: &[&str]) -> Run {
    let _still_open = child.stdin.take();
    let script = String::from_iter(signals.iter().map(|name| format!("kill -{name} $0;")));
    Command::new("sh").args(["-c", &script, &child.id().to_string()]).output().unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    for (signal, status) in SIGNALS {
        let folder = Folder::new();
        folder.write("t", "old");
        let run = start(&folder, "", LONG_TABLE, "t.grundy-draft");
        stop(run, &[signal, signal]).fails(status, &["interrupted"]);
        assert_eq!((folder.read("t"), folder.names()), ("old".into(), vec!["t".into()]));
    }
}

#[test]
fn a_signal_saves_the_checkpoint_and_says_how_far_the_search_got() {
    for (signal, status) in SIGNALS {
        let folder = Folder::new();
        let run = start(&folder, "", LONG_SEARCH, "saved");
        // So any checkpoint at the end is a later one.
        std::fs::remove_file(folder.path("saved")).unwrap();
        std::thread::sleep(Duration::from_millis(300));
        stop(run, &[signal]).fails(status, &["interrupted; it had "]);
        assert_eq!(folder.names(), ["saved"]);
        let short = "period officers --to 1000";
        assert_eq!(folder.run(&format!("{short} --checkpoint saved")).text(), grundy(short).text());
    }
}

#[test]
fn a_file_is_written_by_one_run_at_a_time() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("saved", folder.path("link")).unwrap();
    let first = start(&folder, "", LONG_SEARCH, "saved");
    let others = ["period officers --checkpoint link", "table nim -o saved"]
        .map(|line| folder.run(&format!("{line} --to 100")));
    stop(first, &["KILL"]);
    others.iter().for_each(|run| run.fails(2, &["in use by another run"]));
    folder.run("period officers --to 100 --checkpoint link").text();
    assert_eq!(folder.names(), ["link", "saved"]);
}

#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let folder = Folder::new();
    let run = start(&folder, "nohup", LONG_TABLE, "t.grundy-draft");
    stop(run, &["HUP", "TERM"]).fails(143, &[]);
}

#[test]
fn a_signal_ends_a_run_that_waits_for_its_input() {
    let folder = Folder::new();
    let mut run = folder.command(&["solve", "matrix", "-"]).spawn().unwrap();
    // This is more than a pipe holds, so the run has begun to read when it returns.
    run.stdin.as_mut().unwrap().write_all(&vec![b' '; 2 << 20]).unwrap();
    stop(run, &["TERM"]).fails(143, &[]);
}
