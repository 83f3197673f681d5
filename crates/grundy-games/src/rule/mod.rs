//! A user's own rule, as a game.

mod boards;
mod kernels;
mod lessons;
pub(super) mod naming;
pub(crate) mod periods;
pub(crate) mod seeker;
mod shape;
mod speech;
#[cfg(test)]
mod tests;

use grundy_core::search::PartizanSolver;
use grundy_rules::{RuleGame, RulePosition};

use crate::erased::{AnyImpartial, AnyPartizan, Numbers};
use crate::prelude::*;
use lessons::RuleWords;
use seeker::Seeker;

pub static RULE: Family = Family {
    name: "rule",
    title: "Your own rule",
    summary: "Your own game, from a rule file or a line of text",
    notation: "FILE.game[:NAME=VALUE]... POSITION",
    parameters: &[
        ("FILE.game", "a rule file; or the rule itself, in quotes"),
        ("NAME", "a `param` of the rule, which then has the whole number VALUE"),
    ],
    rules: "A rule lists the positions that one move reaches, as in `moves(n) = [n - k for k in \
            [1, 3, 4]]`. A position is a heap, a tuple or a list, and an entry with a negative \
            number is not a move. `split(a, b)` leaves a sum of games. `left` and `right` in place \
            of `moves` make a partizan game. After a line `board`, `strip` or `graph`, a move replaces \
            a pattern of cells, as in `moves = turned(\"..\" -> \"##\")`. The manual's page on \
            rules has the whole language.",
    method: "Positions are searched, or tabulated without a loop where moves run along lines. If \
             they can repeat, they are solved backwards from the ends, and may be draws. A rule \
             that is a subtraction, vector or octal game is solved as one. Where search is \
             hopeless, a solution is guessed and proved, as by `prove`, and so is a period.",
    source: "The language's expressions are Python's.",
    verbs: Verb::ON_HEAPS,
    opening: "example:take-away.game <Position=12>",
    study: "... --to 99",
    sketch: &["() () () () _", ". . moves(n) . ."],
    examples: &[
        "solve example:kayles.game 11",
        "solve example:kayles.game:most=3 20 7",
        "table example:wythoff.game --to 8,8",
        "solve example:welter.game 1 3 9",
        "check example:welter.game 'x == y or g == xor(x, y) - 1' --to 30,30",
        "solve example:chocolate.game 3 4",
        "solve example:cram.game 3x4",
        "solve example:node-kayles.game grid:3,4",
        "period 'moves(n) = [n - k for k in [2, 4, 7]]'",
    ],
    files: &[
        ("take-away.game", TAKE_AWAY),
        ("chocolate.game", CHOCOLATE),
        ("cram.game", CRAM),
        ("kayles.game", KAYLES),
        ("node-kayles.game", NODE_KAYLES),
        ("welter.game", WELTER),
        ("wythoff.game", WYTHOFF),
    ],
    ..Family::with(build)
};
register!(RULE);

const TAKE_AWAY: &str = "\
# Take a, b or a + b coins. The offsets are fixed, so `period` gives a proof.
param a = 2
param b = 5
moves(n) = [n - k for k in [a, b, a + b]]
";

const CHOCOLATE: &str = "\
# Break a bar along a line into two bars of different sizes.
moves(x, y) = [split((a, y), (x - a, y)) for a in 1..(x - 1) // 2]
            + [split((x, b), (x, y - b)) for b in 1..(y - 1) // 2]
";

const CRAM: &str = r###"# Cover two empty cells that share a side.
board
moves = turned(".." -> "##")
"###;

const KAYLES: &str = "\
# Knock down up to `most` adjacent pins. The two rows left are separate games.
param most = 2
moves(n) = [split(a, n - k - a) for k in 1..most for a in 0..n - k]
";

const NODE_KAYLES: &str = r#"# Take a vertex that is not taken, and is next to none that is.
graph
moves = "." -> "x"
require not "xx"
"#;

const WELTER: &str = "\
# Move one coin to an empty square with a lower number.
unordered
moves(*coins) = [replace(coins, i, t)
                 for i in 0..len(coins) - 1 for t in 0..coins[i] - 1 if t not in coins]
";

const WYTHOFF: &str = "\
# Take any number from one heap, or the same number from both.
moves(x, y) = [(x - k, y) for k in 1..x]
            + [(x, y - k) for k in 1..y]
            + [(x - k, y - k) for k in 1..min(x, y)]
";

fn build(spec: &mut Spec) -> Result<Game> {
    if let Some(rule) = spec.board_rule.clone() {
        return boards::build(rule, spec);
    }
    let Some(rule) = &spec.rule else {
        return Err(spec.misspelt("write the file's name, or the rule in quotes, as GAME".into()));
    };
    let (rule, budget) = (Arc::clone(rule), spec.budget);
    if let Some(game) = kernels::game(&rule, spec.words, budget)? {
        return Ok(game.into());
    }
    let words = Arc::new(RuleWords::new(&rule, false, budget)?);
    let game = searched::<u64>(&rule, &words).or_else(|| searched::<[u64; 2]>(&rule, &words));
    Ok(game.or_else(|| searched::<Vec<u64>>(&rule, &words)).expect("a vector holds any position"))
}

/// The rule on the shared search, if `P` can hold its positions.
fn searched<P: RulePosition + Numbers + 'static>(
    rule: &Arc<Rule>,
    words: &Arc<RuleWords>,
) -> Option<Game> {
    let (game, words) = (RuleGame::<P>::new(rule)?, Arc::clone(words));
    Some(match rule.is_partizan() {
        true => Game::Partizan(Box::new(AnyPartizan::new(PartizanSolver::new(game), words))),
        false => {
            AnyImpartial::new(game.solver().with_seeker(Seeker::new(rule, true)), words).into()
        }
    })
}
