//! Coin-moving puzzles: a coin that moves must come to touch two others.

mod lattice;
mod layouts;
mod shortest_paths;
#[cfg(test)]
mod tests;

use dashu_int::UBig;
use grundy_report::alignment::{abreast, flowed};
use grundy_report::dialogue::{Dialogue, Events};
use grundy_report::prose::Prose;

use super::solitaire::{self, Outlook, Puzzle};
use crate::direct::Seating;
use crate::prelude::direct::*;
use lattice::{
    Cell, Frame, Lattice, Layout, holds, plus, print_cell, print_layout, read_layout, read_step,
    without,
};
use layouts::search::search;
use layouts::{Step, Task, after, criteria};
use shortest_paths::Found;

static COIN_MOVING: Family = Family {
    name: "coin-moving",
    summary: "Turn one layout of coins into another; a moved coin must touch two",
    notation: "coin-moving:GRID[:slide=yes][:match=shape][:search=no] START GOAL",
    parameters: &[
        (
            "GRID",
            "`square`, where x,y touches the four cells beside it, or `triangular`, where it also \
             touches x+1,y-1 and x-1,y+1",
        ),
        (
            "slide",
            "with `yes`, on the triangular grid, a coin must get there by steps over empty cells, \
             and never between two coins that both touch the two ends of a step",
        ),
        ("match", "with `shape`, any shifted, turned or mirrored copy of GOAL will do"),
        ("search", "with `no`, only the rules under Method are applied"),
        ("START, GOAL", "cells parted by slashes, such as `0,0/1,0/0,1`; up to 200 coins"),
    ],
    rules: "Identical coins sit on different cells of an endless grid. A move lifts one coin and \
            puts it on another, empty, cell that touches at least two of the other coins. The aim \
            is to turn START into GOAL.",
    method: "A goal more than one move away needs a coin that touches two. On the triangular grid, \
             without slides, it can be reached just if START has a move and two coins of GOAL still \
             touch without some such coin. On the square grid GOAL must lie in the span of START \
             less one coin; it is enough that both span one rectangle, with two coins to spare in \
             START and two that can go down last in GOAL. A search then finds and counts the \
             shortest solutions. It stops after some seconds, or after some 10^7 layouts on a \
             square grid that the rules leave open, and says what is undecided.",
    source: "Demaine, Demaine and Verrill, \"Coin-Moving Puzzles\" (arXiv:cs/0204002); Galliot, \
             Gravier and Sivignon, \"An update on the coin-moving game on the square grid\" \
             (arXiv:2307.06767). Their theorems were not seen: the rules here were rebuilt, and \
             those that promise a solution are tested by search on small boards, not proved. The \
             first paper turns a rhombus into a ring in three slides, and cites 24 ways from \
             Langman, whose way of counting was not seen; from a fixed start there are 2.",
    verbs: &[Verb::Play, Verb::Solve],
    fields: &[
        Field::new("solvable", "boolean", "whether GOAL can be reached; null if undecided"),
        Field::new(
            "moves",
            "list of strings",
            "a shortest solution, each move as its two cells; null if none was found",
        ),
        Field::new("solution_count", "integer", "the number of shortest ones; null if unknown"),
        Field::new("why", "string", "the reason for the answer"),
    ],
    examples: &[
        "solve coin-moving:square 0,0/1,0/2,0/0,1/0,2 2,0/2,1/2,2/1,2/0,2",
        "solve coin-moving:triangular:slide=yes:match=shape 0,0/0,1/1,0/1,1/2,0/2,1 \
         0,1/0,2/1,0/1,2/2,0/2,1",
        "play coin-moving:triangular 0,0/1,0/0,1 2,1/3,1/2,2",
    ],
    ..Family::direct(Kind::Puzzle, build)
};
register!(COIN_MOVING);

/// The steps that a search may take for a hint, for `solve`, and for `solve` where it is sure to
/// end and nothing else decides.
const HINT_EFFORT: u64 = 20_000_000;
const EFFORT: u64 = 300_000_000;
const FINITE_EFFORT: u64 = 8_000_000_000;

