//! Rules drawn at random, held to the definition of their patterns and to plain search.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Debug;

use crate::Rng;
use grundy_core::game::Visitor;
use grundy_core::search::PartizanSolver;
use grundy_core::testing::PartizanOracle;
use grundy_rules::Draft;
use grundy_rules::boards::BoardRule;

use crate::erased::Numbers;
use crate::prelude::*;
use crate::rule::boards::board_shape::RuleBoard;
use crate::rule::boards::graph_shape::RuleGraph;
use crate::rule::boards::speech::{Places, visit_moves};
use crate::shapes::graph::Graph;

/// Rows of letters.
type Picture = Vec<Vec<u8>>;

const LETTERS: &[u8; 4] = b".xo#";

struct Text {
    lists: Vec<Vec<[Picture; 2]>>,
    bans: Vec<Picture>,
    reaches: Vec<[u8; 2]>,
}

fn mirrored(own: &Picture) -> Picture {
    own.iter().map(|row| row.iter().rev().copied().collect()).collect()
}

fn transposed(own: &Picture) -> Picture {
    (0..own[0].len()).map(|column| own.iter().map(|row| row[column]).collect()).collect()
}

fn upside_down(own: &Picture) -> Picture {
    own.iter().rev().cloned().collect()
}

fn exchanged(own: &Picture) -> Picture {
    let other =
        |&letter: &u8| if letter.is_ascii_lowercase() { b'x' ^ b'o' ^ letter } else { letter };
    own.iter().map(|row| row.iter().map(other).collect()).collect()
}

impl Text {
    /// Many have symmetries, and a Right whose moves are an image of Left's.
    fn random(is_graph: bool, rng: &mut Rng) -> Self {
        let only_fills = rng.u8(..3) == 0;
        let picture = |letters: &[u8], least: usize, rng: &mut Rng| -> Picture {
            let rows = if is_graph { 1 } else { 1 + usize::from(rng.u8(..4) == 0) };
            let columns = rng.usize(least..=4 - rows);
            let mut own = vec![vec![0; columns]; rows];
            own.iter_mut().flatten().for_each(|cell| *cell = *rng.choice(letters).unwrap());
            if !is_graph && rows * columns > 2 && rng.u8(..3) == 0 {
                own[0][1] = b'?';
            }
            own
        };
        let list = |rng: &mut Rng| {
            let rewrite = |_| {
                let before = picture(if only_fills { b"." } else { b"...xxo" }, 1, rng);
                let mut after = before.clone();
                for cell in after.iter_mut().flatten().filter(|cell| **cell != b'?') {
                    *cell = *rng.choice(&LETTERS[only_fills.into()..]).unwrap();
                }
                [before, after]
            };
            Vec::from_iter((0..2).map(rewrite))
        };
        let (mut left, right) = (list(rng), list(rng));
        left.truncate(rng.usize(1..=2));
        let mut bans = Vec::from_iter((0..rng.u8(..5) / 2).map(|_| picture(b"xxxoo.", 2, rng)));
        let mut reaches = Vec::from_iter(
            (rng.u8(..4) == 0).then(|| **rng.choice(&[b"x.", b"x.", b".x", b"xo"]).unwrap()),
        );
        let images = [mirrored, upside_down, transposed];
        for image in &images[..if is_graph { 0 } else { rng.usize(..=3) }] {
            left.extend(left.clone().iter().map(|pair| pair.each_ref().map(image)));
            bans.extend(bans.clone().iter().map(image));
        }
        let half_turned = |own: &Picture| mirrored(&upside_down(own));
        let both = |own: &Picture| exchanged(&mirrored(&upside_down(own)));
        let negations: [fn(&Picture) -> Picture; 4] = [exchanged, both, half_turned, transposed];
        let lists = match rng.usize(..6) {
            0 => vec![left],
            1 => vec![left, right],
            kind => {
                let image = negations[if is_graph { 0 } else { kind - 2 }];
                if rng.u8(..4) > 0 {
                    bans.extend(bans.clone().iter().map(image));
                    let other = |own: &[u8; 2]| [0, 1].map(|at| image(&vec![vec![own[at]]])[0][0]);
                    reaches.extend(reaches.clone().iter().map(other));
                }
                let right = left.iter().map(|pair| pair.each_ref().map(image)).collect();
                vec![left, right]
            }
        };
        Self { lists, bans, reaches }
    }

    fn written(&self, ground: &str) -> String {
        let quoted = |own: &Picture| format!("\"{}\"", String::from_utf8_lossy(&own.join(&b'/')));
        let names = if self.lists.len() == 1 { &["moves"][..] } else { &["left", "right"] };
        let lists = names.iter().zip(&self.lists).map(|(name, list)| {
            let moves = list.iter().map(|[from, to]| format!("{} -> {}", quoted(from), quoted(to)));
            format!("{name} = [{}]", words::joined(moves, ", "))
        });
        let bans = self.bans.iter().map(|ban| format!("require not {}", quoted(ban)));
        let reach = |own: &[u8; 2]| own.map(|letter| quoted(&vec![vec![letter]])).join(", ");
        let reaches = self.reaches.iter().map(|own| format!("require reaches({})", reach(own)));
        words::joined(
            [ground.to_string()].into_iter().chain(lists).chain(bans).chain(reaches),
            "; ",
        )
    }

