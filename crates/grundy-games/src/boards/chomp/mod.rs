//! Chomp: bite a corner off a chocolate bar, and leave the poison to the other player.

mod partitions;
mod shape;

use grundy_core::{BudgetedVec, Error};
use grundy_exact::rational::{self, Rational, Total, ratio, sum_by_halves};

use crate::erased::{AnyImpartial, RandomGame, RandomPlay};
use crate::prelude::*;
use crate::teaching::nim::BOUTON;
use partitions::SubBoards;
use shape::{Bar, bite_between, bitten};

static CHOMP: Family = Family {
    name: "chomp",
    title: "Chomp",
    summary: "Bite a corner off a chocolate bar whose first square is poison",
    notation: "chomp[:poison=last] ROW...",
    parameters: &[
        ("ROW", "the length of each row, none longer than the one before; or a size, `3x4`"),
        ("poison", "`any` (the default) or `last`: when a random player may bite the poison"),
    ],
    rules: "A bite at a square removes it and all squares below it and to its right. The top left \
            square is poison, and whoever bites it loses. `solve` and `play` never bite it, so a \
            player who is left with it alone has no move. In `random` every square is equally \
            likely, the poison too, and biting it counts as a move; Chomp joins no random sum.",
    method: "A table over all the boards inside the given one: 12x12 in about a second, and a few \
             thousand boards for `random`. One row, an L and the outcome of two rows have formulas \
             at any size.",
    source: "Gale (1974). Random play is from Devlin and Trifonova, arXiv 2401.16670; that the \
             poison may be bitten at any time is our reading, and no value was compared with print.",
    limits: &[
        ("10,000 rows in a size such as `3x4`", Past::BadInput),
        ("65,535 squares in random play", Past::OutOfReach),
    ],
    findings: &[
        Finding {
            paper: "Devlin and Trifonova, arXiv 2401.16670",
            commands: &["random chomp 3 2", "random chomp 2"],
            shows: "At random, the first player's chance is `13/30`. On a bar of two squares it \
                    is `1/2`; it would be 1 if the poison were bitten only as a last resort.",
            standing: Standing::OurReading,
        },
        Finding {
            paper: "Gale (1974); Brouwer and others (2005)",
            commands: &["solve chomp 3 3 3"],
            shows: "The winning bite leaves `3 1 1`. The results on three rows are not \
                    reproduced.",
            standing: Standing::NotCompared,
        },
    ],
    verbs: Verb::TABULATED,
    opening: "chomp <Squares in each row=5 5 5 5>",
    study: "... --to 9,9",
    examples: &["solve chomp 3 3 3", "random chomp 4 4 4", "random chomp:poison=last 3 2"],
    ..Family::with(build)
};
register!(CHOMP);

/// A nim value is below the number of squares, and a table holds it in 16 bits.
const MOST_SQUARES: Number = u16::MAX as Number;

fn build(spec: &mut Spec) -> Result<Game> {
    let poison_last = match spec.key("poison").map(|word| word.to_lowercase()).as_deref() {
        None | Some("any") => false,
        Some("last") => true,
        Some(other) => refuse!("poison is {}; it may be any or last", words::quoted(other)),
    };
    let game = AnyImpartial::self_taught(Chomp, ChompTheory::default());
    Ok(game.with_random_play(RandomBites { poison_last }).into())
}

/// Chomp, in which the poison is never bitten. A position is the length of each row: the first is
/// at least 1, and none is longer than the one before.
#[derive(Clone, Copy, Debug)]
pub struct Chomp;

impl Chomp {
    /// A solver that has formulas for an L and for two rows, and tabulates other boards.
    pub fn solver() -> Solver<Self, ChompTheory> {
        Solver::with_theory(Self, ChompTheory::default())
    }
}

/// The formulas for [`Chomp`], and for each convention a table of the last large board.
#[derive(Debug, Default)]
pub struct ChompTheory([SubBoardValues; 2]);

#[derive(Debug, Default)]
struct SubBoardValues {
    boards: SubBoards,
    values: BudgetedVec<u16>,
}

