//! Coins beside a pair of scales, sorted by what an onlooker knows of them. One is a light fake.

use std::ops::RangeInclusive;

use crate::Rng;
use crate::shapes::scene::{Look, Scene};
use grundy_core::game::{self, Key};
use grundy_core::{Number, Result, refuse};
use grundy_report::numbers;
use grundy_report::words::{count, joined, series};

use crate::erased::Numbers;
use crate::shapes::phrase::Phrase;
use crate::shapes::{Position, Shape};

/// The formulas add a few counts in an `i128`.
const MOST_OF_A_KIND: Number = 1 << 124;

/// A longer row is drawn as a number.
const MOST_COINS_DRAWN: Number = 22;

/// A count of coins of each kind: a whole position, or what lies in one pan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coins {
    /// They could be light or heavy.
    pub(super) unknown: Number,
    pub(super) light: Number,
    pub(super) heavy: Number,
    pub(super) genuine: Number,
}

impl game::Position for Coins {
    #[inline]
    fn key(&self) -> Option<Key> {
        Some(Key::of(self.numbers().into_iter()))
    }
}

impl Numbers for Coins {
    fn read(numbers: &[Number]) -> Option<Self> {
        Self::state(numbers.try_into().ok()?).ok()
    }

    fn write(&self, numbers: &mut Vec<Number>) {
        numbers.extend(self.numbers());
    }
}

impl Coins {
    /// The position in which U coins could be light or heavy, L only light, H only heavy, and R
    /// are genuine. The fake is light, so it is among the U or the L; and a weighing that tips
    /// leaves no U.
    pub fn state(counts: [Number; 4]) -> Result<Self> {
        match counts {
            _ if counts.iter().any(|&coins| coins > MOST_OF_A_KIND) => {
                refuse!("a state 'U L H R' has at most 2^124 coins of each kind")
            }
            [(1..), 0, 0, _] | [0, (1..), _, _] => Ok(Self::of(&counts)),
            _ => refuse!(
                "a state 'U L H R' has either U at least 1 and L = H = 0, or U = 0 and L at least 1"
            ),
        }
    }

    pub(super) fn of(position: &[Number]) -> Self {
        Self { unknown: position[0], light: position[1], heavy: position[2], genuine: position[3] }
    }

    /// The counts U, L, H and R.
    pub fn numbers(self) -> [Number; 4] {
        [self.unknown, self.light, self.heavy, self.genuine]
    }

    pub(super) fn suspects(self) -> Number {
        self.unknown + self.light + self.heavy
    }

    pub(super) fn all(self) -> Number {
        self.suspects() + self.genuine
    }

    /// The same coins, when only these are still suspected.
    pub(super) fn narrowed(self, unknown: Number, light: Number, heavy: Number) -> Self {
        Self { unknown, light, heavy, genuine: self.all() - unknown - light - heavy }
    }

    /// The count of the kind that the fake is among in `state`.
    fn like_fake(&mut self, state: Self) -> &mut Number {
        if state.unknown > 0 { &mut self.unknown } else { &mut self.light }
    }
}

/// Two pans. If the fake is weighed it is counted in the first, which then rises.
#[derive(Clone, Copy, Debug)]
pub struct Weighing {
    pub pans: [Coins; 2],
    pub has_fake: bool,
}

impl Weighing {
    /// What the onlooker knows afterwards, if the weighing can be made.
    pub fn result(self, mut state: Coins) -> Result<Coins> {
        let [up, down] = self.pans;
        if up.all() != down.all() {
            refuse!("the pans must hold equally many coins, not {} and {}", up.all(), down.all());
        }
        let mut spare = state;
        *spare.like_fake(state) -= Number::from(!self.has_fake);
        let kinds = ["suspect", "light suspect", "heavy suspect", "genuine coin"];
        for (kind, noun) in kinds.into_iter().enumerate() {
            let (used, there) = (up.numbers()[kind] + down.numbers()[kind], spare.numbers()[kind]);
            if used > there {
                let besides = if there < state.numbers()[kind] { " besides the fake" } else { "" };
                refuse!("that needs {}, but we have {there}{besides}", count(used, noun));
            }
        }
        if self.has_fake {
            return Ok(state.narrowed(0, up.unknown + up.light, down.unknown + down.heavy));
        }
        for pan in self.pans {
            let Coins { unknown, light, heavy, .. } = state;
            state = state.narrowed(unknown - pan.unknown, light - pan.light, heavy - pan.heavy);
        }
        Ok(state)
    }

