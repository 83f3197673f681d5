//! Sharing Nim: coins may pass from one heap to another.

mod table;

use std::ops::RangeInclusive;

use grundy_core::bits::members;

use crate::erased::first_move;
use crate::prelude::*;
use crate::shapes::heaps::replaced;
use crate::shapes::move_in_words;
use crate::shapes::places::{MOST_PLACES, changed_places, filled_places};
use crate::shapes::tuple::Tuple;
use crate::teaching::nim::BOUTON;
pub use table::Sharing;
use table::SharingTables;

static SHARING_NIM: Family = Family {
    name: "sharing-nim",
    title: "Sharing Nim",
    summary: "Nim in which coins may pass from one heap to another",
    notation: "sharing-nim[:rule=level] HEAP...",
    parameters: &[
        ("rule", "`level` for Ho's game; without it, Kim's"),
        ("HEAP", "up to 100 heaps, which keep their places and do not play as a sum"),
    ],
    rules: "Two games bear the name. In Kim's, a move takes any coins from one heap, or passes any \
            coins from one heap to another that is at least as large before the move. In Ho's, \
            nothing is taken: a move passes coins from one heap to another, perhaps empty, that is \
            no larger than the first after the move.",
    method: "A table of the sorted positions that play can reach, which keeps the values along each \
             line of moves. It serves three heaps of some hundreds in Kim's game, and of thousands \
             in Ho's. At any size: two heaps in Kim's game are lost just when equal; three in Ho's \
             just when all are equal, or two are and the third differs from them by an odd number \
             times a power of 4.",
    source: "Kim, Sharing Nim and Enumeration of Nim Characteristics, arXiv 2008.01075; Ho, \
             Three-pile Sharing Nim and the quadratic time winning strategy, arXiv 1506.06961; OEIS \
             A271620, with which our values of 0 0 n in Ho's game agree to n = 56. We could not \
             read Kim's formal rule or theorems: ours is the literal sense of the abstract, and no \
             figure of Kim's confirms it. The rules for lost positions are proved in the manual, \
             and were not compared with print.",
    limits: &[("100 heaps", Past::BadInput)],
    findings: &[
        Finding {
            paper: "Kim, arXiv 2008.01075",
            commands: &["solve sharing-nim 1 2 4", "solve sharing-nim 1 2"],
            shows: "With heaps of 1, 2 and 4, `the player to move loses`. The least position \
                    that shows how coins are passed is 1 2, of `Nim value 4`.",
            standing: Standing::OurReading,
        },
        Finding {
            paper: "Ho, arXiv 1506.06961",
            commands: &["solve sharing-nim:rule=level 0 0 24"],
            shows: "Two empty heaps and one of 24 have `Nim value 12`, as in OEIS A271620.",
            standing: Standing::Agrees,
        },
    ],
    verbs: Verb::TABULATED,
    opening: "sharing-nim <Heaps=2 4 5>",
    study: "... --to 8,8",
    sketch: &["() () +2 . .", "() () () _ _"],
    examples: &[
        "solve sharing-nim 1 2 3",
        "table sharing-nim --to 8,8",
        "solve sharing-nim:rule=level 0 0 24",
        "solve sharing-nim:rule=level 5 10^9 10^18",
    ],
    ..Family::with(build)
};
register!(SHARING_NIM);

/// The hint for three heaps of Kim's game lists the lost positions with up to this many coins.
const MOST_COINS_LISTED: Number = 18;

fn build(spec: &mut Spec) -> Result<Game> {
    let rule = match spec.key("rule").map(|rule| rule.to_lowercase()).as_deref() {
        None => Sharing::Gather,
        Some("level") => Sharing::Level,
        Some(other) => {
            refuse!("{} is not a rule; write rule=level, or leave it out", words::quoted(other))
        }
    };
    Ok(Game::impartial(SharingNim::new(rule), SharingNimTheory::default()))
}

/// Sharing Nim. A position is 1 to 100 heaps of at most 10^36 coins, which are no sum.
#[derive(Clone, Copy, Debug)]
pub struct SharingNim {
    rule: Sharing,
}

