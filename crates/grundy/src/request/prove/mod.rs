//! `prove`: a claim, or the solution, for all positions.

mod automaton;
mod report;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use grundy_core::heaps::tables::Measure;
use grundy_core::{Budget, Convention, Error, Number, Reason, Result, refuse};
use grundy_games::erased::AnyImpartial;
use grundy_games::family::Verb;
use grundy_report::numbers;
use grundy_report::report::Report;
use grundy_report::words::{capitalised, count, excerpt, joined};
use grundy_rules::prove::{Counterexample, Prover, Theorem, Verdict};
use grundy_rules::{Claim, Rule, number_names};

use super::check::Check;
use super::claim::PositionClaim;
use super::{Request, unused};

/// The steps for a proof, unless `--to` lifts the limit; then those for a formula, and for a search
/// for a small counterexample.
const DEFAULT_STEPS: u64 = 500_000_000;
const STEPS_FOR_FORMULA: u64 = 100_000_000;
const STEPS_TO_SEARCH: u64 = 30_000_000;

/// The nim values get this many steps before the outcomes are tried, and as many again afterwards.
const STEPS_FOR_VALUES: u64 = 50_000_000;

/// About the positions of that search.
const CELLS_TO_SEARCH: f64 = 4000.0;

const MOST_NUMBERS: usize = 64;

/// What became of an attempt at a proof.
///
/// ```
/// use grundy::Request;
///
/// let proof = Request::new(["moves(n) = [n - k for k in 1..n // 2]"]).outcomes(true).prove()?;
/// assert_eq!(proof.formula(), Some("P == (popcount(n + 1) == 1)"));
///
/// let proof = Request::new(["take:3", "P == (n % 4 == 0 and n != 10 ** 15)"]).prove()?;
/// assert_eq!((proof.is_proved(), proof.counterexample()), (false, Some("1000000000000000")));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proof {
    theorem: Option<Theorem>,
    /// What the automaton's tracks are called.
    tracks: Vec<String>,
    report: Report,
}

impl Proof {
    fn text(&self, field: &str) -> Option<&str> {
        self.report.fields().get(field)?.as_str()
    }

    /// Whether the claim holds at every position, or without one, whether the solution was found.
    pub fn is_proved(&self) -> bool {
        self.text("status") == Some("proved")
    }

    /// A position at which the claim is false, as it would be typed.
    pub fn counterexample(&self) -> Option<&str> {
        self.text("counterexample")
    }

    /// What stopped the proof, if the question is still open.
    pub fn why(&self) -> Option<&str> {
        self.text("why")
    }

    /// A short claim that gives the solution, and is proved too.
    pub fn formula(&self) -> Option<&str> {
        self.text("formula")
    }

    /// The proved solution, which answers any position.
    pub fn theorem(&self) -> Option<&Theorem> {
        self.theorem.as_ref()
    }

    /// All the fields, and the text for people.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The automaton in DOT.
    pub fn dot(&self) -> Result<String> {
        match (&self.theorem, self.why(), self.counterexample()) {
            (Some(theorem), ..) => Ok(automaton::dot(theorem, &self.tracks)),
            (_, Some(why), _) => {
                Err(Error::out_of_reach(format!("there is no automaton to draw. {why}")))
            }
            (_, _, Some(position)) => {
                refuse!("there is no automaton to draw, as the claim fails at {position}")
            }
            _ => refuse!("there is no automaton to draw, as the claim names neither g nor P"),
        }
    }
}

/// What is to be proved.
struct Question {
    game: AnyImpartial,
    name: String,
    convention: Convention,
    numbers: usize,
    /// The user's own rule, whose names a claim may use.
    scope: Option<Arc<Rule>>,
    /// That, or else the game's own statement of its moves.
    rule: Option<Arc<Rule>>,
    claim: Option<(String, Claim)>,
}

enum Finding {
    Proved {
        theorem: Option<Theorem>,
        formula: Option<String>,
    },
    Refuted(Counterexample),
    /// By a search, and whether the counterexample is the least.
    Failed(Box<Check>, bool),
    Open(String),
}

impl Request {
    /// Decides a claim, which is the last word, for all positions. Without one it finds the solution
    /// and proves it. A question that stays open is no error.
    pub fn prove(&self) -> Result<Proof> {
        Ok(self.prove_and_export(false)?.0)
    }

    /// The same, with the files in which Walnut can check the proof, each by its path and its text.
    pub fn prove_for_walnut(&self) -> Result<(Proof, Vec<(String, String)>)> {
        self.prove_and_export(true)
    }

