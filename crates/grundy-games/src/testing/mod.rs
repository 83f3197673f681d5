//! Short ways for tests to ask what the command line would.
//!
//! `Request` comes from `grundy`, which links a second copy of this crate. So a test that looks
//! inside a game builds it with [`built`].

pub mod chance;
pub mod graphs;
pub mod partizan;

use crate::shapes::Position;
use grundy::{Coach, Period, PlayOptions, Request, Solution, Verb};
use grundy_core::{Budget, Error, Outcome, completed};
use grundy_report::dialogue::Event;
use grundy_report::files::Files;
use grundy_report::report::Report;
use grundy_report::table::Window;
use grundy_report::words::arguments;

use crate::Game;
use crate::erased::oracle::Oracle;
use crate::erased::{AnyGame, AnyImpartial, Term};
use crate::shapes::sum;
use crate::spec::Spec;

/// GAME, POSITION and options, as on the command line.
pub fn request(line: &str) -> Request {
    request_of(&arguments(line))
}

/// Likewise, from separate arguments.
pub fn request_of(arguments: &[String]) -> Request {
    let (mut arguments, mut words) = (arguments.iter(), Vec::new());
    let mut options = Vec::<Box<dyn FnOnce(Request) -> Request>>::new();
    while let Some(word) = arguments.next() {
        match word.as_str() {
            "--misere" => options.push(Box::new(|request| request.misere(true))),
            "--outcomes" => options.push(Box::new(|request| request.outcomes(true))),
            "--summary" => options.push(Box::new(|request| request.summary(true))),
            "--profile" => options.push(Box::new(|request| request.profile(true))),
            "--to" => {
                let value = arguments.next().unwrap();
                options.push(Box::new(move |request| request.to(value)));
            }
            "--from" => {
                let value = arguments.next().unwrap();
                options.push(Box::new(move |request| request.from(value)));
            }
            _ => words.push(word),
        }
    }
    options.into_iter().fold(Request::new(words), |request, option| option(request))
}

/// The verb and the request of a whole command line.
pub fn command(line: &str) -> (Verb, Request) {
    let (word, rest) = line.split_once(' ').unwrap();
    let verbs = [
        Verb::Play,
        Verb::Drill,
        Verb::Solve,
        Verb::Table,
        Verb::Period,
        Verb::Quotient,
        Verb::Check,
        Verb::Plot,
        Verb::Random,
    ];
    (verbs.into_iter().find(|verb| verb.to_string() == word).unwrap(), request(rest))
}

pub fn report(line: &str) -> Report {
    let (verb, request) = command(line);
    request.run(verb).unwrap_or_else(|error| panic!("{line}: {error}"))
}

pub fn refusal(line: &str) -> Error {
    let (verb, request) = command(line);
    request.run(verb).expect_err(line)
}

/// The answer to a command line that names these files.
pub fn with_files(line: &str, files: &[(&str, &str)]) -> Result<Report, Error> {
    let (verb, request) = command(line);
    files.iter().fold(request, |request, (name, text)| request.file(*name, text)).run(verb)
}

/// The exact numbers in a field, however its lists are nested.
pub fn rationals(report: &Report, name: &str) -> Vec<grundy_exact::rational::Rational> {
    let json = report.fields().get(name).expect(name).to_string();
    json.split('"').skip(1).step_by(2).map(|number| number.parse().unwrap()).collect()
}

/// All that happens when these lines are typed in a game.
pub fn events(game: &str, options: &PlayOptions, lines: &[&str]) -> Vec<Event> {
    let mut coach = Coach::play(&request(game), options).unwrap();
    lines.iter().for_each(|line| coach.answer(line).unwrap());
    coach.events()
}

/// Why the coach refuses `phrase` as the first move of a game, in lower case.
pub fn refused_move(game: &str, phrase: &str) -> String {
    let events = events(game, &PlayOptions::new(), &[phrase]);
    match events.iter().find_map(|event| event.fields()?.get("reason")) {
        Some(grundy_report::value::Value::Text(reason)) => reason.to_lowercase(),
        _ => panic!("{game}: {phrase} was not refused"),
    }
}

