//! The limits in docs/limits.md and in the catalogue. An input just past a limit must end with the
//! status that is stated, and with a message that has the figure.

use std::sync::LazyLock;

use crate::markdown::last_table;
use crate::run::{Folder, games, grundy, typing};

/// Each statement of limits, with its status.
static STATED: LazyLock<Vec<(String, i32)>> = LazyLock::new(|| {
    let general = last_table("docs/limits.md")
        .into_iter()
        .filter_map(|row| Some((row[1].clone(), row[2].parse().ok()?)));
    let games = games();
    let own = games.iter().flat_map(|game| game["limits"].as_array().unwrap()).map(|limit| {
        (limit["at_most"].as_str().unwrap().to_string(), limit["status"].as_i64().unwrap() as i32)
    });
    general.chain(own).collect()
});

/// `limit` is quoted from a statement, and begins with its figure.
#[track_caller]
fn assert_refused(limit: &str, folder: &Folder, line: &str) {
    let (_, status) = STATED.iter().find(|(text, _)| text.contains(limit)).expect(limit);
    let figure = limit.split(' ').next().unwrap().replace(',', "");
    folder.run(line).fails(*status, &[&figure]);
}

fn listed(count: usize, item: impl Fn(usize) -> String) -> String {
    (1..=count).map(item).collect()
}

#[test]
fn words_just_past_a_limit_are_refused() {
    let past = [
        ("36 digits", "solve nim 10^36"),
        ("36 digits", "solve penney:p=1/10^36 HH"),
        ("65,535 threads", "solve nim 3 --threads 65536"),
        ("100,000 columns", "table nim --to 1,100000"),
        ("1000 questions", "drill nim --count 1001 --sheet"),
        ("1000 as their `--size`", "drill kayles --size 1..1001 --sheet"),
        ("10^8 combinations", "solve nim {n} --for n=0..10**8"),
        ("100,000 numbers in a list", "solve subtraction:{1..k} 3 --for k=100001"),
        ("10,000 as an exponent", "solve game 1e10001"),
        ("4096 options", "solve game *4097 + game {0|v*}"),
        ("20,000 cells", "solve domineering 3x6667"),
        ("10,000 rows", "solve chomp 10001x2"),
        ("65,535 squares", "random chomp 65536"),
        ("100,000 coins or lamps", "solve toggle:path 100001"),
        ("16,384 elements", "solve coin-turning:ruler:subsets=15"),
        ("10^18 as a change", "solve vector:-10^18-1,0 1 1"),
        ("9 faces", "solve penney:die=1,1,1,1,1,1,1,1,1,1 11"),
        ("2000 tosses", "solve penney HH TT --to 2001"),
        ("2^22 replies", "solve penney:reply=23 HHT"),
        ("300 draws", "solve permutation-penney 123 --to 301"),
        ("100 points", "solve risk-or-safety:101"),
        ("2000 tokens", "solve knock-em-down:1,2 2000,1"),
        ("1500 allocations", "solve knock-em-down:1,2,3:tokens=54"),
        ("24 for `squares`", "solve 2048:squares 25"),
        ("14 letters", "solve no-flippancy:length=15"),
        ("8 files", "solve bidding-chess:9x8 Ka1 kc3"),
        ("16 as `memory`", "solve pennies:memory=17 HT"),
        ("4 as `memory`", "solve iterated:memory=5 all CD"),
        ("100,000 levels", "solve random-tree:100001 1,2"),
        ("20,000 as the time", "plot rsp:0,0:time=20001 5,1,4 2,1,1"),
    ];
    past.iter().for_each(|(limit, line)| assert_refused(limit, &Folder::new(), line));
    let long = [
        ("64 loops", format!("solve nim 1{}", listed(65, |n| format!(" --for a{n}=1")))),
        ("400 words", format!("solve nim 1 --for n=1 --claim {}1/2<n", "1+".repeat(201))),
        ("5000 levels", format!("solve game {}{}", "{".repeat(5001), "|}".repeat(5001))),
        ("32 bars", format!("solve game {{1{}0}}", "|".repeat(33))),
        ("1000 digits", format!("solve octal:0.{} 3", "3".repeat(1001))),
        ("100 heaps", format!("solve circular-nim:2{}", " 1".repeat(101))),
        ("2000 letters", format!("solve penney {}", "H".repeat(2001))),
        ("20,000 coins", format!("solve coin-removal {}", "H".repeat(20_001))),
        ("10 remembered moves", format!("solve iterated {} 1/2", "C".repeat(2048))),
    ];
    long.iter().for_each(|(limit, line)| assert_refused(limit, &Folder::new(), line));
}

#[test]
fn files_just_past_a_limit_are_refused() {
    let folder = Folder::new();
    let rules = [
        ("1 MiB of text", "#".repeat(1 << 20)),
        ("1000 definitions", listed(1000, |n| format!("a{n} = 1\n"))),
        ("100 characters", format!("{} = 1", "a".repeat(101))),
        ("64 names", format!("f({}) = 1", listed(65, |n| format!("a{n},")))),
        ("100 levels of brackets", format!("a = {}1{}", "(".repeat(101), ")".repeat(101))),
        ("8 levels of lists", format!("a = {}1{}", "[".repeat(9), "]".repeat(9))),
    ];
    for (limit, text) in rules {
        folder.write("past.game", format!("moves(n) = [n - 1]\n{text}"));
        assert_refused(limit, &folder, "solve past.game 3");
    }
    let group = |count| format!("{{{}}}", listed(count, |n| format!("v{n} ")));
    let graphs = [
        ("2,000,000 edges", format!("{0} -- {0}", group(1415))),
        ("100 levels of subgraphs", format!("{}a{}", "{".repeat(101), "}".repeat(101))),
        ("128 vertices", group(129)),
    ];
    for (limit, text) in graphs {
        folder.write("past.dot", format!("graph {{ {text} }}"));
        assert_refused(limit, &folder, "solve col past.dot");
    }
    folder.write("past.csv", format!("1,2\n3,{}\n", "4".repeat(37)));
    assert_refused("36 digits in a cell", &folder, "solve matrix past.csv");
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused() {
    assert_refused("64 MiB", &Folder::new(), "solve col /dev/zero");
}

#[test]
fn a_list_of_moves_is_cut_at_its_limit() {
    let answer = grundy(&format!("solve nim{} --json", listed(1001, |n| format!(" {}", 2048 + n))));
    let answer = answer.json();
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), 1000);
    assert_eq!(answer["winning_moves_complete"], false);
}

#[test]
fn a_typed_line_past_the_limit_ends_the_input_and_says_so() {
    let run = typing("play take:3 12", &"1".repeat(1 << 20));
    assert!(run.status == Some(0) && run.err.contains("1 MiB"), "{run:?}");
}
