//! Any short game, written out with its options.

mod notation;

use crate::Rng;
use crate::shapes::scene::{InPlay, Look, Scene, Touch, TouchKind};
use grundy_core::Stop;
use grundy_core::values::canonical::{Nimbers, Plain, Value, Values};

use crate::prelude::*;
use crate::shapes::phrase::Phrase;
use notation::Expression;

static GAME: Family = Family {
    name: "game",
    title: "Games in braces",
    summary: "Any short game, written with braces, numbers, ups and stars",
    notation: "game EXPRESSION...",
    parameters: &[(
        "EXPRESSION",
        "a number such as `-3/4`, with ups (`^`, `^^` or `^2`), downs (`v`) and a nimber (`*`, \
         `*2`) after it; `{A,B|C}`; `{3||2|1}`; `+-1`; `tiny(2)` or `miny(2)`; CGSuite's \
         `^[3]`, `^<2>` and `2Tiny(2)`; `cool(G,t)`, `heat(G,t)`, `overheat(G,s,t)` or \
         `ordinal(G,H)`; or sums and differences of these. Quote it in a shell. It may be nested 5000 deep",
    )],
    rules: "In {A,B|C} Left may move to A or B, and Right to C. A number, an up, a nimber or \
            the result of an operator has the moves of its canonical form.",
    method: "Dominated options are removed and reversible ones bypassed. Numbers, ups and nimbers \
             may be huge. Moves and misère play use the game as it was typed.",
    source: "The theory of short games, by Conway, and by Berlekamp, Conway and Guy.",
    limits: &[(
        "5000 levels of nesting, 32 bars in a row, 10,000 as an exponent, and 36 digits \
             after `^`, `v` or `*`",
        Past::BadInput,
    )],
    findings: &[Finding {
        paper: "Conway; Berlekamp, Conway and Guy",
        commands: &["solve game '{2|-1/2}'"],
        shows: "The switch has `Temperature 5/4`.",
        standing: Standing::FromMemory,
    }],
    opening: "game <Game=^ * {2|-1}>",
    examples: &[
        "solve game '{2|-1/2}'",
        "solve game ^ ^ '*'",
        "solve game '{3||2|1}' + nim 2",
        "solve game 'cool({{4|2}|-1},1)'",
        "plot game '{{4|2}|-1}'",
    ],
    ..Family::partizan(|_| Ok(Game::partizan(Written, Evaluation)))
};
register!(GAME);

/// Reading a game takes about as long for each letter as looking at this many moves.
const STEPS_A_LETTER: u64 = 8;

/// From here on, the options of a nimber are not tried one by one if that can be helped.
const LARGE_NIMBER: Number = 4;

/// A drawing lists so many options of a side.
const OPTIONS_DRAWN: usize = 4;

/// A position of more letters is shown as text on the page.
const LONGEST_DRAWN: usize = 60;

/// The steps in which a drawing finds the options that an operator gives.
const STEPS_TO_DRAW: u64 = 1 << 20;

const SAMPLES: [&str; 16] = [
    "1",
    "-1",
    "1/2",
    "-1/2",
    "-3/4",
    "*",
    "*2",
    "^",
    "v",
    "^*",
    "+-1",
    "{2|0}",
    "{0|-1}",
    "{1|-2}",
    "{3|{1|0}}",
    "{0,1|*,-1}",
];

/// The game and its shape. A position is the bytes of its text, and each word is a component.
struct Written;

fn text_of(position: &[Number]) -> String {
    position.iter().map(|&byte| char::from(byte as u8)).collect()
}

fn position_of(text: &str) -> Position {
    text.bytes().map(Number::from).collect()
}

fn words_of(position: &[Number]) -> impl Iterator<Item = &[Number]> {
    position.split(|&byte| byte == Number::from(b' '))
}

fn replaced(words: &[&[Number]], at: usize, word: &[Number]) -> Position {
    [&words[..at], &[word], &words[at + 1..]].concat().join(&Number::from(b' '))
}

fn expression(word: &[Number], budget: &Budget) -> Result<Expression> {
    budget.spend(STEPS_A_LETTER * word.len() as u64)?;
    Expression::parse(&text_of(word))
}

/// Which word a move changes, and the text that stands in its place.
fn changed_word(from: &[Number], to: &[Number]) -> Option<(usize, String)> {
    let [from, to] = [from, to].map(|position| Vec::from_iter(words_of(position)));
    let word = from.iter().zip(&to).take_while(|(old, new)| old == new).count().min(from.len() - 1);
    let new = to.strip_prefix(&from[..word])?.strip_suffix(&from[word + 1..])?;
    Some((word, words::joined(new.iter().map(|word| text_of(word)), " ")))
}

