//! The games, in folders by kind, and their registry. A game's module describes its families, and
//! hands each to `register!`.

#![allow(missing_docs)]

mod boards;
pub mod chance;
mod coins;
pub mod family;
pub mod graphs;
mod heaps;
pub mod impartial;
pub mod in_words;
mod partizan;
pub mod partizan_solver;
pub mod playable;
mod prelude;
pub mod puzzles;
pub mod random;
mod replies;
mod rule;
pub mod shapes;
mod span;
pub mod spec;
pub mod standalone;
pub mod standing;
pub mod strategic;
#[cfg(test)]
mod testing;

use std::sync::LazyLock;

use family::Family;
use impartial::game::Impartial;
use partizan_solver::game::Partizan;
use standalone::Standalone;

/// A family with its parameters filled in.
pub enum Game {
    Impartial(Box<dyn Impartial>),
    Partizan(Box<dyn Partizan>),
    Standalone(Box<dyn Standalone>),
}

impl Game {
    pub fn standalone(game: impl Standalone + 'static) -> Self {
        Self::Standalone(Box::new(game))
    }

    pub fn impartial(game: impl Impartial + 'static) -> Self {
        Self::Impartial(Box::new(game))
    }

    pub fn partizan(game: impl Partizan + 'static) -> Self {
        Self::Partizan(Box::new(game))
    }
}

pub struct Registered(pub &'static Family);
inventory::collect!(Registered);

macro_rules! register {
    ($family:path) => {
        inventory::submit!($crate::Registered(&$family));
    };
}
pub(crate) use register;

/// Every family, by kind and then by name.
pub fn families() -> Vec<&'static Family> {
    // Every row of a sweep asks for them.
    static SORTED: LazyLock<Vec<&Family>> = LazyLock::new(|| {
        let mut families: Vec<_> = inventory::iter::<Registered>().map(|entry| entry.0).collect();
        families.sort_by_key(|family| (family.kind, family.name));
        families
    });
    SORTED.clone()
}