    /// The smallest weighing that leads from one state to another, if any does.
    pub fn between(from: Coins, to: Coins) -> Option<Self> {
        let tries = [Self::tipping(from, to), Self::balanced(from, to)].into_iter().flatten();
        tries.filter(|own| own.result(from) == Ok(to)).min_by_key(|own| own.pans[0].all())
    }

    /// The suspects that stay lie in opposite pans, and other coins make up the numbers.
    fn tipping(from: Coins, to: Coins) -> Option<Self> {
        let [mut up, mut down] = [Coins::default(); 2];
        if from.unknown > 0 {
            (up.unknown, down.unknown) = (to.light, to.heavy);
        } else {
            (up.light, down.heavy) = (to.light, to.heavy);
            down.light = to.light.saturating_sub(to.heavy).min(from.light.checked_sub(to.light)?);
            up.heavy = to.heavy.saturating_sub(to.light).min(from.heavy.checked_sub(to.heavy)?);
        }
        Some(Self::evened([up, down], true))
    }

    /// The suspects that are cleared are shared between the pans.
    fn balanced(from: Coins, to: Coins) -> Option<Self> {
        let unknown = from.unknown.checked_sub(to.unknown)?;
        let (light, heavy) = (from.light.checked_sub(to.light)?, from.heavy.checked_sub(to.heavy)?);
        let share = |more: Number| Coins {
            unknown: (unknown + more) / 2,
            light: (light + more) / 2,
            heavy: (heavy + 1 - more) / 2,
            genuine: 0,
        };
        Some(Self::evened([share(1), share(0)], false))
    }

    fn evened(pans: [Coins; 2], has_fake: bool) -> Self {
        let size = pans[0].all().max(pans[1].all());
        Self { pans: pans.map(|pan| Coins { genuine: size - pan.all(), ..pan }), has_fake }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// Whether the onlooker knows from the start that the fake is light.
    pub known_light: bool,
}

/// Reads "the fake and 2 light and 1 genuine": the other coins of a pan, and whether the fake is
/// named. `None` if the words are not understood.
fn read_pan(phrase: &mut Phrase, state: Coins) -> Result<Option<(Coins, bool)>> {
    let (mut pan, mut has_fake) = (Coins::default(), false);
    loop {
        if phrase.skip(&["fake", "counterfeit"]) {
            has_fake = true;
            continue;
        }
        let article = phrase.skip(&["a", "an", "another"]).then_some(1);
        let Some(coins) = article.map_or_else(|| phrase.number(), |one| Ok(Some(one)))? else {
            return Ok((has_fake || pan.all() > 0).then_some((pan, has_fake)));
        };
        let kind = if phrase.skip(&["genuine", "real", "good", "spare", "spares"]) {
            &mut pan.genuine
        } else if phrase.skip(&["heavy"]) {
            &mut pan.heavy
        } else if phrase.skip(&["light"]) {
            &mut pan.light
        } else if state.heavy > 0 && state.light == 1 {
            &mut pan.heavy
        } else {
            pan.like_fake(state)
        };
        *kind += coins;
        if pan.all() > state.all() {
            refuse!("a pan cannot hold {}: we have only {}", pan.all(), count(state.all(), "coin"));
        }
    }
}

fn say_pan(mut pan: Coins, has_fake: bool, state: Coins) -> String {
    *pan.like_fake(state) -= Number::from(has_fake);
    let light = if state.heavy > 0 { "light suspect" } else { "suspect" };
    let kinds = pan.numbers().into_iter().zip(["suspect", light, "heavy suspect", "genuine coin"]);
    let others = kinds.filter(|&(coins, _)| coins > 0).map(|(coins, noun)| count(coins, noun));
    series(has_fake.then(|| "the fake".to_string()).into_iter().chain(others), "and")
}

impl Scales {
    fn start(&self, suspects: Number, genuine: Number) -> Position {
        if self.known_light { vec![0, suspects, 0, genuine] } else { vec![suspects, 0, 0, genuine] }
    }
}

impl Shape for Scales {
    fn parse(&self, words: &[&str]) -> Result<Position> {
        match numbers::position(words)?[..] {
            [0] | [0, _] => refuse!("one coin is fake, so there must be at least 1, not '0'"),
            [coins] => Ok(self.start(coins, 0)),
            [coins, spares] => Ok(self.start(coins, spares)),
            [(1..), _, _, _] | [_, _, (1..), _] if self.known_light => refuse!(
                "the fake is known to be light here, so a state is '0 L 0 R'; for coins that could \
                 be heavy, use counterfeit:find or counterfeit:identify"
            ),
            [u, l, h, r] => Ok(Coins::state([u, l, h, r])?.numbers().to_vec()),
            _ => {
                refuse!("give N coins, or 'N R' with R genuine ones to spare, or a state 'U L H R'")
            }
        }
    }

