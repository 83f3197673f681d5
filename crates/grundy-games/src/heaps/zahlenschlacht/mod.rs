//! Zahlenschlacht: cross out numbers until two remain, whose sum the first player wants divisible.

mod shape;

use std::collections::{BTreeMap, BTreeSet};

use grundy_report::value::{ToValue, Value};

use crate::family::Field;
use crate::prelude::*;
use shape::{CrossedRow, check_standing, mover, standing};

static ZAHLENSCHLACHT: Family = Family {
    name: "zahlenschlacht",
    summary: "Cross out numbers until two remain, whose sum D may divide",
    notation: "zahlenschlacht:D N [without NUMBERS]",
    parameters: &[
        ("D", "the divisor, at least 1"),
        ("N", "the last number written down, at least 3"),
        ("NUMBERS", "those already crossed out, in order, as in `9 without 3,7`"),
    ],
    rules: "The numbers 1 to N are written down. Two players in turn cross out one, until two \
            remain. The first player wins if D divides their sum, and the second if not. The game \
            has no nim values, joins no sum and has no misère form.",
    method: "A rule, at any size and at any stage of the game. For odd N, take the largest set of \
             the m numbers left in which no two have a divisible sum: the first player wins just if \
             it has at most (m+1)/2. For even N, the first player wins just if able to force three \
             last numbers that are all 0, or all D/2, mod D; at the start that needs D = 1.",
    source: "Rammenstein, On the Existence of Optimal Strategies in a Combinatorial Game, arXiv \
             2508.00246, after a problem of the 2017 Bundeswettbewerb Mathematik. We could not read \
             the formal rule: ours is the contest problem as recalled, and it reproduces both \
             claims of the abstract. The rules for odd N and for games in progress were derived \
             here, and not compared with print.",
    verbs: Verb::TABULATED,
    fields: &[Field::new("winner", "string", "first or second: who wins with best play")],
    examples: &[
        "solve zahlenschlacht:8 2017",
        "solve zahlenschlacht:4 9 without 3,7",
        "table zahlenschlacht:8 --to 30 --outcomes",
    ],
    ..Family::with(build)
};
register!(ZAHLENSCHLACHT);

/// The numbers are drawn by their remainders if there are at most this many.
const MOST_NUMBERS_SORTED: Number = 40;
/// Failing that the remainders are counted, if there are at most this many.
const MOST_REMAINDERS_COUNTED: Number = 40;

fn build(spec: &mut Spec) -> Result<Game> {
    let divisor = numbers::whole(&spec.required("D, the divisor,")?)?;
    if divisor == 0 {
        refuse!("'0' divides no sum; D must be at least 1, as in zahlenschlacht:8");
    }
    Ok(Game::impartial(Zahlenschlacht { divisor, row: CrossedRow { kept: 2 } }))
}

struct Zahlenschlacht {
    divisor: Number,
    row: CrossedRow,
}

/// The numbers that are left, by their remainders. Two remainders are partners if they add up to a
/// multiple of the divisor.
struct Census {
    divisor: Number,
    last: Number,
    /// How many of each remainder are crossed out.
    crossed: BTreeMap<Number, Number>,
    tally: Tally,
}

/// All that decides the game.
#[derive(Clone, Copy)]
struct Tally {
    left: Number,
    /// The size of the largest set in which no two numbers have a divisible sum.
    unpaired: Number,
    /// How many have each remainder that is its own partner: 0, and half the divisor.
    own_partners: [Number; 2],
}

impl Census {
    fn of(position: &[Number], divisor: Number) -> Self {
        let last = position[0];
        let (rounds, over, pairs) = (last / divisor, last % divisor, (divisor - 1) / 2);
        let half =
            if divisor.is_multiple_of(2) { rounds + Number::from(divisor / 2 <= over) } else { 0 };
        let unpaired = pairs * rounds + over.min(pairs) + rounds.min(1) + half.min(1);
        let tally = Tally { left: last, unpaired, own_partners: [rounds, half] };
        let mut census = Self { divisor, last, crossed: BTreeMap::new(), tally };
        for number in &position[1..] {
            census.tally = census.without(number % divisor);
            *census.crossed.entry(number % divisor).or_default() += 1;
        }
        census
    }

    fn partner(&self, remainder: Number) -> Number {
        (self.divisor - remainder) % self.divisor
    }

    fn count(&self, remainder: Number) -> Number {
        let in_last_round = (1..=self.last % self.divisor).contains(&remainder);
        self.last / self.divisor + Number::from(in_last_round)
            - self.crossed.get(&remainder).unwrap_or(&0)
    }

    /// What a remainder and its partner give to the largest set without a divisible sum.
    fn share(&self, remainder: Number) -> Number {
        match self.partner(remainder) {
            partner if partner == remainder => self.count(remainder).min(1),
            partner => self.count(remainder).max(self.count(partner)),
        }
    }

