//! Sliding coins: a coin pushes those in its way, and coins fall off the end of the strip.

mod table;

use super::strip_game::{self, moved_coin};
use crate::prelude::*;
use crate::shapes::strip::{OFF, Strip, left_to_right, shove};
use crate::teaching::STATED;
use crate::teaching::Working;
use grundy_rules::Draft;
use table::ValueTables;

static SLIDING_COINS: Family = Family {
    name: "sliding-coins",
    title: "Sliding coins",
    summary: "Slide coins along a strip, pushing each other off its end",
    notation: "sliding-coins SQUARE...",
    parameters: &[("SQUARE", "where a coin lies, counted from 0, or `off` once it has gone")],
    rules: "Two coins lie on different squares of a strip numbered 0, 1, 2, ... A move slides one \
            coin any distance to the left, or off the end and out of play. Coins never pass each \
            other: the right coin pushes the left one, which ends just ahead of it or falls off. \
            One strip is won at once by pushing both coins off, so the real game is a sum of \
            strips. With more coins, the mover pushes all that it meets in a solid train.",
    method: "Any size, and sums, normal or misère. A lone coin on b has the nim value b + 1. For \
             coins on a < b let d = b - a, and let h be half of a, rounded down. \
             The value is b + 2 + h if d is odd, and otherwise the smaller of 3d/2 - 1 and b - h. \
             A move to a wanted value is found by solving each formula for the new square. With \
             more coins, a single strip has its outcome and winning move at any size, but nim \
             values come from a table, which `solve` fills to about square 360 for three coins and \
             110 for four.",
    source: "R. Miyadera, H. Manabe and U. Lee, \"A Variant of Game of Sliding Coins\", arXiv \
             2504.18606. Only its abstract and Definition 1.1 were read, without the figures. That \
             a pushed coin stays just ahead of the pusher is our reading, and more than two coins \
             is our extension. The paper has formulas for the nim values, with which ours were not \
             compared; if it calls off the strip square 0, its squares are ours plus one. Ours \
             are proved by `grundy prove sliding-coins --heaps 2`.",
    findings: &[Finding {
        paper: "Miyadera, Manabe and Lee, arXiv 2504.18606",
        commands: &[
            "prove sliding-coins --heaps 2",
            "solve sliding-coins 0 1",
            "solve sliding-coins 1 2",
        ],
        shows: "A formula gives `the nim values of all positions of 2 numbers`. At 0 1 we \
                    have `Nim value 3`; it would be 1 if a coin fell off only when pushed. At 1 \
                    2 we have `Nim value 4`; it would be 1 if a push went one square.",
        standing: Standing::OurReading,
    }],
    verbs: Verb::TABULATED,
    opening: "sliding-coins <First strip=2 5> + sliding-coins <Second strip=1 4>",
    study: "sliding-coins <Squares with coins=2 5> --to 8,14",
    examples: &[
        "solve sliding-coins 2 5",
        "solve sliding-coins 2 5 + sliding-coins 1 9",
        "solve sliding-coins 10^18 3*10^18 + sliding-coins 7 10^17",
        "solve sliding-coins 1 4 6",
        "table sliding-coins --to 8,14",
    ],
    ..Family::with(|_| Ok(Game::impartial(SlidingCoins, SlidingTheory::default())))
};
register!(SLIDING_COINS);

const STRIP: Strip = Strip { pushes: true, last_is_implied: false, sample: (2..=2, 11) };

const METHOD: &str = "An empty strip has the value 0, and a lone coin on b has b + 1. For coins on \
    a and b, let d be their distance b - a and let h be half of a, rounded down. The value is \
    b + 2 + h if d is odd, and else the smaller of 3d/2 - 1 and b - h.";

/// Sliding coins. A position lists the coins in any order: 0 for one that has fallen off, and else
/// one more than its square.
#[derive(Clone, Copy, Debug)]
pub struct SlidingCoins;

impl SlidingCoins {
    /// A solver that gives the outcome of one strip at any size, and nim values from tables.
    pub fn solver() -> Solver<Self, SlidingTheory> {
        Solver::with_theory(Self, SlidingTheory::default())
    }
}

/// The theory of sliding coins: the move that clears a strip, tables of nim values, and a
/// formula for two coins.
#[derive(Debug, Default)]
pub struct SlidingTheory {
    tables: ValueTables,
}