impl Partizan for Written {
    type Position = Position;

    fn moves(&self, word: &Position, side: Side, moves: &mut impl Moves<Position>) -> Flow {
        let budget = &moves.budget().clone();
        expression(word, budget)?.each_option(side, budget, &mut |to| {
            moves.to_sum(&Vec::from_iter(to.split(' ').map(position_of)))
        })
    }
}

/// The value of a word comes from its terms, with no search.
struct Evaluation;

impl PartizanTheory<Written> for Evaluation {
    fn basis(&self, _: &Written, _: &Position) -> Basis {
        Basis::Search
    }

    fn value(
        &mut self,
        _: &Written,
        word: &Position,
        values: &mut Values,
        budget: &Budget,
    ) -> Result<Option<Value>> {
        expression(word, budget)?.value(values, budget).map(Some)
    }

    /// Of the options of a large nimber, at most one is any use, or else nearly all are.
    fn moves_reaching(
        &mut self,
        _: &Written,
        word: &Position,
        (side, goal): (Side, Value),
        values: &mut Values,
        moves: &mut impl Moves<Position>,
        budget: &Budget,
    ) -> Shortcut {
        let plain = expression(word, budget)?.as_plain();
        let Some(Plain { number, ups: 0, star: star @ LARGE_NIMBER.. }) = plain else {
            return Ok(false);
        };
        let rest = values.number(number.clone(), budget)?;
        let needed = values.difference(goal, rest, budget)?;
        match values.nimbers_reaching(side, needed) {
            Nimbers::Unknown => return Ok(false),
            Nimbers::Only(lower) if lower < star => {
                moves.to(&position_of(&Plain { number, ups: 0, star: lower }.to_string()))?;
            }
            _ => {}
        }
        Ok(true)
    }
}

impl Notation for Written {
    fn shape(&self) -> &dyn Shape {
        self
    }
}

impl PartizanTeaching for Written {
    fn rule(&self, side: Side) -> String {
        let place = if side == Side::Left { "before" } else { "after" };
        format!("{side} replaces one part by one of its options {place} the bar.")
    }

    fn part_names(&self, position: &[Number]) -> Vec<String> {
        (1..=words_of(position).count()).map(|place| format!("part {place}")).collect()
    }
}

/// The options of a side that a drawing shows, and whether they are all.
fn first_options(text: &str, side: Side) -> (Vec<String>, bool) {
    let mut options = Vec::new();
    let mut list = |option: &str| {
        let option = option.replace(' ', "+");
        if !options.contains(&option) {
            if options.len() == OPTIONS_DRAWN {
                return Err(Stop::Enough);
            }
            options.push(option);
        }
        Ok(())
    };
    let budget = &Budget::new().for_steps(STEPS_TO_DRAW);
    let flow = Expression::parse(text).map(|own| own.each_option(side, budget, &mut list));
    (options, !matches!(flow, Ok(Err(_))))
}

impl Shape for Written {
    fn components(&self, position: &[Number], visit: &mut dyn FnMut(&[Number]) -> Flow) -> Flow {
        words_of(position).try_for_each(visit)
    }

    fn after_move(
        &self,
        from: &[Number],
        at: usize,
        leaves: &[Position],
        to: &mut Position,
    ) -> Result<()> {
        *to = replaced(&Vec::from_iter(words_of(from)), at, &leaves.join(&Number::from(b' ')));
        Ok(())
    }

    fn parse(&self, words: &[&str]) -> Result<Position> {
        Ok(position_of(&Expression::parse(&words.join(" "))?.to_string()))
    }

    fn print(&self, position: &[Number]) -> String {
        text_of(position)
    }

    /// Each part, with the options that a name such as `^` stands for.
    fn draw(&self, position: &[Number]) -> Vec<String> {
        let line = |(word, label): (&[Number], String)| {
            let text = text_of(word);
            let unfolded = Side::BOTH.map(|side| {
                let (options, is_whole) = first_options(&text, side);
                words::joined(
                    options.iter().map(|own| &own[..]).chain((!is_whole).then_some("...")),
                    ",",
                )
            });
            let meaning = format!(" = {{{}}}", unfolded.join("|"));
            let meaning = if text.starts_with('{') { "" } else { &meaning };
            words::excerpt(&format!("{label}:  {text}{meaning}"), 300)
        };
        words_of(position).zip(self.part_names(position)).map(line).collect()
    }