/// One field of the answer to a command line, as JSON.
pub fn field_json(line: &str, name: &str) -> String {
    report(line).fields().get(name).unwrap_or_else(|| panic!("{line}: no {name}")).to_string()
}

/// The text and the JSON of all that happens when these lines are typed in a game.
pub fn transcript(game: &str, lines: &[&str]) -> String {
    let both = |event: &Event| {
        event.prose().to_string() + &event.fields().map(ToString::to_string).unwrap_or_default()
    };
    events(game, &PlayOptions::new(), lines).iter().map(both).collect()
}

pub fn solve(line: &str) -> Solution {
    request(line).solve().unwrap_or_else(|error| panic!("{line}: {error}"))
}

pub fn period(line: &str) -> Period {
    request(line).period().unwrap_or_else(|error| panic!("{line}: {error}"))
}

/// The preperiod and the period of a game of one number, which must be proved.
pub fn proved_cycle(line: &str) -> (u128, u128) {
    let found = period(line);
    assert!(found.is_proved(), "{line}");
    (found.preperiod()[0], found.period()[0])
}

/// The nim values up to `to`, in reading order, without the cells that name no position.
pub fn values(game: &str, to: impl ToString) -> Vec<u128> {
    request(game).to(to).table().unwrap().nim_values().flatten().collect()
}

/// Like [`values`], for the outcomes. `game` may end in `--misere`.
pub fn outcomes(game: &str, to: impl ToString) -> Vec<Outcome> {
    request(game).outcomes(true).to(to).table().unwrap().outcomes().flatten().collect()
}

/// The game or sum that GAME POSITION names, and the position if it can be read.
pub fn built(line: &str, files: &Files) -> (AnyGame, Option<Position>) {
    let (words, budget) = (arguments(line), Budget::new());
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let (mut terms, mut positions) = (Vec::new(), Vec::new());
    for term in words.split(|&word| word == "+") {
        let mut spec = Spec::new(term[0], &term[1..], files, &budget).unwrap();
        let game = match spec.build().unwrap() {
            Game::Impartial(game) => AnyGame::Impartial(game),
            Game::Partizan(game) => AnyGame::Partizan(game),
            Game::Standalone(_) => panic!("{line} is neither impartial nor partizan"),
        };
        positions.push(game.rules().shape().parse(spec.words).ok());
        let name = term[..term.len() - spec.words.len()].join(" ");
        terms.push(Term { identity: name.clone(), name, typed: None, game });
    }
    if terms.len() == 1 {
        return (terms.remove(0).game, positions.remove(0));
    }
    let position = positions.into_iter().try_fold(Vec::new(), |mut whole, part| {
        sum::append(&mut whole, &part?);
        Some(whole)
    });
    (AnyGame::sum(terms), position)
}

/// Like [`built`], for an impartial game.
pub fn impartial(line: &str) -> (AnyImpartial, Option<Position>) {
    match built(line, &Files::default()) {
        (AnyGame::Impartial(solver), position) => (solver, position),
        _ => panic!("{line} is partizan"),
    }
}

/// Holds the values, outcomes and winning moves of every position up to `to` to plain search.
pub fn assert_agrees_with_search(game: &str, to: &[u128]) {
    let solver = impartial(game).0;
    let mut oracle = Oracle::new(&solver);
    let checked = Window::up_to(to.to_vec()).each(|index| {
        let mut position = index.to_vec();
        if solver.shape().place(&mut position) {
            oracle.check(&position, game);
        }
        Ok(())
    });
    assert_eq!(completed(checked), Ok(true));
    assert!(!oracle.reached().is_empty(), "{game} has no position up to {to:?}");
}

/// Holds every position that play can reach from GAME POSITION to plain search.
pub fn assert_all_below_agree_with_search(line: &str) {
    let (solver, position) = impartial(line);
    let mut oracle = Oracle::new(&solver);
    oracle.truth(&position.unwrap(), &Budget::new()).unwrap();
    let mut copies = std::collections::HashSet::new();
    for position in oracle.reached() {
        if copies.insert(solver.rules.key(&position, &Budget::new()).unwrap()) {
            oracle.check(&position, line);
        }
    }
}
