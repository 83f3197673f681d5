//! The images of a board under which a rule's patterns stay the same.

use std::collections::BTreeSet;

use super::pattern::{Offset, Pattern};
use super::reach::Reach;
use super::{BoardRule, Content, LEFT, RIGHT};

/// A way to turn a board over, and perhaps to give each piece to the other side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image(u8);

impl Image {
    /// The columns in reverse.
    pub const MIRROR: Self = Self(1);
    /// The rows in reverse.
    pub const UPSIDE_DOWN: Self = Self(2);
    /// Both of those.
    pub const HALF_TURN: Self = Self(3);
    /// Rows and columns exchanged.
    pub const TRANSPOSED: Self = Self(4);
    /// The pieces exchanged.
    pub const COLOURS: Self = Self(8);

    /// This image, with the pieces exchanged too.
    #[must_use]
    pub const fn with_colours(self) -> Self {
        Self(self.0 | Self::COLOURS.0)
    }

    /// The first 2 keep a row a row, and all 8 are the symmetries of a square.
    pub(super) fn first(count: u8) -> impl Iterator<Item = Self> {
        (0..count).map(Self)
    }

    /// Whether it is made with this one, or with a part of it.
    #[inline(always)]
    pub fn has(self, part: Self) -> bool {
        self.0 & part.0 != 0
    }

    pub(super) fn offset(self, (down, across): Offset) -> Offset {
        let across = if self.has(Self::MIRROR) { -across } else { across };
        let down = if self.has(Self::UPSIDE_DOWN) { -down } else { down };
        if self.has(Self::TRANSPOSED) { (across, down) } else { (down, across) }
    }

    pub(super) fn content(self, content: Content) -> Content {
        match content {
            LEFT | RIGHT if self.has(Self::COLOURS) => LEFT + RIGHT - content,
            _ => content,
        }
    }
}

/// Answers which images of a position are the same game, and which are its negative.
#[derive(Clone, Copy, Debug)]
pub struct Symmetries<'a>(pub &'a BoardRule);

impl Symmetries<'_> {
    /// Whether every position has the game tree of this image of it.
    pub fn keeps(self, image: Image) -> bool {
        self.keeps_requirement(image) && self.0.lists.iter().all(|own| self.maps(own, image, own))
    }

    /// Whether on this image of every position, Left and Right have each other's moves.
    pub fn negates(self, image: Image) -> bool {
        let [left, right] = &self.0.lists[..] else { return false };
        self.keeps_requirement(image)
            && self.maps(left, image, right)
            && self.maps(right, image, left)
    }

    fn keeps_requirement(self, image: Image) -> bool {
        let BoardRule { bans, reaches, .. } = self.0;
        let is_kept = |own: &Reach| {
            reaches.contains(&Reach { from: image.content(own.from), to: image.content(own.to) })
        };
        self.maps(bans, image, bans) && reaches.iter().all(is_kept)
    }

    fn maps(self, from: &[Pattern], image: Image, to: &[Pattern]) -> bool {
        let form = |pattern: &Pattern| pattern.normal_form(self.0.ground);
        let to = BTreeSet::from_iter(to.iter().map(form));
        from.len() == to.len() && from.iter().all(|own| to.contains(&form(&own.image(image))))
    }
}
