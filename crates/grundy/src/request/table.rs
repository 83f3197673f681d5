//! `table`: nim values or outcomes up to a size.

use std::io::{self, Write};

use grundy_core::heaps::tables::{Measure, OUTCOMES};
use grundy_core::words::{count, joined, quoted};
use grundy_core::{Basis, Error, Flow, Number, Outcome, Reservation, Result, completed, refuse};
use grundy_games::family::Verb;
use grundy_games::impartial::solver::Solver;
use grundy_games::shapes::Shape;
use grundy_games::shapes::sum::Summand;
use grundy_games::standing;
use grundy_report::numbers;
use grundy_report::prose::Prose;
use grundy_report::report::Report;
use grundy_report::table::{Cell, Format, TableWriter, Window};
use grundy_report::value::{ToValue, Value};

use super::Request;
use super::partizan::table as partizan;
use super::subject::{Combinatorial, Subject};

/// A table of two numbers has at most this many columns, as a row is held whole.
const MOST_COLUMNS: Number = 100_000;

/// The nim values or the outcomes of a range of positions.
///
/// ```
/// let table = grundy::Request::new(["nim"]).to("1,2").table()?;
/// assert_eq!(table.lengths(), [2, 3]);
/// assert_eq!(table.nim_values().flatten().collect::<Vec<_>>(), [0, 1, 2, 1, 0, 3]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    window: Window,
    measure: Measure,
    cells: Vec<Cell>,
    basis: Basis,
}

impl Table {
    /// How many cells there are along each axis.
    pub fn lengths(&self) -> Vec<usize> {
        (0..self.window.to.len()).map(|axis| self.window.length(axis) as usize).collect()
    }

    /// The nim values in reading order, `None` where an index names no position. A table of
    /// outcomes has `None` throughout.
    pub fn nim_values(&self) -> impl ExactSizeIterator<Item = Option<u128>> {
        self.cells.iter().map(|cell| cell.filter(|_| self.measure == Measure::NimValue))
    }

    /// The outcomes in reading order, `None` where an index names no position.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = Option<Outcome>> {
        self.cells.iter().map(|cell| {
            cell.map(|value| match self.measure {
                Measure::NimValue => Outcome::won_if(value != 0),
                Measure::Outcome(_) => OUTCOMES[value as usize],
            })
        })
    }

    /// What the cells rest on: the weakest of them.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    fn to_value(&self) -> Value {
        let cells: Vec<Value> = match self.measure {
            Measure::NimValue => self.nim_values().map(|value| value.to_value()).collect(),
            _ => self.outcomes().map(|outcome| outcome.map(|o| o.to_string()).to_value()).collect(),
        };
        match self.lengths()[..] {
            [_, columns] => Value::list(cells.chunks(columns).map(Value::list)),
            _ => Value::List(cells),
        }
    }
}

/// The numbers of an option such as `--to 30,40`.
pub(crate) fn bounds(option: &str, text: &str) -> Result<Vec<Number>> {
    match numbers::list(text).map_err(|error| error.within(option))? {
        none if none.is_empty() => refuse!("{option} needs a number, as in {option} 100"),
        bounds => Ok(bounds),
    }
}

/// Carries a failure to write through the solver, which knows only its own errors.
fn write_failure(cause: io::Error, kept: &mut Option<io::Error>) -> Error {
    let error = Error::input(format!("cannot write the table: {cause}"));
    *kept = Some(cause);
    error
}

/// Passes on a table in JSON, but for the `}` and the line break that end it.
struct Unclosed<'a> {
    out: &'a mut dyn Write,
    held: Vec<u8>,
}

