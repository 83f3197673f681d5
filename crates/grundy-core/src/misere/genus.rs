//! Conway's genus: the nim value of a game, and its misère nim values beside heaps of two.

use std::fmt;

use crate::values::mex::Mex;

/// It prints as `4^146`, with commas if a value has two digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus {
    /// The nim value in normal play.
    pub normal: u32,
    /// The misère nim values of G, G + *2, G + *2 + *2 and so on, up to the two that then alternate.
    pub misere: Vec<u32>,
}

fn mex(values: impl Iterator<Item = u32>) -> u32 {
    let mut mex = Mex::default();
    values.for_each(|value| mex.insert(value.into()));
    mex.take() as u32
}

impl Genus {
    /// That of a sum of Nim heaps. A fickle one has no heap above 1.
    pub fn of_nim(normal: u32, is_fickle: bool) -> Self {
        let firm = [normal, normal ^ 2];
        let misere = if is_fickle { vec![normal ^ 1, firm[1], firm[0]] } else { firm.into() };
        Self { normal, misere }
    }

    /// That of a game whose options have these.
    pub fn of_options(options: &[&Self]) -> Self {
        let Some(length) = options.iter().map(|own| own.misere.len()).max() else {
            return Self::of_nim(0, true);
        };
        let mut misere: Vec<u32> = Vec::new();
        // Once the options alternate, a value depends on the one before it alone.
        while misere.len() <= length || misere[misere.len() - 1] != misere[misere.len() - 3] {
            let in_the_game = options.iter().map(|own| own.beside_twos(misere.len()));
            let in_a_two = misere.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            misere.push(mex(in_the_game.chain(in_a_two)));
        }
        while matches!(misere[..], [.., first, _, last] if first == last) {
            misere.pop();
        }
        Self { normal: mex(options.iter().map(|own| own.normal)), misere }
    }

    fn beside_twos(&self, count: usize) -> u32 {
        let start = self.misere.len() - 2;
        self.misere[if count < start { count } else { start + (count - start) % 2 }]
    }

    /// Whether some sum of Nim heaps has it. A game is tame if it and all its followers have such.
    pub fn is_that_of_nim(&self) -> bool {
        *self == Self::of_nim(self.normal, false)
            || self.normal < 2 && *self == Self::of_nim(self.normal, true)
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = if self.misere.iter().any(|&value| value > 9) { "," } else { "" };
        let values = Vec::from_iter(self.misere.iter().map(u32::to_string));
        write!(f, "{}^{}", self.normal, values.join(comma))
    }
}
