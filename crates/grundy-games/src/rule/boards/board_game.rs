//! A rule on a board or a strip, for the shared search.

use std::convert::Infallible;

use grundy_core::values::canonical::{Value, Values};
use grundy_rules::boards::{
    BoardRule, Image, LargeSet, Narrow, OnGrid, Planes, Symmetries, Wide, WideSet,
};

use super::list_of;
use crate::boards::board::{BitBoard, Board};
use crate::boards::domineering::Domineering;
use crate::boards::on_board::{BoardRules, BoardTheory, OnBoard};
use crate::erased::Numbers;
use crate::prelude::*;
use crate::shapes::board::grid::{BLOCKED, EMPTY, Grid, PIECES, Symmetry};

/// The contents of the planes.
const OPEN: [Number; 3] = [EMPTY, PIECES[0], PIECES[1]];

/// Its position is one board, of at most [`LargeSet::CELLS`] cells.
pub struct BoardGame {
    patterns: OnGrid,
    is_partizan: bool,
    symmetry: Symmetry,
    /// The image of a board that is its negative.
    negation: Option<Image>,
    /// The side that places upright dominoes, in a rule with the moves of Domineering. The sharper
    /// bounds of that game then hold.
    upright: Option<Side>,
}

#[inline(always)]
fn narrow(bits: BitBoard) -> (Narrow, Planes<u64>) {
    (
        Narrow::new(bits.row_length()),
        [bits.plane(OPEN[0]), bits.plane(OPEN[1]), bits.plane(OPEN[2])],
    )
}

fn wide<S: WideSet>(grid: Grid) -> (Wide<S>, Planes<S>) {
    let plane = |content| S::such_that(grid.cells.len(), |cell| grid.cells[cell] == content);
    (Wide::new(grid.width), OPEN.map(plane))
}

/// Works on the frame and the planes of a list of cells, in the smaller set that holds them.
macro_rules! widely {
    ($grid:expr, |$frame:ident, $planes:ident| $work:expr) => {
        if $grid.cells.len() <= u128::CELLS {
            let ($frame, $planes) = wide::<u128>($grid);
            $work
        } else {
            let ($frame, $planes) = wide::<LargeSet>($grid);
            $work
        }
    };
}

/// A list of cells after a move.
fn with_planes<S: WideSet>(grid: Grid, before: Planes<S>, after: Planes<S>) -> Board {
    let mut numbers = [grid.cells, &[grid.width as Number]].concat();
    for (before, after) in before.into_iter().zip(after) {
        (before & !after).members().for_each(|cell| numbers[cell] = BLOCKED);
    }
    for ((before, after), content) in before.into_iter().zip(after).zip(OPEN) {
        (after & !before).members().for_each(|cell| numbers[cell] = content);
    }
    Board::read(&numbers).expect("it has the size of a board")
}

impl BoardGame {
    pub fn new(rule: &BoardRule) -> Self {
        let images = Symmetries(rule);
        let symmetry = match [Image::MIRROR, Image::UPSIDE_DOWN, Image::TRANSPOSED]
            .map(|it| images.keeps(it))
        {
            [true, true, true] => Symmetry::Square,
            [true, true, false] => Symmetry::Rectangle,
            _ => Symmetry::None,
        };
        let negations = [Image::COLOURS, Image::HALF_TURN, Image::HALF_TURN.with_colours()];
        let transposed = (symmetry == Symmetry::Rectangle).then_some(Image::TRANSPOSED);
        Self {
            patterns: OnGrid::new(rule),
            is_partizan: rule.is_partizan(),
            symmetry,
            negation: negations.into_iter().chain(transposed).find(|&it| images.negates(it)),
            upright: rule.upright_dominoes().map(|list| Side::BOTH[list]),
        }
    }

    /// Whether Left and Right have just the moves that they have in Domineering.
    fn is_domineering(&self) -> bool {
        self.upright == Some(Side::Left)
    }

    /// Whether a board meets the `require` lines.
    pub fn allows(&self, grid: Grid) -> bool {
        widely!(grid, |frame, planes| self.patterns.allows(frame, planes))
    }

    /// The cells of each part, in the order of [`Partizan::parts`].
    pub fn regions(&self, grid: Grid) -> Vec<Vec<usize>> {
        let mut regions = Vec::new();
        let Ok(()) = widely!(grid, |frame, planes| {
            self.patterns.regions(frame, planes, |region| {
                regions.push(region.members().collect());
                Ok::<_, Infallible>(())
            })
        });
        regions
    }

    /// The options of a list of cells are lists of the same size.
    #[inline(never)]
    fn wide_moves(&self, grid: Grid, list: usize, send: &mut dyn FnMut(&Board) -> Flow) -> Flow {
        widely!(grid, |frame, before| {
            self.patterns.moves(frame, before, list, |to| send(&with_planes(grid, before, to)))
        })
    }

