//! A family of games as data: all that the catalogue, the manual and the tests know of it.

mod fields;
mod findings;

use std::fmt;

use grundy_core::Result;

use super::Game;
use super::spec::Spec;
use Verb::{Check, Drill, List, Period, Play, Plot, Prove, Quotient, Random, Solve, Table};
use fields::{BASIS, CHECKED_TO, IMPARTIAL_FIELDS, PARTIZAN_FIELDS, PROOF};
pub use findings::{Finding, Standing};

/// Something that can be asked of a game. Its `Display` is the word on the command line.
///
/// ```
/// use grundy::{Request, Verb};
///
/// let report = Request::new(["nim", "1", "2"]).run(Verb::Random)?;
/// assert!(report.fields().get("win_probabilities").is_some());
/// assert_eq!(Verb::Random.to_string(), "random");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verb {
    /// A coached game.
    Play,
    /// Exercises.
    Drill,
    /// Who wins, how, and why.
    Solve,
    /// Nim values or outcomes up to a size.
    Table,
    /// The least period and preperiod.
    Period,
    /// Whether a formula holds up to a size.
    Check,
    /// A picture.
    Plot,
    /// The odds when both players move at random.
    Random,
    /// A claim, or the solution, for all positions.
    Prove,
    /// The positions up to a size that meet a condition.
    List,
    /// The misère quotient of a game on heaps.
    Quotient,
}

impl Verb {
    /// The verbs of every impartial game.
    pub const PLAYED: &[Self] = &[Play, Drill, Solve, Random];
    /// Those of one whose positions can be named by a few numbers.
    pub const TABULATED: &[Self] = &[Play, Drill, Solve, Table, List, Check, Prove, Plot, Random];
    /// Those of a partizan game whose table may have a period.
    pub const PARTIZAN_PERIODIC: &[Self] =
        &[Play, Drill, Solve, Table, List, Period, Check, Plot, Random];
    /// Those of any other partizan game.
    pub const PARTIZAN: &[Self] = &[Play, Drill, Solve, Plot, Random];
    /// Those of an impartial game whose table may have a period.
    pub const PERIODIC: &[Self] =
        &[Play, Drill, Solve, Table, List, Period, Check, Prove, Plot, Random];
    /// Those of such a game on heaps.
    pub const ON_HEAPS: &[Self] =
        &[Play, Drill, Solve, Table, List, Period, Quotient, Check, Prove, Plot, Random];
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// The part of the catalogue that a family is in. All but the first two are standalone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Both players have the same moves.
    Impartial,
    /// Left and Right have different moves.
    Partizan,
    /// Coins, dice or draws decide.
    Chance,
    /// One person has a task.
    Puzzle,
    /// A token moves on a graph, by turns, by bids or by chance.
    Graph,
    /// Players choose at once, or share what they gain together.
    Strategic,
}

/// A field of the JSON that `solve` prints.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its key.
    pub name: &'static str,
    /// Its type, in words: "list of rationals".
    pub of_type: &'static str,
    /// What it holds, as a phrase without a full stop.
    pub meaning: &'static str,
}

impl Field {
    /// The three parts, in this order.
    pub const fn new(name: &'static str, of_type: &'static str, meaning: &'static str) -> Self {
        Self { name, of_type, meaning }
    }
}

impl Kind {
    /// Its name in the catalogue, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Impartial => "impartial",
            Self::Partizan => "partizan",
            Self::Chance => "chance",
            Self::Puzzle => "puzzle",
            Self::Graph => "graph",
            Self::Strategic => "strategic",
        }
    }

    /// Whether its games are impartial or partizan, and so have positions that can be summed.
    pub fn is_combinatorial(self) -> bool {
        matches!(self, Self::Impartial | Self::Partizan)
    }

    /// The fields that every family of this kind has.
    pub fn fields(self) -> &'static [Field] {
        match self {
            Self::Impartial => IMPARTIAL_FIELDS,
            Self::Partizan => PARTIZAN_FIELDS,
            _ => &[BASIS, PROOF, CHECKED_TO],
        }
    }
}

/// What happens to input past a fixed limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Past {
    /// It is refused as bad input.
    BadInput,
    /// It is refused as out of reach.
    OutOfReach,
    /// It is answered, without the field that the limit is for.
    LeftOut,
}

