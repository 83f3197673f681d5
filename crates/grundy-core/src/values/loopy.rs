//! Smith's generalised nim values, of impartial games in which positions can repeat.

use std::fmt;

use crate::{Number, Outcome};

/// What a loopy impartial position is worth in any sum, in normal play.
///
/// ```
/// use grundy_core::Outcome;
/// use grundy_core::values::loopy::GeneralisedNimValue::{Finite, Infinite};
///
/// let loopy = Infinite(vec![0, 2]);
/// assert_eq!(loopy.plus(&Finite(2)).outcome(), Outcome::N);
/// assert_eq!(loopy.plus(&Finite(1)).to_string(), "∞(1,3)");
/// assert_eq!(loopy.plus(&loopy).outcome(), Outcome::D);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum GeneralisedNimValue {
    /// It has the outcomes of a Nim heap of this size.
    Finite(Number),
    /// It equals no Nim heap. These are the finite values of its options, in increasing order.
    Infinite(Vec<Number>),
}

impl GeneralisedNimValue {
    /// The value of the disjunctive sum.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Infinite(_), Self::Infinite(_)) => Self::Infinite(Vec::new()),
            (Self::Finite(heap), Self::Infinite(options))
            | (Self::Infinite(options), Self::Finite(heap)) => {
                let mut options = Vec::from_iter(options.iter().map(|option| option ^ heap));
                options.sort_unstable();
                Self::Infinite(options)
            }
        }
    }

    /// The value of the sum of all `parts`.
    pub fn total<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        parts.into_iter().fold(Self::Finite(0), |total, part| total.plus(part))
    }

    /// `P` for 0, `N` if an option has the value 0, and else `D`.
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Finite(heap) => Outcome::won_if(*heap != 0),
            Self::Infinite(options) if options.contains(&0) => Outcome::N,
            Self::Infinite(_) => Outcome::D,
        }
    }

    /// The size of the Nim heap, if the value is finite.
    pub fn as_finite(&self) -> Option<Number> {
        if let Self::Finite(heap) = *self { Some(heap) } else { None }
    }
}

/// `3`, `∞(0,2)`, or `∞` if no option is finite.
impl fmt::Display for GeneralisedNimValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(heap) => write!(f, "{heap}"),
            Self::Infinite(options) if options.is_empty() => f.write_str("∞"),
            Self::Infinite(options) => {
                write!(f, "∞({})", Vec::from_iter(options.iter().map(Number::to_string)).join(","))
            }
        }
    }
}
