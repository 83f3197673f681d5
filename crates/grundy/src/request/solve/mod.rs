//! `solve`: who wins, the value, every winning move, and why.

mod loopy;
mod outcomes;

use std::cell::RefCell;

use foldhash::HashSet;
use grundy_core::heaps::tables::Measure;
use grundy_core::{
    Basis, Budget, Convention, ErrorKind, Flow, Number, Outcome, Reservation, Result, Side, Stop,
    completed,
};
use grundy_games::erased::MoveSink;
use grundy_games::erased::{AnyGame, AnyImpartial};
use grundy_games::family::Verb;
use grundy_games::in_words::InWords;
use grundy_games::playable::Playable;
use grundy_games::shapes::Shape;
use grundy_games::standing;
use grundy_games::teaching::Lesson;
use grundy_report::report::Report;
use grundy_report::value::{ToValue, Value};
use grundy_report::words::{and_more, capitalised, excerpt, joined};

use super::subject::Subject;
use super::{Request, unused};
use loopy::Loopy;

/// A list of winning moves is cut at this length.
const MOST_MOVES: usize = 1000;

/// The text shows this many of them.
const MOVES_SHOWN: usize = 10;

/// The text of a winning move is held by the solution, by its fields, and by their JSON, whose
/// buffer may double as it grows.
const COPIES_OF_A_MOVE: usize = 4;

/// A lesson may have a label and a value for each number of a position.
const LESSON_BYTES_EACH: usize = 128;

/// The steps that an optional part of the answer may take, beyond a multiple of the outcome's.
const OPTIONAL_STEPS: u64 = 150_000_000;

/// A genus needs every follower, so it is sought only for a moment.
const STEPS_FOR_GENUS: u64 = 1 << 19;

/// Who wins a position, and how.
///
/// ```
/// let solution = grundy::Request::new(["nim", "3", "+", "take:3", "5"]).solve()?;
/// assert_eq!((solution.outcome(), solution.nim_value()), (grundy::Outcome::N, Some(2)));
/// println!("{}", solution.why().unwrap());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) outcome: Outcome,
    pub(super) nim_value: Option<Number>,
    pub(super) winning_moves: Option<WinningMoves>,
    pub(super) value: Option<String>,
    /// Left's winning moves and Right's, in a partizan game.
    pub(super) sides_moves: [Option<WinningMoves>; 2],
    pub(super) why: Option<String>,
    pub(super) basis: Basis,
    /// Whether nothing that was asked for is left out.
    pub(super) is_whole: bool,
    pub(super) report: Report,
}

impl Solution {
    /// Who wins with best play.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The nim value, if the game has one, and it was asked for and is in reach.
    pub fn nim_value(&self) -> Option<u128> {
        self.nim_value
    }

    /// The canonical form of a partizan position in normal play, such as `{2|-1/2}`.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// The position after each winning move, as it would be typed; `None` if out of reach, or if
    /// the game is partizan.
    pub fn winning_moves(&self) -> Option<&[String]> {
        self.winning_moves.as_ref().map(|moves| &moves.positions[..])
    }

    /// The same for one side of a partizan game, when it moves first.
    pub fn winning_moves_of(&self, side: Side) -> Option<&[String]> {
        self.sides_moves[side as usize].as_ref().map(|moves| &moves.positions[..])
    }

    /// Whether the lists of winning moves have them all. A list is cut at 1000, and with
    /// [`outcomes`](Request::outcomes) after the first.
    pub fn winning_moves_complete(&self) -> bool {
        self.report.fields().get("winning_moves_complete") == Some(&Value::Bool(true))
    }

    /// The reason for the outcome, in a sentence or two.
    pub fn why(&self) -> Option<&str> {
        self.why.as_deref()
    }

    /// What the outcome, the value and the winning moves rest on: the weakest of them.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// All the fields, and the text for people.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

/// Runs the parts of an answer that are left out when they are out of reach.
pub(crate) struct Optional<'a> {
    budget: &'a Budget,
    steps: u64,
    outcome_steps: u64,
    /// Whether a walk ends at the first winning move.
    wants_one_move: bool,
    /// The memory of the moves listed so far.
    claims: RefCell<Vec<Reservation>>,
}

impl<'a> Optional<'a> {
    /// To be made once the outcome is known, as a costly outcome earns more effort for the rest.
    pub fn after_outcome(budget: &'a Budget) -> Self {
        Self {
            budget,
            steps: budget.steps_spent().saturating_mul(16).saturating_add(OPTIONAL_STEPS),
            outcome_steps: budget.steps_spent(),
            wants_one_move: false,
            claims: RefCell::default(),
        }
    }

