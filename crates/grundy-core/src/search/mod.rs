//! The search that every game shares, compiled for each.
//!
//! [`Solver`] and [`PartizanSolver`] answer questions about a game, and keep what they find. Both
//! rest on one recursion with memory, [`Search`], over one table, [`Store`]. Those two are public
//! for a theory that has a recurrence of its own.

mod cache;
mod canonical_forms;
mod components;
mod conjectures;
mod growth;
mod look_ahead;
mod loopy;
mod meter;
mod minimax;
mod misere_sums;
mod nim_values;
mod outcome_search;
mod outcomes;
mod partizan;
mod partizan_misere;
mod partizan_outcomes;
mod recursion;
mod retrograde;
mod solver;
mod store;
mod sum_graph;
#[cfg(test)]
mod tests;
mod theorems;
mod winning_moves;

pub use growth::Growth;
pub use meter::Meter;
pub use misere_sums::misere_nim;
pub use nim_values::nim_sum;
pub use outcome_search::OutcomeSearch;
pub use partizan::PartizanSolver;
pub use recursion::Search;
pub use solver::Solver;
pub use store::Store;
pub use theorems::TheoremSeeker;
