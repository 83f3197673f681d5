//! Risk or Safety against best play, with the cost of each choice.

use grundy_report::decimals::percent;
use grundy_report::dialogue::{Dialogue, Events};
use grundy_report::prose::Tone;

use super::family::RiskOrSafety;
use super::*;
use crate::chance::against_luck::Sitting;
use crate::standalone::Seating;

pub struct Duel {
    game: RiskOrSafety,
    best: BestPlay,
    needs: Needs,
    is_persons_turn: bool,
    sitting: Sitting,
}

impl Duel {
    pub fn new(
        game: RiskOrSafety,
        needs: Needs,
        best: BestPlay,
        seating: Seating,
        events: &mut Events,
    ) -> Self {
        let (is_persons_turn, sitting) = (seating.person_first, Sitting::new(seating));
        let mut duel = Self { game, best, needs, is_persons_turn, sitting };
        let goal = words::count(duel.game.goal, "point");
        events.tell().headline(format!("The first to {goal} wins.")).say(duel.help());
        duel.proceed(events);
        duel
    }

    fn help(&self) -> String {
        format!(
            "Heads, with chance {}, adds an open point. Tails wipes your open points and ends your \
             turn. Type 'toss' (t), or 'stop' (s) to save them. There are also {}'help' and 'quit'.",
            self.game.heads,
            if self.sitting.seating.coached { "'hint', " } else { "" }
        )
    }

    /// Plays the computer's turn, if it is one, and shows the score.
    fn proceed(&mut self, events: &mut Events) {
        while !self.is_persons_turn && !self.sitting.is_over {
            let (toss, stop) = self.best.chances(self.needs);
            self.act(stop.is_some_and(|stop| stop >= toss), events);
        }
        if !self.sitting.is_over {
            let Needs { open, need, other } = self.needs;
            let [own, theirs] = [need, other].map(|need| self.game.goal - need as Number);
            events
                .tell()
                .gap()
                .say(format!("You have {own} saved and {open} open. The computer has {theirs}."));
        }
    }

    fn act(&mut self, stops: bool, events: &mut Events) {
        let (toss, stop) = self.best.chances(self.needs);
        let names = if stops { ["stop", "toss"] } else { ["toss", "stop"] };
        let (chosen, other) = match stop {
            Some(stop) if stops => (stop, Some(toss)),
            stop => (toss, stop),
        };
        let cost = other.iter().fold(&chosen, Ord::max) - &chosen;
        let prose = self.sitting.choose(self.is_persons_turn, names[0], Some(cost.clone()), events);
        if let Some(other) = other.filter(|_| self.is_persons_turn && self.sitting.seating.coached)
        {
            let (own, other, name) = (percent(&chosen), percent(&other), names[1]);
            let chances = format!("your chance is {own}, against {other} if you {name}");
            match cost.is_zero() {
                true => prose.say_in(Tone::Good, format!("Good: {chances}.")),
                false => {
                    prose.say_in(Tone::Bad, format!("That costs {}: {chances}.", percent(&cost)))
                }
            };
        }
        if stops {
            let who = if self.is_persons_turn { "You save" } else { "The computer saves" };
            prose.say(format!("{who} {}.", words::count(self.needs.open, "point")));
            self.pass(self.needs.open);
        } else {
            self.toss(events);
        }
    }

    fn toss(&mut self, events: &mut Events) {
        let heads = to_float(&self.game.heads);
        let is_heads = self.sitting.draw(&[heads, 1.0 - heads]) == 0;
        let who = if self.is_persons_turn { "You toss" } else { "The computer tosses" };
        let (letter, face) = if is_heads { ("H", "heads") } else { ("T", "tails") };
        let loss = match self.needs.open {
            open @ 1.. if !is_heads => format!(", which wipes {}", words::count(open, "point")),
            _ => String::new(),
        };
        events.add("toss", [("shows", letter.to_value())]).say(format!("{who} {face}{loss}."));
        self.needs.open += 1;
        if !is_heads {
            self.pass(0);
        } else if self.needs.open == self.needs.need {
            self.sitting.end(Some(self.is_persons_turn), events);
        }
    }

    fn pass(&mut self, saved: usize) {
        let Needs { need, other, .. } = self.needs;
        self.needs = Needs { open: 0, need: other, other: need - saved };
        self.is_persons_turn = !self.is_persons_turn;
    }

    fn hints(&self) -> Vec<String> {
        let (toss, Some(stop)) = self.best.chances(self.needs) else {
            return vec!["With no open points you can only toss.".into()];
        };
        let advice = if stop >= toss { "Stop" } else { "Toss" };
        vec![
            format!("With best play you win {} of the time.", percent((&toss).max(&stop))),
            "Weigh what tails would wipe against one more point. Risk more when behind.".into(),
            format!("{advice}: tossing wins {}, and stopping {}.", percent(&toss), percent(&stop)),
        ]
    }
}

impl Dialogue for Duel {
    fn prompt(&self) -> Option<String> {
        let question =
            if self.needs.open == 0 { "Press Enter to toss: " } else { "Toss or stop: " };
        (!self.sitting.is_over).then(|| question.into())
    }

    fn answer(&mut self, line: &str, events: &mut Events) -> Result<()> {
        let stops = match (line.to_lowercase().as_str(), self.needs.open) {
            ("help" | "?", _) => {
                events.say("help", &self.help());
                return Ok(());
            }
            ("hint", _) => return self.sitting.hint(&self.hints(), events),
            ("t" | "toss" | "risk", _) | ("", 0) => false,
            ("s" | "stop" | "save", 0) => refuse!("a turn starts with a toss"),
            ("s" | "stop" | "save", _) => true,
            ("", _) => refuse!("type 'toss' or 'stop'"),
            _ => refuse!("{} is no choice here; type 'toss' or 'stop'", words::quoted(line)),
        };
        self.act(stops, events);
        self.proceed(events);
        Ok(())
    }

    fn offers(&self) -> Result<Vec<String>> {
        let stop = (self.needs.open > 0).then_some("stop");
        Ok(["toss", "hint"].into_iter().chain(stop).map(String::from).collect())
    }

    fn leave(&mut self, events: &mut Events) {
        self.sitting.end(None, events);
    }
}
