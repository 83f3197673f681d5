//! The two-dimensional Silver Dollar game: two coins move left or down, and may fall off.

mod shape;
mod table;

use std::array;

use grundy_core::heaps::tables::grown;
use grundy_core::search::nim_sum;

use crate::prelude::*;
use crate::teaching::nim;
use shape::{Cell, Cells, OFF, Slide, coins, name};
use table::{PairTable, value_of_lone};

static SILVER_DOLLAR_2D: Family = Family {
    name: "silver-dollar-2d",
    title: "Silver Dollar on a board",
    summary: "Move two coins left or down on a board, pushing or jumping",
    notation: "silver-dollar-2d[:push|:jump] CELL [CELL]",
    parameters: &[
        ("push", "a coin pushes the other if it meets it; the default"),
        ("jump", "a coin may pass over the other, but not stop on it"),
        ("CELL", "`x,y`, counted from 1, or `off` for a coin that has gone"),
    ],
    rules: "Two coins lie on different cells. A move lowers one coordinate of one coin by any \
            amount, and at 0 the coin falls off and is out of play. In `push` a coin cannot pass \
            the other, but pushes it along just ahead of itself, or off. In `jump` it may pass \
            over the other, but may not stop on it.",
    method: "Outcomes and winning moves at any size. Take 1 from each of the four coordinates: the \
             P-positions are those where the four numbers have the nim sum 0. In `jump` there is \
             one exception. Cut the board into blocks of 2 by 2 cells; two coins in one block are \
             a P-position just if they share a row or a column. A lone coin is an N-position. \
             Nim values and misère play come from a table over pairs of cells, which `solve` \
             fills to coordinates of about 55.",
    source: "R. Miyadera, E. Li and A. Tsujii, \"Two Dimensional Silver Dollar Game\", arXiv \
             2506.06307. Its abstract, its opening page and a third party's summary were read, but \
             not its formal definitions. Counting from 1, with coins that can be pushed off, is our \
             reading, and gives the published P-positions of `push`. Those do not fix where a \
             pushed coin stops, so the nim values rest on our reading too. The paper corrects the \
             P-positions of `jump` by two small sets; our blocks agree with search, but were not \
             compared with them.",
    findings: &[Finding {
        paper: "Miyadera, Li and Tsujii, arXiv 2506.06307",
        commands: &[
            "check silver-dollar-2d 'P == (xor(x - 1, y - 1, z - 1, w - 1) == 0)' --to \
                 8,8,8,8",
            "solve silver-dollar-2d 2,1 3,1",
        ],
        shows: "With pushing, the coordinates less 1 lose as in Nim: `the claim holds`. That \
                    agrees with the paper, but does not fix where a pushed coin stops. The least \
                    position that does is 2,1 3,1, of `Nim value 4`.",
        standing: Standing::OurReading,
    }],
    verbs: Verb::TABULATED,
    opening: "silver-dollar-2d:<When coins meet=push or jump> <Cells with coins=3,5 6,2>",
    examples: &[
        "solve silver-dollar-2d 3,5 7,2",
        "solve silver-dollar-2d:jump 3,3 4,4",
        "solve silver-dollar-2d:push 10^9,77 123456789,10^6",
        "solve silver-dollar-2d 2,3 4,3 --misere",
    ],
    ..Family::with(build)
};
register!(SILVER_DOLLAR_2D);

fn build(spec: &mut Spec) -> Result<Game> {
    let pushes = match spec.argument().as_deref() {
        None | Some("push") => true,
        Some("jump") => false,
        Some(other) => refuse!("{} is not a variant; write push or jump", words::quoted(other)),
    };
    Ok(Game::impartial(SilverDollar2d { board: Cells { pushes } }, NimSumRule::default()))
}

const COORDINATES: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// The two-dimensional Silver Dollar game. A position holds x and y of each coin in turn, counted
/// from 1, and 0 and 0 for a coin that has gone.
#[derive(Clone, Debug)]
pub struct SilverDollar2d {
    board: Cells,
}

/// The theory of the two-dimensional Silver Dollar game: a formula for its P-positions, and tables
/// for nim values and misère play.
#[derive(Debug, Default)]
pub struct NimSumRule {
    /// One for each convention.
    tables: [Option<PairTable>; 2],
}

