//! Identical coins on an endless square or triangular grid, with x to the right and y upwards.

use grundy_core::words::{joined, quoted};
use grundy_core::{Result, refuse};

pub type Cell = [i32; 2];

/// The cells that hold coins, in increasing order.
pub type Layout = Vec<Cell>;

const MOST_COINS: usize = 200;
const FARTHEST: i32 = 1000;

/// The widest and the highest board that is drawn, in characters.
const MOST_DRAWN: [i32; 2] = [72, 24];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lattice {
    Square,
    /// Each row lies half a cell to the right of the one below.
    Triangular,
}

pub fn plus(cell: Cell, step: Cell) -> Cell {
    [cell[0] + step[0], cell[1] + step[1]]
}

pub fn minus(cell: Cell, origin: Cell) -> Cell {
    [cell[0] - origin[0], cell[1] - origin[1]]
}

pub fn holds(layout: &[Cell], cell: Cell) -> bool {
    layout.binary_search(&cell).is_ok()
}

pub fn without(layout: &[Cell], coin: Cell) -> Layout {
    layout.iter().copied().filter(|&other| other != coin).collect()
}

/// The same layout with its first coin on 0,0.
pub fn at_origin(layout: &[Cell]) -> Layout {
    layout.iter().map(|&cell| minus(cell, layout[0])).collect()
}

/// The cells from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    pub low: Cell,
    pub high: Cell,
}

impl Frame {
    /// The least frame that holds these cells, of which there must be one.
    pub fn round(cells: impl IntoIterator<Item = Cell>) -> Self {
        let empty = Self { low: [i32::MAX; 2], high: [i32::MIN; 2] };
        cells.into_iter().fold(empty, |Self { low, high }, [x, y]| Self {
            low: [low[0].min(x), low[1].min(y)],
            high: [high[0].max(x), high[1].max(y)],
        })
    }

    pub fn holds(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&cell[axis]))
    }

    pub fn size(self) -> [i32; 2] {
        plus(minus(self.high, self.low), [1, 1])
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| [x, y]))
    }
}

impl Lattice {
    /// The steps to the cells that touch one, in their order round it.
    pub fn steps(self) -> &'static [Cell] {
        match self {
            Self::Square => &[[1, 0], [0, 1], [-1, 0], [0, -1]],
            Self::Triangular => &[[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]],
        }
    }

    pub fn around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.steps().iter().map(move |&step| plus(cell, step))
    }

    /// How many coins of `layout` touch `cell`.
    pub fn contacts(self, layout: &[Cell], cell: Cell) -> usize {
        self.around(cell).filter(|&next| holds(layout, next)).count()
    }

    /// The different turned and mirrored copies of a layout, each [at the origin](at_origin).
    pub fn copies(self, layout: &[Cell]) -> Vec<Layout> {
        let turn = |[x, y]: Cell| [-y, if self == Self::Square { x } else { x + y }];
        let (mut copies, mut turned) = (Vec::new(), layout.to_vec());
        for _ in self.steps() {
            turned = turned.into_iter().map(turn).collect();
            for mut copy in [turned.iter().map(|&[x, y]| [y, x]).collect(), turned.clone()] {
                copy.sort_unstable();
                copies.push(at_origin(&copy));
            }
        }
        copies.sort();
        copies.dedup();
        copies
    }

    /// Where a cell is drawn: its column, in half cells, and its row.
    fn on_screen(self, [x, y]: Cell) -> Cell {
        [2 * x + if self == Self::Triangular { y } else { 0 }, y]
    }

    /// A small picture that takes in all of `shown`; `None` if it would not fit the screen.
    pub fn sketch(self, shown: &[Cell], mark: impl Fn(Cell) -> char) -> Option<Vec<String>> {
        let frame = Frame::round(shown.iter().map(|&cell| self.on_screen(cell)));
        let row = |y: i32| {
            let letter = |column: i32| match column - self.on_screen([0, y])[0] {
                twice if twice % 2 == 0 => mark([twice / 2, y]),
                _ => ' ',
            };
            (frame.low[0]..=frame.high[0]).map(letter).collect()
        };
        fits(frame.size()).then(|| (frame.low[1]..=frame.high[1]).rev().map(row).collect())
    }

    /// A board with its rows and columns numbered; `None` if it would not fit the screen.
    pub fn board(self, frame: Frame, mark: impl Fn(Cell) -> char) -> Option<Vec<String>> {
        let Frame { low, high } = frame;
        let longest =
            joined([low[0], high[0], low[1], high[1]], " ").split(' ').map(str::len).max();
        let half = (longest.unwrap_or(0) / 2 + 1).max(2);
        let slant = if self == Self::Triangular { half } else { 0 };
        let line = |y: i32, label: &str, cell: &dyn Fn(i32) -> String| {
            let (indent, width) = ((y - low[1] + 1) as usize * slant, 2 * half);
            let cells = (low[0]..=high[0]).map(|x| format!("{:>width$}", cell(x)));
            format!("{:indent$}{label:>width$}{}", "", joined(cells, ""))
        };
        let [across, up] = frame.size();
        fits([(across + 1) * 2 * half as i32 + up * slant as i32, up]).then(|| {
            let row = |y: i32| line(y, &y.to_string(), &|x| mark([x, y]).into());
            let foot = line(low[1] - 1, "y/x", &|x| x.to_string());
            (low[1]..=high[1]).rev().map(row).chain([foot]).collect()
        })
    }
}

