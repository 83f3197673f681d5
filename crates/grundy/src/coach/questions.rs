//! What drills share: fresh positions, the question "first or second?", and the score.

use std::collections::BTreeSet;

use grundy_core::{Budget, Number, Outcome, Result, Side, refuse};
use grundy_games::Rng;
use grundy_games::family::Verb;
use grundy_games::playable::{Playable, Prospect};
use grundy_games::shapes::{Position, Sizes};
use grundy_report::dialogue::Events;
use grundy_report::prose::Prose;
use grundy_report::value::ToValue;
use grundy_report::words::quoted;

use super::PlayOptions;
use super::classroom::either;
use super::turn::Turn;
use crate::request::subject::Subject;

pub const FIRST_OR_SECOND: &str = "To win, do you go first or second? ";

const DEFAULT_COUNT: usize = 5;
const MOST_QUESTIONS: usize = 1000;

/// A larger heap may have too many winning moves for a key.
const LARGEST_SIZE: Number = 1000;

/// How many samples are drawn in search of a new position of the kind wanted.
const TRIES: usize = 200;

/// How many are drawn before it is taken that the sizes have no new position left.
const TRIES_WHEN_SCARCE: usize = 4000;

/// Where a game's own samples run out, heaps and the like grow to these sizes in turn.
const LARGER_SIZES: [Number; 5] = [8, 12, 18, 27, 40];

pub fn goes_first(line: &str) -> Result<bool> {
    either(line, &["first", "1", "1st", "f", "n"], &["second", "2", "2nd", "s", "p"], None)
}

pub fn asked(number: usize, turn: Turn<'_>, events: &mut Events, heading: String) {
    let fields = [("number", number.to_value()), ("position", turn.printed().to_value())];
    let prose = events.add("question", fields).gap().headline(heading);
    prose.picture(&turn.game.shape().draw(turn.position)).gap();
}

pub fn judged(correct: bool, events: &mut Events) -> &mut Prose {
    events.add("answer", [("correct", correct.to_value())])
}

pub fn scored(right: usize, asked: usize, events: &mut Events) -> &mut Prose {
    let fields = [("right", right.to_value()), ("asked", asked.to_value())];
    events.add("score", fields).gap().headline(format!("Score: {right} of {asked}."))
}

/// A position, and who wins it.
#[derive(Clone)]
pub struct Question {
    pub position: Position,
    pub outcome: Outcome,
}

impl Question {
    /// "going first wins".
    pub fn answer(&self) -> &'static str {
        match self.outcome {
            Outcome::L => "Left wins, whoever starts",
            Outcome::R => "Right wins, whoever starts",
            Outcome::N => "going first wins",
            _ => "going second wins",
        }
    }
}

/// A source of positions of each outcome.
pub struct Questions {
    pub game: Playable,
    pub count: usize,
    pub budget: Budget,
    rng: Rng,
    sizes: Option<Sizes>,
    /// The sizes to which the questions may still grow.
    larger: &'static [Number],
    /// The positions that were set, each as the key that it shares with its reorderings.
    used: BTreeSet<Vec<Number>>,
}

impl Questions {
    pub fn new(subject: Subject<Playable>, options: &PlayOptions, budget: &Budget) -> Result<Self> {
        subject.refuse_position(Verb::Drill, "; a drill sets its own, and 'play' takes yours")?;
        let count @ 1..=MOST_QUESTIONS = options.count.unwrap_or(DEFAULT_COUNT) else {
            refuse!("--count must be from 1 to {MOST_QUESTIONS}");
        };
        let (name, game, mut rng) = (subject.name(), subject.game, Rng::with_seed(0));
        let sizes = options.sizes.map(|[least, most]| least..=most);
        if let Some(sizes) = &sizes {
            let [least, most] = [sizes.start(), sizes.end()];
            if *most > LARGEST_SIZE {
                refuse!("--size may go up to {LARGEST_SIZE}, and not to {most}");
            }
            if sizes.is_empty() {
                refuse!("--size {least}..{most} holds no size; write the smaller number first");
            }
            if (0..TRIES).all(|_| game.shape().sized_sample(sizes, &mut rng).is_none()) {
                refuse!(
                    "{name} has no positions of --size {least}..{most} to set; leave it out, or try another"
                );
            }
        }
        game.study(&game.shape().sample(&mut Rng::with_seed(0)), budget)?;
        // A board or a graph that grew would soon be too hard to solve, even for the key.
        let may_grow = sizes.is_none() && game.shape().axes().is_some();
        let (larger, used) = (if may_grow { &LARGER_SIZES[..] } else { &[] }, BTreeSet::new());
        Ok(Self { game, count, budget: budget.clone(), rng: options.rng(), sizes, larger, used })
    }