impl NimSumRule {
    fn value(
        &mut self,
        game: &SilverDollar2d,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Number> {
        let coins = checked(at)?;
        if let [OFF, lone] | [lone, OFF] = coins {
            return Ok(value_of_lone(lone, convention));
        }
        Ok(match &mut self.tables[convention as usize] {
            Some(table) if table.covers(coins) => table.value(coins),
            _ if convention == Convention::Normal && game.is_lost(coins) => 0,
            stale => {
                let held = stale.take().map_or([0; 4], |table| table.last);
                let last = array::from_fn(|axis| grown(held[axis], coins.as_flattened()[axis]));
                stale.insert(PairTable::new(&game.board, last, convention, budget)?).value(coins)
            }
        })
    }
}

/// The coins, unless they are on one cell, or one has a single coordinate of 0.
fn checked(position: &[Number]) -> Result<[Cell; 2]> {
    match coins(position) {
        [a, b] if a == b && a != OFF => {
            refuse!("two coins are on {}; each needs its own cell", name(a))
        }
        coins if coins.iter().any(|&cell| cell != OFF && cell.contains(&0)) => {
            refuse!("cells are counted from 1, and a fallen coin is 0,0")
        }
        coins => Ok(coins),
    }
}

/// How far each coin can go along each axis without falling. Both must be in play.
fn heaps(coins: [Cell; 2]) -> [Number; 4] {
    COORDINATES.map(|(coin, axis)| coins[coin][axis] - 1)
}

impl SilverDollar2d {
    /// A solver of the variant in which a coin pushes the other, or else may jump over it.
    pub fn solver(pushes: bool) -> Solver<Self, NimSumRule> {
        Solver::with_theory(Self { board: Cells { pushes } }, NimSumRule::default())
    }

    /// Whether these are jumping coins in one block of 2 by 2 cells.
    fn are_in_one_block(&self, coins: [Cell; 2]) -> bool {
        let [w, x, y, z] = heaps(coins).map(|heap| heap / 2);
        !self.board.pushes && [w, x] == [y, z]
    }

    fn is_lost(&self, coins: [Cell; 2]) -> bool {
        match coins {
            [OFF, other] | [other, OFF] => other == OFF,
            // Inside a block the nim sum is 1 in a row or a column, and 0 on a diagonal.
            _ => nim_sum(&heaps(coins)) == self.are_in_one_block(coins).into(),
        }
    }

    fn send(&self, from: &[Number], slide: Slide, moves: &mut impl Moves<[Number; 4]>) -> Flow {
        match self.board.after(coins(from), slide) {
            [a, b] if a == b && a != OFF => Ok(()),
            [[w, x], [y, z]] => moves.to(&[w, x, y, z]),
        }
    }

    /// The moves of a lone coin that leave its two heaps with this nim sum.
    fn lone_moves(
        &self,
        from: &[Number],
        sum: Number,
        moves: &mut impl Moves<[Number; 4]>,
    ) -> Flow {
        let start = coins(from);
        for (coin, axis) in COORDINATES.into_iter().filter(|&(coin, _)| start[coin] != OFF) {
            let goal = ((start[coin][1 - axis] - 1) ^ sum) + 1;
            if goal < start[coin][axis] {
                self.send(from, Slide { coin, axis, goal }, moves)?;
            }
        }
        Ok(())
    }

    fn idea(&self) -> String {
        let meeting = if self.board.pushes {
            "Coins in one row or column are never even, and there one move pushes both off."
        } else {
            "There is one exception, as a coin may not land on the other. Cut the board into \
             blocks of 2 by 2 cells: inside one block, leave the coins side by side or one above \
             the other, never on a diagonal."
        };
        format!(
            "Whoever drops one coin loses, as the reply drops the other. So count the steps that \
             each coin has left, across and down: its coordinates less 1. These four numbers are \
             Nim heaps. Write them in binary, and leave an even number of 1s in every column. \
             {meeting}"
        )
    }

    fn reason(&self, coins: [Cell; 2]) -> String {
        let is_in_line = (0..2).any(|axis| coins[0][axis] == coins[1][axis]);
        let block = "The coins are in one block of 2 by 2 cells";
        match (is_in_line, self.are_in_one_block(coins)) {
            (true, _) if self.board.pushes => {
                "The coins are in one line, so the player to move can push both off at once.".into()
            }
            (true, true) => format!(
                "{block}, in one line. Whatever the player to move does, the other can bring them \
                 together like this again, or else make every binary column even."
            ),
            (false, true) => format!(
                "{block}, on a diagonal. One step puts them in one line inside the block, and \
                 that loses for whoever must move."
            ),
            _ if !self.board.pushes && self.wins_only_by_a_block(coins) => "Making every \
                binary column even would bring both coins into one block of 2 by 2 cells. So \
                the player to move enters that block in line with the other coin instead."
                .into(),
            _ => nim::nim_reason("The steps left", &heaps(coins), Convention::Normal),
        }
    }

