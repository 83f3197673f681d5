//! The names that nearly every game needs.

pub(crate) use super::family::{Family, Finding, Past, ShortName, Standing, Verb};
pub(crate) use super::spec::Spec;
pub(crate) use super::{Game, register};
pub(crate) use crate::shapes::{Position, Shape};
pub(crate) use crate::teaching::{Lesson, Notation, PartizanTeaching, Rule, Teaching, stated};
pub(crate) use grundy_core::game::{
    Impartial, Moves, Partizan, PartizanTheory, SearchSize, Shortcut, Theory,
};
pub(crate) use grundy_core::heaps::tables::{Measure, Tables};
pub(crate) use grundy_core::search::Solver;
pub(crate) use grundy_core::{
    Basis, Budget, Convention, Flow, Number, Outcome, Result, Side, refuse,
};
pub(crate) use grundy_report::numbers;
pub(crate) use grundy_report::words;
pub(crate) use std::sync::Arc;

/// The same and more, for a game that is [`Standalone`](crate::standalone::Standalone).
pub(crate) mod standalone {
    pub(crate) use super::*;
    pub(crate) use crate::family::{Field, Kind};
    pub(crate) use crate::standalone::{
        Question, Standalone, at_most, heading, picture, refuse_bound,
    };
    pub(crate) use grundy_core::Error;
    pub(crate) use grundy_exact::rational::{Rational, ratio, to_float};
    pub(crate) use grundy_report::decimals::{FLOATS, briefly, fitted, roughly, with_decimal};
    pub(crate) use grundy_report::fractions;
    pub(crate) use grundy_report::prose::row;
    pub(crate) use grundy_report::report::Report;
    pub(crate) use grundy_report::value::{ToValue, Value};
    pub(crate) use grundy_report::words::some_of;
}