    /// The tally after crossing out a number with this remainder, of which there must be one.
    fn without(&self, remainder: Number) -> Tally {
        let (mut tally, count, partner) =
            (self.tally, self.count(remainder), self.partner(remainder));
        tally.left -= 1;
        if partner == remainder {
            tally.own_partners[usize::from(remainder > 0)] -= 1;
            tally.unpaired -= Number::from(count == 1);
        } else {
            tally.unpaired -= Number::from(count > self.count(partner));
        }
        tally
    }

    /// With the last move, the first player needs only to keep every unpaired set to half. Without
    /// it, they need three numbers of which any two will do, and must cross out all others alone.
    fn first_wins(&self, Tally { left, unpaired, own_partners }: Tally) -> bool {
        if self.last % 2 == 1 || left == 2 {
            return 2 * unpaired <= left + 1;
        }
        own_partners.iter().any(|alike| left - alike <= (left - 2) / 2)
    }

    /// The numbers from 1 to the divisor, in runs whose remainders all have the same count, and
    /// partners with the same count. Each run is its first number and the one after its last.
    fn runs(&self) -> Vec<(Number, Number)> {
        let (divisor, over) = (self.divisor, self.last % self.divisor);
        let marked = self.crossed.keys().copied().chain([0, over, divisor / 2]);
        let cuts = marked.flat_map(|at| [at, at + 1, divisor - at, divisor - at + 1]);
        let cuts = Vec::from_iter(BTreeSet::from_iter(cuts.filter(|&cut| cut > 0)));
        cuts.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }
}

impl Zahlenschlacht {
    fn first_wins(&self, position: &[Number]) -> bool {
        let census = Census::of(position, self.divisor);
        census.first_wins(census.tally)
    }

    fn outcome_of(&self, position: &[Number]) -> Outcome {
        Outcome::won_if(self.first_wins(position) == (mover(position) == "first"))
    }

    fn is_over(&self, position: &[Number]) -> bool {
        position[0] - (position.len() as Number - 1) <= self.row.kept
    }

    /// A row for each pair of partners, with the numbers that they have left.
    fn picture(&self, position: &[Number], census: &Census) -> Vec<String> {
        let is_listed = position[0] <= MOST_NUMBERS_SORTED;
        if !is_listed && self.divisor > MOST_REMAINDERS_COUNTED {
            return Vec::new();
        }
        let side = |remainder: Number| match (census.count(remainder), is_listed) {
            (0, _) => "none".into(),
            (_, true) => {
                words::joined(standing(position).filter(|n| n % self.divisor == remainder), " ")
            }
            (count, false) => words::count(count, "number"),
        };
        let mut rows =
            vec![[format!("mod {}", self.divisor), "numbers left".into(), "largest set".into()]];
        for remainder in
            (0..=(self.divisor / 2).min(position[0])).filter(|&own| census.share(own) > 0)
        {
            let [label, numbers] = match census.partner(remainder) {
                same if same == remainder && census.count(same) == 1 => {
                    [same.to_string(), side(same)]
                }
                same if same == remainder => {
                    [same.to_string(), format!("{} (any two)", side(same))]
                }
                other => [
                    format!("{remainder} | {other}"),
                    format!("{} | {}", side(remainder), side(other)),
                ],
            };
            rows.push([label, numbers, census.share(remainder).to_string()]);
        }
        let Tally { left, unpaired, .. } = census.tally;
        rows.push(["in all".into(), words::count(left, "number"), unpaired.to_string()]);
        let [first, second] =
            [0, 1].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0));
        let line = |[label, numbers, share]: &[String; 3]| match position[0] % 2 {
            1 => format!("{label:first$}   {numbers:second$}   {share}"),
            _ => format!("{label:first$}   {numbers}"),
        };
        rows.iter().map(line).collect()
    }

    fn odd_lesson(&self, census: &Census, is_firsts_turn: bool) -> Lesson {
        let (divisor, Tally { left, unpaired, .. }) = (self.divisor, census.tally);
        let idea = format!(
            "Sort the numbers by their remainders mod {divisor}: two are partners if their sum is \
             divisible. The largest set with no partners in it takes the larger side of each pair \
             of remainders, and one number of a remainder that is its own partner. The first player \
             moves last, and wins by always leaving that set at most half of the numbers: at the \
             end that is 1 of 2, so the two are partners. The second player tries to keep it larger."
        );
        let outlook = match (census.first_wins(census.tally), is_firsts_turn) {
            (true, true) if 2 * unpaired < left => {
                "That is under half, so after any move it is at most half, and the first player can keep it so"
            }
            (true, true) => {
                "The first player can lower that by one, to just half of the numbers then left, and do so each turn"
            }
            (true, false) => {
                "That is at most half, and whatever is crossed out, the first player can bring it back to half"
            }
            (false, true) => {
                "A move lowers that by one at most, so it stays over half, and the second player can keep it so"
            }
            (false, false) => {
                "That is over half, and the second player can keep it so by sparing that set"
            }
        };
        let nudge = match is_firsts_turn {
            true => {
                "Look for a remainder that has more numbers than its partner, or for the last number of one that is its own partner."
            }
            false => "Look for a number that the largest set without partners can spare.",
        };
        let reason = format!(
            "Of the {left} numbers left, at most {unpaired} can be picked with no two adding up to a \
             multiple of {divisor}. {outlook}."
        );
        Lesson { idea, reason, nudge: nudge.into(), ..Lesson::default() }
    }

    fn even_lesson(&self, census: &Census) -> Lesson {
        let (divisor, Tally { left, own_partners, .. }) = (self.divisor, census.tally);
        let kinds = match divisor % 2 {
            0 => format!("all 0, or all {}, mod {divisor}", divisor / 2),
            _ => format!("all multiples of {divisor}"),
        };
        let idea = format!(
            "The second player moves last, and picks the final two out of three numbers. Every such \
             pair has a divisible sum only if the three are {kinds}. So the first player must cross \
             out all other numbers alone, while the second crosses out numbers of that kind."
        );
        let others = left - own_partners[0].max(own_partners[1]);
        let reason = format!(
            "The second player moves last, so the first needs the last three numbers to be {kinds}. \
             That means crossing out {} with the {} left to the first player, which {} be done.",
            words::count(others, "other number"),
            words::count((left - 2) / 2, "turn"),
            if census.first_wins(census.tally) { "can" } else { "cannot" }
        );
        let nudge =
            "Count the numbers of that kind, the others, and the first player's turns.".into();
        Lesson { idea, reason, nudge, ..Lesson::default() }
    }
}