/// The squares of the coins in play, where there are few enough for a formula.
#[derive(Clone, Copy)]
enum Few {
    None,
    One(Number),
    Two(Number, Number),
}

impl Few {
    fn of(position: &[Number]) -> Option<Self> {
        let mut squares = position.iter().filter_map(|place| place.checked_sub(1));
        match [squares.next(), squares.next(), squares.next()] {
            [None, ..] => Some(Self::None),
            [Some(b), None, _] => Some(Self::One(b)),
            [Some(a), Some(b), None] => Some(Self::Two(a.min(b), a.max(b))),
            _ => None,
        }
    }

    fn value(self) -> Number {
        match self {
            Self::None => 0,
            Self::One(b) => b + 1,
            Self::Two(a, b) if (b - a) % 2 == 1 => b + 2 + a / 2,
            Self::Two(a, b) => (3 * (b - a) / 2 - 1).min(b - a / 2),
        }
    }

    fn steps(self) -> String {
        let value = self.value();
        match self {
            Self::None => "an empty strip has the value 0".into(),
            Self::One(b) => format!("a lone coin has the value {b} + 1 = {value}"),
            Self::Two(a, b) => match (b - a, a / 2) {
                (d, h) if d % 2 == 1 => {
                    format!("the distance {d} is odd, so the formula gives {b} + 2 + {h} = {value}")
                }
                (d, h) => format!(
                    "the distance {d} is even, so the formula gives min(3 × {d}/2 - 1, {b} - {h}) = {value}"
                ),
            },
        }
    }
}

/// The squares to which the left and the right coin of `a` < `b` might go to leave `value`: each
/// formula solved for that coin, whether or not it is the one that then applies.
fn candidates(a: Number, b: Number, value: Number) -> [Vec<Number>; 2] {
    let distance = 2 * (value + 1) / 3;
    let halves = [value.checked_sub(b + 2), b.checked_sub(value)].into_iter().flatten();
    let left = halves.flat_map(|half| [2 * half + 1, 2 * half]).chain(b.checked_sub(distance));
    let slides = [a + distance, value + a / 2].into_iter().chain(value.checked_sub(2 + a / 2));
    // A push leaves neighbours, with the value about 3/2 of the right square, or one coin on 0.
    let pushes = (distance.saturating_sub(2)..=distance).chain([0]);
    [left.collect(), slides.chain(pushes).collect()]
}

/// The one P-position with these coins. In normal play every other can be cleared in one move,
/// and in misère play cut down to a lone coin on square 0.
fn lost_position(from: &[Number], convention: Convention) -> Position {
    let last = from.iter().max().filter(|&&last| last != OFF && convention == Convention::Misere);
    from.iter().map(|place| Number::from(Some(place) == last)).collect()
}

fn is_lost(position: &[Number], convention: Convention) -> bool {
    let mut in_play = position.iter().filter(|&&place| place != OFF);
    match convention {
        Convention::Normal => in_play.next().is_none(),
        Convention::Misere => in_play.eq(&[1]),
    }
}

impl Impartial for SlidingCoins {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        let (order, mut to) = (left_to_right(from), from.to_vec());
        for (rank, &coin) in order.iter().enumerate() {
            for place in (OFF..from[coin]).rev() {
                shove(&mut to, &order[..=rank], place);
                moves.to(&to)?;
            }
            to.copy_from_slice(from);
        }
        Ok(())
    }

    fn canonical(&self, position: &mut Position) {
        position.retain(|&place| place != OFF);
        position.sort_unstable();
    }
}

impl Theory<SlidingCoins> for SlidingTheory {
    fn basis(&self, _: &SlidingCoins, at: &Position, measure: Measure) -> Basis {
        match measure {
            Measure::NimValue => {
                Basis::theorem_if(Few::of(at).is_some(), "the values of two sliding coins")
            }
            Measure::Outcome(_) => Basis::theorem("the clearing move of sliding coins"),
        }
    }

    fn nim_value(
        &mut self,
        _: &SlidingCoins,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        STRIP.check(position)?;
        match Few::of(position) {
            Some(few) => Ok(Some(few.value())),
            None => self.tables.nim_value(position, budget).map(Some),
        }
    }

