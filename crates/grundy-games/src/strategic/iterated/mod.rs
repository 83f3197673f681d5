//! The iterated prisoner's dilemma, and any other repeated game of two moves each.

mod policy;
#[cfg(test)]
mod tests;

use crate::prelude::direct::*;

use policy::{Outcomes, Policy};

static ITERATED: Family = Family {
    name: "iterated",
    summary: "Long-run payoffs of policies in a repeated game, such as the prisoner's dilemma",
    notation: "iterated[:R,S,T,P][:other=R,S,T,P][:memory=1] POLICY OPPONENT",
    parameters: &[
        (
            "R,S,T,P",
            "a player's payoffs for his own and the other's CC, CD, DC and DD; 3,0,5,1 by default",
        ),
        ("other", "the second player's payoffs, seen from his side, if they differ"),
        ("POLICY", "2^m letters C and D, or `all` to try every policy"),
        ("OPPONENT", "a policy, or the chance from 0 to 1 with which he plays C in each round"),
        ("memory", "with `all`, the m of the policies, up to 4"),
    ],
    rules: "Each round both players choose C or D. A policy reads the other's last m moves as a \
            binary number, with C as 0 and the oldest first, and plays its letter at that index: \
            `CD` is tit-for-tat. Payoffs are long-run means a round; two policies are averaged over \
            all their starting memories. A generalised tit-for-tat cooperates just as often as any \
            opponent who plays at random.",
    method: "Against a chance, a polynomial in it. Two policies run into a cycle, which is weighted \
             by the starts that lead to it. Each may remember up to 10 moves.",
    source: "Dilão and Graciano, arXiv q-bio/0506027. Only its start was read, so the definitions \
             are our reading, under which its theorem of equal payoffs holds against a chance.",
    fields: &[
        Field::new("values", "list of rationals", "each player's mean payoff a round"),
        Field::new("cooperation", "list of rationals", "how often each plays C"),
        Field::new("tit_for_tat", "boolean", "whether POLICY is a generalised tit-for-tat"),
        Field::new(
            "nice_values",
            "list of rationals",
            "against a policy, the payoffs if both start by remembering only C",
        ),
        Field::new("policies", "integer", "with `all`, how many were tried"),
        Field::new(
            "tit_for_tat_count",
            "integer",
            "with `all`, how many are generalised tit-for-tats",
        ),
        Field::new("value", "rational", "with `all`, the first player's best payoff"),
        Field::new("best_count", "integer", "with `all`, how many policies attain it"),
        Field::new("best_policies", "list of strings", "with `all`, those policies"),
    ],
    examples: &[
        "solve iterated CCCD 1/2",
        "solve iterated:3,1,4,0 CDDD DC",
        "solve iterated:memory=2 all CD",
    ],
    ..Family::direct(Kind::Strategic, build)
};
register!(ITERATED);

const MOST_MEMORY_OF_ALL: usize = 4;

fn build(spec: &mut Spec) -> Result<Game> {
    let own = payoffs(spec.argument().as_deref().unwrap_or("3,0,5,1"))?;
    let other = spec.key("other");
    let first_word = spec.words.iter().flat_map(|word| word.split_whitespace()).next();
    if other.is_some() && first_word.is_some_and(|word| word.eq_ignore_ascii_case("all")) {
        refuse!("other has no meaning with 'all', which compares the first player's payoffs only");
    }
    let [r, s, t, p] = other.map_or(Ok(own.clone()), |text| payoffs(&text))?;
    let memory = match spec.number("memory")? {
        Some(memory) if memory > MOST_MEMORY_OF_ALL as Number => {
            refuse!("memory is {memory}, but can be at most {MOST_MEMORY_OF_ALL}")
        }
        memory => memory.map(|memory| memory as usize),
    };
    Ok(Game::direct(Iterated { payoffs: [own, [r, t, s, p]], memory }))
}

fn payoffs(text: &str) -> Result<[Rational; 4]> {
    match text.split(',').map(fractions::signed).collect::<Result<Vec<_>>>()?.try_into() {
        Ok(payoffs) => Ok(payoffs),
        Err(_) => {
            refuse!("{} is not four payoffs; write R,S,T,P, such as 3,0,5,1", words::quoted(text))
        }
    }
}

struct Iterated {
    /// Each player's payoffs, in the order of [`Outcomes`].
    payoffs: [[Rational; 4]; 2],
    memory: Option<usize>,
}

enum Opponent {
    /// Plays C with this chance, whatever has happened.
    Rate(Rational),
    Policy(Policy),
}

