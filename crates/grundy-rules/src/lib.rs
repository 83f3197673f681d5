//! The rule language, which docs/rules.md describes.
//!
//! Text is read by `syntax`, turned into a `program` by `checker`, and run by `eval`.

mod checker;
mod eval;
mod formula;
mod game;
mod generator;
mod limits;
mod offsets;
mod operators;
mod program;
mod rule;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
mod types;
mod values;

pub use eval::Arity;
pub use formula::{Expression, Formula, Input, Integers, Kind};
pub use game::{RuleGame, RulePosition};
pub use generator::too_large;
pub use rule::{Draft, Rule};
pub use values::RuleValues;
