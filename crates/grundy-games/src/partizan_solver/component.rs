//! Whatever has a partizan value: a partizan game, an impartial one, or a sum of either.

use std::cell::RefCell;

use grundy_core::heaps::tables::Measure;
use grundy_core::moves::{Moves, find_move};
use grundy_core::values::canonical::{Nimbers, Value, Values};
use grundy_core::words::joined;
use grundy_core::{Basis, Budget, Convention, Error, Flow, Number, Position, Result, Side, refuse};

use super::game::Partizan;
use super::search::{self, Search};
use crate::impartial::solver::Solver as ImpartialSolver;
use crate::impartial::sum::{Sum, moves_in_each_part};
use crate::shapes::Shape;
use crate::shapes::sum::{self, SumShape, Summand, Typed};

/// The steps spent on looking for a typed move among the legal ones.
const STEPS_TO_CHECK: u64 = 200_000_000;

pub enum Component {
    Partizan(Box<dyn Partizan>, RefCell<Search>),
    Impartial(Box<ImpartialSolver>),
    Sum(SumShape<Component>),
}

impl Summand for Component {
    fn shape(&self) -> &dyn Shape {
        match self {
            Self::Partizan(game, _) => game.shape(),
            Self::Impartial(solver) => solver.shape(),
            Self::Sum(sum) => sum,
        }
    }
}

impl From<Box<dyn Partizan>> for Component {
    fn from(game: Box<dyn Partizan>) -> Self {
        Self::Partizan(game, RefCell::default())
    }
}

impl Component {
    /// A sum of impartial games stays impartial.
    pub fn sum(names: Vec<String>, typed: Vec<Typed>, games: Vec<Self>) -> Self {
        if !games.iter().all(|game| matches!(game, Self::Impartial(_))) {
            return Self::Sum(SumShape { names, typed, games });
        }
        let solver = |game| if let Self::Impartial(solver) = game { Some(*solver) } else { None };
        let games = games.into_iter().filter_map(solver).collect();
        Self::Impartial(Box::new(ImpartialSolver::new(Box::new(Sum(SumShape {
            names,
            typed,
            games,
        })))))
    }

    pub fn rule(&self) -> String {
        match self {
            Self::Partizan(game, _) => joined(Side::BOTH.map(|side| game.rule(side)), " "),
            Self::Impartial(solver) => solver.game.rule(),
            Self::Sum(sum) => sum.rule(Self::rule),
        }
    }

    pub fn moves(&self, from: &[Number], side: Side, moves: &mut Moves) -> Flow {
        match self {
            Self::Partizan(game, _) => game.moves(from, side, moves),
            Self::Impartial(solver) => solver.game.moves(from, moves),
            Self::Sum(sum) => moves_in_each_part(sum, from, moves, |_, own, part, moves| {
                own.moves(part, side, moves)
            }),
        }
    }

    pub fn simplify(&self, position: &mut Position) {
        match self {
            Self::Partizan(game, _) => game.simplify(position),
            Self::Impartial(solver) => solver.game.simplify(position),
            Self::Sum(sum) => sum.change_parts(position, Self::simplify),
        }
    }

    /// Refuses an illegal move, with the rule that it breaks.
    pub fn check_move(
        &self,
        from: &[Number],
        to: &[Number],
        side: Side,
        budget: &Budget,
    ) -> Result<()> {
        let is_open_to = |side| {
            let found = budget.attempt(STEPS_TO_CHECK, |budget| {
                find_move(budget, |own| Ok(own == to), |all| self.moves(from, side, all))
            })?;
            let too_many =
                || Error::out_of_reach("there are too many moves to look for this one among them");
            found.map(|found| found.is_some()).ok_or_else(too_many)
        };
        match self {
            Self::Partizan(..) if is_open_to(side)? => Ok(()),
            Self::Partizan(game, _) if is_open_to(side.other())? => {
                refuse!("that is a move for {}, not for {side}. {}", side.other(), game.rule(side))
            }
            Self::Partizan(game, _) => refuse!("no move does that. {}", game.rule(side)),
            Self::Impartial(solver) => solver.check_move(from, to, budget),
            Self::Sum(sum) => match sum::changed_part(from, to) {
                Some((index, old, new)) => sum.games[index].check_move(old, new, side, budget),
                None => refuse!("a move changes exactly one of the games"),
            },
        }
    }