    fn one_move(self) -> Self {
        Self { wants_one_move: true, ..self }
    }

    pub fn run<T>(&self, work: impl FnOnce(&Budget) -> Result<T>) -> Result<Option<T>> {
        match self.budget.attempt(self.steps, work) {
            // The outcome stands, even if the time runs out afterwards.
            Err(error) if error.is_too_deep() => Ok(None),
            result => result,
        }
    }

    /// As many of the moves as are in reach, or `None` if not one is.
    pub fn moves(
        &self,
        shape: &dyn Shape,
        from: &[Number],
        generate: impl FnOnce(&mut MoveSink) -> Flow,
    ) -> Result<Option<WinningMoves>> {
        let (mut positions, mut said, mut seen) = (Vec::new(), Vec::new(), HashSet::default());
        let (mut claim, mut bytes) = (Reservation::default(), 0);
        let complete = self.run(|budget| {
            completed(generate(&mut MoveSink::new(budget, &mut |to| {
                let text = shape.print(to);
                if seen.contains(&text) {
                    return Ok(());
                }
                if positions.len() == MOST_MOVES {
                    return Err(Stop::Enough);
                }
                bytes += COPIES_OF_A_MOVE * text.len();
                // Half of the memory is left for the rest of the answer.
                budget.refuse_if_hopeless("the list of winning moves", 0.0, bytes as f64)?;
                claim.resize(bytes, budget)?;
                said.extend((said.len() < MOVES_SHOWN).then(|| shape.say_move(from, to)));
                positions.push(text.clone());
                seen.insert(text);
                if self.wants_one_move { Err(Stop::Enough) } else { Ok(()) }
            })))
        })?;
        self.claims.borrow_mut().push(claim);
        let complete = complete == Some(true);
        Ok((complete || !positions.is_empty()).then_some(WinningMoves {
            positions,
            complete,
            said,
        }))
    }

