use grundy::PlayOptions;
use grundy_core::ErrorKind;

use super::*;
use crate::chance::patterns::all_patterns;
use crate::testing::chance::{assert_simulated, field, played, weighted};
use crate::testing::refusal;

#[test]
fn the_classic_replies_have_the_classic_odds() {
    let table = [("HHH", "THH", 7), ("HHT", "THH", 3), ("HTH", "HHT", 2), ("HTT", "HHT", 2)];
    for (opening, reply, odds) in table {
        let line = format!("penney:reply=3 {opening}");
        assert_eq!(field(&line, "best_replies"), Value::list([reply]));
        assert_eq!(field(&line, "value"), ratio(odds, odds as u8 + 1).to_value());
    }
}

#[test]
fn a_best_reply_is_a_letter_and_the_start_of_the_opening() {
    let (fair, budget) = ([ratio(1, 2u8), ratio(1, 2u8)], &Budget::new());
    for opening in (3..=6).flat_map(|length| all_patterns(2, length)) {
        let given = std::slice::from_ref(&opening);
        let BestReplies { value, patterns: best, .. } =
            best_replies(given, opening.len(), &fair, budget).unwrap();
        assert!(value > fair[0] && best.iter().all(|reply| opening.starts_with(&reply[1..])));
    }
}

#[test]
fn the_overlaps_agree_with_the_chain() {
    let (mut rng, budget) = (crate::Rng::with_seed(1), &Budget::new());
    let game = Penney::die(&[1, 2, 3]).unwrap();
    for _ in 0..30 {
        let mut word = || String::from_iter((0..rng.usize(2..6)).map(|_| rng.char('1'..='3')));
        let Ok(given) = game.patterns(&[&word(), &word()]) else { continue };
        let legal = all_patterns(3, 3).filter(|own| given.iter().all(|a| !are_nested(a, own)));
        let chance = |own| {
            game.odds(&[given.clone(), vec![own]].concat(), budget).unwrap().win_probabilities.pop()
        };
        assert_eq!(
            legal.filter_map(chance).max().unwrap(),
            game.best_replies(&given, 3, budget).unwrap().value
        );
    }
}

/// One game from the rules: its winner and its length.
fn race(
    rng: &mut crate::Rng,
    letters: &str,
    faces: &[u32],
    patterns: &str,
) -> (Option<usize>, usize) {
    let mut tosses = String::new();
    loop {
        tosses.extend(letters.chars().nth(weighted(rng, faces)));
        if let winner @ Some(_) = patterns.split(' ').position(|own| tosses.ends_with(own)) {
            return (winner, tosses.len());
        }
    }
}

#[test]
fn simulated_tosses_confirm_the_odds() {
    let cases: [(&str, &str, &[u32], &str); 2] =
        [("p=3/5", "HT", &[3, 2], "HHT THH TTTH"), ("die=1,2,3", "123", &[1, 2, 3], "123 33 2121")];
    for (coin, letters, faces, patterns) in cases {
        assert_simulated(&format!("penney:{coin} {patterns} --to 8"), |rng| {
            race(rng, letters, faces, patterns)
        });
    }
}

#[test]
fn simulated_tosses_confirm_the_chance_of_a_best_reply() {
    let cases: [(&str, &str, &[u32], &str, &str); 2] = [
        ("p=3/5:reply=3", "HT", &[3, 2], "HHT", "THH"),
        ("die=1,2,3:reply=2", "123", &[1, 2, 3], "123 33", "32"),
    ];
    for (options, letters, faces, given, reply) in cases {
        let (line, patterns) = (format!("penney:{options} {given}"), format!("{reply} {given}"));
        assert_eq!(field(&line, "best_replies"), Value::list([reply]));
        assert_simulated(&line, |rng| race(rng, letters, faces, &patterns));
    }
}

#[test]
fn a_long_run_waits_twice_its_rarity() {
    let mean = Rational::from((dashu_int::UBig::ONE << 201) - 2u8);
    assert_eq!(field(&format!("penney {}", "h".repeat(200)), "expected_length"), mean.to_value());
}

#[test]
fn bad_and_huge_questions_are_refused() {
    let bad = [
        "penney",
        "penney HH HH",
        "penney HX",
        "penney:p=1 H",
        "penney:die=1,0 1",
        "penney:reply=1 HT",
    ];
    for line in bad {
        assert_eq!(refusal(&format!("solve {line}")).kind(), ErrorKind::BadInput, "{line}");
    }
    for line in ["penney:reply=23 HH", "penney:reply=10^30 HH", "penney HH --to 10^9"] {
        assert_eq!(refusal(&format!("solve {line}")).kind(), ErrorKind::OutOfReach, "{line}");
    }
}

#[test]
fn the_computer_makes_the_best_reply() {
    let events = played("penney", PlayOptions::new(), &["hint", "hint", "hex", "h h t"]);
    assert!(
        events.contains("better than HTH") && events.contains("'hex' is not a pattern"),
        "{events}"
    );
    assert!(events.contains(r#""player":"computer","choice":"THH""#) && events.contains("\"end\""));
}

#[test]
fn a_weak_reply_is_told_its_cost() {
    let options = PlayOptions::new().computer_first(true);
    let events = played("penney HHH", options, &["HHH", "TH", "HHT"]);
    assert_eq!(events.matches("refused").count(), 2);
    assert!(
        events.contains(r#""choice":"HHT","cost":"3/8""#) && events.contains(r#""mistakes":[2]"#)
    );
}
