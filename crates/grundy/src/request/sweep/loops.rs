//! The nested loops of a sweep, and the filter on their combinations.

use grundy_core::{Budget, Error, Result, refuse};
use grundy_report::numbers;
use grundy_report::words::{joined, quoted};
use grundy_rules::{Expression, Formula, Input, Integers, Kind};

/// Counted before the filter, which has to look at them all.
const MOST_COMBINATIONS: u64 = 100_000_000;

const MOST_LOOPS: usize = 64;

#[derive(Clone)]
pub struct Loops {
    pub names: Vec<String>,
    /// Each range as it was typed.
    pub texts: Vec<String>,
    ranges: Vec<Formula>,
    /// Whether the range of a later loop depends on this one.
    is_used: Vec<bool>,
    filters: Vec<Formula>,
}

/// The loop variables, as a formula is told of them.
pub fn declared(names: &[String]) -> Vec<(&str, Kind)> {
    names.iter().map(|name| (name.as_str(), Kind::Integer)).collect()
}

pub fn inputs(values: &[i64]) -> Vec<Input<'static>> {
    values.iter().copied().map(Input::Integer).collect()
}

/// Lets a list, or the ends of a range, be spelt like any other numbers: `1e3,1e6`, `1..10^6`.
fn respelt(range: &str) -> Result<String> {
    let respell = |part: &str| match numbers::list(part) {
        // Such as 1,000,000, which the rule language would take for three numbers.
        Err(error) if part.chars().all(|sign| sign.is_ascii_digit() || sign == ',') => Err(error),
        Ok(list) if list.len() == part.split(',').count() => Ok(joined(list, ",")),
        _ => Ok(part.into()),
    };
    Ok(range.split("..").map(respell).collect::<Result<Vec<_>>>()?.join(".."))
}

impl Loops {
    pub fn parse(loops: &[String], filters: &[String]) -> Result<Self> {
        if !(1..=MOST_LOOPS).contains(&loops.len()) {
            refuse!("a sweep needs 1 to {MOST_LOOPS} loops, as in --for m=1..10");
        }
        let (mut names, mut texts, mut ranges) = (Vec::<String>::new(), Vec::new(), Vec::new());
        let mut is_used = vec![false; loops.len()];
        for text in loops {
            let parts = text.split_once('=').map(|(name, range)| (name.trim(), range.trim()));
            let is_name = |name| Expression::parse("", name).is_ok_and(|own| own.names() == [name]);
            let Some((name, range)) = parts.filter(|(name, _)| is_name(name)) else {
                refuse!("--for {} must be a name and a range, as in --for m=1..10", quoted(text));
            };
            if names.iter().any(|earlier| earlier == name) {
                refuse!("--for names {} twice; give each loop its own variable", quoted(name));
            }
            let expression = Expression::parse(&format!("--for {name}"), &respelt(range)?)?;
            ranges.push(expression.compile(&declared(&names), &[Kind::List, Kind::Integer])?);
            for (used, earlier) in is_used.iter_mut().zip(&names) {
                *used |= expression.names().contains(&earlier.as_str());
            }
            names.push(name.into());
            texts.push(range.into());
        }
        let filter = |text: &String| {
            Expression::parse("--where", text)?.compile(&declared(&names), &[Kind::Boolean])
        };
        let filters = filters.iter().map(filter).collect::<Result<_>>()?;
        Ok(Self { names, texts, ranges, is_used, filters })
    }

    /// The range of the loop inside those that have `values`.
    fn range(&mut self, values: &[i64], budget: &Budget) -> Result<Integers> {
        budget.check_cancelled()?;
        self.ranges[values.len()].integers(&inputs(values), &budget.fork())
    }

    /// Counts the combinations, and refuses too many.
    pub fn survey(&mut self, budget: &Budget) -> Result<Survey> {
        let zeros = || vec![0; self.names.len()];
        let mut survey = Survey { rounds: zeros(), largest: zeros() };
        self.count(&mut Vec::new(), 1, &mut survey, budget)?;
        Ok(survey)
    }

    /// Counts the rounds inside `values`, which stand for `copies` like combinations. A loop that
    /// no later range uses is not walked.
    fn count(
        &mut self,
        values: &mut Vec<i64>,
        copies: u64,
        survey: &mut Survey,
        budget: &Budget,
    ) -> Result<()> {
        let (depth, range) = (values.len(), self.range(values, budget)?);
        let rounds = &mut survey.rounds[depth];
        *rounds = rounds.saturating_add(range.count().saturating_mul(copies));
        if *rounds > MOST_COMBINATIONS {
            return Err(Error::out_of_reach(
                "the sweep has more combinations than the limit of 10^8; shorten a --for range",
            ));
        }
        let ends = [0, range.count().saturating_sub(1)].map(|at| range.get(at).unwrap_or(0));
        survey.largest[depth] =
            ends.map(i64::unsigned_abs).into_iter().fold(survey.largest[depth], u64::max);
        if depth + 1 == self.names.len() {
            return Ok(());
        }
        let (walked, copies) =
            if self.is_used[depth] { (usize::MAX, copies) } else { (1, copies * range.count()) };
        for value in range.iter().take(walked) {
            values.push(value);
            self.count(values, copies, survey, budget)?;
            values.pop();
        }
        Ok(())
    }
}

/// What is known of each loop before the sweep starts.
pub struct Survey {
    /// How often its body runs.
    rounds: Vec<u64>,
    /// The greatest size of an end of its range.
    pub largest: Vec<u64>,
}

impl Survey {
    pub fn combinations(&self) -> u64 {
        self.rounds.last().copied().unwrap_or(0)
    }
}

/// The combinations that pass the filter, in loop order.
pub struct Walk {
    loops: Loops,
    /// The range of each open loop, and the index of its next value.
    open: Vec<(Integers, u64)>,
    values: Vec<i64>,
    /// How many combinations have been looked at.
    pub visited: u64,
}

impl Walk {
    pub fn new(mut loops: Loops, budget: &Budget) -> Result<Self> {
        let open = vec![(loops.range(&[], budget)?, 0)];
        Ok(Self { loops, open, values: Vec::new(), visited: 0 })
    }

    pub fn next(&mut self, budget: &Budget) -> Result<Option<&[i64]>> {
        while let Some((range, index)) = self.open.last_mut() {
            let Some(value) = range.get(*index) else {
                self.open.pop();
                continue;
            };
            *index += 1;
            self.values.truncate(self.open.len() - 1);
            self.values.push(value);
            if self.values.len() < self.loops.names.len() {
                self.open.push((self.loops.range(&self.values, budget)?, 0));
                continue;
            }
            self.visited += 1;
            if self.passes(budget)? {
                return Ok(Some(&self.values));
            }
        }
        Ok(None)
    }

    fn passes(&mut self, budget: &Budget) -> Result<bool> {
        budget.check_cancelled()?;
        for filter in &mut self.loops.filters {
            if !filter.holds(&inputs(&self.values), &budget.fork())? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
