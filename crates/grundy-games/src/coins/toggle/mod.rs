//! Toggle: Lights Out for two players.
//!
//! On a line, a run of lit lamps that nothing else can reach is a heap of the octal game 0.037.

mod line;
mod search;
mod shape;
mod wiring;

use std::cell::{RefCell, RefMut};
use std::ops::Range;

use grundy_core::heaps::Sequence;
use grundy_core::heaps::octal::{OctalSequence, Splitting};
use grundy_core::{Stop, completed};
use grundy_report::dot::Graph;

use crate::impartial::lessons;
use crate::prelude::*;
use crate::replies::BACKWARDS_IDEA;
use crate::shapes::coins::pictures::strips;
use crate::shapes::coins::{self, Coins, MOST_COINS};
use line::{Line, PARTING_GAP};
use search::{LampSearch, Mask};
use shape::Lamps;
use wiring::Wiring;

static TOGGLE: Family = Family {
    name: "toggle",
    summary: "Press a lit lamp to switch it and its neighbours, leaving fewer lit",
    notation: "toggle:GRAPH[:step=K] LAMPS | toggle FILE [LAMPS]",
    parameters: &[
        ("GRAPH", "`path`, `cycle`, `grid` or `petersen`"),
        ("K", "in `petersen`, inner lamp i is joined to inner lamp i + K; 2 by default"),
        ("FILE", "an undirected graph in DOT, with its vertices in order of first mention"),
        (
            "LAMPS",
            "a size such as `7` or `3,5`, with all lamps lit; or `H` for each lit lamp and `T` for \
             each dark one, with a word for each row of a grid, or for the outer and the inner ring",
        ),
    ],
    rules: "Each vertex of a graph holds a lamp. A move presses a lit lamp, which switches it and \
            all its neighbours. The number of lit lamps must fall, so the lamp needs at least as \
            many lit neighbours as dark ones. A table gives the values with all lamps lit.",
    method: "On a path or a cycle of up to 100000 lamps, runs of lit lamps that lie well apart are \
             heaps of the octal game 0.037; that covers all play from the fully lit start. \
             Everything else is searched, up to symmetry on at most 128 lamps: a 5 by 6 grid takes \
             under a million positions.",
    source: "Fiorini, Fogler, Levandosky, Lu, Porter and Woldar, On the Nature and Complexity of an \
             Impartial Two-Player Variant of the Game Lights-Out, arXiv 2411.08247, of which only \
             the abstract was read. The rules and figures are those of OEIS A361517, A363934 and \
             A374810. The treatment of cycles and of separate runs is our own.",
    verbs: Verb::TABULATED,
    examples: &[
        "solve toggle:path 7",
        "solve toggle:grid HHTH THHH",
        "solve toggle:petersen 5",
        "solve toggle example:house.dot",
        "table toggle:cycle --to 24",
    ],
    files: &[("house.dot", "graph {\n  a -- b -- c -- d -- a\n  c -- e -- d\n  e -- f\n}\n")],
    ..Family::with(build)
};
register!(TOGGLE);

/// The coach shows the values of runs up to this length.
const LONGEST_RUN_SHOWN: Number = 20;

fn build(spec: &mut Spec) -> Result<Game> {
    const GRAPHS: &str = "toggle:path, toggle:cycle, toggle:grid or toggle:petersen";
    let shape = match spec.argument().as_deref() {
        Some("path") => Lamps::new(Wiring::Path),
        Some("cycle") => Lamps::new(Wiring::Cycle),
        Some("grid") => Lamps::new(Wiring::Grid),
        Some("petersen") => match spec.number("step")?.unwrap_or(2) {
            step @ 1..MOST_COINS => Lamps::new(Wiring::Petersen { step }),
            step => refuse!("step={step} must be at least 1, and below the size of a ring"),
        },
        Some(other) => refuse!("{} is no graph; choose {GRAPHS}", words::quoted(other)),
        None if spec
            .words
            .first()
            .is_none_or(|word| word.chars().all(|c| "HTht0123456789,".contains(c))) =>
        {
            refuse!("the graph is missing; name a DOT file, or choose {GRAPHS}")
        }
        None => {
            let budget = spec.budget;
            spec.file(|text| Lamps::on_graph(&Graph::parse(text, budget)?))?
        }
    };
    let runs = Splitting { whole: vec![2, 3], take: vec![2, 3], split: vec![3], unequal: false };
    let run_values = RefCell::new(OctalSequence::new(runs)?);
    Ok(Game::impartial(Toggle { shape, run_values, search: RefCell::default() }))
}

struct Toggle {
    shape: Lamps,
    run_values: RefCell<OctalSequence>,
    /// With the rows and the columns that it is for.
    search: RefCell<Option<([Number; 2], LampSearch)>>,
}

/// How many neighbours of a lit lamp are lit, and how many are dark.
fn lit_and_dark(lamps: Coins, neighbourhood: &[Number]) -> (usize, usize) {
    let dark = neighbourhood.iter().filter(|&&lamp| !lamps.is_head(lamp)).count();
    (neighbourhood.len() - 1 - dark, dark)
}

