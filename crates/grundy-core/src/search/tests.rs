//! The solvers against their oracles, on games drawn at random.

use fastrand::Rng;

use super::{PartizanSolver, Solver};
use crate::game::{Either, Impartial, Moves, Partizan, Theory};
use crate::heaps::tables::Measure;
use crate::testing::{Oracle, PartizanOracle};
use crate::values::canonical::Values;
use crate::{Basis, Budget, Convention, Error, ErrorKind, Flow, Number, Outcome, Result, Side};

/// For each position, its options, each a sum.
#[derive(Clone)]
struct Listed {
    options: Vec<Vec<Vec<u32>>>,
    always_ends: bool,
}

impl Listed {
    /// The parts of an option add up to less than the position.
    fn random(positions: u32, most_parts: usize, rng: &mut Rng) -> Self {
        let mut option = |from: u32| {
            let (mut rest, count) =
                (from - 1, rng.usize(..=most_parts).max(usize::from(most_parts == 1)));
            Vec::from_iter((0..count).map(|_| {
                let part = rng.u32(..=rest);
                rest -= part;
                part
            }))
        };
        let counts = (0..positions).map(|from| if from == 0 { 0 } else { (from * 7 + 3) % 5 });
        let options =
            (0..).zip(counts).map(|(from, count)| (0..count).map(|_| option(from)).collect());
        Self { options: options.collect(), always_ends: true }
    }

    fn loopy(positions: u32, rng: &mut Rng) -> Self {
        let mut options = || (0..rng.u8(..3)).map(|_| vec![rng.u32(..positions)]).collect();
        Self { options: (0..positions).map(|_| options()).collect(), always_ends: false }
    }
}

impl Impartial for Listed {
    type Position = u32;

    fn moves(&self, from: &u32, moves: &mut impl Moves<u32>) -> Flow {
        self.options[*from as usize].iter().try_for_each(|parts| moves.to_sum(parts))
    }

    fn always_ends(&self) -> bool {
        self.always_ends
    }
}

struct TwoLists([Listed; 2]);

impl Partizan for TwoLists {
    type Position = u32;

    fn moves(&self, from: &u32, side: Side, moves: &mut impl Moves<u32>) -> Flow {
        self.0[side as usize].moves(from, moves)
    }
}

struct Nim;

impl Impartial for Nim {
    type Position = Number;

    fn moves(&self, &heap: &Number, moves: &mut impl Moves<Number>) -> Flow {
        (0..heap).rev().try_for_each(|left| moves.to(&left))
    }
}

/// Bouton's theorem; or, with a limit, the same as a conjecture about the heaps above it.
#[derive(Default)]
struct Bouton {
    unproved_above: Option<Number>,
}

impl Theory<Nim> for Bouton {
    fn basis(&self, _: &Nim, _: &Number, _: Measure) -> Basis {
        Basis::theorem("Bouton's theorem")
    }

    fn conjecture(&self, _: &Nim, &heap: &Number, _: Measure) -> Option<Basis> {
        self.unproved_above.filter(|&limit| heap > limit).map(|_| Basis::conjecture(5, "coins"))
    }

    fn assume_conjectures(&mut self) {
        self.unproved_above = None;
    }

    fn nim_value(&mut self, _: &Nim, &heap: &Number, _: &Budget) -> Result<Option<Number>> {
        Ok(self.unproved_above.is_none_or(|limit| heap <= limit).then_some(heap))
    }

    fn nim_heaps(&mut self, _: &Nim, &heap: &Number, _: &Budget) -> Result<Option<Vec<Number>>> {
        Ok(self.unproved_above.is_none().then(|| vec![heap]))
    }
}

#[test]
fn random_games_and_their_sums_agree_with_plain_search() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let mut solver = Solver::new(Listed::random(13, 1 + round % 3, &mut rng));
        let mut oracle = Oracle::of(&solver);
        oracle.check(&mut solver, &[12]);
        assert!(oracle.check_all_below(&mut solver, &[8, rng.u32(..8)]) > 1);
    }
}