    fn allows(&self, ground: &Ground, cells: &[u8]) -> bool {
        let is_met = |&[from, to]: &[u8; 2]| {
            let mut reached = Vec::from_iter(cells.iter().map(|&cell| cell == to));
            for cell in (0..cells.len().pow(2)).map(|turn| turn % cells.len()) {
                reached[cell] |=
                    cells[cell] == from && ground.neighbours[cell].iter().any(|&it| reached[it]);
            }
            (0..cells.len()).all(|cell| cells[cell] != from || reached[cell])
        };
        self.bans.iter().all(|ban| ground.matches(ban, cells).is_empty())
            && self.reaches.iter().all(is_met)
    }

    fn options(&self, ground: &Ground, cells: &[u8], side: Side) -> BTreeSet<Vec<u8>> {
        let mut options = BTreeSet::new();
        for [before, after] in &self.lists[side as usize % self.lists.len()] {
            for places in ground.matches(before, cells) {
                let mut to = cells.to_vec();
                let changes =
                    places.into_iter().zip(after.concat()).filter(|(_, own)| *own != b'?');
                changes.for_each(|(place, letter)| to[place] = letter);
                options.extend(self.allows(ground, &to).then_some(to));
            }
        }
        options
    }
}

struct Ground {
    neighbours: Vec<Vec<usize>>,
    /// That of a board. A graph has none.
    width: Option<usize>,
}

impl Ground {
    fn matches(&self, picture: &Picture, cells: &[u8]) -> Vec<Vec<usize>> {
        let (rows, columns) = (picture.len(), picture[0].len());
        let mut all = Vec::from_iter((0..cells.len()).map(|first| vec![first]));
        if let Some(width) = self.width {
            all.retain(|own| {
                own[0] % width + columns <= width && own[0] + (rows - 1) * width < cells.len()
            });
            for own in &mut all {
                *own = (0..rows * columns)
                    .map(|at| own[0] + at / columns * width + at % columns)
                    .collect();
            }
        }
        for _ in (1..columns).filter(|_| self.width.is_none()) {
            let longer = |path: &Vec<usize>| {
                let onwards =
                    self.neighbours[path[path.len() - 1]].iter().filter(|it| !path.contains(it));
                Vec::from_iter(onwards.map(|&next| [&path[..], &[next]].concat()))
            };
            all = all.iter().flat_map(longer).collect();
        }
        let letters = picture.concat();
        all.retain(|own| own.iter().zip(&letters).all(|(&at, &it)| it == b'?' || cells[at] == it));
        all
    }
}

fn checked(text: &str) -> Option<Arc<BoardRule>> {
    Draft::parse("random", text).unwrap().check_on_board().ok().map(Arc::new)
}

fn random_cells(count: usize, rng: &mut Rng) -> Vec<u8> {
    let letters = *rng.choice(&[&b"......xo#"[..], b"..xxoo", b"...xxo#"]).unwrap();
    (0..count).map(|_| *rng.choice(letters).unwrap()).collect()
}

/// Follows one line of play, on which the moves and their words must be right.
fn check_moves(
    shape: &impl Places,
    (text, ground): (&Text, &Ground),
    start: &Position,
    rng: &mut Rng,
) {
    let letters =
        |at: &Position| Vec::from_iter(shape.contents(at).iter().map(|&it| LETTERS[it as usize]));
    let mut from = start.clone();
    for side in Side::BOTH.into_iter().cycle().take(4) {
        let mut options = Vec::new();
        let keep = |to| {
            options.push(to);
            true
        };
        visit_moves(shape, (&from, side), keep).unwrap();
        let expected = text.options(ground, &letters(&from), side);
        assert_eq!(BTreeSet::from_iter(options.iter().map(letters)), expected);
        let Some(to) = rng.choice(options) else { continue };
        let said = shape.say_move(&from, &to).unwrap();
        assert!(shape.read_move(&from, &said).unwrap().iter().all(|meant| *meant == to), "{said}");
        assert_eq!(shape.parse(&[&shape.print(&to)]).as_ref(), Ok(&to));
        from = to;
    }
}

