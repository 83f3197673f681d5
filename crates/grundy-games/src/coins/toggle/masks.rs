//! Toggle on bit masks, which the shared search takes much faster than lists of runs.

use grundy_core::bits::members;
use grundy_core::game::{Impartial, Key, Moves, Position};
use grundy_core::{Flow, Number};

use super::line::Line;
use super::shape::Lamps;
use crate::shapes::coins::Coins;

/// One bit for each lamp.
pub type Mask = u128;

/// Whether switching these lamps leaves fewer lit.
fn darkens(lit: Mask, switched: Mask) -> bool {
    (lit ^ switched).count_ones() < lit.count_ones()
}

/// The first `count` lamps, for a count below 128.
fn first(count: u32) -> Mask {
    (1 << count) - 1
}

/// The lit lamps of a [`SmallGraph`]: always the least of their symmetric copies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lit(Mask);

impl Position for Lit {
    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::of([self.0].into_iter()))
    }
}

/// Toggle on a graph of at most 128 lamps, up to symmetry.
pub struct SmallGraph {
    /// For each symmetry, the identity first, and each lamp: the images of the lamp and of all
    /// that pressing it switches.
    images: Vec<Vec<(Mask, Mask)>>,
}

impl SmallGraph {
    /// The graph of a position.
    pub fn new(shape: &Lamps, lamps: Coins) -> Self {
        let switched = |lamp| mask(shape.switched_by(lamps, lamp as Number));
        let images = |to: Vec<usize>| to.iter().map(|&lamp| (1 << lamp, switched(lamp))).collect();
        Self { images: shape.wiring.symmetries(lamps).into_iter().map(images).collect() }
    }

    pub fn symmetries(&self) -> usize {
        self.images.len()
    }

    pub fn least_copy(&self, lamps: Coins) -> Lit {
        Lit(self.copies(mask(lamps.heads())).fold(Mask::MAX, Mask::min))
    }

    fn copies(&self, lit: Mask) -> impl Iterator<Item = Mask> {
        self.images.iter().map(move |own| members(lit).fold(0, |all, lamp| all | own[lamp].0))
    }
}

fn mask(lamps: impl IntoIterator<Item = Number>) -> Mask {
    lamps.into_iter().fold(0, |mask, lamp| mask | 1 << lamp)
}

impl Impartial for SmallGraph {
    type Position = Lit;

    /// The copies of an option follow from those of the position, which is much less work than
    /// `canonical` would have.
    fn moves(&self, &Lit(lit): &Lit, moves: &mut impl Moves<Lit>) -> Flow {
        moves.budget().spend(u64::from(lit.count_ones()) * self.symmetries() as u64 / 8)?;
        let copies: Vec<Mask> = self.copies(lit).collect();
        members(lit).filter(|&lamp| darkens(lit, self.images[0][lamp].1)).try_for_each(|lamp| {
            let pressed = copies.iter().zip(&self.images).map(|(copy, own)| copy ^ own[lamp].1);
            moves.to(&Lit(pressed.fold(Mask::MAX, Mask::min)))
        })
    }
}

/// The lit lamps of a path or a cycle.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ShortLine {
    lit: Mask,
    len: u32,
    is_cycle: bool,
}

impl ShortLine {
    /// It leaves room to shift a mask past the last lamp.
    const MOST_LAMPS: u32 = Mask::BITS - 4;

    /// The lamps of `line`, if they are few enough.
    pub fn of(line: &Line, lamps: Coins) -> Option<Self> {
        let len = u32::try_from(lamps.len()).ok().filter(|&len| len <= Self::MOST_LAMPS)?;
        let lit = lamps.runs().map(|run| first(*run.end() as u32 + 1) - first(*run.start() as u32));
        Some(Self { lit: lit.sum(), len, is_cycle: line.closing_gap.is_some() })
    }

    /// Turns some lamps round the cycle, so that the one at `start` comes first.
    fn rotated(self, lamps: Mask, start: u32) -> Mask {
        (lamps >> start | lamps << (self.len - start)) & first(self.len)
    }

    /// The path that plays alike. A cycle has one if it can be cut at three dark lamps.
    #[inline]
    fn as_path(self) -> Option<Self> {
        if !self.is_cycle {
            return Some(self);
        }
        let dark = self.lit ^ first(self.len);
        let gaps = dark & self.rotated(dark, 1) & self.rotated(dark, 2);
        let lit = self.rotated(self.lit, gaps.checked_ilog2()?);
        Some(Self { lit, len: self.len + 2, is_cycle: false })
    }
}

impl Position for ShortLine {
    #[inline]
    fn key(&self) -> Option<Key> {
        Lit((self.lit | 1 << self.len) << 1 | Mask::from(self.is_cycle)).key()
    }
}

/// Toggle on short paths and cycles, which fall into parts.
pub struct ShortLines;

impl Impartial for ShortLines {
    type Position = ShortLine;

    fn moves(&self, &line: &ShortLine, moves: &mut impl Moves<ShortLine>) -> Flow {
        let presses = members(line.lit).map(|lamp| match line.is_cycle {
            true => line.rotated(0b111, (line.len + 1 - lamp as u32) % line.len),
            false => (0b111 << lamp >> 1) & first(line.len),
        });
        let mut legal = presses.filter(|&switched| darkens(line.lit, switched));
        legal.try_for_each(|switched| moves.to(&ShortLine { lit: line.lit ^ switched, ..line }))
    }

    fn canonical(&self, line: &mut ShortLine) {
        line.lit = line.lit.min(line.lit.reverse_bits() >> (Mask::BITS - line.len));
    }

    /// The groups of [`Line::live_groups`], each [cut out](Line::cut_out).
    fn parts(&self, line: &ShortLine, mut visit: impl FnMut(&ShortLine) -> Flow) -> Flow {
        let Some(ShortLine { lit, len, is_cycle }) = line.as_path() else { return visit(line) };
        // These fill the gaps of one dark lamp, and those of two as well.
        let (over_one, over_two) = (lit | lit << 1, lit | lit << 1 | lit << 2);
        let mut pairs = lit & lit >> 1;
        while pairs != 0 {
            let low = pairs.trailing_zeros();
            let own = pairs & first(low + (over_two >> low).trailing_ones());
            let high = own.ilog2();
            let start = low + 1 - (over_one << (Mask::BITS - 1 - low)).leading_ones();
            let end = high + (over_one >> high).trailing_ones() - 1;
            let (left, right) = (start.saturating_sub(2), len.min(end + 2));
            visit(&ShortLine {
                lit: (lit & (first(end) - first(start))) >> left,
                len: right - left,
                is_cycle,
            })?;
            pairs ^= own;
        }
        Ok(())
    }
}
