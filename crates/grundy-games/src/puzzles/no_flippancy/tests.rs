use super::*;
use crate::testing::{field_json, refusal};

/// The winner and the letters of the first 60 turns, from the rule as it is worded.
fn replay(strings: [&str; 2]) -> (Option<usize>, String) {
    let mut sequence = String::new();
    for own in strings.iter().cycle().take(60) {
        let matched = (0..own.len()).rfind(|&len| sequence.ends_with(&own[..len])).unwrap();
        sequence += &own[matched..=matched];
        if let Some(winner) = strings.iter().position(|string| sequence.ends_with(string)) {
            return (Some(winner), sequence);
        }
    }
    (None, sequence)
}

#[test]
fn every_short_game_agrees_with_a_replay() {
    for length in 1..=5 {
        let players: Vec<_> = (0..1 << length).map(|n| Matcher::numbered(n, length)).collect();
        let pairs = players.iter().flat_map(|one| players.iter().map(move |two| [one, two]));
        for pair in pairs.filter(|[one, two]| one.string != two.string) {
            let game = play_out(&pair[0].string, &pair[1].string, &Budget::new()).unwrap();
            let (winner, letters) = replay([&spelt(&pair[0].string), &spelt(&pair[1].string)]);
            let (sequence, cycle) = (spelt(&game.sequence), spelt(&game.cycle.unwrap_or_default()));
            assert_eq!(game.winner, winner);
            assert_eq!((sequence.clone() + &cycle.repeat(60))[..letters.len()], letters);
            if !cycle.is_empty() {
                assert_ne!(sequence.chars().last(), cycle.chars().last());
                assert_eq!(cycle.repeat(2)[1..].find(&cycle), Some(cycle.len() - 1));
            }
        }
    }
}

#[test]
fn the_census_has_the_known_counts_and_longest_games() {
    let census = |length, name| field_json(&format!("solve no-flippancy:length={length}"), name);
    assert_eq!(census(3, "counts"), r#"{"first":26,"second":16,"none":14}"#);
    for (length, longest) in (1..).zip([1, 3, 4, 8, 9, 13, 18, 22, 25]) {
        assert_eq!(census(length, "longest"), longest.to_string());
    }
}

#[test]
fn long_strings_are_played_and_large_counts_refused() {
    assert_eq!(field_json("solve no-flippancy hh ht", "winner"), r#""second""#);
    let [heads, tails] = ["H", "T"].map(|letter| letter.repeat(100_000));
    assert_eq!(field_json(&format!("solve no-flippancy {heads} {tails}"), "cycle"), r#""HT""#);
    assert!(refusal(&format!("solve no-flippancy {heads}")).is_limit());
    assert!(refusal("solve no-flippancy:length=10^30").is_limit());
    for bad in ["", ":length=0", " HT HTT", " H T H", ":length=3 HT", " HX"] {
        assert!(!refusal(&format!("solve no-flippancy{bad}")).is_limit(), "{bad}");
    }
}