/// The rules for lost positions of one [`SharingNim`], and the tables filled so far.
#[derive(Debug, Default)]
pub struct SharingNimTheory(SharingTables);

fn pairs(heaps: &[Number]) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..heaps.len()).flat_map(|from| (0..heaps.len()).map(move |to| (from, to)));
    all.filter(|(from, to)| from != to)
}

fn pass(from: &[Number], (source, goal): (usize, usize), coins: Number) -> Position {
    let mut to = from.to_vec();
    to[source] -= coins;
    to[goal] += coins;
    to
}

/// How far the third of three heaps is from two equal ones, if two are equal.
fn odd_one_out(heaps: &[Number]) -> Option<Number> {
    let &[a, b, c] = heaps else { return None };
    (a == b || b == c || a == c).then(|| a.max(b).max(c) - a.min(b).min(c))
}

/// From two equal heaps, the only way to two equal heaps again halves the gap. From a < b < c, one
/// move makes two equal with the gap |a + c - 2b|, and if that is even another makes it half that.
fn is_level_loss(three_heaps: &[Number]) -> bool {
    odd_one_out(three_heaps).is_some_and(|gap| gap == 0 || gap.trailing_zeros() % 2 == 0)
}

impl SharingNim {
    /// The game with this rule.
    pub fn new(rule: Sharing) -> Self {
        Self { rule }
    }

    /// A solver that knows the rules for lost positions, and tabulates the rest.
    pub fn solver(self) -> Solver<Self, SharingNimTheory> {
        Solver::with_theory(self, SharingNimTheory::default())
    }

    /// The most coins that may pass.
    fn most_passed(&self, heaps: &[Number], (source, goal): (usize, usize)) -> Number {
        match self.rule {
            Sharing::Gather if heaps[goal] >= heaps[source] => heaps[source],
            Sharing::Gather => 0,
            Sharing::Level => heaps[source].saturating_sub(heaps[goal]) / 2,
        }
    }

    /// The size of the one Nim heap as which a position plays, if it does.
    fn as_nim_heap(&self, heaps: &[Number]) -> Option<Number> {
        match (self.rule, heaps) {
            (Sharing::Gather, _) if filled_places(heaps).count_ones() <= 1 => {
                Some(heaps.iter().sum())
            }
            (Sharing::Level, [_]) => Some(0),
            (Sharing::Level, &[a, b]) => Some(a.abs_diff(b) / 2),
            _ => None,
        }
    }

    /// Whether a position is lost in normal play, where a rule tells.
    fn is_lost(&self, heaps: &[Number]) -> Option<bool> {
        match self.rule {
            Sharing::Gather => {
                let mut filled = heaps.iter().filter(|&&heap| heap > 0);
                let are_equal = filled.next() == filled.next();
                filled.next().is_none().then_some(are_equal)
            }
            Sharing::Level => (heaps.len() == 3).then(|| is_level_loss(heaps)),
        }
    }

    /// The winning moves where [`is_lost`](Self::is_lost) tells. Each leaves two heaps equal.
    fn equalising_moves(&self, from: &[Number], mut send: impl FnMut(&Position) -> Flow) -> Flow {
        let mut send =
            |to: Position| if self.is_lost(&to) == Some(true) { send(&to) } else { Ok(()) };
        for pair @ (source, goal) in pairs(from).filter(|&(source, goal)| from[source] > from[goal])
        {
            if self.rule == Sharing::Gather {
                send(replaced(from, source, &[from[goal]]))?;
                continue;
            }
            let (third, most) = (from[3 - source - goal], self.most_passed(from, pair));
            for coins in
                [most, from[source].saturating_sub(third), third.saturating_sub(from[goal])]
            {
                if (1..=most).contains(&coins) {
                    send(pass(from, pair, coins))?;
                }
            }
        }
        Ok(())
    }