    fn print(&self, position: &[Number]) -> String {
        joined(position, " ")
    }

    fn draw(&self, position: &[Number]) -> Vec<String> {
        let light = if self.known_light { "suspects" } else { "could be light" };
        let rows = [
            ("light or heavy", "●"),
            (light, "●"),
            ("could be heavy", "●"),
            ("known genuine", "○"),
        ];
        let digits = position.iter().max().map_or(1, |most| most.to_string().len());
        let mut lines =
            ["  ┌─────┬─────┐", " ╲_╱    │    ╲_╱", "       ─┴─"].map(String::from).to_vec();
        for (kind, ((label, coin), &coins)) in rows.into_iter().zip(position).enumerate() {
            let mut drawn = vec![coin; if coins > MOST_COINS_DRAWN { 0 } else { coins as usize }];
            if kind < 2 && !drawn.is_empty() {
                drawn[0] = "◆";
            }
            if coins > 0 || kind == 3 {
                lines.push(
                    format!("{label:14}  {coins:>digits$}   {}", drawn.join(" ")).trim_end().into(),
                );
            }
        }
        if lines.iter().any(|line| line.contains('◆')) {
            lines[1] += "     ◆ is the fake, which only the players know";
        }
        lines
    }

    /// Weighings have buttons, as their words say more than a click could.
    fn scene(&self, position: &[Number]) -> Option<Scene> {
        let mut scene =
            position.iter().all(|&coins| coins <= MOST_COINS_DRAWN).then(Scene::default)?;
        scene.stroke(vec![[1.5, -2.3], [4.5, -2.3]], Look::Base);
        scene.stroke(vec![[3.0, -2.5], [3.0, -0.9]], Look::Base);
        for x in [1.5, 4.5] {
            scene.stroke(vec![[x, -2.3], [x + 0.9, -1.3], [x - 0.9, -1.3], [x, -2.3]], Look::Base);
        }
        let light = if self.known_light { "suspect" } else { "light?" };
        let kinds = ["suspect", light, "heavy?", "genuine"].into_iter().zip(position).enumerate();
        for (row, (kind, (label, &coins))) in
            kinds.filter(|(_, (_, coins))| **coins > 0).enumerate()
        {
            let y = 1.25 * row as f64;
            scene.row([0.0, y]);
            scene.label_before([0.0, y], label);
            for coin in 0..coins {
                let spot = scene.spot(
                    "",
                    [coin as f64, y],
                    if kind == 3 { Look::Tails } else { Look::Coin },
                );
                spot.mark(if kind < 2 && coin == 0 { "◆" } else { "" });
            }
        }
        Some(scene)
    }

    fn how_to_click(&self) -> String {
        "Choose a weighing. ◆ is the fake, which only the players know.".into()
    }

    fn sample(&self, rng: &mut Rng) -> Position {
        if !self.known_light && rng.u8(..4) == 0 {
            return vec![0, rng.u128(1..=3), rng.u128(1..=5), 0];
        }
        self.start(rng.u128(3..=9), Number::from(rng.u8(..4) == 0))
    }

