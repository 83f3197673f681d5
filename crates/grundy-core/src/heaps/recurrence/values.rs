//! The values of consecutive heaps: a byte each, with a wide copy once a byte is too small.

use std::ops::Range;

use crate::error::Flow;
use crate::heaps::cycles::{self, Tally};

/// The byte that stands for this value and every larger one.
pub const SATURATED: u8 = u8::MAX;

#[derive(Clone, Debug, Default)]
pub struct HeapValues {
    pub bytes: Vec<u8>,
    /// Empty, or the exact value of every heap.
    pub wide: Vec<u32>,
}

impl HeapValues {
    pub fn part(&self, range: Range<usize>) -> Run<'_> {
        Run { bytes: &self.bytes[range.clone()], wide: self.wide.get(range).unwrap_or_default() }
    }

    pub fn all(&self) -> Run<'_> {
        self.part(0..self.bytes.len())
    }
}

impl FromIterator<u32> for HeapValues {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        let wide = Vec::from_iter(values);
        let bytes = Vec::from_iter(wide.iter().copied().map(saturated));
        Self { wide: if bytes.contains(&SATURATED) { wide } else { Vec::new() }, bytes }
    }
}

#[inline(always)]
pub fn saturated(value: u32) -> u8 {
    value.min(SATURATED.into()) as u8
}

/// A stretch of [`HeapValues`].
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    pub bytes: &'a [u8],
    pub wide: &'a [u32],
}

impl Run<'_> {
    pub fn len(self) -> usize {
        self.bytes.len()
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> u32 {
        self.wide.get(index).copied().unwrap_or(self.bytes[index].into())
    }

    /// The last index at which two runs of one length differ.
    pub fn last_difference(self, other: Run) -> Option<usize> {
        if self.bytes == other.bytes && (self.wide.is_empty() || self.wide == other.wide) {
            return None;
        }
        (0..self.len()).rfind(|&index| self.get(index) != other.get(index))
    }

    pub fn size(self) -> usize {
        size_of_val(self.bytes) + size_of_val(self.wide)
    }

    pub(super) fn to_values(self) -> HeapValues {
        HeapValues { bytes: self.bytes.to_vec(), wide: self.wide.to_vec() }
    }

    pub fn add_to(self, tally: &mut Tally) {
        if self.wide.is_empty() { tally.add(self.bytes) } else { tally.add(self.wide) }
    }

    pub fn emit(self, emit: &mut dyn FnMut(&[u32]) -> Flow) -> Flow {
        match self.wide {
            [] => cycles::emit_stored(self.bytes, emit),
            wide => cycles::emit_stored(wide, emit),
        }
    }
}
