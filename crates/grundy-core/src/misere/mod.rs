//! Misère theory: the quotient of a game on heaps (Plambeck and Siegel), and Conway's genus.

mod genus;
mod monoid;
mod options;
mod partial;
mod presentation;
mod quotient;
mod refinement;
#[cfg(test)]
mod tests;
mod verifier;

pub use genus::Genus;
pub use monoid::Element;
pub use presentation::{Presentation, Word};
pub use quotient::{HeapMoves, MOST_HEAPS, Quotient};