    #[inline(never)]
    fn wide_parts(&self, grid: Grid) -> Vec<Board> {
        self.regions(grid).iter().map(|region| Board::packed(grid.cropped(region))).collect()
    }

    #[inline(never)]
    fn wide_longest_play(&self, grid: Grid) -> Option<u32> {
        widely!(grid, |frame, planes| self.patterns.longest_play(frame, planes))
    }

    #[inline(never)]
    fn wide_estimate(&self, grid: Grid) -> i32 {
        widely!(grid, |frame, planes| self.patterns.estimate(frame, planes))
    }
}

/// A rule with `moves` gives both sides those.
impl Partizan for BoardGame {
    type Position = Board;

    #[inline(always)]
    fn moves(&self, from: &Board, side: Side, moves: &mut impl Moves<Board>) -> Flow {
        let list = list_of(side, self.is_partizan);
        let Some(bits) = from.packed_bits() else {
            return from.with_grid(|grid| self.wide_moves(grid, list, &mut |to| moves.to(to)));
        };
        let (frame, planes) = narrow(bits);
        self.patterns.moves(
            frame,
            planes,
            list,
            #[inline(always)]
            |after| moves.to(&bits.with_planes(after).into()),
        )
    }

    #[inline(always)]
    fn canonical(&self, region: &mut Board) {
        region.turn_to_least_image(self.symmetry);
    }

    #[inline(always)]
    fn parts(&self, board: &Board, mut visit: impl FnMut(&Board) -> Flow) -> Flow {
        let Some(bits) = board.bits() else {
            return board.with_grid(|grid| self.wide_parts(grid)).iter().try_for_each(visit);
        };
        let (frame, planes @ [empty, left, right]) = narrow(bits);
        self.patterns.regions(
            frame,
            planes,
            #[inline(always)]
            |own| visit(&bits.with_planes([empty & own, left & own, right & own]).into()),
        )
    }

    #[inline(always)]
    fn negative(&self, region: &Board) -> Option<Board> {
        let image = self.negation.filter(|&image| image != Image::TRANSPOSED)?;
        let own = region.clone();
        let own = if image.has(Image::COLOURS) { own.with_colours_exchanged() } else { own };
        Some(if image.has(Image::HALF_TURN) { own.half_turned() } else { own })
    }

    #[inline(always)]
    fn canonical_up_to_sign(&self, region: &mut Board) -> bool {
        if self.negation == Some(Image::TRANSPOSED) {
            return region.turn_to_least_image(Symmetry::Square);
        }
        let least = |mut own: Board| {
            own.turn_to_least_image(self.symmetry);
            own
        };
        let negative = self.negative(region).map(least);
        region.turn_to_least_image(self.symmetry);
        negative.filter(|own| own < region).map(|own| *region = own).is_some()
    }

    #[inline(always)]
    fn longest_play(&self, board: &Board) -> Option<u32> {
        let Some(bits) = board.bits() else {
            return board.with_grid(|grid| self.wide_longest_play(grid));
        };
        let (frame, planes) = narrow(bits);
        self.patterns.longest_play(frame, planes)
    }

    #[inline(always)]
    fn estimate(&self, board: &Board) -> Option<i32> {
        self.is_partizan.then_some(())?;
        let Some(bits) = board.bits() else {
            return Some(board.with_grid(|grid| self.wide_estimate(grid)));
        };
        let (frame, planes) = narrow(bits);
        match self.upright {
            None => Some(self.patterns.estimate(frame, planes)),
            Some(side) => {
                Domineering::estimate(bits).map(|own| if side == Side::Left { own } else { -own })
            }
        }
    }

    #[inline(always)]
    fn sure_lead(&self, board: &Board, side: Side) -> Option<i32> {
        let bits = board.bits()?;
        let (frame, planes) = narrow(bits);
        match self.upright {
            None => self.patterns.sure_lead(frame, planes, side as usize),
            Some(upright) => Domineering::sure_lead(bits, Side::BOTH[usize::from(side != upright)]),
        }
    }

    fn always_ends(&self) -> bool {
        self.patterns.always_ends()
    }
}

super::impartial_as_left!(BoardGame);

const DOMINEERING: &OnBoard<Domineering> = &OnBoard::GAME;

/// A rule with the moves of Domineering has the theory of that game, and any other has none.
impl PartizanTheory<BoardGame> for BoardTheory {
    fn basis(&self, _: &BoardGame, _: &Board) -> Basis {
        Basis::Search
    }

    #[inline(always)]
    fn value(
        &mut self,
        game: &BoardGame,
        region: &Board,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        if game.is_domineering() {
            self.value(DOMINEERING, region, values, budget)
        } else {
            Ok(None)
        }
    }

    fn search_size(&self, game: &BoardGame, region: &Board, convention: Convention) -> SearchSize {
        let size = game.is_domineering().then(|| self.search_size(DOMINEERING, region, convention));
        size.unwrap_or_default()
    }
}
