use super::*;
use crate::testing::chance::{assert_simulated, floats, weighted};
use crate::testing::refusal;

fn odds(players: &[&[usize]]) -> ([Rational; 3], Rational) {
    Clearing::new(&[1, 2, 3], players).odds(&Budget::new()).unwrap()
}

#[test]
fn simulated_draws_confirm_the_odds() {
    assert_simulated("knock-em-down:1,2,3 0,2,4 1,2,2", |rng| {
        let (mut left, mut draws) = ([[0, 2, 4u8], [1, 2, 2]], 0);
        while !left.contains(&[0; 3]) {
            let bin = weighted(rng, &[1, 2, 3]);
            left.iter_mut().for_each(|own| own[bin] = own[bin].saturating_sub(1));
            draws += 1;
        }
        (left.iter().position(|own| *own == [0; 3]).filter(|_| left[0] != left[1]), draws)
    });
}

#[test]
fn a_duel_lasts_as_long_as_its_solitaires_say() {
    let all = all_allocations(4, 3);
    for (a, b) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
        let most = Vec::from_iter(a.iter().zip(b).map(|(a, b)| *a.max(b)));
        assert_eq!(odds(&[a, b]).1, odds(&[a]).1 + odds(&[b]).1 - odds(&[&most]).1);
        assert!(odds(&[&most, a]).0[0].is_zero());
    }
}

#[test]
fn the_picture_adds_up_to_the_exact_chances() {
    let players: [&[usize]; 2] = [&[0, 2, 3], &[1, 2, 2]];
    let (race, budget) = (Clearing::new(&[1, 2, 3], &players), Budget::new());
    let endings = Vec::from_iter(
        std::iter::repeat_with(race.endings(&budget).unwrap()).take(200).map(Result::unwrap),
    );
    for (end, exact) in odds(&players).0.iter().enumerate() {
        assert!(
            (endings.iter().map(|ends| ends[end]).sum::<f64>() - to_float(exact)).abs() < 1e-12
        );
    }
}

#[test]
fn no_allocation_beats_the_mixture() {
    let game = KnockEmDown::new(vec![1, 2, 3]).unwrap();
    let mixture = game.best_allocations(10, &Budget::new()).unwrap().strategy;
    for own in all_allocations(10, 3) {
        let gain = mixture.iter().fold(Rational::ZERO, |sum, (other, chance)| {
            let ([won, lost, _], _) = odds(&[&own, other]);
            sum + (won - lost) * chance
        });
        assert!(gain <= Rational::ZERO, "{own:?}");
    }
}

#[test]
fn twelve_tokens_on_two_dice_take_about_32_draws() {
    let mean = floats("knock-em-down:dice 0,0,1,2,2,3,2,1,1,0,0", "expected_length")[0];
    assert!((mean - 31.922).abs() < 5e-4);
}

#[test]
fn bad_and_huge_questions_are_refused() {
    for rest in ["1,2", "1,0 1,1", "1,2 0,0", "1,2 1,1 1,1 1,1", "1,2:tokens=2 1,1", "1 1 --to 3"] {
        assert!(!refusal(&format!("solve knock-em-down:{rest}")).is_limit(), "{rest}");
    }
    for rest in ["dice:tokens=12", "1,2:tokens=1000", "1,2 10^30,1", "1,2,3 200,200,200"] {
        assert!(refusal(&format!("solve knock-em-down:{rest}")).is_limit(), "{rest}");
    }
}
