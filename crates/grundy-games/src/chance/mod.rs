//! Games of chance.

pub mod against_luck;
pub mod answers;
mod knock_em_down;
mod mass;
mod patterns;
mod penney;
mod permutation_penney;
mod pile_race;
mod risk_or_safety;
mod two_envelopes;
