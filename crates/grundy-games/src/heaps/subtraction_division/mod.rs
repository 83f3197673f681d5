//! A race to 1, by subtracting or by dividing and rounding up.

mod sequence;

use std::cell::{RefCell, RefMut};
use std::ops::RangeInclusive;

use fastrand::Rng;
use grundy_core::heaps::Sequence;

use crate::prelude::*;
use crate::shapes::phrase::Phrase;
use sequence::{DivisionSequence, MOST_MOVES, Steps};

static SUBTRACTION_DIVISION: Family = Family {
    name: "subtraction-division",
    summary: "Race to 1 by subtracting, or by dividing and rounding up",
    notation: "subtraction-division:S:divide=D TOTAL",
    parameters: &[
        ("S", "the numbers that may be subtracted, each at least 1"),
        ("D", "the numbers to divide by, each at least 2; up to 127 in S and D together"),
        ("TOTAL", "at least 1"),
    ],
    rules: "A move subtracts a number in S from the total, or divides it by a number in D and rounds \
            up. Whoever reaches 1 wins. No move may go below 1.",
    method: "One pass over a table of a byte for each total, to 10^8 and as far beyond as memory \
             allows. For S = 1 and D = 2 there is a formula at any size: the value is 0 if TOTAL-1 \
             is 0 or ends in an odd number of binary zeros, and otherwise 1 or 2, as it has an odd \
             or an even number of ones.",
    source: "Kupin, Subtraction Division Games, arXiv 1201.0171, of which we read the abstract. It \
             does not say what happens below 1; that such a move is illegal is our reading. The \
             formula agrees with our table, and was not compared with print.",
    verbs: Verb::PERIODIC,
    examples: &[
        "solve subtraction-division:1:divide=2 10^15",
        "solve subtraction-division:1,3:divide=2,5 1000",
        "table subtraction-division:2:divide=4 --to 40",
    ],
    ..Family::with(build)
};
register!(SUBTRACTION_DIVISION);

/// The board shows at most this many moves.
const MOST_MOVES_DRAWN: usize = 12;
/// A hint lists the lost totals up to this one.
const LAST_TOTAL_LISTED: Number = 30;

fn build(spec: &mut Spec) -> Result<Game> {
    let amounts = set(&spec.required("S, the numbers to subtract,")?, "S", 1)?;
    let Some(divisors) = spec.key("divide") else {
        return Err(spec.misspelt("divide=D, the numbers to divide by, is missing".into()));
    };
    let steps = Steps { amounts, divisors: set(&divisors, "D", 2)? };
    if steps.amounts.len() + steps.divisors.len() > MOST_MOVES {
        refuse!("S and D may hold at most {MOST_MOVES} numbers together");
    }
    let sequence = |measure| RefCell::new(DivisionSequence::new(steps.clone(), measure));
    let (values, misere) = (sequence(Measure::NimValue), sequence(MISERE));
    Ok(Game::impartial(Race { steps, values, misere }))
}

fn set(text: &str, name: &str, least: Number) -> Result<Vec<Number>> {
    let mut set = numbers::list(text.trim_matches(['{', '}']))?;
    set.sort_unstable();
    set.dedup();
    if set.first().is_none_or(|&first| first < least) {
        refuse!("{name} must hold numbers from {least} up, but is {}", words::quoted(text));
    }
    Ok(set)
}

const MISERE: Measure = Measure::Outcome(Convention::Misere);

/// The game is its own shape, since a move is named by the step that makes it.
struct Race {
    steps: Steps,
    values: RefCell<DivisionSequence>,
    misere: RefCell<DivisionSequence>,
}

impl Race {
    /// Each move's verb and number, and the total that it leaves.
    fn options(&self, total: Number) -> impl Iterator<Item = (&'static str, Number, Number)> {
        let amounts = self.steps.amounts.iter().filter(move |&&amount| amount < total);
        let divisors = self.steps.divisors.iter().filter(move |_| total > 1);
        (amounts.map(move |&amount| ("subtract", amount, total - amount)))
            .chain(divisors.map(move |&divisor| ("divide by", divisor, total.div_ceil(divisor))))
    }

    /// The cell from the table, unless the steps are so long that search skips most totals.
    fn cell(&self, total: Number, measure: Measure, budget: &Budget) -> Result<Option<u32>> {
        let mut sequence = if measure == MISERE { &self.misere } else { &self.values }.borrow_mut();
        let least = self.steps.amounts[0];
        let is_dense = least <= 1000 || total < 1 << 20 || total < (1 << 29) && total / least >= 16;
        is_dense.then(|| sequence.value(total, budget)).transpose()
    }

