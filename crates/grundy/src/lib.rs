//! An exact solver, research bench and coach for mathematical games.
//!
//! A [`Request`] names a game and a position in the words of the command line, and has a method
//! for each verb.
//!
//! ```
//! use grundy::{Outcome, Request};
//!
//! let solution = Request::new(["nim", "3", "4", "5"]).solve()?;
//! assert_eq!(solution.outcome(), Outcome::N);
//! assert_eq!(solution.nim_value(), Some(2));
//! assert_eq!(solution.winning_moves().unwrap(), ["1 4 5"]);
//!
//! let table = Request::new(["kayles"]).to(5).table()?;
//! assert_eq!(table.nim_values().flatten().collect::<Vec<_>>(), [0, 1, 2, 3, 1, 4]);
//!
//! let found = Request::new(["subtraction:2,4,7"]).period()?;
//! assert_eq!((found.preperiod(), found.period(), found.is_proved()), (vec![8], vec![3], true));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | solve, tabulate or check an impartial or partizan game | [`Solution`], [`Table`], [`Period`], [`Check`] |
//! | ask anything of any game, such as one of chance or on a graph | [`Request::run`], [`Report`], [`Value`] |
//! | draw | [`Figure`] |
//! | ask one question of many games | [`Sweep`] |
//! | play, or set exercises | [`Coach`], [`worksheet`] |
//! | save an answer in a file | [`Request::for_output`], [`write_file`] |
//! | limit or cancel the work | [`Budget`] |
//! | read a limit or a shard as the command does | [`parse`] |
//! | answer the calls of the web page | [`page`] |
//! | list the games, with their notation and fields | [`catalogue`], [`describe`] |
//!
//! The library never prints, and an answer that is out of reach is an [`Error`], never a guess.
//!
//! What is shown here follows semantic versioning. The wording of texts for people may change.
//!
#![doc = include_str!("examples.md")]
#![warn(missing_debug_implementations)]

mod coach;
#[cfg(test)]
mod conformance;
pub mod page;
pub mod parse;
mod request;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use coach::opponent::Opponent;
pub use coach::worksheet::worksheet;
pub use coach::{Coach, PlayOptions};
pub use grundy_core::output::{unfinished_files, write_file};
pub use grundy_core::{Basis, Budget, Error, ErrorKind, Outcome, Result, Side};
pub use grundy_games::family::Verb;
pub use grundy_report::dialogue::Event;
pub use grundy_report::figure::Figure;
pub use grundy_report::prose::{Prose, Tone};
pub use grundy_report::report::Report;
pub use grundy_report::table::Format;
pub use grundy_report::value::Value;
pub use request::Request;
pub use request::catalogue::{catalogue, describe};
pub use request::check::Check;
pub use request::period::Period;
pub use request::solve::Solution;
pub use request::sweep::{Row, RowWriter, Sweep, SweepRun, Verdict};
pub use request::table::Table;
