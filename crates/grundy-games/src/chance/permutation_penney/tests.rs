use dashu_int::UBig;

use super::*;
use crate::testing::chance::{assert_simulated, floats};
use crate::testing::refusal;

fn chance(own: &str, other: &str) -> f64 {
    floats(&format!("permutation-penney {own} {other}"), "win_probabilities")[0]
}

/// For each number of draws from k, the orders in which the first player wins just then.
fn wins(patterns: &[Pattern], draws: usize) -> Vec<u64> {
    let mut orders = Orders::<UBig>::new(patterns);
    let mut count = || (&orders.draw(&Budget::new()).unwrap()[0]).try_into().unwrap();
    (0..draws).map(|_| count()).collect()
}

#[test]
fn the_counts_are_those_of_the_oeis() {
    assert_eq!(wins(&[vec![0, 1, 2], vec![1, 0, 2]], 6), [1, 2, 10, 28, 116, 388]);
    let avoiding = |pattern: Pattern| {
        let (k, mut left) = (pattern.len() as u64, (1..pattern.len() as u64).product::<u64>());
        Vec::from_iter((k..).zip(wins(&[pattern], 5)).map(|(n, won)| {
            left = left * n - won;
            left
        }))
    };
    assert_eq!(avoiding(vec![0, 1, 2]), [5, 17, 70, 349, 2017]);
    assert_eq!(avoiding(vec![0, 2, 3, 1]), [23, 110, 630, 4210, 32150]);
}

#[test]
fn four_permutations_beat_each_other_in_a_ring() {
    let ring = [
        ("123", "231", 0.5503),
        ("231", "321", 0.5882),
        ("321", "213", 0.5503),
        ("213", "123", 0.5882),
    ];
    let others = [("123", "132", 0.5), ("123", "312", 0.3421), ("132", "231", 0.4762)];
    for (own, other, expected) in ring.into_iter().chain(others) {
        assert!((chance(own, other) - expected).abs() < 5e-5, "{own} {other}");
    }
}

#[test]
fn moving_the_last_entry_to_the_front_wins() {
    for word in ["123", "132", "213", "2413"] {
        let (start, last) = word.split_at(word.len() - 1);
        assert!(chance(&format!("{last}{start}"), word) > 0.5, "{word}");
    }
}

#[test]
fn the_error_is_within_its_bound_as_far_as_it_says() {
    let budget = &Budget::new();
    for k in 2..=ranks::ENTRIES_CHECKED as usize {
        let all = Vec::from_iter(permutations(k));
        for set in 1..1 << all.len() {
            let chosen = (0..all.len()).filter(|at| set >> at & 1 == 1);
            let patterns = Vec::from_iter(chosen.map(|at| all[at].clone()));
            let (mut orders, mut ended) =
                (Orders::<f64>::new(&patterns), vec![0.0; patterns.len()]);
            let (mut draws, mut mean) = (k as f64, 0.0);
            while ended.iter().sum::<f64>() < 1.0 - 1e-11 {
                for (total, win) in ended.iter_mut().zip(orders.chances(budget).unwrap()) {
                    (*total, mean) = (*total + win, mean + draws * win);
                }
                draws += 1.0;
            }
            let found = estimate(&patterns, budget).unwrap();
            assert!(
                found.wins.iter().zip(&ended).all(|(a, b)| (a - b).abs() < 1e-9),
                "{patterns:?}"
            );
            assert!((found.mean - mean).abs() < 1e-7, "{patterns:?}");
        }
    }
}

#[test]
fn a_first_rise_takes_e_draws() {
    let mean = floats("permutation-penney 12", "expected_length")[0];
    assert!((mean - std::f64::consts::E).abs() < 1e-12);
}

#[test]
fn simulated_draws_confirm_the_odds() {
    for patterns in ["123 231 312", "1234 2143", "12345 21435"] {
        assert_simulated(&format!("permutation-penney {patterns} --to 8"), |rng| {
            let mut draws = Vec::new();
            loop {
                draws.push(rng.u64(..));
                let spells = |word: &str| {
                    draws.rchunks_exact(word.len()).next().is_some_and(|last| {
                        let rank = |own: &u64| last.iter().filter(|&other| other <= own).count();
                        last.iter().map(|own| b'0' + rank(own) as u8).eq(word.bytes())
                    })
                };
                if let winner @ Some(_) = patterns.split(' ').position(spells) {
                    return (winner, draws.len());
                }
            }
        });
    }
}

#[test]
fn bad_and_huge_questions_are_refused() {
    for rest in ["", " 1", " 123456", " 12 123", " 12 12", " 1é", ":reply=4 123", ":reply=2 12 21"]
    {
        assert!(!refusal(&format!("solve permutation-penney{rest}")).is_limit(), "{rest}");
    }
    assert!(refusal("solve permutation-penney 12345 --to 31").is_limit());
}
