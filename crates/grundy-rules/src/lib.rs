//! The rule language, which docs/rules.md describes.
//!
//! Text is read by `syntax`, turned into a `program` by `checker`, and run by `eval`. `lower` turns
//! a program into `logic`, from which [`prove`] finds theorems and `tables` its fast ways. A rule
//! on a board or a graph shares the syntax, and is otherwise in [`boards`].

pub mod boards;
mod checker;
mod claim;
mod eval;
mod formula;
mod game;
mod generator;
mod limits;
mod logic;
mod lower;
mod octal;
mod offsets;
mod operators;
mod program;
pub mod prove;
mod rule;
mod source;
mod syntax;
mod tables;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod wording;

pub use claim::{Claim, Subject, number_names};
pub use eval::Arity;
pub use formula::{Expression, Formula, Input, Integers, Kind};
pub use game::{RuleGame, RulePosition};
pub use generator::too_large;
pub use program::Lookup;
pub use rule::{Draft, Rule};
pub use values::RuleValues;