    /// Each part above its options: Left's, those of both, and Right's.
    fn scene(&self, position: &[Number]) -> Option<Scene> {
        let mut scene = (position.len() <= LONGEST_DRAWN).then(Scene::default)?;
        for (part, word) in words_of(position).enumerate() {
            let [left, right] = Side::BOTH.map(|side| first_options(&text_of(word), side).0);
            let card = |option: &String| {
                let look = match (left.contains(option), right.contains(option)) {
                    (true, true) => Look::Green,
                    (true, false) => Look::Blue,
                    _ => Look::Red,
                };
                (format!("option {option}"), option.clone(), look)
            };
            let all = left.iter().chain(right.iter().filter(|own| !left.contains(own)));
            let drawn = Scene::of_options(&text_of(word), &Vec::from_iter(all.map(card)));
            scene.beside(drawn, &format!(" of part {}", part + 1));
        }
        Some(scene)
    }

    fn scene_in_play(&self, position: &[Number], _: InPlay) -> Option<Scene> {
        self.scene(position)
    }

    fn touches(&self, from: &[Number], to: &[Number]) -> Option<Vec<Touch>> {
        let (part, option) = changed_word(from, to)?;
        let name = format!("option {} of part {}", option.replace(' ', "+"), part + 1);
        Some(vec![TouchKind::Each.of([name])])
    }

    fn how_to_click(&self) -> String {
        "Click an option. Left moves along blue edges, Right along red ones, and both along green."
            .into()
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        position_of(&[(); 2].map(|()| SAMPLES[rng.usize(..SAMPLES.len())]).join(" "))
    }

    fn how_to_move(&self, position: &[Number]) -> String {
        match words_of(position).count() {
            1 => "Type the option that you move to.".into(),
            _ => "Type the part and the option that you move it to, as in 'part 2 to 0'.".into(),
        }
    }

    /// "0", "part 2 to 0", "^ to 0".
    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let phrase = format!(" {}", phrase.to_lowercase());
        let (source, target) = phrase.split_once(" to ").unwrap_or(("", &phrase));
        let Ok(target) = self.parse(&[target]) else { return Ok(Vec::new()) };
        let words = Vec::from_iter(words_of(from));
        let mut source = Phrase::new(source, &["move", "go"]);
        let meant: Vec<usize> = if source.skip(&["part"]) {
            source.index("part", words.len())?.into_iter().collect()
        } else if source.is_done() {
            if words.len() > 1 {
                refuse!("say which part moves, as in 'part 1 to {}'", text_of(&target));
            }
            vec![0]
        } else {
            let named = phrase.split_whitespace().take_while(|&word| word != "to").last();
            let named = self.parse(&[named.unwrap_or_default()])?;
            (0..words.len()).filter(|&at| words[at] == named).collect()
        };
        Ok(meant.into_iter().map(|at| replaced(&words, at, &target)).collect())
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        Some(format!("move {} to {}", self.locate_move(from, to)?, changed_word(from, to)?.1))
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (word, _) = changed_word(from, to).filter(|_| words_of(from).count() > 1)?;
        Some(format!("part {}", word + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::partizan::assert_agrees_with_search;
    use crate::testing::solve;

    #[test]
    fn typed_games_agree_with_plain_search() {
        assert_agrees_with_search("game '-{1+*,{|}||0|v}' +-(0,1/2) v2*2");
        assert_agrees_with_search("game '{heat(*,1)|0}' '-ordinal(*,1)'");
    }

    #[test]
    fn a_large_nimber_is_not_tried_option_by_option() {
        ["game 1*6 -1 *5", "game *5 +-1 v", "game *4 {0|v*}"]
            .into_iter()
            .for_each(assert_agrees_with_search);
        let solution = solve("game *1e30 *7");
        assert_eq!(solution.winning_moves_of(Side::Right).unwrap(), ["*7 *7"]);
        assert!(solution.winning_moves_complete());
    }

    #[test]
    fn of_many_switches_the_hottest_is_taken() {
        let doubling = words::joined((0..40).map(|power| format!("+-{}", 1u64 << power)), " ");
        let moves = |debt: u64| {
            let solution = solve(&format!("game {doubling} -{debt}"));
            solution.winning_moves_of(Side::Left).unwrap().len()
        };
        // The starter gains 2^39 - 2^38 + ... - 1, and after 40 moves it is their turn again.
        let gain = ((1u64 << 40) - 1) / 3;
        assert_eq!([moves(gain - 1), moves(gain)], [1, 0]);
    }

    #[test]
    fn a_move_names_its_part_by_place_or_by_text() {
        let meant = |phrase| Written.read_move(&position_of("2 ^ *"), phrase).unwrap();
        for phrase in ["part 2 to 0", "Move ^ to 0"] {
            assert_eq!(meant(phrase), [position_of("2 0 *")]);
        }
        assert_eq!(meant("2 to 1"), [position_of("1 ^ *")]);
    }
}
