//! A trail as the payload of a checkpoint.
//!
//! In order, with numbers of 8 bytes: the window's length, the next heap, the landmarks' spacing,
//! the values just before the next heap, and each landmark. A stretch of values is its length,
//! the length of its wide copy, its bytes, and that copy in 4 bytes a value.

use super::cursor::Cursor;
use super::landmarks::Landmarks;
use super::trail::Trail;
use super::values::{HeapValues, SATURATED};
use crate::budget::Budget;
use crate::error::Result;
use crate::heaps::checkpoint::Fields;

impl Trail {
    /// Hands `save` the parts of the payload.
    pub fn encode(&self, save: impl FnOnce(&[&[u8]]) -> Result<()>) -> Result<()> {
        let (window, end) = (self.rule.window(), self.frontier.end());
        let header = [window as u64, end, self.landmarks.spacing()].map(u64::to_le_bytes);
        let runs = [self.frontier.tail(window)].into_iter().chain(self.landmarks.windows());
        let encoded: Vec<_> = runs
            .map(|run| {
                let lengths = [run.len() as u64, run.wide.len() as u64].map(u64::to_le_bytes);
                let wide: Vec<u8> = run.wide.iter().flat_map(|value| value.to_le_bytes()).collect();
                (lengths, run.bytes, wide)
            })
            .collect();
        let parts =
            encoded.iter().flat_map(|(lengths, bytes, wide)| [lengths.as_flattened(), bytes, wide]);
        save(&Vec::from_iter([header.as_flattened()].into_iter().chain(parts)))
    }
}

/// What a payload holds.
pub struct SavedTrail {
    pub window: usize,
    /// The heap that comes next.
    pub end: u64,
    spacing: u64,
    tail: HeapValues,
    landmarks: Vec<HeapValues>,
}

impl SavedTrail {
    /// Moves `trail`, which has the same window, on to here; false if the landmarks do not suit it.
    pub fn restore(&self, trail: &mut Trail, budget: &Budget) -> Result<bool> {
        if self.window != trail.rule.window()
            || self.spacing < Landmarks::new(&trail.rule).spacing()
        {
            return Ok(false);
        }
        let mut landmarks = Landmarks::spaced(self.spacing);
        self.landmarks.iter().try_for_each(|window| landmarks.push(window.all(), budget))?;
        trail.resume(Cursor::resuming(self.tail.all(), self.end, budget)?, landmarks);
        Ok(true)
    }

    /// If every value from heap 0 on was saved, hands `trail` those within its window.
    pub fn restore_start(&self, trail: &mut Trail, budget: &Budget) -> Result<()> {
        if self.tail.bytes.len() as u64 == self.end {
            let agreed = self.tail.bytes.len().min(trail.rule.window());
            let frontier = Cursor::resuming(self.tail.part(0..agreed), agreed as u64, budget)?;
            trail.resume(frontier, Landmarks::new(&trail.rule));
        }
        Ok(())
    }

    /// `None` if `payload` is not that of a trail.
    pub fn read(payload: &[u8]) -> Option<Self> {
        let mut fields = Fields(payload);
        let window = fields.size()?;
        let (end, spacing) = (fields.number()?, fields.number()?);
        if !spacing.is_power_of_two() || end > 1 << 62 {
            return None;
        }
        let tail = read_values(&mut fields, end.min(window as u64) as usize)?;
        let landmarks = Vec::from_iter(std::iter::from_fn(|| read_values(&mut fields, window)));
        // A landmark is left only when the next segment is wanted.
        let whole =
            [end / spacing, end.saturating_sub(1) / spacing].contains(&(landmarks.len() as u64));
        whole.then_some(Self { window, end, spacing, tail, landmarks })
    }
}

fn read_values(fields: &mut Fields, len: usize) -> Option<HeapValues> {
    let (bytes, wide) = (fields.size()?, fields.size()?);
    let bytes = fields.take(bytes)?.to_vec();
    let wide = fields.take(wide.checked_mul(4)?)?.as_chunks().0;
    let wide = Vec::from_iter(wide.iter().copied().map(u32::from_le_bytes));
    let whole = wide.len() == len || wide.is_empty() && !bytes.contains(&SATURATED);
    (bytes.len() == len && whole).then_some(HeapValues { bytes, wide })
}
