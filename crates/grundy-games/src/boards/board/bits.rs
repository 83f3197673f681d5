//! A board of 64 cells, with regions, cropping and symmetry by bit operations.
//!
//! The largest functions are not inlined in a debug build, where they would swell every frame of a
//! recursive search and overflow the stack, nor in WebAssembly, which must be small to download.

use std::iter::from_fn;

use grundy_core::game::Key;
use grundy_core::{Flow, Number};

use super::layout::{Layout, transposed};
use crate::shapes::board::grid::{
    ACROSS, BLOCKED, Cells, Connection, Direction, EMPTY, Grid, PIECES, Symmetry,
};

const LEFT: Number = PIECES[0];
const RIGHT: Number = PIECES[1];

/// A region that fits in 64 cells. A set of its cells is a `u64`, with a bit for each in reading
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BitBoard {
    /// The cells that are empty or Right's, and those that hold a piece. The others are blocked.
    planes: [u64; 2],
    layout: Layout,
}

impl BitBoard {
    /// The same cells, if they fit.
    pub(in crate::boards) fn of(grid: Grid) -> Option<Self> {
        let layout = Layout::fitting(grid.height(), grid.width)?;
        let mut board = Self { planes: [0; 2], layout };
        for (row, cells) in grid.cells.chunks(grid.width).enumerate() {
            (row * layout as usize..).zip(cells).for_each(|(cell, &own)| board.set(cell, own));
        }
        Some(board)
    }

    /// The numbers of a [`Grid`], up to the last row and column that are not all blocked.
    pub(in crate::boards) fn numbers(self) -> Vec<Number> {
        let (height, width) = self.size();
        let content = |cell| (EMPTY..BLOCKED).find(|&own| self.holds(cell, own)).unwrap_or(BLOCKED);
        let row = |row| (row as usize * self.layout as usize..).take(width as usize);
        (0..height).flat_map(row).map(content).chain([width.into()]).collect()
    }

    /// Both planes in one number.
    #[inline(always)]
    pub(super) fn planes(self) -> u128 {
        u128::from(self.planes[0]) << 64 | u128::from(self.planes[1])
    }

    pub(in crate::boards) fn open_cells(self) -> usize {
        (self.planes[0] | self.planes[1]).count_ones() as usize
    }

    /// The rows and columns up to the last that are not all blocked; at least one of each.
    #[inline(always)]
    fn size(self) -> (u32, u32) {
        let open = self.planes[0] | self.planes[1] | 1;
        (self.layout.row(open.ilog2()) + 1, self.layout.columns(open).ilog2() + 1)
    }

    /// The cells that are one step from `cells` in a direction. Some may lie beyond the board.
    #[inline(always)]
    pub fn shifted(self, cells: u64, direction: Direction) -> u64 {
        self.layout.shifted(cells, direction)
    }

    /// The same for any of several directions.
    #[inline(always)]
    pub fn around(self, cells: u64, directions: &[Direction]) -> u64 {
        directions.iter().fold(0, |all, &direction| all | self.shifted(cells, direction))
    }

    /// The cells that straight lines from `cells` reach, over `free` cells only.
    #[inline(always)]
    pub fn lines(self, cells: u64, free: u64, directions: &[Direction]) -> u64 {
        let mut reached = 0;
        for &direction in directions {
            let mut ends = cells;
            while ends != 0 {
                ends = self.shifted(ends, direction) & free;
                reached |= ends;
            }
        }
        reached
    }

    /// How far apart the bits of two rows are.
    #[inline(always)]
    pub(crate) fn row_length(self) -> u32 {
        self.layout as u32
    }

    /// The board in the same layout whose cells are empty, Left's and Right's as given.
    #[inline(always)]
    pub(crate) fn with_planes(self, [empty, left, right]: [u64; 3]) -> Self {
        Self { planes: [empty | right, left | right], ..self }
    }

    /// The cells that hold `content`.
    #[inline(always)]
    pub fn plane(self, content: Number) -> u64 {
        let [low, high] = self.planes;
        match content {
            EMPTY => low & !high,
            LEFT => !low & high,
            RIGHT => low & high,
            _ => !low & !high,
        }
    }

    #[inline(always)]
    pub(in crate::boards) fn set(&mut self, cell: usize, content: Number) {
        let bits = [matches!(content, EMPTY | RIGHT), matches!(content, LEFT | RIGHT)];
        for (plane, bit) in self.planes.iter_mut().zip(bits) {
            *plane = *plane & !(1 << cell) | u64::from(bit) << cell;
        }
    }

    #[inline(always)]
    pub(in crate::boards) fn exchange_colours(&mut self) {
        self.planes[0] ^= self.planes[1];
    }

    #[inline(always)]
    pub(in crate::boards) fn half_turn(&mut self) {
        let spare_cells = 64 - self.layout.rows() * self.layout as u32;
        self.planes = self.planes.map(|plane| plane.reverse_bits() >> spare_cells);
    }

    /// The cells that are linked to one of `cells`.
    #[inline(always)]
    fn linked(self, cells: u64, Connection { links, links_rivals, .. }: Connection) -> u64 {
        if links_rivals {
            return self.around(cells, links);
        }
        let [no_left, no_right] = [!self.plane(LEFT), !self.plane(RIGHT)];
        self.around(cells & no_left, links) & no_left
            | self.around(cells & no_right, links) & no_right
    }