    fn prove_and_export(&self, exports: bool) -> Result<(Proof, Vec<(String, String)>)> {
        let mut request = self.clone();
        request.files.keep();
        let (mut question, mut prover) = (request.question_to_prove()?, None);
        let mut finding = match request.attempt_proof(&question, &mut prover) {
            Err(error) if error.is_limit() => {
                Finding::Open(question.obstacle(&error, prover.as_ref()))
            }
            finding => finding?,
        };
        if question.claim.is_some()
            && matches!(
                finding,
                Finding::Open(_) | Finding::Refuted(Counterexample { is_least: false, .. })
            )
        {
            finding = request.small_counterexample(question.numbers)?.unwrap_or(finding);
        }
        let mut files = Vec::new();
        if let (true, Finding::Proved { theorem: Some(theorem), formula }, Some(prover)) =
            (exports, &finding, &mut prover)
        {
            let formula = formula
                .as_ref()
                .map(|text| Claim::new(text, question.numbers, question.scope.as_ref()))
                .transpose()?;
            let claim = question.claim.as_ref().map(|(_, claim)| ("claim", claim));
            let claims = Vec::from_iter(
                claim.into_iter().chain(formula.as_ref().map(|own| ("formula", own))),
            );
            files = prover.walnut(theorem, &claims, &self.budget)?;
        }
        let mut report = report::write(&question, &finding, self.outcomes);
        let claim = question.claim.take().map(|(_, claim)| PositionClaim::Common(claim));
        unused::point_out(&mut report, question.scope.as_slice(), &Vec::from_iter(&claim));
        let theorem = if let Finding::Proved { theorem, .. } = finding { theorem } else { None };
        let tracks = theorem.as_ref().map(|theorem| question.tracks(theorem)).unwrap_or_default();
        Ok((Proof { theorem, tracks, report }, files))
    }

    fn question_to_prove(&self) -> Result<Question> {
        let (request, text) = match self.words.len() {
            0 | 1 => (self.clone(), None),
            _ => self.without_claim().map(|(request, text)| (request, Some(text)))?,
        };
        let subject = request.impartial(Verb::Prove)?;
        subject.refuse_position(
            Verb::Prove,
            "; a claim stands in quotes, and --heaps gives the count of numbers",
        )?;
        let (name, scope, convention) =
            (subject.name(), subject.rules.first().cloned(), self.convention());
        let Some(axes) = subject.game.shape().axes() else {
            refuse!("prove is not supported for {name}, whose positions are not named by numbers")
        };
        let (least, most) = ((*axes.start()).max(1), (*axes.end()).min(MOST_NUMBERS));
        let compiles = |&numbers: &usize| {
            text.is_none_or(|text| Claim::new(text, numbers, scope.as_ref()).is_ok())
        };
        let numbers = self.heaps.or_else(|| (least..=most.min(4)).find(compiles)).unwrap_or(least);
        if !(least..=most).contains(&numbers) {
            let range = if least == most { String::new() } else { format!("{least} to ") };
            refuse!(
                "--heaps is {numbers}, but a position of {name} has {range}{}",
                count(most, "number")
            );
        }
        let claim = text
            .map(|text| {
                Claim::new(text, numbers, scope.as_ref()).map(|claim| (excerpt(text, 400), claim))
            })
            .transpose()?;
        if claim.as_ref().is_some_and(|(_, claim)| claim.uses_nim_value()) {
            if !subject.game.has_nim_values(convention) {
                refuse!(
                    "there is no nim value g in misère play or with an ending of the game's own; use P"
                );
            }
            if self.outcomes {
                refuse!("--outcomes asks about P alone, but the claim uses g");
            }
        }
        let rule = scope.clone().or_else(|| subject.game.as_rule(numbers));
        Ok(Question { game: subject.game, name, convention, numbers, scope, rule, claim })
    }