    fn how_to_move(&self, _position: &[Number]) -> String {
        let kinds = match self.known_light {
            true => "'1 genuine' for a cleared coin",
            false => "'2 light', '1 heavy' or '1 genuine' for coins of which that much is known",
        };
        format!(
            "Type a weighing like 'weigh 2 against 2', which leaves the fake aside, or 'weigh the \
             fake and 1 against 2'. Write {kinds}."
        )
    }

    fn read_move(&self, from: &[Number], phrase: &str) -> Result<Vec<Position>> {
        let filler = [
            "weigh",
            "coin",
            "coins",
            "suspect",
            "suspects",
            "other",
            "others",
            "more",
            "and",
            "+",
            "plus",
            "with",
            "including",
        ];
        let (mut phrase, state) = (Phrase::new(phrase, &filler), Coins::of(from));
        let Some(first) = read_pan(&mut phrase, state)? else { return Ok(vec![]) };
        let has_second = phrase.skip(&["against", "v", "vs", "versus"]);
        let second = read_pan(&mut phrase, state)?.filter(|_| has_second && phrase.is_done());
        let (mut up, down, has_fake) = match (first, second) {
            (_, None) => return Ok(vec![]),
            ((_, true), Some((_, true))) => {
                refuse!("there is only one fake, so it lies in one pan")
            }
            ((down, _), Some((up, true))) => (up, down, true),
            ((up, has_fake), Some((down, _))) => (up, down, has_fake),
        };
        // In "3 with the fake against 3", the fake is one of the three.
        if has_fake && (up.all() != down.all() || *up.like_fake(state) == 0) {
            *up.like_fake(state) += 1;
        }
        Ok(vec![Weighing { pans: [up, down], has_fake }.result(state)?.numbers().to_vec()])
    }

    fn say_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let state = Coins::of(from);
        let Weighing { pans: [up, down], has_fake } = Weighing::between(state, Coins::of(to))?;
        Some(format!(
            "weigh {} against {}",
            say_pan(up, has_fake, state),
            say_pan(down, false, state)
        ))
    }

    fn locate_move(&self, from: &[Number], to: &[Number]) -> Option<String> {
        let has_fake = Weighing::between(Coins::of(from), Coins::of(to))?.has_fake;
        Some(format!(
            "the weighings {} the fake on the scales",
            if has_fake { "with" } else { "without" }
        ))
    }

    fn axes(&self) -> Option<RangeInclusive<usize>> {
        Some(1..=2)
    }

    fn place(&self, numbers: &mut Position) -> bool {
        let (suspects, genuine) = (numbers[0], numbers.get(1).copied().unwrap_or(0));
        *numbers = self.start(suspects, genuine);
        suspects > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCALES: Scales = Scales { known_light: false };

    #[test]
    fn weighings_are_read_as_people_say_them() {
        let cases: [([Number; 4], &str, [Number; 4]); 6] = [
            ([9, 0, 0, 0], "weigh 3 against 3", [3, 0, 0, 6]),
            ([9, 0, 0, 0], "weigh the fake and 2 others against 3", [0, 3, 3, 3]),
            ([9, 0, 0, 0], "3 vs 3 including the fake", [0, 3, 3, 3]),
            ([4, 0, 0, 1], "Weigh the fake against a genuine coin.", [0, 1, 0, 4]),
            ([0, 9, 0, 0], "fake + 1 v 2", [0, 2, 0, 7]),
            ([0, 3, 2, 0], "the fake and 1 heavy against 1 light and 1 heavy", [0, 1, 1, 3]),
        ];
        for (from, phrase, to) in cases {
            assert_eq!(SCALES.read_move(&from, phrase), Ok(vec![to.to_vec()]), "{phrase}");
        }
    }

    #[test]
    fn an_impossible_weighing_is_refused_with_its_cause() {
        let causes = [
            ("2 against 1", "equally many"),
            ("3 against 3", "5 besides the fake"),
            ("1 against 1 genuine", "1 genuine coin, but we have 0"),
            ("fake against fake", "only one fake"),
            ("10^30 against 10^30", "only 6 coins"),
        ];
        for (phrase, cause) in causes {
            let refusal = SCALES.read_move(&[6, 0, 0, 0], phrase).unwrap_err();
            assert!(refusal.to_string().contains(cause), "{phrase}: {refusal}");
        }
    }
}
