//! Max-Welter: only the coin on the highest square may move.

use grundy_core::search::{Search, Store};
use grundy_core::{BudgetedVec, Error};

use super::strip_game::{empty_below, moved_coin};
use crate::prelude::*;
use crate::shapes::strip::Strip;

static MAX_WELTER: Family = Family {
    name: "max-welter",
    title: "Max-Welter",
    summary: "Welter's game in which only the highest coin may move",
    notation: "max-welter SQUARE...",
    rules: "Coins lie on different squares of a strip numbered 0, 1, 2, ... A move takes the coin on \
            the highest square to any empty lower square, and may pass other coins.",
    method: "Outcomes and winning moves at any size. With k >= 2 coins, the top two on p < q, the \
             nim value is 0 just if q = p + 1 and p + k is even. It is 1 just if q = p + 1 and \
             p + k is odd, or the coins lie on 0, 1, ..., k-2 and k. Those with the value 1 are the \
             P-positions of misère play. Other nim values come from a search of all but the top \
             coin, which may lie anywhere: four coins below it reach square 50 or so.",
    source: "N. B. Ho, \"The game Max-Welter\", arXiv 1202.4075. Only its abstract and opening page \
             were read. It describes the values 0 and 1, and calls the game strongly miserable. \
             Our statements of those values agree with search, but were not compared with its own.",
    findings: &[Finding {
        paper: "Ho, arXiv 1202.4075",
        commands: &[
            "check 'unordered; moves(x, y, z) = [(x, y, t) for t in range(z) if t not in [x, \
                 y]]' 'not x < y < z or P == (z == y + 1 and y % 2 == 1)' --to 20,20,20",
        ],
        shows: "A search finds the P-positions of three coins: `the claim holds`. The \
                    paper's reductions and periods are not reproduced.",
        standing: Standing::NotCompared,
    }],
    verbs: Verb::TABULATED,
    opening: "max-welter <Squares with coins=1 4 5 9>",
    study: "... --to 9,9",
    examples: &[
        "solve max-welter 1 4 5 9",
        "solve max-welter 2 5 6 8 10^18",
        "solve max-welter 0 3 7 --misere",
        "table max-welter --to 9,9",
    ],
    ..Family::with(|_| Ok(Game::impartial(MaxWelter, JumpValues::default())))
};
register!(MAX_WELTER);

const STRIP: Strip = Strip { pushes: false, last_is_implied: true, sample: (3..=5, 14) };

/// Max-Welter. A position lists the different squares of one coin or more, in any order.
#[derive(Clone, Copy, Debug)]
pub struct MaxWelter;

impl MaxWelter {
    /// A solver that gives outcomes at any size, and searches for other nim values than 0 and 1.
    pub fn solver() -> Solver<Self, JumpValues> {
        Solver::with_theory(Self, JumpValues::default())
    }
}

/// The theory of Max-Welter: formulas for the values 0 and 1, and for the others a search that
/// leaves out the top coin.
#[derive(Debug, Default)]
pub struct JumpValues {
    /// An index into `jumps`, by the sorted coins below the top one.
    indices: Store<Position>,
    jumps: BudgetedVec<Jumps>,
}

/// The nim values that the top coin leaves by jumping over the second, sorted and each once. They
/// do not depend on where it stands, so its own value is the next number missing from them for
/// each square that it is ahead.
#[derive(Debug)]
struct Jumps(Box<[u32]>);

impl Jumps {
    /// The value when `gap` empty squares lie between the top two coins.
    fn value(&self, gap: Number) -> Number {
        let skipped = self.0.iter().zip(gap..).take_while(|&(&jump, at)| Number::from(jump) <= at);
        gap + skipped.count() as Number
    }

    /// The inverse of [`value`](Self::value).
    fn gap(&self, value: Number) -> Option<Number> {
        let found = self.0.binary_search_by_key(&value, |&jump| jump.into());
        found.err().map(|below| value - below as Number)
    }
}