impl Toggle {
    /// Visits each lamp that may be pressed, with all that it switches.
    fn each_press(&self, lamps: Coins, mut visit: impl FnMut(Number, &[Number]) -> Flow) -> Flow {
        let mut group = Vec::new();
        lamps.heads().try_for_each(|lamp| {
            self.shape.wiring.neighbourhood(lamps, lamp, &mut group);
            let (lit, dark) = lit_and_dark(lamps, &group);
            if lit >= dark { visit(lamp, &group) } else { Ok(()) }
        })
    }

    /// The search for this size and the mask of the lit lamps, if they fit in one.
    fn on_masks(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<(RefMut<'_, LampSearch>, Mask)>> {
        fn mask(lamps: impl IntoIterator<Item = Number>) -> Mask {
            lamps.into_iter().fold(0, |mask, lamp| mask | 1 << lamp)
        }
        let lamps = Coins::of(at);
        if !(1..=Mask::BITS.into()).contains(&lamps.len()) {
            return Ok(None);
        }
        let size = [lamps.rows, lamps.columns];
        let search = RefMut::map(self.search.borrow_mut(), |kept| {
            kept.take_if(|(own, _)| *own != size);
            let fresh = || {
                let switched =
                    (0..lamps.len()).map(|lamp| mask(self.shape.switched_by(lamps, lamp)));
                (
                    size,
                    LampSearch::new(
                        &Vec::from_iter(switched),
                        &self.shape.wiring.symmetries(lamps),
                    ),
                )
            };
            &mut kept.get_or_insert_with(fresh).1
        });
        let positions = self.search_size(at, convention).positions / search.symmetries() as f64;
        budget.foresee(
            "a search of this position",
            positions,
            positions * size_of::<Mask>() as f64,
        )?;
        Ok(Some((search, mask(lamps.heads()))))
    }

    fn run_value(&self, len: Number, budget: &Budget) -> Result<Number> {
        self.run_values.borrow_mut().value(len, budget).map(Number::from)
    }

    /// A lone lamp with no neighbour can be pressed, and so is no heap of 0.037.
    fn line(&self, lamps: Coins) -> Option<Line> {
        Line::of(&self.shape.wiring, lamps).filter(|_| lamps.len() > 1)
    }

    fn lesson_by_runs(&self, lamps: Coins, line: &Line, budget: &Budget) -> Result<Lesson> {
        let runs: Vec<_> = line.runs.iter().filter(|run| run.end - run.start > 1).collect();
        let lengths: Vec<Number> = runs.iter().map(|run| run.end - run.start).collect();
        let values = |lengths: &[Number]| -> Result<Vec<Number>> {
            lengths.iter().map(|&len| self.run_value(len, budget)).collect()
        };
        let name = |lamp: Number| self.shape.label(lamps, lamp % lamps.len());
        let labels =
            runs.iter().map(|run| format!("lamps {} to {}", name(run.start), name(run.end - 1)));
        let longest = lengths.iter().copied().max().unwrap_or(1);
        let shown: Vec<Number> = (1..=longest.min(LONGEST_RUN_SHOWN)).collect();
        let row = |label: &str, numbers: &[Number]| {
            (label.into(), ' ', numbers.iter().map(Number::to_string).collect())
        };
        let mut picture = strips(&[row("run length", &shown), row("nim value", &values(&shown)?)]);
        let reason = match &values(&lengths)?[..] {
            &[value] => format!(
                "Only one run counts, of {} lamps. {}",
                lengths[0],
                lessons::one_value_reason(value)
            ),
            values => {
                picture.push(String::new());
                picture.extend(lessons::binary_columns(labels.collect(), values));
                lessons::nim_reason("The runs' nim values", values, Convention::Normal)
            }
        };
        let idea = format!(
            "A lone lit lamp can never be pressed, so only longer runs count, and each is a game of \
             its own. Pressing an end shortens a run by 2; pressing inside removes 3 and may cut it \
             in two. So a run plays like a Nim heap the size of its nim value. {}",
            lessons::nim_idea(Convention::Normal)
        );
        Ok(Lesson { idea, reason, picture, ..Lesson::default() })
    }
}

impl Impartial for Toggle {
    fn shape(&self) -> &dyn Shape {
        &self.shape
    }

    fn rule(&self) -> String {
        "Press a lit lamp, which switches it and all its neighbours. Fewer lamps must be lit \
         afterwards, so it needs at least as many lit neighbours as dark ones."
            .into()
    }

    fn moves(&self, from: &[Number], moves: &mut Moves) -> Flow {
        let mut to = Vec::new();
        self.each_press(Coins::of(from), |_, switched| {
            to.clear();
            to.extend_from_slice(from);
            coins::turn(&mut to, switched.iter().copied());
            moves.to(&to)
        })
    }

