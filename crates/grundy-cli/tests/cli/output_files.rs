//! Writing a file loses nothing that was there.

use crate::run::Folder;

const RULE: &str = "moves(n) = [n - k for k in 1..min(n, 2)]\n";
const TABLE: &str = "table nim --to 1 --format bfile";
const ROWS: &str = "0 0\n1 1\n";

#[test]
fn an_input_is_never_the_output() {
    let graph = crate::run::grundy("solve bidding example:tug-of-war.dot --format dot").text();
    let folder = Folder::new();
    let files = [("k.game", RULE), ("k.svg", RULE), ("g.svg", &graph)];
    files.iter().for_each(|(name, text)| folder.write(name, text));
    std::fs::hard_link(folder.path("k.game"), folder.path("hard")).unwrap();
    for line in [
        "table k.game --to 5 -o k.game",
        "table ./k.game --to 5 --summary -o hard",
        "plot k.svg --to 5 -o ./k.svg",
        "plot committor g.svg -o g.svg",
    ] {
        folder.run(line).fails(2, &["would overwrite"]);
    }
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    assert_eq!(folder.names(), ["g.svg", "hard", "k.game", "k.svg"]);
}

#[test]
fn a_word_that_names_no_file_may_be_the_output() {
    let folder = Folder::new();
    for name in ["subtraction", "squares"] {
        folder.write(name, "old");
        folder.run(&format!("table subtraction:squares --to 1 --format bfile -o {name}")).text();
        assert_eq!(folder.read(name), ROWS);
    }
}

#[test]
fn a_bad_path_is_found_before_the_work() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.svg")).unwrap();
    // The work would end with status 3.
    for verb in ["plot", "table"] {
        for path in ["missing/p.svg", "folder.svg", "new.svg/"] {
            let run = folder.run(&format!("{verb} officers --to 10^15 -o {path}"));
            run.fails(2, &["cannot write", path]);
        }
    }
    assert_eq!(folder.names(), ["folder.svg"]);
}

#[test]
fn what_a_killed_run_left_is_cleared() {
    let folder = Folder::new();
    ["t.grundy-draft", "t.grundy-lock"].iter().for_each(|name| folder.write(name, "left"));
    folder.run(&format!("{TABLE} -o t")).text();
    assert_eq!((folder.read("t"), folder.names()), (ROWS.into(), vec!["t".into()]));
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::*;
    use crate::run::finish;

    #[test]
    fn an_input_is_known_through_a_link_or_a_stream() {
        let folder = Folder::new();
        folder.write("k.game", RULE);
        symlink("k.game", folder.path("link")).unwrap();
        for rest in ["k.game -o link", "- -o k.game < k.game", "k.game -o /dev/stdout >> k.game"] {
            let script = format!(r#""$0" table --to 5 {rest}"#);
            finish(&mut folder.shell(&script), "").fails(2, &["would overwrite"]);
        }
        assert_eq!(folder.read("k.game"), RULE);
        finish(&mut folder.shell(r#""$0" table - --to 1 --format bfile -o t"#), RULE).text();
        assert_eq!(folder.read("t"), ROWS);
    }

    #[test]
    fn an_open_stream_is_written_through() {
        let folder = Folder::new();
        for (path, stream) in [("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)] {
            folder.write("all", "old\n");
            let script = format!(r#""$0" {TABLE} -o {path} {stream}>> all"#);
            finish(&mut folder.shell(&script), "").text();
            assert_eq!(folder.read("all"), format!("old\n{ROWS}"));
        }
        let script = format!(r#"{{ echo first; "$0" {TABLE} -o /dev/stdout; echo last; }} > all"#);
        finish(&mut folder.shell(&script), "").text();
        assert_eq!(folder.read("all"), format!("first\n{ROWS}last\n"));
    }

    #[test]
    fn a_named_pipe_is_written_through() {
        let folder = Folder::new();
        let script = format!(r#"mkfifo pipe; cat pipe & "$0" {TABLE} -o pipe; wait"#);
        assert_eq!(finish(&mut folder.shell(&script), "").text(), ROWS);
        assert!(folder.path("pipe").metadata().unwrap().file_type().is_fifo());
    }

    #[test]
    fn a_link_and_a_mode_are_kept() {
        for writer in ["table officers -o", "plot officers -o", "period officers --checkpoint"] {
            let folder = Folder::new();
            let (link, real) = (folder.path("link.svg"), folder.path("real"));
            symlink("real", &link).unwrap();
            folder.run(&format!("{writer} link.svg --to 100")).text();
            let first = fs::read(&real).unwrap();
            fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
            folder.run(&format!("{writer} link.svg --to 3000")).text();
            assert!(link.is_symlink() && fs::read(&real).unwrap() != first, "{writer}");
            assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
            assert_eq!(folder.names(), ["link.svg", "real"]);
        }
    }
}