    fn level_lesson(&self, heaps: &[Number], budget: &Budget) -> Result<Lesson> {
        let idea = "Make two heaps equal, and look at their gap to the third. From there the only \
                    way to have two equal heaps again is to halve the gap, which needs it even. So \
                    a gap that can be halved an even number of times (1, 3, 4, 5, 7, 9, 11, 12, \
                    ...) is lost for the player to move, and so is no gap at all.";
        let described = |heaps: &[Number]| match odd_one_out(heaps).unwrap_or(0) {
            0 => "all three heaps are equal".into(),
            gap if gap % 2 == 1 => {
                format!("two heaps are equal, with the odd gap {gap} to the third")
            }
            gap => format!(
                "two heaps are equal, and their gap {gap} to the third can be halved {} times",
                gap.trailing_zeros()
            ),
        };
        let reason = match first_move(budget, |all| self.equalising_moves(heaps, |to| all.to(to)))?
        {
            Some(to) => format!(
                "Two equal heaps are lost if their gap to the third is 0, or odd, or can be halved \
                 an even number of times. The player to move can {}: then {}.",
                move_in_words(self.shape(), heaps, &to),
                described(&to)
            ),
            None => format!(
                "Here {}. The player to move cannot leave such a position, and after any move the \
                 other player can set one up again, until no move is left.",
                described(heaps)
            ),
        };
        Ok(Lesson { idea: idea.into(), reason, ..Lesson::default() })
    }

    fn gather_lesson(&self, heaps: &[Number], budget: &Budget) -> Result<Lesson> {
        let copying = "Two equal heaps, with nothing else, are lost: any move makes them unequal, \
                       and the reply takes from the larger until they are equal again.";
        let mut lesson = Lesson { idea: copying.into(), ..Lesson::default() };
        match self.is_lost(heaps) {
            Some(true) => lesson.reason = copying.into(),
            Some(false) if self.as_nim_heap(heaps).is_none() => {
                lesson.reason = format!("{copying} The player to move can make these two equal.")
            }
            Some(false) => {
                lesson.idea = "Only one heap is left, and a turn may take it all.".into()
            }
            None => {
                lesson.idea += &format!(
                    " So never leave three heaps of which two are equal, or two add up to the \
                     third. Beyond that, work upwards: a position is lost if no move reaches a \
                     smaller lost one. The first with three heaps are {}.",
                    words::series(smallest_losses(budget)?, "and")
                );
            }
        }
        Ok(lesson)
    }
}

/// The P-positions of Kim's game with three heaps and few coins.
fn smallest_losses(budget: &Budget) -> Result<Vec<String>> {
    let (mut tables, mut lost) = (SharingTables::default(), Vec::new());
    for coins in 3..=MOST_COINS_LISTED {
        for (a, b) in (1..=coins / 3).flat_map(|a| (a..=(coins - a) / 2).map(move |b| (a, b))) {
            if tables.cell(Sharing::Gather, &[a, b, coins - a - b], Measure::NimValue, budget)? == 0
            {
                lost.push(format!("({a},{b},{})", coins - a - b));
            }
        }
    }
    Ok(lost)
}

impl Impartial for SharingNim {
    type Position = Position;

    fn moves(&self, from: &Position, moves: &mut impl Moves<Position>) -> Flow {
        let mut to = from.clone();
        for heap in (0..from.len()).filter(|_| self.rule == Sharing::Gather) {
            (0..from[heap]).rev().try_for_each(|left| moves.change(&mut to, heap, left))?;
        }
        for pair @ (source, goal) in pairs(from) {
            for coins in 1..=self.most_passed(from, pair) {
                (to[source], to[goal]) = (from[source] - coins, from[goal] + coins);
                moves.to(&to)?;
            }
            (to[source], to[goal]) = (from[source], from[goal]);
        }
        Ok(())
    }

    fn canonical(&self, position: &mut Position) {
        self.rule.canonical(position);
    }
}

impl Theory<SharingNim> for SharingNimTheory {
    fn basis(&self, game: &SharingNim, at: &Position, measure: Measure) -> Basis {
        let by_rule = game.is_lost(at).is_some_and(|is_lost| match measure {
            Measure::NimValue => is_lost,
            Measure::Outcome(convention) => convention == Convention::Normal,
        });
        match game.as_nim_heap(at) {
            Some(_) => BOUTON,
            None => Basis::theorem_if(by_rule, "the rule of equal heaps in Sharing Nim"),
        }
    }