    /// Whether every move to the nim sum 0 would end in the other coin's block.
    fn wins_only_by_a_block(&self, coins: [Cell; 2]) -> bool {
        let sum = nim_sum(&heaps(coins));
        let slides = COORDINATES.map(|(coin, axis)| Slide {
            coin,
            axis,
            goal: ((coins[coin][axis] - 1) ^ sum) + 1,
        });
        let mut lowering = slides.into_iter().filter(|s| s.goal < coins[s.coin][s.axis]);
        sum != 0 && lowering.all(|slide| self.are_in_one_block(self.board.after(coins, slide)))
    }
}

impl Impartial for SilverDollar2d {
    type Position = [Number; 4];

    fn moves(&self, from: &[Number; 4], moves: &mut impl Moves<[Number; 4]>) -> Flow {
        COORDINATES.into_iter().try_for_each(|(coin, axis)| {
            let mut goals = (0..coins(from)[coin][axis]).rev();
            goals.try_for_each(|goal| self.send(from, Slide { coin, axis, goal }, moves))
        })
    }

    fn canonical(&self, position: &mut [Number; 4]) {
        position.as_chunks_mut::<2>().0.sort_unstable();
    }
}

impl Theory<SilverDollar2d> for NimSumRule {
    fn basis(&self, _: &SilverDollar2d, at: &[Number; 4], measure: Measure) -> Basis {
        let by_rule = measure.convention() == Convention::Normal || coins(at).contains(&OFF);
        Basis::theorem_if(by_rule, "the nim-sum rule of the two-dimensional Silver Dollar game")
    }

    fn nim_value(
        &mut self,
        game: &SilverDollar2d,
        position: &[Number; 4],
        budget: &Budget,
    ) -> Result<Option<Number>> {
        self.value(game, position, Convention::Normal, budget).map(Some)
    }

    fn outcome(
        &mut self,
        game: &SilverDollar2d,
        at: &[Number; 4],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        Ok(Some(Outcome::won_if(match convention {
            Convention::Normal => !game.is_lost(checked(at)?),
            Convention::Misere => self.value(game, at, convention, budget)? != 0,
        })))
    }

    fn moves_to_value(
        &mut self,
        game: &SilverDollar2d,
        from: &[Number; 4],
        value: Number,
        moves: &mut impl Moves<[Number; 4]>,
        budget: &Budget,
    ) -> Shortcut {
        match checked(from)? {
            _ if value == 0 => self.winning_moves(game, from, Convention::Normal, moves, budget),
            [OFF, _] | [_, OFF] => game.lone_moves(from, value - 1, moves).map(|()| true),
            _ => Ok(false),
        }
    }

    fn winning_moves(
        &mut self,
        game: &SilverDollar2d,
        from: &[Number; 4],
        convention: Convention,
        moves: &mut impl Moves<[Number; 4]>,
        _: &Budget,
    ) -> Shortcut {
        let start = checked(from)?;
        let sum = if start.contains(&OFF) { None } else { Some(nim_sum(&heaps(start))) };
        match (convention, sum) {
            (Convention::Misere, None) => return game.lone_moves(from, 0, moves).map(|()| true),
            (Convention::Misere, _) => return Ok(false),
            _ => {}
        }
        for (coin, axis) in COORDINATES.into_iter().filter(|&(coin, _)| start[coin] != OFF) {
            // A fall, or the nim sum 0, or the nim sum 1 that loses inside a block.
            let goals = sum.into_iter().flat_map(|sum| [sum, sum ^ 1]);
            let goals = goals.map(|change| ((start[coin][axis] - 1) ^ change) + 1).chain([0]);
            for goal in goals.filter(|&goal| goal < start[coin][axis]) {
                let slide = Slide { coin, axis, goal };
                if game.is_lost(game.board.after(start, slide)) {
                    game.send(from, slide, moves)?;
                }
            }
        }
        Ok(true)
    }

