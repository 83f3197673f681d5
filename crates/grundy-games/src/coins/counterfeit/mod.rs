//! Two players weigh coins in turn, until an onlooker can tell which is the fake.

mod scales;

use crate::prelude::*;
use crate::shapes::move_in_words;
use crate::span::Span;
pub use scales::Coins;
use scales::{Scales, Weighing};

static COUNTERFEIT: Family = Family {
    name: "counterfeit",
    title: "The counterfeit coin",
    summary: "Weigh coins in turn until an onlooker can tell the fake",
    notation: "counterfeit[:light|:find|:identify] N [R]",
    parameters: &[
        ("light", "the onlooker knows that the fake is light; this is the default"),
        ("find", "the onlooker does not, and need only learn which coin it is"),
        ("identify", "the onlooker must also learn whether it is light or heavy"),
        ("N", "the number of suspect coins, at least 1"),
        ("R", "spare coins known to be genuine, by default none"),
    ],
    rules: "One coin is a light fake, and both players know which. A move is a weighing, with \
            equally many coins in each pan, that tells an onlooker something new. The game ends \
            when the onlooker knows enough, or no weighing can tell more. Positions are printed, \
            and may be given, as states `U L H R`: U coins that could be light or heavy, L that \
            could only be light, H only heavy, and R known to be genuine.",
    method: "Formulas, at any size and in both conventions. With a genuine coin at hand, a state \
             is one heap of Nim: L+H-1, or U. Without one, every move either clears a coin or puts \
             all the coins on the scales.",
    source: "Burke, Khovanova, Lee, Nowakowski, Rowland and Tennenhouse, Aequitas: Two-Player \
             Counterfeit Coin Games, arXiv 2201.04973, of which we read the abstract and the \
             opening page. We could not read its list of games or its tables. The variants are our \
             reading, and no published value has been compared.",
    findings: &[Finding {
        paper: "Burke, Khovanova, Lee, Nowakowski, Rowland and Tennenhouse, arXiv 2201.04973",
        commands: &["table counterfeit:light --to 9"],
        shows: "From one coin up, the values are `0 1 1 2 3 4 3 4 5`. All three variants are \
                    our reading, and the values of 3 to 5 coins are the first to compare.",
        standing: Standing::OurReading,
    }],
    verbs: Verb::TABULATED,
    // One set of scales is either lost or won in a single weighing.
    opening: "counterfeit:<The onlooker's task=light or find or identify> <Coins=4> + nim \
              <Nim heap beside them=1>",
    study: "counterfeit:<The onlooker's task=light or find or identify> <Coins=9> --to 20",
    examples: &[
        "solve counterfeit:light 9",
        "table counterfeit:light --to 20",
        "solve counterfeit:find 12",
        "solve counterfeit:identify 5 1",
        "solve counterfeit:find 0 3 2 0 --misere",
    ],
    ..Family::with(build)
};
register!(COUNTERFEIT);

fn build(spec: &mut Spec) -> Result<Game> {
    let (known_light, game) = match spec.argument().as_deref() {
        None | Some("light") => (true, Counterfeit::find()),
        Some("find") => (false, Counterfeit::find()),
        Some("identify") => (false, Counterfeit::identify()),
        Some(other) => {
            refuse!("{} is not a variant; write light, find or identify", words::quoted(other))
        }
    };
    Ok(Game::impartial(Counterfeit { scales: Scales { known_light }, ..game }, SuspectCount))
}

/// A counterfeit coin game. A position is what the onlooker knows: a [`Coins::state`].
#[derive(Clone, Copy, Debug)]
pub struct Counterfeit {
    scales: Scales,
    /// Whether play goes on when the fake is found, until it is known to be light.
    identifies: bool,
}

/// The state after a balanced weighing that leaves `left` coins that could be light or heavy.
fn balanced_option(state: Coins, left: Number) -> Option<Coins> {
    let is_possible = (1..state.unknown).contains(&left)
        && (state.genuine > 0 || (state.unknown - left).is_multiple_of(2));
    is_possible.then(|| state.narrowed(left, 0, 0))
}

impl Counterfeit {
    /// The game that ends when the onlooker knows which coin is the fake.
    pub fn find() -> Self {
        Self { scales: Scales { known_light: false }, identifies: false }
    }

    /// The game that goes on until the onlooker also knows that it is light.
    pub fn identify() -> Self {
        Self { identifies: true, ..Self::find() }
    }

    /// A solver that answers at any size.
    pub fn solver(self) -> Solver<Self, SuspectCount> {
        Solver::with_theory(self, SuspectCount)
    }

