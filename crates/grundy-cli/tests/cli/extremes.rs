//! Every family is given empty, zero, one, negative and enormous values, in each place where its
//! examples, their files or its notation have one. It must answer or refuse, and never crash.
//!
//! `FAMILY=name` tries one family. The ignored test tries more values in more places.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::process::Stdio;
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{env, fs, io, thread};

use serde_json::Value;

use crate::run::{Folder, examples, games};

/// The last is the largest number that is read. The one before it is 0 if cut to 64 bits.
const EXTREMES: &[&str] =
    &["", "0", "1", "-1", "18446744073709551616", "999999999999999999999999999999999999"];

/// The ends of the machine's integers, and sizes that pass a limit on form but cannot be reached.
const FURTHER: &[&str] = &[
    "255",
    "65535",
    "1000000",
    "1000000000",
    "4294967295",
    "4294967296",
    "9223372036854775807",
    "18446744073709551615",
    "-9223372036854775808",
    "-999999999999999999999999999999999999",
    "1/999999999999999999999999999999999999",
];

/// So far past the time limit that only a hang reaches it.
const DEADLINE: Duration = Duration::from_secs(60);

/// A run that meets the time limit takes its second however little of a core it gets.
const RUNS_PER_CORE: usize = 4;

/// The arguments of a command, and the example files that they name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    arguments: Vec<String>,
    files: BTreeMap<String, String>,
}

impl Case {
    fn new(example: Vec<String>, all_files: &BTreeMap<String, String>) -> Self {
        let mut files = all_files.clone();
        files.retain(|name, _| example.iter().any(|word| word.contains(&format!(":{name}"))));
        Self { arguments: example.iter().map(|word| word.replace("example:", "")).collect(), files }
    }

    fn with(&self, at: usize, word: String) -> Self {
        let mut changed = self.clone();
        changed.arguments[at] = word;
        changed
    }

    /// The case with `value` in each place in turn, and then in many places at once. Each comes
    /// with a name for its place, which the examples of a family may share.
    fn variants(&self, notation: &str, value: &str) -> Vec<(String, Self)> {
        let (verb, game) = (&self.arguments[0], &self.arguments[1]);
        let (mut variants, mut everywhere) = (Vec::new(), self.clone());
        for (at, word) in self.arguments.iter().enumerate().skip(1) {
            if word.starts_with("--") {
                continue;
            }
            let option = Some(&self.arguments[at - 1]).filter(|word| word.starts_with("--"));
            let place = option.cloned().unwrap_or(at.min(3).to_string());
            let whole =
                if at == 1 { parameters(word) } else { Vec::from_iter(Some(0..word.len())) };
            let is_file = self.files.keys().any(|name| word.starts_with(name));
            let inner = if is_file { Vec::new() } else { numbers(word) };
            for span in whole.iter().chain(&inner) {
                let place = format!("{verb} {place} {}", surroundings(word, span));
                variants.push((place, self.with(at, replaced(word, [span], value))));
            }
            if at > 1 && option.is_none() {
                everywhere.arguments[at] = replaced(word, &inner, value);
            }
        }
        variants.push((format!("{verb} the position"), everywhere));
        let all_parameters = replaced(game, &numbers(game), value);
        variants.push((format!("{verb} the game"), self.with(1, all_parameters)));
        for name in parameter_names(notation).filter(|name| !game.contains(name)) {
            variants.push((name.into(), self.with(1, format!("{game}:{name}={value}"))));
        }
        for (name, text) in &self.files {
            let mut add = |place: String, text: String| {
                let mut changed = self.clone();
                changed.files.insert(name.clone(), text);
                variants.push((format!("{game} {name} {place}"), changed));
            };
            let spans = numbers(text);
            spans
                .iter()
                .for_each(|span| add(surroundings(text, span), replaced(text, [span], value)));
            add("all".into(), replaced(text, &spans, value));
            add("whole".into(), value.into());
        }
        variants
    }

    /// What went wrong, if the command neither answers nor refuses with a message.
    fn fault(&self, folder: &Folder) -> Option<String> {
        self.files.iter().for_each(|(name, text)| folder.write(name, text));
        let mut command = folder.command(&["--time-limit", "1", "--memory-limit", "200M"]);
        let errors = fs::File::create(folder.path("errors")).unwrap();
        let mut child =
            command.args(&self.arguments).stdin(Stdio::null()).stderr(errors).spawn().unwrap();
        let (mut out, (sender, ended)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || sender.send(io::copy(&mut out, &mut io::sink()).unwrap()).ok());
        let Ok(printed) = ended.recv_timeout(DEADLINE) else {
            child.kill().and_then(|()| child.wait()).unwrap();
            return Some(format!("{self:?} hangs"));
        };
        let (status, errors) = (child.wait().unwrap(), folder.read("errors"));
        let is_clear = match status.code() {
            Some(0) => printed > 0,
            // The claim is refuted.
            Some(1) => printed > 0 && ["check", "prove"].contains(&self.arguments[0].as_str()),
            // The claim stays open, or the quotient unfinished.
            Some(3)
                if printed > 0 && ["prove", "quotient"].contains(&self.arguments[0].as_str()) =>
            {
                true
            }
            Some(2 | 3) => errors.contains("error: "),
            _ => false,
        };
        (!is_clear || errors.contains("panicked")).then(|| format!("{self:?}: {status}: {errors}"))
    }
}