fn fits(size: [i32; 2]) -> bool {
    size[0] <= MOST_DRAWN[0] && size[1] <= MOST_DRAWN[1]
}

pub fn print_cell([x, y]: Cell) -> String {
    format!("{x},{y}")
}

pub fn print_layout(layout: &[Cell]) -> String {
    joined(layout.iter().copied().map(print_cell), "/")
}

/// Reads `2,-1` or `(2, -1)`.
fn read_cell(word: &str) -> Result<Cell> {
    let plain = word.replace(['(', ')'], "").replace('−', "-");
    let numbers: Vec<_> = plain.split(',').map(|part| part.trim().parse::<i32>()).collect();
    match numbers[..] {
        [Ok(x), Ok(y)] if [x, y].iter().all(|n| (-FARTHEST..=FARTHEST).contains(n)) => Ok([x, y]),
        _ => refuse!(
            "{} is not a cell; write x,y with whole numbers from -{FARTHEST} to {FARTHEST}",
            quoted(word)
        ),
    }
}

/// Reads cells parted by slashes.
pub fn read_layout(word: &str) -> Result<Layout> {
    let mut layout = word.split('/').map(read_cell).collect::<Result<Layout>>()?;
    if layout.len() > MOST_COINS {
        refuse!("{} has {} coins; the limit is {MOST_COINS}", quoted(word), layout.len());
    }
    layout.sort_unstable();
    if let Some(pair) = layout.windows(2).find(|pair| pair[0] == pair[1]) {
        refuse!("{} names {} twice; a cell holds one coin", quoted(word), print_cell(pair[0]));
    }
    Ok(layout)
}

/// Reads the two cells of `0,0 2,1`, `move the coin at 0,0 to 2,1` or `(0, 0) -> (2, 1)`.
pub fn read_step(line: &str) -> Result<[Cell; 2]> {
    const FILLER: [&str; 11] =
        ["move", "slide", "put", "lift", "the", "coin", "at", "on", "from", "to", "onto"];
    let spaced = line.to_lowercase().replace("->", " ").replace(['→', '(', ')', '.', '!'], " ");
    let tight = joined(spaced.split(',').map(str::trim), ",");
    match tight.split_whitespace().filter(|word| !FILLER.contains(word)).collect::<Vec<_>>()[..] {
        [from, to] => Ok([read_cell(from)?, read_cell(to)?]),
        _ => refuse!("{} is not a move; name two cells, as in '0,0 to 2,1'", quoted(line)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_read_as_people_say_it() {
        for line in ["0,-1 2,1", "Move the coin at 0,-1 to 2,1.", "(0, −1)->(2, 1)"] {
            assert_eq!(read_step(line), Ok([[0, -1], [2, 1]]), "{line}");
        }
        assert!(["0,0", "0,0 to 1", "0,0 to 1,1,1", "a b"].iter().all(|l| read_step(l).is_err()));
    }

    #[test]
    fn a_layout_has_a_copy_for_each_symmetry_that_it_lacks() {
        let copies = |lattice: Lattice, word| lattice.copies(&read_layout(word).unwrap()).len();
        assert_eq!(copies(Lattice::Square, "0,0/1,0/2,0/0,1"), 8);
        assert_eq!(copies(Lattice::Triangular, "0,0/1,0/2,0/0,1"), 12);
        assert_eq!(copies(Lattice::Triangular, "0,0/1,0/0,1"), 2);
    }

    #[test]
    fn triangular_rows_are_staggered() {
        let coins = read_layout("-1,0/0,0/-1,1").unwrap();
        let mark = |cell| if holds(&coins, cell) { 'o' } else { '.' };
        assert_eq!(Lattice::Triangular.sketch(&coins, mark).unwrap(), [" o ", "o o"]);
    }
}