    fn lost_totals(&self, below: Number, play: Convention, budget: &Budget) -> Result<Vec<Number>> {
        let measure = if play == Convention::Misere { MISERE } else { Measure::NimValue };
        let mut lost = Vec::new();
        for total in 1..=below.min(LAST_TOTAL_LISTED) {
            lost.extend((self.cell(total, measure, budget)? == Some(0)).then_some(total));
        }
        Ok(lost)
    }
}

fn binary_lesson(total: Number) -> Lesson {
    let idea = "Write the total less 1 in binary. Then halving just rubs out the last digit, and \
                the race is to 0. Count the zeros at the end: an odd number of them is lost for the \
                player to move. Halving leaves an even number, subtracting leaves none, and from \
                there some move always makes the number odd again.";
    let bits = total - 1;
    let zeros = words::count(bits.trailing_zeros(), "zero");
    let outlook = match (bits, bits.trailing_zeros()) {
        (..=1, _) => "The player to move reaches 1 at once.".into(),
        (_, 0) => format!(
            "It ends in no zero. The player to move can {}, which leaves an odd number of zeros at \
             the end: a lost position.",
            if (bits - 1).trailing_zeros() % 2 == 1 { "subtract 1" } else { "halve the total" }
        ),
        (_, even) if even % 2 == 0 => format!(
            "It ends in {zeros}, an even number. The player to move can halve the total, which rubs \
             one out and leaves an odd number: a lost position."
        ),
        _ => format!(
            "It ends in {zeros}, an odd number. Either move leaves an even number or none, and the \
             other player can then make it odd again, or reach 1."
        ),
    };
    let reason = format!("In binary, {total} - 1 is {bits:b}. {outlook}");
    Lesson { idea: idea.into(), reason, ..Lesson::default() }
}

impl Shape for Race {
    fn parse(&self, words: &[&str]) -> Result<Position> {
        match numbers::position(words)?[..] {
            [0] => refuse!("the race ends at 1, so the total must be at least 1, not '0'"),
            [total] => Ok(vec![total]),
            _ => refuse!("give one total, such as 20; join several games with +"),
        }
    }

    fn print(&self, position: &[Number]) -> String {
        position[0].to_string()
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        let options: Vec<_> = self.options(position[0]).collect();
        let mut lines = vec![format!("total {}", position[0])];
        if options.len() <= MOST_MOVES_DRAWN {
            let said = options.iter().map(|(verb, by, _)| format!("{verb} {by} "));
            let width = said.clone().map(|said| said.len()).max().unwrap_or(0);
            for (index, (said, (.., left))) in said.zip(&options).enumerate() {
                let branch = if index + 1 == options.len() { '└' } else { '├' };
                lines.push(format!("  {branch}─ {said:─<width$}─> {left}"));
            }
        }
        lines
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        vec![rng.u128(5..=30)]
    }

    fn how_to_move(&self, _position: &[Number]) -> String {
        let Steps { amounts, divisors } = &self.steps;
        format!("Type a move like 'subtract {}' or 'divide by {}'.", amounts[0], divisors[0])
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let spelt = phrase.trim().replace(['/', '÷'], "divide ");
        let spelt =
            spelt.strip_prefix(['-', '−']).map_or(spelt.clone(), |by| format!("minus {by}"));
        let mut phrase = Phrase::new(&spelt, &["by", "it", "total", "away"]);
        let halves = phrase.skip(&["halve", "half"]);
        let divides = halves || phrase.skip(&["divide", "div"]);
        let is_named = divides || phrase.skip(&["subtract", "take", "minus", "remove"]);
        let set = if divides { &self.steps.divisors } else { &self.steps.amounts };
        let implied =
            if halves { Some(2) } else { Some(set[0]).filter(|_| is_named && set.len() == 1) };
        let Some(by) = phrase.number()?.or(implied).filter(|_| phrase.is_done()) else {
            return Ok(vec![]);
        };
        let (total, verb) = (from[0], if divides { "divide by" } else { "subtract" });
        if !set.contains(&by) {
            refuse!("you cannot {verb} {by}: you may only {verb} {}", words::series(set, "or"));
        }
        if !divides && by >= total {
            refuse!("you cannot subtract {by} from {total}: the total may not go below 1");
        }
        Ok(vec![vec![if divides { total.div_ceil(by) } else { total - by }]])
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (verb, by, _) = self.options(from[0]).find(|&(.., left)| left == to[0])?;
        Some(format!("{verb} {by}"))
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let (verb, ..) = self.options(from[0]).find(|&(.., left)| left == to[0])?;
        Some(format!("what {} leaves", if verb == "subtract" { "subtracting" } else { "dividing" }))
    }