    fn parts(&self, position: &[Number], visit: &mut dyn FnMut(&[Number])) -> bool {
        let lamps = Coins::of(position);
        let is_open = |line: &Line| line.closing_gap.is_none_or(|gap| gap >= PARTING_GAP);
        let Some(line) = self.line(lamps).filter(is_open) else { return false };
        for runs in line.live_groups() {
            let (start, end) = (runs[0].start, runs[runs.len() - 1].end);
            // Two dark lamps on each side stand for any number, and also close a cycle.
            let (before, after) = match line.closing_gap {
                Some(_) => (2, 2),
                None => (start.min(2), (lamps.len() - end).min(2)),
            };
            let lit = runs.iter().flat_map(Range::clone).map(|lamp| lamp - start + before);
            visit(&coins::turned(&coins::all_tails(1, before + end - start + after), lit));
        }
        true
    }

    fn nim_value(&self, position: &[Number], budget: &Budget) -> Result<Option<Number>> {
        let lamps = Coins::of(position);
        match self.line(lamps) {
            // Every press on a fully lit cycle leaves the same run.
            Some(line) if line.closing_gap == Some(0) => {
                Ok(Some((self.run_value(lamps.len() - 3, budget)? == 0).into()))
            }
            Some(line) if line.is_sum_of_runs() => {
                let mut values =
                    line.runs.iter().map(|run| self.run_value(run.end - run.start, budget));
                values.try_fold(0, |sum, value| Ok(sum ^ value?)).map(Some)
            }
            // Any other line is searched a part at a time.
            Some(_) => Ok(None),
            None => {
                let search = self.on_masks(position, Convention::Normal, budget)?;
                search
                    .map(|(mut search, lit)| Ok(search.nim_value(lit, budget)?.into()))
                    .transpose()
            }
        }
    }

    fn outcome(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        if convention == Convention::Normal {
            return Ok(None);
        }
        let search = self.on_masks(at, convention, budget)?;
        search
            .map(|(mut search, lit)| search.wins_misere(lit, budget).map(Outcome::won_if))
            .transpose()
    }

    /// Presses that switch no lamp in common can be made in any selection. A search for an
    /// outcome may skip the winner's share of them.
    fn search_size(&self, position: &[Number], convention: Convention) -> SearchSize {
        const ENOUGH: u32 = 200;
        let lamps = Coins::of(position);
        if convention == Convention::Normal && self.line(lamps).is_some() {
            return SearchSize::default();
        }
        let (mut taken, mut count) = (foldhash::HashSet::default(), 0);
        _ = self.each_press(lamps, |_, switched| {
            if switched.iter().all(|lamp| !taken.contains(lamp)) {
                taken.extend(switched.iter().copied());
                count += 1;
            }
            if count < ENOUGH { Ok(()) } else { Err(Stop::Enough) }
        });
        let free = if convention == Convention::Misere { count / 2 } else { count };
        SearchSize { positions: f64::from(free).exp2(), moves_each: 1.0 }
    }

    fn check_move(&self, from: &[Number], to: &[Number], _: &Budget) -> Result<bool> {
        let lamps = Coins::of(from);
        let Some(lamp) = self.shape.pressed(from, to)?.filter(|&lamp| lamps.is_head(lamp)) else {
            refuse!("a move switches one lit lamp and all its neighbours, and nothing else");
        };
        let (lit, dark) = lit_and_dark(lamps, &self.shape.switched_by(lamps, lamp));
        if lit < dark {
            refuse!(
                "pressing {} would put out {} and light {dark}, but a move must leave fewer lamps lit",
                self.shape.label(lamps, lamp),
                words::count(lit + 1, "lamp"),
            );
        }
        Ok(true)
    }

    fn lesson(
        &self,
        at: &[Number],
        convention: Convention,
        budget: &Budget,
    ) -> Result<Option<Lesson>> {
        let lamps = Coins::of(at);
        if convention == Convention::Normal
            && let Some(line) = self.line(lamps).filter(Line::is_sum_of_runs)
        {
            return self.lesson_by_runs(lamps, &line, budget).map(Some);
        }
        let mut pressable = Vec::new();
        completed(self.each_press(lamps, |lamp, _| {
            pressable.push(lamp);
            Ok(())
        }))?;
        let idea = format!(
            "A lamp with more dark neighbours than lit ones is stuck, so the choices soon dwindle \
             and you can think to the end. {BACKWARDS_IDEA}"
        );
        let picture = self.shape.board(lamps, &pressable);
        Ok(Some(Lesson { idea, picture, replaces_board: true, ..Lesson::default() }))
    }

    fn basis(&self, at: &[Number], measure: Measure) -> Basis {
        let by_runs =
            measure.convention() == Convention::Normal && self.line(Coins::of(at)).is_some();
        Basis::theorem_if(
            by_runs,
            "the equivalence of runs of lamps and heaps of the octal game 0.037",
        )
    }
}

#[cfg(test)]
mod tests;
