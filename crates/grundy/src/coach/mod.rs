//! Coached games and drills, as state machines that do no input or output of their own.

mod advice;
mod analyst;
mod best_moves;
mod classroom;
mod drill;
mod exercises;
mod look_ahead;
mod matches;
pub(crate) mod notes;
pub mod opponent;
mod questions;
#[cfg(test)]
mod reach_tests;
mod review;
#[cfg(test)]
mod tests;
mod turn;
mod view;
#[cfg(test)]
mod wording_tests;
pub mod worksheet;

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;

use grundy_core::{Convention, Number, Result, Side, refuse};
use grundy_games::Rng;
use grundy_games::family::Verb;
use grundy_games::standalone::Seating;
use grundy_report::dialogue::{Dialogue, Event, Events};
use grundy_report::value::Value;

use crate::request::Request;
use analyst::Effort;
use classroom::Classroom;
use drill::Drill;
use exercises::Exercises;
use matches::Match;
use notes::Notes;
use opponent::Opponent;

/// How a game or a drill is set up.
///
/// ```
/// use grundy::{Coach, PlayOptions, Request};
///
/// let options = PlayOptions::new().computer_first(true).coached(false);
/// let coach = Coach::play(&Request::new(["take:3", "3"]), &options)?;
/// assert_eq!(coach.prompt(), None); // the computer took all three
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    computer_first: bool,
    side: Option<Side>,
    opponent: Opponent,
    silent: bool,
    seed: Option<u64>,
    count: Option<usize>,
    copies: Option<usize>,
    sizes: Option<[Number; 2]>,
    effort: Effort,
    notes: Option<Notes>,
}

impl PlayOptions {
    /// The person starts against a perfect opponent, and is coached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the computer makes the first move.
    #[must_use]
    pub fn computer_first(self, computer_first: bool) -> Self {
        Self { computer_first, ..self }
    }

    /// The person's side in a partizan game, which is otherwise Left. Of two people, the first has it.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Who plays the other side.
    #[must_use]
    pub fn opponent(self, opponent: Opponent) -> Self {
        Self { opponent, ..self }
    }

    /// Whether the coach comments on moves and gives hints.
    #[must_use]
    pub fn coached(self, coached: bool) -> Self {
        Self { silent: !coached, ..self }
    }

    /// Fixes every choice that is left to chance.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Lets each search of a game run this many times as long as the usual few seconds.
    /// Where who wins is not found in that time, the computer guesses and moves have no verdict.
    #[must_use]
    pub fn effort(self, factor: u32) -> Self {
        Self { effort: Effort::default().times(factor), ..self }
    }

    /// How many positions a drill sets.
    #[must_use]
    pub fn count(self, count: usize) -> Self {
        Self { count: Some(count), ..self }
    }

    /// How many different [`Worksheets`](crate::Worksheets) to make.
    #[must_use]
    pub fn copies(self, copies: usize) -> Self {
        Self { copies: Some(copies), ..self }
    }

    /// The sizes that a drill sets: of each heap, square or side of a board, or of a row of coins.
    #[must_use]
    pub fn size(self, sizes: RangeInclusive<Number>) -> Self {
        Self { sizes: Some([*sizes.start(), *sizes.end()]), ..self }
    }

    /// Has one game read and add to these notes.
    pub(crate) fn notes(self, notes: Notes) -> Self {
        Self { notes: Some(notes), ..self }
    }

    /// Refuses what a game or a drill, as `verb` says, would ignore.
    fn check(&self, verb: Verb, request: &Request) -> Result<()> {
        // Every field is named, so that a new option does not compile without its row.
        let Self {
            computer_first,
            side,
            opponent,
            silent,
            seed,
            count,
            copies,
            sizes,
            effort,
            notes: _,
        } = *self;
        let owners = [
            ("--first", computer_first, Verb::Play),
            ("--as", side.is_some(), Verb::Play),
            ("--opponent", opponent != Opponent::Perfect, Verb::Play),
            ("--no-coach", silent, Verb::Play),
            ("--effort", effort != Effort::default(), Verb::Play),
            ("--count", count.is_some(), Verb::Drill),
            ("--copies", copies.is_some(), Verb::Drill),
            ("--size", sizes.is_some(), Verb::Drill),
        ];
        if let Some((option, _, owner)) = owners.iter().find(|row| row.1 && row.2 != verb) {
            refuse!("{option} has no meaning for {verb}; it goes with {owner}");
        }
        if computer_first && opponent == Opponent::Human {
            refuse!("the computer cannot go first when the opponent is human");
        }
        if !request.words.is_empty() {
            return Ok(());
        }
        if side.is_some() {
            refuse!(
                "--as is for partizan games; in the coin game both players have the same moves"
            );
        }
        let is_misere = request.convention() == Convention::Misere;
        let is_varied = count.is_some() || seed.is_some() || copies.is_some() || sizes.is_some();
        if verb == Verb::Drill && (is_varied || is_misere) {
            refuse!(
                "--count, --copies, --size, --seed and --misere need a game, as in 'drill take:3'; \
                 the four exercises are fixed"
            );
        }
        request.check_classroom_options(verb)
    }

