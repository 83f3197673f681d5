//! The position of every game on a board or a strip.

mod bits;
mod layout;

use std::hash::{Hash, Hasher};

use grundy_core::game::{Key, Position};
use grundy_core::{Flow, Number};

use crate::erased::Numbers;
use crate::shapes::board::grid::{BLOCKED, Connection, Grid, OUTSIDE, PIECES, Symmetry};
pub use bits::{BitBoard, members};

/// A board whose cells are empty, blocked, or hold a piece of Left's or of Right's.
///
/// A board as it was typed is a list of its cells, and so are its options. A region of it is a bit
/// board if it fits in a rectangle of 64 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board(pub(super) Form);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Bits(BitBoard),
    /// The numbers of a [`Grid`].
    List(Box<[Number]>),
}

impl Hash for Form {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Bits(bits) => hasher.write_u128(bits.planes()),
            Self::List(numbers) => numbers.hash(hasher),
        }
    }
}

impl Board {
    /// A bit board, if the grid fits in one.
    pub(crate) fn packed(numbers: Vec<Number>) -> Self {
        Self(
            BitBoard::of(Grid::of(&numbers)).map_or_else(|| Form::List(numbers.into()), Form::Bits),
        )
    }

    /// The bit board that it is, unless it is a list.
    #[inline(always)]
    pub(crate) fn packed_bits(&self) -> Option<BitBoard> {
        if let Form::Bits(bits) = self.0 { Some(bits) } else { None }
    }

    /// What `read` makes of the board as a grid.
    pub fn with_grid<T>(&self, read: impl FnOnce(Grid) -> T) -> T {
        match &self.0 {
            Form::Bits(bits) => read(Grid::of(&bits.numbers())),
            Form::List(numbers) => read(Grid::of(numbers)),
        }
    }

    /// The board as a bit board, if it fits in one.
    #[inline(always)]
    pub fn bits(&self) -> Option<BitBoard> {
        match &self.0 {
            Form::Bits(bits) => Some(*bits),
            Form::List(numbers) => BitBoard::of(Grid::of(numbers)),
        }
    }

    /// How many cells have one of these contents.
    #[inline(always)]
    pub fn count(&self, contents: &[Number]) -> u32 {
        match &self.0 {
            Form::Bits(bits) => {
                contents.iter().fold(0, |all, &own| all | bits.plane(own)).count_ones()
            }
            Form::List(numbers) => {
                Grid::of(numbers).cells.iter().filter(|cell| contents.contains(cell)).count() as u32
            }
        }
    }

    /// How many cells are empty or hold a piece.
    pub fn open_cells(&self) -> usize {
        match &self.0 {
            Form::Bits(bits) => bits.open_cells(),
            Form::List(numbers) => Grid::of(numbers).cells.iter().filter(|&&c| c < BLOCKED).count(),
        }
    }

    /// Visits each region of two or more cells as a board of its own, in reading order.
    #[inline(always)]
    pub fn regions(&self, connection: Connection, mut visit: impl FnMut(&Self) -> Flow) -> Flow {
        let bits = match &self.0 {
            Form::Bits(bits) => bits,
            Form::List(numbers) => {
                return Self::regions_of(Grid::of(numbers), connection).iter().try_for_each(visit);
            }
        };
        bits.regions(
            connection,
            #[inline(always)]
            |region| visit(&region.into()),
        )
    }

    #[inline(never)]
    fn regions_of(grid: Grid, connection: Connection) -> Vec<Self> {
        let mut regions = Vec::new();
        grid.regions(connection, |region| regions.push(Self::packed(grid.cropped(region))));
        regions
    }

    /// Replaces a region by the least of its images, and says whether its rows became columns.
    #[inline(always)]
    pub fn turn_to_least_image(&mut self, symmetry: Symmetry) -> bool {
        let mut is_transposed = false;
        if let Form::List(numbers) = &self.0 {
            let image;
            (image, is_transposed) = Grid::of(numbers).least_image(symmetry);
            *self = Self::packed(image);
        }
        if let Form::Bits(bits) = &mut self.0 {
            is_transposed ^= bits.turn_to_least_image(symmetry);
        }
        is_transposed
    }

    /// The board turned by 180 degrees.
    #[must_use]
    pub fn half_turned(mut self) -> Self {
        match &mut self.0 {
            Form::Bits(bits) => bits.half_turn(),
            Form::List(numbers) => cells_mut(numbers).reverse(),
        }
        self
    }

    /// The board with each piece given to the other side.
    #[must_use]
    #[inline]
    pub fn with_colours_exchanged(mut self) -> Self {
        match &mut self.0 {
            Form::Bits(bits) => bits.exchange_colours(),
            Form::List(numbers) => {
                let pieces = cells_mut(numbers).iter_mut().filter(|cell| PIECES.contains(cell));
                pieces.for_each(|piece| *piece ^= PIECES[0] ^ PIECES[1]);
            }
        }
        self
    }