    fn is_solved(&self, state: Coins) -> bool {
        state.suspects() == 1 && (state.unknown == 0 || !self.identifies)
    }

    /// How many may be light after a move that leaves `left` suspects, each only light or heavy.
    fn lights_left(&self, state: Coins, left: Number) -> Span {
        let [unknown, light, heavy, genuine] = state.numbers().map(|coins| coins as i128);
        let left = left.min(state.suspects() + 1) as i128;
        let lights = Span::new(1, left);
        if unknown > 0 {
            // Genuine coins make up the difference between the pans.
            let is_possible = left <= unknown && !self.is_solved(state);
            let halves = Span::new(left - genuine, left + genuine).over(2);
            return (lights & halves).at_most(if is_possible { left } else { 0 });
        }
        let lights =
            (lights & Span::new(left - heavy, light)).at_most(match left < light + heavy {
                true => left,
                false => 0,
            });
        if genuine > 0 || (light + heavy - left) % 2 == 0 {
            return lights;
        }
        // The scales must tip, and suspects of the same kind must make up the difference.
        lights & Span::new(2 * left - heavy, light + left).over(3)
    }

    /// The states after a move that leaves `left` suspects, each only light or only heavy.
    fn directed_options(&self, state: Coins, left: Number) -> impl Iterator<Item = Coins> {
        let lights = self.lights_left(state, left).into_iter().map(|light| light as Number);
        lights.map(move |light| state.narrowed(0, light, left - light))
    }

    fn options(&self, state: Coins) -> impl Iterator<Item = Coins> {
        (1..=state.suspects()).rev().flat_map(move |left| {
            balanced_option(state, left).into_iter().chain(self.directed_options(state, left))
        })
    }

    /// The options of this value, and at most a few others: with a genuine coin at hand the value is
    /// U or L + H - 1, and only a weighing of all the coins clears none.
    fn options_near_value(&self, state: Coins, value: Number) -> impl Iterator<Item = Coins> {
        let all_weighed = (state.genuine == 0 && state.unknown > 0).then_some(state.unknown);
        let lefts = [value.saturating_add(1)].into_iter().chain(all_weighed);
        let directed = lefts.flat_map(move |left| self.directed_options(state, left));
        balanced_option(state, value.max(1)).into_iter().chain(directed)
    }

    fn options_of_value(&self, state: Coins, value: Number) -> impl Iterator<Item = Coins> {
        self.options_near_value(state, value).filter(move |&to| self.value(to) == value)
    }

    fn value(&self, state: Coins) -> Number {
        let Coins { unknown, light, heavy, genuine } = state;
        match (unknown, genuine) {
            _ if self.is_solved(state) => 0,
            (0, 1..) => light + heavy - 1,
            (0, 0) => {
                // The least number of suspects that no move leaves. It is 1, or the first of the
                // wrong parity that too few suspects of one kind could make up, or nearly all.
                let (all, lopsided) =
                    (light + heavy, (light.max(heavy) + 3 * light.min(heavy)) / 2);
                let gaps = [1, lopsided + 1, lopsided + 2, all - 1].into_iter();
                let gaps = gaps.filter(|&left| self.lights_left(state, left).is_empty());
                gaps.fold(all, Number::min) - 1
            }
            (_, 1..) => unknown,
            (2, 0) => 1,
            (_, 0) if self.identifies => 0,
            (_, 0) => 2 * (unknown % 2),
        }
    }

    fn wins_misere(&self, state: Coins) -> bool {
        if state.genuine > 0 {
            return self.value(state) != 1;
        }
        self.misere_losses(state).next().is_some() || self.options(state).next().is_none()
    }

    /// The options that are lost in misère play.
    fn misere_losses(&self, state: Coins) -> impl Iterator<Item = Coins> {
        self.options_near_value(state, 1).filter(|&to| !self.wins_misere(to))
    }