impl Past {
    /// The exit status of the command.
    pub fn status(self) -> u8 {
        match self {
            Self::BadInput => 2,
            Self::OutOfReach => 3,
            Self::LeftOut => 0,
        }
    }
}

/// A name of its own for one game of a family.
#[derive(Clone, Copy, Debug)]
pub struct ShortName {
    /// What is typed in place of GAME.
    pub name: &'static str,
    /// As [`Family::title`].
    pub title: &'static str,
    /// The GAME that it stands for.
    pub game: &'static str,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// As [`Family::opening`].
    pub opening: &'static str,
    /// As [`Family::study`].
    pub study: &'static str,
    /// As [`Family::sketch`].
    pub sketch: &'static [&'static str],
    /// Command lines without `grundy`.
    pub examples: &'static [&'static str],
}

/// The games that one name and its settings stand for, with their page of the catalogue.
///
/// Fill the parts that apply, and take the rest from [`with`](Self::with),
/// [`partizan`](Self::partizan) or [`standalone`](Self::standalone).
/// Texts are plain sentences, with `backticks` round what is typed.
pub struct Family {
    /// GAME up to its first colon.
    pub name: &'static str,
    /// What people call it. If it is empty, the page shows the name.
    pub title: &'static str,
    /// It must agree with the [`Game`] that `build` returns.
    pub kind: Kind,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// GAME and POSITION as they are typed: `take:M PILE...`.
    pub notation: &'static str,
    /// Each capital word and key of the notation, with its meaning.
    pub parameters: &'static [(&'static str, &'static str)],
    /// How it is played, and who wins.
    pub rules: &'static str,
    /// How it is solved, and to what size.
    pub method: &'static str,
    /// Where it comes from, and which parts are our reading or were never compared with print.
    pub source: &'static str,
    /// Its fixed limits: how much of something it takes at most, and what happens past that.
    pub limits: &'static [(&'static str, Past)],
    /// What it reproduces of its papers.
    pub findings: &'static [Finding],
    /// What can be asked of it; any other verb is refused. [`Verb`] has the usual lists.
    pub verbs: &'static [Verb],
    /// The fields beyond those of its kind.
    pub fields: &'static [Field],
    /// GAME and POSITION with which the page opens it, as an [`Opening`](crate::opening::Opening):
    /// `take:<Most in a turn=3> <Coins=13>`. The first player should be able to win it, and to go
    /// wrong. If it is empty, the page takes the first example.
    pub opening: &'static str,
    /// The same for studying it, if that differs. `...` stands for the opening, and it may end in
    /// the size of a table: `... --to 39`.
    pub study: &'static str,
    /// Its picture in the page's gallery, as a [sketch](crate::shapes::scene::Scene::sketch). If it
    /// is empty, the page draws the opening.
    pub sketch: &'static [&'static str],
    /// Command lines without `grundy`, each quick and needing no input. The conformance test
    /// tries the game of each, so show every variant.
    pub examples: &'static [&'static str],
    /// Built-in files, by name and text. Anyone may name one as `example:NAME`.
    pub files: &'static [(&'static str, &'static str)],
    /// Names of their own for some of its games.
    pub short_names: &'static [ShortName],
    /// Reads the settings after the name, and makes the game. Any that it leaves unread is refused.
    /// It should refuse a bad setting too, so that a sweep stops before its first row.
    pub build: fn(&mut Spec) -> Result<Game>,
}

impl Family {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name == name || self.short_names.iter().any(|short| short.name == name)
    }

    /// Like [`with`](Self::with), for a family of standalone games, with the verb `solve` only.
    pub const fn standalone(kind: Kind, build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self { kind, verbs: &[Solve], ..Self::with(build) }
    }

    /// Like [`with`](Self::with), for a partizan family.
    pub const fn partizan(build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self { kind: Kind::Partizan, verbs: Verb::PARTIZAN, ..Self::with(build) }
    }

    /// An impartial family with empty texts and lists, as a base: `..Family::with(build)`.
    pub const fn with(build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self {
            name: "",
            title: "",
            kind: Kind::Impartial,
            summary: "",
            notation: "",
            parameters: &[],
            rules: "",
            method: "",
            source: "",
            limits: &[],
            findings: &[],
            verbs: Verb::PLAYED,
            fields: &[],
            opening: "",
            study: "",
            sketch: &[],
            examples: &[],
            files: &[],
            short_names: &[],
            build,
        }
    }
}
