//! From outside the crate, the solvers refuse values that no words could give them.

use grundy_core::{Budget, ErrorKind, Result};
use grundy_exact::rational::Rational;
use grundy_games::chance::knock_em_down::KnockEmDown;
use grundy_games::chance::penney::Penney;
use grundy_games::chance::pile_race::PileRace;
use grundy_games::chance::risk_or_safety::{BestPlay, Needs};
use grundy_games::chance::{permutation_penney, two_envelopes};
use grundy_games::puzzles::coin_moving::{CoinMoving, Lattice};
use grundy_games::puzzles::coin_removal::CoinRemoval;
use grundy_games::puzzles::no_flippancy;
use grundy_games::puzzles::twenty_forty_eight::Tiles;
use grundy_games::strategic::iterated::{Iterated, Opponent, Policy};
use grundy_games::strategic::pennies::Predictor;
use grundy_games::strategic::random_tree::{self, Feasible, Outline};
use grundy_games::strategic::rsp::Rsp;

#[track_caller]
fn bad<T>(answer: Result<T>) {
    assert_eq!(answer.err().map(|error| error.kind()), Some(ErrorKind::BadInput));
}

#[test]
fn games_of_chance_refuse_bad_values() -> Result<()> {
    let (budget, die) = (&Budget::new(), Penney::die(&[1, 1])?);
    bad(Penney::coin(Rational::ONE));
    bad(Penney::die(&[]));
    bad(Penney::die(&[u64::MAX, 1]));
    for patterns in [&[][..], &[vec![]], &[vec![2]], &[vec![0], vec![0, 1]]] {
        bad(die.odds(patterns, budget));
        bad(die.wins_by_length(patterns, 3, budget));
        bad(die.best_replies(patterns, 3, budget));
        bad(permutation_penney::odds(patterns, budget));
        bad(permutation_penney::best_replies(patterns, budget));
    }
    bad(die.best_replies(&[vec![0]], 0, budget));
    bad(permutation_penney::wins_by_length(&[vec![255, 0]], 3, budget));

    let bins = KnockEmDown::new(vec![1, 2])?;
    bad(KnockEmDown::new(vec![]));
    bad(bins.finish(&[], budget));
    bad(bins.finish(&[&[1]], budget));
    bad(bins.best_allocations(0, budget));
    bad(PileRace::new(&[]));
    bad(PileRace::new(&[1])?.odds([0, 1], budget));

    let half = Rational::ONE / Rational::from(2);
    bad(BestPlay::new(0, &half, budget));
    bad(BestPlay::new(3, &Rational::ZERO, budget));
    for (open, need, other) in [(3, 3, 3), (0, 4, 3), (0, 3, 0)] {
        bad(BestPlay::new(3, &half, budget)?.choice(Needs { open, need, other }));
    }
    for prior in [&[][..], &[(half, Rational::ZERO)]] {
        bad(two_envelopes::solve(prior, &2.into(), two_envelopes::Deal::Shuffle, budget));
    }
    Ok(())
}

#[test]
fn puzzles_refuse_bad_values() {
    let (budget, square) = (&Budget::new(), CoinMoving::new(Lattice::Square));
    for start in [&[][..], &[[i32::MIN, 0]], &[[0, 0], [0, 0]]] {
        bad(square.solve(start, start, budget));
    }
    bad(CoinMoving { slides: true, ..square }.solve(&[[0, 0]], &[[0, 0]], budget));
    bad(CoinRemoval { is_circle: true, closes: true }.count(0));
    bad(no_flippancy::play_out(&[true], &[true, false], budget));
    bad(no_flippancy::replies(&[], budget));
    bad(no_flippancy::census(0, budget));
    bad(Tiles::Listed([].into()).greatest_total(3, budget));
}

#[test]
fn strategic_games_refuse_bad_values() -> Result<()> {
    let (budget, game) = (&Budget::new(), Iterated { payoffs: Default::default() });
    bad(Policy::new(vec![]));
    bad(game.long_run(&Policy::read("C")?, &Opponent::Rate(2.into()), budget));
    bad(game.best_policies(64, &Opponent::Rate(1.into()), budget));
    bad(Predictor::after(&[], 64, budget));
    bad(Feasible::listed(&[], budget));
    bad(Feasible::on_grid(Outline::Square, 0, budget));
    bad(random_tree::solve(&[2.into()], &Feasible::on_grid(Outline::Square, 1, budget)?, budget));

    let (rsp, even) =
        (Rsp::new(Default::default())?, [[1; 3]; 2].map(|own| own.map(Rational::from)));
    bad(Rsp::new([1.into(), 0.into()]));
    bad(rsp.follow(&Default::default(), 1.0, budget));
    bad(rsp.follow(&even, f64::NAN, budget));
    Ok(())
}
