//! What is done with arbitrary bytes, for each thing that Grundy reads. A target panics on a fault.
//!
//! The tests beside this file feed the targets seeded mutations, and `fuzz/` feeds them from
//! libFuzzer. Where a target needs a command as well as a file, the first byte chooses it.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use grundy::{Budget, Coach, Format, PlayOptions, Report, Request, Row, Sweep, Value, Verb};
use serde_json::Value as Json;

macro_rules! sample {
    ($name:literal) => {
        include_bytes!(concat!("../../../grundy-cli/tests/samples/", $name))
    };
}

pub struct Target {
    pub name: &'static str,
    /// Valid inputs, from which mutations start.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Tells whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
}

pub fn named(name: &str) -> Target {
    let targets = [
        Target { name: "words", seeds: example_lines, run: words },
        Target { name: "proof", seeds: example_proofs, run: words },
        Target { name: "graph", seeds: example_graphs, run: words },
        Target { name: "value", seeds: example_values, run: value },
        Target { name: "rule", seeds: || RULE.seeds(), run: |input| RULE.run(input) },
        Target { name: "dot", seeds: || DOT.seeds(), run: |input| DOT.run(input) },
        Target { name: "csv", seeds: || CSV.seeds(), run: |input| CSV.run(input) },
        Target { name: "log", seeds: example_logs, run: log },
        Target { name: "checkpoint", seeds: example_checkpoints, run: checkpoint },
    ];
    targets.into_iter().find(|target| target.name == name).expect("the name of a target")
}

fn request(words: &[&str]) -> Request {
    let budget = Budget::new().time_limit(Duration::from_millis(20)).memory_limit(32 << 20);
    Request::new(words).disk(false).budget(budget.threads(1))
}

fn assert_is_json(text: &[u8]) {
    let read = serde_json::from_slice::<&serde_json::value::RawValue>(text);
    assert!(read.is_ok(), "{}", String::from_utf8_lossy(text));
}

/// Writes a report in all its forms.
fn show(report: Report) {
    assert_is_json(report.fields().to_string().as_bytes());
    assert!(!report.to_string().is_empty() || report.figure().is_some());
    if let Some(figure) = report.figure() {
        assert!(!figure.svg().contains("NaN") && !figure.terminal(80, false).is_empty());
    }
}

/// Answers a verb, the words and the options as on the command line. In `play`, the words after
/// `--type` are the player's lines.
fn command(arguments: &[&str], files: &[(&str, &[u8])]) -> bool {
    let Some((&verb, rest)) = arguments.split_first() else { return false };
    let (words, options) =
        rest.split_at(rest.iter().take_while(|word| !word.starts_with("--")).count());
    let after = |name| options.iter().skip_while(move |&&word| word != name).skip(1);
    let mut request = request(words)
        .misere(options.contains(&"--misere"))
        .outcomes(options.contains(&"--outcomes"))
        .summary(options.contains(&"--summary"))
        .profile(options.contains(&"--profile"));
    request = after("--from").take(1).fold(request, Request::from);
    request = after("--to").take(1).fold(request, Request::to);
    request = after("--where").take(1).fold(request, Request::condition);
    request = after("--sum").take(1).fold(request, Request::sum);
    request = files.iter().fold(request, |request, &(name, contents)| request.file(name, contents));
    request = after("--numeration").take(1).fold(request, Request::numeration);
    request =
        after("--heaps").take(1).flat_map(|count| count.parse()).fold(request, Request::heaps);
    let mut verbs =
        Verb::ON_HEAPS.iter().copied().filter(|own| ![Verb::Play, Verb::Drill].contains(own));
    let done = match verbs.find(|own| own.to_string() == verb) {
        Some(verb) => request.run(verb).map(show),
        None if verb == "dot" => request.dot().map(|marked| assert_is_read_back(&marked)),
        None if verb == "play" => Coach::play(&request, &PlayOptions::new().seed(1))
            .and_then(|mut coach| after("--type").try_for_each(|line| coach.answer(line))),
        None => return false,
    };
    done.inspect_err(|error| assert!(!error.to_string().is_empty())).is_ok()
}

/// A graph that was written must be one that can be read, though this game may refuse to play it.
fn assert_is_read_back(marked: &str) {
    let read = request(&["committor", "marked.dot"]).file("marked.dot", marked).run(Verb::Solve);
    assert!(!read.is_err_and(|error| error.to_string().contains(": expected ")), "{marked}");
}

static GAMES: LazyLock<Vec<Json>> = LazyLock::new(|| {
    let mut catalogue: Json = grundy::catalogue().fields().to_string().parse().unwrap();
    serde_json::from_value(catalogue["games"].take()).unwrap()
});

fn examples() -> impl Iterator<Item = Vec<&'static str>> {
    let all = GAMES.iter().flat_map(|game| game["examples"].as_array().unwrap());
    all.map(|example| example.as_array().unwrap().iter().flat_map(Json::as_str).collect())
}