    /// Leaves the prover in `slot`, so that it can say how far it got.
    fn attempt_proof(&self, question: &Question, slot: &mut Option<Prover>) -> Result<Finding> {
        let numeration = self.numeration.as_ref().map(|name| name.parse()).transpose()?;
        let largest = self
            .to
            .as_ref()
            .map(|to| numbers::whole(to).map_err(|error| error.within("--to")))
            .transpose()?;
        let budget =
            &self.budget.for_steps(if largest.is_some() { u64::MAX } else { DEFAULT_STEPS });
        let Some(rule) = &question.rule else {
            return Err(Error::out_of_reach(
                "the moves of this game are not of a kind that the prover reads",
            ));
        };
        let mut prover = Prover::new(rule, question.numbers, budget)?;
        if let Some(numeration) = numeration {
            prover = prover.in_numeration(numeration);
        }
        let prover =
            slot.insert(prover.guess_within(
                largest.map_or(usize::MAX, |own| own.try_into().unwrap_or(usize::MAX)),
            ));
        let theorem = match &question.claim {
            None => Some(self.solution(prover, largest.is_some(), budget)?),
            Some((_, claim)) => match prover.decide(claim, question.convention, budget)? {
                Verdict::Proved(theorem) => theorem,
                Verdict::Refuted(counterexample) => return Ok(Finding::Refuted(counterexample)),
            },
        };
        let mut seek = |budget: &Budget| {
            theorem
                .as_ref()
                .map(|own| prover.formula(own, question.scope.as_ref(), budget))
                .transpose()
        };
        // A proof that is in hand outlives a time limit.
        let formula = match seek(&self.budget.for_steps(STEPS_FOR_FORMULA)) {
            Err(error) if error.is_limit() => None,
            formula => formula?.flatten(),
        };
        Ok(Finding::Proved { theorem, formula })
    }

    /// Of the nim values if it can, and else of the outcomes.
    fn solution(&self, prover: &mut Prover, is_bounded: bool, budget: &Budget) -> Result<Theorem> {
        let outcomes = Measure::Outcome(self.convention());
        if self.measure() == outcomes {
            return prover.solve(outcomes, budget);
        }
        let steps = if is_bounded { u64::MAX } else { STEPS_FOR_VALUES };
        if let Some(theorem) =
            budget.attempt(steps, |budget| prover.solve(Measure::NimValue, budget))?
        {
            return Ok(theorem);
        }
        let by_outcomes = prover.solve(outcomes, &budget.for_steps(steps.saturating_mul(5)));
        // One state means that all positions have the same outcome, which says little.
        let is_telling = by_outcomes.as_ref().is_ok_and(|theorem| theorem.states().len() > 1);
        let steps = if is_telling { steps } else { u64::MAX };
        match prover.solve(Measure::NimValue, &budget.for_steps(steps)) {
            Err(error) if error.is_limit() => by_outcomes,
            by_values => by_values,
        }
    }

    /// What `check` finds among the smallest positions, if it is a counterexample.
    fn small_counterexample(&self, numbers: usize) -> Result<Option<Finding>> {
        let side = CELLS_TO_SEARCH.powf(1.0 / numbers as f64) as Number;
        let (to, budget) =
            (Some(joined(vec![side; numbers], ",")), self.budget.for_steps(STEPS_TO_SEARCH));
        let request =
            Self { heaps: None, numeration: None, outcomes: false, to, budget, ..self.clone() };
        let Ok(check) = request.check() else {
            return self.budget.check_cancelled().map(|()| None);
        };
        let sum = |position: &str| {
            position.split(' ').map(|n| n.parse::<Number>().ok()).sum::<Option<Number>>()
        };
        let is_least =
            check.counterexample().map(|position| sum(position).is_some_and(|sum| sum <= side));
        Ok(is_least.map(|is_least| Finding::Failed(Box::new(check), is_least)))
    }
}

impl Question {
    /// What the tracks of a theorem's automaton are called.
    fn tracks(&self, theorem: &Theorem) -> Vec<String> {
        let shift = self.rule.as_ref().map_or(0, |rule| rule.own_numbers(&[0])[0]);
        let names = number_names(self.numbers, self.scope.as_ref()).into_iter();
        let names = names.map(|name| if shift > 0 { format!("{name} + {shift}") } else { name });
        names.chain((theorem.measure() == Measure::NimValue).then(|| "g".into())).collect()
    }

    /// Why the question stays open, in a sentence or two.
    fn obstacle(&self, error: &Error, prover: Option<&Prover>) -> String {
        let measures = [Measure::NimValue, Measure::Outcome(self.convention)];
        let mut tried = Vec::from_iter(measures.iter().filter_map(|&own| prover?.progress(own)));
        tried.dedup();
        let (message, guesses) = (
            grundy_report::errors::message_with_flags(error),
            capitalised(&joined(&tried, ", and ")),
        );
        match error.reason() {
            Reason::Effort if tried.is_empty() => {
                "The automata grew past the default effort; --to lifts that limit.".into()
            }
            Reason::Effort => {
                format!("{guesses}. --to guesses from larger tables, with no limit on the effort.")
            }
            _ if tried.contains(&message) => format!("{guesses}."),
            _ if message.contains('\n') => capitalised(&message),
            _ => format!("{}.", capitalised(&message)),
        }
    }
}
