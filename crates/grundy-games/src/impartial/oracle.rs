//! The plainest search there is, to which the tests hold every shortcut. It uses a game's moves
//! and its endings, and nothing else.

use std::collections::{BTreeSet, HashMap};

use grundy_core::moves::{MoveList, Moves};
use grundy_core::{Budget, Convention, Number, Outcome, Position, Result, completed};

use super::game::Impartial;
use super::solver::Solver;

#[derive(Clone, Copy)]
pub struct Truth {
    pub nim_value: Number,
    /// In normal and in misère play.
    pub outcomes: [Outcome; 2],
}

pub struct Oracle<'a> {
    game: &'a dyn Impartial,
    pub known: HashMap<Position, Truth>,
}

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

impl<'a> Oracle<'a> {
    pub fn new(game: &'a dyn Impartial) -> Self {
        Self { game, known: HashMap::new() }
    }

    pub fn options(&self, from: &[Number], budget: &Budget) -> Result<BTreeSet<Position>> {
        let mut options = BTreeSet::new();
        completed(self.game.moves(
            from,
            &mut Moves::new(budget, &mut |to| {
                options.insert(to.to_vec());
                Ok(())
            }),
        ))?;
        Ok(options)
    }

    pub fn truth(&mut self, position: &[Number], budget: &Budget) -> Result<Truth> {
        if let Some(&truth) = self.known.get(position) {
            return Ok(truth);
        }
        let options = self.options(position, budget)?;
        let below = options.iter().map(|to| self.truth(to, budget)).collect::<Result<Vec<_>>>()?;
        let nim_value = (0..).find(|&g| below.iter().all(|truth| truth.nim_value != g)).unwrap();
        let outcomes = CONVENTIONS.map(|convention| match below.is_empty() {
            true => self.game.decree(position, convention),
            false => {
                Outcome::won_if(below.iter().any(|t| t.outcomes[convention as usize] == Outcome::P))
            }
        });
        self.known.insert(position.to_vec(), Truth { nim_value, outcomes });
        Ok(Truth { nim_value, outcomes })
    }

    /// Holds all that the solver says of one position to plain search.
    pub fn check(&mut self, solver: &Solver, position: &[Number], name: &str) {
        let budget = &Budget::new();
        let at = format!("{name} {}", self.game.shape().print(position));
        let truth = self.truth(position, budget).unwrap();
        let options = self.options(position, budget).unwrap();
        let those = |wanted: &dyn Fn(Truth) -> bool| -> BTreeSet<Position> {
            options.iter().filter(|to| wanted(self.known[*to])).cloned().collect()
        };
        let listed = |list: Result<MoveList>| BTreeSet::from_iter(list.unwrap().moves);
        let has_values = solver.has_nim_values(Convention::Normal);
        for &convention in &CONVENTIONS[..if has_values { 2 } else { 1 }] {
            let index = convention as usize;
            let outcome = solver.outcome(position, convention, budget);
            assert_eq!(outcome, Ok(truth.outcomes[index]), "{convention:?} outcome of {at}");
            let winning = MoveList::of(usize::MAX, budget, |to| {
                solver.winning_moves(position, convention, to)
            });
            let expected = those(&|to| to.outcomes[index] == Outcome::P);
            assert_eq!(listed(winning), expected, "{convention:?} winning moves of {at}");
        }
        if has_values {
            assert_eq!(solver.nim_value(position, budget), Ok(truth.nim_value), "value of {at}");
            let reached = options.iter().map(|to| self.known[to].nim_value).max().unwrap_or(0);
            for value in 0..=reached + 2 {
                let found = MoveList::of(usize::MAX, budget, |to| {
                    solver.moves_to_value(position, value, to)
                });
                assert_eq!(listed(found), those(&|to| to.nim_value == value), "{at} to {value}");
            }
        }
    }
}