    fn seating(&self) -> Result<Seating> {
        if self.opponent != Opponent::Perfect || self.side.is_some() {
            refuse!("--opponent and --as are for impartial and partizan games");
        }
        if self.effort != Effort::default() {
            refuse!("--effort is for impartial and partizan games");
        }
        Ok(Seating { person_first: !self.computer_first, coached: !self.silent, rng: self.rng() })
    }

    fn rng(&self) -> Rng {
        Rng::with_seed(self.seed.unwrap_or_else(|| RandomState::new().hash_one(())))
    }
}

/// A game or a drill in progress: show its events, ask its prompt, and give it the answer.
/// It may move between threads, but not be shared by them.
///
/// ```
/// use grundy::{Coach, PlayOptions, Request};
///
/// let mut coach = Coach::play(&Request::new(["take:3", "5"]), &PlayOptions::new())?;
/// coach.answer("1")?; // leaves 4, and the computer takes 1
/// coach.answer("take 3")?;
/// assert_eq!(coach.prompt(), None);
/// let end = coach.events().pop().unwrap();
/// assert_eq!(end.fields().unwrap().to_string(), r#"{"event":"end","seat":1,"winner":"human"}"#);
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Coach {
    dialogue: Box<dyn Dialogue>,
    events: Events,
}

impl Coach {
    /// Plays the position of `request`. With no words, it asks how to set up the classroom game.
    pub fn play(request: &Request, options: &PlayOptions) -> Result<Self> {
        options.check(Verb::Play, request)?;
        let mut events = Events::default();
        let dialogue: Box<dyn Dialogue> = match request.words[..] {
            [] => Box::new(Classroom::new(request, options, &mut events)),
            _ if request.is_standalone() => {
                let seating = options.seating()?;
                request
                    .ask(Verb::Play, |game, question| game.play(question, seating, &mut events))?
            }
            _ => Box::new(Match::new(request, options, &mut events)?),
        };
        Ok(Self { dialogue, events })
    }

    /// Sets fresh positions of a game. With no words, it sets the four classroom exercises.
    pub fn drill(request: &Request, options: &PlayOptions) -> Result<Self> {
        options.check(Verb::Drill, request)?;
        if options.copies.is_some() {
            refuse!("--copies has no meaning for a drill that is played; it goes with --sheet");
        }
        let mut events = Events::default();
        let dialogue: Box<dyn Dialogue> = match request.words[..] {
            [] => Box::new(Exercises::new(request, &mut events)?),
            _ => {
                Box::new(Drill::new(request.playable(Verb::Drill)?, request, options, &mut events)?)
            }
        };
        Ok(Self { dialogue, events })
    }

    /// Takes what has happened since the last call.
    pub fn events(&mut self) -> Vec<Event> {
        self.events.take()
    }

    /// The question that waits for an answer; `None` once it is over.
    pub fn prompt(&self) -> Option<String> {
        self.dialogue.prompt()
    }

    /// Takes a line as the player typed it. A bad one gives a `refused` event, and no error.
    pub fn answer(&mut self, line: &str) -> Result<()> {
        let line = line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        if self.prompt().is_none() || ["quit", "q", "exit"].contains(&&*line.to_lowercase()) {
            self.leave();
            return Ok(());
        }
        let answered = self.dialogue.answer(line, &mut self.events);
        answered.or_else(|error| self.events.refuse(error))
    }

    /// What a front end needs to draw the game and have it clicked. If `judged`, each move has its
    /// result where that is within reach.
    pub(crate) fn view(&self, judged: bool) -> Result<Option<Value>> {
        self.dialogue.view(judged)
    }

    /// Ends early, as `quit` does.
    pub fn leave(&mut self) {
        if self.prompt().is_some() {
            self.dialogue.leave(&mut self.events);
        }
    }
}

impl fmt::Debug for Coach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach").field("prompt", &self.prompt()).finish_non_exhaustive()
    }
}