/// Each run of digits.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let spans = runs.filter_map(|run| {
        start += run.len();
        run[0].is_ascii_digit().then_some(start - run.len()..start)
    });
    spans.collect()
}

/// The value of each parameter in GAME.
fn parameters(game: &str) -> Vec<Range<usize>> {
    let value = |(colon, _)| {
        let piece: &str = game[colon + 1..].split(':').next().unwrap();
        colon + 1 + piece.find('=').map_or(0, |sign| sign + 1)..colon + 1 + piece.len()
    };
    game.match_indices(':').map(value).collect()
}

/// `step` in `toggle:GRAPH[:step=K]`.
fn parameter_names(notation: &str) -> impl Iterator<Item = &str> {
    notation.split(':').skip(1).filter_map(|piece| Some(piece.split_once('=')?.0))
}

/// The name or sign before a span, and the sign after it.
fn surroundings(text: &str, span: &Range<usize>) -> String {
    let mut before = text[..span.start].chars();
    let sign = before.next_back();
    let name = before.as_str().rsplit(|letter: char| !letter.is_alphabetic()).next();
    format!("{name:?} {sign:?} {:?}", text[span.end..].chars().next())
}

fn replaced<'a>(
    text: &str,
    spans: impl IntoIterator<Item = &'a Range<usize>>,
    value: &str,
) -> String {
    let (mut changed, mut end) = (String::new(), 0);
    for span in spans {
        changed.extend([&text[end..span.start], value]);
        end = span.end;
    }
    changed + &text[end..]
}

/// The examples of a game, and its first table as each verb of that kind that has no example.
fn with_further_verbs(game: &Value) -> Vec<Vec<String>> {
    let mut all = examples(game);
    let is_plain =
        |words: &&Vec<String>| words[0] == "table" && words.len() == 4 && words[2] == "--to";
    let Some(table) = all.iter().find(is_plain).cloned() else { return all };
    for verb in ["list", "prove", "quotient"] {
        let has_verb = game["verbs"].as_array().unwrap().contains(&verb.into());
        if has_verb && all.iter().all(|words| words[0] != verb) {
            all.push([&[verb.to_string()], &table[1..]].concat());
        }
    }
    all
}

/// With `everywhere` false, only the first of the places that are alike in a family is tried.
fn cases(values: &[&str], everywhere: bool) -> BTreeSet<Case> {
    let games = games();
    let files_of = |game: &Value| -> BTreeMap<String, String> {
        serde_json::from_value(game["files"].clone()).unwrap()
    };
    let files = games.iter().flat_map(files_of).collect();
    let is_wanted = |game: &&Value| env::var("FAMILY").ok().is_none_or(|name| game["name"] == name);
    let (mut cases, mut seen) = (BTreeSet::new(), BTreeSet::new());
    for game in games.iter().filter(is_wanted) {
        let notation = game["notation"].as_str().unwrap();
        for example in with_further_verbs(game) {
            let example = Case::new(example, &files);
            for value in values {
                for (place, case) in example.variants(notation, value) {
                    if case != example && (everywhere || seen.insert((notation, place, value))) {
                        cases.insert(case);
                    }
                }
            }
        }
    }
    cases
}

fn assert_no_faults(cases: BTreeSet<Case>) {
    let count = cases.len();
    let (waiting, faults) = (Mutex::new(cases.into_iter()), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..RUNS_PER_CORE * thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                let folder = Folder::new();
                for fault in std::iter::from_fn(next).filter_map(|case| case.fault(&folder)) {
                    faults.lock().unwrap().push(fault);
                }
            });
        }
    });
    let faults = faults.into_inner().unwrap();
    assert!(count > 0 && faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn every_family_answers_or_refuses_extreme_values() {
    assert_no_faults(cases(EXTREMES, false));
}

#[test]
#[ignore = "takes some minutes"]
fn every_family_answers_or_refuses_further_values_in_every_place() {
    assert_no_faults(cases(&[EXTREMES, FURTHER].concat(), true));
}
