use crate::Rng;
use grundy::{PlayOptions, Verb};

use super::family::{coins_in, verdict};
use super::*;
use crate::testing::chance::played;
use crate::testing::{refusal, report, request, transcript};

fn after(memory: usize, coins: impl IntoIterator<Item = Coin>) -> Predictor {
    Predictor::after(&Vec::from_iter(coins), memory, &Budget::new()).unwrap()
}

fn habits_of(coins: &str) -> Vec<String> {
    habits::found(&after(4, coins_in(coins).unwrap())).iter().map(habits::Habit::sentence).collect()
}

#[test]
fn fair_tosses_keep_the_mean_wealth_and_obey_villes_inequality() {
    let nine = |bits: usize| (0..9).map(move |at| Coin::BOTH[bits >> at & 1]);
    let ends = Vec::from_iter((0..512).map(|bits| after(2, nine(bits))));
    let wealth: f64 = ends.iter().map(|end| end.bits().exp2()).sum();
    assert!((wealth - 512.0).abs() < 1e-9, "{wealth}");
    for level in ends.iter().map(Predictor::p_value) {
        let as_low = ends.iter().filter(|end| end.p_value() <= level).count();
        assert!(as_low as f64 <= 512.0 * level, "{as_low} reach {level}");
    }
}

#[test]
fn the_wealth_is_that_of_the_rules() {
    let mut rng = Rng::with_seed(1);
    for memory in [0, 1, 3, 6, 16] {
        let coins = Vec::from_iter((0..60).map(|_| Coin::BOTH[usize::from(rng.u8(..4) == 0)]));
        let bet = |length: usize, round: usize| {
            let is_alike = |&at: &usize| coins[at - length..at] == coins[round - length..round];
            let before = Vec::from_iter((length..round).filter(is_alike));
            let same = before.iter().filter(|&&at| coins[at] == coins[round]).count();
            (2 * same + 1) as f64 / (before.len() + 1) as f64
        };
        let expert = |length| (0..coins.len()).map(|round| bet(length, round)).product::<f64>();
        let wealth = (0..=memory).map(expert).sum::<f64>() / (memory + 1) as f64;
        assert!((after(memory, coins.clone()).bits() - wealth.log2()).abs() < 1e-9);
    }
}

#[test]
fn wealth_may_pass_the_range_of_floats() {
    let predictor = after(4, Coin::BOTH.into_iter().cycle().take(100_000));
    assert!((99_900.0..100_000.0).contains(&predictor.bits()) && predictor.losses == 1);
    assert!(verdict(&predictor).contains("1 time in 10^300"));
}

#[test]
fn a_habit_is_told_once_in_its_broadest_form() {
    assert_eq!(habits_of(&"T".repeat(20)), ["You favour tails: 20 times out of 20 (100%)."]);
    assert_eq!(
        habits_of(&"HT".repeat(10)),
        ["You like to switch sides: 19 times out of 19 (100%)."]
    );
    assert_eq!(
        habits_of(&"HHTT".repeat(9))[0],
        "After two alike, you switch: 17 times out of 17 (100%)."
    );
    // Every five coins in a row occur equally often here.
    assert!(habits_of(&"HHHHHTHHHTTHHTHTHHTTTHTHTTHTTTTT".repeat(4)).is_empty());
}

#[test]
fn the_computers_coin_does_not_depend_on_the_one_that_it_meets() {
    let own_coins = |lines: &[&str]| {
        let events = played("pennies", PlayOptions::new(), lines);
        Vec::from_iter(
            events.lines().filter(|line| line.contains(r#""player":"computer""#)).map(String::from),
        )
    };
    for start in ["", "h", "ht", "hthhtth"] {
        assert_eq!(own_coins(&[start, "h"]), own_coins(&[start, "t"]));
    }
}

#[test]
fn a_game_ends_with_the_report_of_solve_and_the_habits() {
    let lines = ["heads", "T", "x", "undo", &"ht".repeat(9), "why", "hint", "hint", "hint", "quit"];
    let (all, solved) =
        (transcript("pennies", &lines), report(&format!("solve pennies {}", "HT".repeat(10))));
    let solved = solved.fields().to_string();
    let (numbers, _) = solved[1..].split_once(r#""basis""#).unwrap();
    assert!(all.contains(numbers), "{all}");
    for words in [
        "after H you had shown T 9 times out of 9",
        "expects H, so show T",
        "Your habits\nYou like to switch",
    ] {
        assert!(all.contains(words), "{all}");
    }
    assert_eq!(all.matches("\"refused\"").count(), 2);
    assert!(all.ends_with(r#"{"event":"end","seat":2,"winner":"computer"}"#));
}

#[test]
fn a_refusal_names_the_letter_and_its_line() {
    assert!(refusal("solve pennies HT HX").to_string().contains("'X' is not a coin"));
    assert!(refusal("solve pennies:memory=17 H").to_string().contains("at most 16"));
    let error = request("pennies a.txt").file("a.txt", "HT\n\nH0").run(Verb::Solve).unwrap_err();
    assert!(error.to_string().contains("a.txt, line 3: '0'"), "{error}");
}
