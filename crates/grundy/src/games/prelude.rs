//! The names that nearly every game needs.

pub(crate) use super::family::{Family, ShortName, Verb};
pub(crate) use super::spec::Spec;
pub(crate) use super::{Game, register};
pub(crate) use crate::budget::Budget;
pub(crate) use crate::error::{Flow, Result, refuse};
pub(crate) use crate::formats::{numbers, words};
pub(crate) use crate::math::Number;
pub(crate) use crate::shapes::{Position, Shape};
pub(crate) use crate::solvers::basis::Basis;
pub(crate) use crate::solvers::impartial::game::{Impartial, SearchSize};
pub(crate) use crate::solvers::impartial::solver::BOUTON;
pub(crate) use crate::solvers::impartial::tables::{Measure, Tables};
pub(crate) use crate::solvers::moves::{Moves, Shortcut};
pub(crate) use crate::solvers::outcome::{Convention, Outcome};
pub(crate) use crate::solvers::partizan::game::Partizan;
pub(crate) use crate::solvers::playable::{Lesson, Side};

/// The same and more, for a game that is [`Direct`](crate::games::direct::Direct).
pub(crate) mod direct {
    pub(crate) use super::*;
    pub(crate) use crate::error::Error;
    pub(crate) use crate::formats::decimals::{FLOATS, briefly, fitted, roughly, with_decimal};
    pub(crate) use crate::formats::fractions;
    pub(crate) use crate::formats::prose::row;
    pub(crate) use crate::formats::report::Report;
    pub(crate) use crate::formats::value::{ToValue, Value};
    pub(crate) use crate::formats::words::some_of;
    pub(crate) use crate::games::direct::{
        Direct, Question, at_most, heading, picture, refuse_bound,
    };
    pub(crate) use crate::games::family::{Field, Kind};
    pub(crate) use crate::math::rational::{Rational, ratio, to_float};
}