/// Each example, and each position that is solved there also with other verbs.
fn example_lines() -> Vec<Vec<u8>> {
    let mut lines = Vec::from_iter(examples());
    for example in examples().filter(|example| example[0] == "solve") {
        lines.push([&["play"], &example[1..], &["--type", "hint", "1 1", "a1 b2", "H"]].concat());
        lines.push([&["random"], &example[1..], &["--profile"]].concat());
        lines.push([&["plot"], &example[1..]].concat());
    }
    for example in examples().filter(|example| example[0] == "table") {
        lines.push([&["list"], &example[1..], &["--where", "P or P(0)", "--sum", "p[0]"]].concat());
    }
    lines.iter().map(|line| line.join("\n").into()).collect()
}

/// Rules and claims for the prover, in each numeration, and games for a quotient.
fn example_proofs() -> Vec<Vec<u8>> {
    let nim = "moves(x, y) = [(x - k, y) for k in 1..x] + [(x, y - k) for k in 1..y]";
    let lines: [&[&str]; 9] = [
        &["prove", "moves(n) = [n - 1, n - 4]", "P == (n % 5 in [0, 2])"],
        &["prove", "moves(n) = [n - k for k in 1..n // 2]", "--numeration", "2", "--to", "99"],
        &["prove", nim, "g == xor(x, y)"],
        &["prove", nim, "P == (x == y)", "--misere"],
        &["prove", "wythoff", "--outcomes", "--numeration", "fibonacci"],
        &["prove", "take:3", "P == all(not P(n - k) for k in 1..3 if k <= n)"],
        &["prove", "sliding-coins", "--heaps", "2"],
        &["quotient", "octal:0.75", "--to", "9"],
        &["quotient", "moves(n) = [split(k, n - k - 2) for k in 0..n - 2]", "--to", "8"],
    ];
    lines.map(|line| line.join("\n").into()).into()
}

/// Each game that takes a graph by name, with each name.
fn example_graphs() -> Vec<Vec<u8>> {
    let graphs = ["path:7", "cycle:6", "complete:5", "grid:2,3", "petersen:5,2"];
    let lines = |game| graphs.map(|graph| format!("solve\n{game}\n{graph}").into());
    ["node-kayles", "col", "snort", "toggle"].into_iter().flat_map(lines).collect()
}

/// A command with one argument to a line, so that an argument may hold spaces.
fn words(input: &[u8]) -> bool {
    command(&Vec::from_iter(String::from_utf8_lossy(input).split('\n')), &[])
}

fn example_values() -> Vec<Vec<u8>> {
    let own = examples().filter(|example| example[1] == "game").map(|example| example[2]);
    let more = ["+-1", "3/4^*2", "{0,*|v3,{1|||0||-1|-2}}", "-(1.5+*7)", "Tiny(2)", "↑↑*"];
    own.chain(more).map(Vec::from).collect()
}

/// A canonical form, as it is printed, must be read as the same canonical form.
fn value(input: &[u8]) -> bool {
    let solve = |text: &str| request(&["game", text]).solve();
    let Ok(first) = solve(&String::from_utf8_lossy(input)) else { return false };
    show(first.report().clone());
    let is_cut = first.report().fields().get("value_complete") == Some(&Value::Bool(false));
    if let Some(printed) = first.value().filter(|_| !is_cut) {
        match solve(printed) {
            Ok(again) => {
                assert_eq!(again.outcome(), first.outcome(), "{printed}");
                assert_eq!(again.value().unwrap_or(printed), printed);
            }
            // A sum of ups or stars may have more digits than can be typed.
            Err(error) => assert!(error.is_limit() || error.to_string().contains("36"), "{error}"),
        }
    }
    true
}

/// A kind of file, and the commands that read one, with the word that names it.
struct FileKind {
    extension: &'static str,
    uses: Vec<(Vec<&'static str>, usize)>,
}

static RULE: LazyLock<FileKind> = LazyLock::new(|| FileKind::new(".game"));
static DOT: LazyLock<FileKind> = LazyLock::new(|| FileKind::new(".dot"));
static CSV: LazyLock<FileKind> = LazyLock::new(|| FileKind::new(".csv"));

impl FileKind {
    fn new(extension: &'static str) -> Self {
        let mut uses = Vec::new();
        for example in examples() {
            for at in (0..example.len()).filter(|&at| example[at].ends_with(extension)) {
                uses.push((example.clone(), at));
                if extension == ".dot" {
                    uses.push(([&["dot"], &example[1..]].concat(), at));
                }
            }
        }
        Self { extension, uses }
    }