    fn outcome(
        &mut self,
        _: &SlidingCoins,
        at: &Position,
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Outcome>> {
        STRIP.check(at)?;
        Ok(Some(Outcome::won_if(!is_lost(at, convention))))
    }

    fn moves_to_value(
        &mut self,
        _: &SlidingCoins,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        STRIP.check(from)?;
        let tries = match Few::of(from) {
            None => return Ok(false),
            Some(Few::None) => vec![],
            Some(Few::One(b)) => vec![(b, Vec::from_iter(value.checked_sub(1)))],
            Some(Few::Two(a, b)) => [a, b].into_iter().zip(candidates(a, b, value)).collect(),
        };
        for (square, goals) in tries {
            let Some(coin) = from.iter().position(|&place| place == square + 1) else { continue };
            let mut places: Position = goals.iter().map(|goal| goal + 1).chain([OFF]).collect();
            places.sort_unstable();
            places.dedup();
            for &place in places.iter().rev().filter(|&&place| place < from[coin]) {
                let to = STRIP.moved(from, coin, place);
                if Few::of(&to).map(Few::value) == Some(value) {
                    moves.to(&to)?;
                }
            }
        }
        Ok(true)
    }

    fn winning_moves(
        &mut self,
        _: &SlidingCoins,
        from: &Position,
        convention: Convention,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        let to = lost_position(from, convention);
        if to != *from {
            moves.to(&to)?;
        }
        Ok(true)
    }

    /// Only the empty strip has the value 0, so a strip is one heap of misère Nim too.
    fn nim_heaps(
        &mut self,
        game: &SlidingCoins,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        Ok(self.nim_value(game, position, budget)?.map(|value| vec![value]))
    }

    fn search_size(&self, _: &SlidingCoins, position: &Position, _: Convention) -> SearchSize {
        strip_game::search_size(&STRIP, position)
    }
}

impl Notation for SlidingCoins {
    fn shape(&self) -> &dyn Shape {
        &STRIP
    }
}

impl Teaching<Self, SlidingTheory> for SlidingCoins {
    /// A coin stands as its square plus 1, or as 0 once it is off.
    fn as_rule(&self, coins: usize) -> Option<Arc<Rule>> {
        let slides = (0..coins).map(|moved| {
            let after = (0..coins).map(|coin| match moved.checked_sub(coin) {
                None => format!("c{coin}"),
                Some(0) => "a".into(),
                Some(ahead) => format!("min(c{coin}, max(a - {ahead}, 0))"),
            });
            format!("[({}) for a in range(c{moved})]", words::joined(after, ", "))
        });
        let head = words::joined((0..coins).map(|coin| format!("c{coin}")), ", ");
        let mut text = format!("moves({head}) = {}", words::joined(slides, " + "));
        for (left, right) in (0..coins).zip(1..coins) {
            text += &format!("\nrequire c{left} == 0 or c{left} < c{right}");
        }
        Some(Arc::new(Draft::parse(STATED, &text).and_then(Draft::check).ok()?.shifted()))
    }

    fn rule(&self) -> String {
        "Slide one coin left, as far as you like or off the strip. It pushes any coin in its way."
            .into()
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        moved_coin(&STRIP, from, to).map(|_| true)
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, SlidingTheory>,
        at: &[Number],
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Lesson>> {
        let (idea, win) = match convention {
            Convention::Normal => (
                "Whoever clears the strip has made the last move, and a coin pushes everything in \
                 its way.",
                "sliding the rightmost coin off, which clears the strip",
            ),
            Convention::Misere => (
                "A lone coin on square 0 has only one move, off the strip, and that last move \
                 loses. Hand it to your opponent.",
                "sliding the rightmost coin to square 0, where it is alone and must be moved off",
            ),
        };
        let reason = match Few::of(at).filter(|_| convention == Convention::Normal) {
            _ if is_lost(at, convention) => {
                "The only move slides the last coin off, and loses.".into()
            }
            Some(few) => format!(
                "The player to move wins at once by {win}. In a sum of strips the nim value \
                 decides: {}.",
                few.steps()
            ),
            None => format!("The player to move wins by {win}."),
        };
        let idea = format!(
            "{idea} So one strip is a short game. The real one is a sum, such as 'sliding-coins 2 5 \
             + sliding-coins 1 9'."
        );
        Ok(Some(Lesson { idea, reason, ..Lesson::default() }))
    }

    fn working(&self, position: &[Number]) -> Option<Working> {
        Few::of(position).map(|few| Working { method: METHOD, steps: few.steps() })
    }
}

#[cfg(test)]
mod tests {
    use crate::Rng;
    use grundy_core::completed;
    use grundy_core::game::visit_options;