    /// The lesson of a position, if it is in reach.
    pub fn lesson(
        &self,
        position: &[Number],
        work: impl FnOnce(&Budget) -> Result<Lesson>,
    ) -> Result<Option<Lesson>> {
        self.run(|budget| {
            let _claim = budget.reserve(LESSON_BYTES_EACH * position.len())?;
            work(budget)
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct WinningMoves {
    pub positions: Vec<String>,
    pub complete: bool,
    /// The first few moves in words.
    said: Vec<Option<String>>,
}

impl WinningMoves {
    /// Rows for the text, of which the first has `label`.
    pub fn rows(moves: Option<&Self>, label: &str) -> Vec<Vec<String>> {
        let Some(Self { positions, complete, said }) = moves else {
            return vec![vec![format!("{label}s"), "out of reach at this size".into()]];
        };
        let mut lines: Vec<String> = positions
            .iter()
            .zip(said)
            .map(|(to, said)| said.as_ref().map_or(to.clone(), |said| format!("{to}  ({said})")))
            .collect();
        match (positions.len() - lines.len(), complete) {
            (0, true) if lines.is_empty() => lines.push("none".into()),
            (0, true) => {}
            (0, false) => lines.push("and perhaps more, which are out of reach".into()),
            (more, true) => lines.push(and_more(more)),
            (more, false) => {
                lines.push(format!("and {more} more in --json, where the list is cut"))
            }
        }
        let mut label = format!("{label}{}", if positions.len() == 1 { "" } else { "s" });
        lines.into_iter().map(|line| vec![std::mem::take(&mut label), line]).collect()
    }
}

/// `None` if work that had the whole budget went too deep, while there is time for the rest.
pub(crate) fn unless_too_deep<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.is_too_deep() && error.kind() != ErrorKind::TimeLimit => Ok(None),
        answer => answer.map(Some),
    }
}

/// What the outcome of a position, and its nim value if that is given, rest on.
pub(super) fn impartial_basis(
    solver: &AnyImpartial,
    position: &[Number],
    convention: Convention,
    nim_value: Option<Number>,
) -> Basis {
    // A nim value of 0 follows from the outcome.
    let by_value = nim_value.filter(|&value| value > 0).map(|_| Measure::NimValue);
    let measures = [Measure::Outcome(convention)].into_iter().chain(by_value);
    measures.map(|measure| solver.basis(position, measure)).collect()
}

/// A row of the text for a field that only some families have.
fn field_row(name: &str, value: &Value) -> Vec<String> {
    let plain = |value: &Value| match value {
        Value::Text(text) | Value::Rational(text) => text.clone(),
        other => other.to_string(),
    };
    let text = match value {
        Value::List(items) => joined(items.iter().map(plain), " "),
        single => plain(single),
    };
    vec![capitalised(&name.replace('_', " ")), excerpt(&text, 400)]
}

impl Request {
    pub(super) fn solve_report(&self) -> Result<Report> {
        Ok(self.solve()?.report)
    }

    /// Solves the position of an impartial or partizan game, or of a sum. Games of any other kind
    /// have no such outcome, and are solved by [`run`](Self::run).
    pub fn solve(&self) -> Result<Solution> {
        self.solve_in(&self.playable(Verb::Solve)?)
    }

    /// The same, in a game that is already built.
    pub(super) fn solve_in(&self, subject: &Subject<Playable>) -> Result<Solution> {
        let mut solution = match &subject.game.game {
            _ if self.outcomes => self.solve_outcome(subject),
            AnyGame::Impartial(solver) => self.solve_impartial(subject, solver),
            AnyGame::Partizan(solver) => self.solve_partizan(subject, solver),
        }?;
        unused::point_out(&mut solution.report, &subject.rules, &[]);
        Ok(solution)
    }

    fn solve_impartial(
        &self,
        subject: &Subject<Playable>,
        solver: &AnyImpartial,
    ) -> Result<Solution> {
        let (position, convention) = (subject.position()?, self.convention());
        let shape = solver.shape();
        // A search for the nim value also settles the outcome, so it goes first.
        let has_nim_value =
            unless_too_deep(solver.has_nim_value(&position, convention, &self.budget))?;
        let outcome = solver.outcome(&position, convention, &self.budget)?;

        let optional = Optional::after_outcome(&self.budget);
        let winning_moves = optional.moves(shape, &position, |moves| match outcome {
            Outcome::N => solver.winning_moves(&position, convention, moves),
            _ => Ok(()),
        })?;
        let nim_value = match outcome {
            _ if has_nim_value != Some(true) => None,
            Outcome::P => Some(0),
            _ => optional.run(|budget| solver.nim_value(&position, budget))?,
        };
        let lesson = optional
            .lesson(&position, |budget| subject.game.lesson(&position, Side::Left, budget))?;
        let more = optional.run(|budget| solver.fields(&position, convention, budget))?;
        let has_genus =
            convention == Convention::Misere && solver.has_nim_values(Convention::Normal);
        let genus = match has_genus {
            // A rule may fail in a follower that the outcome did not need.
            true => solver.genus(&position, &self.budget.for_steps(STEPS_FOR_GENUS)).ok(),
            false => None,
        };
        self.budget.check_cancelled()?;
        let loopy = Loopy::of(solver, &position, (outcome, convention), &optional)?;
        let basis = impartial_basis(solver, &position, convention, nim_value);
        let is_whole = (nim_value.is_some() || has_nim_value == Some(false))
            && winning_moves.as_ref().is_some_and(|moves| moves.complete)
            && loopy.is_whole
            && lesson.is_some()
            && more.is_some();

        let mut report = Report::default();
        report.set("outcome", outcome.to_string()).set_if_known("nim_value", nim_value);
        let mut rows = Vec::new();
        if has_nim_value != Some(false) {
            let value = nim_value.map_or("out of reach at this size".into(), |g| g.to_string());
            rows.push(vec!["Nim value".into(), value]);
        } else {
            rows.extend(loopy.value_row());
        }
        if let Some((genus, is_tame)) = genus {
            let fields = [("normal", genus.normal.to_value()), ("misere", genus.misere.to_value())];
            report.set("genus", Value::object(fields));
            rows.push(vec![
                "Genus".into(),
                format!("{genus}, {}", if is_tame { "tame" } else { "wild" }),
            ]);
        }
        if let Some(moves) = &winning_moves {
            report
                .set("winning_moves", &moves.positions)
                .set("winning_moves_complete", moves.complete);
        }
        rows.extend(WinningMoves::rows(winning_moves.as_ref(), "Winning move"));
        rows.extend(loopy.report(&mut report));
        for (name, value) in more.into_iter().flatten() {
            rows.push(field_row(name, &value));
            report.set(name, value);
        }
        let title = excerpt(&subject.title(shape, &position), 200);
        report.prose.headline(format!("{title}: {}.", outcome.in_words()));
        report.prose.say(solver.ending(convention)).gap().columns(rows);
        if let Some(lesson) = &lesson {
            report.set("why", &lesson.reason);
            report.prose.gap().say(&lesson.reason).picture(&lesson.picture);
        }
        standing::state(&mut report, &basis);
        let why = lesson.map(|lesson| lesson.reason);
        let (value, sides_moves) = Default::default();
        Ok(Solution {
            outcome,
            nim_value,
            winning_moves,
            value,
            sides_moves,
            why,
            basis,
            is_whole,
            report,
        })
    }
}

#[cfg(test)]
mod tests;