/// A longer solution is listed, and not drawn.
const MOST_MOVES_DRAWN: usize = 40;

fn build(spec: &mut Spec) -> Result<Game> {
    let lattice = match spec.required("GRID, square or triangular,")?.as_str() {
        "square" => Lattice::Square,
        "triangular" => Lattice::Triangular,
        other => refuse!("{} is no grid; write square or triangular", words::quoted(other)),
    };
    let slides = spec.switch("slide", ["no", "yes"])?;
    if slides && lattice == Lattice::Square {
        refuse!("slide=yes is for the triangular grid only");
    }
    let by_shape = spec.switch("match", ["exact", "shape"])?;
    let searches = !spec.switch("search", ["yes", "no"])?;
    Ok(Game::direct(CoinMoving { lattice, slides, by_shape, searches }))
}

struct CoinMoving {
    lattice: Lattice,
    slides: bool,
    by_shape: bool,
    searches: bool,
}

impl CoinMoving {
    fn read(&self, words: &[&str]) -> Result<(Layout, Moving)> {
        let [start, goal] = words else {
            refuse!("give two layouts, the start and the goal, such as 0,0/1,0/0,1 1,0/0,1/1,1");
        };
        let (start, goal) = (read_layout(start)?, read_layout(goal)?);
        if start.len() != goal.len() {
            let (has, needs) = (words::count(start.len(), "coin"), goal.len());
            refuse!("the start has {has} and the goal has {needs}; they must have equally many");
        }
        let copies = self.by_shape.then(|| self.lattice.copies(&goal));
        let task = Task { lattice: self.lattice, slides: self.slides, goal, copies };
        Ok((start, Moving { task, searches: self.searches }))
    }
}

impl Direct for CoinMoving {
    fn solve(&self, question: Question) -> Result<Report> {
        let (start, puzzle) = self.read(question.words)?;
        let (outlook, count) = puzzle.examine(&start, [EFFORT, FINITE_EFFORT], question.budget)?;
        let printed = |steps: &Vec<Step>| -> Vec<String> {
            steps.iter().map(|step| step.map(print_cell).join(" ")).collect()
        };
        let mut report = Report::default();
        report
            .set("solvable", outlook.solvable)
            .set("moves", outlook.solution.as_ref().map(printed))
            .set("solution_count", count)
            .set("why", &outlook.why);
        report
            .prose
            .headline(format!("{}: {}", heading(question), outlook.verdict()))
            .say(&outlook.why);
        match outlook.solution.filter(|steps| !steps.is_empty()) {
            Some(steps) => puzzle.show_solution(&start, &steps, &mut report.prose),
            None => {
                let boards = [("start", &start), ("goal", &puzzle.task.goal)];
                let shown = [&start[..], &puzzle.task.goal].concat();
                let boards = boards.map(|(title, coins)| puzzle.sketch(title, &shown, coins, None));
                report.prose.picture(&abreast(boards.into_iter().flatten()));
            }
        }
        Ok(report)
    }

    fn play(
        &self,
        asked: Question,
        seat: Seating,
        events: &mut Events,
    ) -> Result<Box<dyn Dialogue>> {
        let (start, puzzle) = self.read(asked.words)?;
        solitaire::play(puzzle, start, seat, asked.budget, events)
    }

    /// That a puzzle can be solved is a conjecture until a solution is found.
    fn basis(&self, answer: &Report) -> Basis {
        let field = |name| answer.fields().get(name).unwrap_or(&Value::Null);
        match (field("solvable"), field("moves"), self.lattice) {
            (Value::Bool(true), Value::Null, Lattice::Square) => Basis::conjecture(6, "coins"),
            (Value::Bool(true), Value::Null, Lattice::Triangular) => Basis::conjecture(5, "coins"),
            _ => Basis::theorem_if(
                field("why").as_str().is_some_and(|why| criteria::OBSTACLES.contains(&why)),
                "the necessary conditions of coin-moving puzzles",
            ),
        }
    }
}

