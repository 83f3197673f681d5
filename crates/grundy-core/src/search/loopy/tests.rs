//! Generalised nim values and remoteness, against solving whole sums backwards.

use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::game::Moves;
use crate::{Convention, Outcome};

const VERTICES: u32 = 7;

/// Tokens on a digraph. Past its vertices come the Nim heaps, of which `VERTICES` is the empty one.
#[derive(Clone, Debug)]
struct Tokens(Vec<Vec<Vec<u32>>>);

impl Tokens {
    /// The last vertex may split into two others, and no move leads to it.
    fn random(rng: &mut Rng) -> Self {
        let mut options = |from: u32| {
            let option = |rng: &mut Rng| {
                let parts = if from == VERTICES - 1 { rng.usize(..3) } else { 1 };
                // Moves that go down make for larger finite values.
                let below = if rng.u8(..4) == 0 { VERTICES - 1 } else { from.max(1) };
                Vec::from_iter((0..parts).map(|_| rng.u32(..below)))
            };
            Vec::from_iter((0..rng.u32(..=from.min(4))).map(|_| option(rng)))
        };
        Self((0..VERTICES).map(&mut options).collect())
    }

    fn options_of(&self, from: u32) -> Vec<Vec<u32>> {
        let heaps = || (VERTICES..from).map(|to| vec![to]).collect();
        self.0.get(from as usize).cloned().unwrap_or_else(heaps)
    }

    fn options(&self, sum: &[u32]) -> Vec<Vec<u32>> {
        let in_part = |at: usize| {
            let after = move |leaves: Vec<u32>| [&sum[..at], &leaves, &sum[at + 1..]].concat();
            self.options_of(sum[at]).into_iter().map(after)
        };
        (0..sum.len()).flat_map(in_part).collect()
    }

    /// The outcome and remoteness of all that `root` leads to, but for draws, in rounds.
    fn backwards(&self, root: &[u32], play: Convention) -> HashMap<Vec<u32>, (Outcome, u32)> {
        let (mut options, mut waiting) = (HashMap::new(), vec![root.to_vec()]);
        while let Some(sum) = waiting.pop() {
            options.entry(sum).or_insert_with_key(|sum| {
                waiting.extend(self.options(sum));
                self.options(sum)
            });
        }
        let mut known = HashMap::new();
        for round in 0.. {
            let open = options.iter().filter(|(sum, _)| !known.contains_key(*sum));
            let decided = Vec::from_iter(open.filter_map(|(sum, options)| {
                let is = |to, outcome| known.get(to).is_some_and(|own: &(_, _)| own.0 == outcome);
                let wins = options.iter().any(|to| is(to, Outcome::P))
                    || options.is_empty() && play == Convention::Misere;
                let is_decided = wins || options.iter().all(|to| is(to, Outcome::N));
                is_decided.then(|| (sum.clone(), (Outcome::won_if(wins), round)))
            }));
            if decided.is_empty() {
                break;
            }
            known.extend(decided);
        }
        known
    }
}

impl Impartial for Tokens {
    type Position = u32;

    fn moves(&self, &from: &u32, moves: &mut impl Moves<u32>) -> Flow {
        self.options_of(from).iter().try_for_each(|parts| moves.to_sum(parts))
    }

    fn always_ends(&self) -> bool {
        false
    }
}

#[test]
fn a_value_tells_who_wins_beside_each_nim_heap() {
    let (mut rng, budget, mut kinds) = (Rng::with_seed(1), &Budget::new(), [0; 3]);
    for _ in 0..150 {
        let game = Tokens::random(&mut rng);
        let mut solver = Solver::new(game.clone());
        for vertex in 0..VERTICES {
            let truth = game.backwards(&[vertex, VERTICES + 8], Convention::Normal);
            let beside = |outcome| {
                let has = |heap: &u32| truth.get(&vec![vertex, VERTICES + heap]).map(|own| own.0);
                Vec::from_iter((0..8).filter(|heap| has(heap) == Some(outcome)).map(Number::from))
            };
            let expected = match beside(Outcome::P)[..] {
                [heap] => Finite(heap),
                _ => Infinite(beside(Outcome::N)),
            };
            match &expected {
                Finite(2..) if solver.can_repeat(&[vertex], budget).unwrap() => kinds[0] += 1,
                Infinite(options) => kinds[1 + usize::from(options.len() > 1)] += 1,
                Finite(_) => {}
            }
            assert_eq!(solver.generalised_nim_value(&[vertex], budget), Ok(expected), "{game:?}");
        }
    }
    assert!(kinds.iter().all(|&count| count > 3), "{kinds:?}");
}

#[test]
fn sums_have_the_outcomes_moves_and_remoteness_of_the_whole() {
    let (mut rng, budget, mut draws) = (Rng::with_seed(2), &Budget::new(), 0);
    for play in [Convention::Normal, Convention::Normal, Convention::Misere].repeat(50) {
        let game = Tokens::random(&mut rng);
        let mut solver = Solver::new(game.clone());
        let mut sum = vec![rng.u32(3..VERTICES), rng.u32(..VERTICES), rng.u32(..VERTICES + 4)];
        let truth = game.backwards(&sum, play);
        let outcome = |sum: &Vec<u32>| truth.get(sum).map_or(Outcome::D, |own| own.0);
        for _ in 0..6 {
            assert_eq!(solver.outcome(&sum, play, budget), Ok(outcome(&sum)), "{game:?} {sum:?}");
            assert_eq!(solver.remoteness(&sum, play, budget), Ok(truth.get(&sum).map(|it| it.1)));
            let mut best = Vec::new();
            let mut keep = |at: usize, leaves: &[u32]| {
                best.push([&sum[..at], leaves, &sum[at + 1..]].concat());
                Ok(())
            };
            solver.visit_winning_moves(&sum, play, budget, &mut keep).unwrap();
            solver.visit_drawing_moves(&sum, play, budget, &mut keep).unwrap();
            let goal = if outcome(&sum) == Outcome::D { Outcome::D } else { Outcome::P };
            draws += usize::from(goal == Outcome::D);
            let mut expected = game.options(&sum);
            expected.retain(|to| outcome(to) == goal);
            expected.sort();
            best.sort();
            assert_eq!(best, expected, "{game:?} {sum:?}");
            sum = rng.choice(game.options(&sum)).unwrap_or(sum);
        }
    }
    assert!(draws > 50, "{draws}");
}

#[test]
fn the_first_winning_move_ends_the_game_even_if_each_comes_from_a_new_solver() {
    let (mut rng, budget) = (Rng::with_seed(3), &Budget::new());
    for _ in 0..60 {
        let game = Tokens::random(&mut rng);
        let mut won = game.backwards(&[VERTICES - 1, VERTICES - 2], Convention::Normal);
        won.retain(|_, own| own.0 == Outcome::N);
        let replies = |sum: &Vec<u32>| {
            let moves = Solver::new(game.clone()).winning_moves(sum, Convention::Normal, budget);
            (sum.clone(), game.options(&moves.unwrap()[0].apply(sum)))
        };
        // Whatever the loser tries, there must be no way round.
        let mut open: HashMap<_, _> = won.keys().map(replies).collect();
        while !open.is_empty() {
            let before = open.clone();
            open.retain(|_, replies| replies.iter().any(|to| before.contains_key(to)));
            assert!(open.len() < before.len(), "{game:?} {open:?}");
        }
    }
}