impl Write for Unclosed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        let ready = self.held.len().saturating_sub("}\n".len());
        self.out.write_all(self.held.drain(..ready).as_slice()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl Request {
    pub(crate) fn measure(&self) -> Measure {
        if self.outcomes || self.misere {
            Measure::Outcome(self.convention())
        } else {
            Measure::NimValue
        }
    }

    /// The game, and the indices that `--from` and `--to` give, on at most `most_axes` axes.
    pub(crate) fn windowed(
        &self,
        verb: Verb,
        most_axes: usize,
    ) -> Result<(Subject<Solver>, Window)> {
        let subject = self.impartial(verb)?;
        let window = self.window(&subject, subject.game.shape(), verb, most_axes)?;
        Ok((subject, window))
    }

    /// The same for a table, which a partizan game may have too.
    fn tabulated(&self) -> Result<(Combinatorial, Window)> {
        let game = self.combinatorial(Verb::Table)?;
        let window = match &game {
            Combinatorial::Impartial(subject) => {
                self.window(subject, subject.game.shape(), Verb::Table, 2)
            }
            Combinatorial::Partizan(subject) => {
                self.window(subject, subject.game.game.shape(), Verb::Table, 2)
            }
        };
        Ok((game, window?))
    }

    /// The same for a table that states its basis, and so may rest on a conjecture.
    fn tabulated_with_basis(&self) -> Result<(Combinatorial, Window)> {
        let (game, window) = self.tabulated()?;
        if let Combinatorial::Impartial(subject) = &game {
            subject.game.allow_conjecture(self.measure(), &window, &self.budget)?;
        }
        Ok((game, window))
    }

    fn table_basis(&self, game: &Combinatorial, window: &Window) -> Basis {
        match game {
            Combinatorial::Impartial(subject) => subject.game.table_basis(self.measure(), window),
            Combinatorial::Partizan(subject) => subject.game.basis(&window.to, self.convention()),
        }
    }

    pub(super) fn window<G>(
        &self,
        subject: &Subject<G>,
        shape: &dyn Shape,
        verb: Verb,
        most_axes: usize,
    ) -> Result<Window> {
        let quotes = if verb == Verb::Check { ", and the claim in quotes" } else { "" };
        subject.refuse_position(verb, &format!("; give the size with --to{quotes}"))?;
        let axes = shape.axes().filter(|axes| *axes.start() <= most_axes);
        let Some(axes) = axes else {
            refuse!(
                "{verb} has no meaning for {}, whose positions are not named by one or two numbers",
                subject.name()
            );
        };
        let (least, most) = ((*axes.start()).max(1), most_axes.min(*axes.end()));
        let example = format!("as in --to {}", joined(vec![20; least], ","));
        let Some(text) = &self.to else { refuse!("{verb} needs a size, {example}") };
        let mut window = Window::up_to(bounds("--to", text)?);
        if !(least..=most).contains(&window.to.len()) {
            let wanted = if least == most { String::new() } else { format!("{least} to ") };
            refuse!("--to {} must have {wanted}{}, {example}", quoted(text), count(most, "number"));
        }
        if let Some(text) = &self.from {
            window.from = match bounds("--from", text)? {
                one if one.len() == 1 => vec![one[0]; window.to.len()],
                each if each.len() == window.to.len() => each,
                _ => refuse!("--from {} must have as many numbers as --to", quoted(text)),
            };
            if window.from.iter().zip(&window.to).any(|(from, to)| from > to) {
                refuse!("--from {} lies beyond --to {window}", quoted(text));
            }
        }
        Ok(window)
    }

    /// The position in the last cell of the table, as it would be typed.
    #[doc(hidden)]
    pub fn last_position(&self) -> Result<String> {
        let (game, mut position) =
            (self.playable(Verb::Table)?.game, bounds("--to", self.to.as_deref().unwrap_or(""))?);
        let is_small = position.iter().all(|&number| number <= MOST_COLUMNS);
        let is_cell = game.shape().axes().is_some_and(|axes| axes.contains(&position.len()));
        if !(is_small && is_cell && game.shape().place(&mut position)) {
            refuse!("no position stands in that cell");
        }
        Ok(game.shape().print(&position))
    }

    /// The table, held in memory. [`write_table`](Self::write_table) streams a long one. That of a
    /// partizan game has the outcomes, and [`run`](Self::run) gives its values.
    pub fn table(&self) -> Result<Table> {
        if self.summary {
            refuse!("a summary is no table; Request::run(Verb::Table) gives its report");
        }
        let (game, window) = self.tabulated_with_basis()?;
        self.table_with_room(&game, window, size_of::<Cell>())
    }

    /// What the table will be, without any cell of it: its heading as the text, and the fields `from`
    /// and `to`, with a number for each axis, and `cells`: "nim_value", "outcome" or "value".
    #[doc(hidden)]
    pub fn table_outline(&self) -> Result<Report> {
        let ((game, window), measure) = (self.tabulated_with_basis()?, self.measure());
        let (mut report, cells) = (
            Report::default(),
            match (&game, measure) {
                (_, Measure::Outcome(_)) => "outcome",
                (Combinatorial::Impartial(_), _) => "nim_value",
                (Combinatorial::Partizan(_), _) => "value",
            },
        );
        report.set("from", &window.from).set("to", &window.to).set("cells", cells);
        report.prose = match &game {
            Combinatorial::Impartial(subject) => self.table_title(subject, &window),
            Combinatorial::Partizan(subject) => partizan::title(&subject.name(), &window, measure),
        };
        standing::qualify(&mut report.prose, &self.table_basis(&game, &window));
        Ok(report)
    }

    /// Hands the cells to `emit` in runs. Those of a partizan game are always outcomes.
    fn tabulate(
        &self,
        game: &Combinatorial,
        window: &Window,
        emit: &mut dyn FnMut(&[Cell]) -> Flow,
    ) -> Flow {
        let budget = &self.budget;
        match game {
            Combinatorial::Impartial(subject) => {
                subject.game.tabulate(self.measure(), window, budget, emit)
            }
            Combinatorial::Partizan(subject) => {
                subject.game.each_cell(window, budget, |_, position| {
                    let outcome = position
                        .map(|at| subject.game.outcome(at, self.convention(), budget))
                        .transpose()?;
                    emit(&[OUTCOMES
                        .iter()
                        .position(|&own| Some(own) == outcome)
                        .map(|at| at as Number)])
                })
            }
        }
    }

    fn table_with_room(
        &self,
        game: &Combinatorial,
        window: Window,
        bytes_each: usize,
    ) -> Result<Table> {
        let measure = match game {
            Combinatorial::Impartial(_) => self.measure(),
            Combinatorial::Partizan(_) => Measure::Outcome(self.convention()),
        };
        let bytes = window.cells() * bytes_each as f64;
        self.budget.foresee(&format!("a table to {window}"), window.cells(), bytes)?;
        let (mut cells, mut claim) = (Vec::new(), Reservation::default());
        claim.make_room(&mut cells, window.cells() as usize, &self.budget)?;
        completed(self.tabulate(game, &window, &mut |run| {
            cells.extend_from_slice(run);
            Ok(())
        }))?;
        Ok(Table { basis: self.table_basis(game, &window), window, measure, cells })
    }

    /// Writes the table as it is computed. The outer error is the game's, and the inner one that
    /// of `out`. Only text and JSON can say that a table rests on a conjecture, so no other format
    /// uses one.
    pub fn write_table(&self, format: Format, out: &mut dyn Write) -> Result<io::Result<()>> {
        if self.summary {
            let report = self.summary_report(format)?;
            return Ok(match format {
                Format::Json => writeln!(out, "{}", report.fields()),
                _ => write!(out, "{report}"),
            });
        }
        let (game, window) = match format {
            Format::Text | Format::Json => self.tabulated_with_basis()?,
            _ => self.tabulated()?,
        };
        if format != Format::Json {
            return self.write_cells(&game, &window, format, out);
        }
        // The basis comes last, as the work may prove a period on the way.
        let written =
            self.write_cells(&game, &window, format, &mut Unclosed { out, held: Vec::new() })?;
        let mut rest = Report::default();
        standing::state(&mut rest, &self.table_basis(&game, &window));
        let rest = rest.fields().to_string().replacen('{', ",", 1);
        Ok(written.and_then(|()| writeln!(out, "{rest}")).and_then(|()| out.flush()))
    }

    fn write_cells(
        &self,
        game: &Combinatorial,
        window: &Window,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<io::Result<()>> {
        let measure = self.measure();
        let title = match game {
            Combinatorial::Impartial(subject) => {
                let mut title = self.table_title(subject, window);
                standing::qualify(&mut title, &self.table_basis(game, window));
                title.to_string()
            }
            Combinatorial::Partizan(subject) => {
                let title = partizan::title(&subject.name(), window, measure).to_string();
                if measure == Measure::NimValue {
                    return partizan::write(
                        &subject.game,
                        window,
                        (format, &title),
                        &self.budget,
                        out,
                    );
                }
                title
            }
        };
        if format == Format::Bfile && (window.to.len() > 1 || measure != Measure::NimValue) {
            refuse!("a b-file holds one sequence of nim values; use --format csv for this table");
        }
        if window.to.len() == 2 && window.length(1) > MOST_COLUMNS {
            let message =
                format!("a table to {window} is past the limit of {MOST_COLUMNS} columns");
            return Err(Error::out_of_reach(message));
        }
        let (heading, names) = match measure {
            Measure::NimValue => ("nim_value", None),
            _ => ("outcome", Some(OUTCOMES.iter().map(Outcome::to_string).collect())),
        };

        let mut writer = TableWriter::new(format, window, (&title, heading), names, out);
        let mut failure = None;
        let flow = self.tabulate(game, window, &mut |run| {
            Ok(writer.write(run).map_err(|cause| write_failure(cause, &mut failure))?)
        });
        match failure {
            Some(cause) => Ok(Err(cause)),
            None => completed(flow).map(|_| writer.finish()),
        }
    }

    fn table_title(&self, subject: &Subject<Solver>, window: &Window) -> Prose {
        let (what, key) = match self.measure() {
            Measure::NimValue => ("Nim values", "The player to move loses where the value is 0."),
            _ => ("Outcomes", "The player to move wins at N, and loses at P."),
        };
        let mut prose = Prose::default();
        prose.headline(format!(
            "{what} of {}, from {} to {window}.",
            subject.name(),
            joined(&window.from, ",")
        ));
        prose.say(subject.game.ending(self.convention())).say(key);
        prose
    }

    pub(super) fn table_report(&self) -> Result<Report> {
        if self.summary {
            return self.summary_report(Format::Json);
        }
        let (game, window) = self.tabulated_with_basis()?;
        let cells = count(window.cells(), "cell");
        let values = match &game {
            Combinatorial::Partizan(subject) if self.measure() == Measure::NimValue => {
                partizan::values(&subject.game, &window, &self.budget)?
            }
            _ => self
                .table_with_room(&game, window.clone(), size_of::<Cell>() + 3 * size_of::<Value>())?
                .to_value(),
        };
        let mut report = Report::default();
        report
            .set("values", values)
            .prose
            .say(format!("A table of {cells}, in the field 'values'."));
        standing::state(&mut report, &self.table_basis(&game, &window));
        Ok(report)
    }

    fn summary_report(&self, format: Format) -> Result<Report> {
        if self.measure() != Measure::NimValue {
            refuse!("--summary is of nim values, so it cannot go with --outcomes or --misere");
        }
        if !matches!(format, Format::Text | Format::Json) {
            refuse!("--summary is written as text or with --json, so it takes no other --format");
        }
        let (Combinatorial::Impartial(subject), window) = self.tabulated_with_basis()? else {
            refuse!("--summary is of nim values, and a partizan game has none");
        };
        let summary = subject.game.summary(&window, &self.budget)?;
        let index = window.index(summary.largest_at);
        let mut report = Report::default();
        report.set("last", summary.last).set("largest", summary.largest);
        report.set(
            "largest_at",
            if let [only] = index[..] { only.to_value() } else { index.to_value() },
        );
        report.set("sum", &summary.sum);
        report.prose = self.table_title(&subject, &window);
        report.prose.gap().columns(vec![
            vec!["Last".into(), summary.last.to_string()],
            vec!["Largest".into(), format!("{}, first at {}", summary.largest, joined(index, ","))],
            vec!["Sum".into(), summary.sum.to_string()],
        ]);
        standing::state(&mut report, &subject.game.table_basis(Measure::NimValue, &window));
        Ok(report)
    }
}