    fn axes(&self) -> Option<RangeInclusive<usize>> {
        Some(1..=1)
    }

    fn place(&self, numbers: &mut Position) -> bool {
        numbers[0] > 0
    }
}

impl Impartial for Race {
    fn shape(&self) -> &dyn Shape {
        self
    }

    fn rule(&self) -> String {
        let [amounts, divisors] =
            [&self.steps.amounts, &self.steps.divisors].map(|set| words::series(set, "or"));
        format!(
            "A turn subtracts {amounts} from the total, or divides it by {divisors} and rounds up. \
             The game ends at 1."
        )
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        self.options(from[0]).try_for_each(|(.., left)| moves.to(&[left]))
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        Ok(self.cell(position[0], Measure::NimValue, budget)?.map(Number::from))
    }

    fn outcome(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Outcome>> {
        let cell =
            if play == Convention::Misere { self.cell(at[0], MISERE, budget)? } else { None };
        Ok(cell.map(|cell| Outcome::won_if(cell != 0)))
    }

    fn search_size(&self, position: &[Number], _: Convention) -> SearchSize {
        SearchSize { positions: (position[0] / self.steps.amounts[0]) as f64, moves_each: 2.0 }
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn lesson(&self, at: &[Number], play: Convention, budget: &Budget) -> Result<Option<Lesson>> {
        if self.steps.are_binary() && play == Convention::Normal {
            return Ok(Some(binary_lesson(at[0])));
        }
        let lost = self.lost_totals(at[0].div_ceil(2), play, budget)?;
        let start = match lost[..] {
            [] => String::new(),
            [only] => format!(" The first lost total is {only}."),
            _ => format!(" The first lost totals are {}.", words::series(lost, "and")),
        };
        let idea = format!(
            "Work upwards from 1, and mark each total. It is won if some move leaves a lost total, \
             and lost if none does.{start}"
        );
        Ok(Some(Lesson { idea, ..Lesson::default() }))
    }

    fn basis(&self, _: &[Number], measure: Measure) -> Basis {
        let by_formula = self.steps.are_binary() && measure.convention() == Convention::Normal;
        Basis::theorem_if(by_formula, "the binary rule for subtracting 1 or halving")
    }
}

impl Tables for Race {
    fn sequence(&self, measure: Measure) -> Option<RefMut<'_, dyn Sequence>> {
        match measure {
            Measure::NimValue => Some(self.values.borrow_mut()),
            MISERE => Some(self.misere.borrow_mut()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::ErrorKind;

    use super::*;
    use crate::testing::{assert_agrees_with_search, refusal, solve, values};

    #[test]
    fn the_table_agrees_with_search() {
        for sets in ["1:divide=2", "2:divide=4", "1,3:divide=2,5", "7,500:divide=3,10^20"] {
            assert_agrees_with_search(&format!("subtraction-division:{sets}"), &[300]);
        }
    }

    #[test]
    fn the_formula_agrees_with_the_table_to_100000() {
        // An amount that is never legal changes nothing, but hides the formula.
        let by_table = values("subtraction-division:1,10^9:divide=2", 100_000);
        assert!(values("subtraction-division:1:divide=2", 100_000) == by_table);
    }

    #[test]
    fn long_steps_are_searched() {
        let game = "subtraction-division:10^17:divide=10^9";
        assert_eq!(solve(&format!("{game} 10^17")).outcome(), Outcome::P);
        assert_eq!(solve(&format!("{game} 2e17")).nim_value(), Some(2));
    }

    #[test]
    fn bad_and_hopeless_input_is_refused() {
        let wrong =
            ["1 5", "0:divide=2 5", "1:divide=1 5", "1:divide= 5", "1:divide=2 0", "1:divide=2"];
        for words in wrong {
            let kind = refusal(&format!("solve subtraction-division:{words}")).kind();
            assert_eq!(kind, ErrorKind::BadInput, "{words}");
        }
        assert!(refusal("solve subtraction-division:1:divide=3 10^18").is_limit());
    }
}
