//! Stops the search of a game whose positions grow without end.

use crate::Number;
use crate::error::{Error, Result};

/// The steps that a search may spend on positions that are larger than all before them.
const MOST_STEPS: u64 = 50_000_000;

/// What a position costs beside its moves.
const STEPS_EACH: u64 = 24;

/// A search that meets endlessly many positions keeps meeting one that is larger than any before.
#[derive(Default)]
pub struct Growth {
    record: Number,
    steps: u64,
}

impl Growth {
    /// Makes positions of this size free.
    pub fn allow(&mut self, position: impl Iterator<Item = Number>) {
        self.record = self.record.max(size(position));
    }

    /// Notes that a position was met, and that it cost about `steps` steps.
    #[inline]
    pub fn note(&mut self, position: impl Iterator<Item = Number>, steps: usize) -> Result<()> {
        let size = size(position);
        if size <= self.record {
            return Ok(());
        }
        (self.record, self.steps) = (size, self.steps + STEPS_EACH + steps as u64);
        if self.steps > MOST_STEPS { Err(endless()) } else { Ok(()) }
    }
}

#[inline]
fn size(position: impl Iterator<Item = Number>) -> Number {
    position.fold(0, |size: Number, n| size.saturating_add(n).saturating_add(1))
}

fn endless() -> Error {
    Error::out_of_reach(
        "the positions keep growing, so the game may have endlessly many, and the search was \
         stopped; give every move that raises a number a bound, and leave no part of a split as \
         large as the whole",
    )
}
