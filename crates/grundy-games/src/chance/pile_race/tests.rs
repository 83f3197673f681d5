use super::*;
use crate::testing::chance::{assert_simulated, floats};
use crate::testing::refusal;

#[test]
fn steps_of_one_and_two_agree_with_the_oeis() {
    for (n, count) in (1..).zip([0, 1, 3, 17, 71, 301]) {
        let wins = floats(&format!("pile-race:1,2 {n}"), "win_probabilities");
        assert_eq!(wins[1] * 4f64.powi(n - 1), f64::from(count));
    }
}

#[test]
fn simulated_races_confirm_the_odds() {
    let cases: [(&[i64], [i64; 2]); 4] = [
        (&[2, 4, 10], [15, 11]),
        (&[0, 1, 1, 3], [4, 6]),
        (&[-1, 2], [5, 2]),
        (&[-3, -3, 2], [2, 1]),
    ];
    for (steps, [a, b]) in cases {
        assert_simulated(&format!("pile-race:{} {a} {b}", words::joined(steps, ",")), |rng| {
            let mut needs = [a, b];
            // Hardly one race in a million is decided later.
            for turn in 0..200 {
                needs[turn % 2] -= steps[rng.usize(..steps.len())];
                if needs[turn % 2] <= 0 {
                    return (Some(turn % 2), turn + 1);
                }
            }
            (None, 0)
        });
    }
}

#[test]
fn the_floats_agree_with_the_fractions() {
    for steps in [vec![(0, 2), (1, 1), (3, 1)], vec![(2, 1), (3, 2), (30, 1)]] {
        let walks = Walks { steps, targets: [12, 9] };
        let (exact, rough) =
            (walks.exact(&Budget::new()).unwrap(), walks.estimate(&Budget::new()).unwrap());
        assert!((to_float(&exact.wins[0]) - rough.wins[0]).abs() < 1e-12);
        assert!((to_float(&exact.length.unwrap()) - rough.length.unwrap()).abs() < 1e-10);
    }
}

/// The chance of a tie in rounds is a sum of squares of Catalan numbers over powers of 4.
#[test]
fn without_drift_the_error_is_within_its_bound() {
    let pi = std::f64::consts::PI;
    let known: [f64; piles::TARGETS_CHECKED as usize] = [2.0 / pi, 8.0 / pi - 2.0];
    for (target, chance) in (1..).zip(known) {
        let found = floats(&format!("pile-race:-1,1 {target}"), "win_probabilities")[0];
        assert!((found - chance).abs() < 1e-6, "{target}: {found}");
    }
}

#[test]
fn a_pile_that_drifts_away_arrives_with_the_gamblers_chance() {
    let draw = floats("pile-race:-1,-1,1 3 10^9", "draw_probability")[0];
    assert!((draw - 7.0 / 8.0).abs() < 1e-11);
}

#[test]
fn bad_and_huge_questions_are_refused() {
    for rest in [" 3", ":1", ":1 0", ":1 1 2 3", ":1,x 3", ":--1,2 3", ":0 3"] {
        assert!(!refusal(&format!("solve pile-race{rest}")).is_limit(), "{rest}");
    }
    for rest in ["1,2 10^6", "0,1 1000", "-1,1 1000", "-1000,1001 1", "1 10^30"] {
        assert!(refusal(&format!("solve pile-race:{rest}")).is_limit(), "{rest}");
    }
}
