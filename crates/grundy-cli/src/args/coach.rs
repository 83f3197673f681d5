//! The options of `play` and `drill`.

use clap::{Args, ValueEnum};
use grundy::{Opponent, PlayOptions, Side};

use super::{GameArgs, with};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum First {
    Human,
    Computer,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SideName {
    Left,
    Right,
}

#[derive(Clone, Copy, ValueEnum)]
enum OpponentName {
    Perfect,
    Forgiving,
    Random,
    Human,
}

#[derive(Args)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// Who starts
    #[arg(long, default_value = "human", ignore_case = true)]
    first: First,
    /// Your side in a partizan game [default: left]
    #[arg(long = "as", value_name = "SIDE", ignore_case = true)]
    side: Option<SideName>,
    /// Who plays the other side; a forgiving computer hands the win back now and then
    #[arg(long, default_value = "perfect", ignore_case = true)]
    opponent: OpponentName,
    /// No comments, hints or review
    #[arg(long)]
    no_coach: bool,
    /// Search N times as long for who wins, before playing on without knowing [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    effort: Option<u32>,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl PlayArgs {
    pub fn options(&self) -> PlayOptions {
        let opponent = match self.opponent {
            OpponentName::Perfect => Opponent::Perfect,
            OpponentName::Forgiving => Opponent::Forgiving,
            OpponentName::Random => Opponent::Random,
            OpponentName::Human => Opponent::Human,
        };
        let options = PlayOptions::new().opponent(opponent).coached(!self.no_coach);
        let side =
            self.side.map(|side| if side == SideName::Left { Side::Left } else { Side::Right });
        let options = with(options, side, PlayOptions::side);
        let options = with(options, self.effort, PlayOptions::effort);
        with(options.computer_first(self.first == First::Computer), self.seed, PlayOptions::seed)
    }
}

#[derive(Args)]
pub struct DrillArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many positions to set [default: 5]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Set the same positions on every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print a Markdown worksheet with a key
    #[arg(long, conflicts_with = "json")]
    pub sheet: bool,
}

impl DrillArgs {
    pub fn options(&self) -> PlayOptions {
        with(with(PlayOptions::new(), self.count, PlayOptions::count), self.seed, PlayOptions::seed)
    }
}