    /// The board with new contents in these cells.
    #[inline(always)]
    pub(super) fn with(mut self, changes: &[(usize, Number)]) -> Self {
        for &(cell, content) in changes {
            match &mut self.0 {
                Form::Bits(bits) => bits.set(cell, content),
                Form::List(numbers) => numbers[cell] = content,
            }
        }
        self
    }
}

impl From<BitBoard> for Board {
    #[inline(always)]
    fn from(bits: BitBoard) -> Self {
        Self(Form::Bits(bits))
    }
}

fn cells_mut(numbers: &mut [Number]) -> &mut [Number] {
    numbers.split_last_mut().map_or(&mut [], |(_width, cells)| cells)
}

impl Position for Board {
    #[inline(always)]
    fn key(&self) -> Option<Key> {
        match &self.0 {
            Form::Bits(bits) => bits.key(),
            Form::List(numbers) => Some(list_key(numbers)),
        }
    }

    #[inline(always)]
    fn heap_bytes(&self) -> usize {
        if let Form::List(numbers) = &self.0 { size_of_val(&**numbers) } else { 0 }
    }
}

#[inline(never)]
fn list_key(numbers: &[Number]) -> Key {
    Key::of(numbers.iter().copied())
}

/// The cells row by row, and then the width. A bit board is read back as a list of the same cells.
impl Numbers for Board {
    fn read(numbers: &[Number]) -> Option<Self> {
        let (&width, cells) = numbers.split_last()?;
        let is_rectangle = !cells.is_empty() && (cells.len() as Number).is_multiple_of(width);
        (is_rectangle && cells.iter().all(|&cell| cell <= OUTSIDE))
            .then(|| Self(Form::List(numbers.into())))
    }

    fn write(&self, numbers: &mut Vec<Number>) {
        self.with_grid(|grid| numbers.extend(grid.cells.iter().chain([&(grid.width as Number)])));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::board::grid::{EMPTY, ROW, SIDES, SIDES_AND_CORNERS};

    fn random_boards() -> impl Iterator<Item = Vec<Number>> {
        let mut rng = fastrand::Rng::with_seed(1);
        let sizes = [
            (1, 64),
            (1, 70),
            (2, 32),
            (2, 17),
            (4, 16),
            (3, 9),
            (8, 8),
            (9, 9),
            (4, 4),
            (3, 21),
            (5, 12),
            (6, 10),
            (7, 9),
        ];
        sizes.into_iter().cycle().take(520).map(move |(height, width)| {
            let (blocked, contents) = (rng.f32().powi(3), if rng.bool() { 1 } else { BLOCKED });
            let cell = |_| if rng.f32() < blocked { BLOCKED } else { rng.u128(..contents) };
            (0..height * width).map(cell).chain([width]).collect()
        })
    }

    fn least_regions(board: &Board, connection: Connection, symmetry: Symmetry) -> Vec<Board> {
        let mut regions = Vec::new();
        let keep = |region: &Board| {
            regions.push(region.clone());
            Ok(())
        };
        board.regions(connection, keep).unwrap();
        regions.iter_mut().for_each(|region| _ = region.turn_to_least_image(symmetry));
        regions
    }

    const ALL: Connection = Connection::new(&[EMPTY, PIECES[0], PIECES[1]], SIDES);

    #[test]
    fn bit_boards_have_the_regions_of_their_lists() {
        let frozen = Connection { frozen: &[PIECES[0], PIECES[1]], links: ROW, ..ALL };
        for numbers in random_boards() {
            let (list, bits) = (Board::read(&numbers).unwrap(), Board::packed(numbers));
            let rivals_apart = Connection { links_rivals: false, ..ALL };
            for connection in
                [ALL, frozen, rivals_apart, Connection::new(&PIECES, SIDES_AND_CORNERS)]
            {
                let regions = |board| least_regions(board, connection, Symmetry::None);
                assert_eq!(regions(&list), regions(&bits));
            }
        }
    }

    #[test]
    fn all_images_have_one_least_which_is_one_of_them() {
        let by_list = |board: &Board, symmetry| board.with_grid(|grid| grid.least_image(symmetry));
        let mut keys = std::collections::HashMap::new();
        for board in random_boards().map(Board::packed) {
            for region in least_regions(&board, ALL, Symmetry::None) {
                let (image, _) = by_list(&region, Symmetry::Square);
                let mut images =
                    [region.clone(), region.clone().half_turned(), Board::packed(image)];
                let turns = images.each_mut().map(|own| own.turn_to_least_image(Symmetry::Square));
                assert!(images.iter().all(|image| *image == images[0]));
                let is_same =
                    |symmetry| by_list(&region, symmetry).0 == by_list(&images[0], symmetry).0;
                assert!(is_same(Symmetry::Square) && (turns[0] || is_same(Symmetry::Rectangle)));
                if let Some(key) = region.key() {
                    assert_eq!(*keys.entry(key).or_insert_with(|| region.clone()), region);
                }
            }
        }
    }
}
