use grundy_core::ErrorKind;

use super::*;
use crate::testing::chance::floats;
use crate::testing::{field_json, refusal};

#[test]
fn just_the_tit_for_tats_force_equal_payoffs_against_every_rate() {
    for policy in (0..=3).flat_map(Policy::all) {
        // The difference has a degree of at most 3 in the rate, so five rates settle it.
        let is_fair = (0..=4).all(|quarters| {
            let values = floats(&format!("iterated {policy} {quarters}/4"), "values");
            values[0] == values[1]
        });
        assert_eq!(is_fair, policy.is_tit_for_tat(), "{policy}");
    }
}

#[test]
fn against_a_policy_a_tit_for_tat_may_get_more() {
    assert_eq!(field_json("solve iterated CDCDCCDD DCCD", "values"), r#"["845/352","175/88"]"#);
    assert_eq!(field_json("solve iterated CDCDCCDD DCCD", "tit_for_tat"), "true");
}

#[test]
fn the_tit_for_tats_are_counted() {
    let count = |memory| Policy::all(memory).filter(Policy::is_tit_for_tat).count();
    assert_eq!([0, 1, 2, 3, 4].map(count), [0, 1, 2, 9, 320]);
}

#[test]
fn cycles_agree_with_playing_from_every_start() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let mut word = || String::from_iter((0..1 << rng.u8(..3)).map(|_| rng.char('C'..='D')));
        let policies = [word(), word()];
        let mut rounds = [0u32; 4];
        for start in 0..16 {
            let mut seen = [start / 4, start % 4];
            // Of 16 states, all that are on no cycle are passed in 16 rounds.
            let mut states = Vec::new();
            while states.len() < 16 + 16 {
                let answer =
                    |at: usize| policies[at].as_bytes()[seen[at] % policies[at].len()] - b'C';
                let moves = [0, 1].map(|at| usize::from(answer(at)));
                states.push((seen, 2 * moves[0] + moves[1]));
                seen = [(2 * seen[0] + moves[1]) % 4, (2 * seen[1] + moves[0]) % 4];
            }
            let period = (1..=16).find(|period| states[15 + period] == states[15]).unwrap();
            for (_, outcome) in &states[15..15 + period] {
                rounds[*outcome] += 720_720 / period as u32;
            }
        }
        let [own, other] = policies.each_ref().map(|word| Policy::read(word).unwrap());
        let expected = rounds.map(|count| ratio(count, 16 * 720_720u32));
        assert_eq!(own.against(&other, &Budget::new()), Ok(expected), "{policies:?}");
    }
}

#[test]
fn two_memories_of_ten_are_in_reach() {
    // Each repeats the other's move of ten rounds ago.
    let echo = "C".repeat(512) + &"D".repeat(512);
    assert_eq!(field_json(&format!("solve iterated {echo} {echo}"), "values"), r#"["9/4","9/4"]"#);
}

#[test]
fn the_best_policies_are_named() {
    assert_eq!(field_json("solve iterated all C", "best_policies"), r#"["DC","DD"]"#);
}

#[test]
fn bad_questions_are_refused() {
    let bad = [
        " CD",
        " CDC 1",
        " CX 1",
        " CD 3/2",
        " CD -1",
        ":1,2,3 C C",
        ":memory=2 C C",
        ":memory=5 all C",
    ];
    for rest in bad {
        assert_eq!(refusal(&format!("solve iterated{rest}")).kind(), ErrorKind::BadInput, "{rest}");
    }
    assert!(refusal(&format!("solve iterated {} C", "C".repeat(2048))).is_limit());
}
