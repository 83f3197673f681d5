//! What every family must do. Each is tried on the games of its own examples, from positions that
//! its shape samples, so a new family joins by being registered.

mod rules;

use std::collections::{BTreeSet, HashMap};

use grundy_core::heaps::tables::{Measure, OUTCOMES};
use grundy_core::{Convention, Number, Side, completed};
use grundy_exact::rational::{Rational, ratio};
use grundy_games::Rng;
use grundy_games::erased::oracle::{Oracle, PartizanOracle};
use grundy_games::erased::{AnyGame, AnyImpartial};
use grundy_games::erased::{MoveList, find_move};
use grundy_games::families;
use grundy_games::family::{Family, Kind};
use grundy_games::playable::{Playable, Prospect};
use grundy_games::random::{Length, Odds, odds};
use grundy_games::shapes::Position;
use grundy_games::shapes::move_in_words;
use grundy_report::table::Window;
use grundy_report::words::arguments;

use crate::request::subject::Combinatorial;
use crate::test_helpers::{command, request};
use crate::{Budget, ErrorKind, Request, Value, Verb};

const SAMPLES: usize = 4;

/// A sample that plain search cannot finish in this many steps is passed over.
const ORACLE_STEPS: u64 = 150_000;

/// Every family, or the one that the variable `FAMILY` names.
fn families_under_test() -> Vec<&'static Family> {
    let (mut all, only) = (families(), std::env::var("FAMILY").ok());
    all.retain(|family| only.as_ref().is_none_or(|name| name == family.name));
    assert!(!all.is_empty(), "no family is called {only:?}");
    all
}