    fn nim_value(
        &mut self,
        game: &SharingNim,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Number>> {
        match game.as_nim_heap(position) {
            None if game.is_lost(position) == Some(true) => Ok(Some(0)),
            None => self.0.cell(game.rule, position, Measure::NimValue, budget).map(Some),
            known => Ok(known),
        }
    }

    fn outcome(
        &mut self,
        game: &SharingNim,
        at: &Position,
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        let is_lost = match game.is_lost(at) {
            _ if game.as_nim_heap(at).is_some() => return Ok(None),
            Some(is_lost) if play == Convention::Normal => is_lost,
            _ => self.0.cell(game.rule, at, Measure::Outcome(play), budget)? == 0,
        };
        Ok(Some(Outcome::won_if(!is_lost)))
    }

    fn moves_to_value(
        &mut self,
        game: &SharingNim,
        from: &Position,
        value: Number,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        let Some(own) = game.as_nim_heap(from) else { return Ok(false) };
        let largest = (0..from.len()).max_by_key(|&heap| from[heap]).unwrap_or(0);
        match game.rule {
            _ if value >= own => {}
            Sharing::Gather => moves.change(&mut from.to_vec(), largest, value)?,
            Sharing::Level => moves.to(&pass(from, (largest, 1 - largest), own - value))?,
        }
        Ok(true)
    }

    fn winning_moves(
        &mut self,
        game: &SharingNim,
        from: &Position,
        play: Convention,
        moves: &mut impl Moves<Position>,
        _: &Budget,
    ) -> Shortcut {
        let has_rule = game.is_lost(from).is_some() && game.as_nim_heap(from).is_none();
        if play == Convention::Misere || !has_rule {
            return Ok(false);
        }
        game.equalising_moves(from, |to| moves.to(to)).map(|()| true)
    }

    fn nim_heaps(
        &mut self,
        game: &SharingNim,
        position: &Position,
        _: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        Ok(game.as_nim_heap(position).map(|heap| vec![heap]))
    }

    fn search_size(&self, game: &SharingNim, position: &Position, _: Convention) -> SearchSize {
        let along_one_line = pairs(position).map(|pair| game.most_passed(position, pair)).max();
        SearchSize { positions: along_one_line.unwrap_or(0) as f64, moves_each: 1.0 }
    }
}

impl Notation for SharingNim {
    fn shape(&self) -> &dyn Shape {
        const fn heaps(sizes: RangeInclusive<Number>, example: &'static str) -> Tuple {
            Tuple { heaps: 1..=MOST_PLACES, sample: (3..=3, sizes), example }
        }
        match self.rule {
            Sharing::Gather => {
                const { &heaps(1..=6, "take 2 from heap 3 or move 1 from heap 1 to heap 2") }
            }
            Sharing::Level => const { &heaps(0..=12, "move 1 from heap 2 to heap 1") },
        }
    }
}

impl Teaching<Self, SharingNimTheory> for SharingNim {
    fn as_rule(&self, _numbers: usize) -> Option<Arc<Rule>> {
        let pairs = "for i in range(len(p)) for j in range(len(p)) if i != j";
        let passed = "replace(replace(p, i, p[i] - k), j, p[j] + k)";
        stated(&match self.rule {
            Sharing::Gather => format!(
                "moves(*p) = [replace(p, i, a) for i in range(len(p)) for a in range(p[i])] \
         + [{passed} {pairs} and p[j] >= p[i] for k in 1..p[i]]"
            ),
            Sharing::Level => {
                format!("moves(*p) = [{passed} {pairs} for k in 1..(p[i] - p[j]) // 2]")
            }
        })
    }