/// Holds the regions, symmetries and bounds below a position to plain search. False if it has too
/// few followers to tell, or too many.
fn check_search<G: Partizan<Position: Numbers + Debug>>(game: &Arc<G>, start: &[Number]) -> bool {
    let (start, budget) = (G::Position::read(start).unwrap(), &Budget::new());
    let options = |from: &G::Position| {
        let mut all = Vec::new();
        for side in Side::BOTH {
            let keep = |to: &[G::Position]| {
                all.extend_from_slice(to);
                Ok(())
            };
            Visitor::run(budget, |moves| game.moves(from, side, moves), keep).unwrap();
        }
        all
    };
    let (mut seen, mut waiting) = (HashSet::new(), vec![start.clone()]);
    while let Some(at) = waiting.pop().filter(|_| seen.len() < 600) {
        waiting.extend(options(&at).into_iter().filter(|to| seen.insert(to.clone())));
    }
    if !game.always_ends() || !(3..600).contains(&seen.len()) {
        return false;
    }
    let mut solver = PartizanSolver::sharing(Arc::clone(game), ());
    let mut oracle = PartizanOracle::of(&solver);
    oracle.truth(std::slice::from_ref(&start));
    for (index, at) in oracle.reached().concat().into_iter().enumerate() {
        oracle.check_bounds(std::slice::from_ref(&at));
        let value = oracle.truth(std::slice::from_ref(&at)).value;
        if let Some(negative) = game.negative(&at).filter(|_| index % 8 == 0) {
            let negated = solver.value(&[negative], &mut oracle.values, budget);
            assert_eq!(negated, oracle.values.negative(value, budget), "{at:?}");
        }
        assert_eq!(
            solver.value(std::slice::from_ref(&at), &mut oracle.values, budget),
            Ok(value),
            "{at:?}"
        );
    }
    oracle.check(&mut solver, &[start]);
    true
}

#[test]
fn rules_on_boards_mean_what_they_say() {
    let sizes = [
        [3, 3],
        [2, 4],
        [1, 9],
        [4, 2],
        [3, 4],
        [7, 9],
        [5, 12],
        [3, 21],
        [1, 70],
        [10, 10],
        [12, 12],
    ];
    let mut searched = 0;
    for seed in 0..2500 {
        let rng = &mut Rng::with_seed(seed);
        let (text, [rows, width]) = (Text::random(false, rng), sizes[seed as usize % sizes.len()]);
        let Some(shape) = checked(&text.written("board")).map(RuleBoard::new) else { continue };
        let beside = |a: usize, b: usize| {
            (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width) == 1
        };
        let around = |cell| (0..rows * width).filter(|&other| beside(cell, other)).collect();
        let ground =
            Ground { neighbours: (0..rows * width).map(around).collect(), width: Some(width) };
        // A large board is open only along its rim, so that it is searched in its own frame.
        let mut cells = random_cells(rows * width, rng);
        for (at, cell) in cells.iter_mut().enumerate().filter(|_| rows * width > 12) {
            let is_near_end = |place: usize, size: usize| place < 2 || place + 2 >= size;
            if !(is_near_end(at / width, rows) && is_near_end(at % width, width))
                || rng.u8(..5) == 0
            {
                *cell = b'#';
            }
        }
        let content = |cell: &u8| LETTERS.iter().position(|own| own == cell).unwrap();
        cells
            .iter_mut()
            .filter(|it| content(it) % 3 > 0 && !shape.rule().mentions(content(it)))
            .for_each(|it| *it = b'.');
        let typed = words::joined(cells.chunks(width).map(String::from_utf8_lossy), "/");
        println!("{} on {typed}", text.written("board"));
        let start = shape.parse(&[&typed]);
        assert_eq!(start.is_ok(), text.allows(&ground, &cells));
        let Ok(start) = start else { continue };
        check_moves(&shape, (&text, &ground), &start, rng);
        searched += usize::from(check_search(shape.game(), &start));
    }
    assert!(searched > 300, "{searched}");
}

#[test]
fn rules_on_graphs_mean_what_they_say() {
    let names = ["path:8", "cycle:7", "grid:2,4", "grid:3,3", "complete:4", "petersen:4,1"];
    let graphs = names.map(|name| Graph::named(name).unwrap());
    let mut searched = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (text, graph) = (Text::random(true, rng), &graphs[seed as usize % names.len()]);
        let Some(rule) = checked(&text.written("graph")) else { continue };
        let neighbours =
            graph.neighbours().iter().map(|&set| grundy_core::bits::members(set).collect());
        let ground = Ground { neighbours: neighbours.collect(), width: None };
        let mut cells = random_cells(graph.names().len(), rng);
        let mut typed = String::new();
        for (cell, name) in cells.iter_mut().zip(graph.names()) {
            match LETTERS.iter().position(|own| own == cell).unwrap() {
                3 => typed += &format!(" removed={name}"),
                piece @ 1.. if rule.mentions(piece) => {
                    typed += &format!(" {}={name}", *cell as char)
                }
                _ => *cell = b'.',
            }
        }
        println!("{} on {}{typed}", text.written("graph"), names[seed as usize % names.len()]);
        let shape = RuleGraph::new(rule, graph.clone());
        let start = shape.parse(&[&typed]);
        assert_eq!(start.is_ok(), text.allows(&ground, &cells));
        let Ok(start) = start else { continue };
        check_moves(&shape, (&text, &ground), &start, rng);
        searched += usize::from(check_search(shape.game(), &start));
    }
    assert!(searched > 200, "{searched}");
}