/// The families of which a test has really checked something.
#[derive(Default)]
struct Tried(BTreeSet<&'static str>);

impl Tried {
    /// Notes the family of GAME, which may be followed by other terms and options.
    fn note(&mut self, game: &str) {
        let first = Request::new(
            arguments(game).into_iter().take_while(|word| word != "+" && word != "--misere"),
        );
        self.0.insert(first.families(Verb::Solve).unwrap()[0].name);
    }

    /// Fails if a family that `applies` picks was passed over.
    fn assert_reached(&self, applies: impl Fn(&Family) -> bool) {
        let missed = families_under_test()
            .into_iter()
            .filter(|own| applies(own) && !self.0.contains(own.name));
        assert_eq!(Vec::from_iter(missed.map(|family| family.name)), [""; 0], "not tried");
    }
}

/// Each family with each different GAME of its examples.
fn games() -> Vec<(&'static Family, String)> {
    let mut games = Vec::new();
    for family in families_under_test() {
        let short = family.short_names.iter().flat_map(|short| short.examples);
        let names: BTreeSet<String> = (family.examples.iter().chain(short))
            .map(|line| command(line))
            .filter_map(|(verb, request)| request.names(verb).unwrap().into_iter().next())
            .collect();
        games.extend(names.into_iter().map(|name| (family, name)));
    }
    games
}

/// A request for each game that can be played, in each convention that it has.
pub fn playable_games() -> Vec<(String, Request)> {
    let playable = games().into_iter().filter(|(family, _)| family.kind.is_combinatorial());
    let both = playable.flat_map(|(_, name)| {
        [false, true].map(|misere| {
            let label = format!("{name}{}", if misere { " --misere" } else { "" });
            (label, Request::new(arguments(&name)).misere(misere))
        })
    });
    both.filter(|(name, request)| {
        !name.ends_with("--misere") || request.playable(Verb::Play).is_ok()
    })
    .collect()
}

fn impartial_games(suffix: &str) -> impl Iterator<Item = (&'static Family, String, AnyImpartial)> {
    let impartial = games().into_iter().filter(|(family, _)| family.kind == Kind::Impartial);
    impartial.filter_map(move |(family, name)| {
        let name = name + suffix;
        let subject = Request::new(arguments(&name)).impartial(Verb::Solve);
        // Only a game with an ending of its own may refuse to join a sum.
        if subject.as_ref().is_err_and(|error| error.to_string().contains("joins no sum")) {
            return None;
        }
        Some((family, name, subject.unwrap().game))
    })
}

pub fn options(game: &Playable, from: &[Number], side: Side) -> Vec<Position> {
    MoveList::of(usize::MAX, &Budget::new(), |moves| game.moves(from, side, moves)).unwrap().moves
}

/// The positions of a few games played at random, each with the side to move.
fn positions_in_play(game: &Playable, rng: &mut Rng) -> Vec<(Position, Side)> {
    let mut positions = Vec::new();
    for _ in 0..SAMPLES {
        let (mut next, mut side) = (Some(game.shape().sample(rng)), Side::Left);
        while let Some(position) = next.filter(|_| positions.len() < 200) {
            next = rng.choice(options(game, &position, side));
            positions.push((position, side));
            side = side.other();
        }
    }
    positions
}

#[test]
fn no_two_built_in_files_share_a_name() {
    let mut names = BTreeSet::new();
    for (name, _) in families().iter().flat_map(|family| family.files) {
        assert!(names.insert(name), "{name}");
    }
}

#[test]
fn positions_and_moves_survive_printing_and_reading() {
    let mut tried = Tried::default();
    let (mut rng, budget) = (Rng::with_seed(1), &Budget::new());
    for (name, request) in playable_games() {
        let game = request.playable(Verb::Play).unwrap().game;
        let (shape, family) = (game.shape(), request.families(Verb::Play).unwrap()[0].name);
        for (from, side) in positions_in_play(&game, &mut rng) {
            let printed = shape.print(&from);
            let words: Vec<&str> = printed.split_whitespace().collect();
            assert_eq!(shape.parse(&words).as_ref(), Ok(&from), "{name} {printed}");
            assert!(!shape.draw(&from).is_empty(), "{name} {printed}");
            let is_legal = |to: &Position| game.rules().check_move(&from, to, side, budget).is_ok();
            let options = options(&game, &from, side);
            for to in options.iter().step_by(1 + options.len() / 8) {
                let at = format!("{name} {printed}: {}", move_in_words(shape, &from, to));
                assert!(is_legal(to), "{at}");
                tried.0.insert(family);
                if let Some(said) = shape.say_move(&from, to) {
                    let meant =
                        shape.read_move(&from, &said).unwrap_or_else(|e| panic!("{at}: {e}"));
                    assert_eq!(meant.into_iter().find(is_legal).as_ref(), Some(to), "{at}");
                }
            }
        }
    }
    tried.assert_reached(|family| family.kind.is_combinatorial());
}

#[test]
fn only_listed_moves_are_allowed_and_every_position_has_a_lesson() {
    let mut tried = Tried::default();
    let (mut rng, budget) = (Rng::with_seed(2), &Budget::new());
    for (name, request) in playable_games() {
        let game = request.playable(Verb::Play).unwrap().game;
        let positions = positions_in_play(&game, &mut rng);
        if positions.len() > SAMPLES {
            tried.note(&name);
        }
        for (index, (from, side)) in positions.iter().enumerate() {
            let at = format!("{name} {}", game.shape().print(from));
            let lesson = game.lesson(from, *side, budget).unwrap_or_else(|e| panic!("{at}: {e}"));
            assert!(!lesson.idea.is_empty() && !lesson.reason.is_empty(), "{at}");
            let options = options(&game, from, *side);
            for (to, _) in positions.iter().skip(index.saturating_sub(2)).take(7) {
                let is_allowed = game.rules().check_move(from, to, *side, budget).is_ok();
                assert_eq!(is_allowed, options.contains(to), "{at} to {}", game.shape().print(to));
            }
        }
    }
    tried.assert_reached(|family| family.kind.is_combinatorial());
}

fn assert_samples_agree_with_search(suffix: &str) -> Tried {
    let mut tried = Tried::default();
    let mut rng = Rng::with_seed(3);
    for (_, name, solver) in impartial_games(suffix) {
        let (mut oracle, mut has_loops) = (Oracle::new(&solver), false);
        for _ in 0..SAMPLES {
            let sample = solver.shape().sample(&mut rng);
            // Plain search needs an end. The core holds loopy games to a fixed point.
            if solver.can_repeat(&sample, &Budget::new()).unwrap() {
                has_loops = true;
                continue;
            }
            Budget::new().attempt(ORACLE_STEPS, |budget| oracle.truth(&sample, budget)).unwrap();
        }
        let mut reached = oracle.reached();
        if has_loops && reached.len() < 2 {
            continue;
        }
        assert!(reached.len() > 1, "{name} has no sample with a move");
        tried.note(&name);
        reached.sort();
        rng.shuffle(&mut reached);
        reached.iter().take(150).for_each(|position| oracle.check(position, &name));
    }
    tried
}

#[test]
fn every_shortcut_agrees_with_plain_search() {
    assert_samples_agree_with_search("").assert_reached(|family| family.kind == Kind::Impartial);
}

#[test]
fn sums_agree_with_plain_search() {
    let joins_sums = Vec::from_iter(
        impartial_games("")
            .filter(|(.., game)| game.rules.own_ending().is_none())
            .map(|(family, ..)| family.name),
    );
    assert_samples_agree_with_search(" + take:2")
        .assert_reached(|family| joins_sums.contains(&family.name));
}

#[test]
fn partizan_shortcuts_and_sums_agree_with_plain_search() {
    let mut tried = Tried::default();
    let mut rng = Rng::with_seed(4);
    for (_, name) in games().into_iter().filter(|(family, _)| family.kind == Kind::Partizan) {
        for (suffix, samples) in [("", SAMPLES), (" + take:2", 1)] {
            let subject = request(&format!("{name}{suffix}")).combinatorial(Verb::Solve).unwrap();
            let Combinatorial::Partizan(subject) = subject else { panic!("{name} is impartial") };
            let mut oracle = PartizanOracle::new(subject.game);
            for _ in 0..samples {
                let sample = oracle.game.shape().sample(&mut rng);
                if oracle.check(&sample, 60) > 1 {
                    tried.note(&name);
                }
            }
        }
    }
    tried.assert_reached(|family| family.kind == Kind::Partizan);
}

fn cells(solver: &AnyImpartial, measure: Measure, window: &Window) -> Vec<Option<Number>> {
    let mut cells = Vec::new();
    let flow = solver.tabulate(measure, window, &Budget::new(), &mut |run| {
        cells.extend_from_slice(run);
        Ok(())
    });
    completed(flow).map(|_| cells).unwrap()
}

fn measures(solver: &AnyImpartial) -> Vec<Measure> {
    let normal = Measure::Outcome(Convention::Normal);
    match solver.has_nim_values(Convention::Normal) {
        true => vec![Measure::NimValue, normal, Measure::Outcome(Convention::Misere)],
        false => vec![normal],
    }
}

#[test]
fn tables_and_summaries_agree_with_plain_search() {
    let mut tried = Tried::default();
    for (_, name, solver) in impartial_games("") {
        // A game with its own ending may keep the order of its moves, and so have n! positions.
        let last = if solver.has_nim_values(Convention::Normal) { 10 } else { 7 };
        let windows = [
            (vec![0], vec![last]),
            (vec![3], vec![last - 1]),
            (vec![0, 1], vec![3, 4]),
            (vec![0, 0, 1], vec![2, 3, 3]),
            (vec![1, 0, 2, 1], vec![1, 2, 2, 3]),
        ];
        let (shape, mut oracle) = (solver.shape(), Oracle::new(&solver));
        let fits =
            |window: &Window| shape.axes().is_some_and(|axes| axes.contains(&window.to.len()));
        for window in windows.iter().cloned().map(|(from, to)| Window { from, to }).filter(fits) {
            for measure in measures(&solver) {
                let truths = (0..window.cells() as Number).map(|cell| {
                    let mut position = window.index(cell);
                    shape
                        .place(&mut position)
                        .then(|| oracle.truth(&position, &Budget::new()).unwrap())
                });
                let expected: Vec<_> = (truths.map(|truth| match measure {
                    Measure::NimValue => Some(truth?.nim_value),
                    Measure::Outcome(convention) => {
                        let outcome = truth?.outcomes[convention as usize];
                        OUTCOMES.iter().position(|&own| own == outcome).map(|at| at as Number)
                    }
                }))
                .collect();
                assert_eq!(cells(&solver, measure, &window), expected, "{name} {measure:?}");
                if expected.iter().all(Option::is_none) {
                    assert!(solver.summary(&window, &Budget::new()).is_err(), "{name}");
                    continue;
                }
                tried.note(&name);
                if measure == Measure::NimValue {
                    let summary = solver.summary(&window, &Budget::new()).unwrap();
                    let largest = expected.iter().flatten().max().copied();
                    let first = expected.iter().position(|&cell| cell == largest).unwrap();
                    assert_eq!(Some(&summary.last), expected.iter().flatten().last(), "{name}");
                    assert_eq!(
                        (Some(summary.largest), summary.largest_at),
                        (largest, first as Number),
                        "{name}"
                    );
                    assert_eq!(
                        summary.sum,
                        expected.iter().flatten().sum::<Number>().into(),
                        "{name}"
                    );
                }
            }
        }
    }
    tried.assert_reached(|family| {
        family.kind == Kind::Impartial && family.verbs.contains(&Verb::Table)
    });
}

#[test]
fn a_proved_period_of_one_number_is_the_least_that_fits_the_table() {
    let mut proved = 0;
    use grundy_core::heaps::period::PeriodSearch;
    let periodic = impartial_games("").filter(|(family, ..)| family.verbs.contains(&Verb::Period));
    for (_, name, solver) in periodic.filter(|(.., solver)| solver.shape().axes().is_some()) {
        let has_one_axis = solver.shape().axes().is_some_and(|axes| axes.contains(&1));
        for measure in measures(&solver).into_iter().take(2) {
            let outcomes = measure != Measure::NimValue;
            let search = PeriodSearch {
                to: Some(if has_one_axis { 300 } else { 20 }),
                outcomes,
                checkpoint: None,
            };
            let found = solver.period(search, Convention::Normal, &Budget::new()).unwrap();
            let (Some(_), &[cycle]) = (&found.proof, &found.cycles[..]) else { continue };
            proved += 1;
            let (start, period) = (cycle.preperiod as usize, cycle.period as usize);
            let table = cells(&solver, measure, &Window::up_to(vec![400]));
            let holds = |n: usize| table[n + period] == table[n].map(|value| value + cycle.saltus);
            assert!((start..=400 - period).all(holds), "{name} {measure:?}");
            assert!(start == 0 || !holds(start - 1), "{name} {measure:?}");
        }
    }
    assert!(proved > 0 || std::env::var("FAMILY").is_ok());
}

/// The starter's chance and the mean length, from the moves alone.
fn plain_odds(
    game: &Playable,
    turn: (Position, Side),
    known: &mut HashMap<(Position, Side), [Rational; 2]>,
    budget: &Budget,
) -> crate::Result<[Rational; 2]> {
    if let Some(odds) = known.get(&turn) {
        return Ok(odds.clone());
    }
    let (mut moves, (from, side)) = (Vec::new(), &turn);
    find_move(
        budget,
        |to| {
            moves.push(to.to_vec());
            Ok(false)
        },
        |all| game.moves(from, *side, all),
    )?;
    let has_won = moves.is_empty() && game.prospect(from, *side, budget)? == Prospect::Win;
    let mut mean = [u8::from(has_won).into(), Rational::ZERO];
    for to in &moves {
        let [wins, length] = plain_odds(game, (to.clone(), side.other()), known, budget)?;
        mean[0] += (Rational::ONE - wins) * ratio(1, moves.len());
        mean[1] += (Rational::ONE + length) * ratio(1, moves.len());
    }
    known.insert(turn, mean.clone());
    Ok(mean)
}

#[test]
fn random_play_agrees_with_plain_recursion() {
    let mut tried = Tried::default();
    let mut rng = Rng::with_seed(4);
    for (name, mut request) in playable_games() {
        // A game with random rules of its own joins no sum, and has tests of its own.
        let alone = request.playable(Verb::Random).unwrap().game;
        request.words.extend(["+".into(), "take:1".into()]);
        let game = match request.playable(Verb::Random) {
            Ok(sum) => sum.game,
            Err(error) if error.to_string().contains("random game") => {
                tried.note(&name);
                continue;
            }
            Err(_) => alone,
        };
        let mut known = HashMap::new();
        for (position, _) in positions_in_play(&game, &mut rng).into_iter().rev().take(6) {
            if let AnyGame::Impartial(own) = &game.game
                && own.can_repeat(&position, &Budget::new()).unwrap()
            {
                continue;
            }
            let plain = |budget: &Budget| {
                plain_odds(&game, (position.clone(), Side::Left), &mut known, budget)
            };
            if let Some([wins, length]) = Budget::new().attempt(ORACLE_STEPS / 50, plain).unwrap() {
                tried.note(&name);
                let expected = Odds {
                    wins: [wins.clone(), Rational::ONE - wins],
                    length: Length::Mean(length),
                };
                assert_eq!(
                    odds(&game, &position, &Budget::new()),
                    Ok(expected),
                    "{name} {position:?}"
                );
            }
        }
    }
    tried.assert_reached(|family| family.kind.is_combinatorial());
}

#[test]
fn every_example_says_what_it_rests_on() {
    let mut tried = Tried::default();
    for family in families_under_test() {
        let lines = family.examples.iter().map(|line| (line, command(line)));
        for (line, (verb, request)) in lines {
            if !matches!(verb, Verb::Solve | Verb::Table | Verb::Check) {
                continue;
            }
            let report = request.run(verb).unwrap();
            tried.0.insert(family.name);
            let text = |name| report.fields().get(name).and_then(|field| field.as_str());
            let first_line = report.to_string().lines().next().unwrap().to_string();
            match (text("basis"), text("proof"), text("checked_to")) {
                (Some("search"), None, None) | (Some("theorem"), Some(_), None) => {
                    assert!(!first_line.contains("onjecture"), "{line}");
                }
                (Some("conjecture"), None, Some(size)) if verb != Verb::Check => {
                    assert!(
                        first_line.starts_with("Conjecture") && first_line.contains(size),
                        "{line}"
                    );
                }
                fields => panic!("{line}: {fields:?}"),
            }
        }
    }
    tried.assert_reached(|_| true);
}

/// A nim value that took fewer steps than one play of the game has moves was not searched.
#[test]
fn no_formula_passes_for_a_search() {
    let mut met = 0;
    for (_, name, solver) in impartial_games("") {
        let (game, shape) = (&solver.rules, solver.shape());
        let Some(axes) = shape.axes() else { continue };
        for count in axes.filter(|&count| count > 0).take(3) {
            let mut far = Vec::from_iter((0..count as Number).map(|at| 50_000 - 7_001 * (at % 7)));
            if !shape.place(&mut far) {
                continue;
            }
            let value = Budget::new().attempt(2_000, |budget| solver.nim_value(&far, budget));
            let walk = |budget: &Budget| {
                let mut next = Some(far.clone());
                while let Some(from) = next {
                    let options =
                        MoveList::of(usize::MAX, budget, |all| game.moves(&from, Side::Left, all))?;
                    next = options.moves.into_iter().next();
                }
                Ok(())
            };
            if matches!(value, Ok(Some(_))) && Budget::new().attempt(10_000, walk) == Ok(None) {
                assert_ne!(solver.basis(&far, Measure::NimValue).name(), "search", "{name}");
                met += 1;
            }
        }
    }
    assert!(met > 0 || std::env::var("FAMILY").is_ok());
}

/// This reaches the kinds that have no moves to hold to search.
#[test]
fn every_family_gives_the_fields_it_lists_alike_on_any_threads_and_refuses_a_stray_word() {
    let mut tried = Tried::default();
    for family in families_under_test() {
        let listed = Vec::from_iter(
            family.kind.fields().iter().chain(family.fields).map(|field| field.name),
        );
        for line in family.examples.iter().filter(|line| line.starts_with("solve ")) {
            let on = |threads| {
                command(line).1.budget(Budget::new().threads(threads)).run(Verb::Solve).unwrap()
            };
            let (report, again) = (on(1), on(3));
            assert_eq!(
                (report.fields(), report.to_string()),
                (again.fields(), again.to_string()),
                "{line}"
            );
            let Value::Object(fields) = report.fields() else { panic!("{line} gives no object") };
            for name in fields.iter().map(|(name, _)| &name[..]) {
                assert!(
                    listed.contains(&name) || ["basis", "proof", "checked_to"].contains(&name),
                    "{line}: {name}"
                );
            }
            let stray = command(&format!("{line} ?!")).1.run(Verb::Solve);
            assert_eq!(
                stray.map(drop).map_err(|error| error.kind()),
                Err(ErrorKind::BadInput),
                "{line}"
            );
            tried.0.insert(family.name);
        }
    }
    tried.assert_reached(|_| true);
}