impl Impartial for Zahlenschlacht {
    fn shape(&self) -> &dyn Shape {
        &self.row
    }

    fn rule(&self) -> String {
        "A turn crosses out one number, until two remain.".into()
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        let mut to = [from, &[0]].concat();
        let mut numbers = standing(from).take_while(|_| !self.is_over(from));
        numbers.try_for_each(|number| moves.change(&mut to, from.len(), number))
    }

    fn simplify(&self, position: &mut Position) {
        position[1..].sort_unstable();
    }

    fn outcome(&self, position: &[Number], _: Convention, _: &Budget) -> Result<Option<Outcome>> {
        Ok(Some(self.outcome_of(position)))
    }

    fn winning_moves(&self, from: &[Number], _: Convention, moves: &mut Moves) -> Shortcut {
        let (census, is_first) = (Census::of(from, self.divisor), mover(from) == "first");
        let wins =
            |own| census.count(own) > 0 && census.first_wins(census.without(own)) == is_first;
        let mut runs = if self.is_over(from) { Vec::new() } else { census.runs() };
        runs.retain(|&(start, _)| wins(start % self.divisor));
        let (crossed, mut to) = (BTreeSet::from_iter(&from[1..]), [from, &[0]].concat());
        for round in (0..=from[0] / self.divisor).take_while(|_| !runs.is_empty()) {
            let numbers = runs.iter().flat_map(|&(start, end)| start..end);
            let numbers =
                numbers.map(|own| round * self.divisor + own).take_while(|&n| n <= from[0]);
            for number in numbers.filter(|number| !crossed.contains(number)) {
                moves.change(&mut to, from.len(), number)?;
            }
        }
        Ok(true)
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let Some(&[number]) = to.strip_prefix(from).filter(|_| !self.is_over(from)) else {
            refuse!("a turn crosses out exactly one more number, until two remain");
        };
        check_standing(number, from[0], from[1..].contains(&number)).map(|()| true)
    }

    fn lesson(&self, position: &[Number], _: Convention, _: &Budget) -> Result<Option<Lesson>> {
        let census = Census::of(position, self.divisor);
        let mut lesson = match position[0] % 2 {
            1 => self.odd_lesson(&census, mover(position) == "first"),
            _ => self.even_lesson(&census),
        };
        if self.is_over(position) {
            let two: Position = standing(position).collect();
            let verb = if self.first_wins(position) { "divides" } else { "does not divide" };
            let (terms, sum) = (words::joined(&two, " + "), two.iter().sum::<Number>());
            lesson.reason =
                format!("The last two make {terms} = {sum}, which {} {verb}.", self.divisor);
        } else {
            lesson.picture = self.picture(position, &census);
            lesson.replaces_board = position[0] <= MOST_NUMBERS_SORTED;
        }
        Ok(Some(lesson))
    }

    /// Every game lasts equally long.
    fn stalls_with_first_move(&self) -> bool {
        true
    }

    fn own_ending(&self) -> Option<String> {
        Some(format!(
            "The first player wins if {} divides the sum of the last two numbers, and the second \
             player if not.",
            self.divisor
        ))
    }

    fn decree(&self, end: &[Number], _: Convention) -> Outcome {
        let is_divisible = standing(end).sum::<Number>().is_multiple_of(self.divisor);
        Outcome::won_if(is_divisible == (mover(end) == "first"))
    }

    fn fields(
        &self,
        at: &[Number],
        _: Convention,
        _: &Budget,
    ) -> Result<Vec<(&'static str, Value)>> {
        Ok(vec![("winner", if self.first_wins(at) { "first" } else { "second" }.to_value())])
    }

    fn basis(&self, _: &[Number], _: Measure) -> Basis {
        Basis::theorem("the counting rule of Zahlenschlacht")
    }
}

#[cfg(test)]
mod tests;
