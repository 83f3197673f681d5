//! The types of the language: a kind of atom inside some levels of list.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom {
    /// Fits any type, since no value has it: the entries of `[]`, or the arguments of a helper
    /// that is never called.
    Unknown,
    Boolean,
    Integer,
    /// A `split(...)`, or a position in a list that also has splits.
    Split,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub atom: Atom,
    pub depth: u8,
}

impl Type {
    pub const UNKNOWN: Self = Self { atom: Atom::Unknown, depth: 0 };
    pub const BOOLEAN: Self = Self { atom: Atom::Boolean, depth: 0 };
    pub const INTEGER: Self = Self { atom: Atom::Integer, depth: 0 };
    pub const SPLIT: Self = Self { atom: Atom::Split, depth: 0 };
    pub const INTEGERS: Self = Self::INTEGER.list();

    pub const fn list(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }

    /// The type of the entries, if this can be a list.
    pub fn entry(self) -> Option<Self> {
        let can_be_list = self.is_list() || self == Self::UNKNOWN;
        can_be_list.then(|| Self { depth: self.depth.saturating_sub(1), ..self })
    }

    pub fn is_list(self) -> bool {
        self.depth > 0
    }

    /// As in Python, true and false count as 1 and 0.
    pub fn is_number(self) -> bool {
        self.depth == 0 && self.atom != Atom::Split
    }

    /// Whether every value of this type is one of type `wanted`, with no conversion.
    pub fn fits(self, wanted: Self) -> bool {
        self == wanted || (self.atom == Atom::Unknown && self.depth <= wanted.depth)
    }

    /// The type that holds the values of both, where `position` may stand beside a split.
    pub fn join(self, other: Self, position: Option<Self>) -> Option<Self> {
        let holds = |wide: Self, narrow: Self| {
            let stand_in = match wide.atom {
                Atom::Integer => Some(Self::BOOLEAN),
                Atom::Split => position,
                _ => None,
            };
            let lifted = stand_in.map(|ty| Self { depth: ty.depth + wide.depth, ..ty });
            narrow.fits(wide) || lifted.is_some_and(|lifted| narrow.fits(lifted))
        };
        [(self, other), (other, self)].into_iter().find(|&(a, b)| holds(a, b)).map(|(wide, _)| wide)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (one, many) = match self.atom {
            Atom::Unknown => ("a value", ""),
            Atom::Boolean => ("true or false", " of truth values"),
            Atom::Integer => ("a number", " of numbers"),
            Atom::Split => ("a split", " of splits"),
        };
        match usize::from(self.depth) {
            0 => f.write_str(one),
            depth => write!(f, "a list{}{many}", " of lists".repeat(depth - 1)),
        }
    }
}
