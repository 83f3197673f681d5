//! Penney's game: whose pattern comes up first?

mod play;
#[cfg(test)]
mod tests;

use grundy_report::dialogue::{Dialogue, Events};

use super::answers::{add_wins_by_length, favourite, plot_lengths, weights};
use super::patterns::{Odds, Pattern, Race, are_nested, best_replies};
use crate::direct::Seating;
use crate::prelude::direct::*;

static PENNEY: Family = Family {
    name: "penney",
    summary: "Toss a coin until the latest tosses spell a player's pattern",
    notation: "penney[:p=1/2 | :die=W1,...,Wk][:reply=N] PATTERN...",
    parameters: &[
        ("PATTERN", "one for each player, of H and T, or of the digits 1 to k for a die"),
        ("p", "the chance of heads, as a fraction or a decimal"),
        ("die", "the weights of up to 9 faces"),
        ("reply", "find the best pattern of N letters for one more player"),
    ],
    rules: "A coin is tossed until the latest tosses spell a pattern, whose owner wins. Lengths may \
            differ, but no pattern may lie inside another. In `play` the first player picks a \
            pattern, which may be given as PATTERN, and the second replies with one as long, or of \
            `reply` letters.",
    method: "An absorbing chain on the starts of the patterns, in exact fractions, for up to 2000 \
             letters in all. Each of up to 2^22 replies is tried with Conway's overlap numbers.",
    source: "The game is Penney's; for several players, Vrbik and Vrbik, arXiv 1507.01322. Refusing nested \
             patterns is our choice. Only the classic odds of three letters were compared with print.",
    verbs: &[Verb::Play, Verb::Solve, Verb::Plot],
    fields: &[
        Field::new("win_probabilities", "list of rationals", "each player's chance"),
        Field::new("expected_length", "rational", "the mean number of tosses"),
        Field::new("length_variance", "rational", "the variance of that number"),
        Field::new(
            "win_by_length",
            "list of lists of rationals",
            "with `--to N`, each player's chance to win on toss 0, 1, ..., N",
        ),
        Field::new("value", "rational", "with `reply`, the last player's best chance"),
        Field::new("best_replies", "list of strings", "with `reply`, each pattern that attains it"),
    ],
    examples: &[
        "solve penney HHH THH",
        "solve penney:p=3/5 HHT THH TTTH --to 6",
        "solve penney:die=1,2,3 123 33",
        "solve penney:reply=3 HHT",
        "plot penney HHT THH",
        "play penney HHT",
    ],
    ..Family::direct(Kind::Chance, build)
};
register!(PENNEY);

const MOST_LETTERS: usize = 2000;
const MOST_TOSSES: usize = 2000;
const MOST_REPLIES: f64 = (1 << 22) as f64;

fn build(spec: &mut Spec) -> Result<Game> {
    let (letters, chances) = match (spec.key("p"), spec.key("die")) {
        (Some(_), Some(_)) => refuse!("give p for a coin or die for a die, not both"),
        (heads, None) => {
            let heads = fractions::chance(heads.as_deref().unwrap_or("1/2"))?;
            ("HT", vec![heads.clone(), Rational::ONE - heads])
        }
        (None, Some(faces)) => {
            let faces = weights(&faces)?;
            let Some(letters) = "123456789".get(..faces.len()) else {
                refuse!("the die has {} faces; it may have up to 9", faces.len())
            };
            (letters, faces.iter().map(|&face| ratio(face, faces.iter().sum::<u64>())).collect())
        }
    };
    let reply = match spec.number("reply")? {
        Some(0) => refuse!("reply is 0; a pattern has at least one letter"),
        reply => reply.map(|length| at_most(length, MOST_LETTERS, "letters")).transpose()?,
    };
    Ok(Game::direct(Penney { letters, chances, reply }))
}

#[derive(Clone)]
struct Penney {
    letters: &'static str,
    chances: Vec<Rational>,
    reply: Option<usize>,
}

impl Penney {
    fn pattern(&self, word: &str) -> Result<Pattern> {
        let letter =
            |letter: char| self.letters.find(letter.to_ascii_uppercase()).map(|at| at as u8);
        match word.chars().map(letter).collect::<Option<Pattern>>() {
            Some(pattern) if !pattern.is_empty() => Ok(pattern),
            _ => {
                let letters = words::series(self.letters.chars(), "and");
                refuse!("{} is no pattern; write it with {letters}", words::quoted(word))
            }
        }
    }

    fn spelt(&self, pattern: &[u8]) -> String {
        pattern
            .iter()
            .map(|&letter| char::from(self.letters.as_bytes()[usize::from(letter)]))
            .collect()
    }

    fn names(&self, patterns: &[Pattern]) -> Vec<String> {
        patterns.iter().map(|pattern| words::excerpt(&self.spelt(pattern), 30)).collect()
    }

