//! A family of games as data: all that the catalogue, the manual and the tests know of it.

use std::fmt;

use grundy_core::Result;

use super::Game;
use super::spec::Spec;
use Verb::{Check, Drill, Period, Play, Plot, Random, Solve, Table};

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
}

impl Verb {
    /// The verbs of every impartial game.
    pub const PLAYED: &[Self] = &[Play, Drill, Solve, Random];
    /// Those of one whose positions can be named by a few numbers.
    pub(crate) const TABULATED: &[Self] = &[Play, Drill, Solve, Table, Check, Plot, Random];
    /// The same for a partizan game, about which no claims are checked.
    pub(crate) const PARTIZAN_TABULATED: &[Self] = &[Play, Drill, Solve, Table, Plot, Random];
    /// Those of any other partizan game.
    pub(crate) const PARTIZAN: &[Self] = &[Play, Drill, Solve, Plot, Random];
    /// Those of an impartial game whose table may have a period.
    pub const PERIODIC: &[Self] = &[Play, Drill, Solve, Table, Period, Check, Plot, Random];
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Impartial,
    Partizan,
    Chance,
    Puzzle,
    Graph,
    Strategic,
}

/// A field of the JSON that `solve` prints.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub of_type: &'static str,
    pub meaning: &'static str,
}

impl Field {
    pub const fn new(name: &'static str, of_type: &'static str, meaning: &'static str) -> Self {
        Self { name, of_type, meaning }
    }
}

impl Kind {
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

const BASIS: Field =
    Field::new("basis", "string", "what the answer rests on: search, theorem or conjecture");
const PROOF: Field = Field::new("proof", "string", "for a theorem, its name");
const CHECKED_TO: Field =
    Field::new("checked_to", "string", "for a conjecture, the size to which it was checked");

const IMPARTIAL_FIELDS: &[Field] = &[
    Field::new("outcome", "string", "N if the player to move wins, P if they lose, D for a draw"),
    Field::new("nim_value", "integer", "the nim value, in normal play and where it is in reach"),
    Field::new("winning_moves", "list of strings", "the position after each winning move"),
    Field::new("winning_moves_complete", "boolean", "false if the list was cut short"),
    Field::new("why", "string", "the reason for the outcome"),
    BASIS,
    PROOF,
    CHECKED_TO,
];

const PARTIZAN_FIELDS: &[Field] = &[
    Field::new(
        "outcome",
        "string",
        "who wins: L for Left, R for Right, N for whoever starts, P for the other",
    ),
    Field::new("value", "string", "the canonical form, in normal play"),
    Field::new("value_complete", "boolean", "false if the value was too long, and is abridged"),
    Field::new("temperature", "rational", "how urgent a move is; a number has none"),
    Field::new("mean", "rational", "what one of many copies is worth; left out for a number"),
    Field::new("left_winning_moves", "list of strings", "the position after each of Left's"),
    Field::new("right_winning_moves", "list of strings", "the position after each of Right's"),
    Field::new("winning_moves_complete", "boolean", "false if a list was cut short or left out"),
    Field::new("why", "string", "the reason for the outcome"),
    BASIS,
    PROOF,
    CHECKED_TO,
];

/// A name of its own for one game of a family.
#[derive(Clone, Copy, Debug)]
pub struct ShortName {
    pub name: &'static str,
    /// The GAME that it stands for.
    pub game: &'static str,
    pub summary: &'static str,
    pub examples: &'static [&'static str],
}

/// Texts are plain sentences, with `backticks` round what is typed.
pub struct Family {
    pub name: &'static str,
    pub kind: Kind,
    /// One line, without a full stop.
    pub summary: &'static str,
    /// GAME and POSITION as they are typed: `take:M PILE...`.
    pub notation: &'static str,
    /// Each capital word and key of the notation, with its meaning.
    pub parameters: &'static [(&'static str, &'static str)],
    pub rules: &'static str,
    /// How it is solved, and to what size.
    pub method: &'static str,
    /// Where it comes from, and which parts are our reading or were never compared with print.
    pub source: &'static str,
    pub verbs: &'static [Verb],
    /// The fields beyond those of its kind.
    pub fields: &'static [Field],
    /// Command lines without `grundy`, each quick and needing no input. The conformance test
    /// tries the game of each, so show every variant.
    pub examples: &'static [&'static str],
    /// Built-in files, by name and text. Anyone may name one as `example:NAME`.
    pub files: &'static [(&'static str, &'static str)],
    pub short_names: &'static [ShortName],
    pub build: fn(&mut Spec) -> Result<Game>,
}

impl Family {
    /// Like [`with`](Self::with), for a family that is solved straight from its input.
    pub const fn direct(kind: Kind, build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self { kind, verbs: &[Solve], ..Self::with(build) }
    }

    /// Like [`with`](Self::with), for a partizan family.
    pub const fn partizan(build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self { kind: Kind::Partizan, verbs: Verb::PARTIZAN, ..Self::with(build) }
    }

    /// The base for `..Family::with(build)`, which leaves the rarer parts empty.
    pub const fn with(build: fn(&mut Spec) -> Result<Game>) -> Self {
        Self {
            name: "",
            kind: Kind::Impartial,
            summary: "",
            notation: "",
            parameters: &[],
            rules: "",
            method: "",
            source: "",
            verbs: Verb::PLAYED,
            fields: &[],
            examples: &[],
            files: &[],
            short_names: &[],
            build,
        }
    }
}