impl Opponent {
    fn read(word: &str) -> Result<Self> {
        if word.starts_with(char::is_alphabetic) {
            return Policy::read(word).map(Self::Policy);
        }
        match fractions::signed(word)? {
            rate if rate >= Rational::ZERO && rate <= Rational::ONE => Ok(Self::Rate(rate)),
            _ => {
                refuse!("{} is no chance of playing C; it must be from 0 to 1", words::quoted(word))
            }
        }
    }

    fn meet(&self, policy: &Policy, budget: &Budget) -> Result<Outcomes> {
        match self {
            Self::Rate(rate) => policy.against_rate(rate, budget),
            Self::Policy(other) => policy.against(other, budget),
        }
    }
}

impl Iterated {
    fn value(&self, player: usize, outcomes: &Outcomes) -> Rational {
        let terms = self.payoffs[player].iter().zip(outcomes);
        terms.fold(Rational::ZERO, |sum, (payoff, share)| sum + payoff * share)
    }

    fn solve_one(
        &self,
        policy: &Policy,
        opponent: &Opponent,
        question: Question,
    ) -> Result<Report> {
        let outcomes = opponent.meet(policy, question.budget)?;
        let values = [0, 1].map(|player| self.value(player, &outcomes));
        let [both, first_only, second_only, _] = &outcomes;
        let cooperation = [both + first_only, both + second_only];
        let mut report = Report::default();
        report.set("values", Value::list(&values)).set("cooperation", Value::list(&cooperation));
        report.set("tit_for_tat", policy.is_tit_for_tat());

        let pair = |label: &str, [own, other]: &[Rational; 2]| {
            vec![label.into(), with_decimal(own), with_decimal(other)]
        };
        let mut table = vec![
            ["", "First player", "Second player"].map(String::from).into(),
            pair("Mean payoff", &values),
            pair("Plays C", &cooperation),
        ];
        if let Opponent::Policy(other) = opponent {
            let outcomes = policy.after_nice_start(other, question.budget)?;
            let nice = [0, 1].map(|player| self.value(player, &outcomes));
            report.set("nice_values", Value::list(&nice));
            table.push(pair("Payoff after a start of C's", &nice));
        }
        let answer = match values.each_ref().map(with_decimal) {
            [own, _] if values[0] == values[1] => format!("both players get {own} a round"),
            [own, other] => format!("the first player gets {own} a round, and the second {other}"),
        };
        report.prose.headline(format!("{}: {answer}.", heading(question))).gap().columns(table);
        let name = words::excerpt(&policy.to_string(), 32);
        report.prose.gap().say(match policy.is_tit_for_tat() {
            true => format!("{name} is a generalised tit-for-tat: it cooperates as often as any random opponent."),
            false => format!("{name} is not a generalised tit-for-tat."),
        });
        Ok(report)
    }

    fn solve_all(&self, opponent: &Opponent, question: Question) -> Result<Report> {
        let (memory, budget) = (self.memory.unwrap_or(1), question.budget);
        let (mut most, mut best, mut tit_for_tats) = (None, Vec::new(), 0usize);
        let policies = Policy::all(memory);
        let count = policies.len();
        for (done, policy) in policies.enumerate() {
            budget.report_progress(done as u64, count as u64);
            tit_for_tats += usize::from(policy.is_tit_for_tat());
            let value = Some(self.value(0, &opponent.meet(&policy, budget)?));
            if value > most {
                (most, best) = (value, vec![policy.to_string()]);
            } else if value == most {
                best.push(policy.to_string());
            }
        }
        let value = most.unwrap_or_default();
        let mut report = Report::default();
        report.set("policies", count).set("tit_for_tat_count", tit_for_tats).set("value", &value);
        report.set("best_count", best.len()).set("best_policies", &best);
        let (name, value) = (heading(question), with_decimal(&value));
        report.prose.headline(format!("{name}: the best payoff is {value} a round.")).gap();
        report.prose.columns(vec![
            row("Attained by", some_of(&best, "and")),
            row(format!("Policies of memory {memory}"), count.to_string()),
            row("Generalised tit-for-tats", tit_for_tats.to_string()),
        ]);
        Ok(report)
    }
}

impl Direct for Iterated {
    fn solve(&self, question: Question) -> Result<Report> {
        let words = Vec::from_iter(question.words.iter().flat_map(|word| word.split_whitespace()));
        let [policy, opponent] = words[..] else {
            refuse!("give a policy and its opponent, such as CD 1/2 or CD CCCD");
        };
        let opponent = Opponent::read(opponent)?;
        if policy.eq_ignore_ascii_case("all") {
            return self.solve_all(&opponent, question);
        }
        if self.memory.is_some() {
            refuse!("memory has a meaning only with 'all'; a policy's length gives its own");
        }
        self.solve_one(&Policy::read(policy)?, &opponent, question)
    }

    fn basis(&self, _: &Report) -> Basis {
        Basis::Search
    }
}