impl SubBoardValues {
    /// The misère value is the mex as well, but is 1 where there is no move.
    fn new(rows: &[Number], convention: Convention, budget: &Budget) -> Result<Self> {
        let boards = SubBoards::inside(rows, size_of::<u16>(), budget)?;
        let mut values = BudgetedVec::filled(
            u16::from(convention == Convention::Misere),
            boards.count(),
            budget,
        )?;
        let (cells, mut seen) = (&mut values[..], vec![false; squares(rows) as usize + 2]);
        boards.each(budget, |board, bites| {
            if !bites.is_empty() {
                let seen = &mut seen[..];
                seen[..bites.len() + 2].fill(false);
                bites.iter().for_each(|&left| seen[usize::from(cells[left])] = true);
                cells[board] = seen.iter().take_while(|&&seen| seen).count() as u16;
            }
            Ok(())
        })?;
        Ok(Self { boards, values })
    }
}

fn squares(rows: &[Number]) -> Number {
    rows.iter().fold(0, |sum, &length| sum.saturating_add(length))
}

fn filled(rows: &[Number]) -> &[Number] {
    &rows[..rows.partition_point(|&length| length > 0)]
}

/// The two arms of an L, which are Nim heaps.
fn arms(rows: &[Number]) -> Option<[Number; 2]> {
    rows.get(1)
        .is_none_or(|&second| second <= 1)
        .then(|| [rows[0] - 1, filled(rows).len() as Number - 1])
}

impl ChompTheory {
    fn look_up(
        &mut self,
        rows: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        let table = &mut self.0[convention as usize];
        if table.boards.number(rows).is_none() && squares(rows) <= MOST_SQUARES {
            *table = SubBoardValues::new(rows, convention, budget)?;
        }
        Ok(table.boards.number(rows).map(|number| table.values[number].into()))
    }
}

impl Impartial for Chomp {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        let mut to = from.clone();
        for row in (0..from.len()).rev() {
            to[row..].copy_from_slice(&from[row..]);
            for column in (Number::from(row == 0)..from[row]).rev() {
                to[row..]
                    .iter_mut()
                    .take_while(|length| **length > column)
                    .for_each(|length| *length = column);
                moves.to(&to)?;
            }
        }
        Ok(())
    }

    fn canonical(&self, position: &mut Position) {
        position.truncate(filled(position).len());
    }
}

impl Theory<Chomp> for ChompTheory {
    fn basis(&self, _: &Chomp, rows: &Position, measure: Measure) -> Basis {
        let by_rows = filled(rows).len() == 2 && measure == Measure::Outcome(Convention::Normal);
        match arms(rows) {
            Some(_) => BOUTON,
            None => Basis::theorem_if(by_rows, "Gale's rule for two rows of Chomp"),
        }
    }

    fn nim_value(&mut self, _: &Chomp, rows: &Position, budget: &Budget) -> Result<Option<Number>> {
        match arms(rows) {
            Some([across, down]) => Ok(Some(across ^ down)),
            None => self.look_up(rows, Convention::Normal, budget),
        }
    }

    fn outcome(
        &mut self,
        _: &Chomp,
        rows: &Position,
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        Ok(match (convention, filled(rows)) {
            (Convention::Normal, [first, second]) => Some(Outcome::won_if(*first != second + 1)),
            (Convention::Misere, _) if arms(rows).is_none() => {
                self.look_up(rows, convention, budget)?.map(|value| Outcome::won_if(value != 0))
            }
            _ => None,
        })
    }

    fn moves_to_value(
        &mut self,
        _: &Chomp,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        let Some([across, down]) = arms(from) else { return Ok(false) };
        if value ^ down < across {
            moves.to(&bitten(from, 0, (value ^ down) + 1))?;
        }
        if value ^ across < down {
            moves.to(&bitten(from, (value ^ across) as usize + 1, 0))?;
        }
        Ok(true)
    }