    /// Refuses a misère search that one partizan part alone makes hopeless.
    pub fn foresee_misere(&self, position: &[Number], budget: &Budget) -> Result<()> {
        match self {
            Self::Partizan(game, _) => {
                search::each_part(&**game, position, &mut Vec::new(), |part| {
                    search::foresee(&**game, part, Convention::Misere, budget)
                })
            }
            Self::Impartial(_) => Ok(()),
            Self::Sum(sum) => {
                sum.split(position).try_for_each(|(own, part)| own.foresee_misere(part, budget))
            }
        }
    }

    /// The values of the parts that `part_names` names.
    pub fn part_values(
        &self,
        position: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Vec<Value>> {
        match self {
            Self::Partizan(game, search) => {
                search.borrow_mut().values(&**game, position, values, budget)
            }
            Self::Impartial(solver) => {
                Ok(vec![values.nimber(solver.nim_value(position, budget)?, budget)?])
            }
            Self::Sum(sum) => {
                sum.split(position).map(|(own, part)| own.value(part, values, budget)).collect()
            }
        }
    }

    /// What the values given so far for this position rest on.
    pub fn basis(&self, position: &[Number]) -> Basis {
        match self {
            Self::Partizan(_, search) => search.borrow().basis.clone(),
            Self::Impartial(solver) => solver.basis(position, Measure::NimValue),
            Self::Sum(sum) => sum.split(position).map(|(own, part)| own.basis(part)).collect(),
        }
    }

    pub fn part_names(&self, position: &[Number]) -> Vec<String> {
        match self {
            Self::Partizan(game, _) => game.part_names(position),
            Self::Impartial(_) => Vec::new(),
            Self::Sum(sum) => {
                (0..sum.games.len()).map(|at| format!("game {}", sum::letter(at))).collect()
            }
        }
    }

    pub fn value(
        &self,
        position: &[Number],
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Value> {
        let parts = self.part_values(position, values, budget)?;
        values.total(parts, budget)
    }

    /// The moves to positions that `side` likes at least as well as `goal`. The store is borrowed
    /// only between moves, so whoever receives them may use it too.
    pub fn moves_reaching(
        &self,
        from: &[Number],
        side: Side,
        goal: Value,
        store: &RefCell<Values>,
        moves: &mut Moves,
    ) -> Flow {
        let budget = moves.budget;
        if let Self::Sum(sum) = self {
            let parts = self.part_values(from, &mut store.borrow_mut(), budget)?;
            return moves_in_each_part(sum, from, moves, |index, own, part, moves| {
                let others = [&parts[..index], &parts[index + 1..]].concat();
                let others = store.borrow_mut().total(others, budget)?;
                let goal = store.borrow_mut().difference(goal, others, budget)?;
                own.moves_reaching(part, side, goal, store, moves)
            });
        }
        if let Self::Impartial(solver) = self {
            // A heap may have too many moves to try, and many goals leave one nimber or none.
            let nimbers = store.borrow().nimbers_reaching(side, goal);
            match nimbers {
                Nimbers::None => return Ok(()),
                Nimbers::Only(star) => return solver.moves_to_value(from, star, moves),
                Nimbers::Unknown => {}
            }
        }
        let promising = match self {
            Self::Partizan(game, _) => {
                game.promising_moves(from, side, goal, &mut store.borrow_mut(), budget)?
            }
            _ => None,
        };
        let reaches = |to: &[Number]| {
            let values = &mut store.borrow_mut();
            let value = self.value(to, values, budget)?;
            values.is_as_good(side, value, goal, budget)
        };
        moves.only(reaches, |tried| match promising {
            Some(promising) => promising.iter().try_for_each(|to| tried.to(to)),
            None => self.moves(from, side, tried),
        })
    }
}