    fn goal(&self) -> &'static str {
        match self.identifies {
            true => "which coin is the fake, and that it is light",
            false => "which coin is the fake",
        }
    }

    fn misere_lesson(&self, state: Coins) -> Lesson {
        let idea = "Once some coin is known to be genuine, one weighing can clear as many suspects \
                    as you like. So leave the onlooker just one step short, with two suspects and \
                    a genuine coin: your opponent must then make the last weighing.";
        let reason = match self.misere_losses(state).next() {
            Some(to) if to.genuine > 0 => format!(
                "The player to move can {}. That leaves the onlooker one step short, so the other \
                 player must make the last weighing.",
                move_in_words(&self.scales, &state.numbers(), &to.numbers())
            ),
            None if state.genuine > 0 => {
                "The onlooker is one step short, so any weighing by the player to move is the last."
                    .into()
            }
            _ => String::new(),
        };
        Lesson { idea: idea.into(), reason, ..Lesson::default() }
    }

    /// Why no weighing ends the game from a state without a genuine coin.
    fn obstacle(&self, state: Coins) -> String {
        match state.unknown {
            0 => format!(
                "The fake is the only light suspect, and the {} heavy ones cannot be shared evenly \
                 between the pans",
                state.heavy
            ),
            coins if coins.is_multiple_of(2) => format!(
                "Scales that tip leave a suspect in each pan, and the {} other coins cannot be \
                 shared evenly between the pans",
                coins - 1
            ),
            _ => {
                "Scales that tip leave a suspect in each pan, and scales that balance do not show \
                  that the fake is light"
                    .into()
            }
        }
    }
}

impl Impartial for Counterfeit {
    type Position = Coins;

    fn moves(&self, &from: &Coins, moves: &mut impl Moves<Coins>) -> Flow {
        self.options(from).try_for_each(|to| moves.to(&to))
    }
}

/// The formulas for a [`Counterfeit`] game, which count the suspects.
#[derive(Clone, Copy, Debug)]
pub struct SuspectCount;

impl Theory<Counterfeit> for SuspectCount {
    fn basis(&self, _: &Counterfeit, _: &Coins, _: Measure) -> Basis {
        Basis::theorem("the count of suspects in the counterfeit coin games")
    }

    fn nim_value(&mut self, game: &Counterfeit, &at: &Coins, _: &Budget) -> Result<Option<Number>> {
        Ok(Some(game.value(at)))
    }

    fn outcome(
        &mut self,
        game: &Counterfeit,
        &at: &Coins,
        play: Convention,
        _: &Budget,
    ) -> Result<Option<Outcome>> {
        Ok((play == Convention::Misere).then(|| Outcome::won_if(game.wins_misere(at))))
    }

    fn moves_to_value(
        &mut self,
        game: &Counterfeit,
        &from: &Coins,
        value: Number,
        moves: &mut impl Moves<Coins>,
        _: &Budget,
    ) -> Shortcut {
        game.options_of_value(from, value).try_for_each(|to| moves.to(&to)).map(|()| true)
    }

    fn winning_moves(
        &mut self,
        game: &Counterfeit,
        &from: &Coins,
        play: Convention,
        moves: &mut impl Moves<Coins>,
        _: &Budget,
    ) -> Shortcut {
        if play == Convention::Misere {
            game.misere_losses(from).try_for_each(|to| moves.to(&to))?;
        }
        Ok(play == Convention::Misere)
    }

    fn nim_heaps(
        &mut self,
        game: &Counterfeit,
        &at: &Coins,
        _: &Budget,
    ) -> Result<Option<Vec<Number>>> {
        Ok((at.genuine > 0).then(|| vec![game.value(at)]))
    }

    fn search_size(&self, _: &Counterfeit, at: &Coins, _: Convention) -> SearchSize {
        SearchSize { positions: at.suspects() as f64 / 2.0, moves_each: 1.0 }
    }
}

impl Notation for Counterfeit {
    fn shape(&self) -> &dyn Shape {
        &self.scales
    }
}

