//! A claim in exact fractions, which the rule language does not have.
//!
//! It has arithmetic, comparisons and logic. A call of any function but `abs`, `min`, `max` and
//! `sum` is left to the rule language, and may use only the loop variables.

use std::cmp::Ordering;

use grundy_core::{Budget, Result, refuse};
use grundy_exact::rational::Rational;
use grundy_report::fractions;
use grundy_report::words::quoted;
use grundy_rules::{Expression, Formula, Kind};

use super::loops::{declared, inputs};

const MOST_TOKENS: usize = 400;
const LARGEST_POWER: u32 = 10_000;

/// The operators from the loosest to the tightest. `not` and the signs lie between them.
const LEVELS: [&[&str]; 5] =
    [&["or"], &["and"], &["==", "!=", "<=", ">=", "<", ">"], &["+", "-"], &["*", "//", "/", "%"]];
const COMPARISONS: usize = 2;

const FOLDS: [&str; 4] = ["abs", "min", "max", "sum"];

enum Term {
    Number(Rational),
    Name(String),
    Entry(String, Box<Term>),
    Fold(&'static str, Vec<Term>),
    Whole(Box<Formula>),
    Not(Box<Term>),
    Binary(&'static str, Box<[Term; 2]>),
    /// As in `0 < a <= 1`.
    Chain(Box<Term>, Vec<(&'static str, Term)>),
}

/// The value of a name. True and false are 1 and 0.
pub enum Exact {
    Number(Rational),
    List(Vec<Rational>),
}

pub struct FractionClaim {
    term: Term,
    names: Vec<String>,
}

/// Whether the text has a `/` or a decimal point, apart from those of `//` and `..`.
pub fn has_fraction_in_it(text: &str) -> bool {
    text.replace("//", "").replace("..", "").contains(['/', '.'])
}

struct Parser<'a> {
    rest: &'a str,
    variables: &'a [String],
    names: Vec<String>,
    tokens: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        let (rest, is_in_word) =
            (self.rest.trim_start(), |own: char| own.is_alphanumeric() || "_.".contains(own));
        let pair =
            ["==", "!=", "<=", ">=", "//", "**"].into_iter().find(|own| rest.starts_with(own));
        let word = rest.find(|own| !is_in_word(own)).unwrap_or(rest.len());
        &rest[..pair.map_or(word.max(rest.chars().next().map_or(0, char::len_utf8)), str::len)]
    }

    fn next(&mut self) -> &'a str {
        let token = self.peek();
        (self.rest, self.tokens) = (&self.rest.trim_start()[token.len()..], self.tokens + 1);
        token
    }

    fn take(&mut self, wanted: &[&'static str]) -> Option<&'static str> {
        let found = wanted.iter().copied().find(|&own| own == self.peek())?;
        self.next();
        Some(found)
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T> {
        let found =
            if self.peek().is_empty() { "the end".into() } else { quoted(self.rest.trim()) };
        refuse!(
            "--claim: expected {wanted}, found {found}; a claim about fractions has arithmetic, \
             comparisons, and, or, not, and calls"
        )
    }

    fn close(&mut self, bracket: &'static str) -> Result<()> {
        self.take(&[bracket]).map_or_else(|| self.unexpected(&quoted(bracket)), |_| Ok(()))
    }

    fn level(&mut self, level: usize) -> Result<Term> {
        if self.tokens > MOST_TOKENS {
            refuse!("a --claim about fractions is past the limit of {MOST_TOKENS} words and signs");
        }
        let Some(operators) = LEVELS.get(level) else { return self.signed() };
        if level == COMPARISONS && self.take(&["not"]).is_some() {
            return Ok(Term::Not(self.level(level)?.into()));
        }
        let (first, mut rest) = (self.level(level + 1)?, Vec::new());
        while let Some(operator) = self.take(operators) {
            rest.push((operator, self.level(level + 1)?));
        }
        let is_equation = |(operator, _): &(&str, Term)| ["==", "!="].contains(operator);
        Ok(match level {
            COMPARISONS if rest.len() > 1 && rest.iter().any(is_equation) => {
                refuse!("--claim has a chain of comparisons with == or !=; add brackets")
            }
            COMPARISONS if !rest.is_empty() => Term::Chain(first.into(), rest),
            _ => rest
                .into_iter()
                .fold(first, |left, (own, right)| Term::Binary(own, [left, right].into())),
        })
    }

    fn signed(&mut self) -> Result<Term> {
        if self.take(&["-"]).is_some() {
            return Ok(Term::Binary(
                "-",
                [Term::Number(Rational::ZERO), self.level(LEVELS.len())?].into(),
            ));
        }
        let base = self.atom()?;
        Ok(match self.take(&["**"]) {
            Some(power) => Term::Binary(power, [base, self.level(LEVELS.len())?].into()),
            None => base,
        })
    }

    fn atom(&mut self) -> Result<Term> {
        if self.take(&["("]).is_some() {
            let inner = self.level(0)?;
            return self.close(")").map(|()| inner);
        }
        let start = self.rest;
        match self.peek().chars().next() {
            Some('0'..='9') => {
                return fractions::signed(self.next())
                    .map(Term::Number)
                    .map_err(|error| error.within("--claim"));
            }
            Some(first) if first.is_alphabetic() || first == '_' => {}
            _ => return self.unexpected("a number or a name"),
        }
        let name = self.next();
        if self.take(&["("]).is_some() {
            return self.call(name, start);
        }
        self.names.push(name.into());
        if self.take(&["["]).is_none() {
            return Ok(Term::Name(name.into()));
        }
        let index = self.level(0)?;
        self.close("]").map(|()| Term::Entry(name.into(), index.into()))
    }

    /// What follows the opening bracket of the call that begins at `start`.
    fn call(&mut self, name: &str, start: &str) -> Result<Term> {
        if let Some(fold) = FOLDS.into_iter().find(|&own| own == name) {
            let mut arguments = vec![self.level(0)?];
            while fold != "abs" && self.take(&[","]).is_some() {
                arguments.push(self.level(0)?);
            }
            return self.close(")").map(|()| Term::Fold(fold, arguments));
        }
        let mut depth = 1;
        while depth > 0 {
            match self.next() {
                "" => return self.unexpected("')'"),
                token => depth += i32::from(token == "(") - i32::from(token == ")"),
            }
        }
        let call = Expression::parse("--claim", start[..start.len() - self.rest.len()].trim())?;
        Ok(Term::Whole(
            call.compile(&declared(self.variables), &[Kind::Integer, Kind::Boolean])?.into(),
        ))
    }
}

/// One row: its loop values, and the value of each name.
struct Scope<'a> {
    values: &'a [i64],
    named: &'a [(&'a str, Exact)],
    budget: &'a Budget,
}

fn truth(holds: bool) -> Rational {
    if holds { Rational::ONE } else { Rational::ZERO }
}

fn small(number: &Rational) -> Option<i32> {
    number.is_int().then(|| number.floor().try_into().ok()).flatten()
}

impl Scope<'_> {
    fn get(&self, name: &str) -> Option<&Exact> {
        self.named.iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    fn value(&self, term: &mut Term) -> Result<Rational> {
        self.budget.check()?;
        Ok(match term {
            Term::Number(number) => number.clone(),
            Term::Name(name) => match self.get(name) {
                Some(Exact::Number(number)) => number.clone(),
                _ => refuse!("--claim uses the list {} as a number; write {name}[0]", quoted(name)),
            },
            Term::Entry(name, index) => {
                let (index, Some(Exact::List(list))) = (self.value(index)?, self.get(name)) else {
                    refuse!("--claim takes an entry of {}, which is not a list", quoted(name));
                };
                let from_start = |at: i32| {
                    if at < 0 {
                        list.len().checked_sub(at.unsigned_abs() as usize)
                    } else {
                        Some(at as usize)
                    }
                };
                match small(&index).and_then(from_start).and_then(|at| list.get(at)) {
                    Some(entry) => entry.clone(),
                    None => refuse!(
                        "--claim uses {name}[{index}], but that list has {} entries",
                        list.len()
                    ),
                }
            }
            Term::Fold(fold, arguments) => self.fold(fold, arguments)?,
            Term::Whole(formula) => formula.integer(inputs(self.values), self.budget)?.into(),
            Term::Not(inner) => truth(self.value(inner)?.is_zero()),
            Term::Binary(operator, sides) => self.binary(operator, sides)?,
            Term::Chain(first, rest) => {
                let mut left = self.value(first)?;
                for (operator, right) in rest {
                    let right = self.value(right)?;
                    let holds = match left.cmp(&right) {
                        Ordering::Less => ["<", "<=", "!="],
                        Ordering::Equal => ["==", "<=", ">="],
                        Ordering::Greater => [">", ">=", "!="],
                    };
                    if !holds.contains(operator) {
                        return Ok(truth(false));
                    }
                    left = right;
                }
                truth(true)
            }
        })
    }

    fn fold(&self, fold: &str, arguments: &mut [Term]) -> Result<Rational> {
        let list = if let [Term::Name(name)] = &*arguments { self.get(name) } else { None };
        let numbers = match list {
            Some(Exact::List(list)) if fold != "abs" => list.clone(),
            _ => arguments.iter_mut().map(|own| self.value(own)).collect::<Result<_>>()?,
        };
        let found = match fold {
            "sum" => Some(numbers.into_iter().fold(Rational::ZERO, |sum, own| sum + own)),
            "min" => numbers.into_iter().min(),
            "max" => numbers.into_iter().max(),
            _ => numbers.into_iter().flat_map(|own| [-own.clone(), own]).max(),
        };
        let Some(found) = found else { refuse!("--claim takes the {fold} of an empty list") };
        Ok(found)
    }

    fn binary(&self, operator: &str, [left, right]: &mut [Term; 2]) -> Result<Rational> {
        let left = self.value(left)?;
        if operator == if left.is_zero() { "and" } else { "or" } {
            return Ok(truth(!left.is_zero()));
        }
        let right = self.value(right)?;
        Ok(match operator {
            "and" | "or" => truth(!right.is_zero()),
            "+" => left + right,
            "-" => left - right,
            "*" => left * right,
            "**" => self.power(left, &right)?,
            _ if right.is_zero() => refuse!("--claim has a division by zero"),
            "/" => left / right,
            "//" => (left / right).floor().into(),
            _ => &left - Rational::from((&left / &right).floor()) * right,
        })
    }

    fn power(&self, base: Rational, exponent: &Rational) -> Result<Rational> {
        let Some(exponent) = small(exponent).filter(|own| own.unsigned_abs() <= LARGEST_POWER)
        else {
            refuse!(
                "--claim has the exponent {exponent}; it must be a whole number of size at most {LARGEST_POWER}"
            );
        };
        if exponent < 0 && base.is_zero() {
            refuse!("--claim has a division by zero");
        }
        let digits = base.to_string().len() as f64 * f64::from(exponent.unsigned_abs());
        self.budget.refuse_if_hopeless("a power in --claim", digits * digits, digits)?;
        let power = (0..exponent.unsigned_abs())
            .try_fold(Rational::ONE, |power, _| self.budget.check().map(|()| power * &base))?;
        Ok(if exponent < 0 { Rational::ONE / power } else { power })
    }
}

impl Term {
    /// Whether it can only be true or false, as far as its form tells.
    fn is_condition(&self) -> bool {
        match self {
            Self::Chain(..) | Self::Not(_) => true,
            Self::Binary(operator, _) => ["and", "or"].contains(operator),
            _ => false,
        }
    }
}

impl FractionClaim {
    pub fn parse(text: &str, variables: &[String]) -> Result<Self> {
        let mut parser = Parser { rest: text, variables, names: Vec::new(), tokens: 0 };
        let term = parser.level(0)?;
        if !parser.peek().is_empty() {
            return parser.unexpected("an operator");
        }
        if !term.is_condition() {
            refuse!("--claim must be true or false; compare it with something, as in value > 1/2");
        }
        parser.names.sort();
        parser.names.dedup();
        Ok(Self { term, names: parser.names })
    }

