//! The stored nim values: one byte each while they fit, and two after that.

use std::ops::{BitXor, Range};

use crate::budget::{Budget, Reservation};
use crate::error::Result;

/// A nim value as it is stored.
pub trait Cell:
    Copy + Default + Ord + Sync + BitXor<Output = Self> + Into<u16> + Into<u32> + TryFrom<u16>
{
    #[inline(always)]
    fn value(self) -> u16 {
        self.into()
    }
}

impl Cell for u8 {}
impl Cell for u16 {}

pub enum Cells {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

/// Evaluates `$body` with `$name` bound to the vector in `$cells`, whatever its width.
macro_rules! with_cells {
    ($cells:expr, $name:ident => $body:expr) => {
        match $cells {
            $crate::heaps::octal::values::Cells::Narrow($name) => $body,
            $crate::heaps::octal::values::Cells::Wide($name) => $body,
        }
    };
}
pub(super) use with_cells;

/// The values g(0), g(1), ..., with the claim on their memory.
pub struct NimValues {
    pub cells: Cells,
    claim: Reservation,
}

impl Default for NimValues {
    fn default() -> Self {
        Self { cells: Cells::Narrow(Vec::new()), claim: Reservation::default() }
    }
}

impl NimValues {
    pub fn of_empty_heap() -> Self {
        Self { cells: Cells::Narrow(vec![0]), claim: Reservation::default() }
    }

    pub fn len(&self) -> usize {
        with_cells!(&self.cells, cells => cells.len())
    }

    /// The bytes of one value.
    pub fn width(&self) -> usize {
        if let Cells::Narrow(_) = self.cells { 1 } else { 2 }
    }

    #[inline]
    pub fn get(&self, heap: usize) -> u16 {
        with_cells!(&self.cells, cells => cells[heap].value())
    }

    #[inline(always)]
    pub fn largest(&self, heaps: Range<usize>) -> u16 {
        with_cells!(&self.cells, cells => largest(&cells[heaps]))
    }

    /// Appends the values of `heaps` to `out`.
    pub fn copy_to(&self, heaps: Range<usize>, out: &mut Self, budget: &Budget) -> Result<()> {
        with_cells!(&self.cells, cells => out.append(&cells[heaps], budget))
    }

    /// Appends values, and widens those before them if it must.
    pub fn append<T: Cell>(&mut self, more: &[T], budget: &Budget) -> Result<()> {
        if let Cells::Narrow(narrow) = &self.cells
            && size_of::<T>() > 1
            && largest(more) > u8::MAX.into()
        {
            let claim = budget.reserve(2 * narrow.len())?;
            let cells = Cells::Wide(narrow.iter().map(|&value| value.into()).collect());
            *self = Self { cells, claim };
        }
        let claim = &mut self.claim;
        with_cells!(&mut self.cells, cells => claim.make_little_room(cells, more.len(), budget)?);
        match &mut self.cells {
            Cells::Narrow(narrow) => narrow.extend(more.iter().map(|cell| cell.value() as u8)),
            Cells::Wide(wide) => wide.extend(more.iter().map(|cell| cell.value())),
        }
        Ok(())
    }

    /// Moves `more` to the end.
    pub fn take_over(&mut self, more: &mut Self, budget: &Budget) -> Result<()> {
        with_cells!(&more.cells, cells => self.append(cells, budget))?;
        more.clear();
        Ok(())
    }

    /// Appends `count` zeros to values that are narrow, and returns them.
    pub fn more_bytes(&mut self, count: usize, budget: &Budget) -> Result<&mut [u8]> {
        let Cells::Narrow(narrow) = &mut self.cells else { unreachable!("the values are narrow") };
        self.claim.make_little_room(narrow, count, budget)?;
        let len = narrow.len();
        narrow.resize(len + count, 0);
        Ok(&mut narrow[len..])
    }

    pub fn clear(&mut self) {
        match &mut self.cells {
            Cells::Narrow(narrow) => narrow.clear(),
            Cells::Wide(_) => *self = Self::default(),
        }
    }

    /// Removes `heaps`; later values move down.
    pub fn remove(&mut self, heaps: Range<usize>) {
        with_cells!(&mut self.cells, cells => drop(cells.drain(heaps)));
    }

    /// Hands `save` the payload of a checkpoint: each of the first `len` values in
    /// little-endian, and then their width in one byte.
    pub fn encode(
        &self,
        len: usize,
        budget: &Budget,
        save: impl FnOnce(&[&[u8]]) -> Result<()>,
    ) -> Result<()> {
        match &self.cells {
            Cells::Narrow(narrow) => save(&[&narrow[..len], &[1]]),
            Cells::Wide(wide) => {
                let _claim = budget.reserve(2 * len)?;
                let pairs: Vec<_> = wide[..len].iter().map(|value| value.to_le_bytes()).collect();
                save(&[pairs.as_flattened(), &[2]])
            }
        }
    }

    /// The values in the payload of a checkpoint; `None` if it holds none.
    pub fn decode(mut payload: Vec<u8>, budget: &Budget) -> Result<Option<Self>> {
        let claim = budget.reserve(payload.len())?;
        let cells = match (payload.pop(), payload.as_slice()) {
            (Some(1), [0, ..]) => Cells::Narrow(payload),
            (Some(2), [0, 0, ..]) if payload.len().is_multiple_of(2) => {
                let _claim = budget.reserve(payload.len())?;
                Cells::Wide(payload.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect())
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { cells, claim }))
    }
}

#[inline(always)]
pub fn largest<T: Cell>(cells: &[T]) -> u16 {
    cells.iter().fold(T::default(), |largest, &cell| largest.max(cell)).value()
}

/// The power of two that every xor of values up to `largest` is below.
pub fn xor_bound(largest: u16) -> usize {
    (usize::from(largest) + 1).next_power_of_two()
}