    fn winning_moves(
        &mut self,
        _: &Chomp,
        from: &Position,
        convention: Convention,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        match (convention, filled(from)) {
            (Convention::Normal, [first, second]) if first == second => {
                moves.to(&bitten(from, 1, first - 1))?
            }
            (Convention::Normal, [first, second]) if *first > second + 1 => {
                moves.to(&bitten(from, 0, second + 1))?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn nim_heaps(&mut self, _: &Chomp, rows: &Position, _: &Budget) -> Result<Option<Vec<Number>>> {
        Ok(arms(rows).map(Vec::from))
    }

    /// Any rectangle at the corner has a binomial coefficient of boards inside it.
    fn search_size(&self, _: &Chomp, rows: &Position, _: Convention) -> SearchSize {
        let inside = |(height, &width): (usize, &Number)| {
            (1..=height + 1).take(64).map(|k| (width as f64 + k as f64) / k as f64).product()
        };
        let positions = rows.iter().enumerate().map(inside).fold(1.0, f64::max);
        SearchSize { positions, moves_each: rows[0] as f64 / 2.0 }
    }
}

impl Notation for Chomp {
    fn shape(&self) -> &dyn Shape {
        &Bar
    }
}

impl Teaching<Self, ChompTheory> for Chomp {
    fn as_rule(&self, _numbers: usize) -> Option<Arc<Rule>> {
        stated(
            "require p[0] > 0 and all(p[i - 1] >= p[i] for i in 1..len(p) - 1); \
             moves(*p) = [p[:i] + [min(a, row) for row in p[i:]] for i in range(len(p)) \
             for a in range(p[i])]",
        )
    }

    fn rule(&self) -> String {
        "Bite a square, and with it all squares below it and to its right. The square × is poison, \
         and may not be bitten."
            .into()
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        match bite_between(from, to) {
            Some((0, 0)) => refuse!("that square is the poison; bite another"),
            Some(_) => Ok(true),
            None => refuse!("no single bite leaves that; write an emptied row as 0"),
        }
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, ChompTheory>,
        rows: &[Number],
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Lesson>> {
        let (idea, reason) = match (convention, arms(rows), filled(rows)) {
            (Convention::Normal, Some([across, down]), _) => (
                "A bite shortens one arm of the L and leaves the other alone, so keep the arms equal.",
                match across == down {
                    true => "The arms of the L are equal, so the other player can copy every bite in the other arm.".into(),
                    false => format!(
                        "Beside the poison, the arms have {across} and {down} squares. The player to \
                         move makes them equal, and then copies every bite in the other arm."
                    ),
                },
            ),
            (Convention::Normal, None, &[first, second]) => (
                "With two rows, leave the top one exactly one square longer. Any bite spoils that, \
                 one more bite restores it, and the poison alone is such a board.",
                match first == second + 1 {
                    true => "The top row is one square longer. Any bite spoils that, and the other player restores it.".into(),
                    false => "The player to move can leave the top row one square longer, and restore that after every bite.".into(),
                },
            ),
            _ => return Ok(None),
        };
        Ok(Some(Lesson { idea: idea.into(), reason, ..Lesson::default() }))
    }
}

/// Random play, in which the poison may be bitten too.
struct RandomBites {
    /// Whether that is only so once it is the last square.
    poison_last: bool,
}

impl RandomPlay for RandomBites {
    fn joins_sums(&self) -> bool {
        false
    }

    fn random_game(&self, rows: &[Number], budget: &Budget) -> Result<Option<RandomGame>> {
        if squares(rows) > MOST_SQUARES {
            return Err(Error::out_of_reach(format!(
                "random Chomp has a limit of {MOST_SQUARES} squares"
            )));
        }
        let boards = SubBoards::inside(rows, 2 * size_of::<Rational>(), budget)?;
        let mut biases = BudgetedVec::filled(Rational::ZERO, 1, budget)?;
        boards.each(budget, |_, bites| {
            let (mut total, may_poison) = (Total::default(), !self.poison_last || bites.is_empty());
            bites.iter().try_for_each(|&left| total.add(&biases[left], budget))?;
            total.add(&Rational::from(-i8::from(may_poison)), budget)?;
            let bias = -total.over(bites.len() + usize::from(may_poison));
            let bytes = rational::heap_bytes(&bias);
            biases.push_owning(bias, bytes, budget)
        })?;
        // A square is bitten if it is chosen before the others in its rectangle with the poison.
        let mut length = Rational::ZERO;
        for (row, &columns) in (1..).zip(rows) {
            let chance =
                |column: u64| ratio(1, (row * column - u64::from(self.poison_last)).max(1));
            length += sum_by_halves((1, columns as u64 + 1), &chance, budget)?;
        }
        Ok(biases.pop().map(|bias| RandomGame { bias, length: Some(length) }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use grundy_report::value::{ToValue, Value};

    use super::*;
    use crate::testing::{assert_agrees_with_search, report, solve};

    type Known = HashMap<Position, [Rational; 2]>;

    /// The mover's chance and the mean length, straight from the rules.
    fn plain(rows: &[Number], poison_last: bool, known: &mut Known) -> [Rational; 2] {
        if rows[0] == 0 {
            return [Rational::ONE, Rational::ZERO];
        }
        if !known.contains_key(rows) {
            let cells =
                (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |column| (row, column)));
            let cells: Vec<_> = cells.skip(usize::from(poison_last && squares(rows) > 1)).collect();
            let mut mean = [Rational::ONE; 2];
            for &(row, column) in &cells {
                let [wins, length] = plain(&bitten(rows, row, column), poison_last, known);
                mean = [
                    &mean[0] - wins * ratio(1, cells.len()),
                    &mean[1] + length * ratio(1, cells.len()),
                ];
            }
            known.insert(rows.to_vec(), mean);
        }
        known[rows].clone()
    }

    #[test]
    fn random_play_agrees_with_the_rules_on_all_boards_within_5x5() {
        for (game, poison_last) in [("chomp", false), ("chomp:poison=last", true)] {
            let mut known = Known::new();
            plain(&[5; 5], poison_last, &mut known);
            assert_eq!(known.len(), 251);
            for (rows, [wins, length]) in known {
                let chances = Value::list([&wins, &(Rational::ONE - &wins)]);
                let expected =
                    [("win_probabilities", chances), ("expected_length", length.to_value())];
                assert_eq!(
                    report(&format!("random {game} {}", Bar.print(&rows))).fields(),
                    &Value::object(expected)
                );
            }
        }
    }

    #[test]
    fn the_mover_never_has_the_better_chance_within_6x6() {
        let mut known = Known::new();
        plain(&[6; 6], false, &mut known);
        assert!(known.values().all(|[wins, _]| *wins <= ratio(1, 2u8)));
    }

    #[test]
    fn two_random_rows_follow_their_formula() {
        let constants = [(0, 0, 1u8), (1, -1, 1), (2, -2, 1), (17, -19, 6), (161, -203, 45)];
        let mut known = Known::new();
        for (k, (a, b, bottom)) in (0..).zip(constants) {
            for (n, s) in (k.max(1)..=30).map(|n| (n, n + k)).filter(|&(_, s)| s > 2) {
                let wins = ratio(1, 2u8)
                    - ratio(n as i32 * a + b, Number::from(bottom) * s * (s - 1) * (s - 2));
                assert_eq!(plain(&[n, k], false, &mut known)[0], wins);
            }
        }
    }

    #[test]
    fn the_formulas_and_the_table_agree_with_search() {
        assert_agrees_with_search("chomp", &[30, 30]);
        assert_agrees_with_search("chomp", &[5, 5, 5, 5]);
    }

    #[test]
    fn eight_rows_of_ten_have_two_winning_bites() {
        assert_eq!(solve("chomp 8x10").winning_moves().unwrap().len(), 2);
    }

    #[test]
    fn two_huge_rows_have_an_outcome_but_no_value() {
        let solution = solve("chomp 10^20 10^20");
        assert_eq!((solution.winning_moves().unwrap().len(), solution.nim_value()), (1, None));
    }
}