    /// The fields and the loop variables that it uses.
    pub fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// `values` are those of the loops, and `named` has each of [`names`](Self::names).
    pub fn holds(
        &mut self,
        values: &[i64],
        named: &[(&str, Exact)],
        budget: &Budget,
    ) -> Result<bool> {
        Ok(!Scope { values, named, budget }.value(&mut self.term)?.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use grundy_exact::rational::ratio;

    use super::*;

    fn judged(text: &str) -> Result<bool> {
        let odds = Exact::List(vec![ratio(1, 4_u8), ratio(3, 4_u8)]);
        let named = [("n", Exact::Number(6.into())), ("odds", odds)];
        FractionClaim::parse(text, &["n".into()])?.holds(&[6], &named, &Budget::new())
    }

    #[test]
    fn arithmetic_is_exact_and_binds_as_in_the_rule_language() {
        for text in [
            "1/3 + 1/6 == 0.5",
            "1 - 2 - 3 / 4 / 3 == -5/4",
            "-2 ** 2 == -4 and 2 ** -2 == odds[0]",
            "2 ** 3 ** 2 == 512",
            "-7/2 // 1 == -4 and -7/2 % 2 == 1/2",
            "0 < odds[0] <= 1/4 < odds[-1]",
            "sum(odds) == 1 and max(odds) == min(1, 3/4) and abs(-1/2) == 1/2",
            "not n == 5 and (n > 1) == (1 != 2)",
            "n == 6 or 1 / 0 == 1",
            "1 / gcd(n, (2 + 2)) == 1/2",
            "1/10 ** 40 > 0",
        ] {
            assert_eq!(
                (judged(text), judged(&format!("not ({text})"))),
                (Ok(true), Ok(false)),
                "{text}"
            );
        }
    }

    #[test]
    fn a_fault_is_named() {
        let deep = format!("{}1/2", "(".repeat(5000));
        for (text, cause) in [
            ("n / 2", "true or false"),
            ("1 / (n - 6) > 0", "division by zero"),
            ("odds > 1/2", "odds[0]"),
            ("odds[2] > 1/2", "2 entries"),
            ("n[0] > 1/2", "not a list"),
            ("(1/2 < n", "expected ')'"),
            ("1/2 < n é", "expected an operator"),
            ("n == 1/2 == 0", "add brackets"),
            ("2 ** (1/2) > 1", "exponent"),
            ("gcd(odds, 2) > 1/2", "unknown name `odds`"),
            (&deep, "past the limit"),
        ] {
            let message = judged(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