    fn search_size(&self, _: &SilverDollar2d, position: &[Number; 4], _: Convention) -> SearchSize {
        let sides = position.iter().map(|&coordinate| coordinate.max(1) as f64);
        SearchSize {
            positions: sides.clone().product::<f64>() / 2.0,
            moves_each: sides.sum::<f64>() / 4.0,
        }
    }
}

impl Notation for SilverDollar2d {
    fn shape(&self) -> &dyn Shape {
        &self.board
    }
}

impl Teaching<Self, NimSumRule> for SilverDollar2d {
    fn rule(&self) -> String {
        let meeting = match self.board.pushes {
            true => "It pushes the other coin if that is in its way.",
            false => "It may jump over the other coin, but not land on it.",
        };
        format!("Move one coin left or down, as far as you like or off the board. {meeting}")
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let (before, after) = (coins(from), coins(to));
        let fallen = (0..2).filter(|&coin| before[coin] != OFF && after[coin] == OFF).count();
        match self.board.slide_between(from, to) {
            _ if from.len() != to.len() => {
                refuse!("give a place for each coin, with 'off' for one that has fallen")
            }
            Some(_) if after[0] == after[1] && after[0] != OFF => {
                refuse!(
                    "{} is taken; a coin may jump over the other, but not land on it",
                    name(after[0])
                )
            }
            Some(_) => Ok(true),
            None if from == to => refuse!("a coin must move at least one cell"),
            None if from.iter().zip(to).any(|(old, new)| new > old) => {
                refuse!("coins only move left or down")
            }
            None if !self.board.pushes => {
                refuse!("one coin moves in a turn, along its row or its column")
            }
            None if fallen == 2 => {
                refuse!("both coins can be pushed off only if they share a row or a column")
            }
            None => refuse!(
                "one coin moves along its row or its column, and pushes the other just ahead of \
                 itself if it meets it"
            ),
        }
    }

    fn lesson(
        &self,
        _: &mut Solver<Self, NimSumRule>,
        at: &[Number],
        convention: Convention,
        _: &Budget,
    ) -> Result<Option<Lesson>> {
        let coins = coins(at);
        if convention == Convention::Misere {
            return Ok(None);
        }
        if coins.contains(&OFF) {
            return Ok(Some(Lesson {
                idea: "Whoever clears the board has made the last move.".into(),
                reason: "One coin is left, and the player to move slides it off.".into(),
                ..Lesson::default()
            }));
        }
        let labels = COORDINATES
            .map(|(coin, axis)| format!("{} {}", name(coins[coin]), ["left", "down"][axis]));
        Ok(Some(Lesson {
            idea: self.idea(),
            reason: self.reason(coins),
            picture: nim::binary_columns(labels.into(), &heaps(coins)),
            ..Lesson::default()
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_all_below_agree_with_search, refusal, solve};

    #[test]
    fn every_shortcut_agrees_with_search() {
        for variant in ["push", "jump"] {
            for start in ["6,5 5,6", "off 9,12", "1,3 1,70", "2,3 3,3 + nim 2"] {
                assert_all_below_agree_with_search(&format!("silver-dollar-2d:{variant} {start}"));
            }
        }
    }

    #[test]
    fn the_p_positions_hold_to_coordinates_of_20() {
        for pushes in [true, false] {
            let game = SilverDollar2d { board: Cells { pushes } };
            let table =
                PairTable::new(&game.board, [20; 4], Convention::Normal, &Budget::new()).unwrap();
            let cells = || (0..400).map(|cell| [cell / 20 + 1, cell % 20 + 1]);
            for coins in cells().flat_map(|a| cells().map(move |b| [a, b])).filter(|[a, b]| a != b)
            {
                assert_eq!(game.is_lost(coins), table.value(coins) == 0, "{coins:?}");
            }
        }
    }

    #[test]
    fn enormous_boards_have_moves_but_no_value() {
        let solution = solve("silver-dollar-2d:jump 10^30+1,10^35 10^30+2,10^20+1");
        assert_eq!(solution.nim_value(), None);
        let both = format!(
            "{},{} {},{}",
            10u128.pow(30) + 1,
            10u128.pow(20) + 1,
            10u128.pow(30) + 2,
            10u128.pow(20) + 1
        );
        assert_eq!(solution.winning_moves().unwrap(), [both]);
        assert!(refusal("solve silver-dollar-2d 10^9,5 7,10^9 --misere").is_limit());
        assert_eq!(solve("silver-dollar-2d 10^30,1 --misere").winning_moves().unwrap(), ["1,1"]);
    }
}
