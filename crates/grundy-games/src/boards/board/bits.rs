//! A board of 64 cells, with regions, cropping and symmetry by bit operations.

use std::iter::from_fn;

use grundy_core::Number;
use grundy_core::game::Key;

use crate::shapes::board::grid::{
    BLOCKED, Cells, Connection, Direction, EMPTY, Grid, PIECES, Symmetry,
};

const LEFT: Number = PIECES[0];
const RIGHT: Number = PIECES[1];

/// Cell `row * width + column` is that bit of each plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::boards) struct BitBoard {
    /// The cells that are empty or Right's, and those that hold a piece. The others are blocked.
    planes: [u64; 2],
    layout: Layout,
}

/// How the 64 cells are arranged. Its number is the width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Layout {
    EightRows = 8,
    FourRows = 16,
    TwoRows = 32,
    OneRow = 64,
}

impl Layout {
    /// The narrowest that has so many columns.
    fn with_columns(columns: usize) -> Option<Self> {
        let all = [Self::EightRows, Self::FourRows, Self::TwoRows, Self::OneRow];
        all.into_iter().find(|&layout| columns <= layout as usize)
    }

    /// Calls `work` with the layout, as a constant so that its masks and shifts are too.
    #[inline(always)]
    fn specialised<T>(self, work: impl Fn(Self) -> T) -> T {
        match self {
            Self::EightRows => work(Self::EightRows),
            Self::FourRows => work(Self::FourRows),
            Self::TwoRows => work(Self::TwoRows),
            Self::OneRow => work(Self::OneRow),
        }
    }

    #[inline(always)]
    fn first_column(self) -> u64 {
        match self {
            Self::EightRows => 0x0101_0101_0101_0101,
            Self::FourRows => 0x0001_0001_0001_0001,
            Self::TwoRows => 0x0000_0001_0000_0001,
            Self::OneRow => 1,
        }
    }

    /// The cells that are one step from `cells` in a direction.
    #[inline(always)]
    fn shifted(self, cells: u64, (down, across): Direction) -> u64 {
        let cells = match across {
            0 => cells,
            1.. => cells << 1 & !self.first_column(),
            _ => (cells & !self.first_column()) >> 1,
        };
        match down {
            0 => cells,
            1.. => cells.unbounded_shl(self as u32),
            _ => cells.unbounded_shr(self as u32),
        }
    }

    /// The columns that have one of `cells`, as the bits of the first row.
    #[inline(always)]
    fn columns(self, cells: u64) -> u64 {
        let fold = |rows: u64, by| if by >= self as u32 { rows | rows >> by } else { rows };
        [32, 16, 8].into_iter().fold(cells, fold) & u64::MAX >> (64 - self as u32)
    }

    #[inline(always)]
    fn rows_reversed(self, cells: u64) -> u64 {
        const EVEN_ROWS: u64 = 0x0000_FFFF_0000_FFFF;
        match self {
            Self::EightRows => cells.swap_bytes(),
            Self::FourRows => ((cells & EVEN_ROWS) << 16 | cells >> 16 & EVEN_ROWS).rotate_left(32),
            Self::TwoRows => cells.rotate_left(32),
            Self::OneRow => cells,
        }
    }

    /// The least reflection of planes that fill a box of this size in the top left corner.
    #[inline(always)]
    fn least_reflection(self, planes: [u64; 2], height: u32, width: u32) -> [u64; 2] {
        let below = 64 - height * self as u32;
        let images = |plane: u64| {
            let half_turned = plane.reverse_bits() >> (below + self as u32 - width);
            let upside_down = |plane| self.rows_reversed(plane) >> below;
            [plane, half_turned, upside_down(plane), upside_down(half_turned)]
        };
        let low = images(planes[0]);
        if planes[1] == 0 {
            return [low[0].min(low[1]).min(low[2].min(low[3])), 0];
        }
        let high = images(planes[1]);
        let image = |at: usize| u128::from(low[at]) << 64 | u128::from(high[at]);
        let least = image(0).min(image(1)).min(image(2).min(image(3)));
        [(least >> 64) as u64, least as u64]
    }
}

/// An 8 x 8 plane reflected in its diagonal, by exchanging blocks of side 4, 2 and 1.
#[inline(always)]
fn transposed(plane: u64) -> u64 {
    let blocks =
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)];
    blocks.into_iter().fold(plane, |plane, (distance, mask): (u32, u64)| {
        let differences = (plane ^ plane >> distance) & mask;
        plane ^ differences ^ differences << distance
    })
}

impl BitBoard {
    /// The same cells, if they fit.
    pub fn of(grid: Grid) -> Option<Self> {
        let layout = Layout::with_columns(grid.width)?;
        (grid.height() * layout as usize <= 64).then_some(())?;
        let mut board = Self { planes: [0; 2], layout };
        for (row, cells) in grid.cells.chunks(grid.width).enumerate() {
            (row * layout as usize..).zip(cells).for_each(|(cell, &own)| board.set(cell, own));
        }
        Some(board)
    }

