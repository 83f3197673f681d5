//! Fresh positions of any game: who wins, and with which move?

use grundy_core::{Outcome, Result};
use grundy_games::playable::Playable;
use grundy_games::shapes::Position;
use grundy_report::dialogue::Events;
use grundy_report::prose::Tone;

use super::questions::{self, Question, Questions};
use super::turn::Verdict;
use super::{Dialogue, PlayOptions, advice};
use crate::request::Request;
use crate::request::subject::Subject;

enum Stage {
    WhoStarts,
    WhichMove { knew_winner: bool },
    Over,
}

pub struct Drill {
    questions: Questions,
    question: Question,
    stage: Stage,
    answered: usize,
    right: usize,
}

impl Drill {
    pub fn new(
        subject: Subject<Playable>,
        request: &Request,
        options: &PlayOptions,
        events: &mut Events,
    ) -> Result<Self> {
        let questions = Questions::new(subject, options, &request.budget)?;
        events.tell().say(questions.game.rule()).say(questions.game.ending());
        let (question, stage) =
            (Question { position: Position::new(), outcome: Outcome::P }, Stage::WhoStarts);
        let mut drill = Self { questions, question, stage, answered: 0, right: 0 };
        drill.ask(None, events)?;
        Ok(drill)
    }

    fn ask(&mut self, like: Option<Outcome>, events: &mut Events) -> Result<()> {
        self.question = self.questions.next(like)?;
        self.stage = Stage::WhoStarts;
        let number = self.answered + 1;
        let heading = format!("Position {number} of {}", self.questions.count);
        questions::asked(number, self.questions.turn(&self.question), events, heading);
        Ok(())
    }

    /// Explains the position and goes on, to another of its kind if it was missed.
    fn finish(&mut self, is_right: bool, events: &mut Events) -> Result<()> {
        let lesson = self.questions.turn(&self.question).lesson()?;
        let prose = events.tell().say(lesson.reason).picture(&lesson.picture);
        if !is_right && self.answered == self.right {
            prose.gap().say(format!("The idea: {}", lesson.idea));
        }
        self.answered += 1;
        self.right += usize::from(is_right);
        if self.answered == self.questions.count {
            self.leave(events);
            return Ok(());
        }
        self.ask((!is_right).then_some(self.question.outcome), events)
    }

    fn judge_start(&mut self, chosen: Outcome, events: &mut Events) -> Result<()> {
        let is_right = chosen == self.question.outcome;
        let (tone, word) = if is_right { (Tone::Good, "Correct") } else { (Tone::Bad, "No") };
        let prose = questions::judged(is_right, events)
            .say_in(tone, format!("{word}: {}.", self.question.answer()));
        if self.question.outcome == Outcome::P {
            return self.finish(is_right, events);
        }
        prose.say(self.questions.game.shape().how_to_move(&self.question.position));
        self.stage = Stage::WhichMove { knew_winner: is_right };
        Ok(())
    }

    fn judge_move(&mut self, line: &str, knew_winner: bool, events: &mut Events) -> Result<()> {
        let turn = self.questions.turn(&self.question);
        let is_right = turn.verdict(&turn.read(line)?)? == Verdict::Winning;
        let (tone, text) = match is_right {
            true => (Tone::Good, "Correct: that is a winning move.".into()),
            false => {
                let best = turn.choice(&turn.some_best_moves()?);
                (Tone::Bad, format!("No, that gives the win away. To win, play {best}."))
            }
        };
        questions::judged(is_right, events).say_in(tone, text);
        self.finish(is_right && knew_winner, events)
    }
}

impl Dialogue for Drill {
    fn prompt(&self) -> Option<String> {
        match self.stage {
            Stage::WhoStarts => Some(self.questions.who_wins().into()),
            Stage::WhichMove { .. } if self.questions.game.is_partizan() => {
                Some(format!("Which move wins for {}? ", self.questions.turn(&self.question).side))
            }
            Stage::WhichMove { .. } => Some("Which move wins? ".into()),
            Stage::Over => None,
        }
    }

    fn answer(&mut self, line: &str, events: &mut Events) -> Result<()> {
        self.questions.budget = self.questions.budget.restarted();
        let turn = self.questions.turn(&self.question);
        match (line.to_lowercase().as_str(), &self.stage) {
            ("", _) | (_, Stage::Over) => {}
            ("hint", _) => _ = events.say("hint", &turn.lesson()?.idea).gap(),
            ("moves", _) => advice::moves(turn, events)?,
            ("help" | "?", _) => {
                advice::help(turn, &[("hint", "the idea behind the game")], events)
            }
            (_, Stage::WhoStarts) => {
                self.judge_start(self.questions.read_outcome(line)?, events)?
            }
            (_, &Stage::WhichMove { knew_winner }) => self.judge_move(line, knew_winner, events)?,
        }
        Ok(())
    }

    fn leave(&mut self, events: &mut Events) {
        self.stage = Stage::Over;
        questions::scored(self.right, self.answered, events);
    }
}
