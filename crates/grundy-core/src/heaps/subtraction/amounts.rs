//! The amounts that a move may take.

use std::fmt;

use crate::error::Flow;
use crate::{Number, primes};

/// The subtraction set. Its `Display` is a list such as `2,4,7`, or a name such as `squares`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Amounts {
    /// Ascending, distinct and positive.
    Finite(Vec<Number>),
    /// 1, 4, 9, ...
    Squares,
    /// 2, 3, 5, 7, ...
    Primes,
    /// 1, 2, 3, 5, ...
    Fibonacci,
}

impl Amounts {
    /// Visits the amounts up to `most` in ascending order, making only those that are visited.
    pub fn each_up_to(&self, most: Number, visit: &mut dyn FnMut(Number) -> Flow) -> Flow {
        let within = |amount: &Number| *amount <= most;
        match self {
            Self::Finite(amounts) => amounts.iter().copied().take_while(within).try_for_each(visit),
            Self::Squares => (1..=most.isqrt()).try_for_each(|root| visit(root * root)),
            Self::Primes => primes::each_prime(most, visit),
            Self::Fibonacci => fibonacci().take_while(within).try_for_each(visit),
        }
    }

    /// Whether a move may take this amount.
    pub fn contains(&self, amount: Number) -> bool {
        match self {
            Self::Finite(amounts) => amounts.binary_search(&amount).is_ok(),
            Self::Squares => amount > 0 && amount.isqrt().pow(2) == amount,
            Self::Primes => primes::is_prime(amount),
            Self::Fibonacci => fibonacci().any(|number| number == amount),
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        matches!(self, Self::Finite(_))
    }

    /// How many amounts there are up to `most`, or somewhat fewer.
    pub(super) fn count_up_to(&self, most: Number) -> Number {
        match self {
            Self::Finite(amounts) => amounts.partition_point(|&amount| amount <= most) as Number,
            Self::Squares => most.isqrt(),
            Self::Primes => most / Number::from(most.max(4).ilog2()),
            Self::Fibonacci => fibonacci().take_while(|&number| number <= most).count() as Number,
        }
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Finite(amounts) => {
                Vec::from_iter(amounts.iter().map(Number::to_string)).join(",")
            }
            Self::Squares => "squares".into(),
            Self::Primes => "primes".into(),
            Self::Fibonacci => "fibonacci".into(),
        })
    }
}

fn fibonacci() -> impl Iterator<Item = Number> {
    let next = |&(a, b): &(Number, Number)| Some((b, a.checked_add(b)?));
    std::iter::successors(Some((1, 2)), next).map(|(number, _)| number)
}