    /// The numbers of a [`Grid`], up to the last row and column that are not all blocked.
    pub fn numbers(self) -> Vec<Number> {
        let (height, width) = self.size();
        let content = |cell| (EMPTY..BLOCKED).find(|&own| self.holds(cell, own)).unwrap_or(BLOCKED);
        let row = |row| (row as usize * self.layout as usize..).take(width as usize);
        (0..height).flat_map(row).map(content).chain([width.into()]).collect()
    }

    pub fn open_cells(self) -> usize {
        (self.planes[0] | self.planes[1]).count_ones() as usize
    }

    /// The rows and columns up to the last that are not all blocked; at least one of each.
    #[inline(always)]
    fn size(self) -> (u32, u32) {
        let open = self.planes[0] | self.planes[1] | 1;
        let last_row = open.ilog2() >> (self.layout as u32).trailing_zeros();
        (last_row + 1, self.layout.columns(open).ilog2() + 1)
    }

    #[inline(always)]
    fn plane(self, content: Number) -> u64 {
        let [low, high] = self.planes;
        match content {
            EMPTY => low & !high,
            LEFT => !low & high,
            RIGHT => low & high,
            _ => !low & !high,
        }
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, content: Number) {
        let bits = [matches!(content, EMPTY | RIGHT), matches!(content, LEFT | RIGHT)];
        for (plane, bit) in self.planes.iter_mut().zip(bits) {
            *plane = *plane & !(1 << cell) | u64::from(bit) << cell;
        }
    }

    #[inline(always)]
    pub fn exchange_colours(&mut self) {
        self.planes[0] ^= self.planes[1];
    }

    #[inline(always)]
    pub fn half_turn(&mut self) {
        self.planes = self.planes.map(u64::reverse_bits);
    }

    /// Each region of two or more cells, where it stands, with all other cells blocked.
    #[inline(always)]
    pub fn regions(self, connection: Connection) -> impl Iterator<Item = Self> {
        let Connection { live, links, frozen } = connection;
        let neighbours = move |layout: Layout, cells| {
            links.iter().fold(0, |all, &link| all | layout.shifted(cells, link))
        };
        let mut rest = live.iter().fold(0, |all, &content| all | self.plane(content));
        // The last cell of each frozen run, and then the cells before it.
        let after = |run, &content| self.layout.shifted(run, (0, 1)) & self.plane(content);
        if let Some((&first, others)) = frozen.split_first() {
            let ends = others.iter().fold(self.plane(first), after);
            (0..frozen.len()).for_each(|back| rest &= !(ends >> back));
        }
        rest &= neighbours(self.layout, rest);
        from_fn(
            #[inline(always)]
            move || {
                (rest != 0).then_some(())?;
                let region = self.layout.specialised(
                    #[inline(always)]
                    |layout| {
                        let mut region = rest & rest.wrapping_neg();
                        loop {
                            let grown = (region | neighbours(layout, region)) & rest;
                            if grown == region || grown == rest {
                                return grown;
                            }
                            region = grown;
                        }
                    },
                );
                rest ^= region;
                Some(Self { planes: self.planes.map(|plane| plane & region), ..self })
            },
        )
    }

    /// Moves the cells that are not blocked to the top left corner of the narrowest layout, and
    /// takes the least image that is no higher than it is wide. True if that was transposed.
    #[inline(always)]
    pub fn turn_to_least_image(&mut self, symmetry: Symmetry) -> bool {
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

    /// The board in the corner of the narrowest layout, with its height and width.
    #[inline(always)]
    fn cropped(mut self) -> (Self, u32, u32) {
        let (open, old) = (self.planes[0] | self.planes[1], self.layout);
        let top = open.trailing_zeros() & !(old as u32 - 1);
        let corner = (top + old.columns(open).trailing_zeros()) % 64;
        self.planes = self.planes.map(|plane| plane >> corner);
        let (height, width) = self.size();
        if old != Layout::EightRows && 2 * width <= old as u32 {
            let new = Layout::with_columns(width as usize).unwrap_or(old);
            let row = |plane: u64, row| plane >> (row * old as u32) & ((1 << width) - 1);
            let moved = |plane| (0..height).map(|at| row(plane, at) << (at * new as u32)).sum();
            self = Self { planes: self.planes.map(moved), layout: new };
        }
        (self, height, width)
    }

    /// One number, if the board fits in the 57 bits that make a key of one word. Its low three bits
    /// give the layout and say whether there are pieces. With pieces, a 1 leads two equal fields.
    #[inline(always)]
    pub fn key(self) -> Option<Key> {
        let [low, high] = self.planes;
        let cells = if high == 0 && low >> 54 == 0 {
            low << 1
        } else {
            let length = Some((low | high).ilog2() + 1).filter(|&length| length <= 26)?;
            ((1 << length | high) << length | low) << 1 | 1
        };
        let layout = u64::from((self.layout as u32).trailing_zeros() % 4);
        Key::of_bits(cells << 2 | layout)
    }
}

/// The places of the ones, rising.
#[inline(always)]
fn members(mut cells: u64) -> impl Iterator<Item = usize> {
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
