//! How a long search for a period is saved and resumed. The kernels see only bytes.

use std::fmt::Debug;

use super::octal::Splitting;
use super::subtraction::{Amounts, Valuation};
use crate::{Budget, Error, Result};

/// The values that a search computes. Saved bytes have a meaning only for the same computation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Computation<'a> {
    /// The nim values of an octal game or of Grundy's game.
    Octal(&'a Splitting),
    /// The nim values or the outcomes of a subtraction game.
    Subtraction(&'a Amounts, &'a Valuation),
}

/// A place that keeps the state of one search. The kernels trust the values that they get back, so
/// it must notice any change to the bytes.
pub trait Checkpoint: Debug {
    /// The bytes that were last saved, if any. Fails if another computation saved them.
    fn load(&self, computation: Computation, budget: &Budget) -> Result<Option<Vec<u8>>>;

    /// Whether it is time to save again. A search also saves when it ends or is stopped.
    fn is_due(&self) -> bool;

    /// Replaces the saved bytes by `parts`, joined.
    fn save(&self, computation: Computation, parts: &[&[u8]]) -> Result<()>;

    /// The error for saved bytes that the kernel cannot make sense of.
    fn damaged(&self) -> Error;
}

/// A checkpoint in memory, which is due at every chance.
#[cfg(test)]
#[derive(Debug, Default)]
pub(super) struct InMemory(pub std::cell::RefCell<Option<Vec<u8>>>);

#[cfg(test)]
impl Checkpoint for InMemory {
    fn load(&self, _: Computation, _: &Budget) -> Result<Option<Vec<u8>>> {
        Ok(self.0.borrow().clone())
    }

    fn is_due(&self) -> bool {
        true
    }

    fn save(&self, _: Computation, parts: &[&[u8]]) -> Result<()> {
        self.0.replace(Some(parts.concat()));
        Ok(())
    }

    fn damaged(&self) -> Error {
        Error::input("damaged")
    }
}
