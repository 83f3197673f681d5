//! A bound on the length of play, from a measure of a position that every move lowers.

use super::pattern::{Cell, Offset, Pattern};
use super::sets::Set;
use super::{BLOCKED, BoardRule, Content, LEFT, Planes, RIGHT};

/// A weight for each content, such that every move loses some.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    each: [u32; 3],
    /// The least that a move loses.
    loss: u32,
    /// The least that a move leaves in its own cells.
    rest: u32,
}

impl Weights {
    /// Those that give the least bound for a board with as many cells of each content.
    pub fn of(rule: &BoardRule) -> Option<Self> {
        let with = |each: [u32; 3]| {
            let weight = |content: Content| each.get(content).copied().unwrap_or(0);
            let (mut loss, mut rest) = (u32::MAX, u32::MAX);
            for Pattern { cells, .. } in rule.moves() {
                let before: u32 = cells.iter().map(|cell| weight(cell.before)).sum();
                let after: u32 = cells.iter().map(|cell| weight(cell.after)).sum();
                loss = loss.min(before.checked_sub(after).filter(|&lost| lost > 0)?);
                rest = rest.min(after);
            }
            Some(Self { each, loss, rest })
        };
        let all = (0..64).filter_map(|n| with([n % 4, n / 4 % 4, n / 16]));
        all.min_by_key(|own| (own.each.iter().sum::<u32>() << 16) / own.loss)
    }

    #[inline(always)]
    pub fn longest_play<S: Set>(&self, planes: &Planes<S>) -> u32 {
        let weight = |at: usize| self.each[at] * planes[at].count();
        let spare = (weight(0) + weight(1) + weight(2)).saturating_sub(self.rest);
        match self.loss {
            1 => spare,
            2 => spare / 2,
            loss => spare / loss,
        }
    }
}

/// A direction for the pieces of each side. A piece weighs one more than its distance from that
/// edge, and every move loses weight, as when toads only move to the right.
#[derive(Clone, Copy, Debug)]
pub struct Drift([Offset; 2]);

impl Drift {
    pub fn of(rule: &BoardRule) -> Option<Self> {
        let ways = [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)];
        let mut all = ways.into_iter().flat_map(|left| ways.map(|right| Self([left, right])));
        all.find(|drift| rule.moves().all(|pattern| drift.is_lowered_by(pattern)))
    }

    /// A move that adds no piece loses least when it is made at the edges.
    fn is_lowered_by(self, Pattern { cells, .. }: &Pattern) -> bool {
        let mut loss = 0;
        for (piece, way) in [LEFT, RIGHT].into_iter().zip(self.0) {
            let progress = |cell: &Cell| cell.at.0 * way.0 + cell.at.1 * way.1;
            let edge = cells.iter().map(progress).max().unwrap_or(0);
            let gone =
                |cell: &Cell| i32::from(cell.before == piece) - i32::from(cell.after == piece);
            if cells.iter().map(gone).sum::<i32>() < 0 {
                return false;
            }
            loss += cells.iter().map(|cell| gone(cell) * (1 + edge - progress(cell))).sum::<i32>();
        }
        loss > 0
    }

    pub fn longest_play<S: Set>(self, planes: &Planes<S>, width: usize) -> u32 {
        let open = planes[..BLOCKED].iter().fold(S::NONE, |all, &plane| all | plane);
        let weight = |(piece, way): (Content, Offset)| {
            let progress = |cell: S| {
                (cell.first() / width) as i32 * way.0 + (cell.first() % width) as i32 * way.1
            };
            let edge = open.singles().map(progress).max().unwrap_or(0);
            planes[piece].singles().map(|cell| (1 + edge - progress(cell)) as u32).sum::<u32>()
        };
        [LEFT, RIGHT].into_iter().zip(self.0).map(weight).sum()
    }
}
