//! A table whose game and options are checked, and whose cells are not yet computed.

use grundy_core::heaps::tables::{Measure, OUTCOMES};
use grundy_core::{Basis, Budget, Convention, Flow, Number, Reservation, Result, completed};
use grundy_games::family::Verb;
use grundy_report::prose::Prose;
use grundy_report::table::{Format, TableCell, Window};
use grundy_report::words::joined;

use super::Table;
use crate::request::Request;
use crate::request::partizan::table as partizan;
use crate::request::subject::Combinatorial;

pub struct TablePlan<'a> {
    pub game: Combinatorial,
    pub window: Window,
    pub measure: Measure,
    convention: Convention,
    pub budget: &'a Budget,
}

impl<'a> TablePlan<'a> {
    /// The table may rest on a conjecture only if `format` has a place to say so.
    pub fn new(request: &'a Request, format: Format) -> Result<Self> {
        let game = request.combinatorial(Verb::Table)?;
        let (measure, budget) = (request.measure(), &request.budget);
        let window = match &game {
            Combinatorial::Impartial(subject) => {
                let window = request.window(subject, subject.game.shape(), Verb::Table, 2)?;
                if matches!(format, Format::Text | Format::Json) {
                    subject.game.allow_conjecture(measure, &window, budget)?;
                }
                window
            }
            Combinatorial::Partizan(subject) => {
                request.window(subject, subject.game.shape(), Verb::Table, 2)?
            }
        };
        Ok(Self { game, window, measure, convention: request.convention(), budget })
    }

    /// What the cells rest on. A conjecture is known from the start, but the work may prove a period.
    pub fn basis(&self) -> Basis {
        let window = &self.window;
        match &self.game {
            Combinatorial::Impartial(subject) => subject.game.table_basis(self.measure, window),
            Combinatorial::Partizan(subject) => subject.game.basis(&window.to, self.convention),
        }
    }

    /// What a cell holds, as the name of a field.
    pub fn content(&self) -> &'static str {
        match (&self.game, self.measure) {
            (_, Measure::Outcome(_)) => "outcome",
            (Combinatorial::Impartial(_), _) => "nim_value",
            (Combinatorial::Partizan(_), _) => "value",
        }
    }

    /// The text above the table, without any caveat.
    pub fn title(&self) -> Prose {
        let window = &self.window;
        let subject = match &self.game {
            Combinatorial::Impartial(subject) => subject,
            Combinatorial::Partizan(subject) => {
                return partizan::title(&subject.name(), window, self.measure);
            }
        };
        let (what, key) = match self.measure {
            Measure::NimValue => ("Nim values", "The player to move loses where the value is 0."),
            _ => ("Outcomes", "The player to move wins at N, and loses at P."),
        };
        let mut prose = Prose::default();
        prose.headline(format!(
            "{what} of {}, from {} to {window}.",
            subject.name(),
            joined(&window.from, ",")
        ));
        prose.say(subject.game.ending(self.convention)).say(key);
        prose
    }

    /// Hands the cells to `emit` in runs. Those of a partizan game are always outcomes.
    pub fn tabulate(&self, emit: &mut dyn FnMut(&[TableCell]) -> Flow) -> Flow {
        let (window, budget) = (&self.window, self.budget);
        match &self.game {
            Combinatorial::Impartial(subject) => {
                subject.game.tabulate(self.measure, window, budget, emit)
            }
            Combinatorial::Partizan(subject) => {
                subject.game.each_cell(window, budget, |_, position| {
                    let outcome = position
                        .map(|at| subject.game.outcome(at, self.convention, budget))
                        .transpose()?;
                    emit(&[OUTCOMES
                        .iter()
                        .position(|&own| Some(own) == outcome)
                        .map(|at| at as Number)])
                })
            }
        }
    }

    /// The table in memory. It is refused at once if each cell cannot have `bytes_each`.
    pub fn collect(&self, bytes_each: usize) -> Result<Table> {
        let window = self.window.clone();
        let measure = match self.game {
            Combinatorial::Impartial(_) => self.measure,
            Combinatorial::Partizan(_) => Measure::Outcome(self.convention),
        };
        let bytes = window.cells() * bytes_each as f64;
        self.budget.refuse_if_hopeless(&format!("a table to {window}"), window.cells(), bytes)?;
        let (mut cells, mut claim) = (Vec::new(), Reservation::default());
        claim.make_room(&mut cells, window.cells() as usize, self.budget)?;
        completed(self.tabulate(&mut |run| {
            cells.extend_from_slice(run);
            Ok(())
        }))?;
        Ok(Table { basis: self.basis(), window, measure, cells })
    }
}
