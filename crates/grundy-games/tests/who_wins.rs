//! The search for who wins, held to values on random boards and sums.

use fastrand::Rng;
use grundy_core::game::Partizan;
use grundy_core::search::{PartizanSolver, Solver};
use grundy_core::values::canonical::Values;
use grundy_core::values::dyadic::Dyadic;
use grundy_core::{Budget, ErrorKind, Side};
use grundy_games::boards::amazons::Amazons;
use grundy_games::boards::board::Board;
use grundy_games::boards::clobber::Clobber;
use grundy_games::boards::cram::Cram;
use grundy_games::boards::domineering::Domineering;
use grundy_games::boards::nogo::NoGo;
use grundy_games::boards::on_board::{BoardRules, OnBoard};
use grundy_games::boards::toads_and_frogs::ToadsAndFrogs;

/// A board of one of these sizes, whose cells are drawn from `letters`.
fn random_board<R: BoardRules>(rng: &mut Rng, sizes: &[[usize; 2]], letters: &str) -> Board {
    loop {
        let [height, width] = sizes[rng.usize(..sizes.len())];
        let mut cell = || char::from(letters.as_bytes()[rng.usize(..letters.len())]);
        let rows =
            Vec::from_iter((0..height).map(|_| String::from_iter((0..width).map(|_| cell()))));
        if let Ok(board) = R::board(&rows.join("/")) {
            return board;
        }
    }
}

/// All threads with room, one thread under a limit of steps, and three with little memory.
fn budgets() -> [Budget; 3] {
    [
        Budget::new(),
        Budget::new().for_steps(1 << 40),
        Budget::new().threads(3).memory_limit(4 << 20),
    ]
}

/// Each sum is asked about beside a value that leaves the fight close.
fn assert_search_agrees_with_values<R: BoardRules>(sizes: &[[usize; 2]], letters: &str) {
    let (mut rng, budget) = (Rng::with_seed(1), &Budget::new());
    let (mut by_values, mut values, mut wins) = (R::solver(), Values::default(), [0; 2]);
    let mut refusals = 0;
    for round in 0..30 {
        let count = 1 + usize::from(round % 3 == 0);
        let sum = Vec::from_iter((0..count).map(|_| random_board::<R>(&mut rng, sizes, letters)));
        let value = by_values.value(&sum, &mut values, budget).unwrap();
        let side = Side::BOTH[round % 2];
        let (stop, star) = (-values.stop(value, side), rng.u128(..3));
        let beside = |values: &mut Values| {
            let parts = vec![values.number(stop.clone(), budget)?, values.nimber(star, budget)?];
            values.total(parts, budget)
        };
        let total = beside(&mut values).and_then(|own| values.sum(value, own, budget)).unwrap();
        let expected = values.wins_first(side, total, budget).unwrap();
        wins[usize::from(expected)] += 1;
        for budget in budgets() {
            let mut values = Values::default();
            let question = (side, beside(&mut values).unwrap());
            let found = R::solver().wins_beside(&sum, question, &mut values, &budget);
            match found {
                // The table is bounded, but the values of small parts may outgrow a small memory.
                Err(error) if error.kind() == ErrorKind::MemoryLimit => refusals += 1,
                _ => assert_eq!(found, Ok(expected), "{sum:?} + {stop:?} + *{star}, {side}"),
            }
        }
    }
    assert!(wins.iter().all(|&count| count > 0) && refusals <= 10, "{wins:?}, {refusals}");
}

#[test]
fn the_search_agrees_with_the_values_of_domineering() {
    let sizes = [[4, 5], [3, 7], [2, 11], [5, 4]];
    assert_search_agrees_with_values::<Domineering>(&sizes, "........#");
}

#[test]
fn the_search_agrees_with_the_values_of_clobber() {
    assert_search_agrees_with_values::<Clobber>(&[[3, 4], [2, 6], [1, 13]], "xxxxxxoooooo.");
}

