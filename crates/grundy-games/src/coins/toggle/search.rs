//! The search of Toggle on bit masks, with one entry for all the symmetric copies of a position.

use grundy_core::bits::members;
use grundy_core::memo::Memo;
use grundy_core::{Budget, Result};

/// One bit for each lamp.
pub type Mask = u128;

pub struct LampSearch {
    presses: Presses,
    values: Memo<Mask, u32>,
    misere_wins: Memo<Mask, bool>,
}

struct Presses {
    /// For each symmetry, the identity first, and each lamp: the images of the lamp and of all
    /// that pressing it switches.
    images: Vec<Vec<(Mask, Mask)>>,
    /// The images of the position in hand.
    copies: Vec<Mask>,
}

impl Presses {
    /// Takes `lit` in hand, and returns the least of its copies.
    fn take(&mut self, lit: Mask) -> Mask {
        self.copies.clear();
        let copy =
            |images: &Vec<(Mask, Mask)>| members(lit).fold(0, |all, lamp| all | images[lamp].0);
        self.copies.extend(self.images.iter().map(copy));
        self.copies.iter().copied().fold(lit, Mask::min)
    }

    /// The least copy of each position that a legal press reaches.
    fn options(&mut self, lit: Mask, budget: &Budget) -> Result<impl Iterator<Item = Mask>> {
        budget.spend(1 + u64::from(lit.count_ones()) * self.images.len() as u64 / 4)?;
        self.take(lit);
        let Self { images, copies } = &*self;
        let is_legal =
            move |&lamp: &usize| (lit ^ images[0][lamp].1).count_ones() < lit.count_ones();
        Ok(members(lit).filter(is_legal).map(move |lamp| {
            copies
                .iter()
                .zip(images)
                .map(|(copy, own)| copy ^ own[lamp].1)
                .fold(Mask::MAX, Mask::min)
        }))
    }
}

impl LampSearch {
    /// `switched` has, for each lamp, itself and its neighbours. A symmetry lists the image of each
    /// lamp, and the first is the identity.
    pub fn new(switched: &[Mask], symmetries: &[Vec<usize>]) -> Self {
        let images = |to: &Vec<usize>| to.iter().map(|&lamp| (1 << lamp, switched[lamp])).collect();
        let presses =
            Presses { images: symmetries.iter().map(images).collect(), copies: Vec::new() };
        Self { presses, values: Memo::default(), misere_wins: Memo::default() }
    }

    pub fn symmetries(&self) -> usize {
        self.presses.images.len()
    }

    pub fn nim_value(&mut self, lit: Mask, budget: &Budget) -> Result<u32> {
        let root = self.presses.take(lit);
        let value = self.values.solve(&root, budget, |&lit, known| {
            // Each lamp gives at most one move, so a mask has room for the values that matter.
            let mut seen: Mask = 0;
            for to in self.presses.options(lit, budget)? {
                seen |= known.get(to).and_then(|&value| Mask::checked_shl(1, value)).unwrap_or(0);
            }
            Ok((known.missing() == 0).then(|| seen.trailing_ones()))
        });
        value.copied()
    }

    /// Whether the player to move wins if the last move loses.
    pub fn wins_misere(&mut self, lit: Mask, budget: &Budget) -> Result<bool> {
        let root = self.presses.take(lit);
        let wins = self.misere_wins.solve(&root, budget, |&lit, known| {
            let (mut has_moves, mut unknown) = (false, None);
            for to in self.presses.options(lit, budget)? {
                has_moves = true;
                match known.peek(&to) {
                    Some(false) => return Ok(Some(true)),
                    Some(true) => {}
                    None => unknown = Some(to),
                }
            }
            // One lost option settles it, so they are asked for one at a time.
            Ok(match unknown {
                Some(to) => known.get(to).and(None),
                None => Some(!has_moves),
            })
        });
        wins.copied()
    }
}