struct Moving {
    task: Task,
    searches: bool,
}

impl Moving {
    /// What is known of `start`, and the number of shortest solutions. The second effort is for a
    /// square grid that no rule decides.
    fn examine(
        &self,
        start: &[Cell],
        efforts: [u64; 2],
        budget: &Budget,
    ) -> Result<(Outlook<Step>, Option<UBig>)> {
        let task = &self.task;
        let solved = |path: Vec<Step>, count: UBig| {
            let why = match (path.len(), count == UBig::ONE) {
                (0, _) => "The start already matches the goal.".into(),
                (_, true) => "No solution is shorter, and no other is as short.".into(),
                (_, false) => {
                    format!("No solution is shorter, and there are {count} of this length.")
                }
            };
            Ok((Outlook { solvable: Some(true), solution: Some(path), why }, Some(count)))
        };
        let unsolved = |solvable: Option<bool>, why: String| {
            let count = (solvable == Some(false)).then_some(UBig::ZERO);
            Ok((Outlook { solvable, solution: None, why }, count))
        };
        if task.is_done(start) {
            return solved(Vec::new(), UBig::ONE);
        }
        let mut moves = task.moves(start, budget)?;
        if moves.is_empty() {
            return unsolved(Some(false), "No coin has a legal move.".into());
        }
        budget.spend((moves.len() * start.len()) as u64)?;
        moves.retain(|&step| task.is_done(&after(start, step)));
        if let Some(&step) = moves.first() {
            return solved(vec![step], moves.len().into());
        }
        let (solvable, rule) = criteria::decide(task, start, budget)?.unzip();
        let rule = rule.unwrap_or("No rule decides it.");
        if solvable == Some(false) || !self.searches {
            return unsolved(solvable, rule.into());
        }
        let effort = efforts[usize::from(solvable.is_none() && task.lattice == Lattice::Square)];
        match budget.attempt(effort, |budget| search(task, start, budget))? {
            Some(Found::Way { path, count }) => solved(path, count),
            Some(Found::NoWay { states }) => {
                let why = format!("A search of all {states} layouts within reach found no match.");
                unsolved(Some(false), why)
            }
            None => {
                let limit = match budget.has_lacked_memory() {
                    true => "the memory limit (--memory-limit)",
                    false => "the end of its effort",
                };
                unsolved(solvable, format!("{rule} The search for a solution stopped at {limit}."))
            }
        }
    }

    /// A small board under its title, with the move that has just been made.
    fn sketch(
        &self,
        title: &str,
        shown: &[Cell],
        coins: &[Cell],
        made: Option<Step>,
    ) -> Option<Vec<String>> {
        let mark = |cell: Cell| match made {
            Some([from, _]) if cell == from => '○',
            Some([_, to]) if cell == to => '◆',
            _ if holds(coins, cell) => '●',
            _ => '·',
        };
        Some([vec![title.into()], self.task.lattice.sketch(shown, mark)?].concat())
    }

    fn show_solution(&self, start: &[Cell], steps: &[Step], prose: &mut Prose) {
        let shown = [start, steps.as_flattened()].concat();
        let first = self.sketch("start", &shown, start, None);
        if let Some(first) = first.filter(|_| steps.len() <= MOST_MOVES_DRAWN) {
            let (mut boards, mut coins) = (vec![first], start.to_vec());
            for (number, &step) in (1..).zip(steps) {
                coins = after(&coins, step);
                boards.extend(self.sketch(&format!("{number}."), &shown, &coins, Some(step)));
            }
            prose.picture(&abreast(boards)).gap().say("Each move takes a coin from ○ to ◆:");
        }
        let said = (1..).zip(steps).map(|(n, &step)| format!("{n}. {}", self.say_move(step)));
        prose.verbatim(&flowed(said));
    }
}

impl Puzzle for Moving {
    type State = Layout;
    type Move = Step;