/// Appends the jumps over the sorted coins `lower` to the context, and gives their index.
fn find_jumps(
    search: &mut Search<Position, &mut BudgetedVec<Jumps>>,
    lower: &Position,
) -> Result<u32> {
    let (mut next, mut values) = (lower.clone(), Vec::new());
    if let Some((&second, others)) = lower.split_last() {
        // The second coin is on top after a jump, and `next` holds the coins below it.
        let mut jumper = others.len();
        for square in (0..second).rev() {
            if jumper > 0 && others[jumper - 1] == square {
                next[jumper] = square;
                jumper -= 1;
                continue;
            }
            next[jumper] = square;
            search.meter.spend(4 + others.len() as u64 / 8)?;
            let index = search.value(&next)? as usize;
            values.push(narrowed(search.context[index].value(gap_above(&next, second)))?);
        }
    }
    values.sort_unstable();
    values.dedup();
    let (index, bytes) = (narrowed(search.context.len() as Number)?, size_of_val(&values[..]));
    search.context.push_owning(Jumps(values.into()), bytes, search.meter.budget).map(|()| index)
}

/// A count of moves or positions, in the range that a store holds.
fn narrowed(count: Number) -> Result<u32> {
    let fitting = i32::try_from(count).map(i32::unsigned_abs);
    fitting.map_err(|_| Error::out_of_reach("this needs more than 2^31 positions"))
}

/// The empty squares between the sorted coins `lower` and a coin on `top`.
fn gap_above(lower: &[Number], top: Number) -> Number {
    top - lower.last().map_or(0, |second| second + 1)
}

/// The square of the top coin, and those of the others in order.
fn split(coins: &[Number]) -> (Number, Position) {
    let mut lower = STRIP.in_play(coins);
    (lower.pop().unwrap_or_default(), lower)
}

/// The nim value if it is 0 or 1.
fn small_value(coins: &[Number]) -> Option<Number> {
    let (top, lower) = split(coins);
    let (count, is_packed) =
        (coins.len() as Number, gap_above(&lower, top) + lower.len() as Number == top);
    match gap_above(&lower, top) {
        0 => Some((top + 1 + count) % 2),
        1 if is_packed => Some(1),
        _ => None,
    }
}

fn losing_value(convention: Convention) -> Number {
    (convention == Convention::Misere).into()
}

/// Sends `from` with its top coin on each of `squares`.
fn move_top(
    from: &[Number],
    squares: impl IntoIterator<Item = Number>,
    moves: &mut impl Moves<Position>,
) -> Flow {
    let (mut to, top) =
        (from.to_vec(), (0..from.len()).max_by_key(|&coin| from[coin]).unwrap_or(0));
    squares.into_iter().try_for_each(|square| moves.change(&mut to, top, square))
}

/// The moves to the value 0 or 1. The top coin must land by the second, or fill one of the first
/// squares, unless the next two coins are neighbours: then any jump over both does as well.
fn moves_to_small_value(from: &[Number], value: Number, moves: &mut impl Moves<Position>) -> Flow {
    let (top, lower) = split(from);
    let is_open = |square: &Number| *square < top && lower.binary_search(square).is_err();
    let leaves_value =
        |square: &Number| small_value(&[&lower[..], &[*square]].concat()) == Some(value);
    let second = lower.last().copied().unwrap_or(0);
    let mut squares = vec![second + 2, second + 1, second.saturating_sub(1)];
    squares.extend((0..top).find(is_open));
    squares.sort_unstable_by_key(|&square| std::cmp::Reverse(square));
    squares.dedup();
    squares.retain(|square| is_open(square) && leaves_value(square));
    if matches!(lower[..], [.., third, _] if third + 1 == second)
        && squares.last().is_some_and(|&s| s < second)
    {
        squares.pop();
        return move_top(from, squares.into_iter().chain(empty_below(second, &lower)), moves);
    }
    move_top(from, squares, moves)
}