#[test]
fn a_sum_of_two_games_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..20 {
        let listed = Solver::new(Listed::random(9, 2, &mut rng));
        let mut solver = listed.plus(Solver::with_theory(Nim, Bouton::default()));
        let sum = [Either::Second(1), Either::First(8), Either::Second(3)];
        assert!(Oracle::of(&solver).check_all_below(&mut solver, &sum) > 8);
    }
}

#[test]
fn games_deeper_than_the_call_stack_agree_with_a_table() {
    let mut rng = Rng::with_seed(3);
    let near =
        |from: u32| (0..from.min(3)).map(|_| vec![from - 1 - rng.u32(..from.min(6))]).collect();
    let game = Listed { options: (0..5000).map(near).collect(), always_ends: true };
    let (mut solver, budget) = (Solver::new(game), &Budget::new());
    let mut oracle = Oracle::of(&solver);
    (0..5000).for_each(|from| _ = oracle.truth(&[from], budget).unwrap());
    (0..5000).rev().step_by(7).for_each(|from| oracle.check(&mut solver, &[from]));
}

#[test]
#[should_panic(expected = "outcome of")]
fn the_oracle_finds_a_false_theory() {
    struct Parity;
    impl Theory<Nim> for Parity {
        fn basis(&self, _: &Nim, _: &Number, _: Measure) -> Basis {
            Basis::Search
        }
        fn nim_value(&mut self, _: &Nim, heap: &Number, _: &Budget) -> Result<Option<Number>> {
            Ok(Some(heap % 2))
        }
    }
    let mut solver = Solver::with_theory(Nim, Parity);
    Oracle::of(&solver).check(&mut solver, &[2]);
}

/// The outcomes of all pairs, by repeating the two rules until nothing changes.
fn by_fixed_point(game: &Listed, convention: Convention) -> Vec<Vec<Outcome>> {
    let size = game.options.len();
    let mut table = vec![vec![Outcome::D; size]; size];
    for (x, y) in (0..size.pow(4)).map(|step| (step / size % size, step % size)) {
        let in_x = game.options[x].iter().map(|to| table[to[0] as usize][y]);
        let options =
            Vec::from_iter(in_x.chain(game.options[y].iter().map(|to| table[x][to[0] as usize])));
        if options.is_empty() {
            table[x][y] = Outcome::won_if(convention == Convention::Misere);
        } else if options.contains(&Outcome::P) || !options.contains(&Outcome::D) {
            table[x][y] = Outcome::won_if(options.contains(&Outcome::P));
        }
    }
    table
}

#[test]
fn loopy_sums_agree_with_the_fixed_point_and_the_first_winning_move_ends_the_game() {
    let (mut rng, budget, mut draws) = (Rng::with_seed(4), &Budget::new(), 0);
    for convention in [Convention::Normal, Convention::Misere].repeat(40) {
        let game = Listed::loopy(6, &mut rng);
        let (table, mut solver) = (by_fixed_point(&game, convention), Solver::new(game.clone()));
        for (x, y) in (0..36).map(|pair| (pair / 6, pair % 6)) {
            let mut sum = vec![x, y];
            assert_eq!(solver.outcome(&sum, convention, budget), Ok(table[x as usize][y as usize]));
            draws += usize::from(table[x as usize][y as usize] == Outcome::D);
            for turn in 0.. {
                assert!(turn < 36);
                let winning = solver.winning_moves(&sum, convention, budget).unwrap();
                let Some(first) = winning.first() else { break };
                sum = first.apply(&sum);
                let replies =
                    |at: usize| game.options[sum[at] as usize].iter().map(move |to| (at, to[0]));
                let Some((at, to)) = rng.choice(Vec::from_iter((0..2).flat_map(replies))) else {
                    break;
                };
                sum[at] = to;
            }
        }
    }
    assert!(draws > 100);
}

