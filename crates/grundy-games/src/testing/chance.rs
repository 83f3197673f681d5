//! Holds the answers of games of chance to simulations, and plays those games.

use crate::Rng;
use grundy::PlayOptions;
use grundy_report::value::Value;

use super::{events, report};

pub const TRIALS: usize = 20_000;

/// A field of what `solve` answers.
pub fn field(line: &str, name: &str) -> Value {
    report(&format!("solve {line}")).fields().get(name).expect(name).clone()
}

/// The numbers in such a field.
pub fn floats(line: &str, name: &str) -> Vec<f64> {
    numbers(&field(line, name))
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Float(_) | Value::Rational(_) => Vec::from_iter(value.as_f64()),
        Value::List(items) => items.iter().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

/// An index, drawn by its weight.
pub fn weighted(rng: &mut Rng, weights: &[u32]) -> usize {
    let ticket = rng.u32(..weights.iter().sum::<u32>());
    (0..).find(|&at| ticket < weights[..=at].iter().sum()).unwrap()
}

/// The samples' mean must lie within four standard errors of `expected`.
#[track_caller]
pub fn assert_mean(samples: impl Iterator<Item = f64>, expected: f64) {
    let errors = Vec::from_iter(samples.map(|sample| sample - expected));
    let (total, squares) = (errors.iter().sum::<f64>(), errors.iter().map(|e| e * e).sum::<f64>());
    let off = total / errors.len() as f64;
    assert!(
        errors.len() > 100 && total.abs() <= 4.0 * squares.sqrt(),
        "{expected} is off by {off}"
    );
}

/// Holds every chance and moment that `solve` gives to games that `play` plays from the rules. It
/// returns the winner, if there is one, and the length.
pub fn assert_simulated(line: &str, mut play: impl FnMut(&mut Rng) -> (Option<usize>, usize)) {
    let mut rng = Rng::with_seed(1);
    let games = Vec::from_iter((0..TRIALS).map(|_| play(&mut rng)));
    let report = report(&format!("solve {line}"));
    let given = |name| report.fields().get(name).map(numbers).unwrap_or_default();
    let share = |happens: &dyn Fn((Option<usize>, usize)) -> bool, chance| {
        assert_mean(games.iter().map(|&game| f64::from(happens(game))), chance);
    };
    let wins = numbers(
        ["win_probabilities", "value"].iter().find_map(|name| report.fields().get(name)).unwrap(),
    );
    for (player, &chance) in wins.iter().enumerate() {
        share(&|(winner, _)| winner == Some(player), chance);
    }
    for chance in given("draw_probability") {
        share(&|(winner, _)| winner.is_none(), chance);
    }
    let by_length = given("win_by_length");
    let lengths = by_length.len() / wins.len();
    for (at, chance) in by_length.into_iter().enumerate() {
        share(&|game| game == (Some(at / lengths), at % lengths), chance);
    }
    for mean in given("expected_length") {
        assert_mean(games.iter().map(|game| game.1 as f64), mean);
        for variance in given("length_variance") {
            assert_mean(games.iter().map(|game| (game.1 as f64 - mean).powi(2)), variance);
        }
    }
}

/// The JSON events of a seeded game in which the person types `lines`.
pub fn played(game: &str, options: PlayOptions, lines: &[&str]) -> String {
    let events = events(game, &options.seed(1), lines);
    events.iter().filter_map(|event| Some(format!("{}\n", event.fields()?))).collect()
}
