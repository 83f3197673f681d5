//! What a game is: a type of position, and the moves from each.
//!
//! [`Impartial`] and [`Partizan`] give the rules, which never change and may be shared between
//! threads. What else is known about a game is its [`Theory`] or [`PartizanTheory`], which is
//! optional and belongs to a solver.
//!
//! A position in play is a disjunctive sum: a slice of components, of which a move changes one. A
//! game's `Position` is the type of one component.

mod impartial;
pub(crate) mod key;
mod moves;
mod partizan;
mod position;
mod sum;

pub use impartial::{Impartial, SearchSize, Theory};
pub use key::Key;
pub use moves::{AnyVisitor, Move, Moves, Shortcut, Visitor, visit_options};
pub use partizan::{Partizan, PartizanTheory};
pub use position::Position;
pub use sum::{Either, Sum};