#[test]
fn a_game_that_repeats_without_saying_so_is_an_error() {
    let game = Listed { options: vec![vec![vec![1]], vec![vec![0]]], always_ends: true };
    let (mut solver, budget) = (Solver::new(game), &Budget::new());
    assert_eq!(solver.outcome(&[0], Convention::Normal, budget), Err(Error::repetition()));
    assert_eq!(solver.outcome(&[1], Convention::Misere, budget), Err(Error::repetition()));
}

#[test]
fn a_game_that_drops_errors_gets_right_answers_or_none() {
    struct Careless;
    impl Impartial for Careless {
        type Position = u32;
        fn moves(&self, heap: &u32, moves: &mut impl Moves<u32>) -> Flow {
            (1..=3).filter_map(|taken| heap.checked_sub(taken)).for_each(|to| _ = moves.to(&to));
            Ok(())
        }
    }
    let (mut solver, small) = (Solver::new(Careless), Budget::new().memory_limit(20_000));
    assert_eq!(solver.nim_value(&[10_002], &small).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(solver.nim_value(&[10_002], &Budget::new()), Ok(2));
    assert_eq!(solver.outcome(&[10_001], Convention::Misere, &Budget::new()), Ok(Outcome::P));
}

#[test]
fn a_conjecture_answers_only_if_it_is_allowed_and_search_fails() {
    let mut solver = Solver::with_theory(Nim, Bouton { unproved_above: Some(5) });
    let (budget, huge) = (&Budget::new().memory_limit(1 << 20), 10u128.pow(30));
    assert!(solver.nim_value(&[huge], budget).unwrap_err().is_limit());
    solver.allow_conjectures(true);
    assert_eq!(solver.nim_value(&[50], budget), Ok(50));
    assert!(!solver.basis(&[50], Measure::NimValue).is_conjecture());
    assert_eq!(solver.nim_value(&[huge], budget), Ok(huge));
    assert!(solver.basis(&[huge], Measure::NimValue).is_conjecture());
}

#[test]
fn random_partizan_games_and_their_sums_agree_with_plain_search() {
    let mut rng = Rng::with_seed(5);
    for round in 0..30 {
        let lists = [(); 2].map(|()| Listed::random(10, 1 + round % 3, &mut rng));
        let mut solver = PartizanSolver::new(TwoLists(lists));
        assert!(PartizanOracle::of(&solver).check_below(&mut solver, &[8, rng.u32(..6)], 30) > 1);
    }
}

#[test]
fn a_game_that_gives_its_negatives_agrees_with_plain_search() {
    /// Each side takes from its own end of a pair, or one from both.
    struct Mirrored;
    impl Partizan for Mirrored {
        type Position = (u8, u8);
        fn moves(&self, &(x, y): &(u8, u8), side: Side, moves: &mut impl Moves<(u8, u8)>) -> Flow {
            let (own, other) = if side == Side::Left { (x, y) } else { (y, x) };
            let options = [(2, 0), (1, 1), (0, 3)]
                .into_iter()
                .filter_map(|(a, b)| own.checked_sub(a).zip(other.checked_sub(b)));
            options
                .map(|(a, b)| if side == Side::Left { (a, b) } else { (b, a) })
                .try_for_each(|to| moves.to(&to))
        }
        fn negative(&self, &(x, y): &(u8, u8)) -> Option<(u8, u8)> {
            Some((y, x))
        }
    }
    let mut solver = PartizanSolver::new(Mirrored);
    assert!(PartizanOracle::of(&solver).check_below(&mut solver, &[(9, 11)], 100) > 20);
}

#[test]
fn a_partizan_solver_serves_one_store_of_values_after_another() {
    let mut rng = Rng::with_seed(6);
    let mut solver =
        PartizanSolver::new(TwoLists([(); 2].map(|()| Listed::random(14, 2, &mut rng))));
    let (mut first, mut second, budget) = (Values::default(), Values::default(), &Budget::new());
    second.nimber(7, budget).unwrap();
    let [a, b] = [&mut first, &mut second].map(|values| {
        let value = solver.value(&[13], values, budget).unwrap();
        values.text(value).text
    });
    assert_eq!(a, b);
}