    fn rule(&self) -> String {
        match self.rule {
            Sharing::Gather => {
                "A turn takes any coins from one heap, or moves any coins from one heap to another \
                 that is at least as large."
            }
            Sharing::Level => {
                "A turn moves coins from one heap to a smaller one, which must not end up the \
                 larger of the two. No coin leaves the game."
            }
        }
        .into()
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let changed = members(changed_places(from, to)?);
        let (grown, shrunk): (Vec<usize>, Vec<usize>) = changed.partition(|&at| to[at] > from[at]);
        let (source, goal) = match (&shrunk[..], &grown[..], self.rule) {
            ([_], [], Sharing::Gather) => return Ok(true),
            (_, [], Sharing::Level) => {
                refuse!("no coin leaves this game: move coins to another heap")
            }
            (&[source], &[goal], _) if from[source] - to[source] == to[goal] - from[goal] => {
                (source, goal)
            }
            ([_, _, ..], ..) => refuse!("a turn takes its coins from one heap only"),
            _ => {
                refuse!("the coins that a heap gains must be just those that one other heap loses")
            }
        };
        let (giver, taker) = (source + 1, goal + 1);
        match self.rule {
            _ if from[source] - to[source] <= self.most_passed(from, (source, goal)) => Ok(true),
            Sharing::Gather => refuse!(
                "coins move only to a heap at least as large, but heap {taker} has {} and heap \
                 {giver} has {}",
                from[goal],
                from[source]
            ),
            Sharing::Level => refuse!(
                "heap {taker} would have {} and heap {giver} only {}; the heap that gains must not \
                 end up the larger",
                to[goal],
                to[source]
            ),
        }
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, SharingNimTheory>,
        at: &[Number],
        play: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        match (play, self.rule) {
            (Convention::Normal, Sharing::Gather) => self.gather_lesson(at, budget).map(Some),
            (Convention::Normal, _) if at.len() == 3 => self.level_lesson(at, budget).map(Some),
            _ => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_agrees_with_search, refusal, solve};

    #[test]
    fn tables_and_rules_agree_with_search() {
        for game in ["sharing-nim", "sharing-nim:rule=level"] {
            for corner in [&[4][..], &[12, 12], &[5, 5, 6], &[2, 3, 2, 3]] {
                assert_agrees_with_search(game, corner);
            }
        }
        assert_agrees_with_search("sharing-nim", &[1, 70]);
    }

    #[test]
    fn the_rules_for_lost_positions_agree_with_the_table_to_20() {
        let mut tables: [SharingTables; 2] = Default::default();
        let mut is_lost = |rule: Sharing, heaps: &[Number]| {
            tables[rule as usize].cell(rule, heaps, Measure::NimValue, &Budget::new()) == Ok(0)
        };
        for (a, b) in (0..=20).flat_map(|a| (0..=20).map(move |b| (a, b))) {
            assert_eq!(is_lost(Sharing::Gather, &[a, b]), a == b);
            (0..=20).for_each(|c| {
                assert_eq!(is_lost(Sharing::Level, &[a, b, c]), is_level_loss(&[a, b, c]))
            });
        }
    }

    #[test]
    fn the_first_losses_with_three_heaps_are_known() {
        let known = "(1,2,4) (1,3,5) (2,3,6) (1,6,8) (2,5,9) (1,7,9) (3,4,10) (3,7,8)";
        assert_eq!(smallest_losses(&Budget::new()).unwrap().join(" "), known);
    }

    #[test]
    fn levelling_one_heap_has_no_value_above_12_in_the_first_thousand() {
        let (mut tables, budget) = (SharingTables::default(), &Budget::new());
        let mut value =
            |n| tables.cell(Sharing::Level, &[0, 0, n], Measure::NimValue, budget).unwrap();
        assert_eq!((0..1000).rev().map(&mut value).max(), Some(12));
        assert_eq!(
            (0..12).map(&mut value).collect::<Vec<_>>(),
            [0, 0, 1, 0, 0, 0, 1, 0, 3, 0, 1, 0]
        );
        assert_eq!(value(24), 12);
    }

    #[test]
    fn enormous_heaps_are_answered_by_rule_or_refused() {
        let two = solve("sharing-nim 10^30 0 7");
        assert_eq!((two.winning_moves().unwrap(), two.nim_value()), (&["7 0 7".into()][..], None));
        assert!(!solve("sharing-nim:rule=level 5 10^9 10^30").winning_moves().unwrap().is_empty());
        assert!(refusal("solve sharing-nim 10^9 10^9 10^30").is_limit());
        assert!(refusal("solve sharing-nim:rule=level 0 0 0 10^30").is_limit());
    }
}
