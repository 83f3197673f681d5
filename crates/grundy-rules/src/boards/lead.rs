//! A bound on the value of a game in which both sides only fill empty cells, by counting moves.

use super::frames::Frame;
use super::grid::{Move, OnGrid, matching};
use super::pattern::{Offset, Pattern};
use super::sets::{Cells, Set};
use super::{BoardRule, EMPTY, Planes};

/// For each side of such a game, the fewest and the most cells that a move fills.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement([[u32; 2]; 2]);

impl Placement {
    pub fn of(rule: &BoardRule) -> Option<Self> {
        let [left, right] = &rule.lists[..] else { return None };
        let only_fills = rule.move_cells().all(|cell| cell.before == EMPTY && cell.changes());
        let range = |list: &Vec<Pattern>| {
            let sizes = || list.iter().map(|own| own.cells.len() as u32);
            [sizes().min(), sizes().max()].map(|size| size.unwrap_or(1))
        };
        (only_fills && rule.bans.is_empty() && rule.reaches.is_empty())
            .then(|| Self([left, right].map(range)))
    }
}

impl BoardRule {
    /// The list that places upright dominoes, if that is all that it does, and the other list only
    /// places flat ones.
    pub fn upright_dominoes(&self) -> Option<usize> {
        Placement::of(self)?;
        let is_domino = |list: usize, second: Offset| match &self.lists[list][..] {
            [own] => own.sorted().iter().map(|cell| cell.at).eq([(0, 0), second]),
            _ => false,
        };
        (0..2).find(|&list| is_domino(list, (1, 0)) && is_domino(1 - list, (0, 1)))
    }
}

impl OnGrid {
    /// The moves that a list can be sure of when it moves second, less the most that are then left
    /// to the other, in a partizan rule that only fills empty cells.
    ///
    /// It counts places that do not overlap. The opponent cannot touch a safe one. Of the others,
    /// a move of k cells spoils at most k, so one in k + 1 is won, and costs the opponent a cell.
    #[inline(always)]
    pub fn sure_lead<F: Frame>(
        &self,
        frame: F,
        planes: Planes<F::Set>,
        list: usize,
    ) -> Option<i32> {
        let [fewest, most] = self.placement?.0[1 - list];
        let empty = planes[EMPTY];
        let exposed = self.lists[1 - list]
            .iter()
            .fold(F::Set::NONE, |all, own| all | filled(frame, own, places(frame, own, empty)));
        let (safe, unused) = packing(frame, &self.lists[list], empty & !exposed);
        let won = packing(frame, &self.lists[list], unused | exposed).0 / (most + 1);
        Some((safe + won) as i32 - ((exposed.count() - won) / fewest) as i32)
    }
}

#[inline(always)]
fn places<F: Frame>(frame: F, own: &Move, free: F::Set) -> F::Set {
    matching(frame, &Cells::of([free; 3]), &own.tests[1..], free)
}

#[inline(always)]
fn filled<F: Frame>(frame: F, own: &Move, anchors: F::Set) -> F::Set {
    own.tests[1..].iter().fold(anchors, |all, test| all | frame.after(anchors, &test.step))
}

/// Makes moves in the `free` cells until none fits. It gives their number, and the cells left.
#[inline(always)]
fn packing<F: Frame>(frame: F, moves: &[Move], mut free: F::Set) -> (u32, F::Set) {
    let mut count = 0;
    for own in moves {
        for anchor in places(frame, own, free).singles() {
            let cells = filled(frame, own, anchor);
            if cells & free == cells {
                (count, free) = (count + 1, free ^ cells);
            }
        }
    }
    (count, free)
}
