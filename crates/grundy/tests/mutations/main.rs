//! The fuzz targets, on seeded mutations of valid inputs. `MUTATIONS=50` tries 50 times as many.

mod targets;

use std::panic::catch_unwind;

use grundy_games::Rng;

const SPLICES: &[&str] = &[
    "0",
    "1",
    "-",
    "18446744073709551616",
    "10^35",
    "1e-30",
    "/",
    ",",
    ":",
    "=",
    "\n",
    " ",
    "\"",
    "\\",
    "(",
    "[",
    "{",
    "}",
    "|",
    "*",
    "é",
    "\u{feff}",
    "\0",
];

fn mutate(input: &mut Vec<u8>, other: &[u8], rng: &mut Rng) {
    let span = |len: usize, rng: &mut Rng| {
        let start = rng.usize(..=len);
        start..len.min(start + rng.usize(..4).pow(2))
    };
    let inserted = match rng.u8(..4) {
        0 => Vec::new(),
        1 => vec![rng.u8(..)],
        2 => other[span(other.len(), rng)].into(),
        _ => SPLICES[rng.usize(..SPLICES.len())].into(),
    };
    let span = span(input.len(), rng);
    input.splice(span, inserted);
}

fn survives_mutations(name: &str, count: usize) {
    let (target, mut rng) = (targets::named(name), Rng::with_seed(1));
    let count = count * std::env::var("MUTATIONS").map_or(1, |times| times.parse().unwrap());
    let (seeds, mut accepted) = ((target.seeds)(), 0);
    for seed in seeds.iter().cycle().take(count) {
        let mut input = seed.clone();
        for _ in 0..rng.u8(1..3) {
            mutate(&mut input, &seeds[rng.usize(..seeds.len())], &mut rng);
        }
        let outcome = catch_unwind(|| (target.run)(&input));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("{}", input.escape_ascii())));
    }
    assert!(0 < accepted && accepted < count, "{accepted} of {count} were accepted");
}

#[test]
fn games_and_positions() {
    survives_mutations("words", 2000);
}

#[test]
fn proofs_and_quotients() {
    survives_mutations("proof", 600);
}

#[test]
fn graphs_by_name() {
    survives_mutations("graph", 600);
}

#[test]
fn game_values() {
    survives_mutations("value", 2000);
}

#[test]
fn rules() {
    survives_mutations("rule", 1000);
}

#[test]
fn dot_files() {
    survives_mutations("dot", 1000);
}

#[test]
fn csv_files() {
    survives_mutations("csv", 1000);
}

#[test]
fn logs() {
    survives_mutations("log", 200);
}

#[test]
fn checkpoints() {
    survives_mutations("checkpoint", 200);
}