    /// Visits each region of two or more cells, where it stands, with all other cells blocked.
    #[inline(always)]
    pub(in crate::boards) fn regions(
        self,
        connection: Connection,
        mut visit: impl FnMut(Self) -> Flow,
    ) -> Flow {
        let Connection { live, frozen, .. } = connection;
        let mut rest = live.iter().fold(0, |all, &content| all | self.plane(content));
        // The last cell of each frozen run, and then the cells before it.
        let after = |run, &content| self.layout.shifted(run, (0, 1)) & self.plane(content);
        if let Some((&first, others)) = frozen.split_first() {
            let ends = others.iter().fold(self.plane(first), after);
            (0..frozen.len()).for_each(|back| rest &= !(ends >> back));
        }
        rest &= self.linked(rest, connection);
        while rest != 0 {
            let region = self.layout.specialised(
                #[inline(always)]
                |layout| Self { layout, ..self }.first_region(rest, connection),
            );
            rest ^= region;
            visit(Self { planes: self.planes.map(|plane| plane & region), ..self })?;
        }
        Ok(())
    }

    /// Those of `cells` that are connected to the first, by flood fill.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn first_region(self, cells: u64, connection: Connection) -> u64 {
        let mut region = cells & cells.wrapping_neg();
        loop {
            let mut grown = (region | self.linked(region, connection)) & cells;
            if connection.links_rivals && connection.links.contains(&ACROSS) {
                grown = self.layout.filled_rightwards(grown, cells);
            }
            if grown == region || grown == cells {
                return grown;
            }
            region = grown;
        }
    }

    /// Moves the cells that are not blocked to the top left corner of its layout, and
    /// takes the least image that is no higher than it is wide. True if that was transposed.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(in crate::boards) fn turn_to_least_image(&mut self, symmetry: Symmetry) -> bool {
        let (cropped, height, width) = self.layout.specialised(
            #[inline(always)]
            |layout| Self { layout, ..*self }.cropped(),
        );
        *self = cropped;
        if symmetry == Symmetry::None {
            return false;
        }
        if self.layout != Layout::EightRows {
            self.planes = self.layout.specialised(
                #[inline(always)]
                |layout| layout.least_reflection(cropped.planes, height, width),
            );
            return false;
        }
        let square = Layout::EightRows;
        if symmetry != Symmetry::Square || height < width {
            self.planes = square.least_reflection(self.planes, height, width);
            return false;
        }
        let [low, high] = self.planes;
        let turned = [transposed(low), if high == 0 { 0 } else { transposed(high) }];
        let turned = square.least_reflection(turned, width, height);
        let upright = if height == width {
            square.least_reflection(self.planes, height, width)
        } else {
            [u64::MAX; 2]
        };
        let is_transposed = turned < upright;
        self.planes = if is_transposed { turned } else { upright };
        is_transposed
    }

    /// The board in the corner of its layout, with its height and width.
    #[inline(always)]
    fn cropped(mut self) -> (Self, u32, u32) {
        let (open, old) = (self.planes[0] | self.planes[1], self.layout);
        let top = old.row(open.trailing_zeros()) * old as u32;
        let corner = (top + old.columns(open).trailing_zeros()) % 64;
        self.planes = self.planes.map(|plane| plane >> corner);
        let (height, width) = self.size();
        if old != Layout::EightRows
            && let Some(new) = Layout::fitting(height as usize, width as usize)
            && new != old
        {
            let row =
                |plane: u64, row| plane >> (row * old as u32) & new.first_row() & old.first_row();
            let moved = |plane| (0..height).map(|at| row(plane, at) << (at * new as u32)).sum();
            self = Self { planes: self.planes.map(moved), layout: new };
        }
        (self, height, width)
    }

    /// One number, if the board fits in the 57 bits that make a key of one word. Its low four bits
    /// give the layout and say whether there are pieces. With pieces, a 1 leads two equal fields.
    #[inline(always)]
    pub(in crate::boards) fn key(self) -> Option<Key> {
        let [low, high] = self.planes;
        let cells = if high == 0 && low >> 53 == 0 {
            low << 1
        } else {
            let length = Some((low | high).ilog2() + 1).filter(|&length| length <= 26)?;
            ((1 << length | high) << length | low) << 1 | 1
        };
        Key::of_bits(cells << 3 | u64::from(self.layout.rows() % 8))
    }
}

/// The places of the ones, rising.
#[inline(always)]
pub fn members(mut cells: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

impl Cells for BitBoard {
    #[inline(always)]
    fn holds(self, cell: usize, content: Number) -> bool {
        self.plane(content) >> cell & 1 == 1
    }

    #[inline(always)]
    fn holding(self, content: Number) -> impl Iterator<Item = usize> {
        members(self.plane(content))
    }

    #[inline(always)]
    fn step(self, cell: usize, direction: Direction) -> Option<usize> {
        members(self.layout.shifted(1 << cell, direction)).next()
    }

    #[inline(always)]
    fn pairs(self, contents: [Number; 2], to: Direction) -> impl Iterator<Item = [usize; 2]> {
        let seconds = self.layout.shifted(self.plane(contents[0]), to) & self.plane(contents[1]);
        let distance = to.0 * self.layout as isize + to.1;
        members(seconds).map(move |second| [second.wrapping_add_signed(-distance), second])
    }
}
