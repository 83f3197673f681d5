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
use crate::heaps::checkpoint::{Checkpoint, Computation};

/// Saves a trail, but only once it has got further than the one that the checkpoint held.
pub struct Saver<'a> {
    checkpoint: &'a dyn Checkpoint,
    computation: Computation<'a>,
    /// The end of the trail that the checkpoint held at first.
    reached: u64,
}

impl<'a> Saver<'a> {
    /// Moves `trail` on to where the checkpoint was saved. A run to another heap may have left out
    /// other amounts. It then serves only if `same_units` holds, and as far as the amounts agree.
    pub fn resume(
        trail: &mut Trail,
        checkpoint: &'a dyn Checkpoint,
        computation: Computation<'a>,
        same_units: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let Some(payload) = checkpoint.load(computation, budget)? else {
            return Ok(Self { checkpoint, computation, reached: 0 });
        };
        let saved = Saved::read(&payload).ok_or_else(|| checkpoint.damaged())?;
        let (tail, window) = (&saved.tail, trail.rule.window());
        if saved.window == window {
            if saved.spacing < Landmarks::new(&trail.rule).spacing() {
                return Err(checkpoint.damaged());
            }
            let mut landmarks = Landmarks::spaced(saved.spacing);
            saved.landmarks.iter().try_for_each(|window| landmarks.push(window.all(), budget))?;
            trail.resume(Cursor::resuming(tail.all(), saved.end, budget)?, landmarks);
        } else if same_units && tail.bytes.len() as u64 == saved.end {
            let agreed = tail.bytes.len().min(window);
            let frontier = Cursor::resuming(tail.part(0..agreed), agreed as u64, budget)?;
            trail.resume(frontier, Landmarks::new(&trail.rule));
        }
        Ok(Self { checkpoint, computation, reached: saved.end })
    }

    pub fn is_due(&self) -> bool {
        self.checkpoint.is_due()
    }

    pub fn save(&self, trail: &Trail) -> Result<()> {
        if trail.frontier.end() <= self.reached {
            return Ok(());
        }
        let (window, end) = (trail.rule.window(), trail.frontier.end());
        let header = [window as u64, end, trail.landmarks.spacing()].map(u64::to_le_bytes);
        let runs = [trail.frontier.tail(window)].into_iter().chain(trail.landmarks.windows());
        let encoded: Vec<_> = runs
            .map(|run| {
                let lengths = [run.len() as u64, run.wide.len() as u64].map(u64::to_le_bytes);
                let wide: Vec<u8> = run.wide.iter().flat_map(|value| value.to_le_bytes()).collect();
                (lengths, run.bytes, wide)
            })
            .collect();
        let parts =
            encoded.iter().flat_map(|(lengths, bytes, wide)| [lengths.as_flattened(), bytes, wide]);
        let parts: Vec<_> = [header.as_flattened()].into_iter().chain(parts).collect();
        self.checkpoint.save(self.computation, &parts)
    }
}

struct Saved {
    window: usize,
    end: u64,
    spacing: u64,
    tail: HeapValues,
    landmarks: Vec<HeapValues>,
}

impl Saved {
    fn read(payload: &[u8]) -> Option<Self> {
        let mut fields = Fields(payload);
        let window = fields.size()?;
        let (end, spacing) =
            (u64::from_le_bytes(fields.bytes()?), u64::from_le_bytes(fields.bytes()?));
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
    let bytes: Vec<u8> =
        (0..bytes).map(|_| fields.bytes().map(|[byte]| byte)).collect::<Option<_>>()?;
    let wide: Vec<u32> =
        (0..wide).map(|_| fields.bytes().map(u32::from_le_bytes)).collect::<Option<_>>()?;
    let whole = wide.len() == len || wide.is_empty() && !bytes.contains(&SATURATED);
    (bytes.len() == len && whole).then_some(HeapValues { bytes, wide })
}

/// Reads little-endian numbers off the front of a payload; `None` if it is too short.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*first)
    }

    /// A length or an index, stored in 8 bytes.
    fn size(&mut self) -> Option<usize> {
        u64::from_le_bytes(self.bytes()?).try_into().ok()
    }
}
