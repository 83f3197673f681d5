//! A drill on paper: a Markdown worksheet with a key.

use std::fmt::Write;

use grundy_core::Result;
use grundy_games::family::Verb;

use super::PlayOptions;
use super::exercises::EXERCISES;
use super::matches::Match;
use super::questions::Questions;
use super::turn::Turn;
use crate::request::Request;

#[derive(Default)]
struct Worksheet {
    questions: String,
    key: String,
    count: usize,
}

/// Text that Markdown shows as it stands.
fn escaped(text: &str) -> String {
    let escape = |letter: char| {
        "\\`*_[]<>#|&~$".contains(letter).then_some('\\').into_iter().chain([letter])
    };
    text.replace(char::is_control, " ").chars().flat_map(escape).collect()
}

fn code_block(lines: &[String]) -> String {
    let line = |line: &String| format!("\n    {}", line.replace(char::is_control, " ").trim_end());
    lines.iter().map(line).collect::<String>() + if lines.is_empty() { "" } else { "\n" }
}

/// Who wins, and every move that does it. `turn` is that of a side that wins by starting, if any.
fn answer(turn: Turn) -> Result<String> {
    let wins = |turn: Turn| -> Result<Option<String>> {
        let list = turn.all_best_moves()?;
        Ok((!list.moves.is_empty()).then(|| turn.choice(&list)))
    };
    let Some(own) = wins(turn)? else { return Ok("Second.".into()) };
    if !turn.game.is_partizan() {
        return Ok(format!("First, and play {own}."));
    }
    Ok(match wins(Turn { side: turn.side.other(), ..turn })? {
        Some(others) => format!("First; Left can play {own}, and Right can play {others}."),
        None => format!("{0}, whoever starts; {0} can play {own}.", turn.side),
    })
}

impl Worksheet {
    fn add(&mut self, turn: Turn, setting: &str) -> Result<()> {
        self.count += 1;
        let (number, lesson) = (self.count, turn.lesson()?);
        let board = code_block(&turn.game.shape().draw(turn.position));
        let blanks = match turn.game.is_partizan() {
            true => {
                "Left, Right, first or second? ________ With which first move? ________________"
            }
            false => "First or second? ________ If first, which move? ________________",
        };
        _ = write!(self.questions, "\n**{number}.** {}\n{board}\n{blanks}\n", escaped(setting));
        let answer = escaped(&format!("{} {}", answer(turn)?, lesson.reason));
        _ = write!(self.key, "\n**{number}.** {answer}\n{}", code_block(&lesson.picture));
        Ok(())
    }
}

/// The positions that [`Coach::drill`](super::Coach::drill) sets, as Markdown with a key that has
/// every winning move.
///
/// ```
/// let options = grundy::PlayOptions::new().count(5).seed(1);
/// let sheet = grundy::worksheet(&grundy::Request::new(["take:3"]), &options)?;
/// assert!(sheet.contains("**5.**"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn worksheet(request: &Request, options: &PlayOptions) -> Result<String> {
    options.check(Verb::Drill, request)?;
    let mut sheet = Worksheet::default();
    let (title, rules) = if request.words.is_empty() {
        for pile in EXERCISES {
            sheet.add(Match::waiting(&pile.request(request), options)?.turn(), &pile.in_words())?;
        }
        ("the coin game".into(), "Two players take coins from one pile, in turn.".into())
    } else {
        let subject = request.playable(Verb::Drill)?;
        let name = subject.name();
        let mut questions = Questions::new(subject, options, &request.budget)?;
        for _ in 0..questions.count {
            let question = questions.next(None)?;
            let turn = questions.turn(&question);
            sheet.add(turn, &format!("The position is {}.", turn.cited()))?;
        }
        (name, format!("{} {}", questions.game.rule(), questions.game.ending()))
    };
    Ok(format!(
        "# Worksheet: {}\n\n{} For each position, decide whether you would go first or second in \
         order to win.\n{}\n---\n\n## Key\n{}",
        escaped(&title),
        escaped(&rules),
        sheet.questions,
        sheet.key
    ))
}