#[test]
fn the_search_agrees_with_the_values_of_amazons() {
    assert_search_agrees_with_values::<Amazons>(&[[3, 3], [2, 5]], "xo......#");
}

#[test]
fn the_search_agrees_with_the_values_of_nogo() {
    assert_search_agrees_with_values::<NoGo>(&[[3, 4], [2, 6], [1, 13]], "xo..........#");
}

#[test]
fn the_search_agrees_with_the_values_of_toads_and_frogs() {
    assert_search_agrees_with_values::<ToadsAndFrogs>(&[[1, 11], [1, 13]], "TF.");
}

#[test]
fn the_search_agrees_with_the_nim_values_of_cram() {
    let (mut rng, mut by_values) = (Rng::with_seed(2), Solver::new(Cram));
    for round in 0..24 {
        let board =
            |_| random_board::<Domineering>(&mut rng, &[[4, 6], [5, 5], [2, 12]], "......#");
        let sum = Vec::from_iter((0..1 + round % 2).map(board));
        let expected = by_values.nim_value(&sum, &Budget::new()).unwrap();
        for budget in budgets() {
            assert_eq!(Cram::solver().has_nim_value(&sum, expected, &budget), Ok(true), "{sum:?}");
            assert_eq!(Cram::solver().nim_value(&sum, &budget), Ok(expected), "{sum:?}");
        }
    }
}

/// The bounds prune most of a search, so they are tried on far more boards than it is.
fn assert_leads_are_sure<R: BoardRules>(sizes: &[[usize; 2]], letters: &str) {
    let (mut rng, budget, game) = (Rng::with_seed(3), &Budget::new(), OnBoard::<R>::GAME);
    let (mut solver, mut values) = (PartizanSolver::new(OnBoard::<R>::GAME), Values::default());
    for _ in 0..800 {
        let board = random_board::<R>(&mut rng, sizes, letters);
        let value = solver.value(std::slice::from_ref(&board), &mut values, budget).unwrap();
        for (side, sign) in [(Side::Left, 1), (Side::Right, -1)] {
            let lead = Dyadic::new(sign * game.sure_lead(&board, side).unwrap(), 0);
            let lead = values.number(lead, budget).unwrap();
            assert_eq!(values.is_as_good(side, value, lead, budget), Ok(true), "{board:?}");
        }
    }
}

#[test]
fn a_sure_lead_is_never_above_the_value() {
    assert_leads_are_sure::<Domineering>(&[[4, 4], [3, 6], [2, 9], [4, 5]], "......#");
    assert_leads_are_sure::<Domineering>(&[[5, 6], [3, 10], [6, 5]], "...##");
    assert_leads_are_sure::<Amazons>(&[[3, 3], [2, 6], [3, 4]], "xo...####");
}

#[test]
fn the_answer_is_the_same_on_any_number_of_threads() {
    for line in [
        "clobber 3x6",
        "clobber 2x10 oxx",
        "domineering 6x6 + game 1/2",
        "cram 4x7 + nim 2",
        "nogo 3x5",
    ] {
        let answer = |threads| {
            let request =
                grundy::Request::new(line.split(' ')).budget(Budget::new().threads(threads));
            request.outcomes(true).solve().unwrap().report().to_string()
        };
        let alone = answer(1);
        assert!([2, 5].into_iter().all(|threads| answer(threads) == alone), "{line}");
    }
}

/// These searches would fill the memory many times over, so entries are dropped all the time.
#[test]
fn a_tiny_table_changes_no_outcome() {
    for line in ["clobber 4x5", "domineering 7x7", "domineering 5x8", "nogo 3x5", "cram 5x6"] {
        let outcome = |budget| {
            let request = grundy::Request::new(line.split(' ')).budget(budget);
            request.outcomes(true).solve().unwrap().outcome()
        };
        assert_eq!(
            outcome(Budget::new().threads(1).memory_limit(3 << 19)),
            outcome(Budget::new()),
            "{line}"
        );
    }
}
