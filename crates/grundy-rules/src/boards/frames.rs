//! How the cells of a board lie in a set, so that a step from all of them is one shift.

use super::pattern::Offset;
use super::sets::{Set, WideSet};

/// The most columns that fit in 64 cells, for 8 rows down to 1.
const WIDTHS: [i32; 8] = [8, 9, 10, 12, 16, 21, 32, 64];

/// For each of those widths, its place among them and its first column.
const NARROW: [Narrow; 65] = {
    let (mut all, mut index) = ([Narrow { index: 0, width: 0, first_column: 0 }; 65], 0);
    while index < WIDTHS.len() {
        let (width, mut first_column, mut cell) = (WIDTHS[index] as u32, 0, 0);
        while cell < 64 {
            first_column |= 1 << cell;
            cell += width;
        }
        all[width as usize] = Narrow { index: index as u32, width, first_column };
        index += 1;
    }
    all
};

/// An offset between two cells, with its rotation and its mask in each [`Narrow`] frame.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The cells from which it stays within the frame.
    masks: [u64; 8],
    turns: [u8; 8],
    pub(super) offset: Offset,
}

impl Step {
    pub(super) fn new(offset: Offset) -> Self {
        let (down, across) = offset;
        let mask = |width: i32| {
            let columns = (u64::MAX >> (64 - width)).unbounded_shr(across.unsigned_abs());
            let columns = columns.unbounded_shl((-across).max(0) as u32);
            let rows = (0..64 / width).filter(|row| (0..64 / width).contains(&(row + down)));
            rows.fold(0, |mask, row| mask | columns << (row * width))
        };
        let turn = |width: i32| (down * width + across).rem_euclid(64) as u8;
        Self { masks: WIDTHS.map(mask), turns: WIDTHS.map(turn), offset }
    }
}

/// Rows of one width, in which cell `row * width + column` is that member of a set.
pub trait Frame: Copy {
    /// Its type of set.
    type Set: Set;

    /// The number of columns.
    fn width(self) -> usize;

    /// The cells from which a step leads into `set`.
    fn before(self, set: Self::Set, step: &Step) -> Self::Set;

    /// The cells that a step leads to from `set`. It must not leave the frame from any of them.
    fn after(self, set: Self::Set, step: &Step) -> Self::Set;

    /// The cells that share a side with one of `set`.
    fn around(self, set: Self::Set) -> Self::Set;
}

/// Up to 64 cells, in whole rows of 8, 9, 10, 12, 16, 21, 32 or 64.
#[derive(Clone, Copy, Debug)]
pub struct Narrow {
    index: u32,
    width: u32,
    first_column: u64,
}

impl Narrow {
    /// The frame of one of those widths.
    #[inline(always)]
    pub fn new(width: u32) -> Self {
        let frame = NARROW[width as usize];
        assert!(frame.width == width, "no frame has this width");
        frame
    }
}

impl Frame for Narrow {
    type Set = u64;

    #[inline(always)]
    fn width(self) -> usize {
        self.width as usize
    }

    #[inline(always)]
    fn before(self, set: u64, step: &Step) -> u64 {
        let index = self.index as usize % WIDTHS.len();
        set.rotate_right(step.turns[index].into()) & step.masks[index]
    }

    #[inline(always)]
    fn after(self, set: u64, step: &Step) -> u64 {
        set.rotate_left(step.turns[self.index as usize % WIDTHS.len()].into())
    }

    #[inline(always)]
    fn around(self, set: u64) -> u64 {
        let (others, width) = (!self.first_column, self.width);
        set << 1 & others
            | (set & others) >> 1
            | set.unbounded_shl(width)
            | set.unbounded_shr(width)
    }
}

/// Rows of any width, with as many cells as the set `S` can have.
#[derive(Clone, Copy, Debug)]
pub struct Wide<S> {
    width: usize,
    first_column: S,
}

impl<S: WideSet> Wide<S> {
    /// The frame of this many columns, which is 1 or more.
    pub fn new(width: usize) -> Self {
        let (mut first_column, mut done) = (S::only(0), width);
        while done < S::CELLS {
            first_column = first_column | first_column.shifted(done as isize);
            done *= 2;
        }
        Self { width, first_column }
    }

    fn distance(self, (down, across): Offset) -> isize {
        down as isize * self.width as isize + across as isize
    }

    fn before_offset(self, set: S, offset: Offset) -> S {
        let (width, across) = (self.width as isize, offset.1 as isize);
        let leaving =
            if across < 0 { 0..width.min(-across) } else { (width - across).max(0)..width };
        let shifted = set.shifted(-self.distance(offset));
        leaving.fold(shifted, |set, column| set & !self.first_column.shifted(column))
    }
}

impl<S: WideSet> Frame for Wide<S> {
    type Set = S;

    fn width(self) -> usize {
        self.width
    }

    fn before(self, set: S, step: &Step) -> S {
        self.before_offset(set, step.offset)
    }

    fn after(self, set: S, step: &Step) -> S {
        set.shifted(self.distance(step.offset))
    }

    fn around(self, set: S) -> S {
        let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        sides.into_iter().fold(S::NONE, |all, side| all | self.before_offset(set, side))
    }
}