    use super::*;
    use crate::testing::{assert_all_below_agree_with_search, refusal, solve};

    #[test]
    fn the_table_of_two_coins_agrees_with_the_formula() {
        let (mut tables, budget) = (ValueTables::default(), &Budget::new());
        for two in (2..=400).flat_map(|right| (1..right).map(move |left| vec![left, right])) {
            let formula = Few::of(&two).unwrap().value();
            assert_eq!(tables.nim_value(&two, budget), Ok(formula));
        }
    }

    #[test]
    fn the_tables_agree_with_search_in_any_order_of_questions() {
        let (mut rng, budget) = (Rng::with_seed(1), &Budget::new());
        let (mut solver, mut search) = (SlidingCoins::solver(), Solver::new(SlidingCoins));
        for _ in 0..200 {
            let (coins, places) = [(2, 70), (3, 25), (4, 14), (7, 11)][rng.usize(..4)];
            let strip = [rng.choose_multiple(0..places, coins)];
            assert_eq!(
                solver.nim_value(&strip, budget),
                search.nim_value(&strip, budget),
                "{strip:?}"
            );
        }
    }

    #[test]
    fn every_shortcut_agrees_with_search() {
        for start in
            ["28 29", "20 off 19", "9 7 8", "2 4 5 6", "3 4 + sliding-coins 5 6", "1 3 4 + nim 2 2"]
        {
            assert_all_below_agree_with_search(&format!("sliding-coins {start}"));
        }
    }

    #[test]
    fn any_move_among_enormous_squares_is_found_from_its_value() {
        let (mut rng, budget) = (Rng::with_seed(1), &Budget::new());
        for _ in 0..3000 {
            let left = rng.u128(1..1 << 118) >> rng.u32(..4);
            let from = vec![left, left + 1 + (rng.u128(..1 << 118) >> rng.u32(..4))];
            let coin = rng.usize(..2);
            let to = STRIP.moved(&from, coin, rng.u128(..from[coin]));
            let (own, value) = (Few::of(&from).unwrap().value(), Few::of(&to).unwrap().value());
            let found = |value| {
                let mut theory = SlidingTheory::default();
                let mut found = Vec::new();
                let flow = visit_options(
                    budget,
                    |moves| {
                        theory.moves_to_value(&SlidingCoins, &from, value, moves, budget).map(drop)
                    },
                    |to: &[Position]| {
                        found.extend_from_slice(to);
                        Ok(())
                    },
                );
                assert_eq!(completed(flow), Ok(true));
                found
            };
            assert!(found(value).contains(&to), "{from:?} to {to:?}");
            assert!(found(own).is_empty() && !found(rng.u128(..own)).is_empty(), "{from:?}");
        }
    }

    #[test]
    fn enormous_sums_are_solved_in_both_conventions() {
        for flag in ["", "--misere"] {
            let sum = "sliding-coins 10^35 10^36-1 + sliding-coins 7*10^35+1 3*10^35";
            for to in solve(&format!("{sum} {flag}"))
                .winning_moves()
                .filter(|all| !all.is_empty())
                .unwrap()
            {
                assert_eq!(solve(&format!("{to} {flag}")).outcome(), Outcome::P);
            }
        }
    }

    #[test]
    fn three_distant_coins_have_a_winning_move_but_no_value() {
        let solution = solve("sliding-coins 5 10^18 10^9");
        assert_eq!(
            (solution.nim_value(), solution.winning_moves().unwrap()),
            (None, &["off off off".to_string()][..])
        );
        assert_eq!(
            solve("sliding-coins 5 10^18 10^9 --misere").winning_moves().unwrap(),
            ["off 0 off"]
        );
        assert!(refusal("solve sliding-coins 5 10^18 10^9 + nim 1").is_limit());
    }
}
