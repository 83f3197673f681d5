//! The checks that solvers make of their input. None spends steps of a budget.

use grundy_core::{Result, refuse};

use crate::rational::Rational;

/// `what` is a plural: "weights".
pub fn length<T>(items: &[T], needed: usize, what: &str) -> Result<()> {
    if items.len() != needed {
        refuse!("the number of {what} is {}, but must be {needed}", items.len());
    }
    Ok(())
}

/// `noun` says what is numbered: "vertex".
pub fn index(number: usize, count: usize, noun: &str) -> Result<()> {
    if number >= count {
        refuse!("there is no {noun} {number}; there are {count}, numbered from 0");
    }
    Ok(())
}

/// That every edge leads to a vertex.
pub fn graph(successors: &[Vec<u32>]) -> Result<()> {
    successors.iter().flatten().try_for_each(|&to| index(to as usize, successors.len(), "vertex"))
}

/// The total of probabilities that exclude each other.
pub fn total_chance<'a>(chances: impl IntoIterator<Item = &'a Rational>) -> Result<Rational> {
    let mut total = Rational::ZERO;
    for chance in chances {
        if *chance < Rational::ZERO {
            refuse!("the probability {chance} is negative");
        }
        total += chance;
    }
    if total > Rational::ONE {
        refuse!("the probabilities total {total}, which is more than 1");
    }
    Ok(total)
}

/// That the steps of each state lead to states, with probabilities that total at most 1.
pub fn chain<'a>(states: impl ExactSizeIterator<Item = &'a Vec<(usize, Rational)>>) -> Result<()> {
    let count = states.len();
    states.enumerate().try_for_each(|(at, steps)| {
        total_chance(steps.iter().map(|(_, chance)| chance))
            .and_then(|_| steps.iter().try_for_each(|&(to, _)| index(to, count, "state")))
            .map_err(|error| error.within(format_args!("state {at}")))
    })
}
