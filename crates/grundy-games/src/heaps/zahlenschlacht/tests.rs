use grundy_core::ErrorKind;

use super::*;
use crate::testing::{refusal, solve};

fn game(divisor: Number) -> Zahlenschlacht {
    Zahlenschlacht { divisor }
}

/// Whether the first player wins, for each set of numbers left, by the rules alone.
fn brute_force(last: u32, divisor: Number) -> Vec<bool> {
    let mut wins = vec![false; 1 << last];
    for set in 0..wins.len() {
        let members = (0..last).filter(|bit| set >> bit & 1 == 1);
        let mut options = members.clone().map(|bit| wins[set ^ 1 << bit]);
        wins[set] = match set.count_ones() {
            ..=2 => Number::from(members.map(|bit| bit + 1).sum::<u32>()).is_multiple_of(divisor),
            left if (last - left).is_multiple_of(2) => options.any(|won| won),
            _ => options.all(|won| won),
        };
    }
    wins
}

#[test]
fn the_rule_and_its_moves_hold_at_every_stage() {
    for (last, divisor) in (3..=9).flat_map(|n| (1..=2 * n as Number + 1).map(move |d| (n, d))) {
        let mut solver = Solver::with_theory(game(divisor), CountingRule);
        let wins = brute_force(last, divisor);
        for set in (0..wins.len()).filter(|set| set.count_ones() >= 2) {
            let (crossed, left): (Position, Position) =
                (1..=last.into()).partition(|number| set >> (number - 1) & 1 == 0);
            let at = [&[last.into()], &crossed[..]].concat();
            assert_eq!(solver.game().first_wins(&at), wins[set], "{divisor} {at:?}");
            let found = solver
                .winning_moves(std::slice::from_ref(&at), Convention::Normal, &Budget::new())
                .unwrap();
            let is_winning = |&&n: &&Number| wins[set ^ 1 << (n - 1)] == (mover(&at) == "first");
            let expected = left.iter().filter(|_| left.len() > 2).filter(is_winning);
            assert!(
                found.iter().map(|to| &to.leaves[0][at.len()]).eq(expected),
                "{divisor} {at:?}"
            );
        }
    }
}

#[test]
fn the_rule_holds_at_the_start_of_longer_games() {
    for (last, divisor) in (10..=13).flat_map(|n| (1..=2 * n as Number).map(move |d| (n, d))) {
        let first_wins = game(divisor).first_wins(&[last.into()]);
        assert_eq!(brute_force(last, divisor).pop(), Some(first_wins), "{divisor} {last}");
        assert!(last % 2 == 1 || first_wins == (divisor == 1));
    }
}

#[test]
fn for_8_the_second_player_wins_six_odd_games_below_200() {
    let lost = (3..200).step_by(2).filter(|&last| !game(8).first_wins(&[last]));
    assert_eq!(lost.collect::<Vec<_>>(), [3, 5, 9, 11, 13, 19]);
    assert!(game(8).first_wins(&[2017]));
}

#[test]
fn a_rare_winning_move_is_found_among_enormous_numbers() {
    let solved = solve("zahlenschlacht:10^30 10^30-1");
    let half = format!("without {}", 5 * 10u128.pow(29));
    assert!(matches!(solved.winning_moves().unwrap(), [only] if only.ends_with(&half)));
}

#[test]
fn bad_input_is_refused() {
    let wrong = ["0 9", "8", "8 2", "8 -9", "8 9 3", "8 9 without 10", "8 9 without 3,3"];
    let more = ["8 3 without 1,2", "8 9 --misere", "8 9 + nim 1"];
    for words in wrong.iter().chain(&more) {
        let kind = refusal(&format!("solve zahlenschlacht:{words}")).kind();
        assert_eq!(kind, ErrorKind::BadInput, "{words}");
    }
}