    fn patterns(&self, words: &[&str]) -> Result<Vec<Pattern>> {
        let words =
            words.iter().flat_map(|word| word.split([' ', ','])).filter(|word| !word.is_empty());
        let patterns = words.map(|word| self.pattern(word)).collect::<Result<Vec<_>>>()?;
        if patterns.is_empty() {
            refuse!("a pattern is missing; give one for each player, such as HHT THH");
        }
        at_most(patterns.concat().len() as Number, MOST_LETTERS, "letters")?;
        for (at, own) in patterns.iter().enumerate() {
            if let Some(other) = patterns[..at].iter().find(|other| are_nested(own, other)) {
                let [a, b] = [other, own].map(|pattern| words::quoted(&self.spelt(pattern)));
                refuse!("{a} and {b} cannot race; no pattern may equal another or lie inside it");
            }
        }
        Ok(patterns)
    }

    fn odds(&self, patterns: &[Pattern], budget: &Budget) -> Result<Odds> {
        Race::new(self.letters.len(), patterns).odds(&self.chances, budget)
    }

    fn count_of(&self, length: usize) -> f64 {
        (self.letters.len() as f64).powi(length as i32)
    }

    fn replies(
        &self,
        given: &[Pattern],
        length: usize,
        budget: &Budget,
    ) -> Result<(Rational, Vec<Pattern>)> {
        if self.count_of(length) > MOST_REPLIES {
            let message = format!("there are more than 2^22 replies of {length} letters to try");
            return Err(Error::out_of_reach(message));
        }
        let (value, best) = best_replies(given, length, &self.chances, budget)?;
        if best.is_empty() {
            let letters = words::count(length, "letter");
            refuse!("there is no reply of {letters}: each contains a given pattern or lies in one");
        }
        Ok((value, best))
    }

    fn solve_reply(&self, given: &[Pattern], length: usize, question: Question) -> Result<Report> {
        if question.to.is_some() {
            refuse!("--to has no meaning with reply; add the reply to the patterns instead");
        }
        let (value, best) = self.replies(given, length, question.budget)?;
        let mut report = Report::default();
        report.set("value", &value);
        report.set("best_replies", Value::list(best.iter().map(|reply| self.spelt(reply))));
        report.prose.headline(format!(
            "{}: the best reply of {} is {}, which wins with chance {}.",
            heading(question),
            words::count(length, "letter"),
            some_of(&self.names(&best), "or"),
            with_decimal(&value)
        ));
        Ok(report)
    }
}

impl Direct for Penney {
    fn solve(&self, question: Question) -> Result<Report> {
        let patterns = self.patterns(question.words)?;
        if let Some(length) = self.reply {
            return self.solve_reply(&patterns, length, question);
        }
        let last = question.to.map(|to| at_most(to, MOST_TOSSES, "tosses")).transpose()?;
        let (race, names) = (Race::new(self.letters.len(), &patterns), self.names(&patterns));
        let Odds { wins, mean, variance } = race.odds(&self.chances, question.budget)?;
        let mut report = Report::default();
        report.set("win_probabilities", &wins).set("expected_length", &mean);
        report.set("length_variance", &variance);

        let (best, at) = favourite(&names, &wins, Rational::gt);
        let mut rows = Vec::new();
        let answer = if names.len() == 1 {
            format!("the mean wait is {} tosses", with_decimal(&mean))
        } else {
            let chances = names.iter().zip(&wins);
            rows.extend(chances.map(|(name, win)| row(format!("{name} wins"), with_decimal(win))));
            rows.push(row("Mean number of tosses", with_decimal(&mean)));
            format!("{best} with chance {}", with_decimal(&wins[at]))
        };
        rows.push(row("Variance of the tosses", with_decimal(&variance)));
        report.prose.headline(format!("{}: {answer}.", heading(question))).gap().columns(rows);
        if let Some(last) = last {
            let rows = race.wins_by_length(&self.chances, last, question.budget)?;
            add_wins_by_length(&mut report, "toss", &names, &rows);
        }
        Ok(report)
    }

    fn plot(&self, question: Question) -> Result<Report> {
        let mut patterns = self.patterns(question.words)?;
        if let Some(length) = self.reply {
            patterns.push(self.replies(&patterns, length, question.budget)?.1.swap_remove(0));
        }
        let (race, names) = (Race::new(self.letters.len(), &patterns), self.names(&patterns));
        let mut endings = race.endings(self.chances.iter().map(to_float).collect());
        let title = heading(question);
        let names = Vec::from_iter(names.iter().map(|name| format!("{name} wins")));
        plot_lengths((&title, "toss"), &names, (question.to, 10_000), || {
            question.budget.spend(race.next.len() as u64)?;
            Ok(endings.next().unwrap_or_default())
        })
    }

    fn play(
        &self,
        question: Question,
        seating: Seating,
        events: &mut Events,
    ) -> Result<Box<dyn Dialogue>> {
        Ok(Box::new(play::Wager::new(self.clone(), question, seating, events)?))
    }

    fn takes_bound(&self) -> bool {
        true
    }

    fn basis(&self, answer: &Report) -> Basis {
        Basis::theorem_if(answer.fields().get("best_replies").is_some(), "Conway's overlap formula")
    }
}
