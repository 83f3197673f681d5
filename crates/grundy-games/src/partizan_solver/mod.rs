//! Short partizan games: Left and Right have different moves, and play always ends.

pub mod component;
pub mod game;
pub mod lessons;
pub mod oracle;
pub mod play;
mod search;
pub mod solver;