/// A search keeps the first coins where they are, and meets every way to put the others below the
/// next one.
fn ways_below(coins: &[Number]) -> SearchSize {
    let sizes = coins.iter().enumerate().map(|(kept, &next)| {
        let (room, moving) = ((next - kept as Number + 1) as f64, (coins.len() - kept) as f64);
        let spare = room - moving;
        let factors = (1..=moving.min(spare).min(200.0) as u32).map(f64::from);
        let positions = factors.map(|i| (room + 1.0 - i) / i).product::<f64>().min(1e100);
        SearchSize { positions, moves_each: spare.max(0.0) / 2.0 }
    });
    sizes.max_by(|a, b| a.positions.total_cmp(&b.positions)).unwrap_or_default()
}

impl JumpValues {
    fn jumps(&mut self, lower: &Position, budget: &Budget) -> Result<&Jumps> {
        if self.indices.get(lower).is_none() {
            let SearchSize { positions, moves_each } = ways_below(lower);
            let (steps, bytes) = (12.0 * positions * moves_each, positions * (48.0 + moves_each));
            budget.refuse_if_hopeless("a search of this position", steps, bytes)?;
        }
        let search = Search::new(&mut self.indices, &mut self.jumps, find_jumps, budget);
        let index = search.solve(lower)?;
        Ok(&self.jumps[index as usize])
    }

    fn value(&mut self, coins: &[Number], budget: &Budget) -> Result<Number> {
        STRIP.check(coins)?;
        let (top, lower) = split(coins);
        let searched = || Ok(self.jumps(&lower, budget)?.value(gap_above(&lower, top)));
        small_value(coins).map_or_else(searched, Ok)
    }
}

impl Impartial for MaxWelter {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        let (top, lower) = split(from);
        move_top(from, empty_below(top, &lower), moves)
    }

    fn canonical(&self, position: &mut Position) {
        position.sort_unstable();
    }
}

impl Theory<MaxWelter> for JumpValues {
    fn basis(&self, _: &MaxWelter, _: &Position, _: Measure) -> Basis {
        Basis::theorem("the values 0 and 1 of Max-Welter")
    }

    fn nim_value(
        &mut self,
        _: &MaxWelter,
        coins: &Position,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        self.value(coins, budget).map(Some)
    }

    fn outcome(
        &mut self,
        _: &MaxWelter,
        at: &Position,
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Outcome>> {
        STRIP.check(at)?;
        Ok(Some(Outcome::won_if(small_value(at) != Some(losing_value(convention)))))
    }

    fn moves_to_value(
        &mut self,
        _: &MaxWelter,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        budget: &Budget,
    ) -> Shortcut {
        STRIP.check(from)?;
        if value <= 1 {
            return moves_to_small_value(from, value, moves).map(|()| true);
        }
        let (top, lower) = split(from);
        match self.jumps(&lower, budget)?.gap(value) {
            Some(gap) => {
                let steps = gap_above(&lower, top).checked_sub(gap).filter(|&steps| steps > 0);
                move_top(from, steps.map(|steps| top - steps), moves)?;
            }
            None => {
                for square in empty_below(top - gap_above(&lower, top), &lower) {
                    budget.spend(1 + lower.len() as u64 / 8)?;
                    if self.value(&[&lower[..], &[square]].concat(), budget)? == value {
                        move_top(from, [square], moves)?;
                    }
                }
            }
        }
        Ok(true)
    }

    fn winning_moves(
        &mut self,
        _: &MaxWelter,
        from: &Position,
        convention: Convention,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        moves_to_small_value(from, losing_value(convention), moves).map(|()| true)
    }

    /// From the value 0, any game that is not over has a move to the value 1.
    fn nim_heaps(
        &mut self,
        _: &MaxWelter,
        coins: &Position,
        budget: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        Ok(Some(vec![self.value(coins, budget)?]))
    }

    fn search_size(&self, _: &MaxWelter, coins: &Position, _: Convention) -> SearchSize {
        ways_below(&STRIP.in_play(coins))
    }
}

impl Notation for MaxWelter {
    fn shape(&self) -> &dyn Shape {
        &STRIP
    }
}

impl Teaching<Self, JumpValues> for MaxWelter {
    fn as_rule(&self, _numbers: usize) -> Option<Arc<Rule>> {
        stated(
            "unordered; require all(p[i - 1] < p[i] for i in 1..len(p) - 1); \
             moves(*p) = [replace(p, -1, a) for a in range(p[-1])]",
        )
    }