    /// Each use with its own file, and the files of `examples/` with every use.
    fn seeds(&self) -> Vec<Vec<u8>> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .ancestors()
            .map(|top| top.join("examples"))
            .find(|folder| folder.is_dir());
        let mut paths =
            Vec::from_iter(fs::read_dir(folder.unwrap()).unwrap().map(|file| file.unwrap().path()));
        paths.retain(|path| path.to_string_lossy().ends_with(self.extension));
        paths.sort();
        let mut seeds = Vec::new();
        for (choice, (example, at)) in (0..=u8::MAX).zip(&self.uses) {
            let name = example[*at].trim_start_matches("example:");
            let own = GAMES.iter().find_map(|game| game["files"][name].as_str()).unwrap();
            let texts = paths.iter().map(|path| fs::read(path).unwrap()).chain([own.into()]);
            seeds.extend(texts.map(|text| [vec![choice], text].concat()));
        }
        seeds
    }

    fn run(&self, input: &[u8]) -> bool {
        let Some((&choice, contents)) = input.split_first() else { return false };
        let (mut arguments, at) = self.uses[usize::from(choice) % self.uses.len()].clone();
        let name = format!("input{}", self.extension);
        arguments[at] = &name;
        command(&arguments, &[(&name, contents)])
    }
}

fn sweep(choice: u8, path: &Path) -> (Sweep, Format) {
    let sweep = match choice % 2 {
        0 => Sweep::new(Verb::Solve, request(&["take:{m}", "7"])).claim("nim_value < m + 1"),
        _ => Sweep::new(Verb::Random, request(&["nim", "{m}", "2"])),
    };
    let formats = [Format::Json, Format::Text, Format::Csv, Format::Latex];
    (sweep.over("m=0..3").log(path), formats[usize::from(choice / 2) % formats.len()])
}

fn example_logs() -> Vec<Vec<u8>> {
    let written = (0..8).map(|choice| {
        let file = tempfile::NamedTempFile::new().unwrap();
        sweep(choice, file.path()).0.run(drop).unwrap();
        [vec![choice], fs::read(file).unwrap()].concat()
    });
    written.chain([[&[0], &sample!("sweep-1.jsonl")[..]].concat()]).collect()
}

/// A log that is refused stays as it was, and one that was accepted is accepted again.
fn log(input: &[u8]) -> bool {
    let Some((&choice, contents)) = input.split_first() else { return false };
    for row in String::from_utf8_lossy(contents).lines().flat_map(str::parse::<Row>) {
        assert_is_json(row.to_string().as_bytes());
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, contents).unwrap();
    let (sweep, format) = sweep(choice, file.path());
    if sweep.start().is_err() {
        assert_eq!(fs::read(&file).unwrap(), contents);
        return false;
    }
    let mut written = Vec::new();
    if sweep.write(format, &mut written).is_ok() && format == Format::Json {
        assert_is_json(&written);
    }
    assert_eq!(sweep.start().err(), None);
    true
}

const CHECKPOINTS: [(&str, &[u8]); 7] = [
    ("octal:0.156", sample!("octal-1.checkpoint")),
    ("grundys-game", sample!("grundys-game-1.checkpoint")),
    ("subtraction:8,32,97,129", sample!("subtraction-1.checkpoint")),
    ("subtraction:squares", sample!("squares-1.checkpoint")),
    ("cut:1,2", sample!("cut-2.checkpoint")),
    ("transfer:3/40,0/1,1", sample!("transfer-2.checkpoint")),
    ("vector:-3,2/-2,0/0,-2/1,-3", sample!("vector-2.checkpoint")),
];

/// Where a checkpoint has the lengths of the game's name and of the payload, which follow.
const LENGTHS: Range<usize> = 22..38;

/// All that stands before the payload, and the payload.
fn unsealed(file: &[u8]) -> (&[u8], &[u8]) {
    let name = u64::from_le_bytes(*file[LENGTHS].first_chunk().unwrap()) as usize;
    file[..file.len() - size_of::<u32>()].split_at(LENGTHS.end + name)
}

fn example_checkpoints() -> Vec<Vec<u8>> {
    let both = |(choice, (_, file)): (u8, _)| {
        [[&[choice], unsealed(file).1].concat(), [&[choice + 128], file].concat()]
    };
    (0..).zip(CHECKPOINTS).flat_map(both).collect()
}

/// The input is sealed as a payload, so that it gets past the checksum. With a first byte from
/// 128 it is the whole file. A checkpoint that is refused stays as it was.
fn checkpoint(input: &[u8]) -> bool {
    let Some((&choice, payload)) = input.split_first() else { return false };
    let (game, sample) = CHECKPOINTS[usize::from(choice) % CHECKPOINTS.len()];
    let mut sealed = [unsealed(sample).0, payload].concat();
    sealed[LENGTHS][8..].copy_from_slice(&(payload.len() as u64).to_le_bytes());
    sealed.extend(crc32fast::hash(&sealed).to_le_bytes());
    let contents = if choice < 128 { &sealed } else { payload };
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    fs::write(&file, contents).unwrap();
    let resumed = request(&[game]).to(5000).checkpoint(&file).run(Verb::Period).map(show);
    let is_refused = resumed.is_err_and(|error| !error.is_limit());
    assert!(!is_refused || fs::read(&file).unwrap() == contents);
    !is_refused
}
