//! The truth about small positions, from the moves alone, for the tests to hold shortcuts to.

use std::collections::HashMap;

use grundy_core::moves::MoveList;
use grundy_core::values::canonical::Value;
use grundy_core::{Budget, Convention, Number, Position, Side};

use super::solver::Solver;
use crate::shapes::sum::Summand;

const CONVENTIONS: [Convention; 2] = [Convention::Normal, Convention::Misere];

#[derive(Clone, Copy)]
struct Truth {
    value: Value,
    /// By convention, and then by the side that starts.
    wins: [[bool; 2]; 2],
}

pub struct Oracle {
    pub solver: Solver,
    known: HashMap<Position, Truth>,
}

impl Oracle {
    pub fn new(solver: Solver) -> Self {
        Self { solver, known: HashMap::new() }
    }

    pub fn text(&mut self, position: &[Number]) -> String {
        let value = self.truth(position).value;
        self.solver.values.borrow().text(value).text
    }

    /// Holds the value, the outcomes and the winning moves of `root` to the truth, and those of
    /// some positions that can follow it.
    pub fn check(&mut self, root: &[Number], most: usize) {
        self.truth(root);
        let mut reached: Vec<Position> = self.known.keys().cloned().collect();
        reached.sort();
        let some = reached.iter().step_by(1 + reached.len() / most).map(|position| &position[..]);
        some.chain([root]).for_each(|position| self.check_one(position));
    }

    fn check_one(&self, from: &[Number]) {
        let (solver, budget, truth) = (&self.solver, &Budget::new(), self.known[from]);
        let at = solver.game.shape().print(from);
        assert_eq!(solver.value(from, budget), Ok(truth.value), "{at}");
        for (convention, side) in CONVENTIONS.into_iter().flat_map(|c| Side::BOTH.map(|s| (c, s))) {
            let wins = |truth: Truth, side: Side| truth.wins[convention as usize][side as usize];
            assert_eq!(
                solver.wins_first(from, side, convention, budget),
                Ok(wins(truth, side)),
                "{at}"
            );
            let mut expected = self.options(from, side);
            expected.retain(|to| !wins(self.known[to], side.other()));
            let found = MoveList::of(usize::MAX, budget, |to| {
                solver.winning_moves(from, side, convention, to)
            });
            let mut found = found.unwrap().moves;
            [&mut found, &mut expected].iter_mut().for_each(|moves| moves.sort());
            assert_eq!(found, expected, "{at}: {side}, {convention:?}");
        }
    }

    fn options(&self, from: &[Number], side: Side) -> Vec<Position> {
        let all =
            MoveList::of(usize::MAX, &Budget::new(), |to| self.solver.game.moves(from, side, to));
        all.unwrap().moves
    }

    fn truth(&mut self, from: &[Number]) -> Truth {
        if let Some(&truth) = self.known.get(from) {
            return truth;
        }
        let options = Side::BOTH
            .map(|side| Vec::from_iter(self.options(from, side).iter().map(|to| self.truth(to))));
        let wins = CONVENTIONS.map(|convention| {
            Side::BOTH.map(|side| match &options[side as usize][..] {
                [] => convention == Convention::Misere,
                options => {
                    options.iter().any(|to| !to.wins[convention as usize][side.other() as usize])
                }
            })
        });
        let [left, right] =
            options.map(|options| Vec::from_iter(options.iter().map(|to| to.value)));
        let value = self.solver.values.get_mut().game(&left, &right, &Budget::new()).unwrap();
        *self.known.entry(from.to_vec()).or_insert(Truth { value, wins })
    }
}