impl Teaching<Self, SuspectCount> for Counterfeit {
    fn rule(&self) -> String {
        let knows = if self.scales.known_light { "knows" } else { "does not know" };
        format!(
            "One coin is a light fake, and both players know which. An onlooker, who {knows} that \
             it is light, sees only the scales. A turn is a weighing that tells the onlooker \
             something new, until it is clear {}.",
            self.goal()
        )
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let (from, to) = (Coins::of(from), Coins::of(to));
        if self.is_solved(from) {
            refuse!("the onlooker already knows {}", self.goal());
        }
        if from == to {
            refuse!("that tells the onlooker nothing new, and a weighing must");
        }
        if from.all() != to.all() {
            refuse!("no coin comes or goes: a state 'U L H R' must add up to {}", from.all());
        }
        if to.suspects() > from.suspects() || to.unknown > from.unknown {
            refuse!("the onlooker forgets nothing, so no coin can become more suspect");
        }
        if Weighing::between(from, to).is_none() {
            refuse!("no weighing with equally many coins in each pan leaves just those suspects");
        }
        Ok(true)
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, SuspectCount>,
        at: &[Number],
        play: Convention,
        _: &Budget,
    ) -> Result<Option<Lesson>> {
        let state = Coins::of(at);
        if play == Convention::Misere {
            return Ok(Some(self.misere_lesson(state)));
        }
        let idea = "Once some coin is known to be genuine, weighing the fake against it ends the \
                    game. So any weighing that does not end it at once lets your opponent do so. \
                    You can single the fake out on the scales, against a coin that cannot be heavy, \
                    or off them, by weighing all the other suspects.";
        let reason = match self.options_of_value(state, 0).next() {
            Some(to) => {
                let end = match self.is_solved(to) {
                    true => format!("The onlooker then knows {}", self.goal()),
                    false => "No weighing can then tell the onlooker more".into(),
                };
                let said = move_in_words(&self.scales, at, &to.numbers());
                format!("The player to move can {said}. {end}, and the game is over.")
            }
            None => format!(
                "{}. So no weighing ends the game at once, and after any of them the other player \
                 can.",
                self.obstacle(state)
            ),
        };
        Ok(Some(Lesson { idea: idea.into(), reason, ..Lesson::default() }))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use grundy_core::ErrorKind;

    use super::*;
    use crate::erased::oracle::Oracle;
    use crate::testing::{assert_agrees_with_search, impartial, refusal, solve, values};

    /// Every way to choose some of these coins.
    fn choices(among: Coins) -> Vec<Coins> {
        let all = among.numbers().iter().fold(vec![vec![]], |all: Vec<Position>, &most| {
            all.iter()
                .flat_map(|start| (0..=most).map(move |n| [start, &[n][..]].concat()))
                .collect()
        });
        all.iter().map(|numbers| Coins::of(numbers)).collect()
    }

    #[test]
    fn the_moves_are_the_informative_weighings_of_up_to_7_coins() {
        let (game, budget) = (Counterfeit::identify(), &Budget::new());
        let is_state = |own: &Coins| matches!(own.numbers(), [(1..), 0, 0, _] | [0, (1..), _, _]);
        let states = choices(Coins::of(&[7; 4])).into_iter().filter(|own| own.all() <= 7);
        for state in states.filter(is_state) {
            let mut results = BTreeSet::new();
            for up in choices(state) {
                for down in choices(state).into_iter().filter(|down| down.all() == up.all()) {
                    for has_fake in [false, up.unknown + up.light > 0] {
                        results.extend(
                            Weighing { pans: [up, down], has_fake }
                                .result(state)
                                .map(|to| to.numbers().to_vec()),
                        );
                    }
                }
            }
            results.remove(&state.numbers()[..]);
            assert_eq!(
                BTreeSet::from_iter(game.options(state).map(|to| to.numbers().to_vec())),
                results
            );
            assert!(
                results.iter().all(|to| game.check_move(&state.numbers(), to, budget) == Ok(true))
            );
        }
    }

    #[test]
    fn the_formulas_agree_with_search() {
        assert_agrees_with_search("counterfeit:light", &[40, 1]);
        assert_agrees_with_search("counterfeit:find", &[14, 2]);
        assert_agrees_with_search("counterfeit:identify", &[14, 2]);
        let solver = impartial("counterfeit:identify").0;
        let mut oracle = Oracle::new(&solver);
        for state in choices(Coins::of(&[0, 9, 9, 1])).into_iter().filter(|own| own.light > 0) {
            oracle.check(&state.numbers(), "counterfeit:identify");
        }
    }

    #[test]
    fn a_light_fake_has_the_least_value_from_half_with_the_same_parity() {
        let known = |n: Number| if n < 3 { n - 1 } else { n / 2 + (n - n / 2) % 2 };
        assert_eq!(values("counterfeit", 40), (1..=40).map(known).collect::<Vec<_>>());
        let huge = solve("counterfeit 10^30+2");
        assert_eq!(huge.nim_value(), Some(known(10u128.pow(30) + 2)));
        assert_eq!(huge.winning_moves().unwrap().len(), 1);
    }

    #[test]
    fn what_is_no_state_is_refused() {
        let wrong = ["", "0", "-1", "1 2 3", "0 0 2 1", "2 1 0 0", "0 0 0 0"];
        let lines = wrong.map(|position| format!("solve counterfeit:find {position}"));
        for line in lines.iter().map(String::as_str).chain(["solve counterfeit 3 0 0 0"]) {
            assert_eq!(refusal(line).kind(), ErrorKind::BadInput, "{line}");
        }
    }
}