    /// The turn of a side that wins by starting, if there is one.
    pub fn turn<'a>(&'a self, question: &'a Question) -> Turn<'a> {
        let side = if question.outcome == Outcome::R { Side::Right } else { Side::Left };
        Turn { side, ..self.lefts_turn(&question.position) }
    }

    fn lefts_turn<'a>(&'a self, position: &'a Position) -> Turn<'a> {
        Turn { game: &self.game, position, side: Side::Left, budget: &self.budget }
    }

    pub fn who_wins(&self) -> &'static str {
        if self.game.is_partizan() {
            "Who wins: left, right, first or second? "
        } else {
            FIRST_OR_SECOND
        }
    }

    /// The outcome that an answer to [`who_wins`](Self::who_wins) names.
    pub fn read_outcome(&self, line: &str) -> Result<Outcome> {
        match (line.trim_end_matches(['.', '!']).to_lowercase().as_str(), goes_first(line)) {
            (_, first) if first.is_ok() || !self.game.is_partizan() => first.map(Outcome::won_if),
            ("left" | "l", _) => Ok(Outcome::L),
            ("right" | "r", _) => Ok(Outcome::R),
            _ => {
                refuse!("please answer 'left', 'right', 'first' or 'second', not {}", quoted(line))
            }
        }
    }

    /// A fresh position, with the outcome `like` if that is given and possible.
    pub fn next(&mut self, like: Option<Outcome>) -> Result<Question> {
        // Won positions ask more of the student, so they come more often.
        let wanted = like.unwrap_or_else(|| match self.game.is_partizan() {
            true => Outcome::of_starts(self.rng.bool(), self.rng.bool()),
            false => Outcome::won_if(self.rng.u8(..5) < 3),
        });
        loop {
            if let Some(question) = self.fresh(wanted)? {
                self.used.insert(self.key(&question.position)?);
                return Ok(question);
            }
            match self.larger.split_first() {
                Some((&size, rest)) => (self.sizes, self.larger) = (Some(1..=size), rest),
                None if !self.used.is_empty() => self.used.clear(),
                None => refuse!(
                    "no small position of this game has a move and a winner, so there is nothing to drill"
                ),
            }
        }
    }

    fn key(&self, position: &Position) -> Result<Vec<Number>> {
        self.game.rules().key(position, &self.budget)
    }

    /// A position that was not set before, with the outcome `wanted` if one is soon found.
    fn fresh(&mut self, wanted: Outcome) -> Result<Option<Question>> {
        let mut found = None;
        for tries in 0..if self.larger.is_empty() { TRIES_WHEN_SCARCE } else { TRIES } {
            if tries >= TRIES && found.is_some() {
                break;
            }
            let shape = self.game.shape();
            let sample = match &self.sizes {
                Some(sizes) => shape.sized_sample(sizes, &mut self.rng),
                None => Some(shape.sample(&mut self.rng)),
            };
            let Some(sample) = sample else { continue };
            // Lost positions are rare, but one lies a winning move away from each won one.
            let seeks_reply = wanted == Outcome::P && tries < TRIES;
            let reply = if seeks_reply { self.lefts_turn(&sample).best_move()? } else { None };
            for position in reply.filter(|reply| self.has_sizes(reply)).into_iter().chain([sample])
            {
                if self.used.contains(&self.key(&position)?) {
                    continue;
                }
                match self.question(position)? {
                    Some(question) if question.outcome == wanted => return Ok(Some(question)),
                    question => found = found.or(question),
                }
            }
        }
        Ok(found)
    }

    /// Whether a position surely keeps to the sizes that are set.
    fn has_sizes(&self, position: &Position) -> bool {
        let (shape, mut placed) = (self.game.shape(), position.clone());
        self.sizes.as_ref().is_none_or(|sizes| {
            position.iter().all(|number| sizes.contains(number))
                && shape.axes().is_some_and(|axes| axes.contains(&position.len()))
                && shape.place(&mut placed)
                && placed == *position
        })
    }

    /// `None` if the position is drawn or over.
    fn question(&self, position: Position) -> Result<Option<Question>> {
        let turn = self.lefts_turn(&position);
        let (left, right) = (turn.prospect()?, Turn { side: Side::Right, ..turn }.prospect()?);
        let outcome = Outcome::of_starts(left == Prospect::Win, right == Prospect::Win);
        let question = Question { position, outcome };
        Ok((left != Prospect::Draw && !self.turn(&question).is_over()?).then_some(question))
    }
}
