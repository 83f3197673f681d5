//! `--claim`: a condition that each row confirms, refutes or leaves open.

use grundy_core::{Budget, Result, refuse};
use grundy_exact::rational::Rational;
use grundy_report::value::Value;
use grundy_report::words::{nearest, quoted, series};
use grundy_rules::{Expression, Formula, Input, Kind};

use super::fractions::{Exact, FractionClaim, has_fraction_in_it};
use super::loops::{declared, inputs};
use super::row::Row;

/// These are only guesses in a row whose `proved` is false.
const NEED_PROOF: [&str; 3] = ["period", "preperiod", "saltus"];

pub enum Finding {
    Confirmed,
    Refuted,
    /// With the reason, which follows "the row".
    Open(String),
}

pub struct Claim {
    /// `None` if it has a fraction, which the rule language cannot read.
    expression: Option<Expression>,
    /// The same in fractions. Its error waits for a row that needs it.
    exact: Result<FractionClaim>,
    variables: Vec<String>,
    /// The fields that it uses, and perhaps `P`.
    fields: Vec<String>,
    /// A field may be a number in one row and a list in another.
    compiled: Vec<(Vec<Kind>, Formula)>,
}

impl Claim {
    /// `fields` are those that a row may have.
    pub fn parse(text: &str, variables: &[String], fields: &[&str]) -> Result<Self> {
        let expression =
            (!has_fraction_in_it(text)).then(|| Expression::parse("--claim", text)).transpose()?;
        let exact = FractionClaim::parse(text, variables);
        let names = match &expression {
            Some(expression) => expression.names(),
            None => exact.as_ref().map_err(Clone::clone)?.names(),
        };
        let outcome = fields.contains(&"outcome").then_some("P");
        let known: Vec<&str> = outcome.into_iter().chain(fields.iter().copied()).collect();
        let mut used = Vec::new();
        for name in names {
            match (variables.iter().any(|own| own == name), known.contains(&name)) {
                (true, true) => refuse!(
                    "--claim uses {}, which is both a loop variable and a field; rename the loop",
                    quoted(name)
                ),
                (false, false) => {
                    let all = || variables.iter().map(String::as_str).chain(known.iter().copied());
                    let advice = match nearest(name, all()) {
                        Some(near) => format!("did you mean '{near}'?"),
                        None => format!("the rows have {}", series(all(), "and")),
                    };
                    refuse!(
                        "--claim uses {}, which is not a loop variable or field; {advice}",
                        quoted(name)
                    );
                }
                (true, false) => {}
                (false, true) => used.push(name.to_string()),
            }
        }
        Ok(Self {
            expression,
            exact,
            variables: variables.to_vec(),
            fields: used,
            compiled: Vec::new(),
        })
    }

    pub fn judge(&mut self, row: &Row, budget: &Budget) -> Result<Finding> {
        if row.error().is_some() {
            return Ok(Finding::Open("has no answer".into()));
        }
        if row.is_conjecture() {
            return Ok(Finding::Open("rests on a conjecture".into()));
        }
        if row.status() == Some("open") {
            return Ok(Finding::Open("has no proof".into()));
        }
        let is_unproved = row.fields().get("proved") == Some(&Value::Bool(false));
        if is_unproved && self.fields.iter().any(|name| NEED_PROOF.contains(&name.as_str())) {
            return Ok(Finding::Open("has no proved period".into()));
        }
        let is_fraction = |name: &String| row.fields().get(name).is_some_and(has_fraction);
        let Some(expression) =
            self.expression.as_ref().filter(|_| !self.fields.iter().any(is_fraction))
        else {
            return self.judge_in_fractions(row, budget);
        };
        let mut numbers = Vec::new();
        for name in &self.fields {
            match field(row, name)? {
                Some(own) => numbers.push(own),
                None => return Ok(Finding::Open(format!("has no {name} that fits in 64 bits"))),
            }
        }
        let mut inputs: Vec<Input> = inputs(&row.values());
        inputs.extend(numbers.iter().map(|(kind, numbers)| match kind {
            Kind::Integer => Input::Integer(numbers[0]),
            Kind::Boolean => Input::Boolean(numbers[0] != 0),
            Kind::List => Input::List(numbers),
        }));
        let kinds = Vec::from_iter(numbers.iter().map(|(kind, _)| *kind));
        let at =
            self.compiled.iter().position(|(own, _)| *own == kinds).unwrap_or(self.compiled.len());
        if at == self.compiled.len() {
            let mut variables = declared(&self.variables);
            variables.extend(self.fields.iter().map(String::as_str).zip(kinds.iter().copied()));
            self.compiled.push((kinds, expression.compile(&variables, &[Kind::Boolean])?));
        }
        self.compiled[at].1.holds(&inputs, budget).map(Finding::of)
    }

    fn judge_in_fractions(&mut self, row: &Row, budget: &Budget) -> Result<Finding> {
        let (claim, values) = (self.exact.as_mut().map_err(|error| error.clone())?, row.values());
        let variables = self.variables.iter().zip(&values);
        let mut named =
            Vec::from_iter(variables.map(|(name, &own)| (&name[..], Exact::Number(own.into()))));
        for name in &self.fields {
            match exact_field(row, name)? {
                Some(own) => named.push((name, own)),
                None => return Ok(Finding::Open(format!("has no {name}"))),
            }
        }
        claim
            .holds(&values, &named, budget)
            .map(Finding::of)
            .map_err(|error| error.within(row.place()))
    }
}

impl Finding {
    fn of(holds: bool) -> Self {
        if holds { Self::Confirmed } else { Self::Refuted }
    }
}

fn has_fraction(value: &Value) -> bool {
    matches!(value, Value::Rational(_))
        || value.as_list().is_some_and(|items| items.iter().any(has_fraction))
}

/// A field in fractions, or `None` if it is missing.
fn exact_field(row: &Row, name: &str) -> Result<Option<Exact>> {
    let number = |value: &Value| match value {
        Value::Integer(text) | Value::Rational(text) => text.parse::<Rational>().ok(),
        _ => None,
    };
    let found = row.fields().get(name).and_then(|value| match value.as_list() {
        Some(items) => items.iter().map(number).collect::<Option<_>>().map(Exact::List),
        None => number(value).map(Exact::Number),
    });
    // What is left is a truth, or is missing or refused as in any claim.
    match found {
        Some(found) => Ok(Some(found)),
        None => Ok(field(row, name)?.map(|(_, truth)| Exact::Number(truth[0].into()))),
    }
}

/// A field as the rule language has it, or `None` if it is missing or too large.
fn field(row: &Row, name: &str) -> Result<Option<(Kind, Vec<i64>)>> {
    let is_integer = |value: &Value| matches!(value, Value::Integer(_));
    let truth = |truth: bool| Some((Kind::Boolean, vec![truth.into()]));
    Ok(match row.fields().get(if name == "P" { "outcome" } else { name }) {
        None | Some(Value::Null) => None,
        Some(Value::Text(outcome)) if name == "P" => truth(outcome == "P"),
        Some(Value::Bool(own)) => truth(*own),
        Some(own @ Value::Integer(_)) => own.as_i64().map(|number| (Kind::Integer, vec![number])),
        Some(Value::List(items)) if items.iter().all(is_integer) => {
            items.iter().map(Value::as_i64).collect::<Option<_>>().map(|list| (Kind::List, list))
        }
        Some(_) => refuse!(
            "--claim cannot use {}, which is not an exact number, a boolean or a list of exact numbers{}",
            quoted(name),
            if name == "outcome" { "; use P" } else { "" }
        ),
    })
}
