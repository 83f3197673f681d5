//! The geometry of 64 cells in rows. A set of cells is a `u64`, with a bit for each in reading order.

use crate::shapes::board::grid::Direction;

/// How the 64 cells are arranged. Its number is the width, the largest that allows so many rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Layout {
    EightRows = 8,
    SevenRows = 9,
    SixRows = 10,
    FiveRows = 12,
    FourRows = 16,
    ThreeRows = 21,
    TwoRows = 32,
    OneRow = 64,
}

use Layout::*;

/// The first column of each width.
const FIRST_COLUMNS: [u64; 65] = {
    let (mut all, mut width) = ([1; 65], 1);
    while width < 64 {
        let mut cell = width;
        while cell < 64 {
            all[width] |= 1 << cell;
            cell += width;
        }
        width += 1;
    }
    all
};

impl Layout {
    /// The one for a board of this size. A width that is a power of two is quickest.
    #[inline(always)]
    pub fn fitting(height: usize, width: usize) -> Option<Self> {
        let power_of_two = match width {
            ..=8 => EightRows,
            9..=16 => FourRows,
            17..=32 => TwoRows,
            _ => OneRow,
        };
        let fits = |layout: &Self| width <= *layout as usize && height * *layout as usize <= 64;
        Some(power_of_two)
            .filter(fits)
            .or_else(|| [SevenRows, SixRows, FiveRows, ThreeRows].into_iter().find(fits))
    }

    /// Calls `work` with the layout. The commonest are constants, so that their masks and shifts are.
    #[inline(always)]
    pub fn specialised<T>(self, work: impl Fn(Self) -> T) -> T {
        match self {
            EightRows => work(EightRows),
            FourRows => work(FourRows),
            TwoRows => work(TwoRows),
            _ => work(self),
        }
    }

    #[inline(always)]
    pub fn row(self, cell: u32) -> u32 {
        cell / self as u32
    }

    /// The number of whole rows.
    #[inline(always)]
    pub fn rows(self) -> u32 {
        match self {
            EightRows => 8,
            SevenRows => 7,
            SixRows => 6,
            FiveRows => 5,
            FourRows => 4,
            ThreeRows => 3,
            TwoRows => 2,
            OneRow => 1,
        }
    }

    #[inline(always)]
    fn first_column(self) -> u64 {
        FIRST_COLUMNS[self as usize]
    }

    /// `cells`, and what lies to their right in an unbroken run of `open` ones. A carry runs along it.
    #[inline(always)]
    pub fn filled_rightwards(self, cells: u64, open: u64) -> u64 {
        let runs = open & !self.first_column();
        let starts = cells << 1 & runs;
        cells | starts | (runs.wrapping_add(starts) ^ runs) & runs
    }

    /// The cells that are one step from `cells` in a direction.
    #[inline(always)]
    pub fn shifted(self, cells: u64, (down, across): Direction) -> u64 {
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
    pub fn columns(self, cells: u64) -> u64 {
        let fold = |rows: u64, by| rows | rows.unbounded_shr(by * self as u32);
        [4, 2, 1].into_iter().fold(cells, fold) & self.first_row()
    }

    #[inline(always)]
    pub fn first_row(self) -> u64 {
        u64::MAX >> (64 - self as u32)
    }

    /// The first `height` rows in reverse order.
    #[inline(always)]
    fn upside_down(self, cells: u64, height: u32) -> u64 {
        if self == EightRows {
            return cells.swap_bytes() >> (64 - 8 * height);
        }
        let row = |row| cells >> (row * self as u32) & self.first_row();
        let all =
            (0..self.rows()).fold(0, |above: u64, at| above.unbounded_shl(self as u32) | row(at));
        all >> ((self.rows() - height) * self as u32)
    }

    /// The four images of cells that fill a box of this size in the top left corner.
    #[inline(always)]
    fn reflections(self, cells: u64, height: u32, width: u32) -> [u64; 4] {
        let half_turned = cells.reverse_bits() >> (64 - (height - 1) * self as u32 - width);
        [cells, half_turned, self.upside_down(cells, height), self.upside_down(half_turned, height)]
    }

    /// The least reflection of planes that fill a box of this size in the top left corner.
    #[inline(always)]
    pub fn least_reflection(self, planes: [u64; 2], height: u32, width: u32) -> [u64; 2] {
        let low = self.reflections(planes[0], height, width);
        if planes[1] == 0 {
            return [low[0].min(low[1]).min(low[2].min(low[3])), 0];
        }
        let high = self.reflections(planes[1], height, width);
        let image = |at: usize| u128::from(low[at]) << 64 | u128::from(high[at]);
        let least = image(0).min(image(1)).min(image(2).min(image(3)));
        [(least >> 64) as u64, least as u64]
    }
}

/// An 8 x 8 plane reflected in its diagonal, by exchanging blocks of side 4, 2 and 1.
#[inline(always)]
pub(super) fn transposed(plane: u64) -> u64 {
    let blocks =
        [(28, 0x0000_0000_F0F0_F0F0), (14, 0x0000_CCCC_0000_CCCC), (7, 0x00AA_00AA_00AA_00AA)];
    blocks.into_iter().fold(plane, |plane, (distance, mask): (u32, u64)| {
        let differences = (plane ^ plane >> distance) & mask;
        plane ^ differences ^ differences << distance
    })
}