    fn rules(&self) -> String {
        let how = match self.task.slides {
            true => "slides one coin, without pushing any other, to",
            false => "lifts one coin and puts it on",
        };
        let aim = match self.task.copies {
            Some(_) => "Make the goal's shape, anywhere and any way round.",
            None => "Bring a coin to every cell of the goal.",
        };
        format!("A move {how} an empty cell that touches at least two other coins. {aim}")
    }

    fn how_to_move(&self) -> String {
        let slant = match self.task.lattice {
            Lattice::Square => "",
            Lattice::Triangular => " The columns lean to the right.",
        };
        let key = match self.task.copies {
            Some(_) => "",
            None => {
                " On the board ○ is an empty cell of the goal, ◉ a coin on one, and ● any other."
            }
        };
        format!("Type two cells x,y, as in '0,0 to 2,1'.{slant}{key}")
    }

    fn idea(&self) -> &'static str {
        match self.task.lattice {
            Lattice::Triangular => {
                "Work backwards. The last coin to go down touches two others of the goal: which \
                 could it be, and which could come just before it?"
            }
            Lattice::Square => {
                "Imagine filling, again and again, every cell that touches two coins. No coin ever \
                 leaves that span, so lift coins that it can do without."
            }
        }
    }

    fn print(&self, coins: &Layout) -> String {
        print_layout(coins)
    }

    fn draw(&self, coins: &Layout) -> Vec<String> {
        let Task { lattice, goal, copies, .. } = &self.task;
        let targets: &[Cell] = if copies.is_some() { &[] } else { goal };
        let mut frame = Frame::round(coins.iter().chain(targets).copied());
        if *lattice == Lattice::Triangular {
            frame = Frame::round([plus(frame.low, [-1, -1]), plus(frame.high, [1, 1])]);
        }
        let mark = |cell| match (holds(coins, cell), holds(targets, cell)) {
            (true, true) => '◉',
            (true, false) => '●',
            (false, true) => '○',
            (false, false) => '·',
        };
        let listed = |name: &str, cells: &[Cell]| {
            flowed([name.to_string()].into_iter().chain(cells.iter().copied().map(print_cell)))
        };
        let shape =
            || self.sketch("goal", goal, goal, None).unwrap_or_else(|| listed("goal", goal));
        match lattice.board(frame, mark) {
            Some(board) => abreast([board].into_iter().chain(copies.is_some().then(shape))),
            None => [listed("coins", coins), listed("goal", goal)].concat(),
        }
    }

    fn is_solved(&self, coins: &Layout) -> bool {
        self.task.is_done(coins)
    }

    fn moves(&self, coins: &Layout, budget: &Budget) -> Result<Vec<Step>> {
        self.task.moves(coins, budget)
    }

    fn after(&self, coins: &Layout, made: Step) -> Layout {
        after(coins, made)
    }

    fn read_move(&self, coins: &Layout, line: &str, budget: &Budget) -> Result<Step> {
        let step @ [from, to] = read_step(line)?;
        let [source, target] = step.map(print_cell);
        let contacts = self.task.lattice.contacts(&without(coins, from), to);
        if !holds(coins, from) {
            refuse!("there is no coin on {source}");
        } else if holds(coins, to) {
            refuse!("a coin must go to another, empty, cell, and {target} holds a coin");
        } else if contacts < 2 {
            let touched = ["none", "only one"][contacts];
            refuse!(
                "a coin must come to touch two others, and on {target} it would touch {touched}"
            );
        } else if !self.task.moves(coins, budget)?.contains(&step) {
            refuse!("a coin must slide, and every way from {source} to {target} is too narrow");
        }
        Ok(step)
    }

    fn say_move(&self, made: Step) -> String {
        made.map(print_cell).join(" to ")
    }

    fn point_to(&self, _: &Layout, [from, _]: Step) -> String {
        format!("Move the coin on {}.", print_cell(from))
    }

    fn outlook(&self, coins: &Layout, budget: &Budget) -> Result<Outlook<Step>> {
        Ok(self.examine(coins, [HINT_EFFORT; 2], budget)?.0)
    }
}