    fn rule(&self) -> String {
        "Move the rightmost coin to any empty square on its left. It may jump over other coins."
            .into()
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let (top, _) = split(from);
        if from[moved_coin(&STRIP, from, to)?] != top {
            refuse!("only the rightmost coin may move, the one on {top}");
        }
        Ok(true)
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, JumpValues>,
        coins: &[Number],
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Lesson>> {
        Ok(Some(lesson(coins, convention)))
    }
}

fn lesson(coins: &[Number], convention: Convention) -> Lesson {
    let (count, lost) = (coins.len() as Number, losing_value(convention));
    let (top, lower) = split(coins);
    let Some(&second) = lower.last() else {
        let idea =
            format!("A lone coin is a Nim heap, and whoever faces it on square {lost} loses.");
        return Lesson { idea, ..Lesson::default() };
    };
    let parity = |square: Number| if square.is_multiple_of(2) { "even" } else { "odd" };
    let good = parity(count + 1 + lost);
    let start = match convention {
        Convention::Normal => format!(
            "The game ends with the top two coins side by side, and the higher on square {}.",
            count - 1
        ),
        Convention::Misere => format!(
            "Whoever has a single empty square left below square {count} must fill it, and loses."
        ),
    };
    let idea = format!(
        "{start} So leave the top two coins side by side, with the higher on an {good} square. \
         Your opponent must jump, and cannot do the same. You always can: land just after the \
         second coin, or fill the square just before it, or jump anywhere if that one is taken."
    );
    let is_lost = small_value(coins) == Some(lost);
    let reason = match (is_lost, top == second + 1) {
        (true, true) => format!(
            "The top two coins are side by side, with the higher on {top}, an {good} square. The \
             top coin must jump, which leaves the {} square {second} on top.",
            parity(second)
        ),
        // With the others packed at the end, the move itself says it best.
        _ if second + 2 == count => String::new(),
        _ if parity(second) == good => format!(
            "The second coin is on {second}, an {good} square. The player to move can jump over \
             it, and leave it on top with a neighbour on {}.",
            second - 1
        ),
        _ => format!(
            "The second coin is on {second}. The player to move can land just after it, on the \
             {good} square {}, which leaves the top two side by side.",
            second + 1
        ),
    };
    let nudge = format!("The second coin is on {second}. Which {good} square could end up on top?");
    Lesson { idea, nudge, reason, ..Lesson::default() }
}

#[cfg(test)]
mod tests {
    use grundy_core::Outcome;

    use crate::testing::{assert_all_below_agree_with_search, solve};

    #[test]
    fn the_formulas_hold_for_up_to_six_coins() {
        for start in ["15", "15 14", "13 15 14", "12 13 14 15", "3 12 13 14 15", "1 4 6 13 14 15"] {
            assert_all_below_agree_with_search(&format!("max-welter {start}"));
        }
    }

    #[test]
    fn misere_sums_play_as_nim() {
        assert_all_below_agree_with_search("max-welter 4 5 7 + max-welter 4 5");
    }

    #[test]
    fn the_top_coin_may_lie_anywhere() {
        let near = solve("max-welter 2 5 6 8 30").nim_value().unwrap();
        assert_eq!(solve("max-welter 2 5 6 8 10^18+30").nim_value(), Some(near + 10u128.pow(18)));
    }

    #[test]
    fn enormous_positions_have_moves_but_no_value() {
        let solution = solve("max-welter 10^18-1 10^18 10^20");
        assert_eq!((solution.outcome(), solution.nim_value()), (Outcome::N, None));
        assert_eq!(solution.winning_moves().unwrap().len(), 1000);
        assert!(!solution.winning_moves_complete());
    }
}
